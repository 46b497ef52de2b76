#include "editor/document/text.h"

#include <QLocale>

namespace tumble::editor {

QString titleOf(std::string_view key)
{
    if (key == "sdf" || key == "fov") {
        return toQt(key).toUpper();
    }
    QString title;
    for (const QChar& letter : toQt(key)) {
        const bool endsTheKey = title.size() + 1 == static_cast<qsizetype>(key.size());
        title += letter.isUpper() ? " " : "";
        title += title.isEmpty() || (endsTheKey && letter.isUpper()) ? letter.toUpper() : letter.toLower();
    }
    return title;
}

QString fixed(double number, int decimals)
{
    return QString::number(std::abs(number) < 0.5 * std::pow(10.0, -decimals) ? 0.0 : number, 'f', decimals);
}

QString fixed(Vec3 vector, int decimals)
{
    return fixed(vector.x, decimals) + ", " + fixed(vector.y, decimals) + ", " + fixed(vector.z, decimals);
}

QString measure(double number, std::string_view unit)
{
    const bool large = std::abs(number) >= 1e3 && std::abs(number) < 1e12;
    return (large ? grouped(std::llround(number)) : QString::number(number + 0.0, 'g', 4)) + ' ' + toQt(unit);
}

QString grouped(qint64 count)
{
    return QLocale(QLocale::English).toString(count);
}

} // namespace tumble::editor
