#include "core/engine/scene_check.h"

#include "core/assets/triangle_tree.h"
#include "core/engine/plan.h"
#include "core/engine/sim_frame.h"
#include "core/engine/soft_plan.h"

namespace tumble::engine {
namespace {

constexpr float kNotablyConcave = 1.25f; // the hull's volume over the mesh's

float volumeOf(const TriangleMesh& closed)
{
    float volume = 0.0f;
    for (std::size_t face = 0; face < closed.triangles.size(); ++face) {
        const assets::Corners corners = assets::cornersOf(closed, face);
        volume += glm::dot(corners[0] - closed.vertices[0], assets::areaVector(corners)) / 3.0f;
    }
    return std::abs(volume);
}

void warnIfConcave(const std::string& id, const physics::Shape& collider, Warnings& warnings)
{
    const float ratio = volumeOf(physics::hullSurface(collider)) / physics::massProperties(collider).volume;
    if (ratio > kNotablyConcave) {
        warnings.push_back(id + ".shape.collider: this dynamic mesh collides as its convex hull, which is " +
                           std::to_string(std::lround(100.0f * (ratio - 1.0f))) +
                           "% larger and fills its holes and hollows");
    }
}

/// Any model's triangles make a collider, so a quick check leaves that work to the run's thread.
enum class Effort : std::uint8_t { Quick, Thorough };

Status checkShape(const scene::Scene& scene, const scene::Object& object, ShapeLibrary& library, Effort effort,
                  Warnings& warnings)
{
    const scene::Shape& shape = *object.shape;
    const scene::ObjectPtr carrier = carrierOf(scene, object.id);
    const bool asHull = collidesAsHull(shape, isDynamic(carrier));
    if (shape.type == scene::ShapeType::Mesh) {
        const Result<assets::ModelPtr> model = library.model(shape);
        if (!model) {
            return model.error();
        }
        for (const std::string& warning : (*model)->warnings) {
            warnings.push_back(object.id + ".shape.file: " + warning);
        }
        if (shape.isOnlyDrawn()) {
            return Done{};
        }
        if (!asHull && isDynamic(carrier)) {
            warnings.push_back(object.id +
                               ".shape.collider: dynamic triangles pass through planes and other triangle meshes");
        }
        if (!asHull && effort == Effort::Quick) {
            return Done{};
        }
    }
    const Mat3 stretch = placementInCarrier(scene, object, *carrier).stretch;
    const Result<physics::ShapePtr> collider = library.collider(shape, stretch, isDynamic(carrier));
    if (!collider) {
        return collider.error();
    }
    if (asHull && shape.collider != scene::MeshCollider::Hull) {
        warnIfConcave(object.id, **collider, warnings);
    }
    return Done{};
}

Status checkObject(const scene::Scene& scene, const scene::Object& object, ShapeLibrary& library, Effort effort,
                   Warnings& warnings)
{
    if (object.shape) {
        if (const Status shape = checkShape(scene, object, library, effort, warnings); !shape) {
            return Error{object.id + "." + shape.error().message};
        }
    }
    if (object.cloth && !object.cloth->file.empty()) {
        if (const Result<SoftPlan> plan = planSoft(scene, object, library); !plan) {
            return plan.error();
        }
    }
    if (object.field && object.field->type == scene::FieldType::Thruster && !isDynamic(scene.bodyOf(object.id))) {
        warnings.push_back(object.id + ".field: the thruster pushes nothing; put it on a dynamic body, or under one");
    }
    if (object.look) {
        for (const auto& [key, file] :
             {std::pair{"texture", &object.look->texture}, std::pair{"normalTexture", &object.look->normalTexture}}) {
            if (std::error_code ignored; !file->empty() && !std::filesystem::is_regular_file(*file, ignored)) {
                warnings.push_back(object.id + ".look." + key + ": " + file->string() +
                                   ": there is no such file; showing a checker");
            }
        }
    }
    return Done{};
}

} // namespace

Result<Warnings> checkScene(const scene::Scene& scene, ShapeLibrary& library)
{
    Warnings warnings;
    for (const scene::ObjectPtr& object : scene.objects()) {
        if (const Status checked = checkObject(scene, *object, library, Effort::Thorough, warnings); !checked) {
            return checked.error();
        }
    }
    return warnings;
}

Result<scene::ChangeSet> applyChecked(scene::Document& document, const scene::Edit& edit, ShapeLibrary& library,
                                      Warnings* warnings)
{
    Result<scene::ChangeSet> changes = document.apply(edit);
    if (!changes) {
        return changes;
    }
    const scene::Scene& scene = document.scene();
    Warnings found;
    for (const std::string& id : touchedBy(scene, *changes)) {
        const scene::ObjectPtr object = scene.find(id);
        if (const Status checked = object ? checkObject(scene, *object, library, Effort::Quick, found) : Done{};
            !checked) {
            const Result<scene::ChangeSet> undone = document.apply(changes->edit.inverse());
            return undone ? checked.error() : undone.error();
        }
    }
    if (warnings != nullptr) {
        warnings->insert(warnings->end(), found.begin(), found.end());
    }
    return changes;
}

} // namespace tumble::engine
