#include "core/engine/middles.h"

#include "core/assets/triangle_tree.h"
#include "core/engine/picking.h"

#include <algorithm>
#include <map>

namespace tumble::engine {
namespace {

using assets::Corners;

std::vector<Corners> trianglesInPlane(const render::Instance& instance, Vec3 point, Vec3 normal, float tolerance)
{
    const render::Mesh& mesh = *instance.mesh;
    const auto cornerAt = [&](std::size_t i) {
        return Vec3(instance.transform * Vec4(mesh.vertices[mesh.indices[i]].position, 1.0f));
    };
    const auto inPlane = [&](Vec3 corner) { return std::abs(glm::dot(corner - point, normal)) < tolerance; };
    std::vector<Corners> found;
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        if (const Corners corners{cornerAt(i), cornerAt(i + 1), cornerAt(i + 2)};
            std::ranges::all_of(corners, inPlane)) {
            found.push_back(corners);
        }
    }
    return found;
}

/// Those that a chain of shared corners joins to the first.
std::vector<Corners> joinedTo(std::size_t first, const std::vector<Corners>& triangles)
{
    const auto keyOf = [](Vec3 corner) { return std::array{corner.x, corner.y, corner.z}; };
    std::map<std::array<float, 3>, std::vector<std::size_t>> unvisited;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        for (const Vec3& corner : triangles[i]) {
            unvisited[keyOf(corner)].push_back(i);
        }
    }
    std::vector<bool> taken(triangles.size());
    taken[first] = true;
    std::vector<Corners> joined{triangles[first]};
    for (std::size_t corner = 0; corner < 3 * joined.size(); ++corner) {
        for (const std::size_t next : std::exchange(unvisited[keyOf(joined[corner / 3][corner % 3])], {})) {
            if (!taken[next]) {
                taken[next] = true;
                joined.push_back(triangles[next]);
            }
        }
    }
    return joined;
}

struct Weight {
    double mass = 0.0;
    glm::dvec3 moment{0.0};
    bool hasModel = false;
};

Weight weightOf(const scene::Scene& scene, const std::string& id, ShapeLibrary& library)
{
    Weight sum;
    for (const scene::ObjectPtr& part : scene.subtree(id)) {
        if (!part->shape || part->shape->sensor || part->isPlane()) {
            continue;
        }
        const scene::Placement placement = scene.placement(part->id);
        if (const Result<physics::ShapePtr> shape = library.collider(*part->shape, placement.stretch, true)) {
            const physics::MassProperties own = physics::massProperties(**shape);
            const double mass = static_cast<double>(own.volume) * scene.materialOf(part->id).density;
            sum.mass += mass;
            sum.moment += mass * glm::dvec3(placement.pose.toWorld(own.center));
            sum.hasModel = sum.hasModel || part->shape->type == scene::ShapeType::Mesh;
        }
    }
    return sum;
}

} // namespace

Vec3 middleOf(const scene::Scene& scene, const std::string& id, ShapeLibrary& library)
{
    const Weight weight = weightOf(scene, id, library);
    return weight.hasModel && weight.mass > 0.0 ? Vec3(weight.moment / weight.mass) : scene.placement(id).pose.position;
}

Vec3 originWithin(const Aabb& box, Vec3 origin)
{
    return box.empty() || box.expanded(0.1f * largestOf(box.size())).contains({origin, origin}) ? origin : box.center();
}

std::optional<FlatFace> flatFaceAt(const render::Instance& instance, Vec3 point, Vec3 normal)
{
    const float tolerance = 1e-4f * glm::length(boundsOf(instance).size()) + 1e-6f * glm::length(point);
    const std::vector<Corners> flat = trianglesInPlane(instance, point, normal, tolerance);
    const auto under = std::ranges::find_if(flat, [&](const Corners& corners) {
        return assets::rayDistance(corners, point + 2.0f * tolerance * normal, -normal) < kInfinity;
    });
    if (under == flat.end()) {
        return std::nullopt;
    }
    const std::vector<Corners> face = joinedTo(under - flat.begin(), flat);
    glm::dvec4 sum(0.0); // the moment, and the area
    for (const Corners& corners : face) {
        sum += static_cast<double>(glm::length(assets::areaVector(corners))) *
               glm::dvec4((corners[0] + corners[1] + corners[2]) / 3.0f, 1.0);
    }
    const Vec3 middle(sum / sum.w);
    Vec3 farthest = middle;
    for (const Corners& corners : face) {
        for (const Vec3& corner : corners) {
            farthest = lengthSquared(corner - middle) > lengthSquared(farthest - middle) ? corner : farthest;
        }
    }
    return FlatFace{middle, farthest};
}

} // namespace tumble::engine
