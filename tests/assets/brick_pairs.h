#pragma once

#include <QString>

// Files that each hold a brick of 2 × 4 × 6 of their own units twice: "near" at the origin, and "far" 10 units along X.

namespace tumble::test {

QByteArray inchFbx();
/// With Z up.
QByteArray centimetreCollada();
/// `unit` is the attribute that states one, or nothing.
QByteArray package3mf(const QString& unit);

} // namespace tumble::test
