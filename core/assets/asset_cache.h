#pragma once

#include "core/assets/decomposition.h"
#include "core/assets/model_tree.h"

#include <list>
#include <map>
#include <mutex>

namespace tumble::assets {

class FieldStore;
using BakePtr = std::shared_ptr<const Bake>;
using DecompositionPtr = std::shared_ptr<const Decomposition>;

/// Models, baked fields and decompositions in memory, shared between threads. No call waits for another thread's work.
class AssetCache {
public:
    /// The fields used longest ago are let go once all of them together pass the budget.
    explicit AssetCache(std::size_t fieldBudgetBytes = std::size_t{1} << 30) : fieldBudget_(fieldBudgetBytes) {}

    /// From now on fields and hulls are also kept there, for later programs. Call it before other threads use the
    /// cache.
    void keepFieldsIn(std::shared_ptr<const FieldStore> store) { store_ = std::move(store); }

    /// Loads the model, unless it is here and its file has not changed since.
    Result<ModelPtr> model(const ModelSource& source, const LoadProgress& progress = {});
    /// The same, but while the file is gone or damaged it gives the last good version, and does not read it again.
    Result<ModelPtr> usableModel(const ModelSource& source, const LoadProgress& progress = {});
    /// Why the last try at loading it failed, if it did.
    std::optional<Error> failureOf(const ModelSource& source) const;
    /// Of the file as it was when the model was first asked for, if it was.
    std::optional<FileStamp> firstStampOf(const ModelSource& source) const;
    ModelTrees& trees() { return trees_; }
    /// Has the file's models loaded again when they are next wanted, as after a change to a side file.
    void markStale(const std::filesystem::path& file);
    /// The model as last loaded, or null. It never touches the disk.
    ModelPtr loadedModel(const ModelSource& source) const;
    /// Lets go of the models of all other files. Those in use live on with their users.
    void keepOnlyModelsOf(const std::set<std::filesystem::path>& files);

    /// Bakes the field, unless one of a mesh with the same content and options is here or in the store.
    Result<BakePtr> field(const TriangleMesh& mesh, const BakeOptions& options, Jobs& jobs,
                          const Progress& progress = {});
    /// Lets go of the fields in memory. Those in use live on with their users.
    void forgetFields();

    /// Decomposes the mesh, unless that was done to the same content with the same options, here or in the store.
    Result<DecompositionPtr> hulls(const TriangleMesh& mesh, const DecomposeOptions& options, Jobs& jobs,
                                   const Progress& progress = {});
    /// Null unless it is in memory.
    DecompositionPtr knownHulls(const TriangleMesh& mesh, const DecomposeOptions& options);

private:
    struct LoadedModel {
        ModelPtr model; // the last good one
        std::optional<FileStamp> stamp;
        std::optional<Error> failure; // of the version with that stamp
        std::optional<FileStamp> first;
    };

    struct KnownHulls {
        DecompositionPtr decomposition;
        std::uint64_t used = 0;
    };

    struct BakedField {
        std::uint64_t content = 0;
        BakeOptions options;
        BakePtr bake;
    };

    DecompositionPtr findHulls(std::uint64_t content, const DecomposeOptions& options);
    BakePtr findField(std::uint64_t content, const BakeOptions& options);

    std::size_t fieldBudget_;
    std::shared_ptr<const FieldStore> store_; // may be null
    mutable std::mutex mutex_;
    std::map<ModelSource, LoadedModel> models_;
    ModelTrees trees_;
    std::list<BakedField> fields_; // most recently used first
    std::map<std::pair<std::uint64_t, DecomposeOptions>, KnownHulls> hulls_;
    std::uint64_t hullUses_ = 0;
};

} // namespace tumble::assets
