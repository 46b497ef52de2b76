#include "core/engine/rope_ends.h"

#include "core/engine/draft.h"
#include "core/engine/keep_poses.h"

namespace tumble::engine {

scene::Edit withRopeEnds(const scene::Scene& scene, scene::Edit edit)
{
    if (scene.softs().empty()) {
        return edit;
    }
    Draft after(scene, std::move(edit));
    for (const std::string& id : scene.softs()) {
        const scene::ObjectPtr before = after.find(id);
        if (!before->rope || before->rope != scene.find(id)->rope) {
            continue;
        }
        scene::Object object = *before;
        scene::Rope& rope = *object.rope;
        for (const auto& [end, holder] : {std::pair{&rope.from, rope.attachFrom}, {&rope.to, rope.attachTo}}) {
            if (scene.find(holder) && after.hasMoved(holder)) {
                const Vec3 onHolder = scene.placement(holder).toLocal(scene.placement(id).toWorld(*end));
                const Vec3 place = after.placement(holder).toWorld(onHolder);
                *end = isFinite(place) ? revised(*end, after.placement(id).toLocal(place), glm::length(place)) : *end;
            }
        }
        if (object != *before && isFinite(rope.from + rope.to)) {
            after.put(std::move(object));
        }
    }
    return after.edit();
}

} // namespace tumble::engine
