#include "editor/document/arranging.h"
#include "editor/document/text.h"
#include "editor/tools/aiming.h"
#include "editor/tools/tools.h"

namespace tumble::editor {
namespace {

constexpr float kReach = 12.0f; // pixels by which a click may miss a cloth's edge

/// Where the brush is on a cloth.
struct Dab {
    std::string id;
    std::uint32_t nearest = 0;
    Vec3 center{0.0f};
};

/// Edges and corners are what is pinned most, so the brush also finds a point that the pointer is only near.
std::optional<Dab> dabAt(Workspace& workspace, const Pointer& pointer)
{
    const scene::Scene& scene = workspace.scene();
    const std::optional<engine::Pick> pick = pickAt(workspace, pointer, engine::Picking::Matter);
    if (pick && pick->point && scene.find(pick->id)->cloth && !scene.isLocked(pick->id)) {
        return Dab{pick->id, *pick->point, pick->position};
    }
    std::optional<Dab> dab;
    float reach = kReach;
    for (const scene::ObjectPtr& object : scene.objects()) {
        if (!object->cloth || scene.isLocked(object->id) || scene.isHidden(object->id)) {
            continue;
        }
        const std::vector<Vec3> points = workspace.view().pointsOf(pointer.moment, object->id);
        for (std::uint32_t i = 0; i < points.size(); ++i) {
            if (pointer.isNear(points[i], reach)) {
                reach = glm::distance(pointer.lens.project(points[i]), pointer.at);
                dab = {object->id, i, points[i]};
            }
        }
    }
    return dab;
}

std::uint32_t pointOf(const scene::Cloth& cloth, const scene::Pin& pin)
{
    return pin.z * cloth.resolution.x + pin.x;
}

scene::Pin pinAt(const scene::Cloth& cloth, std::uint32_t point, const std::string& holder)
{
    const int index = static_cast<int>(point);
    return cloth.file.empty() ? scene::Pin{index % cloth.resolution.x, index / cloth.resolution.x, holder}
                              : scene::Pin{index, 0, holder};
}

/// The nearest point, and all within the radius.
void addBrushed(const Dab& dab, const std::vector<Vec3>& points, float radius, std::set<std::uint32_t>& brushed)
{
    brushed.insert(dab.nearest);
    for (std::uint32_t i = 0; i < points.size() && radius > 0.0f; ++i) {
        if (glm::distance(points[i], dab.center) <= radius) {
            brushed.insert(i);
        }
    }
}

void drawBrush(Workspace& workspace, const ToolSettings& settings, Overlay& overlay, const Pointer& pointer)
{
    const std::optional<Dab> dab = dabAt(workspace, pointer);
    if (!dab) {
        return;
    }
    overlay.hovered = {dab->id}; // which also shows its pins
    const Vec3 color = pointer.shift ? kAxisColors[0] : kActiveColor;
    overlay.knob(workspace.view().pointsOf(pointer.moment, dab->id)[dab->nearest], color, 6.0f, true);
    if (settings.pinRadius) {
        const float pixels = *settings.pinRadius / pointer.lens.pixelAt(dab->center);
        overlay.marks.push_back({Overlay::Mark::Kind::Ring, {pointer.lens.project(dab->center)}, color, pixels});
    }
}

/// One stroke on one cloth.
class PinDrag final : public Drag {
public:
    PinDrag(Workspace& workspace, const ToolSettings& settings, const Pointer& press, std::string id,
            std::string holder)
        : workspace_(workspace), settings_(settings), gesture_(workspace.beginGesture()), id_(std::move(id)),
          holder_(std::move(holder)), erases_(press.shift), last_(press.at)
    {
        paint(press);
    }

    void update(const Pointer& pointer) override { paint(pointer); }
    void cancel() override { workspace_.cancelGesture(gesture_); }
    void draw(Overlay& overlay, const Pointer& pointer) override { drawBrush(workspace_, settings_, overlay, pointer); }

private:
    void paint(const Pointer& pointer)
    {
        // A quick hand moves far between two events.
        const int dabs = std::clamp(static_cast<int>(glm::distance(last_, pointer.at) / 2.0f), 1, 100);
        const std::vector<Vec3> points = workspace_.view().pointsOf(pointer.moment, id_);
        std::set<std::uint32_t> brushed;
        Pointer between = pointer;
        for (int i = 1; i <= dabs; ++i) {
            between.at = glm::mix(last_, pointer.at, static_cast<float>(i) / static_cast<float>(dabs));
            if (const std::optional<Dab> dab = dabAt(workspace_, between); dab && dab->id == id_) {
                addBrushed(*dab, points, settings_.pinRadius.value_or(0.0f), brushed);
            }
        }
        last_ = pointer.at;

        scene::Object object = *workspace_.scene().find(id_);
        scene::Cloth& cloth = *object.cloth;
        if (erases_) {
            std::erase_if(cloth.pins, [&](const scene::Pin& pin) { return brushed.contains(pointOf(cloth, pin)); });
        } else {
            for (scene::Pin& pin : cloth.pins) {
                pin.body = brushed.erase(pointOf(cloth, pin)) > 0 ? holder_ : pin.body;
            }
            for (const std::uint32_t point : brushed) {
                cloth.pins.push_back(pinAt(cloth, point, holder_));
            }
        }
        const QString label = (erases_ ? Workspace::tr("Unpin %1") : Workspace::tr("Pin %1")).arg(toQt(object.label()));
        workspace_.submit(scene::modifyObject(workspace_.scene(), std::move(object)), label, gesture_);
    }

    Workspace& workspace_;
    const ToolSettings& settings_;
    Gesture gesture_;
    std::string id_;
    std::string holder_;
    bool erases_;
    Vec2 last_;
};

class PinTool final : public Tool {
public:
    using Tool::Tool;

    DragPtr press(const Pointer& pointer) override
    {
        const std::optional<Dab> dab = dabAt(workspace_, pointer);
        if (!dab) {
            selectAt(workspace_, pointer, pickAt(workspace_, pointer));
            return nullptr;
        }
        if (!settings_.pinsToSelected) {
            workspace_.select({dab->id});
        } else if (holder().empty() && !pointer.shift) {
            workspace_.report(Severity::Error, "Click the body that is to hold the pins first.");
            return nullptr;
        }
        return std::make_unique<PinDrag>(workspace_, settings_, pointer, dab->id, holder());
    }

    void draw(Overlay& overlay, const Pointer& pointer) override { drawBrush(workspace_, settings_, overlay, pointer); }

    QString hint() const override
    {
        if (settings_.pinsToSelected && holder().empty()) {
            return Workspace::tr("Click the body that is to hold the pins.");
        }
        const QString held = holder().empty() ? Workspace::tr("the world") : describe(workspace_.scene(), {holder()});
        return Workspace::tr("Click or paint on a cloth to pin it to %1.   Shift erases.").arg(held);
    }

private:
    /// Empty for the world, and when no body is selected.
    std::string holder() const
    {
        const std::vector<std::string>& ids = workspace_.selection();
        const scene::ObjectPtr carrier =
            settings_.pinsToSelected && !ids.empty() ? engine::carrierOf(workspace_.scene(), ids.back()) : nullptr;
        return carrier ? carrier->id : std::string();
    }
};

} // namespace

ToolPtr makePinTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<PinTool>(workspace, settings);
}

} // namespace tumble::editor
