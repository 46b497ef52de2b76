#pragma once

#include "core/base/triangle_mesh.h"

#include <glm/gtc/type_precision.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace tumble::render {

struct Vertex {
    Vec3 position{0.0f};
    Vec3 normal{0.0f, 1.0f, 0.0f};
    Vec2 uv{0.0f};          // (0, 0) is the picture's top left, as in glTF
    glm::u8vec4 color{255}; // sRGB; multiplies the instance's
    float part = 0.0f;      // in a merged mesh, the number of the instance that it is from
};

/// Triangles wind counter-clockwise seen from outside.
struct Mesh {
    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{};
    Aabb bounds{};
    bool twoSided = false;  // for sheets and open meshes, whose back faces must not be culled
    bool showsSpin = false; // drawn in slightly different quarters, since a plain round thing hides its turning
    bool bevelled = false;  // a unit box, whose edges are shaded as if they were slightly rounded

    /// Fewer triangles, for instances that are small on the screen. It may have a coarser one in turn.
    std::shared_ptr<const Mesh> coarser{};
    float error = 0.0f; // how far it strays from the finest level, in its own units

    /// It is made anew for most pictures, as cloth and rope are.
    bool fleeting = false;
};

/// A picture in any format that Qt reads: `bytes` if there are any, else the file. A damaged one shows as a checker,
/// with a warning, and one with neither file nor bytes as a checker alone.
struct Texture {
    std::string file; // also its name in warnings
    std::vector<std::uint8_t> bytes;
};

// The renderer uploads a mesh or texture once per pointer and batches instances by pointer, so make each once and
// share it. The upload is dropped when the last pointer is.
using MeshPtr = std::shared_ptr<const Mesh>;
using TexturePtr = std::shared_ptr<const Texture>;

/// Works out the bounds.
MeshPtr makeMesh(std::vector<Vertex> vertices, std::vector<std::uint32_t> indices, bool twoSided = false);

/// One normal per face.
MeshPtr flatShadedMesh(const TriangleMesh& mesh, bool twoSided = false);

// Primitives are centred on the origin with their axis along Y. Size them with the instance's transform.

MeshPtr sphereMesh();   // radius 1
MeshPtr boxMesh();      // 1 × 1 × 1
MeshPtr cylinderMesh(); // radius 1, length 1
MeshPtr coneMesh();     // radius 1, length 1, tip up

/// Radius 1, with `length` between the cap centres. Scale it by the radius, and share one mesh per length ÷ radius.
MeshPtr capsuleMesh(float length);

} // namespace tumble::render
