#include "core/engine/plan.h"

#include "core/engine/sim_frame.h"

#include <unordered_set>

namespace tumble::engine {
namespace {

// The scene's enumerations list their values in the physics' order.
template <class To, class From>
constexpr To sameInPhysics(From value)
{
    return static_cast<To>(value);
}
static_assert(sameInPhysics<physics::JointType>(scene::JointType::Spring) == physics::JointType::Spring);
static_assert(sameInPhysics<physics::BodyType>(scene::BodyType::Static) == physics::BodyType::Static);
static_assert(sameInPhysics<physics::CombineRule>(scene::CombineRule::Multiply) == physics::CombineRule::Multiply);

void collectParts(const scene::Scene& scene, const scene::ObjectPtr& object, const scene::Placement& placement,
                  std::vector<ShapePart>& parts)
{
    if (object->shape && !object->shape->isOnlyDrawn()) {
        parts.push_back({object, placement});
    }
    for (const scene::ObjectPtr& child : scene.children(object->id)) {
        if (!child->body) {
            collectParts(scene, child, placement * *child, parts);
        }
    }
}

physics::BodySettings settingsOf(const scene::Body& body)
{
    return {.type = sameInPhysics<physics::BodyType>(body.type),
            .mass = body.mass,
            .linearDamping = body.linearDamping,
            .angularDamping = body.angularDamping,
            .gyroscopic = body.gyroscopic,
            .lockPosition = body.lockPosition,
            .lockRotation = body.lockRotation};
}

/// A frame at the point whose Z is the axis. With the default axis, it is turned as the joint's object is.
Pose jointFrame(const scene::Placement& placement, Vec3 point, Vec3 axis)
{
    const Vec3 z = glm::normalize(placement.stretch * glm::normalize(axis));
    const Vec3 x = normalizeOr(glm::cross(Vec3(0.0f, 1.0f, 0.0f), z), Vec3(1.0f, 0.0f, 0.0f));
    return {point, glm::normalize(placement.pose.rotation * glm::quat_cast(Mat3(x, glm::cross(z, x), z)))};
}

physics::JointDef tuningOf(const scene::Joint& joint)
{
    physics::JointDef def;
    def.type = sameInPhysics<physics::JointType>(joint.type);
    if (joint.limits) {
        const Vec2 limits = joint.isLinear() ? *joint.limits : glm::radians(*joint.limits);
        def.limits = physics::Limits{limits.x, limits.y};
    }
    if (joint.motor) {
        def.motor = physics::Motor{joint.motor->speed, joint.motor->maxForce};
    }
    def.swing = glm::radians(joint.swing);
    def.ratio = joint.ratio;
    def.stiffness = joint.stiffness;
    def.damping = joint.damping;
    def.breakForce = joint.breakForce.value_or(kInfinity);
    def.breakTorque = joint.breakTorque.value_or(kInfinity);
    def.collide = joint.collide;
    return def;
}

} // namespace

physics::WorldSettings worldSettingsOf(const scene::WorldSettings& world)
{
    return {.gravity = world.gravity,
            .substeps = world.substeps,
            .sleep = world.sleep,
            .maxSpeed = world.maxSpeed,
            .restitutionCombine = sameInPhysics<physics::CombineRule>(world.restitutionCombine)};
}

scene::Placement placementInCarrier(const scene::Scene& scene, const scene::Object& object,
                                    const scene::Object& carrier)
{
    if (object.id == carrier.id) {
        return {Pose{}, scene.placement(carrier.id).stretch};
    }
    return placementInCarrier(scene, *scene.find(object.parent), carrier) * object;
}

bool isDynamic(const scene::ObjectPtr& carrier)
{
    return carrier && carrier->body && carrier->body->type == scene::BodyType::Dynamic;
}

std::vector<ShapePart> partsOf(const scene::Scene& scene, const scene::ObjectPtr& carrier)
{
    const scene::Placement placement = placementInCarrier(scene, *carrier, *carrier);
    if (!carrier->body) { // the shapes below a static shape carry themselves
        return std::vector<ShapePart>(carrier->shape->isOnlyDrawn() ? 0 : 1, {carrier, placement});
    }
    std::vector<ShapePart> parts;
    collectParts(scene, carrier, placement, parts);
    return parts;
}

Result<physics::BodyDef> planBody(const scene::Scene& scene, const scene::ObjectPtr& carrier,
                                  const std::vector<ShapePart>& parts, ShapeLibrary& library)
{
    const scene::Body body = carrier->body.value_or(scene::Body{.type = scene::BodyType::Static});
    physics::BodyDef def{.pose = scene.placement(carrier->id).pose, .settings = settingsOf(body)};
    if (body.type != scene::BodyType::Static) {
        def.velocity = body.velocity;
        def.angularVelocity = body.angularVelocity;
    }
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const auto& [object, placement] = parts[part];
        const scene::Shape& shape = *object->shape;
        const auto colliders = library.colliders(shape, placement.stretch, isDynamic(carrier));
        if (!colliders) {
            return Error{object->id + "." + colliders.error().message};
        }
        const scene::Material material = scene.materialOf(object->id);
        for (const physics::PosedShape& collider : *colliders) {
            def.colliders.push_back(
                {.shape = collider.shape,
                 .pose = collider.pose == Pose{} ? placement.pose : placement.pose * collider.pose,
                 .material = {material.density, material.friction, material.restitution, material.rollingResistance},
                 .filter = {shape.layers.bits, shape.collidesWith.bits},
                 .sensor = shape.sensor,
                 .tag = part});
        }
    }
    return def;
}

JointPlan planJoint(const scene::Scene& scene, const scene::Object& object)
{
    const scene::Joint& joint = *object.joint;
    const scene::ObjectPtr a = carrierOf(scene, joint.a);
    const scene::ObjectPtr b = joint.b.empty() ? nullptr : carrierOf(scene, joint.b);
    const scene::Placement here = scene.placement(object.id);
    const scene::Placement endA = scene.placement(joint.a);
    const scene::Placement endB = b ? scene.placement(joint.b) : here;
    Pose frameA = jointFrame(here, here.pose.position, joint.axis);
    Pose frameB = frameA;
    JointPlan plan{tuningOf(joint), a->id, b ? b->id : std::string()};
    if (joint.type == scene::JointType::Distance || joint.type == scene::JointType::Spring) {
        frameA.position = endA.toWorld(joint.anchorA);
        frameB.position = endB.toWorld(joint.anchorB);
        plan.def.length = joint.length.value_or(glm::distance(frameA.position, frameB.position));
    } else if (joint.type == scene::JointType::Gear) {
        frameA.position = endA.pose.position;
        frameB = jointFrame(here, endB.pose.position, joint.axisB.value_or(joint.axis));
    } else if (joint.type == scene::JointType::Cone && joint.axisB) {
        // The shortest swing leads from one frame to the other, so that the twist starts at zero.
        frameB = jointFrame(here, here.pose.position, *joint.axisB);
        const Vec3 z(0.0f, 0.0f, 1.0f);
        frameA.rotation = glm::normalize(Quat(frameB.rotation * z, frameA.rotation * z) * frameB.rotation);
    }
    plan.def.frameA = scene.placement(plan.carrierA).pose.inverse() * frameA;
    plan.def.frameB = scene.placement(plan.carrierB).pose.inverse() * frameB;
    return plan;
}

std::vector<std::string> touchedBy(const scene::Scene& scene, const scene::ChangeSet& changes)
{
    std::vector<std::string> ids;
    std::unordered_set<std::string> seen;
    const auto add = [&](const std::string& id) {
        if (seen.insert(id).second) {
            ids.push_back(id);
        }
    };
    for (const scene::ObjectChange& change : changes.edit.objects) {
        add(change.id());
    }
    for (const std::string& id : changes.affected) {
        add(id);
    }
    const std::vector<std::string> changed = ids;
    for (const std::string& id : changed) {
        for (const std::string& joint : scene.jointsOn(id)) {
            add(joint);
        }
    }
    return ids;
}

} // namespace tumble::engine
