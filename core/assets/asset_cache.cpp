#include "core/assets/asset_cache.h"

#include "core/assets/field_store.h"
#include "core/base/hash.h"

#include <algorithm>

namespace tumble::assets {
namespace {

constexpr std::size_t kWorthStoring = 30'000;     // voxels and triangles; fewer are baked as soon as they are written
constexpr std::size_t kMostDecompositions = 4096; // of about 50 KB each

std::uint64_t contentOf(const TriangleMesh& mesh)
{
    Hasher content;
    content.addAll(mesh.vertices);
    content.addAll(mesh.triangles);
    return content.value();
}

} // namespace

Result<ModelPtr> AssetCache::model(const ModelSource& source, const LoadProgress& progress)
{
    const FileStamp stamp = FileStamp::of(source.file);
    const auto isCurrent = [&stamp](const LoadedModel& entry) { return entry.stamp == stamp && !entry.failure; };
    {
        const std::lock_guard lock(mutex_);
        LoadedModel& entry = models_[source];
        entry.first = entry.first.value_or(stamp);
        if (isCurrent(entry)) {
            return entry.model;
        }
    }
    bool cancelled = false;
    const LoadProgress watched = [&](float share) {
        cancelled = cancelled || (progress && !progress(share));
        return !cancelled;
    };
    Result<Model> loaded = source.part.empty() ? loadModel(source, watched) : trees_.part(source, watched);
    if (!loaded && cancelled) { // which says nothing about the file
        return loaded.error();
    }
    const std::lock_guard lock(mutex_);
    LoadedModel& entry = models_[source];
    if (!loaded) {
        entry = {entry.model, stamp, loaded.error(), entry.first};
        return loaded.error();
    }
    if (!isCurrent(entry)) {
        entry = {std::make_shared<const Model>(std::move(*loaded)), stamp, std::nullopt, entry.first};
    }
    return entry.model;
}

Result<ModelPtr> AssetCache::usableModel(const ModelSource& source, const LoadProgress& progress)
{
    const FileStamp stamp = FileStamp::of(source.file);
    std::optional<Error> failure;
    {
        const std::lock_guard lock(mutex_);
        const LoadedModel& entry = models_[source];
        failure = entry.stamp == stamp ? entry.failure : std::nullopt;
    }
    const Result<ModelPtr> current = failure ? *failure : model(source, progress);
    const ModelPtr good = current ? *current : loadedModel(source);
    return good ? Result(good) : current;
}

std::optional<Error> AssetCache::failureOf(const ModelSource& source) const
{
    const std::lock_guard lock(mutex_);
    const auto found = models_.find(source);
    return found != models_.end() ? found->second.failure : std::nullopt;
}

std::optional<FileStamp> AssetCache::firstStampOf(const ModelSource& source) const
{
    const std::lock_guard lock(mutex_);
    const auto found = models_.find(source);
    return found != models_.end() ? found->second.first : std::nullopt;
}

void AssetCache::markStale(const std::filesystem::path& file)
{
    const std::lock_guard lock(mutex_);
    for (auto entry = models_.lower_bound({file}); entry != models_.end() && entry->first.file == file; ++entry) {
        entry->second.stamp.reset();
    }
}

ModelPtr AssetCache::loadedModel(const ModelSource& source) const
{
    const std::lock_guard lock(mutex_);
    const auto found = models_.find(source);
    return found == models_.end() ? nullptr : found->second.model;
}

void AssetCache::keepOnlyModelsOf(const std::set<std::filesystem::path>& files)
{
    trees_.keepOnly(files);
    const std::lock_guard lock(mutex_);
    std::erase_if(models_, [&files](const auto& entry) { return !files.contains(entry.first.file); });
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
    const std::uint64_t content = contentOf(mesh);
    if (BakePtr known = findField(content, options)) {
        return known;
    }
    std::optional<Bake> stored = store_ ? store_->find(content, options) : std::nullopt;
    Result<Bake> baked = stored ? std::move(*stored) : bake(mesh, options, jobs, progress);
    if (!baked) {
        return baked.error();
    }
    if (store_ && !stored && baked->field.values.size() + mesh.triangles.size() >= kWorthStoring) {
        store_->keep(content, options, *baked);
    }
    const std::lock_guard lock(mutex_);
    fields_.push_front({content, options, std::make_shared<const Bake>(std::move(*baked))});
    std::size_t newerBytes = 0;
    for (auto entry = fields_.begin(); entry != fields_.end();) {
        newerBytes += entry->bake->field.values.size() * sizeof(float);
        entry = newerBytes > fieldBudget_ && entry != fields_.begin() ? fields_.erase(entry) : std::next(entry);
    }
    return fields_.front().bake;
}

void AssetCache::forgetFields()
{
    const std::lock_guard lock(mutex_);
    fields_.clear();
}

DecompositionPtr AssetCache::findHulls(std::uint64_t content, const DecomposeOptions& options)
{
    const std::lock_guard lock(mutex_);
    const auto found = hulls_.find({content, options});
    if (found == hulls_.end()) {
        return nullptr;
    }
    found->second.used = ++hullUses_;
    return found->second.decomposition;
}

DecompositionPtr AssetCache::knownHulls(const TriangleMesh& mesh, const DecomposeOptions& options)
{
    return findHulls(contentOf(mesh), options);
}

Result<DecompositionPtr> AssetCache::hulls(const TriangleMesh& mesh, const DecomposeOptions& options, Jobs& jobs,
                                           const Progress& progress)
{
    const std::uint64_t content = contentOf(mesh);
    if (DecompositionPtr known = findHulls(content, options)) {
        return known;
    }
    std::optional<Decomposition> stored = store_ ? store_->findHulls(content, options) : std::nullopt;
    Result<Decomposition> made = stored ? std::move(*stored) : decompose(mesh, options, jobs, progress);
    if (!made) {
        return made.error();
    }
    if (store_ && !stored) {
        store_->keep(content, options, *made);
    }
    const std::lock_guard lock(mutex_);
    if (hulls_.size() >= kMostDecompositions) {
        hulls_.erase(std::ranges::min_element(hulls_, {}, [](const auto& entry) { return entry.second.used; }));
    }
    const KnownHulls fresh{std::make_shared<const Decomposition>(std::move(*made)), ++hullUses_};
    return hulls_.try_emplace({content, options}, fresh).first->second.decomposition;
}

} // namespace tumble::assets
