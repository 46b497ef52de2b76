#include "core/assets/model_reader.h"

#include "core/assets/file_names.h"
#include "core/assets/gltf_outline.h"
#include "core/assets/model_assembly.h"
#include "core/assets/model_bytes.h"
#include "core/assets/model_material.h"
#include "core/assets/model_units.h"
#include "core/assets/text_encoding.h"

#include <assimp/DefaultLogger.hpp>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <set>
#include <utility>

namespace tumble::assets {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxTriangles = 20'000'000;
constexpr float kMaxCoordinate = 1e9f;
constexpr float kShareOfParsing = 0.5f;

/// Serves Assimp the files of one model in their plainest form, and reads each once.
class ModelFiles : public Assimp::IOSystem {
public:
    explicit ModelFiles(fs::path folder) : folder_(std::move(folder)) {}

    void add(const std::string& name, std::string bytes)
    {
        files_[name] = std::make_shared<const std::string>(std::move(bytes));
    }

    /// Null when the file is missing or unreadable.
    ImageBytes read(const std::string& name)
    {
        if (!files_.contains(name)) {
            const std::optional<fs::path> file = findSideFile(folder_, name);
            Result<std::string> bytes = file ? readModelBytes(*file) : Error{};
            if (bytes) {
                found_.push_back(*file);
            } else {
                missing_.push_back(name);
            }
            files_[name] = bytes ? std::make_shared<const std::string>(std::move(*bytes)) : nullptr;
        }
        return files_[name];
    }

    const std::vector<fs::path>& found() const { return found_; }
    const std::vector<std::string>& missing() const { return missing_; }

    bool Exists(const char* name) const override { return files_.contains(name) || findSideFile(folder_, name); }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override
    {
        const ImageBytes bytes = read(name);
        return bytes ? new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size())
                     : nullptr;
    }

private:
    fs::path folder_;
    std::map<std::string, ImageBytes> files_;
    std::vector<fs::path> found_;
    std::vector<std::string> missing_;
};

/// Assimp drops a glTF's faces that have bad indices, and says so only in its log.
class DroppedFaces : public Assimp::NullLogger {
public:
    void OnWarn(const char* message) override
    {
        any = any || std::string_view(message).find("out-of-range indices") != std::string_view::npos;
    }

    bool any = false;
};

/// Assimp quotes pieces of a damaged file, which may be any bytes.
std::string printable(std::string text)
{
    std::replace_if(
        text.begin(), text.end(), [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
    return text;
}

std::string lackOf(const std::string& sideFile)
{
    return "'" + asUtf8(sideFile) + "' is missing, so the model may lack colours";
}

Vec3 toVec3(const aiVector3D& vector)
{
    return {vector.x, vector.y, vector.z};
}

class MeshReader {
public:
    MeshReader(const aiScene& scene, ModelFiles& files, std::string suffix)
        : scene_(scene), files_(files), suffix_(std::move(suffix))
    {
    }

    /// One model of all the meshes; null when they have no triangles.
    Result<std::shared_ptr<Model>> merge(const std::vector<PlacedMesh>& meshes)
    {
        for (const PlacedMesh& placed : meshes) {
            triangles_ += scene_.mMeshes[placed.mesh]->mNumFaces;
        }
        if (triangles_ > kMaxTriangles) {
            return Error{"it has more than the limit of " + std::to_string(kMaxTriangles) + " triangles"};
        }
        std::map<unsigned, ModelPart> byMaterial;
        for (const PlacedMesh& placed : meshes) {
            const aiMesh& mesh = *scene_.mMeshes[placed.mesh];
            if (const Status added = addMesh(mesh, placed.transform, byMaterial[mesh.mMaterialIndex]); !added) {
                return added.error();
            }
        }
        std::vector<ModelPart> parts;
        for (auto& [material, part] : byMaterial) {
            if (!part.vertices.empty()) {
                paint(material, parts.emplace_back(std::move(part)));
            }
        }
        std::optional<Model> model = assembleModel(std::move(parts));
        for (const std::string& name : std::exchange(missing_, {})) {
            if (model) {
                model->warnings.push_back(lackOf(name));
            }
        }
        return model ? std::make_shared<Model>(std::move(*model)) : nullptr;
    }

private:
    Status addMesh(const aiMesh& mesh, const Mat4& world, ModelPart& part) const
    {
        const Mat3 normalMatrix = glm::transpose(glm::inverse(Mat3(world)));
        const bool mirrored = glm::determinant(Mat3(world)) < 0.0f;
        const bool hasNormals = mesh.HasNormals() && suffix_ != "stl"; // an STL's are flat, and often wrong
        for (unsigned face = 0; face < mesh.mNumFaces; ++face) {
            for (unsigned corner = 0; corner < 3 && mesh.mFaces[face].mNumIndices == 3; ++corner) {
                const unsigned index = mesh.mFaces[face].mIndices[mirrored ? 2 - corner : corner];
                ModelVertex vertex{Vec3(world * Vec4(toVec3(mesh.mVertices[index]), 1.0f))};
                if (!glm::all(glm::lessThan(glm::abs(vertex.position), Vec3(kMaxCoordinate)))) {
                    return Error{"a vertex is not a number, or is too far away"};
                }
                if (hasNormals) {
                    vertex.normal = normalizeOr(normalMatrix * toVec3(mesh.mNormals[index]), Vec3(0.0f));
                }
                if (mesh.HasTextureCoords(0)) {
                    vertex.uv = {mesh.mTextureCoords[0][index].x, 1.0f - mesh.mTextureCoords[0][index].y};
                }
                if (mesh.HasVertexColors(0) && suffix_ != "stl") {
                    vertex.color = vertexColor(mesh.mColors[0][index]);
                }
                part.vertices.push_back(vertex);
            }
        }
        return Done{};
    }

    ImageBytes texture(const char* name)
    {
        const aiTexture* embedded = scene_.GetEmbeddedTexture(name);
        if (embedded == nullptr) {
            const ImageBytes bytes = files_.read(name);
            if (!bytes) {
                missing_.insert(name);
            }
            return bytes ? bytes : std::make_shared<const std::string>();
        }
        // A height of zero marks an image file's bytes, with their count in the width.
        ImageBytes& bytes = embedded_[embedded];
        if (!bytes && embedded->mHeight == 0) {
            bytes =
                std::make_shared<const std::string>(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
        }
        return bytes;
    }

    bool isGltf() const { return suffix_ == "gltf" || suffix_ == "glb"; }

    glm::u8vec4 vertexColor(const aiColor4D& color) const
    {
        const Vec3 given(color.r, color.g, color.b);
        const Vec3 stated = isFinite(given) ? glm::clamp(given, 0.0f, 1.0f) : Vec3(1.0f);
        return {255.0f * (isGltf() ? glm::convertLinearToSRGB(stated) : stated) + 0.5f, 255};
    }

    void paint(unsigned index, ModelPart& part)
    {
        const aiMaterial& material = *scene_.mMaterials[index];
        // Assimp makes one up for faces that have none; in a glTF it is the last.
        const bool invented = suffix_ == "stl" || suffix_ == "ply" || (isGltf() && index + 1 == scene_.mNumMaterials) ||
                              material.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME);
        if (!invented || material.GetTextureCount(aiTextureType_DIFFUSE) > 0) {
            applyMaterial(
                material, isGltf(), [this](const char* name) { return texture(name); }, part);
        }
        part.plain = part.plain && std::all_of(part.vertices.begin(), part.vertices.end(),
                                               [](const ModelVertex& one) { return one.color == ModelVertex{}.color; });
    }

    const aiScene& scene_;
    ModelFiles& files_;
    std::string suffix_;
    std::map<const aiTexture*, ImageBytes> embedded_;
    std::set<std::string> missing_; // pictures of the model that is being merged
    std::size_t triangles_ = 0;
};

/// Each model to make, by the name of its part.
using Recipes = std::map<std::string, std::vector<PlacedMesh>>;

Recipes partRecipes(const Outline& outline, const Mat3& toMetres)
{
    Recipes recipes;
    for (const Outline::Part& part : outline.parts) {
        for (const unsigned mesh : part.meshes) {
            recipes[part.name].push_back({mesh, Mat4(toMetres)});
        }
    }
    return recipes;
}

Result<ModelTree> read(const ModelSource& source, std::string bytes, Reading reading, const ReadProgress& progress)
{
    const std::string suffix = suffixOf(source.file);
    Result<std::optional<GltfOutline>> gltf =
        suffix == "gltf" || suffix == "glb" ? outlineGltf(bytes) : std::optional<GltfOutline>();
    if (!gltf) {
        return Error{printable(gltf.error().message)};
    }
    if (*gltf) {
        bytes = std::move((*gltf)->meshesOnly);
    }
    const std::optional<float> packageUnit = suffix == "3mf" ? std::optional(unitOf3mf(bytes)) : std::nullopt;

    Assimp::Importer importer;
    auto* files = new ModelFiles(fs::absolute(source.file).parent_path());
    importer.SetIOHandler(files); // takes ownership
    const std::string name = source.file.filename().string();
    files->add(name, std::move(bytes));
    auto* dropped = new DroppedFaces;
    Assimp::DefaultLogger::set(dropped); // likewise
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);

    // Indices are validated before anything follows them.
    const aiScene* scene = importer.ReadFile(name, aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (std::string_view(importer.GetErrorString()) == std::bad_alloc().what()) {
        throw std::bad_alloc(); // which Assimp caught, and the reader's main() explains
    }
    if (std::string_view(importer.GetErrorString()).ends_with("contains no faces")) {
        return Error{"it holds points, but no triangles"};
    }
    if (scene == nullptr || scene->mRootNode == nullptr) {
        return Error{"cannot be read as a model: " + printable(importer.GetErrorString())};
    }
    if (dropped->any) {
        return Error{"a face names a vertex that does not exist"};
    }
    progress(kShareOfParsing);
    const Mat3 toMetres = takeUnitAndAxes(*scene, source, packageUnit);
    const Outline outline = *gltf ? (*gltf)->withMeshesOf(*scene) : outlineOf(*scene->mRootNode);

    ModelTree tree;
    tree.warnings = outline.warnings;
    // Later entries are Assimp's own guesses at other names for the same file.
    if (!files->missing().empty()) {
        tree.warnings.push_back(lackOf(files->missing().front()));
    }

    const Recipes recipes =
        reading == Reading::Tree ? partRecipes(outline, toMetres) : Recipes{{"", outline.placedMeshes(toMetres)}};
    MeshReader reader(*scene, *files, suffix);
    std::map<std::string, std::shared_ptr<Model>> models;
    for (const auto& [part, meshes] : recipes) {
        const Result<std::shared_ptr<Model>> model = reader.merge(meshes);
        if (!model) {
            return model.error();
        }
        models[part] = *model;
        progress(glm::mix(kShareOfParsing, 1.0f, static_cast<float>(models.size()) / recipes.size()));
    }
    std::erase_if(models, [](const auto& entry) { return !entry.second; });

    tree.parts.insert(models.begin(), models.end());
    tree.files = files->found();
    tree.files.push_back(source.file);
    if (reading == Reading::Tree) {
        outline.arrange(toMetres, tree);
    } else if (!models.empty()) {
        models[""]->warnings.insert(models[""]->warnings.end(), tree.warnings.begin(), tree.warnings.end());
        models[""]->divisible = outline.isDivisible();
    }
    return tree;
}

} // namespace

Result<ModelTree> readModel(const ModelSource& source, Reading reading, const ReadProgress& progress)
{
    Result<std::string> bytes = readModelBytes(source.file);
    if (!bytes) {
        return bytes.error();
    }
    Result<ModelTree> tree = read(source, std::move(*bytes), reading, progress);
    if (!tree) {
        return tree.error().at(source.file.string());
    }
    return tree;
}

} // namespace tumble::assets
