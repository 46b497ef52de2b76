#pragma once

#include "core/base/math.h"

#include <QString>

#include <string_view>

namespace tumble::editor {

inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// "angularVelocity" becomes "Angular velocity".
QString titleOf(std::string_view key);

/// With a fixed number of decimals, and never "-0.00".
QString fixed(double number, int decimals = 2);
QString fixed(Vec3 vector, int decimals = 2);

/// Four significant digits, and the unit.
QString measure(double number, std::string_view unit);

/// With commas between the thousands.
QString grouped(qint64 count);

} // namespace tumble::editor
