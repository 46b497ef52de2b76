#include "editor/dialogs/file_watch.h"

#include "core/assets/side_files.h"
#include "core/engine/linked_files.h"
#include "core/engine/plan.h"
#include "core/engine/sim_frame.h"

namespace tumble::editor {
namespace {

namespace fs = std::filesystem;

} // namespace

FileWatch::Needs FileWatch::Needs::of(const scene::Scene& scene)
{
    Needs needs;
    for (const scene::ObjectPtr& object : scene.objects()) {
        std::ranges::copy(engine::modelsOf(*object), std::inserter(needs.models, needs.models.end()));
        std::ranges::copy(engine::picturesOf(*object), std::inserter(needs.pictures, needs.pictures.end()));
        const std::optional<scene::Shape>& shape = object->shape;
        if (shape && shape->type == scene::ShapeType::Mesh &&
            engine::isDecomposed(*shape, engine::isDynamic(engine::carrierOf(scene, object->id)))) {
            needs.decomposed.try_emplace({engine::modelSourceOf(*shape), engine::decomposeOptionsOf(*shape)}, *shape);
        }
    }
    return needs;
}

bool FileWatch::hasChanged(const fs::path& file, bool incomplete, std::optional<FileStamp> first)
{
    const auto [entry, isNew] = watched_.try_emplace(file);
    Watched& watched = entry->second;
    const auto addSideFiles = [&file](Stamps& stamps) {
        for (const fs::path& side : assets::sideFilesOf(file)) {
            stamps.try_emplace(side, FileStamp::of(side));
        }
    };
    Stamps now{{file, FileStamp::of(file)}};
    for (const auto& [known, stamp] : watched.seen) {
        now.try_emplace(known, FileStamp::of(known));
    }
    std::error_code ignored;
    const fs::file_time_type written = fs::last_write_time(file.parent_path(), ignored);
    if (const bool newFiles = std::exchange(watched.folderWritten, written) != written;
        isNew || (incomplete && newFiles)) {
        addSideFiles(now);
    }
    if (isNew) {
        watched.loaded = now;
        watched.loaded[file] = first.value_or(now[file]);
    }
    // A program may take several writes, so a change counts once it has stood for one look.
    if (std::exchange(watched.seen, now) != now || now == watched.loaded) {
        return false;
    }
    addSideFiles(watched.seen);
    watched.loaded = watched.seen;
    return true;
}

FileWatch::News FileWatch::look(const std::shared_ptr<const Needs>& needs, engine::ShapeLibrary& library,
                                const assets::Progress& progress)
{
    assets::AssetCache& cache = library.assets();
    std::map<fs::path, bool> incomplete;
    std::map<fs::path, std::optional<FileStamp>> first;
    for (const assets::ModelSource& source : needs->models) {
        const assets::ModelPtr model = cache.loadedModel(source);
        incomplete[source.file] |= !model || !model->warnings.empty() || cache.failureOf(source);
        first[source.file] = first[source.file] ? first[source.file] : cache.firstStampOf(source);
    }
    News news;
    for (const auto& [file, lacksSideFiles] : incomplete) {
        if (hasChanged(file, lacksSideFiles, first[file])) {
            news.changed.insert(file);
            cache.markStale(file);
        }
        if (watched_[file].loaded[file] == FileStamp{}) {
            news.missing.insert(file);
        }
    }
    std::ranges::copy_if(needs->pictures, std::inserter(news.changed, news.changed.end()),
                         [this](const fs::path& file) { return hasChanged(file, false); });
    for (const assets::ModelSource& source : needs->models) {
        if (news.changed.contains(source.file)) {
            std::ignore = cache.usableModel(source, progress); // the check of its objects reports a failure
        }
    }
    if (std::exchange(prepared_, needs) != needs || !news.changed.empty()) {
        for (const auto& [key, shape] : needs->decomposed) {
            news.newHulls = (library.lacksHulls(shape, true) && library.hulls(shape, progress)) || news.newHulls;
        }
    }
    return news;
}

} // namespace tumble::editor
