#include "editor/tools/building.h"

#include "core/engine/keep_poses.h"
#include "core/engine/middles.h"
#include "core/scene/property.h"
#include "core/scene/ragdoll.h"
#include "editor/document/text.h"

#include <array>

namespace tumble::editor {
namespace {

using scene::JointType;
using scene::ShapeType;

std::string typeName(std::string_view component, std::size_t type)
{
    return std::string(scene::objectTable().find(component)->table->find("type")->choices.at(type));
}

} // namespace

Vec3 tidy(Vec3 position, float size)
{
    const double step = std::pow(10.0, std::floor(std::log10(size)) - 2.0);
    return Vec3(glm::round(glm::dvec3(position) / step) * step) + 0.0f;
}

float shortNumber(float value, int digits)
{
    return tidy(Vec3(value), value * std::pow(10.0f, static_cast<float>(3 - digits))).x;
}

Vec3 topAt(Workspace& workspace, Vec3 center, float width)
{
    const engine::Moment moment = workspace.moment();
    const float above = std::max(workspace.view().bounds(moment).max.y, center.y) + width;
    std::optional<float> top;
    for (const float x : {-0.45f, 0.0f, 0.45f}) {
        for (const float z : {-0.45f, 0.0f, 0.45f}) {
            const Vec3 origin(center.x + x * width, above, center.z + z * width);
            if (const auto hit = workspace.view().pick(moment, origin, {0.0f, -1.0f, 0.0f})) {
                top = std::max(top.value_or(-kInfinity), hit->position.y);
            }
        }
    }
    return {center.x, top.value_or(0.0f), center.z};
}

std::vector<Vec3> gemPoints(float size)
{
    std::vector<Vec3> points;
    for (const Vec2 ring : {Vec2(0.3f, 0.3f), Vec2(0.5f, 0.08f), Vec2(0.2f, -0.4f)}) {
        for (int corner = 0; corner < 6; ++corner) {
            const float angle = static_cast<float>(corner) * kPi / 3.0f;
            points.push_back(tidy(size * Vec3(ring.x * std::cos(angle), ring.y, ring.x * std::sin(angle)), size / 10));
        }
    }
    return points;
}

scene::Object newBody(const scene::Scene& scene, ShapeType type, float size, std::size_t skipped)
{
    static const std::array<Vec3, 6> kColors{{{0.96f, 0.56f, 0.22f},
                                              {0.3f, 0.62f, 0.92f},
                                              {0.9f, 0.33f, 0.36f},
                                              {0.4f, 0.76f, 0.47f},
                                              {0.97f, 0.8f, 0.3f},
                                              {0.64f, 0.5f, 0.88f}}};
    scene::Shape shape{.type = type};
    if (type == ShapeType::Box) {
        shape.size = Vec3(size);
    } else if (type == ShapeType::Hull) {
        shape.points = gemPoints(size);
    } else if (type == ShapeType::Sphere) {
        shape.radius = size / 2.0f;
    } else {
        shape.length = type == ShapeType::Capsule ? size / 2.0f : size;
        shape.radius = shape.length / 2.0f;
    }
    return {.id = scene.freeId(nameOf(type)),
            .shape = shape,
            .body = scene::Body{},
            .look = scene::Look{.color = kColors.at((scene.size() + skipped) % kColors.size())}};
}

bool addAndSelect(Workspace& workspace, const scene::Object& object)
{
    const bool added =
        workspace.submit(scene::addObjects(workspace.scene(), {object}), Workspace::tr("Add %1").arg(toQt(object.id)));
    if (added) {
        workspace.select({object.id});
    }
    return added;
}

void addFloor(Workspace& workspace)
{
    // A pair bounces as its deader material does, so a restitution of 1 leaves it to what lands.
    const scene::Object floor{.id = workspace.scene().freeId("floor"),
                              .shape = scene::Shape{.type = ShapeType::Plane},
                              .material = workspace.scene().world().restitutionCombine == scene::CombineRule::Min
                                              ? std::optional(scene::Material{.restitution = 1.0f})
                                              : std::nullopt};
    // Not selected, which would tint the whole picture.
    workspace.submit(scene::addObjects(workspace.scene(), {floor}), Workspace::tr("Add %1").arg(toQt(floor.id)));
}

void addBody(Workspace& workspace, ShapeType type, const Site& site)
{
    scene::Object object = newBody(workspace.scene(), type, site.size);
    object.position = tidy(topAt(workspace, site.center, site.size) + Vec3(0.0f, 0.75f * site.size, 0.0f), site.size);
    addAndSelect(workspace, object);
}

bool addRagdoll(Workspace& workspace, float height, float mass, const Site& site)
{
    Result<std::vector<scene::Object>> objects = scene::ragdollObjects(workspace.scene(), {height, mass});
    if (!objects) {
        workspace.report(Severity::Error, objects.error().message);
        return false;
    }
    scene::Object& group = (*objects).front();
    group.position = tidy(topAt(workspace, site.center, 0.3f * height) + Vec3(0.0f, 0.01f * height, 0.0f), height);
    const bool added =
        workspace.submit(scene::addObjects(workspace.scene(), *objects), Workspace::tr("Add %1").arg(toQt(group.id)));
    if (added) {
        workspace.select({group.id});
    }
    return added;
}

void addCamera(Workspace& workspace, const render::Camera& camera)
{
    addAndSelect(workspace, {.id = workspace.scene().freeId("camera"),
                             .position = camera.pose.position,
                             .rotation = {scene::Rotation{.quaternion = camera.pose.rotation}.toDegrees()},
                             .camera = scene::Camera{camera.fov}});
}

void addLight(Workspace& workspace, scene::LightType type, const Site& site)
{
    const bool sun = type == scene::LightType::Sun;
    const scene::Light lamp{.type = type, .color = {1.0f, 0.85f, 0.6f}, .range = 12.0f * site.size};
    addAndSelect(workspace, {.id = workspace.scene().freeId(sun ? "sun" : "lamp"),
                             .position = tidy(site.center + Vec3(0.0f, 3.0f * site.size, 0.0f), site.size),
                             .rotation = {sun ? Vec3(-50.0f, 45.0f, 0.0f) : Vec3(-90.0f, 0.0f, 0.0f)},
                             .light = sun ? scene::Light{} : lamp});
}

void addJoint(Workspace& workspace, JointType type, const Site& site)
{
    const scene::Scene& scene = workspace.scene();
    std::vector<std::string> ends = workspace.selection();
    if (ends.size() > 2 || ends.size() < (type == JointType::Gear ? 2 : 1)) {
        workspace.report(Severity::Error, type == JointType::Gear
                                              ? "A gear joins two bodies: select them first, with Ctrl+click."
                                              : "Select one body to join to the world, or two with Ctrl+click.");
        return;
    }
    if (!scene.bodyOf(ends.front())) {
        std::swap(ends.front(), ends.back());
    }
    const bool toWorld = ends.size() == 1;
    const Vec3 middleA = engine::middleOf(scene, ends.front(), *workspace.library());
    const Vec3 middleB = toWorld ? middleA : engine::middleOf(scene, ends.back(), *workspace.library());
    Vec3 position = 0.5f * (middleA + middleB);
    if (toWorld && type != JointType::Hinge && type != JointType::Slider && type != JointType::Fixed) {
        position.y += 2.0f * site.size; // these are of use only with the body hanging below
    }
    scene::Joint joint{.type = type, .a = ends.front(), .b = toWorld ? "" : ends.back()};
    if (type == JointType::Slider || type == JointType::Cone) {
        joint.axis = type == JointType::Slider ? Vec3(1.0f, 0.0f, 0.0f) : Vec3(0.0f, -1.0f, 0.0f);
    }
    if (type == JointType::Spring || type == JointType::Distance) {
        const auto anchorOn = [&](const std::string& id, Vec3 middle) {
            return engine::revised({}, scene.placement(id).toLocal(middle), glm::length(middle));
        };
        joint.anchorA = anchorOn(joint.a, middleA);
        joint.anchorB = toWorld ? Vec3(0.0f) : anchorOn(joint.b, middleB);
    }
    if (type == JointType::Spring) {
        joint.stiffness = stiffnessFor(workspace, joint, glm::distance(middleA, toWorld ? position : middleB));
    }
    addAndSelect(workspace, {.id = scene.freeId(nameOf(type) + "Joint"), .position = position, .joint = joint});
}

float stiffnessFor(Workspace& workspace, const scene::Joint& spring, float length)
{
    constexpr float kSag = 0.2f;
    float mass = kInfinity;
    for (const std::string& end : {spring.a, spring.b}) {
        const scene::ObjectPtr body = end.empty() ? nullptr : workspace.scene().bodyOf(end);
        if (body && body->body->type == scene::BodyType::Dynamic) {
            mass = std::min(mass, workspace.massOf(body));
        }
    }
    const float stiffness = mass * 9.81f / (kSag * length);
    return std::isnormal(stiffness) ? shortNumber(stiffness, 1) : spring.stiffness;
}

void nameMaterial(Workspace& workspace, const std::string& id, const std::string& name)
{
    const scene::Scene& scene = workspace.scene();
    if (scene.namedMaterial(name)) {
        workspace.report(Severity::Error, "There is already a material called \"" + name + "\".");
        return;
    }
    scene::Edit edit = scene::changeMaterial(scene, name, scene.materialOf(id));
    scene::Object user = *scene.find(id);
    user.material.reset();
    user.materialName = name;
    edit.append(scene::modifyObject(scene, user));
    workspace.submit(edit, Workspace::tr("Add the material %1").arg(toQt(name)));
}

std::string nameOf(ShapeType type)
{
    return typeName("shape", static_cast<std::size_t>(type));
}

std::string nameOf(scene::FieldType type)
{
    return typeName("field", static_cast<std::size_t>(type));
}

std::string nameOf(JointType type)
{
    return typeName("joint", static_cast<std::size_t>(type));
}

} // namespace tumble::editor
