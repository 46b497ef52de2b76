#include "editor/document/text.h"
#include "editor/tools/aiming.h"
#include "editor/tools/handling.h"
#include "editor/tools/tools.h"

namespace tumble::editor {
namespace {

constexpr float kPull = 10.0f;      // pixels within which a click goes straight above or below the last
constexpr float kDensity = 1000.0f; // kg/m³

float radiusAt(const Site& site)
{
    return shortNumber(0.025f * site.size);
}

float lengthOf(const std::vector<Vec3>& path)
{
    float length = 0.0f;
    for (std::size_t i = 1; i < path.size(); ++i) {
        length += glm::distance(path[i - 1], path[i]);
    }
    return length;
}

class RopeTool final : public Tool {
public:
    using Tool::Tool;

    DragPtr press(const Pointer& pointer) override
    {
        if (hasBegun()) {
            extend(pointer);
            return nullptr;
        }
        spots_ = {spotAt(pointer)};
        return std::make_unique<DragToSecond>(*this, [this](const Pointer& second) { extend(second); });
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        const bool begun = hasBegun();
        std::vector<Spot> spots = spots_;
        if (pointer.inside) {
            spots.push_back(spotAt(pointer));
            overlay.hovered = {spots.back().carrier};
        }
        const std::vector<Vec3> path = pathOf(spots, pointer.moment);
        for (std::size_t i = 0; i < path.size(); ++i) {
            overlay.knob(path[i], kActiveColor, 5.0f, i == spots_.size());
        }
        if (!begun || !pointer.inside || lengthOf(path) < radiusAt(pointer.site)) {
            return;
        }
        const scene::Object rope = ropeAlong(path, pointer.site);
        overlay.ghosts = workspace_.view().instancesOf(rope);
        const std::string& holder = spots.back().carrier;
        const QString end = pointer.shift       ? Workspace::tr("through here")
                            : settings_.freeEnd ? Workspace::tr("with a free end")
                            : holder.empty()    ? Workspace::tr("to the world")
                                                : Workspace::tr("to %1").arg(describe(workspace_.scene(), {holder}));
        overlay.label(path.back(), lengthText(rope.rope->length.value_or(lengthOf(path))) + ' ' + end);
    }

    bool forget() override { return !std::exchange(spots_, {}).empty(); }

    QString hint() const override
    {
        return spots_.empty() ? Workspace::tr("Click a body, or the background, to tie one end of a rope there.")
                              : Workspace::tr("Click where the rope ends.   Shift+click leads it through a point.");
    }

private:
    bool hasBegun()
    {
        if (std::any_of(spots_.begin(), spots_.end(), [this](const Spot& spot) { return !spot.at(workspace_, {}); })) {
            spots_.clear();
        }
        return !spots_.empty();
    }

    std::vector<Vec3> pathOf(const std::vector<Spot>& spots, const engine::Moment& moment) const
    {
        std::vector<Vec3> path;
        path.reserve(spots.size());
        for (const Spot& spot : spots) {
            path.push_back(*spot.at(workspace_, moment));
        }
        return path;
    }

    /// In the air, it is in the plane through the last click that most nearly faces the viewer.
    Spot spotAt(const Pointer& pointer) const
    {
        const std::optional<engine::Pick> pick = pickAt(workspace_, pointer, engine::Picking::Surfaces);
        // Off the surface by the rope's radius, or the rope would start out inside it.
        const Vec3 lift = pick ? radiusAt(pointer.site) * pick->normal : Vec3(0.0f);
        if (pick && !pick->ground) {
            return {wholeOf(*pick),
                    workspace_.view().poseOf(pointer.moment, wholeOf(*pick)).toLocal(pick->position + lift)};
        }
        const Vec3 last = spots_.empty() ? pointer.site.center : *spots_.back().at(workspace_, pointer.moment);
        const Vec3 normal = nearestAxis(pointer.lens.back() * Vec3(1.0f, 0.5f, 1.0f));
        const Ray ray = pointer.ray();
        const Vec3 inAir = ray.meet(last, normal).value_or(last);
        if (pick && pick->distance < glm::distance(ray.origin, inAir)) {
            return {{}, snappedOn({pick->position, pick->normal}, pointer, settings_) + lift};
        }
        const Vec3 point = snappedOn({inAir, normal}, pointer, settings_);
        const Vec3 plumb(last.x, point.y, last.z);
        return {{}, !spots_.empty() && pointer.isNear(plumb, kPull) ? plumb : point};
    }

    /// With both ends free.
    scene::Object ropeAlong(const std::vector<Vec3>& path, const Site& site) const
    {
        const Vec3 origin = tidy(path.front(), site.size / 10.0f);
        const auto local = [&](Vec3 point) { return tidy(point - origin, site.size / 10.0f); };
        scene::Rope rope{.to = local(path.back()), .radius = radiusAt(site)};
        std::transform(path.begin() + 1, path.end() - 1, std::back_inserter(rope.through), local);
        const float length = lengthOf(path);
        if (rope.through.empty() && settings_.slack > 0.0f && !settings_.freeEnd) {
            rope.length = shortNumber(length * (1.0f + 0.01f * settings_.slack), 3);
        }
        rope.segments = static_cast<int>(std::clamp(0.25f * length / rope.radius, 8.0f, 200.0f));
        rope.mass = shortNumber(kDensity * kPi * rope.radius * rope.radius * length);
        return {.id = workspace_.scene().freeId("rope"), .position = origin, .rope = rope};
    }

    void extend(const Pointer& pointer)
    {
        if (!hasBegun()) {
            return;
        }
        spots_.push_back(spotAt(pointer));
        if (lengthOf(pathOf(spots_, pointer.moment)) < radiusAt(pointer.site)) {
            spots_.pop_back(); // the second half of a double click
            return;
        }
        if (pointer.shift) {
            return;
        }
        const std::vector<Spot> spots = std::exchange(spots_, {});
        std::vector<std::string> carriers;
        for (const Spot& spot : spots) {
            if (!spot.carrier.empty()) {
                carriers.push_back(spot.carrier);
            }
        }
        // From here on the scene has the bodies where they are seen, so the rope is the same after Stop.
        Handling handling(workspace_, carriers, Workspace::tr("Add %1").arg(toQt(workspace_.scene().freeId("rope"))));
        scene::Object rope = ropeAlong(pathOf(spots, {}), pointer.site);
        const auto holderOf = [](const Spot& spot) { return spot.carrier.empty() ? "world" : spot.carrier; };
        rope.rope->attachFrom = holderOf(spots.front());
        rope.rope->attachTo = settings_.freeEnd ? "" : holderOf(spots.back());
        if (handling.submit(scene::addObjects(workspace_.scene(), {rope}))) {
            workspace_.select({rope.id});
        } else {
            handling.cancel();
        }
    }

    std::vector<Spot> spots_; // the first end, and the points that it is led through
};

} // namespace

ToolPtr makeRopeTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<RopeTool>(workspace, settings);
}

} // namespace tumble::editor
