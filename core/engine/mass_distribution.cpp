#include "core/engine/mass_distribution.h"

#include "core/engine/plan.h"

namespace tumble::engine {

Mat3 turnedTensor(const Mat3& tensor, const Quat& rotation)
{
    const Mat3 axes = glm::mat3_cast(rotation);
    return axes * tensor * glm::transpose(axes);
}

Result<MassDistribution> massOf(const scene::Scene& scene, const scene::ObjectPtr& body, ShapeLibrary& library)
{
    const Result<physics::BodyDef> def = planBody(scene, body, partsOf(scene, body), library);
    if (!def) {
        return def.error();
    }
    MassDistribution whole;
    for (const physics::ColliderDef& collider : def->colliders) {
        const physics::MassProperties solid = physics::massProperties(*collider.shape);
        const float density = collider.material.density;
        if (const float mass = density * solid.volume; !collider.sensor && mass > 0.0f) {
            const Vec3 offset = collider.pose.toWorld(solid.center) - whole.center;
            const float share = mass / (whole.mass + mass);
            whole.inertia += density * turnedTensor(solid.inertia, collider.pose.rotation) +
                             whole.mass * share * (Mat3(lengthSquared(offset)) - glm::outerProduct(offset, offset));
            whole.center += share * offset;
            whole.mass += mass;
        }
    }
    if (whole.mass == 0.0f) {
        whole = {1.0f, Vec3(0.0f), Mat3(0.4f * 0.1f * 0.1f)}; // see physics::BodyDef
    }
    const float mass = def->settings.mass.value_or(whole.mass);
    return MassDistribution{mass, whole.center, whole.inertia * (mass / whole.mass)};
}

} // namespace tumble::engine
