#include "core/exchange/gltf_motion.h"

#include "core/engine/soft_drawing.h"

#include <algorithm>
#include <set>

namespace tumble::exchange {
namespace {

using Use = GltfFile::Use;

constexpr double kMostKeyBytes = 1 << 30;
constexpr double kSurfaceRate = 30.0;
constexpr double kMostTargets = 600.0; // each key has a weight for each of them
constexpr double kMostTargetBytes = 256 << 20;

render::MeshPtr meshAt(engine::SoftLook& look, const std::string& id, engine::SoftFrame state)
{
    auto frame = std::make_shared<engine::SimFrame>();
    frame->roster = std::make_shared<const engine::Roster>(engine::Roster{{id}, {{id, state.key}}});
    frame->softs.push_back(std::move(state));
    return look.instanceAt({frame}, 0.0f).mesh;
}

/// Morph targets move vertices but cannot remove faces. So each triangle that will tear gets corners of its own, which
/// fall together once it has.
class Tearing {
public:
    Tearing(const physics::SoftPieces& first, const physics::SoftPieces& last) : kept_(last.triangles)
    {
        const std::set<TriangleMesh::Triangle> kept(kept_.begin(), kept_.end());
        std::ranges::copy_if(first.triangles, std::back_inserter(torn_),
                             [&](const auto& triangle) { return !kept.contains(triangle); });
    }

    render::MeshPtr apply(const render::MeshPtr& mesh, const physics::SoftPieces& now) const
    {
        if (torn_.empty()) {
            return mesh;
        }
        const std::set<TriangleMesh::Triangle> left(now.triangles.begin(), now.triangles.end());
        std::vector<render::Vertex> vertices = mesh->vertices;
        std::vector<std::uint32_t> indices;
        for (const TriangleMesh::Triangle& triangle : kept_) {
            indices.insert(indices.end(), triangle.begin(), triangle.end());
        }
        for (const TriangleMesh::Triangle& triangle : torn_) {
            for (const std::uint32_t corner : triangle) {
                indices.push_back(static_cast<std::uint32_t>(vertices.size()));
                vertices.push_back(mesh->vertices[left.contains(triangle) ? corner : triangle[0]]);
            }
        }
        return render::makeMesh(std::move(vertices), std::move(indices), true);
    }

private:
    std::vector<TriangleMesh::Triangle> kept_;
    std::vector<TriangleMesh::Triangle> torn_;
};

Record targetOf(const render::Mesh& base, const render::Mesh& moved, GltfFile& file)
{
    std::vector<Vec3> shifts(base.vertices.size());
    std::vector<Vec3> turns(base.vertices.size());
    for (std::size_t i = 0; i < shifts.size(); ++i) {
        const Vec3 shift = moved.vertices[i].position - base.vertices[i].position;
        const Vec3 turn = moved.vertices[i].normal - base.vertices[i].normal;
        shifts[i] = isFinite(shift) ? shift : Vec3(0.0f);
        turns[i] = isFinite(turn) ? turn : Vec3(0.0f);
    }
    return {{"POSITION", file.addVectors(shifts, Use::Positions)}, {"NORMAL", file.addVectors(turns, Use::Attributes)}};
}

} // namespace

GltfMotion::GltfMotion(GltfExport& out, double seconds) : out_(out)
{
    double bytesPerTarget = 0.0;
    for (const scene::ObjectPtr& object : out.scene.objects()) {
        if (moves(*object)) {
            tracks_.push_back({object->id});
        }
        if (const auto look = object->isSoft() ? out.looks.softLookOf(object) : nullptr) {
            surfaces_.push_back({object->id, look});
            bytesPerTarget += 2.0 * sizeof(Vec3) * look->instanceAt({}, 0.0f).mesh->vertices.size();
        }
    }
    const double targets = std::min(kMostTargets, kMostTargetBytes / std::max(bytesPerTarget, 1.0));
    surfaceInterval_ = std::max(1.0 / kSurfaceRate, seconds / targets);
    if (!surfaces_.empty() && seconds > targets / kSurfaceRate) {
        out.omissions.add("more than " + std::to_string(std::lround(targets)) +
                          " keys of cloth and rope; a shorter export moves more smoothly");
    }
}

Status GltfMotion::checkRoomFor(double moments) const
{
    const double bytes = moments * (sizeof(float) + tracks_.size() * (sizeof(Vec3) + sizeof(Vec4)));
    if (bytes > kMostKeyBytes) {
        return Error{
            "its keys would take more than the limit of 1 GiB; export fewer seconds, or fewer frames a second"};
    }
    return Done{};
}

void GltfMotion::record(const engine::Simulation& run, bool last)
{
    const auto time = static_cast<float>(run.time());
    if (!times_.empty() && time <= times_.back()) {
        return; // too close to the last for a float to tell apart
    }
    times_.push_back(time);
    for (Track& track : tracks_) {
        recordPose(track, run.motion(track.id).pose);
    }
    if (last || run.time() + 1e-6 >= surfaceInterval_ * static_cast<double>(surfaceTimes_.size())) {
        surfaceTimes_.push_back(time);
        for (Surface& surface : surfaces_) {
            physics::SoftState state = run.softState(surface.id);
            engine::SoftFrame& kept = surface.states.emplace_back();
            kept.key = 0;
            kept.pieces = std::move(state.pieces);
            kept.points = std::move(state.positions);
        }
    }
}

void GltfMotion::recordPose(Track& track, const Pose& pose) const
{
    const scene::Placement& parent = out_.placed.at(track.id).parent;
    const Quat turn = parent.mirrored(glm::normalize(glm::conjugate(parent.pose.rotation) * pose.rotation));
    const Vec4 rotation(turn.x, turn.y, turn.z, turn.w);
    track.positions.push_back(parent.toLocal(pose.position));
    // Not every reader interpolates the short way round.
    const bool flipped = !track.rotations.empty() && glm::dot(track.rotations.back(), rotation) < 0.0f;
    track.rotations.push_back(flipped ? -rotation : rotation);
}

int GltfMotion::timesAccessor(const std::vector<float>& times)
{
    const auto [entry, added] = timeAccessors_.try_emplace(times);
    if (added) {
        entry->second = out_.file.addFloats(times, 1, Use::Times);
    }
    return entry->second;
}

void GltfMotion::addChannel(int node, const char* path, int times, int values)
{
    channels_.emplace_back(
        Record{{"sampler", static_cast<int>(samplers_.size())}, {"target", Record{{"node", node}, {"path", path}}}});
    samplers_.emplace_back(Record{{"input", times}, {"output", values}});
}

/// A body at rest needs a key only at each end of its rest, and one that never moves needs none.
template <class Vector>
void GltfMotion::addKeys(int node, const char* path, const std::vector<Vector>& values)
{
    if (std::ranges::all_of(values, [&](const Vector& value) { return value == values.front(); })) {
        return;
    }
    std::vector<float> times;
    std::vector<Vector> keys;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (i == 0 || i + 1 == values.size() || values[i] != values[i - 1] || values[i] != values[i + 1]) {
            times.push_back(times_[i]);
            keys.push_back(values[i]);
        }
    }
    addChannel(node, path, timesAccessor(times), out_.file.addVectors(keys, Use::Keys));
}

void GltfMotion::writeSurface(const Surface& surface)
{
    render::Instance piece = surface.look->instanceAt({}, 0.0f);
    List targets;
    if (surface.states.size() > 1) {
        const std::shared_ptr<const physics::SoftPieces>& last = surface.states.back().pieces;
        const Tearing tearing(*surface.states.front().pieces, *last);
        const bool rope = out_.scene.find(surface.id)->rope.has_value();
        const auto meshOf = [&](engine::SoftFrame state) {
            state.pieces = rope ? last : state.pieces; // a break gives its tube more vertices
            return tearing.apply(meshAt(*surface.look, surface.id, state), *state.pieces);
        };
        piece.mesh = meshOf(surface.states.front());
        for (std::size_t i = 1; i < surface.states.size(); ++i) {
            targets.emplace_back(targetOf(*piece.mesh, *meshOf(surface.states[i]), out_.file));
        }
        if (rope && last->segments != surface.states.front().pieces->segments) {
            out_.omissions.add("the segment at which a rope breaks, which is missing from the start", surface.id);
        }
    }
    if (piece.mesh->indices.empty()) {
        return;
    }
    const std::size_t count = targets.size();
    Record primitive = out_.looks.primitiveOf(piece, surface.id);
    if (count > 0) {
        primitive.push_back({"targets", std::move(targets)});
    }
    const int mesh = out_.file.add("meshes", {{"primitives", List{std::move(primitive)}}});
    const int node = out_.file.addNode({.name = out_.nameFor(surface.id, "surface"), .mesh = mesh}, GltfFile::kTop);
    if (count > 0 && !weights_) {
        // The first key has no weights, and each later one has all of its own target's.
        std::vector<float> weights((count + 1) * count);
        for (std::size_t target = 0; target < count; ++target) {
            weights[(target + 1) * count + target] = 1.0f;
        }
        weights_ = out_.file.addFloats(weights, 1, Use::Keys);
    }
    if (count > 0) {
        addChannel(node, "weights", timesAccessor(surfaceTimes_), *weights_);
    }
}

void GltfMotion::write()
{
    for (const Track& track : tracks_) {
        addKeys(out_.placed.at(track.id).node, "translation", track.positions);
        addKeys(out_.placed.at(track.id).node, "rotation", track.rotations);
    }
    for (const Surface& surface : surfaces_) {
        writeSurface(surface);
    }
    if (!channels_.empty()) {
        out_.file.add("animations", {{"name", "simulation"}, {"samplers", samplers_}, {"channels", channels_}});
    }
}

} // namespace tumble::exchange
