#include "core/assets/model_assembly.h"

#include "core/assets/triangle_tree.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace tumble::assets {
namespace {

constexpr float kCreaseCosine = 0.77f;   // faces that meet at over 40 degrees keep a sharp edge
constexpr float kWeldCells = 2097151.0f; // across the longest side; three coordinates fit in 64 bits

/// Joins corners that all but coincide, and drops from the parts too the triangles that this leaves without area.
TriangleMesh weld(std::vector<ModelPart>& parts, const Aabb& bounds)
{
    const Vec3 size = bounds.size();
    const float cellsPerMetre = kWeldCells / std::max(largestOf(size), 1e-20f);
    TriangleMesh mesh;
    std::unordered_map<std::uint64_t, std::uint32_t> known;
    const auto indexOf = [&](Vec3 position) {
        const glm::vec<3, std::uint64_t> cell(glm::min((position - bounds.min) * cellsPerMetre + 0.5f, kWeldCells));
        const auto [entry, added] = known.try_emplace(cell.x << 42 | cell.y << 21 | cell.z, mesh.vertices.size());
        if (added) {
            mesh.vertices.push_back(position);
        }
        return entry->second;
    };
    for (ModelPart& part : parts) {
        std::size_t kept = 0;
        for (std::size_t first = 0; first < part.vertices.size(); first += 3) {
            const ModelVertex* corners = &part.vertices[first];
            const TriangleMesh::Triangle triangle{indexOf(corners[0].position), indexOf(corners[1].position),
                                                  indexOf(corners[2].position)};
            if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0]) {
                mesh.triangles.push_back(triangle);
                for (int corner = 0; corner < 3; ++corner) {
                    part.vertices[kept++] = corners[corner];
                }
            }
        }
        part.vertices.resize(kept);
    }
    std::erase_if(parts, [](const ModelPart& part) { return part.vertices.empty(); });
    return mesh;
}

/// Smooth normals that keep creases.
class Smoother {
public:
    explicit Smoother(const TriangleMesh& mesh)
        : firstFace_(mesh.vertices.size() + 1), faces_(3 * mesh.triangles.size())
    {
        for (const TriangleMesh::Triangle& triangle : mesh.triangles) {
            for (const std::uint32_t vertex : triangle) {
                ++firstFace_[vertex];
            }
        }
        std::partial_sum(firstFace_.begin(), firstFace_.end(), firstFace_.begin());
        for (std::uint32_t face = 0; face < mesh.triangles.size(); ++face) {
            const Vec3 area = areaVector(cornersOf(mesh, face));
            normals_.emplace_back(normalizeOr(area, {0.0f, 1.0f, 0.0f}), glm::length(area));
            for (const std::uint32_t vertex : mesh.triangles[face]) {
                faces_[--firstFace_[vertex]] = face;
            }
        }
    }

    Vec3 normal(std::size_t face, std::uint32_t vertex) const
    {
        const Vec3 own(normals_[face]);
        Vec3 sum(0.0f);
        for (std::uint32_t i = firstFace_[vertex]; i < firstFace_[vertex + 1]; ++i) {
            const Vec4 other = normals_[faces_[i]];
            sum += glm::dot(Vec3(other), own) > kCreaseCosine ? other.w * Vec3(other) : Vec3(0.0f);
        }
        return normalizeOr(sum, own);
    }

private:
    std::vector<std::uint32_t> firstFace_; // per vertex, into faces_
    std::vector<std::uint32_t> faces_;
    std::vector<Vec4> normals_; // per face, with its area
};

/// Gives a part the welded mesh's winding, normals where it has none, and indices. Its faces start at `face`.
void finishPart(ModelPart& part, const TriangleMesh& mesh, const std::vector<bool>& flipped, const Smoother& smoother,
                std::size_t& face)
{
    std::vector<ModelVertex> corners = std::exchange(part.vertices, {});
    std::unordered_multimap<std::uint32_t, std::uint32_t> copies; // of each welded vertex
    for (std::size_t first = 0; first < corners.size(); first += 3, ++face) {
        if (flipped[face]) {
            std::swap(corners[first + 1], corners[first + 2]);
        }
        for (int corner = 0; corner < 3; ++corner) {
            ModelVertex vertex = corners[first + corner];
            const std::uint32_t welded = mesh.triangles[face][corner];
            if (flipped[face] || !(lengthSquared(vertex.normal) > 0.5f)) {
                vertex.normal = smoother.normal(face, welded);
            }
            const auto [begin, end] = copies.equal_range(welded);
            auto twin =
                std::find_if(begin, end, [&](const auto& copy) { return part.vertices[copy.second] == vertex; });
            if (twin == end) {
                twin = copies.emplace(welded, part.vertices.size());
                part.vertices.push_back(vertex);
            }
            part.indices.push_back(twin->second);
        }
    }
}

} // namespace

std::optional<Model> assembleModel(std::vector<ModelPart> parts)
{
    Model model;
    model.parts = std::move(parts);
    for (const ModelPart& part : model.parts) {
        for (const ModelVertex& vertex : part.vertices) {
            model.bounds.add(vertex.position);
        }
    }
    TriangleMesh mesh = weld(model.parts, model.bounds);
    if (mesh.triangles.empty()) {
        return std::nullopt;
    }
    const Orientation orientation = orientFaces(mesh);
    model.health = orientation.health;
    const Smoother smoother(mesh);
    std::size_t face = 0;
    for (ModelPart& part : model.parts) {
        finishPart(part, mesh, orientation.flipped, smoother, face);
    }
    if (orientation.repeats) { // they are still drawn, since a back may look different
        model.health = dropRepeatedFaces(mesh, model.health);
    }
    model.mesh = std::make_shared<const TriangleMesh>(std::move(mesh));
    return model;
}

} // namespace tumble::assets
