#include "core/engine/sim_frame.h"

#include "core/engine/plan.h"

#include <algorithm>

namespace tumble::engine {

Key Roster::keyOf(const std::string& id) const
{
    const auto found = keys.find(id);
    return found == keys.end() ? kNoIndex : found->second;
}

scene::ObjectPtr carrierOf(const scene::Scene& scene, const std::string& id)
{
    scene::ObjectPtr object = scene.find(id);
    if (!object || object->body) {
        return object;
    }
    const scene::ObjectPtr body = scene.bodyOf(id);
    return body || !object->shape ? body : object;
}

Motion motionOf(const scene::Scene& scene, const std::string& id, const physics::BodyState& carrier)
{
    Motion motion{carrier.pose, carrier.velocity, carrier.angularVelocity,
                  carrier.mass, carrier.asleep,   carrier.frozen};
    if (const scene::ObjectPtr holder = carrierOf(scene, id); holder && holder->id != id) {
        motion.pose = carrier.pose * placementInCarrier(scene, *scene.find(id), *holder).pose;
        motion.velocity = carrier.velocityAt(motion.pose.position);
    }
    return motion;
}

const physics::JointState* SimFrame::joint(const std::string& id) const
{
    return joints.find(roster->keyOf(id));
}

const SoftFrame* SimFrame::soft(const std::string& id) const
{
    const Key key = roster->keyOf(id);
    const auto found = std::lower_bound(softs.begin(), softs.end(), key,
                                        [](const SoftFrame& soft, Key wanted) { return soft.key < wanted; });
    return found != softs.end() && found->key == key ? &*found : nullptr;
}

std::optional<Motion> SimFrame::motion(const scene::Scene& scene, const std::string& id) const
{
    const scene::ObjectPtr carrier = carrierOf(scene, id);
    const BodyFrame* found = carrier ? body(roster->keyOf(carrier->id)) : nullptr;
    return found != nullptr ? std::optional(motionOf(scene, id, found->state)) : std::nullopt;
}

} // namespace tumble::engine
