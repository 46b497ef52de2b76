#include "physics/fluid/gap_relief.h"

#include <algorithm>

namespace tumble::fluid {
namespace {

// A body that seems to displace more or less than this share of its own volume is afloat, hollow or too small to judge.
constexpr float kVolumeTolerance = 0.45f;
constexpr float kGapGain = 4.0f;      // the third layer holds a body too, but few of its particles see both sides
constexpr float kLingerTime = 0.25f;  // s: long enough to pass the fourth
constexpr float kWholeLayer = 1.2f;   // the layer force of a base that lies on one, ÷ the top force
constexpr float kStillSpeed = 0.6f;   // × √(g × spacing)
constexpr float kStokesSpeed = 0.02f; // × density × g × spacing² ÷ viscosity

// Shares per step. They act a step late, and would ring if they were quicker.
constexpr float kForceResponse = 0.3f;
constexpr float kSlipResponse = 0.2f;

/// From 1 to 0. Liquid that moves past a body gives it drag, which must not be made up for.
float stillness(float slip, const Settings& liquid)
{
    const float gravity = glm::length(liquid.gravity);
    const float stokes = kStokesSpeed * liquid.density * gravity * liquid.spacing * liquid.spacing;
    const float fastest =
        std::min(kStillSpeed * std::sqrt(gravity * liquid.spacing), stokes / std::max(liquid.viscosity, 1e-9f));
    return slip < fastest ? 1.0f - slip / fastest : 0.0f;
}

} // namespace

void GapRelief::follow(const Immersion& immersion, Vec3 borne, float volume, const Settings& liquid, float dt)
{
    const bool submerged = std::abs(immersion.volume - volume) < kVolumeTolerance * volume;
    const float top = submerged ? immersion.topForce : 0.0f;
    most_ = std::min(top, std::max(kGapGain * immersion.gapForce, most_ * std::exp(-dt / kLingerTime)));
    slip_ = glm::mix(slip_.value_or(immersion.slip), immersion.slip, kSlipResponse);

    const Vec3 up = normalizeOr(-liquid.gravity, Vec3(0.0f));
    const float lift = liquid.density * glm::length(liquid.gravity) * volume;
    float lacking = lift - glm::dot(borne, up);
    // The last layer has no way out. A body that was pressed into it would tremble for ever.
    if (top > 0.0f && lacking * immersion.layerForce < 0.0f) {
        lacking *= std::max(1.0f - std::abs(immersion.layerForce) / (kWholeLayer * top), 0.0f);
    }
    const float limit = most_ * stillness(*slip_, liquid);
    force_ = glm::mix(force_, std::clamp(lacking, -limit, limit) * up, kForceResponse);
    over_ = immersion.gapForce == 0.0f && std::max(most_, glm::length(force_)) <= 1e-3f * lift;
}

} // namespace tumble::fluid
