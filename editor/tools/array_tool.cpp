#include "editor/tools/aiming.h"
#include "editor/tools/arrangement.h"
#include "editor/tools/tools.h"

namespace tumble::editor {
namespace {

constexpr int kMostInRow = 1000;
constexpr int kMostOnSide = 100;     // of a grid or a stack
constexpr int kMostDragged = 10'000; // objects, so that a slip with an array selected does not bury the scene
constexpr std::size_t kMostGhosts = 20'000;

/// Lays copies of the selection out toward the pointer: as many as fit, or as many as are typed.
class ArrayDrag final : public Drag {
public:
    ArrayDrag(Workspace& workspace, const ToolSettings& settings, const Pointer& press)
        : workspace_(workspace), settings_(settings), press_(press), pick_(pickAt(workspace, press))
    {
    }

    void update(const Pointer& pointer) override
    {
        if (!begun_) {
            begin();
        }
        if (!handling_) {
            return;
        }
        // A stack rises, and so does anything in a level view, where the ground is edge on.
        const Vec3 back = pointer.lens.back();
        upright_ = settings_.pattern == ArrayPattern::Stack || std::abs(pointer.lens.toEye(grip_).y) < 0.08f;
        normal_ = upright_ ? nearestAxis(back * Vec3(1.0f, 0.0f, 1.0f)) : kUp;
        const bool toFloor = settings_.pattern == ArrayPattern::Circle && !upright_;
        if (const std::optional<Vec3> point = pointer.ray().meet(toFloor ? bounds_.min : grip_, normal_)) {
            reached_ = settings_.snaps(pointer) ? snappedOn({*point, normal_}, pointer, settings_) : *point;
        }
        layOut(std::nullopt);
    }

    std::optional<std::string> unit() const override { return handling_ ? std::optional("") : std::nullopt; }

    bool enter(float count) override
    {
        const bool flat = settings_.pattern == ArrayPattern::Grid || settings_.pattern == ArrayPattern::Stack;
        const bool valid = count >= 1.0f && count <= (flat ? kMostOnSide : kMostInRow) && count == std::floor(count);
        layOut(valid ? static_cast<int>(count) : 1);
        return valid;
    }

    bool click() override
    {
        selectAt(workspace_, press_, pick_);
        return false;
    }

    void finish() override
    {
        if (motions_.empty()) {
            cancel();
            return;
        }
        std::vector<std::string> all = roots_;
        if (handling_->submit(repeatObjects(workspace_.scene(), roots_, motions_, all))) {
            workspace_.select(std::move(all));
        } else {
            cancel();
        }
    }

    void cancel() override
    {
        if (handling_) {
            handling_->cancel();
        }
    }

    void draw(Overlay& overlay, const Pointer& /*pointer*/) override
    {
        for (std::size_t i = 0; i < motions_.size() && overlay.ghosts.size() < kMostGhosts; ++i) {
            for (render::Instance ghost : drawn_) {
                ghost.transform = motions_[i].matrix() * ghost.transform;
                overlay.ghosts.push_back(std::move(ghost));
            }
        }
        if (handling_) {
            overlay.line({grip_, reached_}, kPlainColor, 1.5f, true);
            overlay.knob(reached_, kActiveColor, 4.0f);
            overlay.label(reached_, Workspace::tr("%1 in all").arg(motions_.size() + 1));
        }
    }

private:
    void begin()
    {
        begun_ = true;
        const scene::Scene& scene = workspace_.scene();
        const bool onObject = pick_ && !pick_->ground;
        if (onObject && !isWithinSelection(workspace_, pick_->id)) {
            workspace_.select({wholeOf(*pick_)});
        }
        roots_ = selectedRoots(workspace_);
        const std::set<std::string> ids(roots_.begin(), roots_.end());
        if (ids.empty() || workspace_.view().bounds({}, ids).empty()) {
            workspace_.report(Severity::Error, "Drag from the shape that you want copies of.");
            return;
        }
        handling_.emplace(workspace_, roots_, Workspace::tr("Make an array of %1").arg(describe(scene, roots_)));
        std::erase_if(roots_, [&](const std::string& id) { return !scene.find(id); });
        std::size_t objects = 0;
        for (const std::string& root : roots_) {
            objects += scene.subtree(root).size();
        }
        const int most = kMostDragged / std::max(static_cast<int>(objects), 1);
        mostInRow_ = std::clamp(most, 2, kMostInRow);
        mostOnSide_ = std::clamp(static_cast<int>(std::sqrt(most)), 2, kMostOnSide);
        drawn_ = workspace_.view().instancesOf({}, ids);
        bounds_ = workspace_.view().bounds({}, ids);
        reached_ = grip_ = onObject ? pick_->position : bounds_.center();
    }

    float widthAlong(Vec3 direction) const
    {
        const Vec2 span = spanAlong(drawn_, direction);
        return drawn_.empty() ? 1.0f : std::max(span.y - span.x, 1e-4f);
    }

    /// From one copy to the next.
    float pitchAlong(Vec3 direction) const
    {
        const float width = widthAlong(direction);
        const bool stacked = settings_.pattern == ArrayPattern::Stack;
        return stacked && direction.y != 0.0f ? width
                                              : width + settings_.gap.value_or((stacked ? 0.05f : 0.25f) * width);
    }

    /// The step along an axis toward the pointer, and how many fit with the original.
    std::pair<Vec3, int> runAlong(Vec3 axis, int most) const
    {
        const float distance = glm::dot(reached_ - grip_, axis);
        const float pitch = pitchAlong(axis);
        const float count = std::min(std::round(std::abs(distance) / pitch) + 1.0f, static_cast<float>(most));
        return {std::copysign(pitch, distance) * axis, static_cast<int>(count)};
    }

    void layOut(std::optional<int> typed)
    {
        motions_.clear();
        if (settings_.pattern == ArrayPattern::Circle) {
            layOutCircle(typed);
        } else if (settings_.pattern == ArrayPattern::Row) {
            const auto [step, count] = runAlong(drawnToAxis(normalizeOr(reached_ - grip_, {1, 0, 0})), mostInRow_);
            for (int i = 1; i < typed.value_or(count); ++i) {
                motions_.push_back({static_cast<float>(i) * step});
            }
        } else {
            layOutRows(typed);
        }
    }

    /// A grid, or a stack: a tower if it is one wide, and otherwise a pyramid.
    void layOutRows(std::optional<int> typed)
    {
        const Vec3 second = upright_ ? kUp : Vec3(0.0f, 0.0f, 1.0f);
        auto [across, columns] = runAlong(glm::abs(glm::cross(normal_, second)), mostOnSide_);
        auto [ahead, rows] = runAlong(second, mostOnSide_);
        const bool stacked = settings_.pattern == ArrayPattern::Stack;
        const bool pyramid = stacked && columns > 1;
        if (typed) {
            columns = stacked && !pyramid ? 1 : *typed;
            rows = *typed;
        }
        ahead = stacked ? glm::abs(ahead) : ahead;
        for (int row = 0; row < rows; ++row) {
            const float indent = pyramid ? 0.5f * static_cast<float>(row) : 0.0f;
            for (int column = row == 0 ? 1 : 0; column < columns - (pyramid ? row : 0); ++column) {
                motions_.push_back({(static_cast<float>(column) + indent) * across + static_cast<float>(row) * ahead});
            }
        }
    }

    void layOutCircle(std::optional<int> typed)
    {
        Vec3 outward = bounds_.center() - reached_;
        outward -= glm::dot(outward, normal_) * normal_;
        const Vec3 direction = normalizeOr(outward, perpendicular(normal_));
        // Neighbours come closest at their inner corners.
        const float inner = glm::length(outward) - 0.5f * widthAlong(direction);
        const float fit = kPi / std::atan2(0.5f * pitchAlong(glm::cross(normal_, direction)), inner);
        const int count = typed.value_or(static_cast<int>(std::min(fit, static_cast<float>(mostInRow_))));
        for (int i = 1; i < count; ++i) {
            const Quat turn = glm::angleAxis(2.0f * kPi * static_cast<float>(i) / static_cast<float>(count), normal_);
            motions_.push_back({reached_ - turn * reached_, turn});
        }
    }

    Workspace& workspace_;
    const ToolSettings& settings_;
    Pointer press_;
    std::optional<engine::Pick> pick_;
    bool begun_ = false;
    std::optional<Handling> handling_; // none if there is nothing to copy
    std::vector<std::string> roots_;
    std::vector<render::Instance> drawn_;
    int mostInRow_ = kMostInRow; // unless a count is typed
    int mostOnSide_ = kMostOnSide;
    Aabb bounds_;
    Vec3 grip_{0.0f};
    Vec3 reached_{0.0f};
    Vec3 normal_ = kUp; // of the plane that the copies lie in
    bool upright_ = false;
    std::vector<Pose> motions_; // one for each copy
};

class ArrayTool final : public Tool {
public:
    using Tool::Tool;

    DragPtr press(const Pointer& pointer) override
    {
        return std::make_unique<ArrayDrag>(workspace_, settings_, pointer);
    }

    void draw(Overlay& overlay, const Pointer& pointer) override { showHover(workspace_, overlay, pointer); }

    QString hint() const override
    {
        const std::array ways{Workspace::tr("to the end of the row"), Workspace::tr("to the grid's far corner"),
                              Workspace::tr("up for a tower, or up and sideways for a pyramid"),
                              Workspace::tr("to the circle's centre")};
        return Workspace::tr("Drag from an object %1.   Type a number meanwhile to set the count.")
            .arg(ways.at(static_cast<std::size_t>(settings_.pattern)));
    }
};

} // namespace

ToolPtr makeArrayTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<ArrayTool>(workspace, settings);
}

} // namespace tumble::editor
