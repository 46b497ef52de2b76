#pragma once

#include "tests/engine/run.h"

#include <QString>

// Scenes with fluid.
namespace tumble::test {

/// On the CPU. `objects` may have single quotes.
Run wet(const QString& objects, const std::string& world = {}, const std::filesystem::path& folder = {});

/// Four boxes of that size with their centres `out` from the Y axis and at that height, each followed by a comma.
QString walls(const QString& id, double out, double y, const QString& size);

/// Water in a square tank around the Y axis, and a comma.
QString pool(double side, double depth);

/// Steps the run for that long.
double meanOver(Run& run, double seconds, const std::string& path);

/// Of the block `water`, at the default spacing and density, where nothing else has kinetic energy.
double rmsSpeedOfWater(Run& run);

/// Takes the run's warnings, and counts those that start so.
int warningsWith(Run& run, const std::string& start);

inline const QString kTap = "{'id': 'tap', 'position': [0, 1, 0], 'emitter': {'radius': 0.1, 'speed': 2}}";
inline constexpr double kTapFlow = kPi * 0.01 * 2.0;

} // namespace tumble::test
