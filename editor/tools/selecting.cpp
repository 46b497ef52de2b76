#include "editor/tools/aiming.h"
#include "editor/tools/handling.h"
#include "editor/tools/tools.h"

namespace tumble::editor {
namespace {

const Vec3 kBoxColor(0.3f, 0.6f, 1.0f);

/// Selects what a rectangle of the picture touches, at any depth.
class BoxDrag final : public Drag {
public:
    BoxDrag(Workspace& workspace, const Pointer& press) : workspace_(workspace), corner_(press.at) {}

    void update(const Pointer& pointer) override
    {
        const Vec2 low = glm::min(corner_, pointer.at) - 0.5f;
        const Vec2 high = glm::max(corner_, pointer.at) + 0.5f;
        corners_ = {low, {high.x, low.y}, high, {low.x, high.y}};
        last_ = pointer;
    }

    void finish() override
    {
        const bool adds = last_.control || last_.shift;
        std::vector<std::string> ids = adds ? workspace_.selection() : std::vector<std::string>();
        for (std::string& id : workspace_.view().touching(last_.moment, sides())) {
            if (!adds || !workspace_.isSelected(id)) {
                ids.push_back(std::move(id));
            }
        }
        workspace_.select(std::move(ids));
    }

    void draw(Overlay& overlay, const Pointer& /*pointer*/) override
    {
        overlay.marks.push_back({Overlay::Mark::Kind::Area, corners_, kBoxColor});
    }

private:
    std::array<Vec4, 4> sides() const
    {
        // From the camera's axes rather than from the rays, which are nearly parallel when the box is thin.
        const Lens& lens = last_.lens;
        const std::array along{Vec3(1, 0, 0), Vec3(0, -1, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0)};
        std::array<Vec4, 4> planes{};
        for (std::size_t i = 0; i < planes.size(); ++i) {
            const Ray ray = lens.rayThrough(corners_[i]);
            const Vec3 inward = glm::normalize(glm::cross(ray.direction, lens.camera.pose.rotation * along.at(i)));
            planes.at(i) = Vec4(inward, -glm::dot(inward, ray.origin));
        }
        return planes;
    }

    Workspace& workspace_;
    Vec2 corner_;
    std::vector<Vec2> corners_; // clockwise from the top left
    Pointer last_;
};

/// A press that is not yet known to be a click or a drag.
class SelectDrag final : public Drag {
public:
    SelectDrag(Workspace& workspace, const ToolSettings& settings, const Pointer& press, bool grabs)
        : workspace_(workspace), settings_(settings), press_(press), pick_(pickAt(workspace, press)), grabs_(grabs)
    {
    }

    void update(const Pointer& pointer) override
    {
        drag_ = drag_ ? std::move(drag_) : dragOfObject();
        drag_ = drag_ ? std::move(drag_) : std::make_unique<BoxDrag>(workspace_, press_);
        drag_->update(pointer);
    }

    bool click() override
    {
        selectAt(workspace_, press_, pick_);
        return false;
    }

    void finish() override
    {
        if (drag_) {
            drag_->finish();
        }
    }

    void cancel() override
    {
        if (drag_) {
            drag_->cancel();
        }
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        if (drag_) {
            drag_->draw(overlay, pointer);
        }
    }

    std::optional<std::string> unit() const override { return drag_ ? drag_->unit() : std::nullopt; }
    bool enter(float value) override { return drag_->enter(value); }

private:
    DragPtr dragOfObject()
    {
        const scene::Scene& scene = workspace_.scene();
        const scene::ObjectPtr object = pick_ && !pick_->ground ? scene.find(pick_->id) : nullptr;
        const bool selected = object && isWithinSelection(workspace_, object->id);
        // Scenery moves only once it is selected, so that a box can be drawn in front of a wall.
        if (!object || (!selected && !pick_->dynamic && object->shape)) {
            return nullptr;
        }
        if (!selected) {
            workspace_.select({wholeOf(*pick_)});
        }
        if (grabs_ && (pick_->dynamic || pick_->point) && workspace_.runState() == engine::RunState::Playing) {
            return grab(workspace_, press_, *pick_);
        }
        return slideSelection(workspace_, settings_, press_, pick_->position);
    }

    Workspace& workspace_;
    const ToolSettings& settings_;
    Pointer press_;
    std::optional<engine::Pick> pick_; // a running body is elsewhere by the time the press is decided
    bool grabs_;
    DragPtr drag_;
};

class SelectTool final : public Tool {
public:
    using Tool::Tool;

    DragPtr press(const Pointer& pointer) override
    {
        DragPtr handle = pressJointHandle(workspace_, settings_, pointer);
        return handle ? std::move(handle) : pressToSelect(workspace_, settings_, pointer, true);
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        if (!drawJointHandles(workspace_, overlay, pointer)) {
            showHover(workspace_, overlay, pointer);
        }
    }

    QString hint() const override
    {
        return workspace_.runState() == engine::RunState::Playing
                   ? Workspace::tr("Click or draw a box to select.   Drag a body to pull it.")
                   : Workspace::tr(
                         "Click or draw a box to select.   Drag an object to move it, with Shift to lift it.");
    }
};

} // namespace

ToolPtr makeSelectTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<SelectTool>(workspace, settings);
}

void selectAt(Workspace& workspace, const Pointer& pointer, const std::optional<engine::Pick>& pick)
{
    const bool toggles = pointer.control || pointer.shift;
    std::vector<std::string> ids = toggles ? workspace.selection() : std::vector<std::string>();
    // The ground fills most of the picture, so a click on it has to be the way to select nothing.
    if (pick && (!pick->ground || toggles || workspace.selection().empty())) {
        const bool part = !toggles && workspace.selection().size() == 1 && workspace.isSelected(pick->bodyId);
        const bool joint = workspace.scene().find(pick->id) && !workspace.scene().find(pick->id)->shape;
        if (const std::string& id = part || joint ? pick->id : wholeOf(*pick); std::erase(ids, id) == 0) {
            ids.push_back(id);
        }
    }
    workspace.select(std::move(ids));
}

DragPtr pressToSelect(Workspace& workspace, const ToolSettings& settings, const Pointer& pointer, bool grabs)
{
    return std::make_unique<SelectDrag>(workspace, settings, pointer, grabs);
}

void showHover(Workspace& workspace, Overlay& overlay, const Pointer& pointer)
{
    if (const std::optional<engine::Pick> pick = pickAt(workspace, pointer); pick && !pick->ground) {
        overlay.hovered = {workspace.scene().find(pick->id)->shape ? wholeOf(*pick) : pick->id};
    }
}

} // namespace tumble::editor
