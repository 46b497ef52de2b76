#include "core/engine/mount.h"

#include <algorithm>

namespace tumble::engine {

RunMount mountOf(const scene::Scene& scene, const scene::Object& object, const SceneBinding& binding,
                 const physics::World& world)
{
    const scene::ObjectPtr carrier = carrierOf(scene, object.id);
    if (!carrier) {
        return {.placement = scene.placement(object.id)};
    }
    RunMount mount{binding.bodyOf(carrier->id), placementInCarrier(scene, object, *carrier)};
    const physics::BodyState body = world.state(mount.body);
    Pose& pose = mount.placement.pose;
    pose = body.pose * pose;
    mount.velocity = body.velocityAt(pose.position);
    mount.angularVelocity = body.angularVelocity;
    return mount;
}

float shareOfStep(float start, std::optional<float> duration, double time, double rate)
{
    const double from = std::clamp((start - time) * rate, 0.0, 1.0);
    const double end = static_cast<double>(start) + duration.value_or(kInfinity);
    return static_cast<float>(std::clamp((end - time) * rate, 0.0, 1.0) - from);
}

} // namespace tumble::engine
