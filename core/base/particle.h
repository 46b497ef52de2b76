#pragma once

#include "core/base/math.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace tumble {

/// One fluid particle, laid out as the shaders read it.
struct Particle {
    Vec3 position{0.0f};
    float radius = 0.0f; // m
    Vec3 velocity{0.0f};
    float mass = 0.0f; // kg

    bool operator==(const Particle&) const = default;
};
static_assert(sizeof(Particle) == 32);

/// The particles of one step, on their way from a solver to the renderer. Whoever lies between only passes it on.
/// It never changes while it is held, may outlive its solver, and may be released on any thread.
/// Each particle has its pressure in Pa in place of its mass. One with no radius has been drained.
struct ParticleView {
    /// Particles in one row of `texture`, two RGBA32F texels each.
    static constexpr int kRowLength = 2048;

    std::size_t count = 0;
    Aabb bounds;                    // around the centres
    std::vector<Particle> inMemory; // empty when the particles are in the texture
    std::uint32_t texture = 0;      // an OpenGL name in Qt's global share group
    int textureRows = 0;
    bool granular = false; // sand
};

using ParticleViewPtr = std::shared_ptr<const ParticleView>;

} // namespace tumble
