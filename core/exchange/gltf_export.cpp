#include "core/exchange/gltf_export.h"

namespace tumble::exchange {
namespace {

bool isOnMovingBody(const scene::Scene& scene, const std::string& id)
{
    const scene::ObjectPtr body = scene.bodyOf(id);
    return body && moves(*body);
}

/// As an even scale does, with or without a mirror.
bool keepsAngles(const Mat3& stretch)
{
    const Mat3 metric = glm::transpose(stretch) * stretch;
    const Mat3 rest = metric - Mat3(metric[0].x);
    return glm::length(rest[0]) + glm::length(rest[1]) + glm::length(rest[2]) < 1e-5f * metric[0].x;
}

/// Whether a body would go wrong under its parent's node. In glTF a static one would move along with a body above it,
/// and the keys of a moving one need a frame that stands still and does not shear it as it turns.
bool leavesParent(const scene::Scene& scene, const scene::Object& object, bool animated)
{
    if (!object.body || object.parent.empty() || (moves(object) && !animated)) {
        return false;
    }
    const Mat3 stretch = scene.placement(object.parent).stretch;
    return isOnMovingBody(scene, object.parent) || (moves(object) && !keepsAngles(stretch));
}

bool isSheared(const Mat3& stretch)
{
    const Mat3 unit(glm::normalize(stretch[0]), glm::normalize(stretch[1]), glm::normalize(stretch[2]));
    return std::min({std::abs(unit[0].x), std::abs(unit[1].y), std::abs(unit[2].z)}) < 0.9999f;
}

void noteOtherComponents(const scene::Object& object, Omissions& omissions)
{
    const std::array<std::pair<bool, const char*>, 4> lacks{
        {{object.fluid || object.isPlumbing(), "fluid, which a PLY or VTK export holds"},
         {object.field.has_value(), "force fields"},
         {object.isSoft(), "the physics of cloth and rope"},
         {!object.animation.empty(), "curves over time"}}};
    for (const auto& [present, what] : lacks) {
        if (present) {
            omissions.add(what, object.id);
        }
    }
}

} // namespace

bool moves(const scene::Object& object)
{
    return object.body && object.body->type != scene::BodyType::Static;
}

GltfExport::GltfExport(const scene::Scene& exported, engine::ShapeLibrary& shapes, bool animated)
    : scene(exported), library(shapes), looks(exported, shapes, file, omissions)
{
    for (const scene::ObjectPtr& object : scene.objects()) {
        noteOtherComponents(*object, omissions);
        const bool needsNode = object->shape || object->body || object->camera || object->light;
        if (!needsNode && (object->joint || object->isSoft()) && scene.children(object->id).empty()) {
            continue;
        }
        const bool leaves = leavesParent(scene, *object, animated);
        scene::Object local = *object;
        if (leaves) {
            place(local, scene.placement(object->id), {});
            if (isSheared(scene.placement(object->id).stretch)) {
                omissions.add("the shear of bodies that are turned in a stretched parent", object->id);
            }
        }
        GltfFile::Node node{object->id, {local.position, local.rotation.toQuat()}, local.scale};
        looks.dress(object, node);
        const std::string parent = leaves ? std::string() : object->parent;
        const int number = file.addNode(std::move(node), parent.empty() ? GltfFile::kTop : placed.at(parent).node);
        placed[object->id] = {number, scene.placement(parent)};
    }
    if (scene.world().gravity.x != 0.0f || scene.world().gravity.z != 0.0f) {
        omissions.add("sideways gravity", "world");
    }
    if (!scene.world().animation.empty()) {
        omissions.add("curves over time", "world");
    }
}

std::string GltfExport::nameFor(const std::string& id, const std::string& suffix) const
{
    return placed.contains(id) ? id + '_' + suffix : id;
}

} // namespace tumble::exchange
