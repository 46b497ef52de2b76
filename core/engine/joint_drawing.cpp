#include "core/engine/joint_drawing.h"

#include "core/engine/middles.h"
#include "core/engine/plan.h"

#include <algorithm>

namespace tumble::engine {
namespace {

using physics::JointType;

constexpr float kCoilSlenderness = 12.0f; // a resting coil's length ÷ radius
const Vec3 kSteel{0.36f, 0.38f, 0.43f};

/// Radius 1 about Y, and 1 long. Its wire is round once it is stretched to the resting slenderness.
render::MeshPtr coilMesh()
{
    constexpr std::uint32_t kTurns = 9;
    constexpr std::uint32_t kRings = 16 * kTurns;
    constexpr std::uint32_t kSides = 6;
    constexpr float kWire = 0.17f;
    std::vector<render::Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t ring = 0; ring <= kRings; ++ring) {
        const float along = static_cast<float>(ring) / kRings;
        const Vec3 out(std::cos(2.0f * kPi * kTurns * along), 0.0f, std::sin(2.0f * kPi * kTurns * along));
        const float radius = std::min(1.0f, 2.0f * kTurns * std::min(along, 1.0f - along));
        for (std::uint32_t side = 0; side < kSides; ++side) {
            const float angle = 2.0f * kPi * static_cast<float>(side) / kSides;
            const Vec3 normal = std::cos(angle) * out + Vec3(0.0f, std::sin(angle), 0.0f);
            const Vec3 squash(1.0f, 1.0f / kCoilSlenderness, 1.0f);
            vertices.push_back({radius * out + Vec3(0.0f, along - 0.5f, 0.0f) + kWire * normal * squash,
                                glm::normalize(normal / squash), Vec2(0.0f)});
            const std::uint32_t here = ring * kSides + side;
            const std::uint32_t next = ring * kSides + (side + 1) % kSides;
            if (ring < kRings) {
                indices.insert(indices.end(), {here, next, here + kSides, next, next + kSides, here + kSides});
            }
        }
    }
    return render::makeMesh(std::move(vertices), std::move(indices));
}

/// The box around an object's first shape that is not endless, in that shape's frame and scale. It may be empty.
std::pair<Aabb, Pose> firstBoxOf(const scene::Scene& scene, const std::string& id, ShapeLibrary& library)
{
    for (const scene::ObjectPtr& object : scene.subtree(id)) {
        if (!object->shape || object->isPlane()) {
            continue;
        }
        const auto [pose, stretch] = scene.placement(object->id);
        if (object->shape->type == scene::ShapeType::Mesh) {
            const Result<assets::ModelPtr> model = library.model(*object->shape);
            return {model ? (*model)->bounds.transformed(stretch, Vec3(0.0f)) : Aabb{}, pose};
        }
        const Result<physics::ShapePtr> collider = library.collider(*object->shape, stretch, false);
        return {collider ? physics::localBounds(**collider) : Aabb{}, pose};
    }
    return {};
}

/// Stretches a mesh that is 1 long about Y, with radius 1, between two points.
Mat4 spanning(Vec3 from, Vec3 to, float radius)
{
    const Vec3 direction = normalizeOr(to - from, Vec3(0.0f, 1.0f, 0.0f));
    const Vec3 across = perpendicular(direction);
    return {Vec4(radius * across, 0.0f), Vec4(to - from, 0.0f), Vec4(radius * glm::cross(across, direction), 0.0f),
            Vec4(0.5f * (from + to), 1.0f)};
}

} // namespace

JointLook jointLookOf(const scene::Scene& scene, const scene::Object& object, ShapeLibrary& library)
{
    const JointPlan plan = planJoint(scene, object);
    float thickness = kInfinity;
    const auto endOf = [&](const std::string& id, const std::string& carrier, const Pose& frame) {
        JointEnd end{{carrier, scene.placement(carrier).pose}, frame, std::nullopt};
        if (!id.empty() && isDynamic(scene.find(carrier))) {
            const auto [box, pose] = firstBoxOf(scene, id, library);
            Vec3 hub = scene.placement(id).pose.position;
            if (scene.find(id)->shape) {
                hub = pose.toWorld(originWithin(box, Vec3(0.0f)));
            }
            end.hub = end.mount.authored.toLocal(hub);
            // A rod is thin enough to hide inside the smaller moving body where it runs through it.
            if (const Vec3 size = box.size(); size.x > 0.0f) {
                thickness = std::min({thickness, 0.04f * std::cbrt(size.x * size.y * size.z), 0.2f * smallestOf(size)});
            }
        }
        return end;
    };
    JointLook look{plan.def,
                   {endOf(object.joint->a, plan.carrierA, plan.def.frameA),
                    endOf(object.joint->b, plan.carrierB, plan.def.frameB)}};
    look.thickness = thickness < kInfinity ? thickness : 0.01f;
    return look;
}

Pose JointLook::frameAt(std::size_t end, const Moment& moment) const
{
    const Mount& mount = ends[end].mount;
    const physics::JointState* state = moment.frame ? moment.frame->joints.find(key) : nullptr;
    if (state == nullptr || state->broken) {
        return mount.poseAt(moment) * ends[end].frame;
    }
    const Pose& latest = end == 0 ? state->frameA : state->frameB;
    const BodyFrame* body = mount.bodyAt(moment);
    return body != nullptr ? mount.poseAt(moment) * body->state.pose.inverse() * latest : latest;
}

JointHardware::JointHardware(render::MeshPtr sphere, render::MeshPtr cylinder)
    : sphere_(std::move(sphere)), cylinder_(std::move(cylinder)), coil_(coilMesh())
{
}

void JointHardware::draw(const JointLook& joint, const Moment& moment, std::vector<render::Instance>& instances) const
{
    const std::array bodies{joint.ends[0].mount.poseAt(moment), joint.ends[1].mount.poseAt(moment)};
    const Pose a = joint.frameAt(0, moment);
    const Pose b = joint.frameAt(1, moment);
    const float thickness = joint.thickness;
    const render::Finish polished{.metalness = 0.8f, .roughness = 0.3f};
    const auto span = [&](const render::MeshPtr& mesh, Vec3 from, Vec3 to, float radius) {
        if (glm::distance(from, to) > 0.5f * thickness) {
            instances.push_back({mesh, spanning(from, to, radius), kSteel, nullptr, polished});
        }
    };
    const auto knob = [&](Vec3 center) {
        const Mat4 transform = scene::Placement{{center}, Mat3(2.0f * thickness)}.matrix();
        instances.push_back({sphere_, transform, kSteel, nullptr, polished});
    };
    const auto alongAxis = [](const Pose& frame, float distance) { return frame.toWorld({0.0f, 0.0f, distance}); };
    const physics::JointDef& def = joint.def;
    switch (def.type) {
    case JointType::Gear: return;
    case JointType::Spring:
    case JointType::Distance:
        if (def.type == JointType::Spring) {
            span(coil_, a.position, b.position,
                 std::clamp(def.length / kCoilSlenderness, thickness, 10.0f * thickness));
        } else {
            span(cylinder_, a.position, b.position, 0.5f * thickness);
        }
        knob(a.position);
        knob(b.position);
        return;
    case JointType::Slider:
        span(cylinder_, def.limits ? alongAxis(b, def.limits->low) : b.position,
             def.limits ? alongAxis(b, def.limits->high) : a.position, thickness);
        break;
    case JointType::Hinge:
        span(cylinder_, alongAxis(a, -3.0f * thickness), alongAxis(a, 3.0f * thickness), 2.0f * thickness);
        break;
    default: knob(a.position); break;
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (const JointEnd& end = joint.ends[i]; end.hub) {
            span(cylinder_, (i == 0 ? a : b).position, bodies[i].toWorld(*end.hub), thickness);
        }
    }
}

} // namespace tumble::engine
