#include "core/assets/asset_cache.h"

#include "core/assets/field_store.h"
#include "core/base/hash.h"

namespace tumble::assets {
namespace {

constexpr std::size_t kWorthStoring = 30'000; // voxels and triangles; fewer are baked as soon as they are written

} // namespace

Result<ModelPtr> AssetCache::model(const ModelSource& source, const LoadProgress& progress)
{
    std::error_code ignored; // a missing file gets a stamp that matches none, and loading says why
    const std::pair stamp{std::filesystem::last_write_time(source.file, ignored),
                          std::filesystem::file_size(source.file, ignored)};
    {
        const std::lock_guard lock(mutex_);
        if (const auto found = models_.find(source); found != models_.end() && found->second.stamp == stamp) {
            return found->second.model;
        }
    }
    Result<Model> loaded = source.part.empty() ? loadModel(source, progress) : trees_.part(source, progress);
    if (!loaded) {
        return loaded.error();
    }
    const std::lock_guard lock(mutex_);
    LoadedModel& entry = models_[source];
    if (!entry.model || entry.stamp != stamp) {
        entry = {std::make_shared<const Model>(std::move(*loaded)), stamp};
    }
    return entry.model;
}

ModelPtr AssetCache::loadedModel(const ModelSource& source) const
{
    const std::lock_guard lock(mutex_);
    const auto found = models_.find(source);
    return found == models_.end() ? nullptr : found->second.model;
}

BakePtr AssetCache::findField(std::uint64_t content, const BakeOptions& options)
{
    const std::lock_guard lock(mutex_);
    for (auto entry = fields_.begin(); entry != fields_.end(); ++entry) {
        if (entry->content == content && entry->options == options) {
            fields_.splice(fields_.begin(), fields_, entry);
            return entry->bake;
        }
    }
    return nullptr;
}

Result<BakePtr> AssetCache::field(const TriangleMesh& mesh, const BakeOptions& options, Jobs& jobs,
                                  const Progress& progress)
{
    Hasher content;
    content.addAll(mesh.vertices);
    content.addAll(mesh.triangles);
    if (BakePtr known = findField(content.value(), options)) {
        return known;
    }
    std::optional<Bake> stored = store_ ? store_->find(content.value(), options) : std::nullopt;
    Result<Bake> baked = stored ? std::move(*stored) : bake(mesh, options, jobs, progress);
    if (!baked) {
        return baked.error();
    }
    if (store_ && !stored && baked->field.values.size() + mesh.triangles.size() >= kWorthStoring) {
        store_->keep(content.value(), options, *baked);
    }
    const std::lock_guard lock(mutex_);
    fields_.push_front({content.value(), options, std::make_shared<const Bake>(std::move(*baked))});
    std::size_t newerBytes = 0;
    for (auto entry = fields_.begin(); entry != fields_.end();) {
        newerBytes += entry->bake->field.values.size() * sizeof(float);
        entry = newerBytes > fieldBudget_ && entry != fields_.begin() ? fields_.erase(entry) : std::next(entry);
    }
    return fields_.front().bake;
}

} // namespace tumble::assets
