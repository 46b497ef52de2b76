#include "core/assets/gltf_outline.h"

#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <cstring>

namespace tumble::assets {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kGlbHeader = 20; // magic, version, length; and the JSON chunk's length and type
constexpr const char* kPhysics = "KHR_physics_rigid_bodies";

std::uint32_t wordAt(std::string_view bytes, std::size_t number)
{
    std::uint32_t word = 0;
    std::memcpy(&word, &bytes[number * sizeof word], sizeof word);
    return word;
}

/// A GLB with another JSON chunk.
std::string repacked(std::string_view glb, std::string json)
{
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string bytes = std::string(glb.substr(0, kGlbHeader)) + json;
    bytes += glb.substr(kGlbHeader + wordAt(glb, 3));
    const std::array lengths{static_cast<std::uint32_t>(bytes.size()), static_cast<std::uint32_t>(json.size())};
    std::memcpy(&bytes[8], lengths.data(), sizeof lengths);
    return bytes;
}

std::string causeOf(const Json::exception& problem)
{
    const std::string text = problem.what();
    return text.substr(text.find("] ") + 2, 200);
}

const Json& listAt(const Json& owner, const char* key)
{
    static const Json kEmpty = Json::array();
    const auto found = owner.find(key);
    return found != owner.end() && found->is_array() ? *found : kEmpty;
}

std::string nameOf(const Json& owner)
{
    const auto found = owner.find("name");
    return found != owner.end() && found->is_string() ? found->get<std::string>() : std::string();
}

bool uses(const Json& node, const char* extension)
{
    return node.contains("extensions") && node["extensions"].contains(extension);
}

/// nlohmann would turn any number into an index, however negative or large.
bool isIndex(const Json& json)
{
    const double number = json.is_number() ? json.get<double>() : -1.0;
    return number >= 0.0 && number <= std::numeric_limits<std::uint32_t>::max() && number == std::floor(number);
}

bool hasIndices(const Json& owner, const char* key)
{
    return !owner.contains(key) ||
           (owner[key].is_array() && std::all_of(owner[key].begin(), owner[key].end(), isIndex));
}

Outline::Node nodeOf(const Json& json)
{
    Outline::Node node{
        .stated = {.name = nameOf(json), .children = json.value("children", std::vector<std::uint32_t>())}};
    if (json.contains("mesh")) {
        node.part = json["mesh"].get<std::size_t>();
    }
    if (json.contains("matrix")) {
        node.setTransform(glm::make_mat4(json["matrix"].get<std::array<float, 16>>().data()));
        return node;
    }
    const auto [x, y, z, w] = json.value("rotation", std::array{0.0f, 0.0f, 0.0f, 1.0f});
    const Quat stated(w, x, y, z);
    // One that is as good as a unit already keeps its digits.
    node.stated.pose = {glm::make_vec3(json.value("translation", std::array{0.0f, 0.0f, 0.0f}).data()),
                        std::abs(glm::length(stated) - 1.0f) < 1e-6f ? stated : glm::normalize(stated)};
    node.stated.scale = glm::make_vec3(json.value("scale", std::array{1.0f, 1.0f, 1.0f}).data());
    node.transform = glm::scale(node.stated.pose.matrix(), node.stated.scale);
    return node;
}

Status readNodes(const Json& file, Outline& outline)
{
    const Json& nodes = listAt(file, "nodes");
    std::vector<std::optional<std::size_t>> parents(nodes.size());
    for (std::size_t number = 0; number < nodes.size(); ++number) {
        const std::string place = "nodes[" + std::to_string(number) + "]";
        if (!hasIndices(nodes[number], "children")) {
            return Error{"must be an array of indices"}.at(place + ".children");
        }
        if (nodes[number].contains("mesh") && !isIndex(nodes[number]["mesh"])) {
            return Error{"must be an index"}.at(place + ".mesh");
        }
        try {
            outline.nodes.push_back(nodeOf(nodes[number]));
        } catch (const Json::exception& problem) {
            return Error{causeOf(problem)}.at(place);
        }
        const Outline::Node& node = outline.nodes.back();
        if (node.part && *node.part >= outline.parts.size()) {
            return Error{"there is no mesh " + std::to_string(*node.part)}.at(place + ".mesh");
        }
        for (const std::uint32_t child : node.stated.children) {
            if (child >= nodes.size() || parents[child]) {
                return Error{"node " + std::to_string(child) +
                             (child >= nodes.size() ? " does not exist" : " has a parent already")}
                    .at(place + ".children");
            }
            parents[child] = number;
        }
    }
    std::vector<std::uint32_t> tops;
    for (std::uint32_t number = 0; number < nodes.size(); ++number) {
        if (!parents[number]) {
            tops.push_back(number);
        }
    }
    // With one parent each, only nodes in or under a loop cannot be reached from a top.
    std::vector<std::uint32_t> reached = tops;
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const std::vector<std::uint32_t>& children = outline.nodes[reached[next]].stated.children;
        reached.insert(reached.end(), children.begin(), children.end());
    }
    if (reached.size() < nodes.size()) {
        return Error{"a node is its own ancestor"}.at("nodes");
    }
    const Json& scenes = listAt(file, "scenes");
    if (file.contains("scene") && !isIndex(file["scene"])) {
        return Error{"must be an index"}.at("scene");
    }
    const auto shown = file.value("scene", std::size_t{0});
    if (!scenes.empty() && shown >= scenes.size()) {
        return Error{"there is no scene " + std::to_string(shown)}.at("scene");
    }
    if (!scenes.empty() && !hasIndices(scenes[shown], "nodes")) {
        return Error{"must be an array of indices"}.at("scenes[" + std::to_string(shown) + "].nodes");
    }
    outline.roots = scenes.empty() ? tops : scenes[shown].value("nodes", std::vector<std::uint32_t>());
    for (const std::uint32_t root : outline.roots) {
        if (root >= nodes.size() || parents[root]) {
            return Error{"node " + std::to_string(root) + " does not exist, or is not a root"}.at(
                "scenes[" + std::to_string(shown) + "].nodes");
        }
        parents[root] = root;
    }
    return Done{};
}

std::string physicsOf(const Json& file)
{
    const Json& nodes = listAt(file, "nodes");
    if (std::none_of(nodes.begin(), nodes.end(), [](const Json& node) { return uses(node, kPhysics); })) {
        return {};
    }
    Json kept = Json::object();
    for (const char* key : {"nodes", "shapes", "cameras", "extensions"}) {
        if (file.contains(key)) {
            kept[key] = file[key];
        }
    }
    for (const Json& mesh : listAt(file, "meshes")) {
        const Json extras = mesh.value("extras", Json());
        kept["meshes"].push_back({{"tumble", extras.contains("tumble") ? extras["tumble"] : Json()}});
    }
    kept["animated"] = !listAt(file, "animations").empty();
    return kept.dump();
}

/// Leaves one root, whose children show the meshes in order, and nothing that moves them.
void reduceToMeshes(Json& file)
{
    for (const char* key : {"animations", "skins", "cameras"}) {
        file.erase(key);
    }
    Json nodes = Json::array({Json::object()});
    for (std::size_t number = 0; number < listAt(file, "meshes").size(); ++number) {
        nodes[0]["children"].push_back(nodes.size());
        nodes.push_back({{"mesh", number}});
        Json& mesh = file["meshes"][number];
        mesh.erase("weights");
        for (Json& primitive : mesh["primitives"]) {
            primitive.erase("targets");
        }
    }
    file["nodes"] = std::move(nodes);
    file["scene"] = 0;
    file["scenes"] = Json::array({{{"nodes", Json::array({0})}}});
}

Result<std::optional<GltfOutline>> outlineJson(std::string_view text)
{
    Json file = Json::parse(text.substr(0, text.find('\0')));
    if (!file.contains("asset") || !file["asset"].value("version", Json()).dump().starts_with("\"2")) {
        return std::optional<GltfOutline>();
    }
    GltfOutline gltf;
    for (const Json& mesh : listAt(file, "meshes")) {
        const Json& primitives = listAt(mesh, "primitives");
        if (primitives.empty() || !std::all_of(primitives.begin(), primitives.end(), std::mem_fn(&Json::is_object))) {
            return Error{"must be an array of one or more objects"}.at(
                "meshes[" + std::to_string(gltf.outline.parts.size()) + "].primitives");
        }
        gltf.outline.parts.push_back({nameOf(mesh)});
    }
    gltf.outline.nameParts();
    if (const Status read = readNodes(file, gltf.outline); !read) {
        return read.error();
    }
    const Json& nodes = listAt(file, "nodes");
    if (std::any_of(nodes.begin(), nodes.end(),
                    [](const Json& node) { return uses(node, "EXT_mesh_gpu_instancing"); })) {
        gltf.outline.warnings.emplace_back("a mesh that EXT_mesh_gpu_instancing repeats is shown only once");
    }
    gltf.outline.physics = physicsOf(file);
    reduceToMeshes(file);
    gltf.meshesOnly = file.dump();
    return std::optional(std::move(gltf));
}

} // namespace

Outline GltfOutline::withMeshesOf(const aiScene& scene) const
{
    Outline filled = outline;
    for (std::size_t number = 0; number < filled.parts.size() && number < scene.mRootNode->mNumChildren; ++number) {
        const aiNode& node = *scene.mRootNode->mChildren[number];
        filled.parts[number].meshes.assign(node.mMeshes, node.mMeshes + node.mNumMeshes);
    }
    return filled;
}

Result<std::optional<GltfOutline>> outlineGltf(std::string_view bytes)
{
    const bool binary = bytes.starts_with("glTF");
    if (binary && (bytes.size() < kGlbHeader || wordAt(bytes, 2) > bytes.size() ||
                   wordAt(bytes, 3) > bytes.size() - kGlbHeader)) {
        return Error{"the file is cut short"};
    }
    try {
        Result<std::optional<GltfOutline>> gltf =
            outlineJson(binary ? bytes.substr(kGlbHeader, wordAt(bytes, 3)) : bytes);
        if (binary && gltf && *gltf) {
            (*gltf)->meshesOnly = repacked(bytes, std::move((*gltf)->meshesOnly));
        }
        return gltf;
    } catch (const Json::exception& problem) {
        return Error{causeOf(problem)};
    }
}

} // namespace tumble::assets
