#include "physics/soft/flight.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr std::size_t kPointsPerJob = 2048;
constexpr float kAtmosphere = 101'325.0f; // Pa
constexpr float kSkinFriction = 0.03f;    // of both sides, as a share of the drag coefficient
constexpr float kClosedShare = 0.3f;      // makes the default drag of a ball the measured 0.47
constexpr float kNeedFadeRate = 5.0f;     // 1/s

} // namespace

Flight::Flight(SoftBody& soft, Vec3 gravity, const Surroundings& surroundings, float h, Jobs& jobs)
    : soft_(soft), h_(h), exposures_(soft.size())
{
    measureSurface();
    const bool closed = soft.holdsAir();
    jobs.forEach(soft.size(), kPointsPerJob, [&](std::size_t point) { expose(point, gravity, surroundings, closed); });
}

/// Leaves in `normal` each point's share of the area, along a cloth's normal or along a rope.
void Flight::measureSurface()
{
    const std::vector<SoftPoint>& points = soft_.points;
    for (const auto& [a, b] : soft_.pieces->segments) {
        const Vec3 half = soft_.settings.radius * (points[b].position - points[a].position);
        exposures_[a].normal += half;
        exposures_[b].normal += half;
    }
    if (soft_.weave->layout.isRope()) {
        return;
    }
    soft_.volume(gradients_);
    for (std::size_t i = 0; i < exposures_.size(); ++i) {
        // By mass and not by triangle, since alternate points of a weave have twice as many of those.
        exposures_[i].normal = normalizeOr(gradients_[i], Vec3(0.0f)) * (soft_.weave->extent * soft_.weave->shares[i]);
    }
}

/// A sheet feels a force along its normal, ½ρ A |u| (n·u), whose parts along and across the flow are drag and lift.
/// A rope feels the flow across it.
void Flight::expose(std::size_t point, Vec3 gravity, const Surroundings& surroundings, bool closed)
{
    const SoftPoint& own = soft_.points[point];
    const SoftSettings& settings = soft_.settings;
    const Ambient ambient = surroundings.at ? surroundings.at(soft_.origin + own.position, own.velocity) : Ambient{};
    Exposure& exposure = exposures_[point];
    const Wetting wetting = soft_.wettings.empty() ? Wetting{} : soft_.wettings[point];
    exposure.mass = soft_.massOf(point) + wetting.inertia;
    exposure.inertia = std::max(exposure.mass, own.need * h_ * h_);
    exposure.force = soft_.massOf(point) * (gravity + ambient.acceleration) + wetting.force;
    exposure.wind = ambient.wind;

    const float area = glm::length(exposure.normal) * (closed ? kClosedShare : 1.0f);
    const Vec3 normal = exposure.normal = normalizeOr(exposure.normal, Vec3(0.0f));
    const Vec3 flow = ambient.wind - own.velocity;
    const bool rope = soft_.weave->layout.isRope();
    const float speed = glm::length(rope ? flow - glm::dot(flow, normal) * normal : flow);
    // No more than takes up the wind's speed within a substep.
    const float most = exposure.mass / (h_ * (std::max(settings.drag, settings.lift) + 1e-6f));
    const float grip = std::min(0.5f * surroundings.airDensity * area * speed, most);
    if (rope) {
        exposure.rubbing = grip * settings.drag;
        exposure.facing = -exposure.rubbing * normal;
    } else {
        const Vec3 heading = normalizeOr(flow, Vec3(0.0f));
        exposure.rubbing = grip * settings.drag * kSkinFriction;
        exposure.facing = grip * (settings.lift * normal + (settings.drag * (1.0f - kSkinFriction) - settings.lift) *
                                                               glm::dot(normal, heading) * heading);
    }
}

// Added inertia keeps a heavily loaded point stable (Andrews, Teichmann and Kry, 2017). It has no weight, so balance is
// exact, and it brings no momentum, so it cannot add energy.
void Flight::kick(Vec3 frame, Jobs& jobs)
{
    const float keep = 1.0f / (1.0f + kNeedFadeRate * h_);
    jobs.forEach(exposures_.size(), kPointsPerJob, [&, h = h_](std::size_t i) {
        SoftPoint& point = soft_.points[i];
        Exposure& exposure = exposures_[i];
        const float inertia = std::max(exposure.mass, point.need * h * h);
        point.need = point.need > 1e-12f ? point.need * keep : 0.0f;
        point.lightness = 1.0f / inertia;
        if (inertia > exposure.inertia) {
            point.velocity = frame + (point.velocity - frame) * (exposure.inertia * point.lightness);
        }
        exposure.inertia = inertia;
        const Vec3 flow = exposure.wind - point.velocity;
        point.velocity += (h * point.lightness) * (exposure.force + exposure.rubbing * flow +
                                                   exposure.facing * glm::dot(exposure.normal, flow));
    });
}

// Boyle's law, taken at the volume that the substep leads to.
void Flight::inflate()
{
    if (!soft_.holdsAir()) {
        return;
    }
    const float volume = std::max(soft_.volume(gradients_), 0.1f * soft_.restVolume);
    float swelling = 0.0f;
    float lightness = 0.0f;
    for (std::size_t i = 0; i < gradients_.size(); ++i) {
        swelling += glm::dot(gradients_[i], soft_.points[i].velocity);
        lightness += lengthSquared(gradients_[i]) * soft_.points[i].lightness;
    }
    const float absolute = (kAtmosphere + soft_.settings.pressure.value_or(0.0f)) * soft_.restVolume / volume;
    const float stiffness = absolute / volume;
    const float pressure =
        (absolute - kAtmosphere - stiffness * h_ * swelling) / (1.0f + stiffness * h_ * h_ * lightness);
    for (std::size_t i = 0; i < gradients_.size(); ++i) {
        soft_.points[i].velocity += (h_ * pressure * soft_.points[i].lightness) * gradients_[i];
    }
}

void Flight::drift(Jobs& jobs)
{
    jobs.forEach(exposures_.size(), 4 * kPointsPerJob, [points = soft_.points.data(), h = h_](std::size_t i) {
        points[i].position += h * points[i].velocity;
    });
}

} // namespace tumble::physics
