#include "editor/tools/tools.h"

#include "editor/document/text.h"
#include "editor/tools/building.h"

namespace tumble::editor {
namespace {

const Vec3 kUp(0.0f, 1.0f, 0.0f);

bool isGround(const Workspace& workspace, const engine::Pick& pick)
{
    const scene::ObjectPtr object = workspace.scene().find(pick.id);
    return object && object->shape && object->shape->type == scene::ShapeType::Plane;
}

/// Pulls a body by the clicked point, in the plane that faces the viewer.
class GrabDrag final : public Drag {
public:
    GrabDrag(Workspace& workspace, engine::Pick pick, Vec3 facing)
        : workspace_(workspace), pick_(std::move(pick)), facing_(facing)
    {
    }

    ~GrabDrag() override { workspace_.simulation().send(engine::Release{}); }

    void update(const Pointer& pointer) override
    {
        if (const std::optional<Vec3> target = pointer.ray.meet(pick_.position, facing_)) {
            workspace_.simulation().send(engine::Grab{pick_.id, pick_.localPoint, *target});
        }
    }

private:
    Workspace& workspace_;
    engine::Pick pick_;
    Vec3 facing_;
};

/// Slides the selection over the ground, or with Shift up and down.
class MoveDrag final : public Drag {
public:
    MoveDrag(Workspace& workspace, Vec3 handle, const Ray& ray)
        : workspace_(workspace), gesture_(workspace.beginGesture()), handle_(handle), last_(ray)
    {
        const scene::Scene& scene = workspace.scene();
        for (const std::string& id : workspace.selection()) {
            scene::ObjectPtr ancestor = scene.find(scene.find(id)->parent);
            while (ancestor && !workspace.isSelected(ancestor->id)) {
                ancestor = scene.find(ancestor->parent);
            }
            if (!ancestor) {
                starts_.push_back(scene.find(id));
            }
        }
    }

    void update(const Pointer& pointer) override
    {
        // Seen edge on, the ground would turn a pixel into miles.
        const bool edgeOn = std::abs(last_.direction.y) < 0.08f;
        const Vec3 upright = normalizeOr(last_.direction * Vec3(1.0f, 0.0f, 1.0f), {0.0f, 0.0f, 1.0f});
        const Vec3 normal = pointer.vertical || edgeOn ? upright : kUp;
        const std::optional<Vec3> from = last_.meet(handle_ + offset_, normal);
        const std::optional<Vec3> to = pointer.ray.meet(handle_ + offset_, normal);
        if (from && to) {
            offset_ += (*to - *from) * (pointer.vertical ? kUp : Vec3(1.0f) - kUp);
            last_ = pointer.ray;
            moveBy(tidy(offset_, pointer.siteSize / 10.0f));
        }
    }

    void cancel() override { moveBy(Vec3(0.0f)); }

private:
    void moveBy(Vec3 offset)
    {
        const scene::Scene& scene = workspace_.scene();
        scene::Edit edit;
        for (const scene::ObjectPtr& start : starts_) {
            if (const scene::ObjectPtr now = scene.find(start->id)) {
                scene::Object moved = *now;
                moved.position = start->position + glm::inverse(Mat3(scene.placement(now->parent).matrix())) * offset;
                edit.objects.push_back(scene::modifyObject(scene, std::move(moved)).objects.front());
            }
        }
        const QString what = starts_.size() == 1 ? toQt(starts_.front()->label()) : Workspace::tr("the selection");
        workspace_.submit(edit, Workspace::tr("Move %1").arg(what), gesture_);
    }

    Workspace& workspace_;
    Gesture gesture_;
    std::vector<scene::ObjectPtr> starts_;
    Vec3 handle_;
    Vec3 offset_{0.0f};
    Ray last_;
};

} // namespace

std::optional<engine::Pick> pickAt(Workspace& workspace, const Pointer& pointer)
{
    return workspace.view().pick(workspace.moment(), pointer.ray.origin, pointer.ray.direction);
}

void selectAt(Workspace& workspace, const Pointer& pointer, const std::optional<engine::Pick>& pick)
{
    std::vector<std::string> ids = pointer.toggles ? workspace.selection() : std::vector<std::string>();
    // The ground fills most of the picture, so a click on it has to be the way to select nothing.
    if (pick && (!isGround(workspace, *pick) || pointer.toggles || workspace.selection().empty())) {
        const bool part = pick->bodyId.empty() || (!pointer.toggles && workspace.isSelected(pick->bodyId));
        if (const std::string& id = part ? pick->id : pick->bodyId; std::erase(ids, id) == 0) {
            ids.push_back(id);
        }
    }
    workspace.select(std::move(ids));
}

void spawnAt(Workspace& workspace, const Pointer& pointer, const std::optional<engine::Pick>& pick,
             scene::ShapeType type)
{
    const Ray& ray = pointer.ray;
    const Vec3 inTheAir = ray.origin + 10.0f * pointer.siteSize * ray.direction;
    const Vec3 point = pick ? pick->position : ray.meet(Vec3(0.0f), kUp).value_or(inTheAir);
    const Vec3 normal = pick ? pick->normal : kUp;
    // Every new body fits an upright cube, and this is how far such a cube reaches against the normal.
    const float reach = 0.5f * pointer.siteSize * glm::dot(glm::abs(normal), Vec3(1.0f));
    scene::Object object = newBody(workspace.scene(), type, pointer.siteSize);
    object.position = tidy(point + reach * normal, pointer.siteSize / 10.0f);
    addAndSelect(workspace, object);
}

std::unique_ptr<Drag> beginDrag(Workspace& workspace, const Pointer& pointer, const std::optional<engine::Pick>& pick)
{
    const scene::ObjectPtr object = pick ? workspace.scene().find(pick->id) : nullptr;
    if (!object || isGround(workspace, *pick)) {
        return nullptr;
    }
    const bool simulated = pick->dynamic && workspace.runState() != engine::RunState::Stopped;
    const bool selected = workspace.isSelected(pick->id) || workspace.isSelected(pick->bodyId);
    const bool scenery = !pick->dynamic && object->shape;
    if ((!selected && scenery) || (simulated && workspace.runState() == engine::RunState::Paused)) {
        return nullptr;
    }
    if (!selected) {
        workspace.select({pick->bodyId.empty() ? pick->id : pick->bodyId});
    }
    if (simulated) {
        return std::make_unique<GrabDrag>(workspace, *pick, pointer.ray.direction);
    }
    return std::make_unique<MoveDrag>(workspace, pick->position, pointer.ray);
}

} // namespace tumble::editor
