#pragma once

#include "core/engine/drawable.h"
#include "core/exchange/gltf_file.h"
#include "core/exchange/omissions.h"

namespace tumble::exchange {

/// Writes what the viewport would draw as meshes, materials and pictures, each only once.
class GltfLooks {
public:
    /// All must outlive it.
    GltfLooks(const scene::Scene& scene, engine::ShapeLibrary& library, GltfFile& file, Omissions& omissions);

    /// Gives a node its object's mesh, if that is shown, and its camera and light.
    void dress(const scene::ObjectPtr& object, GltfFile::Node& node);
    /// The mesh of an object's shape in its own frame, shown or not. None if there is nothing to draw.
    std::optional<int> meshOf(const scene::ObjectPtr& object);
    /// A mesh with no material.
    int meshOf(const TriangleMesh& surface);

    /// Null for an object that shows no cloth or rope.
    std::shared_ptr<engine::SoftLook> softLookOf(const scene::ObjectPtr& object);
    /// The members of a mesh's primitive. The id is for warnings.
    Record primitiveOf(const render::Instance& piece, const std::string& id);

private:
    Record geometryOf(const render::MeshPtr& finest, Vec3 scale);
    int materialOf(const render::Instance& piece, const std::string& id);
    std::optional<int> textureOf(const render::TexturePtr& texture, const std::string& id);
    render::Instance groundOf(const scene::Object& object, const render::GroundPlane& plane) const;

    const scene::Scene& scene_;
    engine::DrawableMaker maker_;
    GltfFile& file_;
    Omissions& omissions_;
    std::map<std::tuple<render::MeshPtr, float, float, float>, Record> geometries_;
    std::map<render::TexturePtr, std::optional<int>> textures_;
    std::size_t primitiveVertices_ = 0;
};

} // namespace tumble::exchange
