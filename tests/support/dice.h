#pragma once

#include "core/base/math.h"

#include <random>

namespace tumble::test {

/// Seeded, and the same with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    float between(float low, float high)
    {
        return low + (high - low) * static_cast<float>(engine_() >> 8) / 16777216.0f;
    }
    Vec3 within(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
    Vec3 direction() { return glm::normalize(within(1.0f)); }
    Quat rotation() { return glm::normalize(Quat{between(-1.0f, 1.0f), within(1.0f)}); }

private:
    std::mt19937 engine_;
};

} // namespace tumble::test
