#include "core/exchange/mass_distribution.h"

#include "core/engine/plan.h"

namespace tumble::exchange {
namespace {

Mat3 turned(const Mat3& tensor, const Quat& rotation)
{
    const Mat3 axes = glm::mat3_cast(rotation);
    return axes * tensor * glm::transpose(axes);
}

} // namespace

Result<MassDistribution> massOf(const scene::Scene& scene, const scene::ObjectPtr& body, engine::ShapeLibrary& library)
{
    const Result<physics::BodyDef> def = engine::planBody(scene, body, engine::partsOf(scene, body), library);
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
            whole.inertia += density * turned(solid.inertia, collider.pose.rotation) +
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

Mat3 PrincipalAxes::inertia() const
{
    return turned(Mat3(moments.x, 0, 0, 0, moments.y, 0, 0, 0, moments.z), orientation);
}

PrincipalAxes principalAxesOf(const Mat3& inertia)
{
    // Jacobi's method: each turn clears one product of inertia, and a few rounds clear all three.
    constexpr int kTurns = 24;
    Quat orientation = kNoRotation;
    Mat3 seen = inertia;
    for (int turn = 0; turn < kTurns; ++turn) {
        const int i = (turn + 1) % 3;
        const int j = (turn + 2) % 3;
        if (std::abs(seen[i][j]) > 1e-6f * (seen[i][i] + seen[j][j])) {
            const float angle = 0.5f * std::atan2(2.0f * seen[i][j], seen[i][i] - seen[j][j]);
            orientation = glm::normalize(orientation * glm::angleAxis(angle, Mat3(1.0f)[turn % 3]));
            seen = turned(inertia, glm::conjugate(orientation));
        }
    }
    return {{seen[0][0], seen[1][1], seen[2][2]}, orientation};
}

} // namespace tumble::exchange
