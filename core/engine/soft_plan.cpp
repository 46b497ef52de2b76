#include "core/engine/soft_plan.h"

#include "core/engine/sim_frame.h"
#include "core/scene/scene_limits.h"

namespace tumble::engine {
namespace {

void addPin(const scene::Scene& scene, std::uint32_t point, const std::string& holder, SoftPlan& plan)
{
    const scene::ObjectPtr carrier = carrierOf(scene, holder);
    const std::string id = carrier ? carrier->id : std::string();
    plan.def.pins.push_back({point, {}, scene.placement(id).pose.toLocal(plan.def.layout.points[point])});
    plan.carriers.push_back(id);
}

Result<physics::SoftLayout> layoutOfModel(const scene::Cloth& cloth, ShapeLibrary& library)
{
    const Result<assets::ModelPtr> model = library.model(modelShapeOf(cloth));
    if (!model) {
        const std::string& message = model.error().message;
        return Error{"cloth" + message.substr(message.find('.'))};
    }
    const TriangleMesh& mesh = *(*model)->mesh;
    const std::string count = std::to_string(mesh.vertices.size());
    if (mesh.vertices.size() > scene::kMaxSoftPoints) {
        return Error{"has " + count + " vertices, past the limit of " + std::to_string(scene::kMaxSoftPoints)}.at(
            "cloth.file");
    }
    if (cloth.pressure && !(*model)->health.watertight()) {
        return Error{cloth.file.filename().string() + " is not closed, so it cannot hold air"}.at("cloth.pressure");
    }
    for (const scene::Pin& pin : cloth.pins) {
        if (static_cast<std::size_t>(pin.x) >= mesh.vertices.size()) {
            return Error{"the pin [" + std::to_string(pin.x) + ", 0] is outside the model, which has " + count +
                         " vertices"}
                .at("cloth.pins");
        }
    }
    return physics::SoftLayout{mesh.vertices, mesh.triangles};
}

Result<SoftPlan> planCloth(const scene::Scene& scene, const scene::Object& object, ShapeLibrary& library)
{
    const scene::Cloth& cloth = *object.cloth;
    Result<physics::SoftLayout> layout =
        cloth.file.empty() ? physics::wovenRectangle(cloth.size, cloth.resolution) : layoutOfModel(cloth, library);
    if (!layout) {
        return Error{object.id + "." + layout.error().message};
    }
    const scene::Placement placement = scene.placement(object.id);
    for (Vec3& point : layout->points) {
        point = placement.toWorld(point);
    }
    if (glm::determinant(placement.stretch) < 0.0f) {
        for (TriangleMesh::Triangle& triangle : layout->triangles) {
            std::swap(triangle[1], triangle[2]);
        }
    }
    SoftPlan plan{{std::move(*layout),
                   {.mass = cloth.mass,
                    .radius = 0.5f * cloth.thickness,
                    .stiffness = cloth.stiffness,
                    .shear = cloth.shear,
                    .bending = cloth.bending,
                    .tearStrain = cloth.tearStrain.value_or(kInfinity),
                    .pressure = cloth.pressure,
                    .friction = scene.materialOf(object.id).friction,
                    .drag = cloth.drag,
                    .lift = cloth.lift,
                    .selfCollision = cloth.selfCollision}},
                  {}};
    for (const scene::Pin& pin : cloth.pins) {
        addPin(scene, pin.z * cloth.resolution.x + pin.x, pin.body, plan);
    }
    return plan;
}

SoftPlan planRope(const scene::Scene& scene, const scene::Object& object)
{
    const scene::Rope& rope = *object.rope;
    const scene::Placement placement = scene.placement(object.id);
    std::vector<Vec3> path{placement.toWorld(rope.from)};
    for (const Vec3 point : rope.through) {
        path.push_back(placement.toWorld(point));
    }
    path.push_back(placement.toWorld(rope.to));
    const float length = rope.length.value_or(0.0f);
    SoftPlan plan{{physics::laidRope(path, rope.segments, length, scene.world().gravity),
                   {.mass = rope.mass,
                    .radius = rope.radius,
                    .length = length,
                    .stiffness = rope.stiffness,
                    .bending = rope.bending,
                    .tearStrain = rope.breakForce.value_or(kInfinity) / rope.stiffness,
                    .friction = scene.materialOf(object.id).friction,
                    .drag = rope.drag}},
                  {}};
    if (!rope.attachFrom.empty()) {
        addPin(scene, 0, rope.attachFrom, plan);
    }
    if (!rope.attachTo.empty()) {
        addPin(scene, rope.segments, rope.attachTo, plan);
    }
    return plan;
}

} // namespace

scene::Shape modelShapeOf(const scene::Cloth& cloth)
{
    return {.type = scene::ShapeType::Mesh, .file = cloth.file, .unit = cloth.unit};
}

Result<SoftPlan> planSoft(const scene::Scene& scene, const scene::Object& object, ShapeLibrary& library)
{
    return object.cloth ? planCloth(scene, object, library) : planRope(scene, object);
}

} // namespace tumble::engine
