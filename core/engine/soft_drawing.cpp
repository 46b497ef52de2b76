#include "core/engine/soft_drawing.h"

#include "core/engine/debug_drawing.h"
#include "render/frame/soft_mesh.h"

#include <algorithm>

namespace tumble::engine {
namespace {

// The heat colours fill the middle half of their picture. Its edges wrap round, and would mix red with blue.
constexpr int kRampWidth = 256;

const render::TexturePtr& heatRamp()
{
    static const render::TexturePtr kRamp = [] {
        const std::string header = "P6 " + std::to_string(kRampWidth) + " 1 255\n";
        render::Texture ramp{"the colours of strain", {header.begin(), header.end()}};
        for (int x = 0; x < kRampWidth; ++x) {
            const Vec3 color = 255.0f * heatColor(2.0f * (static_cast<float>(x) + 0.5f) / kRampWidth - 0.5f);
            for (int channel = 0; channel < 3; ++channel) {
                ramp.bytes.push_back(static_cast<std::uint8_t>(std::lround(color[channel])));
            }
        }
        return std::make_shared<const render::Texture>(std::move(ramp));
    }();
    return kRamp;
}

/// Lays a picture over the two longest sides of the cloth's own box: X and Z for a rectangle.
std::vector<Vec2> flatUvs(const physics::SoftLayout& layout, const scene::Placement& placement)
{
    const Mat4 toLocal = glm::inverse(placement.matrix());
    Aabb box;
    for (const Vec3& point : layout.points) {
        box.add(Vec3(toLocal * Vec4(point, 1.0f)));
    }
    const Vec3 size = glm::max(box.size(), 1e-9f);
    const bool level = layout.columns > 0 || size.y < std::min(size.x, size.z);
    std::vector<Vec2> uvs;
    uvs.reserve(layout.points.size());
    for (const Vec3& point : layout.points) {
        const Vec3 share = (Vec3(toLocal * Vec4(point, 1.0f)) - box.min) / size;
        uvs.push_back(level ? Vec2(share.x, share.z) : Vec2(size.x < size.z ? share.z : share.x, 1.0f - share.y));
    }
    return uvs;
}

} // namespace

SoftLook::SoftLook(std::string id, SoftPlan plan, const scene::Placement& placement)
    : id_(std::move(id)), plan_(std::move(plan))
{
    const physics::SoftLayout& layout = plan_.def.layout;
    if (!layout.isRope()) {
        whole_.triangles = layout.triangles;
        uvs_ = flatUvs(layout, placement);
        return;
    }
    // A picture goes once round the rope, and keeps its proportions along it.
    uvs_.emplace_back(0.0f);
    for (std::uint32_t i = 1; i < layout.points.size(); ++i) {
        whole_.segments.push_back({i - 1, i});
        length_ += glm::distance(layout.points[i - 1], layout.points[i]);
        uvs_.emplace_back(length_ / (2.0f * kPi * plan_.def.settings.radius), 0.0f);
    }
}

const SoftFrame* SoftLook::stateAt(const Moment& moment) const
{
    // Just after an edit, the run may still have the old number of points.
    const SoftFrame* state = moment.frame ? moment.frame->soft(id_) : nullptr;
    return state != nullptr && state->points.size() == uvs_.size() ? state : nullptr;
}

std::vector<Vec3> SoftLook::pointsAt(const Moment& moment) const
{
    const SoftFrame* state = stateAt(moment);
    if (state == nullptr) {
        return plan_.def.layout.points;
    }
    std::vector<Vec3> points = state->points;
    if (moment.blend < 1.0f && state->before.size() == points.size()) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i] = glm::mix(state->before[i], points[i], moment.blend);
        }
    }
    return points;
}

std::uint32_t SoftLook::nearestPoint(const Moment& moment, Vec3 position) const
{
    const std::vector<Vec3> points = pointsAt(moment);
    const auto nearer = [position](Vec3 a, Vec3 b) {
        return lengthSquared(a - position) < lengthSquared(b - position);
    };
    return static_cast<std::uint32_t>(std::min_element(points.begin(), points.end(), nearer) - points.begin());
}

RayHit SoftLook::castNear(const Moment& moment, Vec3 origin, Vec3 direction) const
{
    if (whole_.segments.empty()) {
        return {};
    }
    const SoftFrame* state = stateAt(moment);
    const std::vector<Vec3> points = pointsAt(moment);
    std::vector<Vec3> ends;
    for (const auto& [from, to] : (state != nullptr ? *state->pieces : whole_).segments) {
        ends.insert(ends.end(), {points[from], points[to]});
    }
    return castNearLines(ends, 0.02f * length_, origin, direction);
}

void SoftLook::drawPins(const Moment& moment, render::RenderFrame& frame) const
{
    const Vec4 rim(0.08f, 0.09f, 0.11f, 1.0f);
    const Vec4 inWorld(1.0f, 0.85f, 0.2f, 1.0f);
    const Vec4 onBody(0.3f, 0.9f, 0.5f, 1.0f);
    const std::vector<Vec3> points = pointsAt(moment);
    for (std::size_t i = 0; i < plan_.def.pins.size(); ++i) {
        const Vec3 point = points[plan_.def.pins[i].point];
        frame.points.push_back({point, rim, 10.0f, true});
        frame.points.push_back({point, plan_.carriers[i].empty() ? inWorld : onBody, 7.0f, true});
    }
}

render::MeshPtr SoftLook::makeMesh(const Moment& moment, float redStrain) const
{
    const SoftFrame* state = stateAt(moment);
    std::vector<Vec2> heat;
    for (std::size_t i = 0; redStrain > 0.0f && i < state->strain.size(); ++i) {
        heat.emplace_back(0.25f + 0.5f * std::clamp(state->strain[i] / redStrain, 0.0f, 1.0f), 0.0f);
    }
    const std::vector<Vec2>& uvs = heat.size() == uvs_.size() ? heat : uvs_;
    const physics::SoftPieces& pieces = state != nullptr ? *state->pieces : whole_;
    return plan_.def.layout.isRope()
               ? render::tubeMesh(pointsAt(moment), uvs, pieces.segments, plan_.def.settings.radius)
               : render::sheetMesh(pointsAt(moment), uvs, pieces.triangles);
}

render::Instance SoftLook::instanceAt(const Moment& moment, float redStrain)
{
    const bool running = stateAt(moment) != nullptr;
    const std::optional<float> blend = running ? std::optional(moment.blend) : std::nullopt;
    redStrain = running ? redStrain : 0.0f;
    if (!mesh_ || blend != blend_ || redStrain != redStrain_ || (running && frame_.lock() != moment.frame)) {
        mesh_ = makeMesh(moment, redStrain);
        frame_ = moment.frame;
        blend_ = blend;
        redStrain_ = redStrain;
    }
    render::Instance instance = appearance;
    if (redStrain > 0.0f) {
        instance = {.color = Vec3(1.0f), .texture = heatRamp(), .finish = {.roughness = 1.0f}};
    }
    instance.mesh = mesh_;
    return instance;
}

} // namespace tumble::engine
