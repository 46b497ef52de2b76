#include "physics/fluid/gap_relief.h"

#include <algorithm>

namespace tumble::fluid {
namespace {

// What a body seems to displace, ÷ its volume. A piston, whose sides are dry, has less, and a hollow body more.
constexpr float kLeastDisplaced = 0.15f;
constexpr float kMostDisplaced = 1.3f;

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
    return slip < fastest ? 1.0f - std::max(slip, 0.0f) / fastest : 0.0f;
}

bool isSubmerged(const Immersion& immersion, const GapRelief::Subject& body, float spacing)
{
    return immersion.height > body.height - spacing && immersion.volume > kLeastDisplaced * body.volume &&
           immersion.volume < kMostDisplaced * body.volume;
}

} // namespace

void GapRelief::follow(const Immersion& immersion, Vec3 borne, const Subject& body, const Settings& liquid, float dt)
{
    const float top = immersion.topForce;
    if (!isSubmerged(immersion, body, liquid.spacing) || top <= 0.0f) {
        *this = {};
        return;
    }
    most_ = std::min(top, std::max(kGapGain * immersion.gapForce, most_ * std::exp(-dt / kLingerTime)));
    slip_ = glm::mix(slip_.value_or(immersion.slip), immersion.slip, kSlipResponse);

    const Vec3 up = normalizeOr(-liquid.gravity, Vec3(0.0f));
    const float liftPerVolume = -liquid.density * glm::dot(liquid.gravity + body.pull, up);
    const float lift = liftPerVolume * body.volume;
    const float surelyLift = body.mayOverlap ? liftPerVolume * std::min(immersion.volume, body.volume) : lift;
    const float given = glm::dot(borne, up);
    float lacking = std::clamp(given, std::min(surelyLift, lift), std::max(surelyLift, lift)) - given;
    // The last layer has no way out. A body that was pressed into it would tremble for ever.
    if (lacking * immersion.layerForce < 0.0f) {
        lacking *= std::max(1.0f - std::abs(immersion.layerForce) / (kWholeLayer * top), 0.0f);
    }
    const float limit = most_ * stillness(*slip_, liquid);
    force_ = glm::mix(force_, std::clamp(lacking, -limit, limit) * up, kForceResponse);
    over_ = immersion.gapForce == 0.0f && std::max(most_, glm::length(force_)) <= 1e-3f * top;
}

} // namespace tumble::fluid
