#include "core/engine/wet_layers.h"

#include "core/base/spine.h"
#include "physics/ballast.h"

namespace tumble::engine {
namespace {

// Shares per step. Water bounces for ever on a stand-in that is put back on its body at once, or on a forecast that is
// corrected at once.
constexpr float kLagKept = 0.9f;
constexpr float kLearnt = 0.3f;

fluid::Twist meanMotion(const physics::Outlook& body, float dt)
{
    return {body.velocity + 0.5f * dt * body.inverseMass * body.force,
            body.spin + 0.5f * dt * (body.inverseInertia * body.torque)};
}

/// A stick can roll by radians in a step. As a lag, that would be a large tilt once the stick had swung a little.
Vec3 withLittleRoll(Vec3 turn, const physics::Outlook& body)
{
    constexpr float kMostRoll = 0.1f;
    return spineOf(body.inverseInertia).withRollUnder(kMostRoll, turn);
}

} // namespace

struct WetLayers::Ballasted {
    Wet& wet;
    physics::Ballast ballast;
    physics::Outlook before{};
};

std::optional<WetLayers::Lag> WetLayers::lagOf(physics::BodyId body) const
{
    const auto found = layers_.find(body.index);
    if (found == layers_.end() || found->second.body != body) {
        return std::nullopt;
    }
    return Lag{found->second.layer, found->second.shift, found->second.turn};
}

void WetLayers::doubt(physics::Coupling world, physics::BodyId body, float share)
{
    world.scaleReaction(body, 1.0f - share);
    if (const auto found = layers_.find(body.index); found != layers_.end() && found->second.pull) {
        physics::Push& forecast = found->second.pull->forecast;
        world.push(body, {.force = -share * forecast.force, .torque = -share * forecast.torque});
        forecast = {.force = (1.0f - share) * forecast.force, .torque = (1.0f - share) * forecast.torque};
    }
}

void WetLayers::follow(std::span<const GapReliefs::Share> bodies, std::span<const fluid::Load> loads)
{
    std::map<std::uint32_t, Wet> next;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (const physics::BodyId body = bodies[i].body; loads[i].layer.share > 0.0f) {
            Wet& wet = next[body.index] = lagOf(body) ? layers_.at(body.index) : Wet{body};
            wet.layer = loads[i].layer;
        }
    }
    layers_ = std::move(next);
}

std::vector<WetLayers::Ballasted> WetLayers::ballast(physics::World& world)
{
    std::vector<Ballasted> all;
    for (auto& [index, wet] : layers_) {
        const physics::Outlook body = physics::Coupling(world).outlookOf(wet.body);
        if (body.inverseMass == Vec3(0.0f)) { // gone, or held to the ground, as its stand-in is too
            wet = {wet.body, wet.layer};
        } else {
            all.push_back({wet, {world, wet.body, wet.layer.heavinessOf(body.mass, body.inertia)}});
        }
    }
    return all;
}

void WetLayers::aroundSofts(physics::World& world, float dt, const std::function<void()>& step)
{
    physics::Coupling coupling(world);
    std::vector<Ballasted> all = ballast(world);
    for (Ballasted& each : all) {
        if (const std::optional<Pull>& pull = each.wet.pull) {
            coupling.push(each.wet.body, {.force = -pull->growth.force, .torque = -pull->growth.torque});
        }
        each.before = coupling.outlookOf(each.wet.body);
    }
    step();
    for (Ballasted& each : all) {
        const physics::Outlook after = coupling.outlookOf(each.wet.body);
        if (const std::optional<Pull>& pull = each.wet.pull) {
            coupling.push(each.wet.body, pull->growth);
        }
        each.wet.takePull(coupling, each.before, after, dt);
        const physics::Departure departure = each.ballast.release(kLearnt);
        each.wet.owe(departure.impulse, departure.angularImpulse);
    }
}

/// Turns the push of cloth and rope on the ballasted body into a forecast, and a blow for what that missed.
void WetLayers::Wet::takePull(physics::Coupling world, const physics::Outlook& before, const physics::Outlook& after,
                              float dt)
{
    const physics::Push given{after.mass * (after.velocity - before.velocity),
                              after.inertia * (after.spin - before.spin), after.force - before.force,
                              after.torque - before.torque};
    const Vec3 force = given.force + given.impulse / dt;
    const Vec3 torque = given.torque + given.angularImpulse / dt;
    if (force == Vec3(0.0f) && torque == Vec3(0.0f)) {
        pull.reset();
        return;
    }
    const physics::Push forecast{.force = pull ? pull->forecast.force + pull->growth.force : force,
                                 .torque = pull ? pull->forecast.torque + pull->growth.torque : torque};
    const Vec3 missed = force - forecast.force;
    const Vec3 missedTorque = torque - forecast.torque;
    pull = {forecast, {.force = kLearnt * missed, .torque = kLearnt * missedTorque}, meanMotion(after, dt)};
    world.push(body, {dt * missed - given.impulse, dt * missedTorque - given.angularImpulse,
                      forecast.force - given.force, forecast.torque - given.torque});
}

/// Along their pull, the body goes where cloth and rope expect, and its stand-in is left to lag.
void WetLayers::Wet::keepToPlan(physics::Coupling world, float dt)
{
    const physics::Outlook now = world.outlookOf(body);
    const fluid::Twist mean = meanMotion(now, dt);
    const auto work = [this](Vec3 linear, Vec3 angular) {
        return glm::dot(pull->forecast.force, linear) + glm::dot(pull->forecast.torque, angular);
    };
    const fluid::Twist yield{now.inverseMass * pull->forecast.force, now.inverseInertia * pull->forecast.torque};
    const float seconds = work(pull->planned.linear - mean.linear, pull->planned.angular - mean.angular) /
                          work(yield.linear, yield.angular);
    if (std::isfinite(seconds)) {
        const Vec3 blow = 2.0f * seconds * pull->forecast.force;
        const Vec3 angularBlow = 2.0f * seconds * pull->forecast.torque;
        world.push(body, {blow, angularBlow, -blow / dt, -angularBlow / dt});
        shift -= dt * seconds * yield.linear;
        turn -= dt * seconds * yield.angular;
    }
}

void WetLayers::aroundBodies(physics::World& world, float dt, const std::function<void()>& step)
{
    for (auto& [index, wet] : layers_) {
        if (wet.pull) {
            wet.keepToPlan(physics::Coupling(world), dt);
        }
    }
    std::vector<Ballasted> all = ballast(world);
    for (Ballasted& each : all) {
        each.ballast.keepCourse(dt);
    }
    step();
    for (Ballasted& each : all) {
        const physics::Departure departure = each.ballast.release(kLearnt);
        each.wet.owe(departure.impulse, departure.angularImpulse);
        each.wet.shift = kLagKept * (each.wet.shift - departure.shift);
        each.wet.turn = withLittleRoll(kLagKept * (each.wet.turn - departure.turn),
                                       physics::Coupling(world).outlookOf(each.wet.body));
    }
}

void WetLayers::Wet::owe(Vec3 impulse, Vec3 angularImpulse)
{
    const fluid::Twist owed = layer.yieldTo(impulse, angularImpulse);
    layer.carry.linear += owed.linear;
    layer.carry.angular += owed.angular;
}

} // namespace tumble::engine
