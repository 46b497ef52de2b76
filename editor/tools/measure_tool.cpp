#include "editor/tools/aiming.h"
#include "editor/tools/tools.h"

namespace tumble::editor {
namespace {

/// A tape between two points, which stay on their bodies while the scene plays.
class MeasureTool final : public Tool {
public:
    using Tool::Tool;

    DragPtr press(const Pointer& pointer) override
    {
        if (from_ && !to_) {
            to_ = spotAt(pointer);
            return nullptr;
        }
        to_.reset();
        from_ = spotAt(pointer);
        return std::make_unique<DragToSecond>(*this, [this](const Pointer& second) { to_ = spotAt(second); });
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        const std::optional<Spot> pointed = pointer.inside ? std::optional(spotAt(pointer)) : std::nullopt;
        const auto placeOf = [&](const std::optional<Spot>& spot) {
            return spot ? spot->at(workspace_, pointer.moment) : std::nullopt;
        };
        if (const std::optional<Vec3> next = placeOf(pointed)) {
            overlay.knob(*next, kActiveColor, 5.0f, true);
        }
        const std::optional<Vec3> from = placeOf(from_);
        const std::optional<Vec3> to = placeOf(to_ ? to_ : pointed);
        if (from && to) {
            drawTape(*from, *to, overlay);
        }
    }

    bool forget() override
    {
        to_.reset();
        return std::exchange(from_, std::nullopt).has_value();
    }

    QString hint() const override
    {
        return Workspace::tr("Click two points to measure between them.   Corners and centres draw the pointer in.");
    }

private:
    static void drawTape(Vec3 from, Vec3 to, Overlay& overlay)
    {
        const Vec3 between = to - from;
        const float length = glm::length(between);
        QStringList parts;
        Vec3 corner = from;
        for (const int axis : {0, 2, 1}) {
            if (std::abs(between[axis]) > 1e-3f * length) {
                const Vec3 next = corner + between * Mat3(1.0f)[axis];
                overlay.line({std::exchange(corner, next), next}, kAxisColors.at(axis), 1.5f, true);
                parts << QString("%1 %2").arg("xyz"[axis]).arg(lengthText(std::abs(between[axis])));
            }
        }
        parts.sort();
        overlay.line({from, to}, kActiveColor, 2.5f);
        overlay.knob(from, kActiveColor, 4.0f);
        overlay.knob(to, kActiveColor, 4.0f);
        overlay.label(0.5f * (from + to), lengthText(length) + (parts.size() > 1 ? "\n" + parts.join("   ") : ""));
    }

    Spot spotAt(const Pointer& pointer) const
    {
        constexpr float kPull = 9.0f; // pixels
        const std::optional<engine::Pick> pick = pickAt(workspace_, pointer, engine::Picking::Surfaces);
        if (!pick || pick->ground) {
            return {{}, snappedOn(surfaceAt(workspace_, pointer), pointer, settings_)};
        }
        Vec3 point = pick->position;
        float nearest = kInfinity;
        for (const Vec3& landmark : landmarksOf(pick->id, pointer.moment)) {
            if (const float away = glm::distance(landmark, pick->position);
                away < nearest && pointer.isNear(landmark, kPull)) {
                nearest = away;
                point = landmark;
            }
        }
        return {wholeOf(*pick), workspace_.view().poseOf(pointer.moment, wholeOf(*pick)).toLocal(point)};
    }

    /// The object's origin, and its corners if it has few enough to tell apart.
    std::vector<Vec3> landmarksOf(const std::string& id, const engine::Moment& moment) const
    {
        const scene::Shape& shape = *workspace_.scene().find(id)->shape;
        const scene::Placement placement{workspace_.view().poseOf(moment, id),
                                         workspace_.scene().placement(id).stretch};
        std::vector<Vec3> points{Vec3(0.0f)};
        for (int corner = 0; corner < 8 && shape.type == scene::ShapeType::Box; ++corner) {
            points.push_back((Vec3(corner & 1, (corner >> 1) & 1, corner >> 2) - 0.5f) * shape.size);
        }
        if (shape.type == scene::ShapeType::Hull && shape.points.size() <= 100) {
            points.insert(points.end(), shape.points.begin(), shape.points.end());
        }
        for (Vec3& point : points) {
            point = placement.toWorld(point);
        }
        return points;
    }

    std::optional<Spot> from_;
    std::optional<Spot> to_;
};

} // namespace

ToolPtr makeMeasureTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<MeasureTool>(workspace, settings);
}

} // namespace tumble::editor
