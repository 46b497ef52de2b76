#include "core/engine/keep_poses.h"
#include "core/engine/middles.h"
#include "editor/document/text.h"
#include "editor/tools/aiming.h"
#include "editor/tools/building.h"
#include "editor/tools/handling.h"
#include "editor/tools/tools.h"

namespace tumble::editor {
namespace {

using scene::JointType;

constexpr float kPull = 10.0f; // pixels within which a click goes to a centre

/// One of the two clicks.
struct End {
    Spot spot;
    Vec3 normal{0.0f, 0.0f, 1.0f}; // in the same frame as the spot
    bool movable = false;
};

class JointTool final : public Tool {
public:
    using Tool::Tool;

    DragPtr press(const Pointer& pointer) override
    {
        if (hasFirst()) {
            join(pointer);
            return nullptr;
        }
        if (DragPtr handle = pressJointHandle(workspace_, settings_, pointer)) {
            return handle;
        }
        const std::optional<engine::Pick> pick = pickAt(workspace_, pointer, engine::Picking::Surfaces);
        if (!pick || pick->ground) {
            workspace_.select({});
            return nullptr;
        }
        first_ = endOn(*pick, pointer);
        return std::make_unique<DragToSecond>(*this, [this](const Pointer& second) { join(second); });
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        if (!hasFirst()) {
            const bool onHandle = drawJointHandles(workspace_, overlay, pointer);
            const std::optional<engine::Pick> pick = pickAt(workspace_, pointer, engine::Picking::Surfaces);
            if (!onHandle && pick && !pick->ground) {
                overlay.hovered = {wholeOf(*pick)};
                overlay.knob(placeOf(endOn(*pick, pointer), pointer.moment), kActiveColor, 5.0f, true);
            }
            return;
        }
        const Vec3 from = placeOf(*first_, pointer.moment);
        overlay.hovered = {first_->spot.carrier};
        overlay.knob(from, kActiveColor);
        if (pointer.inside) {
            const End second = secondEnd(pointer);
            const std::string& other = second.spot.carrier;
            const Vec3 to = placeOf(second, pointer.moment);
            overlay.hovered.insert(other);
            overlay.line({from, to}, kActiveColor, 2.0f, true);
            overlay.knob(to, kActiveColor, 5.0f, true);
            overlay.label(to, other.empty() || other == first_->spot.carrier
                                  ? Workspace::tr("to the world")
                                  : Workspace::tr("to %1").arg(describe(workspace_.scene(), {other})));
        }
    }

    bool forget() override { return std::exchange(first_, std::nullopt).has_value(); }

    QString hint() const override
    {
        return first_ ? Workspace::tr("Click the other body, or the background to join to the world there.")
                      : Workspace::tr("Click a body, then what to join it to.   Drag a joint's knobs to set its axis "
                                      "and limits.");
    }

private:
    bool hasFirst()
    {
        if (first_ && !workspace_.scene().find(first_->spot.carrier)) {
            first_.reset();
        }
        return first_.has_value();
    }

    Pose poseOf(const End& end, const engine::Moment& moment) const
    {
        return end.spot.carrier.empty() ? Pose{} : workspace_.view().poseOf(moment, end.spot.carrier);
    }

    Vec3 placeOf(const End& end, const engine::Moment& moment) const
    {
        return poseOf(end, moment).toWorld(end.spot.local);
    }

    /// A click near the middle of a face goes to its middle, so that a wheel runs true. A model's origin is tried
    /// first, since a keyway or a crank pin takes the middle of the area off the axle.
    Vec3 middleNear(const engine::Pick& pick, Vec3 origin, const Pointer& pointer) const
    {
        if (const Vec3 over = origin + glm::dot(pick.position - origin, pick.normal) * pick.normal;
            pointer.isNear(over, kPull)) {
            return over;
        }
        for (const render::Instance& instance : workspace_.view().instancesOf(pointer.moment, {pick.id})) {
            const std::optional<engine::FlatFace> face = engine::flatFaceAt(instance, pick.position, pick.normal);
            // The facets of a curved surface are too small to be meant.
            if (face && pointer.isNear(face->middle, kPull) && !pointer.isNear(face->corner, kPull)) {
                return face->middle;
            }
        }
        return pick.position;
    }

    End endOn(const engine::Pick& pick, const Pointer& pointer) const
    {
        const scene::Scene& scene = workspace_.scene();
        const Pose pose = workspace_.view().poseOf(pointer.moment, wholeOf(pick));
        const Vec3 origin = workspace_.view().poseOf(pointer.moment, pick.id).position;
        const bool ball = scene.find(pick.id)->shape->type == scene::ShapeType::Sphere;
        const Vec3 normal = ball ? nearestAxis(pointer.lens.back()) : pick.normal;
        Vec3 point = ball ? pick.position : middleNear(pick, origin, pointer);
        point = pointer.isNear(origin, kPull) && point == pick.position && (ball || isTether(settings_.joint)) ? origin
                                                                                                               : point;
        const scene::ObjectPtr body = scene.bodyOf(pick.id);
        return {{wholeOf(pick), pose.toLocal(point)},
                glm::conjugate(pose.rotation) * normal,
                body && body->body->type != scene::BodyType::Static};
    }

    /// In the air, it is in the plane through the first body that most nearly faces the viewer.
    End secondEnd(const Pointer& pointer) const
    {
        const std::optional<engine::Pick> pick = pickAt(workspace_, pointer, engine::Picking::Surfaces);
        if (pick && !pick->ground) {
            return endOn(*pick, pointer);
        }
        const Vec3 back = pointer.lens.back();
        const Vec3 normal = nearestAxis(back * Vec3(1.0f, 0.5f, 1.0f));
        const Vec3 origin = poseOf(*first_, pointer.moment).position;
        const Ray ray = pointer.ray();
        Surface surface{ray.meet(origin, normal).value_or(origin), normal};
        if (pick && pick->distance < glm::distance(ray.origin, surface.point)) {
            surface = {pick->position, pick->normal};
        }
        Vec3 point = snappedOn(surface, pointer, settings_);
        if (const Vec3 plumb(origin.x, point.y, origin.z); pointer.isNear(plumb, kPull)) {
            point = plumb;
        }
        return {{{}, point}, surface.normal};
    }

    void join(const Pointer& pointer)
    {
        if (!hasFirst()) {
            return;
        }
        End a = *first_;
        End b = secondEnd(pointer);
        first_.reset();
        if (!a.movable) {
            std::swap(a, b);
        }
        const bool toItself = a.spot.carrier == b.spot.carrier;
        const JointType type = settings_.joint;
        if (!a.movable || (type == JointType::Gear && (toItself || !b.movable))) {
            workspace_.report(
                Severity::Error,
                a.movable ? "A gear joins two bodies that can move."
                          : "A joint needs something that can move. In the Inspector, add a Body to the object first.");
            return;
        }
        const std::string id = workspace_.scene().freeId(nameOf(type) + "Joint");
        std::vector<std::string> ends{a.spot.carrier, b.spot.carrier};
        std::erase(ends, "");
        // From here on the scene has the bodies where they are seen, so the joint is the same after Stop.
        Handling handling(workspace_, ends, Workspace::tr("Add %1").arg(toQt(id)));
        scene::Object joint = jointBetween(a, b, toItself);
        joint.id = id;
        if (handling.submit(scene::addObjects(workspace_.scene(), {joint}))) {
            workspace_.select({id});
        } else {
            handling.cancel();
        }
    }

    /// The pivot is at `b`.
    scene::Object jointBetween(const End& a, const End& b, bool toItself) const
    {
        const scene::Scene& scene = workspace_.scene();
        const Pose poseA = poseOf(a, {});
        const Vec3 from = placeOf(a, {});
        const Vec3 pivot = placeOf(b, {});
        const Vec3 normal = poseOf(b, {}).rotation * b.normal;
        const auto brief = [](Vec3 vector) { return tidy(vector, 1e-3f); };
        scene::Joint joint{.type = settings_.joint, .a = a.spot.carrier, .b = toItself ? "" : b.spot.carrier};
        switch (joint.type) {
        case JointType::Hinge: joint.axis = brief(normal); break;
        case JointType::Slider:
            joint.axis = brief(drawnToAxis(normalizeOr(pivot - (toItself ? from : poseA.position), {1, 0, 0})));
            break;
        case JointType::Cone: joint.axis = brief(drawnToAxis(normalizeOr(poseA.position - pivot, -kUp))); break;
        case JointType::Gear:
            joint.axis = brief(poseA.rotation * a.normal);
            joint.axisB = brief(normal) == joint.axis ? std::nullopt : std::optional(brief(normal));
            break;
        case JointType::Distance:
        case JointType::Spring:
            joint.anchorA = brief(scene.placement(joint.a).toLocal(from));
            joint.anchorB = joint.b.empty() ? Vec3(0.0f) : brief(scene.placement(joint.b).toLocal(pivot));
            if (joint.type == JointType::Spring) {
                joint.stiffness = stiffnessFor(workspace_, joint, glm::distance(from, pivot));
            }
            break;
        default: break;
        }
        return engine::posedAt({.joint = joint}, {}, {pivot});
    }

    std::optional<End> first_;
};

} // namespace

ToolPtr makeJointTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<JointTool>(workspace, settings);
}

} // namespace tumble::editor
