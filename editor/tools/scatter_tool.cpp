#include "editor/tools/aiming.h"
#include "editor/tools/arrangement.h"
#include "editor/tools/tools.h"

#include <random>

namespace tumble::editor {
namespace {

using scene::ShapeType;

float brushRadius(const ToolSettings& settings, const Pointer& pointer)
{
    return settings.brushRadius.value_or(1.5f * pointer.site.size);
}

void drawBrush(const Surface& surface, float radius, Overlay& overlay)
{
    const Vec3 across = radius * perpendicular(surface.normal);
    overlay.line(arcPoints(surface.point, across, glm::cross(surface.normal, across)), kActiveColor);
    overlay.knob(surface.point, kActiveColor, 2.5f);
}

/// One stroke of the brush: a dab at the press, and another for each radius that the pointer travels.
class ScatterDrag final : public Drag {
public:
    ScatterDrag(Workspace& workspace, const ToolSettings& settings, std::vector<std::string> originals,
                const Pointer& press)
        : workspace_(workspace), settings_(settings), originals_(std::move(originals)),
          handling_(workspace, originals_, Workspace::tr("Scatter")), random_(workspace.scene().size()),
          surface_(surfaceAt(workspace, press))
    {
        std::erase_if(originals_, [&](const std::string& id) { return !workspace.scene().find(id); });
        if (originals_.empty()) {
            group_ = workspace.scene().freeId("scatter");
            handling_.submit(scene::addObjects(workspace.scene(), {{.id = group_}}));
            made_ = {group_};
        } else {
            original_ = workspace.view().bounds({}, {originals_.begin(), originals_.end()});
        }
        dab(press);
    }

    void update(const Pointer& pointer) override
    {
        surface_ = surfaceAt(workspace_, pointer, made_);
        if (glm::distance(surface_.point, lastDab_) >= brushRadius(settings_, pointer)) {
            dab(pointer);
        }
    }

    void finish() override
    {
        if (!group_.empty()) {
            workspace_.select({group_});
        }
    }

    void cancel() override { handling_.cancel(); }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        drawBrush(surface_, brushRadius(settings_, pointer), overlay);
        overlay.label(surface_.point, QString::number(count_));
    }

private:
    /// From 0 to 1. The standard distributions differ between libraries.
    float chance() { return static_cast<float>(random_() >> 8U) / static_cast<float>(1U << 24U); }

    void dab(const Pointer& pointer)
    {
        lastDab_ = surface_.point;
        const float size = settings_.propSize.value_or(0.5f * pointer.site.size);
        const float radius = brushRadius(settings_, pointer);
        const float reach = originals_.empty() ? 0.87f * size : 0.5f * glm::length(original_.size());
        const float highest = 2.0f * reach * static_cast<float>(settings_.propsPerDab + 50);
        taken_ = workspace_.view().bodiesNear(pointer.moment, Aabb{lastDab_, lastDab_}.expanded(radius + highest));
        if (originals_.empty()) {
            addProps(pointer, size);
        } else {
            addCopies(pointer, reach);
        }
        count_ += settings_.propsPerDab;
    }

    void addProps(const Pointer& pointer, float largest)
    {
        constexpr std::array kShapes{ShapeType::Box, ShapeType::Sphere, ShapeType::Capsule, ShapeType::Hull};
        const scene::Scene& scene = workspace_.scene();
        std::vector<scene::Object> props;
        for (int i = 0; i < settings_.propsPerDab; ++i) {
            const std::size_t chosen = static_cast<std::size_t>(settings_.scattered);
            const ShapeType type = kShapes.at(chosen == 0 ? random_() % kShapes.size() : chosen - 1);
            const float size = tidy(Vec3(largest * (0.6f + 0.4f * chance())), largest).x;
            scene::Object prop = newBody(scene, type, size, static_cast<std::size_t>(i));
            while (scene.find(prop.id = group_ + "_" + std::to_string(++number_))) {
            }
            prop.parent = group_;
            prop.position = tidy(freePlace(pointer, (type == ShapeType::Box ? 0.87f : 0.53f) * size), size / 10.0f);
            for (int axis = 0; axis < 3; ++axis) {
                prop.rotation.degrees[axis] = std::floor(360.0f * chance()) - 180.0f;
            }
            props.push_back(std::move(prop));
        }
        handling_.submit(scene::addObjects(scene, std::move(props)));
    }

    void addCopies(const Pointer& pointer, float reach)
    {
        std::vector<Pose> motions;
        for (int i = 0; i < settings_.propsPerDab; ++i) {
            // They are turned about the normal only, so they can stand on the surface.
            const Quat turn = turnBetween(kUp, surface_.normal) * glm::angleAxis(2.0f * kPi * chance(), kUp);
            const Vec3 place = freePlace(pointer, reach) - (reach - 0.5f * original_.size().y) * surface_.normal;
            motions.push_back({place - turn * original_.center(), turn});
        }
        std::vector<std::string> copies;
        if (handling_.submit(repeatObjects(workspace_.scene(), originals_, motions, copies))) {
            made_.insert(copies.begin(), copies.end());
        }
    }

    /// For a ball of this radius: on the surface under the brush if there is room, and otherwise above what is there.
    Vec3 freePlace(const Pointer& pointer, float reach)
    {
        constexpr int kTriesPerLayer = 8;
        const float radius = brushRadius(settings_, pointer);
        const Vec3 normal = surface_.normal;
        for (int tries = 0;; ++tries) {
            const Vec3 outward = glm::angleAxis(2.0f * kPi * chance(), normal) * perpendicular(normal);
            Vec3 foot = surface_.point + radius * std::sqrt(chance()) * outward;
            const auto hit = workspace_.view().pick(pointer.moment, foot + radius * normal, -normal,
                                                    engine::Picking::Surfaces, made_);
            foot = hit && surface_.solid && hit->distance < 3.0f * radius ? hit->position : foot;
            const float slope = hit ? std::max(glm::dot(hit->normal, normal), 0.5f) : 1.0f;
            const int layer = tries / kTriesPerLayer;
            Vec3 place = foot + reach * (1.0f / slope + static_cast<float>(layer)) * normal;
            const auto crowds = [&](const Aabb& other) {
                return glm::distance(glm::clamp(place, other.min, other.max), place) < 0.99f * reach;
            };
            if (std::none_of(taken_.begin(), taken_.end(), crowds)) {
                taken_.push_back(Aabb{place, place}.expanded(reach));
                return place;
            }
        }
    }

    Workspace& workspace_;
    const ToolSettings& settings_;
    std::vector<std::string> originals_; // none: it scatters new shapes, into a group
    Handling handling_;
    std::mt19937 random_;
    Surface surface_;
    Aabb original_;
    std::string group_;
    std::set<std::string> made_;
    std::vector<Aabb> taken_;
    Vec3 lastDab_{0.0f};
    int count_ = 0;
    int number_ = 0; // in the last prop's id
};

class ScatterTool final : public Tool {
public:
    using Tool::Tool;

    DragPtr press(const Pointer& pointer) override
    {
        std::vector<std::string> originals;
        if (settings_.scattered == Scattered::Selection) {
            originals = selectedRoots(workspace_);
            if (originals.empty() || workspace_.view().bounds({}, {originals.begin(), originals.end()}).empty()) {
                workspace_.report(Severity::Error, "Select the shapes to scatter copies of.");
                return nullptr;
            }
        }
        return std::make_unique<ScatterDrag>(workspace_, settings_, std::move(originals), pointer);
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        if (pointer.inside) {
            drawBrush(surfaceAt(workspace_, pointer), brushRadius(settings_, pointer), overlay);
        }
    }

    QString hint() const override
    {
        return Workspace::tr("Paint bodies onto any surface.   Then play to let them settle, and Keep their poses.");
    }
};

} // namespace

ToolPtr makeScatterTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<ScatterTool>(workspace, settings);
}

} // namespace tumble::editor
