#include "core/assets/mesh_health.h"

#include "core/assets/face_links.h"
#include "core/assets/surface_samples.h"
#include "core/assets/triangle_tree.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace tumble::assets {
namespace {

constexpr double kMostHoleShare = 0.02; // of a part's area, for it to count as closed

/// Faces that are linked.
struct Part {
    std::vector<std::uint32_t> faces;
    double area = 0.0;
    double rim = 0.0; // the length of its open edges

    /// No hole has more area than a circle with its rim.
    bool closed() const { return rim * rim / (4.0 * kPi) <= kMostHoleShare * area; }
};

/// Disjoint sets of faces, in which each knows whether it must be turned to agree with its root.
class Agreement {
public:
    explicit Agreement(std::size_t faces) : parents_(faces), opposed_(faces)
    {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    std::pair<std::uint32_t, bool> rootOf(std::uint32_t face)
    {
        bool opposed = false;
        for (; parents_[face] != face; face = parents_[face]) {
            opposed_[face] = opposed_[face] != opposed_[parents_[face]];
            parents_[face] = parents_[parents_[face]];
            opposed = opposed != opposed_[face];
        }
        return {face, opposed};
    }

    void join(const FaceLinks::Link& link)
    {
        const auto [a, aOpposed] = rootOf(link.first / 3);
        const auto [b, bOpposed] = rootOf(link.second / 3);
        if (a != b) {
            parents_[std::max(a, b)] = std::min(a, b);
            opposed_[std::max(a, b)] = (aOpposed != bOpposed) != link.disagrees;
        }
    }

private:
    std::vector<std::uint32_t> parents_;
    std::vector<bool> opposed_; // to its parent
};

class Orienter {
public:
    explicit Orienter(TriangleMesh& mesh) : mesh_(mesh), result_{{}, std::vector<bool>(mesh.triangles.size())} {}

    Orientation run()
    {
        const FaceLinks links = linkFaces(mesh_);
        formParts(links);
        turnOutward();
        result_.repeats = !links.crowds.empty();
        result_.health.openEdges = links.openEdges;
        result_.health.flippedFaces = static_cast<int>(std::ranges::count(result_.flipped, true));
        result_.health.parts = static_cast<int>(parts_.size());
        result_.health.openParts = static_cast<int>(std::ranges::count(parts_, false, &Part::closed));
        return std::move(result_);
    }

private:
    /// The least and the greatest winding number just outside a part.
    struct Surrounding {
        float least = kInfinity;
        float most = -kInfinity;
    };

    void turn(std::uint32_t face)
    {
        std::swap(mesh_.triangles[face][1], mesh_.triangles[face][2]);
        result_.flipped[face].flip();
    }

    void turn(const Part& part)
    {
        std::ranges::for_each(part.faces, [this](std::uint32_t face) { turn(face); });
    }

    /// The faces of each agree with the larger share of its area.
    void formParts(const FaceLinks& links)
    {
        Agreement agreement(mesh_.triangles.size());
        for (const FaceLinks::Link& link : links.links) {
            agreement.join(link);
        }
        std::vector<std::uint32_t> partOf(mesh_.triangles.size());
        for (std::uint32_t face = 0; face < partOf.size(); ++face) {
            const std::uint32_t root = agreement.rootOf(face).first; // the lowest, so it came first
            partOf[face] = root == face ? static_cast<std::uint32_t>(parts_.size()) : partOf[root];
            (root == face ? parts_.emplace_back() : parts_[partOf[face]]).faces.push_back(face);
        }
        measureRims(links, partOf);
        for (Part& part : parts_) {
            double opposedArea = 0.0;
            for (const std::uint32_t face : part.faces) {
                const double area = glm::length(areaVector(cornersOf(mesh_, face)));
                part.area += area;
                opposedArea += agreement.rootOf(face).second ? area : 0.0;
            }
            for (const std::uint32_t face : part.faces) {
                if (agreement.rootOf(face).second != (opposedArea > 0.5 * part.area)) {
                    turn(face);
                }
            }
        }
    }

    void measureRims(const FaceLinks& links, const std::vector<std::uint32_t>& partOf)
    {
        const auto add = [&](Side side) {
            const auto [from, to] = endsOf(mesh_, side);
            parts_[partOf[side / 3]].rim += glm::distance(from, to);
        };
        std::ranges::for_each(links.loose, add);
        for (const std::vector<Side>& crowd : links.crowds) {
            std::map<std::uint32_t, Side> unpaired; // by part
            for (const Side side : crowd) {
                if (const auto [entry, added] = unpaired.try_emplace(partOf[side / 3], side); !added) {
                    unpaired.erase(entry);
                }
            }
            for (const auto& [part, side] : unpaired) {
                add(side);
            }
        }
    }

    bool isInsideOut(const Part& part) const
    {
        const glm::dvec3 apex = cornersOf(mesh_, part.faces[0])[0];
        double volume = 0.0;
        for (const std::uint32_t face : part.faces) {
            const Corners corners = cornersOf(mesh_, face);
            volume += glm::dot(glm::dvec3(corners[0]) - apex, glm::dvec3(areaVector(corners)));
        }
        return volume < 0.0;
    }

    /// It looks from the outermost faces, where a part that pokes out of another shows it.
    Surrounding surroundingOf(const Part& part, const TriangleTree& tree, float hair) const
    {
        const float outward = isInsideOut(part) ? -hair : hair;
        Surrounding found;
        for (int way = 0; way < 6; ++way) {
            const auto reach = [&](std::uint32_t face) {
                const Corners corners = cornersOf(mesh_, face);
                const float along = (corners[0] + corners[1] + corners[2])[way % 3];
                const bool sliver =
                    glm::length(areaVector(corners)) < 0.01 * part.area / static_cast<double>(part.faces.size());
                return sliver ? -kInfinity : (way < 3 ? along : -along);
            };
            const Corners corners = cornersOf(mesh_, std::ranges::max(part.faces, {}, reach));
            const float winding = tree.winding((corners[0] + corners[1] + corners[2]) / 3.0f +
                                               outward * normalizeOr(areaVector(corners), Vec3(0.0f)));
            found = {std::min(found.least, winding), std::max(found.most, winding)};
        }
        return found;
    }

    /// A closed part that faces inward is a cavity if solid lies all around it, and otherwise inside out. What lies
    /// within one that is turned is turned with it.
    void turnOutward()
    {
        const auto facesInward = [this](const Part& part) { return part.closed() && isInsideOut(part); };
        if (std::ranges::none_of(parts_, facesInward)) {
            return;
        }
        if (parts_.size() == 1) {
            turn(parts_[0]);
            return;
        }
        const float hair = hairOf(mesh_.bounds());
        const TriangleTree before(mesh_);
        std::vector<const Part*> nested;
        for (const Part& part : parts_) {
            if (!part.closed()) {
                continue;
            }
            const Surrounding around = surroundingOf(part, before, hair);
            if (around.most < -0.5f) {
                nested.push_back(&part);
            } else if (around.least > 0.5f) {
                result_.health.cavities += isInsideOut(part) ? 1 : 0;
            } else if (isInsideOut(part)) {
                turn(part);
            }
        }
        if (nested.empty()) {
            return;
        }
        const TriangleTree after(mesh_);
        for (const Part* part : nested) {
            if (surroundingOf(*part, after, hair).least > 0.5f) {
                turn(*part);
            }
        }
    }

    TriangleMesh& mesh_;
    Orientation result_;
    std::vector<Part> parts_;
};

TriangleMesh withoutRepeats(const TriangleMesh& mesh, bool eitherWay)
{
    std::vector<std::pair<TriangleMesh::Triangle, std::uint32_t>> sorted;
    for (TriangleMesh::Triangle corners : mesh.triangles) {
        std::ranges::rotate(corners, std::ranges::min_element(corners));
        if (eitherWay) {
            std::ranges::sort(corners);
        }
        sorted.emplace_back(corners, static_cast<std::uint32_t>(sorted.size()));
    }
    std::ranges::sort(sorted);
    std::vector<bool> repeated(sorted.size());
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        repeated[sorted[i].second] = sorted[i].first == sorted[i - 1].first;
    }
    TriangleMesh single{mesh.vertices, {}};
    for (std::size_t face = 0; face < repeated.size(); ++face) {
        if (!repeated[face]) {
            single.triangles.push_back(mesh.triangles[face]);
        }
    }
    return single;
}

} // namespace

std::vector<std::string> MeshHealth::warnings() const
{
    std::vector<std::string> faults;
    if (openEdges > 0) {
        faults.push_back("the mesh is not watertight: it has " + std::to_string(openEdges) + " open edges");
    }
    if (flippedFaces > 0) {
        faults.push_back(std::to_string(flippedFaces) + " flipped faces were turned outward");
    }
    return faults;
}

Orientation orientFaces(TriangleMesh& mesh)
{
    return Orienter(mesh).run();
}

MeshHealth dropRepeatedFaces(TriangleMesh& mesh, MeshHealth health)
{
    for (const bool eitherWay : {false, true}) {
        TriangleMesh single = withoutRepeats(mesh, eitherWay);
        if (single.triangles.size() == mesh.triangles.size()) {
            continue;
        }
        if (MeshHealth left = orientFaces(single).health; left.watertight() || left.openEdges < health.openEdges) {
            left.flippedFaces = health.flippedFaces;
            health = left;
            mesh = std::move(single);
        }
    }
    return health;
}

} // namespace tumble::assets
