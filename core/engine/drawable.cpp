#include "core/engine/drawable.h"

#include "core/base/hash.h"
#include "core/engine/fluid_binding.h"
#include "core/engine/joint_drawing.h"
#include "core/engine/plan.h"
#include "core/engine/signs.h"
#include "core/engine/soft_drawing.h"

#include <glm/gtc/matrix_transform.hpp>

namespace tumble::engine {
namespace {

using scene::ShapeType;

constexpr float kCapsulesPerOctave = 8.0f;      // of length ÷ width; the nearest is stretched to fit, by under 5%
constexpr Vec3 kLostColor{0.95f, 0.25f, 0.75f}; // of the cube that holds the place of a lost model

Mat4 scaling(Vec3 factors)
{
    return glm::scale(Mat4(1.0f), factors);
}

/// The pose whose y = 0 is the stretched plane, with y pointing out of the solid side.
Pose planePose(const scene::Placement& placement)
{
    const Vec3 up = glm::normalize(glm::transpose(glm::inverse(placement.stretch))[1]);
    const Vec3 across = glm::normalize(placement.stretch[0]);
    return placement.pose * Pose{Vec3(0.0f), glm::quat_cast(Mat3(across, up, glm::cross(across, up)))};
}

} // namespace

Pose Mount::poseAt(const Moment& moment) const
{
    const BodyFrame* body = bodyAt(moment);
    if (body == nullptr) {
        return authored;
    }
    const Pose& now = body->state.pose;
    if (moment.blend >= 1.0f || body->before == now) {
        return now;
    }
    // The centre of mass is what moves in a straight line; the origin may circle it.
    const Vec3 center = now.toLocal(body->state.centerOfMass);
    // For the small turn of most steps, a straight line between quaternions is as good as the arc, and much quicker.
    const Quat& before = body->before.rotation;
    const Quat rotation =
        glm::normalize(glm::dot(before, now.rotation) > 0.995f ? before + (now.rotation - before) * moment.blend
                                                               : glm::slerp(before, now.rotation, moment.blend));
    return {glm::mix(body->before.toWorld(center), body->state.centerOfMass, moment.blend) - rotation * center,
            rotation};
}

std::vector<Vec3> Drawable::placed(std::vector<Vec3> lines, const Moment& moment) const
{
    const Pose pose = mount.poseAt(moment);
    for (Vec3& point : lines) {
        point = pose.toWorld(placement.toWorld(point));
    }
    return lines;
}

Drawable DrawableMaker::make(const scene::Scene& scene, const scene::ObjectPtr& object)
{
    Drawable drawable;
    drawable.object = object;
    drawable.hidden = scene.isHidden(object->id);
    drawable.locked = scene.isLocked(object->id);
    drawable.shown = drawable.visible() && !drawable.isSensor();
    const scene::ObjectPtr carrier = carrierOf(scene, object->id);
    if (carrier) {
        drawable.mount = {carrier->id, scene.placement(carrier->id).pose};
        drawable.hasBody = carrier->body.has_value();
        drawable.dynamic = isDynamic(carrier);
    }
    drawable.placement = carrier ? placementInCarrier(scene, *object, *carrier) : scene.placement(object->id);
    if (object->joint) {
        drawable.joint = jointLookOf(scene, *object, library_);
    }
    if (object->fluid) {
        const fluid::Block block = fluidBlockOf(scene, *object);
        drawable.fluidBox = scene::Placement{block.pose, Mat3(scaling(block.size))};
    }
    if (object->isSoft()) {
        drawable.soft = softLook(scene, *object);
    }
    if (!object->shape) {
        return drawable;
    }
    drawable.density = scene.materialOf(object->id).density;
    const scene::Look look = inheritedLook(scene, *object, *carrier);
    render::Instance usual = usualAppearance(*object, *carrier);
    if (object->shape->type == ShapeType::Plane) {
        painter_.paint(look, usual);
        drawable.plane = render::GroundPlane{planePose(drawable.placement), usual.color, usual.texture, usual.finish};
        return drawable;
    }
    drawable.plain = !drawable.isSensor() && !object->joint && !object->isSoft() && !hasSign(*object) &&
                     !object->fluid && !object->camera && !object->light;
    drawable.pieces = piecesOf(*object->shape, std::move(usual));
    for (render::Instance& piece : drawable.pieces) {
        piece.transform = drawable.placement.matrix() * piece.transform;
        piece.isStatic = !carrier->body || carrier->body->type == scene::BodyType::Static;
        painter_.paint(look, piece);
    }
    return drawable;
}

std::shared_ptr<SoftLook> DrawableMaker::softLook(const scene::Scene& scene, const scene::Object& object)
{
    Result<SoftPlan> plan = planSoft(scene, object, library_);
    if (!plan) {
        return nullptr;
    }
    Hasher hasher;
    hasher.addAll(object.id);
    const Vec3 usual = object.cloth ? paletteColor(hasher.value()) : Vec3(0.72f, 0.55f, 0.33f);
    auto soft = std::make_shared<SoftLook>(object.id, std::move(*plan), scene.placement(object.id));
    soft->appearance = {.color = usual, .finish = {.roughness = 0.8f}};
    painter_.paint(object.look.value_or(scene::Look{}), soft->appearance);
    return soft;
}

void DrawableMaker::clear()
{
    capsules_.clear();
    hulls_.clear();
    models_.clear();
    pictures_.clear();
    painter_.clear();
}

void DrawableMaker::forgetUnused()
{
    const auto isUnused = [](const auto& entry) { return entry.second.use_count() == 1; };
    std::erase_if(capsules_, isUnused);
    std::erase_if(hulls_, isUnused);
}

std::vector<render::Instance> DrawableMaker::piecesOf(const scene::Shape& shape, render::Instance piece)
{
    piece.transform = scaling({shape.radius, shape.length, shape.radius});
    switch (shape.type) {
    case ShapeType::Sphere:
        piece.mesh = sphere_;
        piece.transform = scaling(Vec3(shape.radius));
        break;
    case ShapeType::Box:
        piece.mesh = box_;
        piece.transform = scaling(shape.size);
        break;
    case ShapeType::Hull:
        piece.mesh = hull(shape);
        piece.transform = Mat4(1.0f);
        break;
    case ShapeType::Cylinder: piece.mesh = cylinder_; break;
    case ShapeType::Cone: piece.mesh = cone_; break;
    case ShapeType::Capsule: makeCapsule(shape, piece); break;
    case ShapeType::Mesh: return modelPieces(shape, piece);
    case ShapeType::Plane: break;
    }
    return piece.mesh ? std::vector{piece} : std::vector<render::Instance>{};
}

void DrawableMaker::makeCapsule(const scene::Shape& shape, render::Instance& piece)
{
    const float slenderness = 0.5f * shape.length / shape.radius + 1.0f;
    const int step = static_cast<int>(std::lround(std::log2(slenderness) * kCapsulesPerOctave));
    const float shared = std::exp2(static_cast<float>(step) / kCapsulesPerOctave);
    render::MeshPtr& mesh = capsules_[step];
    if (!mesh) {
        mesh = render::capsuleMesh(2.0f * (shared - 1.0f));
    }
    piece.mesh = mesh;
    piece.transform = scaling(shape.radius * Vec3(1.0f, slenderness / shared, 1.0f));
}

render::MeshPtr DrawableMaker::hull(const scene::Shape& shape)
{
    const Result<physics::ShapePtr> collider = library_.collider(shape, Mat3(1.0f), false);
    if (!collider) {
        return nullptr;
    }
    render::MeshPtr& mesh = hulls_[*collider];
    if (!mesh) {
        mesh = render::flatShadedMesh(physics::hullSurface(**collider));
    }
    return mesh;
}

std::vector<render::Instance> DrawableMaker::modelPieces(const scene::Shape& shape, const render::Instance& usual)
{
    const Result<assets::ModelPtr> loaded = library_.model(shape);
    if (!loaded) {
        return {{.mesh = box_, .color = kLostColor, .finish = {.roughness = 0.8f, .opacity = 0.6f}}};
    }
    const assets::ModelPtr& model = *loaded;
    std::vector<render::Instance>& shared = models_[model];
    if (shared.empty()) {
        shared = modelInstances(*model, shape.file.string(), pictures_);
    }
    std::vector<render::Instance> pieces = shared;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        pieces[i].color = model->parts[i].plain ? usual.color : pieces[i].color;
        pieces[i].finish = model->parts[i].finish ? pieces[i].finish : usual.finish;
    }
    return pieces;
}

} // namespace tumble::engine
