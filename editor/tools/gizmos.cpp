#include "editor/tools/aiming.h"
#include "editor/tools/arrangement.h"
#include "editor/tools/gizmo_handles.h"
#include "editor/tools/tools.h"

namespace tumble::editor {
namespace {

using Part = GizmoHandle::Part;

/// What a gizmo's drag begins with.
struct Grip {
    Workspace& workspace;
    const ToolSettings& settings;
    const std::vector<std::string>& roots;
    const Pointer& press;
    GizmoHandle handle;
};

Pose gizmoFrame(GizmoKind kind, Pose pivot, std::size_t count, const ToolSettings& settings)
{
    // One object can only be scaled along its own axes.
    const bool local = settings.localAxes || (kind == GizmoKind::Scale && count == 1);
    return {pivot.position, local ? pivot.rotation : kNoRotation};
}

class GizmoDrag : public Drag {
public:
    GizmoDrag(const Grip& grip, GizmoKind kind, const QString& verb)
        : workspace_(grip.workspace), settings_(grip.settings), handle_(grip.handle),
          arrangement_(workspace_, grip.roots, verb), pivot_(pivotOf(workspace_, {}, grip.roots)),
          frame_(gizmoFrame(kind, pivot_, grip.roots.size(), settings_))
    {
    }

    bool click() override { return true; }
    void cancel() override { arrangement_.cancel(); }

protected:
    Vec3 axis() const { return glm::mat3_cast(frame_.rotation)[handle_.axis]; }
    Vec3 color() const { return handle_.part == Part::Center ? kPlainColor : kAxisColors.at(handle_.axis); }

    Workspace& workspace_;
    const ToolSettings& settings_;
    GizmoHandle handle_;
    Arrangement arrangement_; // before the pivot, since it builds running bodies where they are
    Pose pivot_;
    Pose frame_;
};

class MoveDrag final : public GizmoDrag {
public:
    /// With `slidBy`, the object itself was taken hold of there, and no handle.
    MoveDrag(const Grip& grip, std::optional<Vec3> slidBy)
        : GizmoDrag(grip, GizmoKind::Move, Workspace::tr("Move")), ids_(grip.roots.begin(), grip.roots.end()),
          slidBy_(slidBy), last_(grip.press)
    {
        frame_.rotation = slidBy ? kNoRotation : frame_.rotation;
        if (settings_.snapToSurface && handle_.part == Part::Center) {
            drawn_ = workspace_.view().instancesOf({}, ids_);
        }
    }

    void update(const Pointer& pointer) override
    {
        if (drawn_ && !pointer.shift) {
            restOn(surfaceAt(workspace_, pointer, ids_), pointer);
        } else {
            pulled_ += pull(pointer);
            moveBy(snapped(pointer));
        }
        last_ = pointer;
    }

    std::optional<std::string> unit() const override { return "m"; }

    bool enter(float value) override
    {
        const Vec3 direction = handle_.part == Part::Axis ? axis() : normalizeOr(pulled_, Vec3(0.0f));
        moveBy(value * direction);
        return direction != Vec3(0.0f);
    }

    bool click() override
    {
        if (handle_.part != Part::Axis) {
            cancel();
        }
        return handle_.part == Part::Axis;
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        const Vec3 now = frame_.position + offset_;
        if (handle_.part == Part::Axis) {
            const Vec3 reach = 300.0f * pointer.lens.pixelAt(now) * axis();
            overlay.line({now - reach, now + reach}, color(), 1.0f);
        }
        overlay.line({frame_.position, now}, kPlainColor, 1.5f, true);
        if (!slidBy_) {
            drawGizmo(GizmoKind::Move, {now, frame_.rotation}, pointer.lens, handle_, overlay);
        }
        overlay.label(now, lengthText(handle_.part == Part::Axis ? glm::dot(offset_, axis()) : glm::length(offset_)));
    }

private:
    /// How far the pointer has pulled since it was last seen.
    Vec3 pull(const Pointer& pointer) const
    {
        const Vec3 point = slidBy_ ? *slidBy_ + pulled_ : frame_.position;
        const auto along = [&](Vec3 direction) {
            const std::optional<float> from = alongLine(last_, point, direction);
            const std::optional<float> to = alongLine(pointer, point, direction);
            return from && to ? (*to - *from) * direction : Vec3(0.0f);
        };
        const auto across = [&](Vec3 normal) {
            const std::optional<Vec3> from = last_.ray().meet(point, normal);
            const std::optional<Vec3> to = pointer.ray().meet(point, normal);
            return from && to ? *to - *from - glm::dot(*to - *from, normal) * normal : Vec3(0.0f);
        };
        const Lens& lens = pointer.lens;
        if (!slidBy_) {
            return handle_.part == Part::Axis ? along(axis())
                                              : across(handle_.part == Part::Plane ? axis() : lens.back());
        }
        if (pointer.shift) {
            return along(kUp);
        }
        // Seen edge on, the ground would turn a pixel into miles.
        if (std::abs(lens.toEye(point).y) < 0.08f) {
            return lens.camera.isOrthographic() ? across(lens.back())
                                                : along(lens.camera.pose.rotation * Vec3(1.0f, 0.0f, 0.0f));
        }
        return across(kUp);
    }

    Vec3 snapped(const Pointer& pointer) const
    {
        Vec3 local = tidy(glm::conjugate(frame_.rotation) * pulled_, pointer.site.size / 10.0f);
        for (int i = 0; i < 3 && settings_.snaps(pointer); ++i) {
            // Along the world's axes it lands on the grid; along others, it goes in whole steps.
            const float start = frame_.rotation == kNoRotation ? frame_.position[i] : 0.0f;
            local[i] = local[i] == 0.0f ? 0.0f : roundTo(start + local[i], settings_.step(pointer)) - start;
        }
        return frame_.rotation * local;
    }

    void moveBy(Vec3 offset, Quat turn = kNoRotation)
    {
        offset_ = offset;
        arrangement_.move({offset + (frame_.position - turn * frame_.position), turn});
    }

    /// Turns the side that is nearest to facing the surface flat onto it.
    void restOn(const Surface& surface, const Pointer& pointer)
    {
        const Vec3 side = pivot_.rotation * nearestAxis(glm::conjugate(pivot_.rotation) * surface.normal);
        if (side != side_) {
            side_ = side;
            clearance_ = drawn_->empty() ? 0.0f : glm::dot(pivot_.position, side) - spanAlong(*drawn_, side).x;
        }
        pulled_ = snappedOn(surface, pointer, settings_) + clearance_ * surface.normal - pivot_.position;
        moveBy(pulled_, turnBetween(side, surface.normal));
    }

    std::set<std::string> ids_;
    std::optional<Vec3> slidBy_;
    Pointer last_;
    Vec3 pulled_{0.0f};
    Vec3 offset_{0.0f};
    std::optional<std::vector<render::Instance>> drawn_; // at the start; only when it snaps to surfaces
    Vec3 side_{0.0f};
    float clearance_ = 0.0f; // from the pivot to that side
};

class RotateDrag final : public GizmoDrag {
public:
    explicit RotateDrag(const Grip& grip)
        : GizmoDrag(grip, GizmoKind::Rotate, Workspace::tr("Rotate")),
          about_(handle_.part == Part::Center ? grip.press.lens.back() : axis()),
          dial_(frame_.position, about_, grip.press)
    {
    }

    void update(const Pointer& pointer) override
    {
        enter(roundTo(glm::degrees(dial_.follow(pointer)), settings_.snaps(pointer) ? settings_.angleStep : 0.1f));
    }

    std::optional<std::string> unit() const override { return "°"; }

    bool enter(float degrees) override
    {
        angle_ = glm::radians(degrees);
        const Quat turn = glm::angleAxis(angle_, about_);
        arrangement_.move({frame_.position - turn * frame_.position, turn});
        return true;
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        const Vec3 center = frame_.position;
        const Vec3 u = kGizmoPixels * pointer.lens.pixelAt(center) * dial_.grip();
        const Vec3 v = glm::cross(about_, u);
        std::vector<Vec3> swept = arcPoints(center, u, v, 0.0f, std::fmod(angle_, 2.0f * kPi));
        swept.push_back(center);
        overlay.area(swept, kActiveColor);
        overlay.line(arcPoints(center, u, v), color(), 3.0f);
        overlay.label(center, angleText(angle_));
    }

private:
    Vec3 about_;
    Dial dial_;
    float angle_ = 0.0f;
};

class ScaleDrag final : public GizmoDrag {
public:
    explicit ScaleDrag(const Grip& grip) : GizmoDrag(grip, GizmoKind::Scale, Workspace::tr("Scale")), press_(grip.press)
    {
    }

    void update(const Pointer& pointer) override
    {
        const Vec2 moved = pointer.at - press_.at;
        float factor = std::exp2((moved.x - moved.y) / kGizmoPixels);
        if (handle_.part == Part::Axis) {
            const std::optional<float> from = alongLine(press_, frame_.position, axis());
            const std::optional<float> to = alongLine(pointer, frame_.position, axis());
            factor = from && to && *from > 0.0f ? *to / *from : factor_;
        }
        const float step = settings_.snaps(pointer) ? 0.1f : 0.01f;
        enter(std::clamp(roundTo(factor, step), step, 1000.0f));
    }

    std::optional<std::string> unit() const override { return ""; }

    bool enter(float factor) override
    {
        // A scale of zero cannot be taken, but it is typed on the way to 0.5.
        factor_ = factor == 0.0f ? 1.0f : factor;
        Vec3 factors(handle_.part == Part::Axis ? 1.0f : factor_);
        factors[handle_.axis] = factor_;
        arrangement_.scale(frame_, factors);
        return factor != 0.0f;
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        drawGizmo(GizmoKind::Scale, frame_, pointer.lens, handle_, overlay);
        overlay.label(frame_.position, QString("× %1").arg(factor_));
    }

private:
    Pointer press_;
    float factor_ = 1.0f;
};

class GizmoTool final : public Tool {
public:
    GizmoTool(Workspace& workspace, const ToolSettings& settings, GizmoKind kind)
        : Tool(workspace, settings), kind_(kind)
    {
        const auto outdate = [this] { known_ = false; };
        QObject::connect(&workspace, &Workspace::selectionChanged, &connections_, outdate);
        QObject::connect(&workspace, &Workspace::edited, &connections_, outdate);
    }

    DragPtr press(const Pointer& pointer) override
    {
        const std::optional<Pose> frame = frameAt(pointer.moment);
        const std::optional<GizmoHandle> handle = frame ? gizmoHandleAt(kind_, *frame, pointer) : std::nullopt;
        if (!handle) {
            return pressToSelect(workspace_, settings_, pointer, false);
        }
        const std::vector<std::string> roots = roots_;
        const Grip grip{workspace_, settings_, roots, pointer, *handle};
        switch (kind_) {
        case GizmoKind::Move: return std::make_unique<MoveDrag>(grip, std::nullopt);
        case GizmoKind::Rotate: return std::make_unique<RotateDrag>(grip);
        default: return std::make_unique<ScaleDrag>(grip);
        }
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        std::optional<GizmoHandle> handle;
        if (const std::optional<Pose> frame = frameAt(pointer.moment)) {
            handle = gizmoHandleAt(kind_, *frame, pointer);
            drawGizmo(kind_, *frame, pointer.lens, handle, overlay);
        }
        if (!handle) {
            showHover(workspace_, overlay, pointer);
        }
    }

    QString hint() const override
    {
        if (workspace_.selection().empty()) {
            return Workspace::tr("Click or draw a box to select.");
        }
        const std::array verbs{Workspace::tr("Drag an arrow or a square to move."),
                               Workspace::tr("Drag a ring to turn."), Workspace::tr("Drag a square to scale.")};
        return verbs.at(static_cast<std::size_t>(kind_)) +
               Workspace::tr("   Or click one and type a value.   Ctrl snaps.");
    }

private:
    /// A large selection is not visited again for every move of the mouse.
    std::optional<Pose> frameAt(const engine::Moment& moment)
    {
        const bool known = std::exchange(known_, true);
        if (!known) {
            roots_ = selectedRoots(workspace_);
        }
        if (roots_.empty()) {
            return std::nullopt;
        }
        if (!known || moment.frame != moment_.frame || moment.blend != moment_.blend) {
            moment_ = moment;
            pivot_ = pivotOf(workspace_, moment, roots_);
        }
        return gizmoFrame(kind_, pivot_, roots_.size(), settings_);
    }

    GizmoKind kind_;
    QObject connections_;
    bool known_ = false;
    std::vector<std::string> roots_;
    engine::Moment moment_;
    Pose pivot_;
};

} // namespace

ToolPtr makeMoveTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<GizmoTool>(workspace, settings, GizmoKind::Move);
}

ToolPtr makeRotateTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<GizmoTool>(workspace, settings, GizmoKind::Rotate);
}

ToolPtr makeScaleTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<GizmoTool>(workspace, settings, GizmoKind::Scale);
}

DragPtr slideSelection(Workspace& workspace, const ToolSettings& settings, const Pointer& press, Vec3 grip)
{
    const std::vector<std::string> roots = selectedRoots(workspace);
    return roots.empty() ? nullptr : std::make_unique<MoveDrag>(Grip{workspace, settings, roots, press, {}}, grip);
}

} // namespace tumble::editor
