#include "core/assets/model_material.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace tumble::assets {
namespace {

/// Assimp's keys are macros for these three arguments.
std::optional<float> number(const aiMaterial& material, const char* key, unsigned type, unsigned index)
{
    float value = 0.0f;
    return material.Get(key, type, index, value) == AI_SUCCESS && std::isfinite(value) ? std::optional(value)
                                                                                       : std::nullopt;
}

std::optional<Vec4> color(const aiMaterial& material, const char* key, unsigned type, unsigned index)
{
    aiColor4D value;
    if (material.Get(key, type, index, value) != AI_SUCCESS || !isFinite({value.r, value.g, value.b})) {
        return std::nullopt;
    }
    return glm::clamp(Vec4(value.r, value.g, value.b, value.a), 0.0f, 1.0f);
}

void applyGltfAlpha(const aiMaterial& material, float alpha, ModelFinish& finish)
{
    aiString mode;
    material.Get(AI_MATKEY_GLTF_ALPHAMODE, mode);
    if (mode == aiString("BLEND")) {
        finish.opacity = alpha;
        finish.blends = true;
    } else if (mode == aiString("MASK")) {
        finish.cutoff = number(material, AI_MATKEY_GLTF_ALPHACUTOFF).value_or(0.5f) / std::max(alpha, 1e-3f);
    }
    // Glass that passes all light would otherwise have no colour at all.
    constexpr float kClearest = 0.85f;
    finish.opacity *= 1.0f - kClearest * number(material, AI_MATKEY_TRANSMISSION_FACTOR).value_or(0.0f);
}

} // namespace

void applyMaterial(const aiMaterial& material, bool gltf, const std::function<ImageBytes(const char*)>& image,
                   ModelPart& part)
{
    const auto picture = [&](aiTextureType type) -> ImageBytes {
        aiString name;
        return material.GetTexture(type, 0, &name) == AI_SUCCESS ? image(name.C_Str()) : nullptr;
    };
    part.texture = picture(aiTextureType_DIFFUSE);
    const std::optional<Vec4> base = color(material, AI_MATKEY_COLOR_DIFFUSE);
    // Only glTF multiplies a texture by the colour; elsewhere the texture replaces it.
    if (base && (gltf || !part.texture)) {
        part.color = gltf ? glm::convertLinearToSRGB(Vec3(*base)) : Vec3(*base);
    }
    part.plain = !base && !part.texture;

    ModelFinish& finish = part.finish.emplace();
    finish.normalTexture = picture(aiTextureType_NORMALS);
    finish.glowTexture = picture(aiTextureType_EMISSIVE);
    const Vec3 glow = color(material, AI_MATKEY_COLOR_EMISSIVE).value_or(Vec4(0.0f));
    finish.glow = gltf ? glow : finish.glowTexture ? Vec3(1.0f) : glm::convertSRGBToLinear(glow);
    finish.metalness = number(material, AI_MATKEY_METALLIC_FACTOR).value_or(0.0f);
    // A Phong exponent n has a highlight as wide as that of a roughness of (2 / (n + 2))^¼.
    const float exponent = std::max(number(material, AI_MATKEY_SHININESS).value_or(0.0f), 0.0f);
    finish.roughness = number(material, AI_MATKEY_ROUGHNESS_FACTOR).value_or(std::pow(2.0f / (exponent + 2.0f), 0.25f));
    if (gltf) {
        finish.metalRoughTexture = picture(aiTextureType_UNKNOWN);
        finish.occlusionTexture = picture(aiTextureType_LIGHTMAP);
        finish.normalScale = number(material, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0)).value_or(1.0f);
        applyGltfAlpha(material, base ? base->a : 1.0f, finish);
    } else if (const float opacity = number(material, AI_MATKEY_OPACITY).value_or(1.0f); opacity > 0.0f) {
        finish.opacity = opacity; // some exporters write zero for what is solid
    }
    for (float* share : {&finish.metalness, &finish.roughness, &finish.opacity}) {
        *share = std::clamp(*share, 0.0f, 1.0f);
    }
}

} // namespace tumble::assets
