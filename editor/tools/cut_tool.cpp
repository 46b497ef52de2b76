#include "editor/tools/tools.h"

namespace tumble::editor {
namespace {

/// Cuts what the pointer passes over, at any depth.
class CutDrag final : public Drag {
public:
    CutDrag(Workspace& workspace, const Pointer& press) : workspace_(workspace), last_(press.ray()), trail_{press.at}
    {
        workspace.play();
    }

    void update(const Pointer& pointer) override
    {
        const Ray next = pointer.ray();
        const Ray last = std::exchange(last_, next);
        const Aabb all = workspace_.view().bounds(pointer.moment);
        if (all.empty()) {
            return;
        }
        // Well past everything, since the blade's far edge is a chord, and things move on.
        const float reach = 2.0f * (glm::distance(next.origin, all.center()) + glm::length(all.size()));
        const Vec3 tip = next.origin + reach * next.direction;
        std::vector<engine::Command> cuts{engine::Cut{{last.origin, last.origin + reach * last.direction, tip}}};
        if (next.origin != last.origin) { // parallel rays sweep a rectangle
            cuts.emplace_back(engine::Cut{{last.origin, tip, next.origin}});
        }
        workspace_.simulation().send(std::move(cuts));
        trail_.push_back(pointer.at);
    }

    void draw(Overlay& overlay, const Pointer& /*pointer*/) override
    {
        overlay.marks.push_back({Overlay::Mark::Kind::Line, trail_, kAxisColors[0]});
    }

private:
    Workspace& workspace_;
    Ray last_;
    std::vector<Vec2> trail_;
};

class CutTool final : public Tool {
public:
    using Tool::Tool;

    DragPtr press(const Pointer& pointer) override { return std::make_unique<CutDrag>(workspace_, pointer); }
    void draw(Overlay& /*overlay*/, const Pointer& /*pointer*/) override {}
    QString hint() const override { return Workspace::tr("Drag across cloth or rope to cut it. The scene plays."); }
};

} // namespace

ToolPtr makeCutTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<CutTool>(workspace, settings);
}

} // namespace tumble::editor
