#include "core/assets/buried_faces.h"

#include "core/assets/surface_samples.h"

namespace tumble::assets {
namespace {

// In voxels.
constexpr float kSuspectReach = 3.0f; // around a buried sample; there is one sample to a voxel's face
constexpr float kUniformPiece = 1.0f; // a piece this long is taken to be as its corners are
constexpr float kFinestPiece = 0.125f;

constexpr float kAround = 4.0f; // hairs; enough for grooves of 20°
constexpr double kMostSamples = 4e6;
constexpr std::size_t kSamplesPerRun = 64;

bool isBuried(const TriangleTree& tree, Vec3 point, Vec3 lift)
{
    return tree.enclosure(point + lift) > 0.5f && tree.enclosure(point - lift) > 0.5f;
}

/// At the bottom of a sharp groove the lift ends in the other wall, so the face must be buried a little way around too.
bool isBuriedAround(const TriangleTree& tree, const SurfaceSample& sample, float hair)
{
    const Vec3 lift = hair * sample.normal;
    const Vec3 across = glm::cross(sample.normal, std::abs(sample.normal.x) < 0.7f ? Vec3(1, 0, 0) : Vec3(0, 1, 0));
    const Vec3 u = kAround * hair * normalizeOr(across, Vec3(0.0f));
    const Vec3 v = glm::cross(sample.normal, u);
    return std::ranges::all_of(std::array{u, -u, v, -v},
                               [&](Vec3 by) { return isBuried(tree, sample.point + by, lift); });
}

/// Outside a closed mesh, a ray along a flat face shows that the next sample is outside too. Among the long slivers of
/// a CAD part that costs far less than a winding number.
void markBuried(std::span<const SurfaceSample> samples, std::span<std::uint8_t> buried, const TriangleTree& tree,
                bool closed, float hair)
{
    const SurfaceSample* outside = nullptr;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const auto& [point, normal] = samples[i];
        const Vec3 lift = hair * normal;
        const bool follows = closed && outside && glm::dot(outside->normal, normal) > 0.9999f &&
                             tree.isClearBetween(outside->point + hair * outside->normal, point + lift);
        if (follows || tree.enclosure(point + lift) <= 0.5f) {
            outside = &samples[i];
        } else {
            buried[i] = isBuriedAround(tree, samples[i], hair) ? 1 : 0;
        }
    }
}

/// Halves a face again and again where it passes into the solid.
struct Trimmer {
    const TriangleTree& solid;
    const TriangleTree& suspects;
    float voxel;
    float hair;

    bool suspected(const Corners& piece) const
    {
        const Vec3 center = (piece[0] + piece[1] + piece[2]) / 3.0f;
        const float radius = std::sqrt(std::max(
            {lengthSquared(piece[0] - center), lengthSquared(piece[1] - center), lengthSquared(piece[2] - center)}));
        return glm::length(suspects.nearest(center, voxel).offset) < radius + (kSuspectReach + 1.0f) * voxel;
    }

    std::vector<Corners> exposedPieces(const Corners& face) const
    {
        const Vec3 lift = hair * normalizeOr(areaVector(face), Vec3(0.0f));
        std::vector<Corners> pieces;
        trim(face, {isBuried(solid, face[0], lift), isBuried(solid, face[1], lift), isBuried(solid, face[2], lift)},
             lift, pieces);
        return pieces;
    }

    /// Adds what is exposed of the piece, and says whether that is all of it.
    bool trim(Corners piece, std::array<bool, 3> buried, Vec3 lift, std::vector<Corners>& kept) const
    {
        const auto edge = [&piece](int i) { return lengthSquared(piece[(i + 1) % 3] - piece[i]); };
        const int longest = largestAxisOf({edge(0), edge(1), edge(2)});
        const float length = std::sqrt(edge(longest)) / voxel;
        const auto corners = std::count(buried.begin(), buried.end(), true);
        // Corners alone would condemn a face at the bottom of a pit.
        if (corners == 3 && length < kUniformPiece && isBuried(solid, (piece[0] + piece[1] + piece[2]) / 3.0f, lift)) {
            return false;
        }
        const bool finest = length < std::max(kFinestPiece, 2.0f * hair / voxel);
        if (finest || (corners == 0 && (length < kUniformPiece || !suspected(piece)))) {
            kept.push_back(piece);
            return true;
        }
        std::rotate(piece.begin(), piece.begin() + longest, piece.end());
        std::rotate(buried.begin(), buried.begin() + longest, buried.end());
        const Vec3 middle = 0.5f * (piece[0] + piece[1]);
        const bool middleBuried = isBuried(solid, middle, lift);
        const bool first = trim({piece[0], middle, piece[2]}, {buried[0], middleBuried, buried[2]}, lift, kept);
        const bool second = trim({middle, piece[1], piece[2]}, {middleBuried, buried[1], buried[2]}, lift, kept);
        if (first && second) {
            kept.pop_back();
            kept.back() = piece;
        }
        return first && second;
    }
};

void addFace(TriangleMesh& mesh, const Corners& corners)
{
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), corners.begin(), corners.end());
    mesh.triangles.push_back({first, first + 1, first + 2});
}

} // namespace

std::optional<TriangleMesh> withoutBuriedFaces(const TriangleMesh& mesh, const TriangleTree& tree, bool closed,
                                               float voxel, const BakeStage& stage)
{
    const float hair = hairOf(mesh.bounds());
    const std::vector<SurfaceSample> samples =
        sampleSurface(mesh, static_cast<std::size_t>(std::min(areaOf(mesh) / (voxel * voxel), kMostSamples)));
    std::vector<std::uint8_t> buried(samples.size());
    if (!stage.part(0.0f, 0.5f).forEach(samples.size() / kSamplesPerRun + 1, 1, [&](std::size_t run) {
            const std::size_t first = run * kSamplesPerRun;
            const std::size_t count = std::min(kSamplesPerRun, samples.size() - first);
            markBuried(std::span(samples).subspan(first, count), std::span(buried).subspan(first, count), tree, closed,
                       hair);
        })) {
        return std::nullopt;
    }
    TriangleMesh points;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (buried[i] != 0) {
            addFace(points, {samples[i].point, samples[i].point, samples[i].point});
        }
    }
    if (points.triangles.empty()) {
        return TriangleMesh{};
    }

    const TriangleTree suspects(points);
    const Trimmer trimmer{tree, suspects, voxel, hair};
    TriangleMesh exposed{mesh.vertices, {}};
    std::vector<std::size_t> faces;
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        if (trimmer.suspected(cornersOf(mesh, face))) {
            faces.push_back(face);
        } else {
            exposed.triangles.push_back(mesh.triangles[face]);
        }
    }
    std::vector<std::vector<Corners>> pieces(faces.size());
    if (!stage.part(0.5f, 1.0f).forEach(faces.size(), 1, [&](std::size_t i) {
            pieces[i] = trimmer.exposedPieces(cornersOf(mesh, faces[i]));
        })) {
        return std::nullopt;
    }
    for (const std::vector<Corners>& ofFace : pieces) {
        for (const Corners& piece : ofFace) {
            addFace(exposed, piece);
        }
    }
    return exposed;
}

} // namespace tumble::assets
