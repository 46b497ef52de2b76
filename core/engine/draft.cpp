#include "core/engine/draft.h"

namespace tumble::engine {

Draft::Draft(const scene::Scene& scene, scene::Edit edit) : scene_(scene), edit_(std::move(edit))
{
    for (std::size_t i = 0; i < edit_.objects.size(); ++i) {
        places_[edit_.objects[i].id()] = i;
    }
}

scene::ObjectPtr Draft::find(const std::string& id) const
{
    const auto found = places_.find(id);
    return found != places_.end() ? edit_.objects[found->second].after : scene_.find(id);
}

scene::Placement Draft::placement(const std::string& id) const
{
    const scene::ObjectPtr object = find(id);
    return object ? placement(object->parent) * *object : scene::Placement{};
}

void Draft::put(scene::Object object)
{
    const auto after = std::make_shared<const scene::Object>(std::move(object));
    change(after->id, after);
}

void Draft::change(const std::string& id, scene::ObjectPtr after)
{
    scene::ObjectPtr before = scene_.find(id);
    if (const auto found = places_.find(id); found != places_.end()) {
        edit_.objects[found->second].after = std::move(after);
    } else if (!before || !after || *before != *after) {
        places_[id] = edit_.objects.size();
        edit_.objects.push_back({std::move(before), std::move(after)});
    }
}

} // namespace tumble::engine
