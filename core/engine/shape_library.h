#pragma once

#include "core/assets/asset_cache.h"
#include "core/engine/field_settings.h"
#include "physics/shapes/stand_ins.h"

#include <unordered_map>

namespace tumble::engine {

assets::ModelSource modelSourceOf(const scene::Shape& shape);
assets::DecomposeOptions decomposeOptionsOf(const scene::Shape& shape);

/// What a mesh shape collides as, with `auto` settled.
scene::MeshCollider meshColliderOf(const scene::Shape& shape, bool dynamic);
bool isDecomposed(const scene::Shape& shape, bool dynamic);

/// The primitive that a model collides as, in its frame; none for any other collider.
struct FittedShape {
    scene::Shape shape;
    Pose pose;
};
std::optional<FittedShape> fittedShapeOf(const TriangleMesh& mesh, scene::MeshCollider collider);

/// Makes models, colliders and fields from shape components, each once. One library serves a whole program, and any
/// thread may use it. A field baked through `assets()` from a model's mesh is the one that a run then finds.
class ShapeLibrary {
public:
    assets::AssetCache& assets() { return assets_; }

    /// The model of a mesh shape, loaded if need be; the last good version while its file is gone or damaged. The error
    /// starts with `shape.file`.
    Result<assets::ModelPtr> model(const scene::Shape& shape);

    /// All that a shape collides as, in its stretched frame: one collider, or the hulls of a decomposed model. Equal
    /// shapes share them. The error starts with the field, such as `shape.points`.
    Result<std::vector<physics::PosedShape>> colliders(const scene::Shape& shape, const Mat3& stretch, bool dynamic);
    /// The shape in one piece, for its mass and bounds. A model that has stand-ins is its convex hull here.
    Result<physics::ShapePtr> collider(const scene::Shape& shape, const Mat3& stretch, bool dynamic);

    /// The hulls of a mesh shape, unstretched. Making them takes seconds.
    Result<assets::DecompositionPtr> hulls(const scene::Shape& shape, const assets::Progress& progress = {});
    /// Whether `colliders` would have to wait for that.
    bool lacksHulls(const scene::Shape& shape, bool dynamic);

    /// The field of a mesh or hull shape that is scaled by `aspect`. With no settings, its voxels suit particles
    /// `spacing` apart.
    Result<assets::BakePtr> field(const scene::Shape& shape, const std::optional<scene::Sdf>& sdf, float spacing,
                                  Jobs& jobs, const assets::Progress& progress, Vec3 aspect = Vec3(1.0f));

    /// For when another scene is opened: lets go of all fields, and of the models and colliders of other files. What is
    /// in use lives on with its users.
    void keepOnlyModelsOf(const std::set<std::filesystem::path>& files);

private:
    struct Entry {
        std::vector<physics::PosedShape> colliders;
        assets::ModelPtr model;     // keeps alive the address that is part of the key
        std::filesystem::path file; // of the model

        bool isUnused() const { return colliders[0].shape.use_count() == 1; }
    };

    Result<std::vector<physics::PosedShape>> makeColliders(const scene::Shape& shape, const Mat3& stretch,
                                                           const assets::ModelPtr& model, scene::MeshCollider kind);

    assets::AssetCache assets_;
    std::mutex mutex_;
    std::unordered_map<std::string, Entry> colliders_;
    std::size_t addedSincePruning_ = 0; // in vertices
};

} // namespace tumble::engine
