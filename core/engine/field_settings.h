#pragma once

#include "core/assets/bake.h"
#include "core/scene/components.h"

namespace tumble::engine {

/// The frame that a stretched shape's field is baked in. Distances do not survive an uneven scale, and water on them
/// would never rest. What it gives is rounded, so that dragging a scale does not bake again and again.
struct FieldFrame {
    explicit FieldFrame(const Mat3& stretch);

    /// The particle spacing in it, for choosing voxels.
    float spacingWithin(float spacing) const;
    /// The bake's warnings, and one for a shell that is too thick for particles `spacing` apart.
    std::vector<std::string> remarksOn(const assets::Bake& bake, float spacing) const;

    float scale; // the largest, which is left out of the field
    Vec3 aspect; // the proportions that the shape is baked in
};

std::shared_ptr<const TriangleMesh> inProportions(std::shared_ptr<const TriangleMesh> mesh, Vec3 aspect);

/// For a mesh with these bounds that is then squeezed to `aspect`. Its thinnest way keeps its detail.
assets::BakeOptions bakeOptionsOf(const scene::Sdf& sdf, const Aabb& bounds, Vec3 aspect);
/// For a field that nobody chose one for, among particles `spacing` apart in the mesh's frame.
int defaultResolution(const TriangleMesh& mesh, float spacing);
/// The least settings that are as fine as a run would choose for the mesh by itself.
scene::Sdf defaultSdf(const std::shared_ptr<const TriangleMesh>& mesh, const FieldFrame& frame, float spacing);

} // namespace tumble::engine
