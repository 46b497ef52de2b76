#include "tests/engine/wet.h"

#include <algorithm>

namespace tumble::test {

Run wet(const QString& objects, const std::string& world, const std::filesystem::path& folder)
{
    return Run(documentOf(QString(objects).replace('\'', '"').toStdString(), world, folder),
               {.particles = engine::ParticleDevice::Cpu});
}

QString walls(const QString& id, double out, double y, const QString& size)
{
    QString text;
    for (int i = 0; i < 4; ++i) {
        const double along = i < 2 ? out : -out;
        text += QString("{'id': '%1', 'position': [%2, %3, %4], 'rotation': [0, %5, 0],"
                        " 'shape': {'type': 'box', 'size': %6}},")
                    .arg(id + QString::number(i))
                    .arg(i % 2 == 0 ? along : 0.0)
                    .arg(y)
                    .arg(i % 2 == 0 ? 0.0 : along)
                    .arg(i % 2 * 90)
                    .arg(size);
    }
    return text;
}

QString pool(double side, double depth)
{
    const QString water = QString("{'id': 'floor', 'shape': {'type': 'plane'}},"
                                  "{'id': 'water', 'position': [0, %3, 0], 'fluid': {'size': [%1, %2, %1]}},")
                              .arg(side)
                              .arg(depth)
                              .arg(depth / 2.0);
    return water + walls("wall", 0.5 * (side + 0.2), 1.0, "[0.2, 2, 3]");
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

double rmsSpeedOfWater(Run& run)
{
    return std::sqrt(2.0 * run.number("world.energy.kinetic") / (0.125 * run.number("water.count")));
}

int warningsWith(Run& run, const std::string& start)
{
    const auto starts = [&start](const std::string& warning) { return warning.starts_with(start); };
    return static_cast<int>(std::ranges::count_if(run->takeWarnings(), starts));
}

} // namespace tumble::test
