#include "tests/fluid/fluid_scenes.h"

namespace tumble::test {
namespace {

template <class Value>
Vec3 meanOf(const fluid::ParticleState& state, const Value& value)
{
    glm::dvec3 sum(0.0);
    for (const Particle& particle : state.particles) {
        sum += value(particle);
    }
    return sum / static_cast<double>(state.particles.size());
}

} // namespace

fluid::Solid floorSolid()
{
    fluid::Solid solid;
    solid.shape = fluid::SolidShape::Plane;
    return solid;
}

fluid::Solid boxSolid(Vec3 center, Vec3 size)
{
    fluid::Solid solid;
    solid.shape = fluid::SolidShape::Box;
    solid.size = size;
    solid.pose.position = center;
    return solid;
}

fluid::Solid sphereSolid(Vec3 center, float radius)
{
    fluid::Solid solid;
    solid.radius = radius;
    solid.pose.position = center;
    return solid;
}

std::vector<fluid::Solid> tank(float x, float z, float height)
{
    const float wall = 0.5f * height;
    const Vec3 alongZ(wall, height, z + 2 * wall);
    const Vec3 alongX(x + 2 * wall, height, wall);
    return {floorSolid(), boxSolid(Vec3(-wall, height, z) / 2.0f, alongZ),
            boxSolid(Vec3(2 * x + wall, height, z) / 2.0f, alongZ), boxSolid(Vec3(x, height, -wall) / 2.0f, alongX),
            boxSolid(Vec3(x, height, 2 * z + wall) / 2.0f, alongX)};
}

fluid::Block blockTo(Vec3 corner)
{
    return {.pose = {0.5f * corner}, .size = corner};
}

fluid::Solid fieldSolid(const Aabb& box, float voxel, const std::function<float(Vec3)>& distance)
{
    auto field = std::make_shared<DistanceField>();
    field->size = glm::ivec3(glm::ceil(box.size() / voxel)) + 5;
    field->origin = box.min - 2.0f * voxel;
    field->voxel = voxel;
    for (int z = 0; z < field->size.z; ++z) {
        for (int y = 0; y < field->size.y; ++y) {
            for (int x = 0; x < field->size.x; ++x) {
                field->values.push_back(distance(field->origin + Vec3(x, y, z) * voxel));
            }
        }
    }
    fluid::Solid solid;
    solid.shape = fluid::SolidShape::Field;
    solid.field = std::move(field);
    return solid;
}

fluid::Solid cupSolid(float radius, float height, float wall)
{
    const float outer = radius + wall;
    return fieldSolid({{-outer, -wall, -outer}, {outer, height, outer}}, 0.8f * wall, [=](Vec3 p) {
        const Vec2 section(std::hypot(p.x, p.z), p.y);
        const Vec2 middle(radius + 0.5f * wall, -0.5f * wall); // where the wall's and the bottom's centre lines meet
        const Vec2 onWall(middle.x, glm::clamp(section.y, middle.y, height - 0.5f * wall));
        const Vec2 onBottom(std::min(section.x, middle.x), middle.y);
        return std::min(glm::distance(section, onWall), glm::distance(section, onBottom)) - 0.5f * wall;
    });
}

Status runFor(fluid::ParticleSolver& solver, float seconds, std::vector<fluid::Solid>& solids)
{
    for (long step = std::lround(seconds / kStep); step > 0; --step) {
        if (const Result<fluid::Effects> stepped = solver.step(kStep, {solids}); !stepped) {
            return stepped.error();
        }
        for (fluid::Solid& solid : solids) {
            const Vec3 axis = normalizeOr(solid.angularVelocity, Vec3(0, 1, 0));
            solid.pose.position += solid.velocity * kStep;
            solid.pose.rotation =
                glm::angleAxis(glm::length(solid.angularVelocity) * kStep, axis) * solid.pose.rotation;
        }
    }
    return Done{};
}

Vec3 meanPosition(const fluid::ParticleState& state)
{
    return meanOf(state, [](const Particle& particle) { return particle.position; });
}

Vec3 meanVelocity(const fluid::ParticleState& state)
{
    return meanOf(state, [](const Particle& particle) { return particle.velocity; });
}

float rmsSpeed(const fluid::ParticleState& state)
{
    return std::sqrt(meanOf(state, [](const Particle& particle) { return Vec3(lengthSquared(particle.velocity)); }).x);
}

} // namespace tumble::test
