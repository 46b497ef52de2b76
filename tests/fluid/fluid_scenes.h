#pragma once

#include "physics/fluid/particle_solver.h"

#include <functional>

namespace tumble::test {

inline constexpr float kGravity = 9.81f;
inline constexpr float kStep = 1.0f / 60.0f;

fluid::Solid floorSolid();
fluid::Solid boxSolid(Vec3 center, Vec3 size);
fluid::Solid sphereSolid(Vec3 center, float radius);

/// A floor and four walls around 0..x by 0..z.
std::vector<fluid::Solid> tank(float x, float z, float height);

/// Fluid from the origin to `corner`.
fluid::Block blockTo(Vec3 corner);

/// Samples a distance function over a box.
fluid::Solid fieldSolid(const Aabb& box, float voxel, const std::function<float(Vec3)>& distance);

/// A round cup, open at the top, whose inside starts at y = 0.
fluid::Solid cupSolid(float radius, float height, float wall);

/// Steps at 60 Hz, moving the solids by their velocities.
Status runFor(fluid::ParticleSolver& solver, float seconds, std::vector<fluid::Solid>& solids);

Vec3 meanPosition(const fluid::ParticleState& state);
Vec3 meanVelocity(const fluid::ParticleState& state);
float rmsSpeed(const fluid::ParticleState& state);

} // namespace tumble::test
