#include "core/assets/model_reader.h"

#include "core/assets/model_bytes.h"
#include "core/assets/model_material.h"

#include <assimp/DefaultLogger.hpp>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

namespace tumble::assets {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxTriangles = 20'000'000;
constexpr float kMaxCoordinate = 1e9f;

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
            if (!bytes) {
                missing_.push_back(name);
            }
            files_[name] = bytes ? std::make_shared<const std::string>(std::move(*bytes)) : nullptr;
        }
        return files_[name];
    }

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
    std::vector<std::string> missing_;
};

/// Assimp drops a glTF's faces that have bad indices, and says so only in its one log for all threads.
class DroppedFaces : public Assimp::NullLogger {
public:
    /// Whether any were dropped on this thread since the last call.
    static bool take()
    {
        static std::once_flag installed;
        std::call_once(installed, [] { Assimp::DefaultLogger::set(new DroppedFaces); });
        return std::exchange(dropped_, false);
    }

    void OnWarn(const char* message) override
    {
        dropped_ = dropped_ || std::string_view(message).find("out-of-range indices") != std::string_view::npos;
    }

private:
    static inline thread_local bool dropped_ = false;
};

/// Assimp quotes pieces of a damaged file, which may be any bytes.
std::string printable(std::string text)
{
    std::replace_if(
        text.begin(), text.end(), [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
    return text;
}

Vec3 toVec3(const aiVector3D& vector)
{
    return {vector.x, vector.y, vector.z};
}

/// FBX states its unit in centimetres, and its up axis; Assimp passes both on without applying them.
Mat4 toMetresYUp(const aiScene& scene, const ModelSource& source)
{
    float unit = 1.0f;
    std::int32_t upAxis = 1;
    if (scene.mMetaData != nullptr && suffixOf(source.file) == "fbx") {
        float centimetres = 1.0f;
        if (double wide = 1.0; !scene.mMetaData->Get("UnitScaleFactor", centimetres)) {
            scene.mMetaData->Get("UnitScaleFactor", wide);
            centimetres = static_cast<float>(wide);
        }
        unit = centimetres / 100.0f;
        scene.mMetaData->Get("UpAxis", upAxis);
    }
    const Mat3 turn = source.zUp || upAxis == 2 ? Mat3(1, 0, 0, 0, 0, -1, 0, 1, 0) : Mat3(1.0f);
    return Mat4(turn * source.unit.value_or(unit));
}

class SceneReader {
public:
    SceneReader(const aiScene& scene, ModelFiles& files, std::string suffix)
        : scene_(scene), files_(files), suffix_(std::move(suffix)), parts_(scene.mNumMaterials)
    {
    }

    Status addNode(const aiNode& node, const Mat4& parent)
    {
        const Mat4 world = parent * glm::transpose(glm::make_mat4(&node.mTransformation.a1));
        for (unsigned i = 0; i < node.mNumMeshes; ++i) {
            if (Status added = addMesh(*scene_.mMeshes[node.mMeshes[i]], world); !added) {
                return added;
            }
        }
        for (unsigned i = 0; i < node.mNumChildren; ++i) {
            if (Status added = addNode(*node.mChildren[i], world); !added) {
                return added;
            }
        }
        return Done{};
    }

    std::vector<ModelPart> takeParts()
    {
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            if (!parts_[i].vertices.empty()) {
                paint(i);
            }
        }
        std::erase_if(parts_, [](const ModelPart& part) { return part.vertices.empty(); });
        return std::move(parts_);
    }

private:
    Status addMesh(const aiMesh& mesh, const Mat4& world)
    {
        triangles_ += mesh.mNumFaces;
        if (triangles_ > kMaxTriangles) {
            return Error{"it has more than the limit of " + std::to_string(kMaxTriangles) + " triangles"};
        }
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
                parts_[mesh.mMaterialIndex].vertices.push_back(vertex);
            }
        }
        return Done{};
    }

    ImageBytes texture(const char* name)
    {
        const aiTexture* embedded = scene_.GetEmbeddedTexture(name);
        if (embedded == nullptr) {
            const ImageBytes bytes = files_.read(name);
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

    void paint(std::size_t index)
    {
        ModelPart& part = parts_[index];
        const aiMaterial& material = *scene_.mMaterials[index];
        // Assimp makes one up for faces that have none; in a glTF it is the last.
        const bool invented = suffix_ == "stl" || suffix_ == "ply" || (isGltf() && index + 1 == parts_.size()) ||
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
    std::vector<ModelPart> parts_; // one per material
    std::map<const aiTexture*, ImageBytes> embedded_;
    std::size_t triangles_ = 0;
};

} // namespace

Result<Model> readTriangles(const ModelSource& source)
{
    Result<std::string> bytes = readModelBytes(source.file);
    if (!bytes) {
        return bytes.error();
    }
    Assimp::Importer importer;
    auto* files = new ModelFiles(fs::absolute(source.file).parent_path());
    importer.SetIOHandler(files); // takes ownership
    const std::string name = source.file.filename().string();
    files->add(name, std::move(*bytes));

    DroppedFaces::take();
    // Indices are validated before anything follows them.
    const aiScene* scene = importer.ReadFile(name, aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        return Error{"cannot be read as a model: " + printable(importer.GetErrorString())}.at(source.file.string());
    }
    if (DroppedFaces::take()) {
        return Error{"a face names a vertex that does not exist"}.at(source.file.string());
    }
    SceneReader reader(*scene, *files, suffixOf(source.file));
    if (const Status added = reader.addNode(*scene->mRootNode, toMetresYUp(*scene, source)); !added) {
        return added.error().at(source.file.string());
    }
    Model model;
    model.parts = reader.takeParts();
    // Later entries are Assimp's own guesses at other names for the same file.
    if (!files->missing().empty()) {
        model.warnings.push_back("'" + files->missing().front() + "' is missing, so the model may lack colours");
    }
    return model;
}

} // namespace tumble::assets
