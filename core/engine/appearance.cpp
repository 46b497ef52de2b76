#include "core/engine/appearance.h"

#include "core/base/hash.h"
#include "render/frame/levels_of_detail.h"

#include <glm/gtc/color_space.hpp>

#include <fstream>

namespace tumble::engine {
namespace {

constexpr float kHoleAlpha = 0.25f; // low, so that a picture that is faint all over does not vanish

/// Of a PNG: by its colour type, or a transparency chunk before its pixels.
bool hasAlpha(const std::filesystem::path& file)
{
    constexpr std::size_t kColorType = 25;
    std::string start(1 << 16, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start.starts_with("\x89PNG") && ((start[kColorType] & 4) != 0 || start.find("tRNS") < start.find("IDAT"));
}

} // namespace

Vec3 paletteColor(std::size_t number)
{
    static const std::array kPalette{Vec3(0.91f, 0.34f, 0.29f), Vec3(0.22f, 0.56f, 0.87f), Vec3(0.98f, 0.76f, 0.23f),
                                     Vec3(0.33f, 0.72f, 0.42f), Vec3(0.62f, 0.44f, 0.83f), Vec3(0.96f, 0.56f, 0.22f),
                                     Vec3(0.20f, 0.73f, 0.73f), Vec3(0.92f, 0.47f, 0.65f)};
    return kPalette[number % kPalette.size()];
}

render::Instance usualAppearance(const scene::Object& object, const scene::Object& carrier)
{
    // What moves is colourful and glossy, and what stays is pale and matt, unless everyone knows its material.
    static const std::map<std::string, render::Instance> kKnown{
        {"wood", {.color = {0.80f, 0.60f, 0.37f}, .finish = {.roughness = 0.6f}}},
        {"steel", {.color = {0.76f, 0.78f, 0.81f}, .finish = {.metalness = 1.0f, .roughness = 0.25f}}},
        {"rubber", {.color = {0.22f, 0.22f, 0.25f}, .finish = {.roughness = 0.8f}}},
        {"ice", {.color = {0.76f, 0.90f, 0.97f}, .finish = {.roughness = 0.1f, .opacity = 0.7f}}}};
    if (const auto known = kKnown.find(object.materialName); known != kKnown.end()) {
        return known->second;
    }
    if (object.shape->type == scene::ShapeType::Plane) {
        return {.color = render::GroundPlane{}.color, .finish = render::GroundPlane{}.finish};
    }
    if (!carrier.body || carrier.body->type == scene::BodyType::Static) {
        return {.color = {0.86f, 0.84f, 0.80f}, .finish = {.roughness = 0.6f}};
    }
    Hasher hasher;
    hasher.addAll(carrier.id);
    return {.color = paletteColor(hasher.value()), .finish = {.roughness = 0.32f}};
}

scene::Look inheritedLook(const scene::Scene& scene, const scene::Object& object, const scene::Object& carrier)
{
    scene::Look look = object.look.value_or(scene::Look{});
    if (object.id != carrier.id) {
        const scene::Look above = inheritedLook(scene, *scene.find(object.parent), carrier);
        look.color = look.color ? look.color : above.color;
        for (const auto share : {&scene::Look::metalness, &scene::Look::roughness, &scene::Look::opacity}) {
            look.*share = look.*share ? look.*share : above.*share;
        }
    }
    return look;
}

std::vector<render::Instance> modelInstances(const assets::Model& model, const std::string& name,
                                             ModelPictures& pictures)
{
    const auto picture = [&](const assets::ImageBytes& bytes) {
        render::TexturePtr& shared = pictures[bytes];
        if (bytes && !shared) {
            shared = std::make_shared<const render::Texture>(
                render::Texture{bytes->empty() ? "" : name, {bytes->begin(), bytes->end()}});
        }
        return shared;
    };
    std::vector<render::Instance> instances;
    for (const assets::ModelPart& part : model.parts) {
        render::Mesh mesh{.indices = part.indices, .twoSided = !model.health.watertight()};
        mesh.vertices.reserve(part.vertices.size());
        for (const assets::ModelVertex& vertex : part.vertices) {
            mesh.vertices.push_back({vertex.position, vertex.normal, vertex.uv, vertex.color});
            mesh.bounds.add(vertex.position);
        }
        render::Instance& instance = instances.emplace_back();
        instance.mesh = render::withLevelsOfDetail(std::move(mesh));
        instance.color = part.color;
        instance.texture = picture(part.texture);
        const assets::ModelFinish finish = part.finish.value_or(assets::ModelFinish{});
        instance.finish = {finish.metalness, finish.roughness, finish.opacity, finish.glow};
        const render::SurfaceMaps maps{.normal = picture(finish.normalTexture),
                                       .metalRough = picture(finish.metalRoughTexture),
                                       .glow = picture(finish.glowTexture),
                                       .occlusion = picture(finish.occlusionTexture),
                                       .normalScale = finish.normalScale,
                                       .cutoff = finish.cutoff,
                                       .blends = finish.blends};
        instance.finish.maps = maps == render::SurfaceMaps{} ? nullptr : std::make_shared<render::SurfaceMaps>(maps);
    }
    return instances;
}

void Painter::paint(const scene::Look& look, render::Instance& instance)
{
    if (!look.texture.empty()) {
        instance.texture = texture(look.texture);
        instance.color = Vec3(1.0f);
    }
    constexpr Vec3 kGlass(0.5f, 0.72f, 0.76f);
    const bool clear = look.opacity.value_or(1.0f) < 0.5f && !instance.texture;
    instance.color = look.color.value_or(clear ? kGlass : instance.color);
    render::Finish& finish = instance.finish;
    finish.opacity = look.opacity.value_or(finish.opacity);
    finish.metalness = look.metalness.value_or(finish.metalness);
    constexpr float kGlassRoughness = 0.08f;
    finish.roughness = look.roughness.value_or(look.opacity.value_or(1.0f) < 1.0f ? kGlassRoughness : finish.roughness);
    finish.glow += look.glow * glm::convertSRGBToLinear(instance.color);
    const render::TexturePtr normals = texture(look.normalTexture);
    const bool alpha = !look.texture.empty() && withAlpha_.contains(instance.texture);
    const bool blends = alpha && finish.opacity < 1.0f;
    const bool holed = alpha && !blends && !look.opacity;
    if (normals || blends || holed) {
        render::MapsPtr& shared = maps_[{finish.maps, normals, blends, holed}];
        if (!shared) {
            render::SurfaceMaps maps = finish.maps ? *finish.maps : render::SurfaceMaps{};
            maps.normal = normals ? normals : maps.normal;
            maps.blends = maps.blends || blends;
            maps.cutoff = holed && !maps.blends ? kHoleAlpha : maps.cutoff;
            shared = std::make_shared<const render::SurfaceMaps>(std::move(maps));
        }
        finish.maps = shared;
    }
}

render::TexturePtr Painter::texture(const std::filesystem::path& file)
{
    if (file.empty()) {
        return nullptr;
    }
    if (std::error_code ignored; !textures_.contains(file) && !std::filesystem::is_regular_file(file, ignored)) {
        return missing_; // checking the scene has warned of it
    }
    render::TexturePtr& shared = textures_[file];
    if (!shared) {
        shared = std::make_shared<const render::Texture>(render::Texture{file.string(), {}});
        if (hasAlpha(file)) {
            withAlpha_.insert(shared);
        }
    }
    return shared;
}

} // namespace tumble::engine
