#include "core/engine/keep_poses.h"

#include "core/engine/draft.h"
#include "core/engine/plan.h"

#include <algorithm>
#include <unordered_set>

namespace tumble::engine {
namespace {

using scene::JointType;

constexpr float kRounding = 2e-6f;

/// Keeps six or seven digits of the largest part.
Vec3 shortened(Vec3 vector)
{
    const double largest = std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z), 0.1f});
    const double step = std::pow(10.0, std::floor(std::log10(largest)) - 5.0);
    return Vec3(glm::round(glm::dvec3(vector) / step) * step) + 0.0f;
}

bool isMovable(const scene::ObjectPtr& object)
{
    return object && object->body && object->body->type != scene::BodyType::Static;
}

bool isBroken(const SimFrame* frame, const std::string& joint)
{
    const physics::JointState* state = frame != nullptr ? frame->joint(joint) : nullptr;
    return state != nullptr && state->broken;
}

int depthOf(const scene::Scene& scene, const std::string& id)
{
    return id.empty() ? 0 : 1 + depthOf(scene, scene.find(id)->parent);
}

class Keeper {
public:
    Keeper(const scene::Scene& scene, const SimFrame& frame) : scene_(scene), frame_(frame), draft_(scene) {}

    /// After the bodies above it.
    void keepBody(const std::string& id)
    {
        const BodyFrame* body = frame_.body(frame_.roster->keyOf(id));
        if (body != nullptr && !body->state.frozen) {
            setPose(id, body->state.pose);
        }
    }

    /// After all the bodies.
    void keepJoint(const std::string& id)
    {
        const physics::JointState* state = frame_.joint(id);
        if (state == nullptr) {
            return;
        }
        scene::Object object = *draft_.find(id);
        const bool onlyAJoint = !object.isSomething() && scene_.children(id).empty();
        if (state->broken) {
            object.joint.reset();
            onlyAJoint ? draft_.remove(id) : draft_.put(std::move(object));
            return;
        }
        const JointPlan plan = planJoint(scene_, *scene_.find(id));
        if (hasPivot(*object.joint)) {
            const Pose builtFrame = scene_.placement(plan.carrierB).pose * plan.def.frameB;
            const Pose pose = state->frameB * builtFrame.inverse() * scene_.placement(id).pose;
            if (onlyAJoint) {
                object = posedAt(object, draft_.placement(object.parent), pose);
            } else if (!isOnPivot(*object.joint, *state, draft_.placement(id).pose.position)) {
                object = splitOff(std::move(object), pose);
            }
        }
        const scene::Placement here = draft_.placement(object.parent) * object;
        aim(*object.joint, *state, here);
        retune(*object.joint, *state, plan.def, here);
        draft_.put(std::move(object));
    }

    /// After all the bodies. An end goes along with the body that it is tied to, unless the rope has parted.
    void keepRope(const std::string& id)
    {
        scene::Object object = *draft_.find(id);
        scene::Rope& rope = *object.rope;
        const scene::Placement built = scene_.placement(id);
        const SoftFrame* state = frame_.soft(id);
        const bool parted = state != nullptr && state->torn;
        float laid = 0.0f;
        Vec3 last = rope.from;
        for (std::size_t i = 0; i <= rope.through.size(); ++i) {
            const Vec3 next = i < rope.through.size() ? rope.through[i] : rope.to;
            laid += glm::length(built.stretch * (next - std::exchange(last, next)));
        }
        for (const auto& [end, holder] : {std::pair{&rope.from, &rope.attachFrom}, {&rope.to, &rope.attachTo}}) {
            if (!scene_.find(*holder) || !draft_.hasMoved(*holder)) {
                continue;
            }
            if (parted) {
                holder->clear();
                continue;
            }
            *end = revised(*end, draft_.placement(id).toLocal(motionOf(*holder).toWorld(built.toWorld(*end))));
            rope.length = rope.length.value_or(shortened(Vec3(laid)).x);
        }
        draft_.put(std::move(object));
    }

    /// After all the bodies. A cloth that one body alone holds goes along with it.
    void keepCloth(const std::string& id)
    {
        const std::vector<scene::Pin>& pins = draft_.find(id)->cloth->pins;
        const auto likeTheFirst = [&pins](const scene::Pin& pin) { return pin.body == pins.front().body; };
        if (!pins.empty() && std::all_of(pins.begin(), pins.end(), likeTheFirst) &&
            draft_.hasMoved(pins.front().body)) {
            setPose(id, motionOf(pins.front().body) * scene_.placement(id).pose);
        }
    }

    const Draft& draft() const { return draft_; }

private:
    /// From where the object was built to where it is kept.
    Pose motionOf(const std::string& id) const
    {
        return draft_.placement(id).pose * scene_.placement(id).pose.inverse();
    }

    static bool hasPivot(const scene::Joint& joint)
    {
        return joint.type != JointType::Distance && joint.type != JointType::Spring && joint.type != JointType::Gear;
    }

    static bool isOnPivot(const scene::Joint& joint, const physics::JointState& state, Vec3 point)
    {
        const float slack = 2.0f * state.separation + 50.0f * kRounding * std::max(glm::length(point), 1.0f);
        return joint.type == JointType::Slider || joint.type == JointType::Fixed ||
               glm::distance(point, state.frameB.position) <= slack;
    }

    static void aim(scene::Joint& joint, const physics::JointState& state, const scene::Placement& here)
    {
        const auto axisOf = [&here](const Pose& frame, Vec3 old) {
            const Vec3 along = glm::conjugate(here.pose.rotation) * (frame.rotation * Vec3(0.0f, 0.0f, 1.0f));
            const Vec3 axis = glm::normalize(glm::inverse(here.stretch) * along);
            return glm::distance(axis, glm::normalize(old)) < 1e-4f ? old : shortened(axis);
        };
        if (joint.type == JointType::Hinge || joint.type == JointType::Slider) {
            joint.axis = axisOf(state.frameB, joint.axis);
        } else if (joint.type == JointType::Cone || joint.type == JointType::Gear) {
            const Vec3 axisB = axisOf(state.frameB, joint.axisB.value_or(joint.axis));
            joint.axis = axisOf(state.frameA, joint.axis);
            joint.axisB = joint.axisB || axisB != joint.axis ? std::optional(axisB) : std::nullopt;
        }
    }

    static void retune(scene::Joint& joint, const physics::JointState& state, const physics::JointDef& built,
                       const scene::Placement& here)
    {
        const bool tether = joint.type == JointType::Distance || joint.type == JointType::Spring;
        if (tether && joint.b.empty()) {
            joint.anchorB =
                revised(joint.anchorB, here.toLocal(state.frameB.position), glm::length(here.pose.position));
        }
        if (joint.type == JointType::Spring && !joint.length) {
            joint.length = shortened(Vec3(built.length)).x;
        }
        const bool counted =
            joint.type == JointType::Hinge || joint.type == JointType::Slider || joint.type == JointType::Cone;
        if (counted && joint.limits) {
            const float travel = joint.isLinear() ? state.coordinate : glm::degrees(state.coordinate);
            const Vec2 limits = *joint.limits - std::clamp(travel, joint.limits->x, joint.limits->y);
            joint.limits = Vec2(revised(Vec3(*joint.limits, 0.0f), Vec3(limits, 0.0f)));
        }
    }

    /// Takes the joint from an object that has moved away from the pivot, and gives an object of its own for it.
    scene::Object splitOff(scene::Object holder, const Pose& pose)
    {
        scene::Object own{.id = scene_.freeId(holder.id + "Joint"),
                          .order = scene_.nextOrder({}) + static_cast<double>(draft_.edit().objects.size()),
                          .joint = std::exchange(holder.joint, std::nullopt)};
        draft_.put(std::move(holder));
        return posedAt(std::move(own), {}, pose);
    }

    void setPose(const std::string& id, const Pose& pose)
    {
        const scene::Object& object = *draft_.find(id);
        draft_.put(posedAt(object, draft_.placement(object.parent), pose));
    }

    const scene::Scene& scene_;
    const SimFrame& frame_;
    Draft draft_;
};

} // namespace

Vec3 revised(Vec3 old, Vec3 wanted, float scale)
{
    const Vec3 slack(kRounding * std::max({glm::length(old), scale, 1.0f}));
    return glm::mix(old, shortened(wanted), glm::greaterThan(glm::abs(wanted - old), slack));
}

scene::Object posedAt(scene::Object object, const scene::Placement& parent, const Pose& pose)
{
    object.position = revised(object.position, parent.toLocal(pose.position), glm::length(parent.pose.position));
    const Quat turn = parent.mirrored(glm::normalize(glm::conjugate(parent.pose.rotation) * pose.rotation));
    if (const Quat change = glm::conjugate(object.rotation.toQuat()) * turn;
        glm::length(Vec3(change.x, change.y, change.z)) > kRounding) {
        object.rotation = {scene::Rotation{.quaternion = turn}.toDegrees()};
    }
    return object;
}

std::vector<std::string> assemblyOf(const scene::Scene& scene, const SimFrame* frame,
                                    const std::vector<std::string>& ids)
{
    std::vector<std::string> bodies;
    std::unordered_set<std::string> seen;
    std::vector<std::string> waiting(ids.rbegin(), ids.rend());
    const auto followJoint = [&](const scene::Object& holder) {
        for (const std::string& end : {holder.joint->a, holder.joint->b}) {
            if (const scene::ObjectPtr body = end.empty() ? nullptr : scene.bodyOf(end); isMovable(body)) {
                waiting.push_back(body->id);
            }
        }
    };
    while (!waiting.empty()) {
        const scene::ObjectPtr object = scene.find(waiting.back());
        waiting.pop_back();
        if (!object || !seen.insert(object->id).second) {
            continue;
        }
        if (const scene::ObjectPtr body = scene.bodyOf(object->id); isMovable(body)) {
            (body == object ? bodies : waiting).push_back(body->id);
        }
        for (const scene::ObjectPtr& child : scene.children(object->id)) {
            waiting.push_back(child->id);
        }
        if (object->joint && !isBroken(frame, object->id)) {
            followJoint(*object);
        }
        for (const std::string& joint : scene.jointsOn(object->id)) {
            if (!isBroken(frame, joint)) {
                followJoint(*scene.find(joint));
            }
        }
    }
    return bodies;
}

bool isLoose(const scene::Scene& scene, const SimFrame* frame, const std::vector<std::string>& bodies)
{
    const auto isFree = [&](const std::string& id) { return !id.empty() && isDynamic(scene.bodyOf(id)); };
    const auto leavesFree = [&](const std::string& id) {
        const scene::Joint& joint = *scene.find(id)->joint;
        return isBroken(frame, id) || (isFree(joint.a) && isFree(joint.b));
    };
    const auto isUnheld = [&](const scene::ObjectPtr& part) {
        return std::ranges::all_of(scene.jointsOn(part->id), leavesFree);
    };
    return std::ranges::all_of(
        bodies, [&](const std::string& id) { return isFree(id) && std::ranges::all_of(scene.subtree(id), isUnheld); });
}

scene::Edit keepPoses(const scene::Scene& scene, const SimFrame& frame, const std::vector<std::string>& bodies)
{
    // A static body below one that moved has stayed behind, so it needs a new place in its parent too.
    std::set<std::pair<int, std::string>> byDepth;
    std::set<std::string> joints;
    for (const std::string& id : bodies) {
        for (const scene::ObjectPtr& object : scene.subtree(id)) {
            if (object->body) {
                byDepth.emplace(depthOf(scene, object->id), object->id);
            }
            if (object->joint) {
                joints.insert(object->id);
            }
            joints.insert(scene.jointsOn(object->id).begin(), scene.jointsOn(object->id).end());
        }
    }
    Keeper keeper(scene, frame);
    const Draft& draft = keeper.draft();
    for (const auto& [depth, id] : byDepth) {
        keeper.keepBody(id);
    }
    for (const std::string& id : joints) {
        const scene::Joint& joint = *scene.find(id)->joint;
        if (isBroken(&frame, id) || draft.hasMoved(id) || draft.hasMoved(joint.a) || draft.hasMoved(joint.b)) {
            keeper.keepJoint(id);
        }
    }
    for (const scene::ObjectPtr& object : scene.objects()) {
        if (object->rope) {
            keeper.keepRope(object->id);
        } else if (object->cloth) {
            keeper.keepCloth(object->id);
        }
    }
    return draft.edit();
}

std::vector<std::string> movableBodies(const scene::Scene& scene)
{
    std::vector<std::string> ids;
    for (const scene::ObjectPtr& object : scene.objects()) {
        if (isMovable(object)) {
            ids.push_back(object->id);
        }
    }
    return ids;
}

} // namespace tumble::engine
