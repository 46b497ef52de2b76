#include "core/engine/variant_view.h"

#include "core/base/hash.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace tumble::engine {

void VariantView::setHidden(std::unordered_map<std::string, bool> hidden)
{
    hidden_ = std::move(hidden);
    base_.reset();
}

void VariantView::apply(const scene::Edit& edit)
{
    if (const Result<scene::ChangeSet> changes = document_.apply(edit)) {
        view_.update(document_.scene(), *changes);
    }
}

render::RenderFrame VariantView::frame(const Moment& moment, const ViewOptions& options)
{
    const RunScene& wanted = *moment.frame->runScene;
    const scene::Scene& shown = document_.scene();
    std::vector<scene::ObjectPtr> objects = wanted.animated;
    if (std::exchange(base_, wanted.base) != wanted.base) {
        apply(scene::matchScene(shown, *base_));
        for (const auto& [id, hidden] : hidden_) {
            const scene::ObjectPtr object = shown.find(id);
            if (object && object->hidden != hidden &&
                std::ranges::none_of(wanted.animated, [&](const auto& other) { return other->id == object->id; })) {
                objects.push_back(object);
            }
        }
    }
    scene::Edit edit;
    for (const scene::ObjectPtr& object : objects) {
        scene::Object next = *object;
        next.hidden = hidden_.contains(next.id) ? hidden_.at(next.id) : next.hidden;
        if (const scene::ObjectPtr now = shown.find(next.id); now && *now != next) {
            edit.objects.push_back({now, std::make_shared<const scene::Object>(std::move(next))});
        }
    }
    if (!edit.objects.empty()) {
        apply(edit);
    }
    return view_.ownFrame(moment, options);
}

void addGhost(std::vector<render::Instance> ghost, render::RenderFrame& frame)
{
    const auto placeOf = [](const render::Instance& instance) {
        Hasher hasher;
        hasher.add(instance.transform);
        return hasher.value();
    };
    std::unordered_set<std::uint64_t> taken;
    for (const render::Instance& instance : frame.instances) {
        taken.insert(placeOf(instance));
    }
    for (render::Instance& instance : ghost) {
        // Cloth and rope move by their vertices.
        if (instance.mesh->fleeting || !taken.contains(placeOf(instance))) {
            instance.color = glm::mix(instance.color, Vec3(0.8f, 0.9f, 1.0f), 0.3f);
            instance.finish.opacity *= 0.5f;
            instance.isStatic = false;
            frame.instances.push_back(std::move(instance));
        }
    }
}

} // namespace tumble::engine
