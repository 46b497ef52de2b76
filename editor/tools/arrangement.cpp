#include "editor/tools/arrangement.h"

#include "core/engine/keep_poses.h"
#include "core/engine/middles.h"
#include "editor/tools/aiming.h"

#include <unordered_set>

namespace tumble::editor {
namespace {

using IdSet = std::unordered_set<std::string>;

std::vector<scene::ObjectPtr> subtrees(const scene::Scene& scene, const std::vector<std::string>& roots)
{
    std::vector<scene::ObjectPtr> all;
    for (const std::string& root : roots) {
        const std::vector<scene::ObjectPtr> below = scene.subtree(root);
        all.insert(all.end(), below.begin(), below.end());
    }
    return all;
}

bool staysPut(const scene::Scene& scene, const std::string& id)
{
    const scene::ObjectPtr body = id.empty() ? nullptr : scene.bodyOf(id);
    return !body || body->body->type == scene::BodyType::Static;
}

/// The roots, and the bare joints elsewhere in the tree that join what is below them. With `anchored`, one end may be
/// something that stays put.
std::vector<std::string> withJoints(const scene::Scene& scene, std::vector<std::string> roots, bool anchored)
{
    const std::vector<scene::ObjectPtr> objects = subtrees(scene, roots);
    IdSet inside;
    for (const scene::ObjectPtr& object : objects) {
        inside.insert(object->id);
    }
    const auto held = [&](const std::string& end) {
        return inside.contains(end) || (anchored && staysPut(scene, end));
    };
    IdSet seen;
    for (const scene::ObjectPtr& object : objects) {
        for (const std::string& id : scene.jointsOn(object->id)) {
            const scene::ObjectPtr holder = scene.find(id);
            const bool bare = !holder->shape && !holder->body && scene.children(id).empty();
            if (bare && !inside.contains(id) && held(holder->joint->a) && held(holder->joint->b) &&
                seen.insert(id).second) {
                roots.push_back(id);
            }
        }
    }
    return roots;
}

/// Gives ids that neither the scene nor an earlier call has: `crate` and `crate7` both lead to `crate2`, `crate3`, ….
class CopyNames {
public:
    explicit CopyNames(const scene::Scene& scene) : scene_(scene) {}

    std::string next(const std::string& id)
    {
        const std::string stem = id.substr(0, id.find_last_not_of("0123456789") + 1);
        int& number = last_.try_emplace(stem, 1).first->second;
        while (scene_.find(stem + std::to_string(++number))) {
        }
        return stem + std::to_string(number);
    }

private:
    const scene::Scene& scene_;
    std::unordered_map<std::string, int> last_;
};

} // namespace

Arrangement::Arrangement(Workspace& workspace, const std::vector<std::string>& roots, const QString& verb)
    : handling_(workspace, roots, verb + ' ' + describe(workspace.scene(), roots))
{
    const scene::Scene& scene = workspace.scene();
    std::vector<std::string> ids = roots;
    std::erase_if(ids, [&](const std::string& id) { return !scene.find(id); }); // a broken joint has just gone
    for (const std::string& id : withJoints(scene, std::move(ids), false)) {
        const scene::ObjectPtr object = scene.find(id);
        const scene::Placement parent = scene.placement(object->parent);
        starts_.push_back({object, parent, (parent * *object).pose});
    }
}

void Arrangement::move(const Pose& motion)
{
    std::vector<scene::Object> moved;
    moved.reserve(starts_.size());
    for (const Start& start : starts_) {
        moved.push_back(engine::posedAt(*start.object, start.parent, motion * start.pose));
    }
    handling_.change(std::move(moved));
}

void Arrangement::scale(const Pose& frame, Vec3 factors)
{
    std::vector<scene::Object> scaled;
    scaled.reserve(starts_.size());
    for (const Start& start : starts_) {
        const Vec3 position = frame.toWorld(factors * frame.toLocal(start.pose.position));
        scene::Object object = engine::posedAt(*start.object, start.parent, {position, start.pose.rotation});
        const Mat3 axes = glm::mat3_cast(glm::conjugate(frame.rotation) * start.pose.rotation);
        for (int axis = 0; axis < 3; ++axis) {
            object.scale[axis] *= glm::dot(glm::abs(nearestAxis(axes[axis])), factors);
        }
        scaled.push_back(std::move(object));
    }
    handling_.change(std::move(scaled));
}

Pose pivotOf(Workspace& workspace, const engine::Moment& moment, const std::vector<std::string>& roots)
{
    const scene::ObjectPtr last = workspace.scene().find(roots.back());
    if (!last) {
        return {};
    }
    Pose pivot = workspace.view().poseOf(moment, last->id);
    const Aabb bounds = workspace.view().bounds(moment, {roots.begin(), roots.end()});
    if (roots.size() > 1 || (!last->shape && !last->body && !last->joint)) {
        pivot.position = bounds.empty() ? pivot.position : bounds.center();
    } else if (last->shape || last->body) {
        pivot.position = engine::originWithin(bounds, pivot.position);
    }
    return pivot;
}

Result<scene::Edit> repeatObjects(const scene::Scene& scene, const std::vector<std::string>& roots,
                                  const std::vector<Pose>& motions, std::vector<std::string>& copies)
{
    const std::vector<scene::ObjectPtr> originals = subtrees(scene, withJoints(scene, roots, true));
    // A flick of the mouse can ask for thousands of copies of thousands of objects.
    if (constexpr std::size_t kMostAdded = 100'000; originals.size() * motions.size() > kMostAdded) {
        return Error{"That would add " + std::to_string(originals.size() * motions.size()) +
                     " objects at once, and the most is " + std::to_string(kMostAdded) + "."};
    }
    CopyNames names(scene);
    std::vector<scene::Object> added;
    for (const Pose& motion : motions) {
        std::unordered_map<std::string, std::string> ids;
        for (const scene::ObjectPtr& original : originals) {
            ids[original->id] = names.next(original->id);
        }
        const auto rejoin = [&](std::string& end, Vec3& anchor, bool anchored) {
            if (ids.contains(end)) {
                end = ids[end];
            } else if (!end.empty() && anchored) {
                const scene::Placement shared = scene.placement(end);
                anchor = shared.toLocal(motion.toWorld(shared.toWorld(anchor)));
            }
        };
        for (const scene::ObjectPtr& original : originals) {
            scene::Object copy = *original;
            if (ids.contains(copy.parent)) {
                copy.parent = ids[copy.parent];
            } else {
                copy = engine::posedAt(copy, scene.placement(copy.parent), motion * scene.placement(copy.id).pose);
            }
            copy.id = ids[original->id];
            if (std::optional<scene::Joint>& joint = copy.joint) {
                const bool anchored = isTether(joint->type);
                rejoin(joint->a, joint->anchorA, anchored);
                rejoin(joint->b, joint->anchorB, anchored);
            }
            scene::forEachTie(copy, [&](std::string& tie) { tie = ids.contains(tie) ? ids[tie] : tie; });
            added.push_back(std::move(copy));
        }
        for (const std::string& root : roots) {
            copies.push_back(ids[root]);
        }
    }
    return scene::addObjects(scene, std::move(added));
}

} // namespace tumble::editor
