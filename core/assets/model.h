#pragma once

#include "core/assets/mesh_health.h"
#include "core/base/result.h"

#include <glm/gtc/type_precision.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

namespace tumble::assets {

/// Where a model is, and how to read its numbers.
struct ModelSource {
    std::filesystem::path file;
    std::optional<float> unit{}; // metres per unit of the file; none: as the file states, or else metres
    bool zUp = false;
    std::string part{}; // a key of ModelTree::parts; empty: the whole model

    auto operator<=>(const ModelSource&) const = default;
};

/// The bytes of an image file, such as a PNG or a JPEG. Empty for one that is missing.
using ImageBytes = std::shared_ptr<const std::string>;

struct ModelVertex {
    Vec3 position{0.0f};
    Vec3 normal{0.0f};
    Vec2 uv{0.0f};          // (0, 0) is the image's top left corner
    glm::u8vec4 color{255}; // sRGB

    bool operator==(const ModelVertex&) const = default;
};

/// A material but for its base colour, with the meanings that glTF gives.
struct ModelFinish {
    float metalness = 0.0f;
    float roughness = 0.5f;
    float opacity = 1.0f;
    Vec3 glow{0.0f};     // linear
    float cutoff = 0.0f; // of the texture's alpha
    bool blends = false; // by the texture's alpha
    float normalScale = 1.0f;
    ImageBytes normalTexture;
    ImageBytes metalRoughTexture;
    ImageBytes glowTexture;
    ImageBytes occlusionTexture;
};

/// The triangles of one material.
struct ModelPart {
    std::vector<ModelVertex> vertices;
    std::vector<std::uint32_t> indices;
    Vec3 color{1.0f};                  // sRGB; multiplies the texture
    bool plain = true;                 // the file gave neither colour nor texture
    ImageBytes texture;                // may be null
    std::optional<ModelFinish> finish; // none: the file has no material for it
};

/// Metres, +Y up, with the transforms of the file's nodes applied.
struct Model {
    std::vector<ModelPart> parts;
    std::shared_ptr<const TriangleMesh> mesh; // all parts, welded and facing outward
    Aabb bounds;
    MeshHealth health;
    std::vector<std::string> warnings; // about side files; the health has its own
    bool divisible = false;            // the file places several meshes or has physics, so its tree says more
};

using ModelPtr = std::shared_ptr<const Model>;

/// Is told the share done, from 0 to 1, many times a second. Returning false cancels.
using LoadProgress = std::function<bool(float)>;

/// Reads the whole of a model in any format that Assimp knows, in a child process. The error names the file.
Result<Model> loadModel(const ModelSource& source, const LoadProgress& progress = {});

/// A sentence that suggests another unit when the model's size makes metres unlikely; otherwise empty.
std::string unitDoubt(const ModelSource& source, const Model& model);

} // namespace tumble::assets
