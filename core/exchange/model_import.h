#pragma once

#include "core/engine/shape_library.h"
#include "core/scene/part.h"

namespace tumble::exchange {

struct ImportRequest {
    scene::Shape shape{}; // a mesh shape of the whole file
    bool dynamic = false; // ignored for a file that has physics of its own
    bool merge = false;   // makes one shape of any file
};

struct Imported {
    scene::Part part; // with one object on top, which is the first
    bool hasPhysics = false;
    std::optional<scene::CombineRule> restitutionCombine;
    std::optional<Vec3> gravity;

    // Of all that is drawn, with each instance counted.
    std::size_t triangles = 0;
    Aabb bounds;
    assets::MeshHealth health;
    std::string unitDoubt; // as assets::unitDoubt

    std::vector<std::string> warnings; // but for those that checking the objects gives; they do not name the file

    /// The world with the rule and the gravity that the file states.
    scene::WorldSettings appliedTo(scene::WorldSettings world) const;
};

/// Makes objects of a model. A glTF with physics keeps its bodies, colliders and joints. Any other static model with
/// several meshes gives an object for each node, and instances share their mesh; the rest become one shape. The library
/// holds all that the objects name afterwards. The error names the file.
Result<Imported> importModel(const ImportRequest& request, engine::ShapeLibrary& library,
                             const assets::LoadProgress& progress = {});

} // namespace tumble::exchange
