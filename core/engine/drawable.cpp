#include "core/engine/drawable.h"

#include "core/base/hash.h"
#include "core/engine/fluid_binding.h"
#include "core/engine/joint_drawing.h"
#include "core/engine/plan.h"
#include "core/engine/soft_drawing.h"

#include <glm/gtc/matrix_transform.hpp>

namespace tumble::engine {
namespace {

using scene::ShapeType;

constexpr float kCapsulesPerOctave = 8.0f; // of length ÷ width; the nearest is stretched to fit, by under 5%

Mat4 scaling(Vec3 factors)
{
    return glm::scale(Mat4(1.0f), factors);
}

/// What moves is colourful and what stays is grey, unless the material has a colour that everyone knows.
Vec3 defaultColor(const scene::Object& object, const scene::ObjectPtr& carrier)
{
    static const std::map<std::string, Vec3> kMaterialColors{{"wood", {0.80f, 0.60f, 0.37f}},
                                                             {"steel", {0.60f, 0.64f, 0.70f}},
                                                             {"rubber", {0.22f, 0.22f, 0.25f}},
                                                             {"ice", {0.76f, 0.90f, 0.97f}}};
    if (const auto known = kMaterialColors.find(object.materialName); known != kMaterialColors.end()) {
        return known->second;
    }
    if (object.shape->type == ShapeType::Plane) {
        return render::GroundPlane{}.color;
    }
    if (!carrier->body || carrier->body->type == scene::BodyType::Static) {
        return {0.78f, 0.76f, 0.72f};
    }
    Hasher hasher;
    hasher.addAll(carrier->id);
    return paletteColor(hasher.value());
}

/// A part of a compound with no colour of its own has that of the nearest object above it in the same body.
std::optional<Vec3> chosenColor(const scene::Scene& scene, const scene::Object& object, const scene::Object& carrier)
{
    if (object.look && object.look->color) {
        return object.look->color;
    }
    return object.id == carrier.id ? std::nullopt : chosenColor(scene, *scene.find(object.parent), carrier);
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
    const Quat rotation = glm::normalize(glm::slerp(body->before.rotation, now.rotation, moment.blend));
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

Vec3 paletteColor(std::size_t number)
{
    static const std::array kPalette{Vec3(0.91f, 0.34f, 0.29f), Vec3(0.22f, 0.56f, 0.87f), Vec3(0.98f, 0.76f, 0.23f),
                                     Vec3(0.33f, 0.72f, 0.42f), Vec3(0.62f, 0.44f, 0.83f), Vec3(0.96f, 0.56f, 0.22f),
                                     Vec3(0.20f, 0.73f, 0.73f), Vec3(0.92f, 0.47f, 0.65f)};
    return kPalette[number % kPalette.size()];
}

Drawable DrawableMaker::make(const scene::Scene& scene, const scene::ObjectPtr& object)
{
    Drawable drawable;
    drawable.object = object;
    drawable.hidden = scene.isHidden(object->id);
    drawable.locked = scene.isLocked(object->id);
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
    const std::optional<Vec3> chosen = chosenColor(scene, *object, *carrier);
    const render::TexturePtr picture = object->look ? texture(object->look->texture) : nullptr;
    const Vec3 color = chosen.value_or(picture ? Vec3(1.0f) : defaultColor(*object, carrier));
    if (object->shape->type == ShapeType::Plane) {
        drawable.plane = render::GroundPlane{planePose(drawable.placement), color, picture};
        return drawable;
    }
    drawable.pieces = piecesOf(*object->shape, color);
    for (render::Instance& piece : drawable.pieces) {
        piece.transform = drawable.placement.matrix() * piece.transform;
        piece.color = chosen || picture ? color : piece.color;
        piece.texture = picture ? picture : piece.texture;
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
    const scene::Look look = object.look.value_or(scene::Look{});
    auto soft = std::make_shared<SoftLook>(object.id, std::move(*plan), scene.placement(object.id));
    soft->texture = texture(look.texture);
    soft->color = look.color.value_or(soft->texture ? Vec3(1.0f) : usual);
    return soft;
}

void DrawableMaker::clear()
{
    hulls_.clear();
    models_.clear();
    textures_.clear();
}

std::vector<render::Instance> DrawableMaker::piecesOf(const scene::Shape& shape, Vec3 color)
{
    render::Instance piece;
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
    case ShapeType::Capsule: piece = capsule(shape); break;
    case ShapeType::Mesh: return modelPieces(shape, color);
    case ShapeType::Plane: break;
    }
    piece.color = color;
    return piece.mesh ? std::vector{piece} : std::vector<render::Instance>{};
}

render::Instance DrawableMaker::capsule(const scene::Shape& shape)
{
    const float slenderness = 0.5f * shape.length / shape.radius + 1.0f;
    const int step = static_cast<int>(std::lround(std::log2(slenderness) * kCapsulesPerOctave));
    const float shared = std::exp2(static_cast<float>(step) / kCapsulesPerOctave);
    render::MeshPtr& mesh = capsules_[step];
    if (!mesh) {
        mesh = render::capsuleMesh(2.0f * (shared - 1.0f));
    }
    render::Instance piece;
    piece.mesh = mesh;
    piece.transform = scaling(shape.radius * Vec3(1.0f, slenderness / shared, 1.0f));
    return piece;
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

std::vector<render::Instance> DrawableMaker::modelPieces(const scene::Shape& shape, Vec3 color)
{
    const Result<assets::ModelPtr> loaded = library_.model(shape);
    // A file that has gone since it was loaded is still drawn.
    const assets::ModelPtr model = loaded ? *loaded : library_.assets().loadedModel(modelSourceOf(shape));
    if (!model) {
        return {};
    }
    std::vector<render::Instance>& shared = models_[model];
    std::map<assets::ImageBytes, render::TexturePtr> pictures;
    for (std::size_t i = shared.size(); i < model->parts.size(); ++i) {
        const assets::ModelPart& part = model->parts[i];
        std::vector<render::Vertex> vertices;
        vertices.reserve(part.vertices.size());
        for (const assets::ModelVertex& vertex : part.vertices) {
            vertices.push_back({vertex.position, vertex.normal, vertex.uv});
        }
        render::TexturePtr& picture = pictures[part.texture];
        if (part.texture && !picture) {
            picture = std::make_shared<const render::Texture>(
                render::Texture{shape.file.string(), {part.texture->begin(), part.texture->end()}});
        }
        shared.push_back({render::makeMesh(std::move(vertices), part.indices, !model->health.watertight()), Mat4(1.0f),
                          part.color, picture});
    }
    std::vector<render::Instance> pieces = shared;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        pieces[i].color = model->parts[i].plain ? color : pieces[i].color;
    }
    return pieces;
}

render::TexturePtr DrawableMaker::texture(const std::filesystem::path& file)
{
    if (file.empty()) {
        return nullptr;
    }
    render::TexturePtr& shared = textures_[file];
    if (!shared) {
        shared = std::make_shared<const render::Texture>(render::Texture{file.string(), {}});
    }
    return shared;
}

} // namespace tumble::engine
