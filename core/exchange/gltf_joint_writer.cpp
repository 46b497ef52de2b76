#include "core/exchange/gltf_joint_writer.h"

#include "core/engine/plan.h"
#include "core/exchange/gltf_entry.h"

namespace tumble::exchange {
namespace {

using physics::JointType;

constexpr const char* kLinear = "linearAxes";
constexpr const char* kAngular = "angularAxes";

Record limit(const char* kind, const List& axes, physics::Limits range = {})
{
    return {{kind, axes}, {"min", range.low}, {"max", range.high}};
}

/// The joint's axis is the Z of its frames.
List limitsOf(const physics::JointDef& def)
{
    const List all{0, 1, 2};
    const List across{0, 1};
    const List along{scene::Value(2)};
    List limits;
    Record ofCoordinate = limit(kAngular, along, def.limits.value_or(physics::Limits{}));
    switch (def.type) {
    case JointType::Fixed: return {limit(kLinear, all), limit(kAngular, all)};
    case JointType::Hinge: limits = {limit(kLinear, all), limit(kAngular, across)}; break;
    case JointType::Cone: limits = {limit(kLinear, all), limit(kAngular, across, {0.0f, def.swing})}; break;
    case JointType::Slider:
        limits = {limit(kLinear, across), limit(kAngular, all)};
        ofCoordinate.front() = {kLinear, along};
        break;
    case JointType::Distance:
        return {limit(kLinear, all, def.limits.value_or(physics::Limits{def.length, def.length}))};
    case JointType::Spring: {
        Record spring = limit(kLinear, all, {def.length, def.length});
        spring.insert(spring.end(), {{"stiffness", def.stiffness}, {"damping", def.damping}});
        limits.emplace_back(std::move(spring));
        ofCoordinate.front() = {kLinear, all};
        break;
    }
    default: return {limit(kLinear, all)};
    }
    if (def.limits) {
        limits.emplace_back(std::move(ofCoordinate));
    }
    return limits;
}

/// A drive's force grows with its lag, so this one has all of it once it lags by a hundredth.
Record driveOf(const physics::Motor& motor, bool linear)
{
    const float lag = 0.01f * (motor.speed != 0.0f ? std::min(std::abs(motor.speed), 1.0f) : 1.0f);
    return {{"type", linear ? "linear" : "angular"},
            {"mode", "force"},
            {"axis", 2},
            {"maxForce", motor.maxForce},
            {"velocityTarget", motor.speed},
            {"damping", std::min(motor.maxForce / lag, 1e30f)}};
}

/// The frame is in the carrier's rigid body, which lacks the stretch of its node.
int addFrame(GltfExport& out, const std::string& name, const std::string& carrier, Pose frame)
{
    frame.position = glm::inverse(out.scene.placement(carrier).stretch) * frame.position + 0.0f;
    return out.file.addNode({name, frame}, carrier.empty() ? GltfFile::kTop : out.placed.at(carrier).node);
}

void writeJoint(const scene::Object& object, GltfExport& out)
{
    const engine::JointPlan plan = engine::planJoint(out.scene, object);
    const physics::JointDef& def = plan.def;
    if (def.type == JointType::Gear) {
        out.omissions.add("gears", object.id);
        return;
    }
    if (object.joint->breakForce || object.joint->breakTorque) {
        out.omissions.add("the breaking of joints", object.id);
    }
    Record definition{{"limits", limitsOf(def)}};
    if (def.motor && (def.type == JointType::Distance || def.type == JointType::Spring)) {
        out.omissions.add("motors on distance joints and springs", object.id);
    } else if (def.motor && def.type != JointType::Ball && def.type != JointType::Fixed) {
        definition.push_back({"drives", List{driveOf(*def.motor, def.type == JointType::Slider)}});
    }
    const int own = addFrame(out, out.nameFor(object.id, "joint"), plan.carrierB, def.frameB);
    const Record joint{{"connectedNode", addFrame(out, object.id + "_a", plan.carrierA, def.frameA)},
                       {"joint", out.file.add("physicsJoints", definition, kRigidBodies)},
                       {"enableCollision", def.collide}};
    out.file.node(own).physics.push_back({"joint", joint});
}

} // namespace

void writeJoints(GltfExport& out)
{
    for (const scene::ObjectPtr& object : out.scene.objects()) {
        if (object->joint) {
            writeJoint(*object, out);
        }
    }
}

} // namespace tumble::exchange
