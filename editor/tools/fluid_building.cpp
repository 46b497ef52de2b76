#include "editor/tools/fluid_building.h"

#include "editor/document/text.h"

namespace tumble::editor {
namespace {

constexpr float kParticlesAcross = 20.0f; // a new block

float spacingFor(const scene::Scene& scene, const Site& site)
{
    const float spacing = scene.world().fluid.spacing;
    const bool free = !scene.hasParticles() && spacing == scene::FluidSettings{}.spacing;
    return free ? 2.0f * site.size / kParticlesAcross : spacing;
}

void addSource(Workspace& workspace, const scene::Object& object, float spacing)
{
    const scene::Scene& scene = workspace.scene();
    scene::WorldSettings world = scene.world();
    world.fluid.spacing = spacing;
    scene::Edit edit = scene::addObjects(scene, {object});
    edit.append(scene::changeWorld(scene, world));
    if (workspace.submit(edit, Workspace::tr("Add %1").arg(toQt(object.id)))) {
        workspace.select({object.id});
    }
}

Vec3 above(Workspace& workspace, const Site& site, float width, float height)
{
    return tidy(topAt(workspace, site.center, width) + Vec3(0.0f, height, 0.0f), width);
}

/// Where water that fell at the site would end up: on the first fixed surface, or at y = 0.
Vec3 bedAt(Workspace& workspace, const Site& site, float width)
{
    const Vec3 start = above(workspace, site, width, width);
    std::set<std::string> passed;
    while (const auto hit = workspace.view().pick(workspace.moment(), start, {0.0f, -1.0f, 0.0f},
                                                  engine::Picking::Surfaces, passed)) {
        if (!hit->dynamic) {
            return tidy(hit->position, width);
        }
        passed.insert(hit->id);
    }
    return {start.x, 0.0f, start.z};
}

} // namespace

void addFluid(Workspace& workspace, const Site& site)
{
    const float spacing = spacingFor(workspace.scene(), site);
    const float width = kParticlesAcross * spacing;
    addSource(workspace,
              {.id = workspace.scene().freeId("water"),
               .position = above(workspace, site, width, 0.5f * width),
               .fluid = scene::Fluid{.size = {width, width / 2.0f, width}}},
              spacing);
}

void addEmitter(Workspace& workspace, const Site& site)
{
    const float spacing = spacingFor(workspace.scene(), site);
    const float width = kParticlesAcross * spacing;
    addSource(workspace,
              {.id = workspace.scene().freeId("tap"),
               .position = above(workspace, site, width, width),
               .emitter = scene::Emitter{.radius = shortNumber(2.0f * spacing),
                                         .speed = shortNumber(std::sqrt(2.0f * width), 1)}},
              spacing);
}

void addDrain(Workspace& workspace, const Site& site)
{
    const float spacing = spacingFor(workspace.scene(), site);
    const float width = shortNumber(6.0f * spacing);
    addAndSelect(workspace, {.id = workspace.scene().freeId("drain"),
                             .position = bedAt(workspace, site, width),
                             .drain = scene::Drain{{width, shortNumber(3.0f * spacing), width}}});
}

void addMeter(Workspace& workspace, const Site& site)
{
    const scene::Scene& scene = workspace.scene();
    const float width = shortNumber(10.0f * spacingFor(scene, site));
    scene::Object meter{.id = scene.freeId("meter"),
                        .position = above(workspace, site, width, width),
                        .meter = scene::Meter{Vec2(width)}};
    if (const auto& chosen = workspace.selection(); !chosen.empty() && scene.find(chosen.back())->emitter) {
        const float radius = scene.find(chosen.back())->emitter->radius;
        meter.parent = chosen.back();
        meter.position = {0.0f, -4.0f * radius, 0.0f};
        meter.meter->size = Vec2(4.0f * radius);
    }
    addAndSelect(workspace, meter);
}

void addTank(Workspace& workspace, const Site& site)
{
    const scene::Scene& scene = workspace.scene();
    const float inside = shortNumber(1.2f * kParticlesAcross * spacingFor(scene, site));
    const float wall = inside / 40.0f;
    const float height = 0.75f * inside;
    const std::string id = scene.freeId("tank");
    std::vector<scene::Object> objects{{.id = id, .position = above(workspace, site, inside, 0.0f)}};
    const auto add = [&](const char* name, Vec3 position, Vec3 size) {
        objects.push_back({.id = scene.freeId(id + "_" + name),
                           .parent = id,
                           .position = position,
                           .shape = scene::Shape{.type = scene::ShapeType::Box, .size = size},
                           .look = scene::Look{.color = Vec3(0.8f, 0.9f, 0.95f), .opacity = 0.2f}});
    };
    const float outside = inside + 2.0f * wall;
    const float out = 0.5f * (inside + wall);
    add("floor", {0.0f, 0.5f * wall, 0.0f}, {inside, wall, inside});
    add("left", {-out, 0.5f * height, 0.0f}, {wall, height, inside});
    add("right", {out, 0.5f * height, 0.0f}, {wall, height, inside});
    add("back", {0.0f, 0.5f * height, -out}, {outside, height, wall});
    add("front", {0.0f, 0.5f * height, out}, {outside, height, wall});
    if (workspace.submit(scene::addObjects(scene, objects), Workspace::tr("Add %1").arg(toQt(id)))) {
        workspace.select({id});
    }
}

} // namespace tumble::editor
