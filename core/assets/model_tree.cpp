#include "core/assets/model_tree.h"

#include "core/assets/reader_process.h"

namespace tumble::assets {

Result<ModelTree> loadModelTree(const ModelSource& source, const LoadProgress& progress)
{
    return askReader(source, Reading::Tree, progress);
}

ModelTrees::Stamps ModelTrees::stampsOf(const ModelTree& tree)
{
    Stamps stamps;
    for (const std::filesystem::path& file : tree.files) {
        stamps.push_back(FileStamp::of(file));
    }
    return stamps;
}

Result<ModelTreePtr> ModelTrees::tree(ModelSource source, const LoadProgress& progress)
{
    source.part.clear();
    {
        const std::lock_guard lock(mutex_);
        const auto found = trees_.find(source);
        if (found != trees_.end() && found->second.second == stampsOf(*found->second.first)) {
            return found->second.first;
        }
    }
    Result<ModelTree> loaded = loadModelTree(source, progress);
    if (!loaded) {
        return loaded.error();
    }
    const auto shared = std::make_shared<const ModelTree>(std::move(*loaded));
    const std::lock_guard lock(mutex_);
    trees_[source] = {shared, stampsOf(*shared)};
    return shared;
}

Result<Model> ModelTrees::part(const ModelSource& source, const LoadProgress& progress)
{
    const Result<ModelTreePtr> loaded = tree(source, progress);
    if (!loaded) {
        return loaded.error();
    }
    const auto& parts = (*loaded)->parts;
    const auto found = parts.find(source.part);
    if (found == parts.end()) {
        const std::string hint = parts.empty() ? "" : "; its first is \"" + parts.begin()->first + '"';
        return Error{"it has no part \"" + source.part + '"' + hint}.at(source.file.string());
    }
    return *found->second;
}

void ModelTrees::keepOnly(const std::set<std::filesystem::path>& files)
{
    const std::lock_guard lock(mutex_);
    std::erase_if(trees_, [&files](const auto& entry) { return !files.contains(entry.first.file); });
}

} // namespace tumble::assets
