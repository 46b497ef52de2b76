#pragma once

#include "core/base/triangle_mesh.h"

#include <optional>

namespace tumble::assets {

enum class Primitive : std::uint8_t { Box, Sphere, Capsule, Cylinder };

/// Round ones have their axis along the pose's Y.
struct PrimitiveFit {
    Primitive primitive = Primitive::Box;
    Pose pose{};
    Vec3 size{0.0f};     // of a box
    float radius = 0.0f; // of the others
    float length = 0.0f; // a capsule's is between the centres of its caps

    float volume() const;
};

/// A small primitive that holds all of the mesh. With none chosen, the one of least volume.
PrimitiveFit fitPrimitive(const TriangleMesh& mesh, std::optional<Primitive> chosen);

} // namespace tumble::assets
