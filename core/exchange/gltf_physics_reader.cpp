#include "core/exchange/gltf_physics_reader.h"

#include "core/engine/mass_distribution.h"
#include "core/exchange/gltf_colliders.h"
#include "core/exchange/gltf_joint_reader.h"
#include "core/exchange/principal_axes.h"
#include "core/scene/json.h"
#include "core/scene/part.h"

namespace tumble::exchange {
namespace {

Entry motionOf(const Entry& file, std::uint32_t number)
{
    return file["nodes"].item(number)["extensions"][kRigidBodies]["motion"];
}

std::optional<PrincipalAxes> statedInertia(const Entry& motion)
{
    const std::optional<Vec3> moments = motion["inertiaDiagonal"].vector();
    const Quat orientation = motion["inertiaOrientation"].rotation().value_or(kNoRotation);
    return moments ? std::optional(PrincipalAxes{*moments, orientation}) : std::nullopt;
}

/// The world's axes that no finite moment has a share in. A moment of zero stands for an infinite one.
glm::bvec3 lockedAxes(const PrincipalAxes& inertia, const Quat& rotation)
{
    const Mat3 axes = glm::mat3_cast(rotation * inertia.orientation);
    Vec3 freedom(0.0f);
    for (int axis = 0; axis < 3; ++axis) {
        freedom += inertia.moments[axis] != 0.0f ? glm::abs(axes[axis]) : Vec3(0.0f);
    }
    return glm::lessThan(freedom, Vec3(1e-3f));
}

void readBody(const Entry& motion, const Level::Node& node)
{
    const Quat& rotation = node.placement.pose.rotation;
    scene::Body& body = node.object->body.emplace();
    body.velocity = rotation * motion["linearVelocity"].vector().value_or(Vec3(0.0f)) + 0.0f;
    body.angularVelocity = rotation * motion["angularVelocity"].vector().value_or(Vec3(0.0f)) + 0.0f;
    const std::optional<float> mass = motion["mass"].amount();
    const std::optional<PrincipalAxes> inertia = statedInertia(motion);
    const bool immovable = mass == 0.0f; // which stands for infinity here too
    if (motion["isKinematic"].flag() || (immovable && (!inertia || inertia->moments == Vec3(0.0f)))) {
        body.type = scene::BodyType::Kinematic;
        return;
    }
    body.mass = immovable ? std::nullopt : mass;
    body.lockPosition = glm::bvec3(immovable);
    body.lockRotation = inertia ? lockedAxes(*inertia, rotation) : glm::bvec3(false);
}

/// A factor that all dynamic bodies share is the world's.
std::optional<Vec3> readGravity(const Entry& file, const Level& level, Omissions& omissions)
{
    std::map<float, std::vector<std::string>> users;
    for (const std::uint32_t number : level.shown()) {
        if (const scene::Object& object = *level.nodes()[number].object;
            object.body && object.body->type == scene::BodyType::Dynamic) {
            users[motionOf(file, number)["gravityFactor"].number().value_or(1.0f)].push_back(object.id);
        }
    }
    if (users.size() == 1 && !users.contains(1.0f)) {
        return users.begin()->first * scene::WorldSettings{}.gravity + 0.0f;
    }
    users.erase(1.0f);
    for (const auto& [factor, ids] : users) {
        for (const std::string& id : ids) {
            omissions.add("gravity factors that differ between bodies", id);
        }
    }
    return std::nullopt;
}

void readCameraAndLight(const Entry& file, const Entry& node, scene::Object& object, Omissions& omissions)
{
    if (const Entry camera = node["camera"].in(file["cameras"]); camera["perspective"]) {
        const float angle = camera["perspective"]["yfov"].required().amount().value_or(0.0f);
        object.camera = scene::Camera{glm::clamp(std::round(glm::degrees(angle) * 100.0f) / 100.0f, 1.0f, 170.0f)};
    } else if (camera) {
        omissions.add("orthographic cameras", object.id);
    }
    if (node["extensions"][kLights]) {
        omissions.add("lights", object.id);
    }
}

float magnitude(const Mat3& tensor)
{
    return std::sqrt(lengthSquared(tensor[0]) + lengthSquared(tensor[1]) + lengthSquared(tensor[2]));
}

/// A scene has no fields for a body's centre and inertia, so these are lost only where its shapes give others.
Status compareMasses(const Entry& file, const Level& level, engine::ShapeLibrary& library, Omissions& omissions)
{
    constexpr float kTolerance = 0.02f;
    const Result<scene::Document> document = scene::documentOf({level.objects()});
    if (!document) {
        return document.error();
    }
    for (const std::uint32_t number : level.shown()) {
        const Level::Node& node = level.nodes()[number];
        const std::optional<Vec3> center = motionOf(file, number)["centerOfMass"].vector();
        const std::optional<PrincipalAxes> inertia = statedInertia(motionOf(file, number));
        if ((!center && !inertia) || node.object->body->type != scene::BodyType::Dynamic) {
            continue;
        }
        const Result<engine::MassDistribution> own =
            engine::massOf(document->scene(), document->scene().find(node.object->id), library);
        if (!own) {
            return own.error();
        }
        const float size = std::sqrt(magnitude(own->inertia) / own->mass);
        if (center && glm::distance(node.placement.stretch * *center, own->center) > kTolerance * size) {
            omissions.add("centres of mass other than that of the body's shapes", node.object->id);
        }
        if (inertia && !glm::all(node.object->body->lockRotation) &&
            magnitude(inertia->inertia() - own->inertia) > kTolerance * magnitude(own->inertia)) {
            omissions.add("inertia other than that of the body's shapes", node.object->id);
        }
    }
    return Done{};
}

} // namespace

Result<StatedWorld> readPhysics(Level& level, engine::ShapeLibrary& library, Omissions& omissions)
{
    const Result<scene::Value> json = scene::parseJson(level.tree().gltf);
    if (!json) {
        return json.error();
    }
    Status fault = Done{};
    const Entry file(*json, fault);
    for (const std::uint32_t number : level.shown()) {
        if (const Entry motion = motionOf(file, number)) {
            readBody(motion, level.nodes()[number]);
        }
        readCameraAndLight(file, file["nodes"].item(number), *level.nodes()[number].object, omissions);
    }
    const StatedWorld world{readColliders(file, level, omissions), readGravity(file, level, omissions)};
    readJoints(file, level, omissions);
    if (file["animated"].flag()) {
        omissions.add("animations");
    }
    if (level.tree().sheared) {
        omissions.add("the shear of nodes");
    }
    const Status compared = fault ? compareMasses(file, level, library, omissions) : fault;
    if (!compared || !fault) {
        return (fault ? compared : fault).error();
    }
    return world;
}

} // namespace tumble::exchange
