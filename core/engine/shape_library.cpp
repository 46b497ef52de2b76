#include "core/engine/shape_library.h"

#include "core/assets/primitive_fit.h"

#include <algorithm>

namespace tumble::engine {
namespace {

using scene::MeshCollider;
using scene::ShapeType;

constexpr std::size_t kPruneAfter = 200'000; // vertices
constexpr std::size_t kLeastVertices = 20;   // that any collider counts as

physics::Geometry geometryOf(const scene::Shape& shape, const assets::ModelPtr& model = nullptr, bool asHull = false)
{
    switch (shape.type) {
    case ShapeType::Sphere: return physics::Sphere{shape.radius};
    case ShapeType::Box: return physics::Box{shape.size};
    case ShapeType::Capsule: return physics::Capsule{shape.radius, shape.length};
    case ShapeType::Cylinder: return physics::Cylinder{shape.radius, shape.length};
    case ShapeType::Cone: return physics::Cone{shape.radius, shape.length};
    case ShapeType::Hull: return physics::Hull{shape.points};
    case ShapeType::Mesh: return physics::Mesh{model->mesh, asHull};
    case ShapeType::Plane: break;
    }
    return physics::Plane{};
}

const char* sizeField(ShapeType type)
{
    switch (type) {
    case ShapeType::Box: return "shape.size";
    case ShapeType::Hull: return "shape.points";
    case ShapeType::Mesh: return "shape.file";
    case ShapeType::Plane: return "shape.type";
    default: return "shape.radius";
    }
}

std::string colliderKey(const scene::Shape& shape, const Mat3& stretch, const assets::ModelPtr& model,
                        MeshCollider kind)
{
    std::string key;
    const auto add = [&key](const auto&... values) {
        (key.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
    };
    add(shape.type, shape.radius, shape.size, shape.length, stretch, kind,
        reinterpret_cast<std::uintptr_t>(model.get()));
    if (kind == MeshCollider::Decomposed) {
        add(shape.quality, shape.maxHulls);
    }
    for (const Vec3& point : shape.points) {
        add(point);
    }
    return key;
}

} // namespace

assets::ModelSource modelSourceOf(const scene::Shape& shape)
{
    assets::ModelSource source{shape.file, std::nullopt, shape.up == scene::UpAxis::Z, shape.part};
    switch (shape.unit) {
    case scene::MeshUnit::Metre: source.unit = 1.0f; break;
    case scene::MeshUnit::Centimetre: source.unit = 0.01f; break;
    case scene::MeshUnit::Millimetre: source.unit = 0.001f; break;
    case scene::MeshUnit::Inch: source.unit = 0.0254f; break;
    case scene::MeshUnit::Auto: break;
    }
    return source;
}

assets::DecomposeOptions decomposeOptionsOf(const scene::Shape& shape)
{
    return {shape.quality, shape.maxHulls};
}

MeshCollider meshColliderOf(const scene::Shape& shape, bool dynamic)
{
    const MeshCollider usual = dynamic ? MeshCollider::Decomposed : MeshCollider::Triangles;
    return shape.collider == MeshCollider::Auto ? usual : shape.collider;
}

bool isDecomposed(const scene::Shape& shape, bool dynamic)
{
    return shape.type == ShapeType::Mesh && meshColliderOf(shape, dynamic) == MeshCollider::Decomposed;
}

std::optional<FittedShape> fittedShapeOf(const TriangleMesh& mesh, MeshCollider collider)
{
    std::optional<assets::Primitive> chosen;
    switch (collider) {
    case MeshCollider::Box: chosen = assets::Primitive::Box; break;
    case MeshCollider::Sphere: chosen = assets::Primitive::Sphere; break;
    case MeshCollider::Capsule: chosen = assets::Primitive::Capsule; break;
    case MeshCollider::Cylinder: chosen = assets::Primitive::Cylinder; break;
    case MeshCollider::Primitive: break;
    default: return std::nullopt;
    }
    constexpr std::array kTypes{ShapeType::Box, ShapeType::Sphere, ShapeType::Capsule, ShapeType::Cylinder};
    const assets::PrimitiveFit fit = assets::fitPrimitive(mesh, chosen);
    const ShapeType type = kTypes.at(static_cast<std::size_t>(fit.primitive));
    return FittedShape{{.type = type, .radius = fit.radius, .size = fit.size, .length = fit.length}, fit.pose};
}

Result<assets::ModelPtr> ShapeLibrary::model(const scene::Shape& shape)
{
    Result<assets::ModelPtr> loaded = assets_.usableModel(modelSourceOf(shape));
    return loaded ? loaded : loaded.error().at("shape.file");
}

Result<assets::DecompositionPtr> ShapeLibrary::hulls(const scene::Shape& shape, const assets::Progress& progress)
{
    const Result<assets::ModelPtr> loaded = model(shape);
    if (!loaded) {
        return loaded.error();
    }
    Jobs jobs;
    Result<assets::DecompositionPtr> made = assets_.hulls(*(*loaded)->mesh, decomposeOptionsOf(shape), jobs, progress);
    return made ? made : made.error().at("shape.collider");
}

bool ShapeLibrary::lacksHulls(const scene::Shape& shape, bool dynamic)
{
    const assets::ModelPtr loaded = isDecomposed(shape, dynamic) ? assets_.loadedModel(modelSourceOf(shape)) : nullptr;
    return loaded && !assets_.knownHulls(*loaded->mesh, decomposeOptionsOf(shape));
}

Result<std::vector<physics::PosedShape>> ShapeLibrary::makeColliders(const scene::Shape& shape, const Mat3& stretch,
                                                                     const assets::ModelPtr& model, MeshCollider kind)
{
    std::vector<physics::StandIn> standIns;
    if (kind == MeshCollider::Decomposed) {
        const Result<assets::DecompositionPtr> decomposition = hulls(shape);
        if (!decomposition) {
            return decomposition.error();
        }
        for (const TriangleMesh& hull : (*decomposition)->hulls) {
            standIns.push_back({physics::Hull{hull.vertices}});
        }
    } else if (const std::optional<FittedShape> fitted = model ? fittedShapeOf(*model->mesh, kind) : std::nullopt) {
        standIns.push_back({geometryOf(fitted->shape), fitted->pose});
    }
    if (!standIns.empty()) {
        Result<std::vector<physics::PosedShape>> made = physics::makeStandIns(*model->mesh, standIns, stretch);
        return made ? made : made.error().at("shape.collider");
    }
    const Result<physics::ShapePtr> made =
        physics::makeShape(geometryOf(shape, model, kind == MeshCollider::Hull), stretch);
    if (!made) {
        return made.error().at(sizeField(shape.type));
    }
    return std::vector<physics::PosedShape>{{*made}};
}

Result<std::vector<physics::PosedShape>> ShapeLibrary::colliders(const scene::Shape& shape, const Mat3& stretch,
                                                                 bool dynamic)
{
    if (dynamic && shape.type == ShapeType::Plane) {
        return Error{"shape.type: a plane is endless, so it cannot be part of a dynamic body"};
    }
    const Result<assets::ModelPtr> loaded = shape.type == ShapeType::Mesh ? model(shape) : assets::ModelPtr();
    if (!loaded) {
        return loaded.error();
    }
    const MeshCollider kind = *loaded ? meshColliderOf(shape, dynamic) : MeshCollider::Auto;
    std::string key = colliderKey(shape, stretch, *loaded, kind);
    {
        const std::lock_guard lock(mutex_);
        if (const auto found = colliders_.find(key); found != colliders_.end()) {
            return found->second.colliders;
        }
    }
    Result<std::vector<physics::PosedShape>> made = makeColliders(shape, stretch, *loaded, kind);
    if (!made) {
        return made;
    }
    const std::lock_guard lock(mutex_);
    if (addedSincePruning_ > std::max(kPruneAfter, colliders_.size())) {
        std::erase_if(colliders_, [](const auto& entry) { return entry.second.isUnused(); });
        addedSincePruning_ = 0;
    }
    addedSincePruning_ += kLeastVertices + (*loaded ? (*loaded)->mesh->vertices.size() : shape.points.size());
    return colliders_.try_emplace(std::move(key), Entry{*made, *loaded, shape.file}).first->second.colliders;
}

Result<physics::ShapePtr> ShapeLibrary::collider(const scene::Shape& shape, const Mat3& stretch, bool dynamic)
{
    if (const MeshCollider kind = meshColliderOf(shape, dynamic);
        shape.type == ShapeType::Mesh && kind != MeshCollider::Hull && kind != MeshCollider::Triangles) {
        scene::Shape whole = shape;
        whole.collider = MeshCollider::Hull;
        return collider(whole, stretch, dynamic);
    }
    const Result<std::vector<physics::PosedShape>> made = colliders(shape, stretch, dynamic);
    return made ? Result(made->front().shape) : made.error();
}

Result<assets::BakePtr> ShapeLibrary::field(const scene::Shape& shape, const std::optional<scene::Sdf>& sdf,
                                            float spacing, Jobs& jobs, const assets::Progress& progress, Vec3 aspect)
{
    std::shared_ptr<const TriangleMesh> mesh;
    if (shape.type == ShapeType::Mesh) {
        const Result<assets::ModelPtr> loaded = model(shape);
        if (!loaded) {
            return loaded.error();
        }
        mesh = (*loaded)->mesh;
    } else {
        const Result<physics::ShapePtr> hull = collider(shape, Mat3(1.0f), false);
        if (!hull) {
            return hull.error();
        }
        mesh = std::make_shared<const TriangleMesh>(physics::hullSurface(**hull));
    }
    const std::shared_ptr<const TriangleMesh> squeezed = inProportions(mesh, aspect);
    const assets::BakeOptions options =
        sdf ? bakeOptionsOf(*sdf, mesh->bounds(), aspect) : assets::BakeOptions{defaultResolution(*squeezed, spacing)};
    Result<assets::BakePtr> baked = assets_.field(*squeezed, options, jobs, progress);
    return baked ? baked : baked.error().at("sdf");
}

void ShapeLibrary::keepOnlyModelsOf(const std::set<std::filesystem::path>& files)
{
    assets_.forgetFields();
    assets_.keepOnlyModelsOf(files);
    const std::lock_guard lock(mutex_);
    std::erase_if(colliders_, [&files](const auto& entry) {
        return entry.second.model ? !files.contains(entry.second.file) : entry.second.isUnused();
    });
}

} // namespace tumble::engine
