#include "core/engine/field_binding.h"

#include "core/engine/mount.h"
#include "physics/field_pushes.h"

#include <algorithm>

namespace tumble::engine {
namespace {

using scene::FieldType;

static_assert(static_cast<int>(FieldType::Explosion) == force::kExplosionField &&
              static_cast<int>(scene::FieldRegion::Box) == force::kRegionBox);

ForceField forceFieldOf(const scene::Field& field, const RunMount& mount, double time, float rate)
{
    const Pose& pose = mount.placement.pose;
    Mat3 halfAxes = glm::mat3_cast(pose.rotation) * mount.placement.stretch;
    float reach = 0.0f;
    for (int axis = 0; axis < 3; ++axis) {
        halfAxes[axis] *= 0.5f * field.size[axis];
        reach += glm::length(halfAxes[axis]);
    }
    const Mat3 rows = glm::transpose(glm::inverse(halfAxes));
    const float share = shareOfStep(field.start, field.duration, time, rate);
    const Vec3 up(0.0f, 1.0f, 0.0f);
    ForceField result{.position = pose.position,
                      .type = static_cast<int>(field.type),
                      .velocity = mount.velocity,
                      .carrier = mount.body.index,
                      .toRegionX = rows[0],
                      .region = static_cast<int>(field.region),
                      .toRegionY = rows[1],
                      .radius = field.radius,
                      .toRegionZ = rows[2],
                      .strength = field.speed,
                      .axis =
                          mount.placement.aimed(field.type == FieldType::Wind ? normalizeOr(field.velocity, up) : up),
                      .reach = field.region == scene::FieldRegion::Everywhere ? kInfinity : reach,
                      .grip = share * std::min(field.grip, rate),
                      .gusts = field.gusts,
                      .seed = static_cast<std::uint32_t>(field.seed),
                      .time = static_cast<float>(time)};
    switch (field.type) {
    case FieldType::Wind: result.strength = glm::length(field.velocity); break;
    case FieldType::Attractor: result.strength = share * field.strength; break;
    case FieldType::Explosion: result.strength = field.speed * rate; break;
    default: break;
    }
    return result;
}

} // namespace

std::vector<ForceField> lastingFields(const scene::Scene& scene, const SceneBinding& binding,
                                      const physics::World& world, double time)
{
    const float rate = scene.world().stepRate;
    std::vector<ForceField> fields;
    for (const std::string& id : scene.fields()) {
        const scene::ObjectPtr object = scene.find(id);
        const scene::Field& field = *object->field;
        // Moving air cannot be weakened for a part of a step, so it begins and ends at the nearest one.
        const float least = field.type == FieldType::Attractor ? 0.0f : 0.5f;
        if (field.type < FieldType::Explosion && shareOfStep(field.start, field.duration, time, rate) > least) {
            fields.push_back(forceFieldOf(field, mountOf(scene, *object, binding, world), time, rate));
        }
    }
    return fields;
}

void FieldBinding::step(const scene::Scene& scene, const SceneBinding& binding, physics::World& world, double time)
{
    const float rate = scene.world().stepRate;
    active_ = lastingFields(scene, binding, world, time);
    std::map<std::string, float> exploded;
    for (const std::string& id : scene.fields()) {
        const scene::ObjectPtr object = scene.find(id);
        const scene::Field& field = *object->field;
        if (field.type == FieldType::Explosion) {
            const auto earlier = exploded_.find(id);
            const bool spent = earlier != exploded_.end() && earlier->second == field.start;
            if (!spent && field.start >= time + 0.5 / rate) {
                continue;
            }
            exploded[id] = field.start;
            if (!spent) {
                active_.push_back(forceFieldOf(field, mountOf(scene, *object, binding, world), time, rate));
            }
        } else if (field.type == FieldType::Thruster) {
            if (const Vec3 thrust = shareOfStep(field.start, field.duration, time, rate) * field.force;
                thrust != Vec3(0.0f)) {
                const RunMount mount = mountOf(scene, *object, binding, world);
                physics::pushByThrust(world, mount.body, mount.placement.aimed(thrust), mount.placement.pose.position,
                                      1.0f / rate);
            }
        }
    }
    exploded_ = std::move(exploded);
    physics::pushByFields(world, active_, scene.world().airDensity, 1.0f / rate);
}

} // namespace tumble::engine
