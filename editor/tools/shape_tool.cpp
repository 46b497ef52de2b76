#include "core/engine/keep_poses.h"
#include "editor/document/text.h"
#include "editor/tools/aiming.h"
#include "editor/tools/tools.h"

namespace tumble::editor {
namespace {

using scene::ShapeType;

/// A shape on a surface, before it is an object. Its Y is along the surface's normal.
struct Blank {
    Surface surface;
    Vec3 size{1.0f};
    Vec3 shift{0.0f};            // from the surface's point to below its middle
    std::optional<Vec3> lying{}; // the way that a capsule's Y points instead
};

scene::Object objectOf(const Blank& blank, const scene::Scene& scene, const ToolSettings& settings)
{
    scene::Object object = newBody(scene, settings.shape, blank.size.x);
    scene::Shape& shape = *object.shape;
    float below = 0.5f * blank.size.y;
    if (shape.type == ShapeType::Box) {
        shape.size = blank.size;
    } else if (shape.type == ShapeType::Cylinder || shape.type == ShapeType::Cone) {
        shape.length = blank.size.y;
    } else if (shape.type == ShapeType::Hull) {
        below = -shape.points.back().y;
    } else if (blank.lying) {
        shape.radius = below;
        shape.length = blank.size.x - blank.size.y;
    }
    if (settings.fixed) {
        object.body.reset();
        object.look.reset();
    }
    const Surface& surface = blank.surface;
    Quat turn = shape.type == ShapeType::Sphere ? kNoRotation : turnBetween(kUp, surface.normal);
    turn = blank.lying ? turnBetween(kUp, *blank.lying) : turn;
    return engine::posedAt(object, {},
                           {surface.point + blank.shift + (surface.solid ? below : 0.0f) * surface.normal, turn});
}

Blank blankAt(Workspace& workspace, const ToolSettings& settings, const Pointer& pointer)
{
    Surface surface = surfaceAt(workspace, pointer);
    surface.point = snappedOn(surface, pointer, settings);
    return {surface, Vec3(settings.size.value_or(pointer.site.size))};
}

/// What a click adds stands upright when it is in the air.
Blank clicked(Blank blank)
{
    blank.surface.normal = blank.surface.solid ? blank.surface.normal : kUp;
    return blank;
}

void showGhost(Workspace& workspace, const ToolSettings& settings, const Blank& blank, Overlay& overlay)
{
    overlay.ghosts = workspace.view().instancesOf(objectOf(blank, workspace.scene(), settings));
}

/// Draws a box from corner to corner, a capsule from end to end, and the others from the centre outward.
class ShapeDrag final : public Drag {
public:
    ShapeDrag(Workspace& workspace, const ToolSettings& settings, const Pointer& press)
        : workspace_(workspace), settings_(settings), start_(blankAt(workspace, settings, press)),
          blank_(clicked(start_)), reached_(start_.surface.point)
    {
    }

    void update(const Pointer& pointer) override
    {
        const Surface& surface = start_.surface;
        const float step = settings_.snaps(pointer) ? settings_.step(pointer) : pointer.gridStep / 10.0f;
        const auto stepped = [step](float length) { return std::max(roundTo(std::abs(length), step), step); };
        const bool tall = settings_.shape != ShapeType::Sphere && settings_.shape != ShapeType::Hull;
        if (pointer.shift && tall) {
            const std::optional<float> height = alongLine(pointer, reached_, surface.normal);
            height_ = height ? stepped(*height) : height_;
        } else if (const std::optional<Vec3> point = pointer.ray().meet(surface.point, surface.normal)) {
            reached_ = *point;
        }
        const Vec3 pulled = reached_ - surface.point;
        blank_ = {surface};
        if (settings_.shape == ShapeType::Box) {
            const Quat turn = turnBetween(kUp, surface.normal);
            const Vec3 local = glm::conjugate(turn) * pulled;
            const Vec2 sides(stepped(local.x), stepped(local.z));
            blank_.size = {sides.x, height_.value_or(std::min(sides.x, sides.y)), sides.y};
            blank_.shift = turn * (0.5f * Vec3(std::copysign(sides.x, local.x), 0.0f, std::copysign(sides.y, local.z)));
        } else if (settings_.shape == ShapeType::Capsule) {
            const float length = stepped(glm::length(pulled));
            const float width = std::min(height_.value_or(0.25f * start_.size.x), length);
            blank_.lying = drawnToAxis(normalizeOr(pulled, perpendicular(surface.normal)));
            blank_.lying = glm::normalize(*blank_.lying - glm::dot(*blank_.lying, surface.normal) * surface.normal);
            blank_.size = {length, width, width};
            blank_.shift = 0.5f * length * *blank_.lying;
        } else {
            const float width = 2.0f * stepped(glm::length(pulled));
            blank_.size = {width, height_.value_or(width), width};
        }
    }

    std::optional<std::string> unit() const override { return "m"; }

    bool enter(float width) override
    {
        if (width > 0.0f) {
            blank_ = clicked({start_.surface, Vec3(width)});
        }
        return width > 0.0f;
    }

    void finish() override { addAndSelect(workspace_, objectOf(blank_, workspace_.scene(), settings_)); }

    void draw(Overlay& overlay, const Pointer& /*pointer*/) override
    {
        showGhost(workspace_, settings_, blank_, overlay);
        const Vec3 size = blank_.size;
        QString text = lengthText(size.x);
        if (settings_.shape == ShapeType::Box) {
            text = QString("%1 × %2 × %3 m").arg(size.x).arg(size.y).arg(size.z);
        } else if (size.y != size.x) {
            text += " × " + lengthText(size.y);
        }
        overlay.label(reached_, text);
    }

private:
    Workspace& workspace_;
    const ToolSettings& settings_;
    Blank start_;
    Blank blank_;
    Vec3 reached_;
    std::optional<float> height_;
};

class ShapeTool final : public Tool {
public:
    using Tool::Tool;

    DragPtr press(const Pointer& pointer) override
    {
        return std::make_unique<ShapeDrag>(workspace_, settings_, pointer);
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        if (pointer.inside) {
            showGhost(workspace_, settings_, clicked(blankAt(workspace_, settings_, pointer)), overlay);
        }
    }

    QString hint() const override
    {
        return Workspace::tr("Click on a surface to add a %1, or drag it out; then Shift pulls its height.")
            .arg(toQt(nameOf(settings_.shape)));
    }
};

} // namespace

ToolPtr makeShapeTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<ShapeTool>(workspace, settings);
}

} // namespace tumble::editor
