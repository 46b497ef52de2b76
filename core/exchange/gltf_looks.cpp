#include "core/exchange/gltf_looks.h"

#include "core/base/file.h"
#include "core/engine/soft_drawing.h"
#include "core/exchange/gltf_colliders.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace tumble::exchange {
namespace {

using Use = GltfFile::Use;

constexpr std::size_t kFineVertices = 500'000; // past these, round shapes of new sizes get fewer facets
constexpr std::uintmax_t kLargestPicture = 256 << 20;
constexpr float kSunlight = 3.0f; // lux; what viewers show about as bright as the default sun

/// Drops the rounding errors of the transforms that a size was taken from, so that equal shapes share a mesh.
float tidied(float size)
{
    const double unit = std::pow(10.0, std::floor(std::log10(static_cast<double>(size))) - 4.0);
    return static_cast<float>(std::round(size / unit) * unit);
}

Vec3 linear(Vec3 srgb)
{
    return glm::clamp(glm::convertSRGBToLinear(srgb), 0.0f, 1.0f);
}

Record lightOf(const scene::Light& light)
{
    if (light.type == scene::LightType::Sun) {
        return {{"type", "directional"}, {"color", linear(light.color)}, {"intensity", kSunlight * light.intensity}};
    }
    const float quarter = 0.25f * light.range; // where a lamp of intensity 1 is as bright as the sun
    Record lamp{{"type", light.type == scene::LightType::Spot ? "spot" : "point"},
                {"color", linear(light.color)},
                {"intensity", kSunlight * light.intensity * quarter * quarter},
                {"range", light.range}};
    if (light.type == scene::LightType::Spot) {
        const float half = glm::clamp(0.5f * glm::radians(light.angle), 1e-3f, 1.57f);
        lamp.push_back({"spot", Record{{"innerConeAngle", 0.75f * half}, {"outerConeAngle", half}}});
    }
    return lamp;
}

} // namespace

GltfLooks::GltfLooks(const scene::Scene& scene, engine::ShapeLibrary& library, GltfFile& file, Omissions& omissions)
    : scene_(scene), maker_(library), file_(file), omissions_(omissions)
{
}

void GltfLooks::dress(const scene::ObjectPtr& object, GltfFile::Node& node)
{
    const bool hidden = scene_.isHidden(object->id);
    if (object->shape && !object->shape->sensor && !hidden && (!object->look || object->look->visible)) {
        node.mesh = meshOf(object);
    }
    if (object->shape && hidden) {
        omissions_.add("the looks of hidden objects", object->id);
    }
    if (object->camera) {
        const Record perspective{{"yfov", glm::radians(object->camera->fov)}, {"znear", 0.01}};
        node.camera = file_.add("cameras", {{"type", "perspective"}, {"perspective", perspective}});
    }
    if (object->light && !hidden) {
        node.light = file_.add("lights", lightOf(*object->light), kLights);
    }
}

std::optional<int> GltfLooks::meshOf(const scene::ObjectPtr& object)
{
    engine::Drawable drawable = maker_.make(scene_, object);
    const Mat4 toObject =
        glm::inverse(Mat4(glm::mat3_cast(drawable.placement.pose.rotation) * drawable.placement.stretch));
    for (render::Instance& piece : drawable.pieces) {
        piece.transform = toObject * piece.transform;
    }
    if (drawable.plane) {
        drawable.pieces = {groundOf(*object, *drawable.plane)};
    }
    List primitives;
    for (const render::Instance& piece : drawable.pieces) {
        primitives.emplace_back(primitiveOf(piece, object->id));
    }
    if (primitives.empty()) {
        return std::nullopt;
    }
    Record mesh{{"primitives", std::move(primitives)}};
    if (const render::Instance& first = drawable.pieces.front();
        object->shape->type != scene::ShapeType::Mesh && !first.texture && !first.finish.maps) {
        mesh.push_back({"extras", Record{{"tumble", kPictureOfCollider}}});
    }
    return file_.add("meshes", mesh);
}

int GltfLooks::meshOf(const TriangleMesh& surface)
{
    std::vector<std::uint32_t> indices;
    for (const TriangleMesh::Triangle& triangle : surface.triangles) {
        indices.insert(indices.end(), triangle.begin(), triangle.end());
    }
    const Record primitive{{"attributes", Record{{"POSITION", file_.addVectors(surface.vertices, Use::Positions)}}},
                           {"indices", file_.addIndices(indices)}};
    return file_.add("meshes", {{"primitives", List{primitive}}});
}

/// A square that reaches well past every object, since a mesh cannot be endless.
render::Instance GltfLooks::groundOf(const scene::Object& object, const render::GroundPlane& plane) const
{
    const scene::Placement placement = scene_.placement(object.id);
    float reach = 10.0f;
    for (const scene::ObjectPtr& other : scene_.objects()) {
        reach =
            std::max(reach, 2.0f * glm::distance(scene_.placement(other->id).pose.position, placement.pose.position));
    }
    const Vec2 stretch(glm::length(placement.stretch[0]), glm::length(placement.stretch[2]));
    std::vector<render::Vertex> corners;
    for (const Vec2 corner : {Vec2(-reach), Vec2(-reach, reach), Vec2(reach), Vec2(reach, -reach)}) {
        corners.push_back({.position = {corner.x / stretch.x, 0.0f, corner.y / stretch.y}, .uv = corner});
    }
    return {.mesh = render::makeMesh(corners, {0, 1, 2, 0, 2, 3}),
            .color = plane.color,
            .texture = plane.texture,
            .finish = plane.finish};
}

std::shared_ptr<engine::SoftLook> GltfLooks::softLookOf(const scene::ObjectPtr& object)
{
    const engine::Drawable drawable = maker_.make(scene_, object);
    return drawable.visible() ? drawable.soft : nullptr;
}

Record GltfLooks::primitiveOf(const render::Instance& piece, const std::string& id)
{
    const Mat4& sizing = piece.transform;
    Record primitive = geometryOf(piece.mesh, {tidied(sizing[0].x), tidied(sizing[1].y), tidied(sizing[2].z)});
    primitive.push_back({"material", materialOf(piece, id)});
    return primitive;
}

Record GltfLooks::geometryOf(const render::MeshPtr& finest, Vec3 scale)
{
    Record& geometry = geometries_[{finest, scale.x, scale.y, scale.z}];
    if (!geometry.empty()) {
        return geometry;
    }
    primitiveVertices_ += finest->showsSpin ? finest->vertices.size() : 0;
    const bool saving = finest->showsSpin && finest->coarser && primitiveVertices_ > kFineVertices;
    const render::Mesh& mesh = saving ? *finest->coarser : *finest;
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
    std::vector<Vec3> colors;
    for (const render::Vertex& vertex : mesh.vertices) {
        positions.push_back(scale * vertex.position);
        normals.push_back(normalizeOr(vertex.normal / (scale / scale.x), {0.0f, 1.0f, 0.0f}));
        uvs.push_back(isFinite({vertex.uv, 0.0f}) ? vertex.uv : Vec2(0.0f));
        colors.push_back(linear(Vec3(vertex.color) / 255.0f));
    }
    Record attributes{{"POSITION", file_.addVectors(positions, Use::Positions)},
                      {"NORMAL", file_.addVectors(normals, Use::Attributes)},
                      {"TEXCOORD_0", file_.addVectors(uvs, Use::Attributes)}};
    if (std::ranges::any_of(mesh.vertices, [](const auto& vertex) { return vertex.color != render::Vertex{}.color; })) {
        attributes.push_back({"COLOR_0", file_.addVectors(colors, Use::Attributes)});
    }
    return geometry = {{"attributes", std::move(attributes)}, {"indices", file_.addIndices(mesh.indices)}};
}

int GltfLooks::materialOf(const render::Instance& piece, const std::string& id)
{
    const render::Finish& finish = piece.finish;
    const render::SurfaceMaps maps = finish.maps ? *finish.maps : render::SurfaceMaps{};
    const auto addPicture = [&](Record& to, const char* key, const render::TexturePtr& texture, Record more = {}) {
        if (const std::optional<int> number = textureOf(texture, id)) {
            more.push_back({"index", *number});
            to.push_back({key, std::move(more)});
        }
    };
    const Vec3 color = linear(piece.color);
    Record surface{{"baseColorFactor", List{color.r, color.g, color.b, finish.opacity}},
                   {"metallicFactor", finish.metalness},
                   {"roughnessFactor", finish.roughness}};
    addPicture(surface, "baseColorTexture", piece.texture);
    addPicture(surface, "metallicRoughnessTexture", maps.metalRough);
    Record material{{"pbrMetallicRoughness", std::move(surface)}, {"doubleSided", piece.mesh->twoSided}};
    addPicture(material, "normalTexture", maps.normal, {{"scale", maps.normalScale}});
    addPicture(material, "occlusionTexture", maps.occlusion);
    addPicture(material, "emissiveTexture", maps.glow);
    if (const float brightest = std::max({finish.glow.r, finish.glow.g, finish.glow.b}); brightest > 0.0f) {
        material.push_back({"emissiveFactor", finish.glow / std::max(brightest, 1.0f)});
    }
    if (finish.isSeenThrough()) {
        material.push_back({"alphaMode", "BLEND"});
    } else if (maps.cutoff > 0.0f) {
        material.insert(material.end(), {{"alphaMode", "MASK"}, {"alphaCutoff", maps.cutoff}});
    }
    return file_.add("materials", material);
}

std::optional<int> GltfLooks::textureOf(const render::TexturePtr& texture, const std::string& id)
{
    if (!texture) {
        return std::nullopt;
    }
    const auto [entry, added] = textures_.try_emplace(texture);
    if (added) {
        const Result<std::string> bytes = texture->bytes.empty()
                                              ? readFile(texture->file, kLargestPicture)
                                              : std::string(texture->bytes.begin(), texture->bytes.end());
        const bool png = bytes && bytes->starts_with("\x89PNG");
        if (png || (bytes && bytes->starts_with("\xFF\xD8\xFF"))) {
            const Record image{{"bufferView", file_.addBytes(*bytes)}, {"mimeType", png ? "image/png" : "image/jpeg"}};
            entry->second = file_.add("textures", {{"source", file_.add("images", image)}});
        }
    }
    if (!entry->second) {
        omissions_.add("pictures that are missing, or neither PNG nor JPEG", id);
    }
    return entry->second;
}

} // namespace tumble::exchange
