#include "core/exchange/model_import.h"

#include "core/assets/file_names.h"
#include "core/exchange/gltf_physics_reader.h"
#include "core/scene/scene_limits.h"

#include <algorithm>

namespace tumble::exchange {
namespace {

Imported describe(const assets::ModelSource& source, const assets::Model& whole)
{
    Imported imported;
    imported.triangles = whole.mesh->triangles.size();
    imported.bounds = whole.bounds;
    imported.health = whole.health;
    imported.unitDoubt = assets::unitDoubt(source, whole);
    return imported;
}

Imported describe(const Level& level)
{
    Imported imported;
    for (const std::uint32_t number : level.shown()) {
        if (const std::string& part = level.tree().nodes[number].part; !part.empty()) {
            const assets::Model& model = *level.tree().parts.at(part);
            imported.triangles += model.mesh->triangles.size();
            imported.health.openEdges += model.health.openEdges;
            const Mat4 toWorld = level.nodes()[number].placement.matrix();
            if (imported.bounds.contains(model.bounds.transformed(Mat3(toWorld), Vec3(toWorld[3])))) {
                continue;
            }
            for (const Vec3 vertex : model.mesh->vertices) {
                imported.bounds.add(Vec3(toWorld * Vec4(vertex, 1.0f)));
            }
        }
    }
    imported.bounds = imported.bounds.empty() ? Aabb{Vec3(0.0f), Vec3(0.0f)} : imported.bounds;
    return imported;
}

Result<Imported> importPhysics(const ImportRequest& request, engine::ShapeLibrary& library)
{
    const scene::Shape whole{.type = scene::ShapeType::Mesh, .file = request.shape.file};
    const Result<assets::ModelTreePtr> tree = library.assets().trees().tree({whole.file});
    if (!tree) {
        return tree.error();
    }
    Level level(**tree, whole);
    Omissions omissions;
    const Result<StatedWorld> world = readPhysics(level, library, omissions);
    if (!world) {
        return world.error().at(whole.file.string());
    }
    Imported imported = describe(level);
    imported.part.objects = level.objects();
    imported.hasPhysics = true;
    imported.restitutionCombine = world->restitutionCombine;
    imported.gravity = world->gravity;
    imported.warnings = omissions.warnings();
    imported.warnings.insert(imported.warnings.end(), (*tree)->warnings.begin(), (*tree)->warnings.end());
    if (request.dynamic || engine::modelSourceOf(request.shape).unit.value_or(1.0f) != 1.0f ||
        request.shape.up != whole.up) {
        imported.warnings.emplace_back("it has physics of its own, so the chosen unit, up axis and body do not apply");
    }
    return imported;
}

/// None when the model is better off in one piece.
std::vector<scene::Object> objectsOf(const assets::ModelTree& tree, const assets::Model& whole,
                                     const scene::Shape& shape)
{
    // The groups of one solid's faces are no things of their own, and only together do they have an inside.
    const auto isOpen = [](const auto& part) { return !part.second->health.watertight(); };
    const auto gapes = [](const auto& part) { return part.second->health.openParts > 0; };
    const assets::MeshHealth& health = whole.health;
    const bool oneSolid = (health.watertight() && std::ranges::any_of(tree.parts, isOpen)) ||
                          (health.openParts == 0 && std::ranges::any_of(tree.parts, gapes)) ||
                          (health.cavities > 0 && health.parts == health.cavities + 1);
    const Level level(tree, shape);
    if (oneSolid || tree.sheared || level.depth() >= scene::kMaxTreeDepth) {
        return {};
    }
    for (const std::uint32_t number : level.shown()) {
        if (const std::string& part = tree.nodes[number].part; !part.empty()) {
            level.nodes()[number].object->shape = level.shapeOf(part);
        }
    }
    return level.objects();
}

Result<Imported> importMeshes(const ImportRequest& request, engine::ShapeLibrary& library,
                              const assets::LoadProgress& progress)
{
    const assets::ModelSource source = engine::modelSourceOf(request.shape);
    const Result<assets::ModelPtr> whole = library.assets().model(source, progress);
    if (!whole) {
        return whole.error();
    }
    Imported imported = describe(source, **whole);
    if ((*whole)->divisible && !request.merge && !request.dynamic) {
        const Result<assets::ModelTreePtr> tree = library.assets().trees().tree(source, progress);
        if (!tree) {
            return tree.error();
        }
        imported.part.objects = objectsOf(**tree, **whole, request.shape);
        imported.warnings = imported.part.objects.empty() ? imported.warnings : (*tree)->warnings;
    }
    if (imported.part.objects.empty()) {
        imported.part.objects.push_back({.id = scene::Scene().freeId(source.file.stem().string()),
                                         .shape = request.shape,
                                         .body = request.dynamic ? std::optional(scene::Body{}) : std::nullopt});
    }
    return imported;
}

Result<bool> hasPhysics(const std::filesystem::path& file, engine::ShapeLibrary& library,
                        const assets::LoadProgress& progress)
{
    if (const std::string suffix = assets::suffixOf(file); suffix != "gltf" && suffix != "glb") {
        return false;
    }
    const Result<assets::ModelTreePtr> tree = library.assets().trees().tree({file}, progress);
    return tree ? Result(!(*tree)->gltf.empty()) : tree.error();
}

} // namespace

scene::WorldSettings Imported::appliedTo(scene::WorldSettings world) const
{
    world.restitutionCombine = restitutionCombine.value_or(world.restitutionCombine);
    world.gravity = gravity.value_or(world.gravity);
    return world;
}

Result<Imported> importModel(const ImportRequest& request, engine::ShapeLibrary& library,
                             const assets::LoadProgress& progress)
{
    const Result<bool> physical = request.merge ? false : hasPhysics(request.shape.file, library, progress);
    if (!physical) {
        return physical.error();
    }
    Result<Imported> imported = *physical ? importPhysics(request, library) : importMeshes(request, library, progress);
    for (std::size_t i = 0; imported && i < imported->part.objects.size(); ++i) {
        const std::optional<scene::Shape>& shape = imported->part.objects[i].shape;
        if (const auto model = shape && !shape->part.empty() ? library.model(*shape) : assets::ModelPtr(); !model) {
            return model.error();
        }
    }
    return imported;
}

} // namespace tumble::exchange
