#include "tests/engine/wet.h"

#include <algorithm>

namespace tumble::test {

Run wet(const QString& objects, const std::string& world, const std::filesystem::path& folder)
{
    return Run(documentOf(QString(objects).replace('\'', '"').toStdString(), world, folder),
               {.particles = engine::ParticleDevice::Cpu});
}

QString pool(double side, double depth)
{
    QString text = QString("{'id': 'floor', 'shape': {'type': 'plane'}},"
                           "{'id': 'water', 'position': [0, %3, 0], 'fluid': {'size': [%1, %2, %1]}},")
                       .arg(side)
                       .arg(depth)
                       .arg(depth / 2.0);
    for (int i = 0; i < 4; ++i) {
        const double out = (i < 2 ? 0.5 : -0.5) * (side + 0.2);
        text += QString("{'id': 'wall%1', 'position': [%2, 1, %3], 'rotation': [0, %4, 0],"
                        " 'shape': {'type': 'box', 'size': [0.2, 2, 3]}},")
                    .arg(i)
                    .arg(i % 2 == 0 ? out : 0.0)
                    .arg(i % 2 == 0 ? 0.0 : out)
                    .arg(i % 2 * 90);
    }
    return text;
}

double meanOver(Run& run, double seconds, const std::string& path)
{
    const double steps = std::round(60.0 * seconds);
    double sum = 0.0;
    for (int step = 0; step < static_cast<int>(steps); ++step) {
        must(run->step());
        sum += run.number(path);
    }
    return sum / steps;
}

int warningsWith(Run& run, const std::string& start)
{
    const auto starts = [&start](const std::string& warning) { return warning.starts_with(start); };
    return static_cast<int>(std::ranges::count_if(run->takeWarnings(), starts));
}

} // namespace tumble::test
