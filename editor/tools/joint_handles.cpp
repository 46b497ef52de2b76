#include "editor/document/text.h"
#include "editor/tools/aiming.h"
#include "editor/tools/handling.h"
#include "editor/tools/tools.h"

namespace tumble::editor {
namespace {

using scene::JointType;

constexpr float kDialPixels = 70.0f;
constexpr float kAxisPixels = 100.0f;
const Vec3 kLimitColor(0.3f, 0.85f, 0.55f);
const Vec3 kZ(0.0f, 0.0f, 1.0f);

enum class Knob : std::uint8_t { Axis, Low, High, Swing };

/// A joint's handles in world space. Values are as the scene has them, in degrees or metres.
class Handles {
public:
    Handles(Workspace& workspace, const scene::Object& object, const Pointer& pointer)
        : joint(*object.joint), id(object.id)
    {
        const auto [a, b] = workspace.view().jointFrames(pointer.moment, id);
        const Pose& frame = joint.type == JointType::Gear ? a : b;
        const bool tether = isTether(joint.type);
        center = frame.position;
        axis = tether ? normalizeOr(a.position - b.position, kUp) : frame.rotation * kZ;
        pixel_ = pointer.lens.pixelAt(center);

        // The dial's zero points at the body, so that the limits show where it can swing to.
        const Vec3 body = a.toLocal(workspace.view().poseOf(pointer.moment, joint.a).position);
        const bool offAxis = glm::length(Vec2(body)) > 0.05f * std::abs(body.z) + 1e-4f;
        const Vec3 zero = offAxis ? glm::normalize(Vec3(Vec2(body), 0.0f)) : Vec3(1.0f, 0.0f, 0.0f);
        zero_ = frame.rotation * zero;
        needle_ = a.rotation * zero;
        const Vec3 sideways = glm::cross(axis, pointer.lens.toEye(center));
        side = normalizeOr(sideways, zero_);

        const float length = glm::distance(a.position, b.position);
        const Vec2 offered = tether             ? Vec2(0.0f, 1.25f * length)
                             : joint.isLinear() ? Vec2(-pointer.site.size, pointer.site.size)
                                                : Vec2(-45.0f, 45.0f);
        limits = joint.limits.value_or(Vec2(tidy(Vec3(offered, 0.0f), 0.1f)));
    }

    std::vector<Knob> knobs() const
    {
        switch (joint.type) {
        case JointType::Hinge:
        case JointType::Slider: return {Knob::Low, Knob::High, Knob::Axis};
        case JointType::Cone: return {Knob::Low, Knob::High, Knob::Swing, Knob::Axis};
        case JointType::Distance: return {Knob::High, Knob::Low};
        case JointType::Gear: return {Knob::Axis};
        default: return {};
        }
    }

    float valueOf(Knob knob) const { return knob == Knob::Swing ? joint.swing : limits[knob == Knob::Low ? 0 : 1]; }

    Vec3 placeOf(Knob knob) const
    {
        const float angle = glm::radians(valueOf(knob));
        if (knob == Knob::Axis) {
            // Beyond a slider's end, where it would otherwise hide that knob.
            const float end = joint.type == JointType::Slider ? limits.y + 40.0f * pixel_ : 0.0f;
            return center + std::max(kAxisPixels * pixel_, end) * axis;
        }
        if (knob == Knob::Swing) {
            return center + radius() * (std::cos(angle) * axis + std::sin(angle) * side);
        }
        return center + (joint.isLinear() ? valueOf(knob) * axis : radius() * (glm::angleAxis(angle, axis) * zero_));
    }

    std::optional<Knob> knobAt(const Pointer& pointer) const
    {
        std::optional<Knob> nearest;
        float reach = 10.0f;
        for (const Knob knob : knobs()) {
            if (pointer.isNear(placeOf(knob), reach)) {
                reach = glm::distance(pointer.lens.project(placeOf(knob)), pointer.at) - 0.01f;
                nearest = knob;
            }
        }
        return nearest;
    }

    void draw(std::optional<Knob> active, Overlay& overlay) const
    {
        const std::vector<Knob> shown = knobs();
        if (joint.type == JointType::Hinge || joint.type == JointType::Cone) {
            drawDial(overlay);
        } else if (shown.size() > 1) {
            overlay.line({placeOf(Knob::Low), placeOf(Knob::High)}, kLimitColor, joint.limits ? 3.5f : 1.5f,
                         !joint.limits);
        }
        if (joint.type == JointType::Cone) {
            const float swing = glm::radians(joint.swing);
            const Vec3 middle = center + radius() * std::cos(swing) * axis;
            const Vec3 across = radius() * std::sin(swing) * side;
            overlay.line(arcPoints(middle, across, glm::cross(axis, across)), kPlainColor, 1.5f);
            overlay.line({middle - across, center, middle + across}, kPlainColor, 1.5f);
        }
        overlay.knob(center, kPlainColor, 3.0f);
        for (const Knob knob : shown) {
            const bool limit = knob == Knob::Low || knob == Knob::High;
            const Vec3 color = knob == Knob::Axis ? kAxisColors[2] : limit ? kLimitColor : kPlainColor;
            if (knob == Knob::Axis) {
                overlay.line({center, placeOf(knob)}, color, 2.5f);
            }
            overlay.knob(placeOf(knob), knob == active ? kActiveColor : color, 6.0f, limit && !joint.limits);
        }
        if (active) {
            overlay.label(placeOf(*active), textOf(*active));
        }
    }

    scene::Joint joint;
    std::string id;
    Vec3 center{0.0f};
    Vec3 axis{0.0f};
    Vec3 side{0.0f};   // the way that the swing's knob leans
    Vec2 limits{0.0f}; // the joint's, or else those on offer

private:
    float radius() const { return kDialPixels * pixel_; }

    void drawDial(Overlay& overlay) const
    {
        const Vec3 u = radius() * zero_;
        const Vec3 v = glm::cross(axis, u);
        overlay.line(arcPoints(center, u, v), kLimitColor, 1.5f, joint.limits.has_value());
        if (joint.limits) {
            std::vector<Vec3> allowed = arcPoints(center, u, v, glm::radians(limits.x), glm::radians(limits.y));
            overlay.line(allowed, kLimitColor, 3.0f);
            allowed.push_back(center);
            overlay.area(allowed, kLimitColor);
        }
        overlay.line({center, center + radius() * needle_}, kPlainColor, 1.5f);
    }

    QString textOf(Knob knob) const
    {
        if (knob == Knob::Axis) {
            return Workspace::tr("axis %1").arg(fixed(axis));
        }
        if (knob != Knob::Swing && !joint.limits) {
            return Workspace::tr("drag to set limits");
        }
        return joint.isLinear() ? lengthText(valueOf(knob)) : angleText(glm::radians(valueOf(knob)));
    }

    float pixel_ = 0.0f;
    Vec3 zero_{0.0f};
    Vec3 needle_{0.0f};
};

std::optional<Handles> selectedHandles(Workspace& workspace, const Pointer& pointer)
{
    const std::vector<std::string>& selection = workspace.selection();
    const scene::ObjectPtr object = selection.size() == 1 ? workspace.scene().find(selection.front()) : nullptr;
    const bool shown = object && object->joint && !selectedRoots(workspace).empty();
    return shown ? std::optional(Handles(workspace, *object, pointer)) : std::nullopt;
}

class KnobDrag final : public Drag {
public:
    KnobDrag(Workspace& workspace, const ToolSettings& settings, Handles handles, Knob knob, const Pointer& press)
        : workspace_(workspace), settings_(settings), start_(std::move(handles)), knob_(knob), press_(press),
          dial_(start_.center, knob == Knob::Swing ? glm::cross(start_.axis, start_.side) : start_.axis, press),
          // Limits can change while the bodies move, but a new axis is laid through them where they are.
          handling_(workspace, knob == Knob::Axis ? std::vector{start_.id} : std::vector<std::string>(),
                    (knob == Knob::Axis ? Workspace::tr("Aim %1") : Workspace::tr("Limit %1"))
                        .arg(describe(workspace.scene(), {start_.id}))),
          object_(workspace.scene().find(start_.id))
    {
    }

    void update(const Pointer& pointer) override
    {
        const bool snaps = settings_.snaps(pointer);
        if (knob_ == Knob::Axis) {
            aimAt(pointer);
        } else if (start_.joint.isLinear()) {
            const std::optional<float> from = alongLine(press_, start_.center, start_.axis);
            if (const std::optional<float> to = alongLine(pointer, start_.center, start_.axis); from && to) {
                const float value = start_.valueOf(knob_) + *to - *from;
                enter(snaps ? roundTo(value, settings_.step(pointer)) : tidy(Vec3(value), pointer.site.size).x);
            }
        } else {
            const float value = start_.valueOf(knob_) + glm::degrees(dial_.follow(pointer));
            enter(roundTo(value, snaps ? settings_.angleStep : 1.0f));
        }
    }

    std::optional<std::string> unit() const override
    {
        return knob_ == Knob::Axis ? std::nullopt : std::optional(start_.joint.isLinear() ? "m" : "°");
    }

    bool enter(float value) override
    {
        scene::Object object = *object_;
        scene::Joint& joint = *object.joint;
        const Vec2 limits = start_.limits;
        float taken = std::max(value, limits.x);
        if (knob_ == Knob::Swing) {
            joint.swing = taken = std::clamp(value, 0.0f, 180.0f);
        } else if (knob_ == Knob::High) {
            joint.limits = {limits.x, taken};
        } else {
            taken = std::clamp(value, joint.type == JointType::Distance ? 0.0f : -kInfinity, limits.y);
            joint.limits = {taken, limits.y};
        }
        return handling_.change({object}) && taken == value;
    }

    bool click() override
    {
        if (knob_ == Knob::Axis) {
            cancel();
        }
        return knob_ != Knob::Axis;
    }

    void cancel() override { handling_.cancel(); }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        if (const std::optional<Handles> now = selectedHandles(workspace_, pointer)) {
            now->draw(knob_, overlay);
        }
    }

private:
    /// The knob moves on the half of a ball where it began.
    void aimAt(const Pointer& pointer)
    {
        const Ray ray = pointer.ray();
        const std::optional<Vec3> nearest = ray.meet(start_.center, ray.direction);
        if (!nearest || !object_ || !object_->joint) { // a broken joint has just gone
            return;
        }
        const Vec3 across = (*nearest - start_.center) / glm::distance(start_.placeOf(Knob::Axis), start_.center);
        const float rise = std::sqrt(std::max(1.0f - lengthSquared(across), 0.0f));
        const float toward = glm::dot(start_.axis, press_.ray().direction) > 0.05f ? 1.0f : -1.0f;
        const Vec3 free = glm::normalize(across + toward * rise * ray.direction);
        const Vec3 wanted = settings_.snaps(pointer) ? nearestAxis(free) : drawnToAxis(free);

        scene::Object object = *object_;
        scene::Joint& joint = *object.joint;
        const scene::Placement placement = workspace_.scene().placement(object.id);
        const Vec3 axis = glm::normalize(glm::inverse(Mat3(placement.matrix())) * wanted);
        if (joint.type == JointType::Cone && joint.axisB) {
            joint.axis = tidy(turnBetween(glm::normalize(*joint.axisB), axis) * glm::normalize(joint.axis), 0.01f);
            joint.axisB = tidy(axis, 0.01f);
        } else {
            joint.axis = tidy(axis, 0.01f);
        }
        handling_.change({object});
    }

    Workspace& workspace_;
    const ToolSettings& settings_;
    Handles start_;
    Knob knob_;
    Pointer press_;
    Dial dial_;
    Handling handling_;
    scene::ObjectPtr object_;
};

} // namespace

bool drawJointHandles(Workspace& workspace, Overlay& overlay, const Pointer& pointer)
{
    const std::optional<Handles> handles = selectedHandles(workspace, pointer);
    const std::optional<Knob> knob = handles ? handles->knobAt(pointer) : std::nullopt;
    if (handles) {
        handles->draw(knob, overlay);
    }
    return knob.has_value();
}

DragPtr pressJointHandle(Workspace& workspace, const ToolSettings& settings, const Pointer& pointer)
{
    std::optional<Handles> handles = selectedHandles(workspace, pointer);
    const std::optional<Knob> knob = handles ? handles->knobAt(pointer) : std::nullopt;
    return knob ? std::make_unique<KnobDrag>(workspace, settings, std::move(*handles), *knob, pointer) : nullptr;
}

} // namespace tumble::editor
