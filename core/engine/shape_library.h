#pragma once

#include "core/assets/asset_cache.h"
#include "core/scene/components.h"
#include "physics/shapes/geometry.h"

#include <unordered_map>

namespace tumble::engine {

assets::ModelSource modelSourceOf(const scene::Shape& shape);
assets::BakeOptions bakeOptionsOf(const scene::Sdf& sdf);

/// Whether a mesh shape collides as its convex hull rather than as its triangles.
bool collidesAsHull(const scene::Shape& shape, bool dynamic);

/// Makes models, colliders and fields from shape components, each once. One library serves a whole program, and any
/// thread may use it. A field baked through `assets()` from a model's mesh is the one that a run then finds.
class ShapeLibrary {
public:
    assets::AssetCache& assets() { return assets_; }

    /// The model of a mesh shape, loaded if need be. The error starts with `shape.file`.
    Result<assets::ModelPtr> model(const scene::Shape& shape);

    /// Equal shapes share one collider. The error starts with the field, such as `shape.points`.
    Result<physics::ShapePtr> collider(const scene::Shape& shape, const Mat3& stretch, bool dynamic);

    /// The field of a mesh or hull shape, unstretched. With no settings, its voxels suit particles `spacing` apart.
    Result<assets::BakePtr> field(const scene::Shape& shape, const std::optional<scene::Sdf>& sdf, float spacing,
                                  Jobs& jobs, const assets::Progress& progress);

private:
    struct Entry {
        physics::ShapePtr collider;
        assets::ModelPtr model; // keeps alive the address that is part of the key
    };

    assets::AssetCache assets_;
    std::mutex mutex_;
    std::unordered_map<std::string, Entry> colliders_;
    std::size_t addedSincePruning_ = 0; // in vertices, or one for a primitive
};

} // namespace tumble::engine
