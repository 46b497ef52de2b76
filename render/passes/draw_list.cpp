#include "render/passes/draw_list.h"

#include <algorithm>

namespace tumble::render {
namespace {

/// The coarsest that strays by less than the preset allows.
const MeshPtr& levelOfDetail(const Instance& instance, const Sphere& sphere, const View& view)
{
    const MeshPtr* mesh = &instance.mesh;
    if (!(*mesh)->coarser || !view.settings.levelsOfDetail) {
        return *mesh;
    }
    const float scale = 2.0f * sphere.radius / glm::length((*mesh)->bounds.size());
    const float pixelsPerUnit = scale * view.height * view.culling.magnification(sphere);
    while ((*mesh)->coarser && (*mesh)->coarser->error * pixelsPerUnit < view.preset.allowedError) {
        mesh = &(*mesh)->coarser;
    }
    return *mesh;
}

void add(Batch& batch, std::uint32_t number, bool seen, unsigned cascades)
{
    if (seen) {
        batch.seen.emplace_back(number, 0);
    }
    for (int cascade = 0; cascades != 0; ++cascade, cascades >>= 1) {
        if ((cascades & 1U) != 0) {
            batch.casting.emplace_back(number, cascade);
        }
    }
}

} // namespace

DrawList::DrawList(std::span<const Instance> instances, std::span<const Sphere> spheres, const StaticBatches& statics,
                   const View& view)
{
    constexpr float kLeastOpacityOfCaster = 0.5f;
    std::vector<std::pair<bool, unsigned>> needed(statics.batches().size()); // seen, and in which cascades
    std::vector<Pane> panes;
    for (std::uint32_t i = 0; i < instances.size(); ++i) {
        const Instance& instance = instances[i];
        const Sphere& sphere = spheres[i];
        const bool seen = view.settings.culling ? view.culling.touches(sphere) : sphere.radius >= 0.0f;
        const bool casts = sphere.radius >= 0.0f && instance.finish.opacity >= kLeastOpacityOfCaster;
        const unsigned cascades = casts ? view.cascadesOf(sphere) : 0;
        const int home = statics.batchOf(i);
        ++(seen ? visible : culled);
        merged += home >= 0 ? 1 : 0;
        if (!seen && cascades == 0) {
            continue;
        }
        const MeshPtr& mesh = levelOfDetail(instance, sphere, view);
        if (seen && (instance.selected || instance.hovered)) {
            batchFor(mesh, instance).outlined.emplace_back(i, instance.selected ? 1.0f : 0.5f);
            outlined.add(Aabb{sphere.center - sphere.radius, sphere.center + sphere.radius});
        }
        if (home >= 0) {
            needed[home] = {needed[home].first || seen, needed[home].second | cascades};
            continue;
        }
        const bool isPane = seen && instance.finish.isSeenThrough() && view.settings.mode == ViewMode::Shaded;
        if (isPane) {
            const Vec3 place = view.camera.pose.toLocal(sphere.center);
            panes.push_back({view.camera.isOrthographic() ? -place.z : glm::length(place), i, &mesh});
        }
        add(batchFor(mesh, instance), i, seen && !isPane, cascades);
    }
    for (std::size_t i = 0; i < needed.size(); ++i) {
        const StaticBatches::Merged& batch = statics.batches()[i];
        add(batchFor(batch.mesh, instances[batch.first]), 0, needed[i].first, needed[i].second);
    }
    addGlass(instances, panes);
}

Batch& DrawList::batchFor(const MeshPtr& mesh, const Instance& instance)
{
    const Key key{mesh.get(), instance.texture.get(), instance.finish.maps.get(), isMirrored(instance)};
    auto& [known, place] = recent_[Hash()(key) % recent_.size()];
    if (known != key) {
        known = key;
        place = places_.try_emplace(key, batches.size()).first->second;
        if (place == batches.size()) {
            batches.push_back({&mesh, &instance, key.mirrored});
        }
    }
    return batches[place];
}

void DrawList::addGlass(std::span<const Instance> instances, std::vector<Pane>& panes)
{
    std::stable_sort(panes.begin(), panes.end(), [](const Pane& a, const Pane& b) { return a.distance > b.distance; });
    for (const Pane& pane : panes) {
        const Instance& instance = instances[pane.number];
        if (glass.empty() || *glass.back().mesh != *pane.mesh || glass.back().sample->texture != instance.texture ||
            glass.back().sample->finish.maps != instance.finish.maps) {
            glass.push_back({pane.mesh, &instance});
        }
        // The far side, and then the near one. A sheet shows only one of them, which has all of its opacity.
        const bool sheet = (*pane.mesh)->twoSided;
        glass.back().seen.insert(glass.back().seen.end(), {{pane.number, sheet ? 2 : 0}, {pane.number, sheet ? 3 : 1}});
    }
}

} // namespace tumble::render
