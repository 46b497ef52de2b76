#pragma once

#include "core/assets/bake.h"
#include "core/assets/model_tree.h"

#include <list>
#include <map>
#include <mutex>

namespace tumble::assets {

class FieldStore;
using BakePtr = std::shared_ptr<const Bake>;

/// Models and baked fields in memory, shared between threads. No call waits for another thread's load or bake.
class AssetCache {
public:
    /// The fields used longest ago are let go once all of them together pass the budget.
    explicit AssetCache(std::size_t fieldBudgetBytes = std::size_t{1} << 30) : fieldBudget_(fieldBudgetBytes) {}

    /// From now on fields are also kept there, for later programs. Call it before other threads use the cache.
    void keepFieldsIn(std::shared_ptr<const FieldStore> store) { store_ = std::move(store); }

    /// Loads the model, unless it is here and its file has not changed since.
    Result<ModelPtr> model(const ModelSource& source, const LoadProgress& progress = {});
    ModelTrees& trees() { return trees_; }
    /// The model as last loaded, or null. It never touches the disk.
    ModelPtr loadedModel(const ModelSource& source) const;

    /// Bakes the field, unless one of a mesh with the same content and options is here or in the store.
    Result<BakePtr> field(const TriangleMesh& mesh, const BakeOptions& options, Jobs& jobs,
                          const Progress& progress = {});

private:
    struct LoadedModel {
        ModelPtr model;
        std::pair<std::filesystem::file_time_type, std::uintmax_t> stamp;
    };

    struct BakedField {
        std::uint64_t content = 0;
        BakeOptions options;
        BakePtr bake;
    };

    BakePtr findField(std::uint64_t content, const BakeOptions& options);

    std::size_t fieldBudget_;
    std::shared_ptr<const FieldStore> store_; // may be null
    mutable std::mutex mutex_;
    std::map<ModelSource, LoadedModel> models_;
    ModelTrees trees_;
    std::list<BakedField> fields_; // most recently used first
};

} // namespace tumble::assets
