#include "core/engine/scene_check.h"

#include "core/engine/linked_files.h"
#include "core/engine/plan.h"
#include "core/engine/sim_frame.h"
#include "core/engine/soft_plan.h"

#include <unordered_set>

namespace tumble::engine {
namespace {

/// Any model makes a collider, unless that is its one hull, so a quick check leaves the work to the run's thread.
enum class Effort : std::uint8_t { Quick, Thorough };

struct Check {
    const scene::Scene& scene;
    ShapeLibrary& library;
    Effort effort;
    assets::Progress progress{};
    Warnings warnings{};
};

/// Whether there is a version of the model to work with. Messages start with the place.
Result<bool> checkModel(Check& check, const scene::Shape& shape, const std::string& place, LostModel lost)
{
    const assets::ModelSource source = modelSourceOf(shape);
    assets::AssetCache& cache = check.library.assets();
    const bool refuses = lost == LostModel::Refuse;
    const Result<assets::ModelPtr> model =
        refuses ? cache.model(source, check.progress) : cache.usableModel(source, check.progress);
    const std::optional<Error> failure = model ? cache.failureOf(source) : model.error();
    if (!model && refuses) {
        return model.error().at(place);
    }
    for (const std::string& warning : failure ? Warnings{failure->message} : (*model)->warnings) {
        check.warnings.push_back(Error{warning}.at(place).message);
    }
    return static_cast<bool>(model);
}

Status checkShape(Check& check, const scene::Object& object, LostModel lost)
{
    const scene::Shape& shape = *object.shape;
    const scene::ObjectPtr carrier = carrierOf(check.scene, object.id);
    const bool dynamic = isDynamic(carrier);
    const auto placed = [&object](const Error& error) { return Error{object.id + "." + error.message}; };
    if (shape.type == scene::ShapeType::Mesh) {
        const Result<bool> usable = checkModel(check, shape, object.id + ".shape.file", lost);
        if (!usable) {
            return usable.error();
        }
        if (dynamic && shape.collider == scene::MeshCollider::Triangles) {
            check.warnings.push_back(
                object.id + ".shape.collider: dynamic triangles pass through planes and other triangle meshes");
        }
        if (!*usable || shape.isOnlyDrawn() ||
            (check.effort == Effort::Quick && shape.collider != scene::MeshCollider::Hull)) {
            return Done{};
        }
    }
    if (isDecomposed(shape, dynamic)) {
        const Result<assets::DecompositionPtr> made = check.library.hulls(shape, check.progress);
        if (!made) {
            return placed(made.error());
        }
        const Result<assets::ModelPtr> model = check.library.model(shape);
        if ((*made)->overBudget && model && (*made)->gap > assets::toleranceOf(0.0f, (*model)->bounds)) {
            check.warnings.push_back(object.id + ".shape.maxHulls: so few hulls fill some of the model's hollows");
        }
    }
    const auto colliders =
        check.library.colliders(shape, placementInCarrier(check.scene, object, *carrier).stretch, dynamic);
    return colliders ? Status(Done{}) : placed(colliders.error());
}

Status checkClothModel(Check& check, const scene::Object& object, LostModel lost)
{
    const Result<bool> usable = checkModel(check, modelShapeOf(*object.cloth), object.id + ".cloth.file", lost);
    if (!usable || !*usable) {
        return usable ? Status(Done{}) : usable.error();
    }
    const Result<SoftPlan> plan = planSoft(check.scene, object, check.library);
    return plan ? Status(Done{}) : plan.error();
}

Status checkObject(Check& check, const scene::Object& object, LostModel lost)
{
    if (Status shape = object.shape ? checkShape(check, object, lost) : Done{}; !shape) {
        return shape;
    }
    if (object.cloth && !object.cloth->file.empty()) {
        if (Status cloth = checkClothModel(check, object, lost); !cloth) {
            return cloth;
        }
    }
    const scene::Scene& scene = check.scene;
    Warnings& warnings = check.warnings;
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

Result<Warnings> checkScene(const scene::Scene& scene, ShapeLibrary& library, LostModel lost,
                            const assets::Progress& progress)
{
    Check check{scene, library, Effort::Thorough, progress};
    for (const scene::ObjectPtr& object : scene.objects()) {
        if (const Status checked = checkObject(check, *object, lost); !checked) {
            return checked.error();
        }
        if (progress && !progress(0.0f)) {
            return Error{"the check was cancelled"};
        }
    }
    return std::move(check.warnings);
}

Result<scene::ChangeSet> applyChecked(scene::Document& document, const scene::Edit& edit, ShapeLibrary& library,
                                      Warnings* warnings)
{
    Result<scene::ChangeSet> changes = document.apply(edit);
    if (!changes) {
        return changes;
    }
    const scene::Scene& scene = document.scene();
    std::unordered_set<std::string_view> relinked;
    for (const auto& [before, after] : changes->edit.objects) {
        if (const auto models = after ? modelsOf(*after) : std::vector<assets::ModelSource>();
            !models.empty() && (!before || modelsOf(*before) != models)) {
            relinked.insert(after->id);
        }
    }
    Check check{scene, library, Effort::Quick};
    for (const std::string& id : touchedBy(scene, *changes)) {
        const scene::ObjectPtr object = scene.find(id);
        const LostModel lost = relinked.contains(id) ? LostModel::Refuse : LostModel::Allow;
        if (const Status checked = object ? checkObject(check, *object, lost) : Done{}; !checked) {
            const Result<scene::ChangeSet> undone = document.apply(changes->edit.inverse());
            return undone ? checked.error() : undone.error();
        }
    }
    if (warnings != nullptr) {
        warnings->insert(warnings->end(), check.warnings.begin(), check.warnings.end());
    }
    return changes;
}

} // namespace tumble::engine
