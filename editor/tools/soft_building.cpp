#include "editor/tools/soft_building.h"

#include "core/engine/soft_plan.h"

namespace tumble::editor {
namespace {

constexpr float kClothWeight = 0.25f; // kg/m²
constexpr float kEarth = 9.81f;       // m/s²

} // namespace

void addCloth(Workspace& workspace, const Site& site)
{
    const float width = 3.0f * site.size;
    addAndSelect(workspace,
                 {.id = workspace.scene().freeId("cloth"),
                  .position = tidy(topAt(workspace, site.center, width) + Vec3(0.0f, 0.5f * width, 0.0f), site.size),
                  .look = scene::Look{.color = Vec3(0.9f, 0.33f, 0.36f)},
                  .cloth = scene::Cloth{.size = Vec2(shortNumber(width)),
                                        .mass = shortNumber(kClothWeight * width * width),
                                        .thickness = shortNumber(0.02f * site.size)}});
}

void addClothModel(Workspace& workspace, const std::filesystem::path& file, bool balloon, const Site& site)
{
    scene::Cloth cloth{.file = file};
    const Result<assets::ModelPtr> model = workspace.library()->model(engine::modelShapeOf(cloth));
    if (!model) {
        workspace.report(Severity::Error, model.error().message);
        return;
    }
    const Aabb& bounds = (*model)->bounds;
    const float across = glm::length(bounds.size());
    cloth.mass = shortNumber(kClothWeight * across * across);
    cloth.thickness = shortNumber(0.005f * across);
    if (balloon) {
        // Enough air to carry its own skin many times over, and a skin that this stretches by a few hundredths.
        cloth.pressure = 500.0f;
        cloth.stiffness = shortNumber(5.0f * *cloth.pressure * across);
    }
    const Vec3 below = topAt(workspace, site.center, across);
    Vec3 position = below - bounds.center();
    position.y = below.y - bounds.min.y + 0.25f * across;
    addAndSelect(
        workspace,
        {.id = workspace.scene().freeId(file.stem().string()), .position = tidy(position, across), .cloth = cloth});
}

void addField(Workspace& workspace, scene::FieldType type, const Site& site)
{
    using scene::FieldType;
    const scene::Scene& scene = workspace.scene();
    scene::Object object{.id = scene.freeId(nameOf(type)), .field = scene::Field{.type = type}};
    scene::Field& field = *object.field;
    if (type == FieldType::Thruster) {
        const scene::ObjectPtr body =
            workspace.selection().empty() ? nullptr : scene.bodyOf(workspace.selection().back());
        if (!body || body->body->type != scene::BodyType::Dynamic) {
            workspace.report(Severity::Error, "Select the body that the thruster is to push.");
            return;
        }
        object.parent = body->id;
        field.force.y = shortNumber(1.5f * kEarth * workspace.massOf(body));
        addAndSelect(workspace, object);
        return;
    }
    const float height = type == FieldType::Explosion ? 0.5f : type == FieldType::Attractor ? 3.0f : 2.0f;
    object.position = tidy({site.center.x, height * site.size, site.center.z}, site.size);
    field.size = Vec3(shortNumber(6.0f * site.size));
    if (type == FieldType::Wind) {
        field.gusts = 0.3f;
    } else {
        field.radius = shortNumber((type == FieldType::Attractor ? 0.5f : 1.0f) * site.size);
    }
    if (type == FieldType::Attractor) {
        field.strength =
            shortNumber(1.5f * kEarth * height * height * site.size * site.size); // lifts what lies below it
    } else if (type != FieldType::Wind) {
        field.speed = shortNumber(std::sqrt(8.0f * kEarth * site.size));
        field.region = scene::FieldRegion::Sphere;
    }
    addAndSelect(workspace, object);
}

} // namespace tumble::editor
