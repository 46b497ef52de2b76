#include "core/engine/rope_ends.h"

#include "core/engine/keep_poses.h"

#include <unordered_map>

namespace tumble::engine {
namespace {

/// The scene as an edit would leave it.
class Edited {
public:
    Edited(const scene::Scene& scene, const scene::Edit& edit) : scene_(scene)
    {
        for (const scene::ObjectChange& change : edit.objects) {
            changed_[change.id()] = change.after;
        }
    }

    scene::ObjectPtr find(const std::string& id) const
    {
        const auto found = changed_.find(id);
        return found != changed_.end() ? found->second : scene_.find(id);
    }

    scene::Placement placement(const std::string& id) const
    {
        const scene::ObjectPtr object = find(id);
        return object ? placement(object->parent) * *object : scene::Placement{};
    }

private:
    const scene::Scene& scene_;
    std::unordered_map<std::string, scene::ObjectPtr> changed_;
};

} // namespace

scene::Edit withRopeEnds(const scene::Scene& scene, scene::Edit edit)
{
    if (scene.softs().empty()) {
        return edit;
    }
    const Edited after(scene, edit);
    scene::Edit ends;
    for (const std::string& id : scene.softs()) {
        const scene::ObjectPtr before = after.find(id);
        if (!before->rope || before->rope != scene.find(id)->rope) {
            continue;
        }
        scene::Object object = *before;
        scene::Rope& rope = *object.rope;
        for (const auto& [end, holder] : {std::pair{&rope.from, rope.attachFrom}, {&rope.to, rope.attachTo}}) {
            if (scene.find(holder) && after.placement(holder) != scene.placement(holder)) {
                const Vec3 onHolder = scene.placement(holder).toLocal(scene.placement(id).toWorld(*end));
                const Vec3 place = after.placement(holder).toWorld(onHolder);
                *end = isFinite(place) ? revised(*end, after.placement(id).toLocal(place), glm::length(place)) : *end;
            }
        }
        if (object != *before && isFinite(rope.from + rope.to)) {
            ends.objects.push_back({before, std::make_shared<const scene::Object>(std::move(object))});
        }
    }
    edit.append(ends);
    return edit;
}

} // namespace tumble::engine
