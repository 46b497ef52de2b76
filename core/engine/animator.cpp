#include "core/engine/animator.h"

#include "core/scene/animation.h"
#include "core/scene/property_path.h"
#include "core/scene/spelling.h"

#include <algorithm>
#include <utility>

namespace tumble::engine {
namespace {

constexpr float kAstray = 1e-3f; // m or rad; a body that is farther off its curve has been moved by an edit

Status setNumber(const scene::Scene& scene, const std::string& owner, const scene::Curve& curve, double time,
                 const Animator::Perform& perform)
{
    const scene::Property& property =
        **scene::findNumber(owner == "world" ? scene::worldTable() : scene::objectTable(), curve.path);
    const double wanted = scene::valueOf(curve, time);
    if (!std::isfinite(wanted)) {
        return Error{"its formula gives no number"};
    }
    const bool whole = property.kind == scene::Kind::Integer || property.kind == scene::Kind::Counts;
    const double allowed = std::clamp(wanted, property.range.low, property.range.high);
    const std::string path = owner + '.' + curve.path;
    const Result<scene::Edit> edit = scene::editAt(scene, path, whole ? std::round(allowed) : allowed);
    Status done = !edit ? edit.error() : edit->changesNothing() ? Done{} : perform(*edit);
    if (const std::optional<ResetMotion> reset = resetFor(path); done && reset) {
        done = perform(*reset);
    }
    return done && allowed != wanted ? Error{"it is held to its range, " + property.range.describe()} : done;
}

Pose poseAt(const scene::Scene& scene, scene::Object object, double time)
{
    for (const scene::Curve& curve : object.animation) {
        const auto value = static_cast<float>(scene::drivesPose(curve) ? scene::valueOf(curve, time) : std::nan(""));
        const int axis = curve.path.back() - 'x';
        if (!std::isfinite(value)) {
            continue;
        }
        if (scene::sameWord(curve.path.substr(0, curve.path.size() - 2), "position")) {
            object.position[axis] = value;
        } else {
            object.rotation = {object.rotation.toDegrees()};
            object.rotation.degrees[axis] = value;
        }
    }
    return (scene.placement(object.parent) * object).pose;
}

/// Axis × angle, the short way round.
Vec3 turnBetween(Quat from, Quat to)
{
    const Quat turn = to * glm::conjugate(from);
    const Vec3 sine = (turn.w < 0.0f ? -1.0f : 1.0f) * Vec3(turn.x, turn.y, turn.z);
    const float size = glm::length(sine);
    return size > 0.0f ? 2.0f * std::atan2(size, std::abs(turn.w)) / size * sine : Vec3(0.0f);
}

bool isNear(const Pose& a, const Pose& b, float slack)
{
    return glm::distance(a.position, b.position) <= slack * std::max(glm::length(a.position), 1.0f) &&
           glm::length(turnBetween(a.rotation, b.rotation)) <= slack;
}

} // namespace

void Animator::setNumbers(const scene::Scene& scene, double time, const Perform& perform, Warnings& warnings)
{
    // The curves are copies, since each edit replaces their owner.
    const auto play = [&](const std::string& owner, const scene::Animation& curves) {
        for (const scene::Curve& curve : curves) {
            const Status set = scene::drivesPose(curve) ? Done{} : setNumber(scene, owner, curve, time, perform);
            if (!set && warned_.insert(owner + '.' + curve.path).second) {
                warnings.push_back(owner + ".animation: " + curve.path + " at " +
                                   scene::Value(std::round(time * 100.0) / 100.0).toJson() +
                                   " s: " + set.error().message);
            }
        }
    };
    play("world", scene::Animation(scene.world().animation));
    for (const std::string& id : std::set(scene.animated())) {
        play(id, scene::ObjectPtr(scene.find(id))->animation);
    }
}

bool Animator::steer(const scene::Scene& scene, const SceneBinding& binding, physics::World& world, double time,
                     double dt)
{
    bool placed = false;
    std::set<std::string> freed = std::exchange(steered_, {});
    for (const std::string& id : scene.animated()) {
        const scene::ObjectPtr object = scene.find(id);
        if (std::ranges::none_of(object->animation, scene::drivesPose)) {
            continue;
        }
        steered_.insert(id);
        freed.erase(id);
        const physics::BodyId body = binding.bodyOf(id);
        const Pose from = poseAt(scene, *object, time);
        const Pose to = poseAt(scene, *object, time + dt);
        if (!isNear(world.state(body).pose, from, kAstray)) {
            world.setPose(body, from);
            placed = true;
        }
        // Chasing the last bits of a pose that has been reached would keep everything on the body awake.
        const physics::BodyState now = world.state(body);
        const float rate = from == to && isNear(now.pose, to, 1e-5f) ? 0.0f : static_cast<float>(1.0 / dt);
        const Vec3 velocity = rate * (to.toWorld(now.pose.toLocal(now.centerOfMass)) - now.centerOfMass);
        const Vec3 spin = rate * turnBetween(now.pose.rotation, to.rotation);
        if (velocity != now.velocity || spin != now.angularVelocity) {
            world.setVelocity(body, velocity, spin);
        }
    }
    for (const std::string& id : freed) {
        binding.reset({.id = id, .velocity = glm::bvec3(true), .angularVelocity = glm::bvec3(true)}, world);
    }
    return placed;
}

scene::Edit rebased(scene::Edit edit, const scene::Scene& running)
{
    for (scene::ObjectChange& change : edit.objects) {
        if (change.before && running.animated().contains(change.id())) {
            change.before = running.find(change.id());
        }
    }
    if (edit.world && !running.world().animation.empty()) {
        edit.world->before = running.world();
    }
    return edit;
}

} // namespace tumble::engine
