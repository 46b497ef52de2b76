#include "core/engine/fluid_coupling.h"

#include "core/base/spine.h"

#include <algorithm>
#include <utility>

namespace tumble::engine {
namespace {

// The fluid takes cloth as unyielding, so the cloth must carry at least the fluid's impedance or the two would ring.
constexpr float kImpedanceShare = 1.0f;
constexpr float kLoadMemory = 2.0f; // s: longer than a piston's bounce

/// Each triangle moves as a whole, from where its middle was to where it is.
void addTriangles(const physics::SoftState& before, std::span<const Vec3> after, float radius, float dt,
                  std::vector<fluid::Solid>& solids, std::vector<fluid::Body>& bodies)
{
    for (const auto& [a, b, c] : before.pieces->triangles) {
        const Mat3 start(before.positions[a], before.positions[b], before.positions[c]);
        const Mat3 end(after[a], after[b], after[c]);
        const Vec3 from = start * Vec3(1.0f / 3.0f);
        const Vec3 to = end * Vec3(1.0f / 3.0f);
        fluid::Solid& solid = solids.emplace_back();
        solid.shape = fluid::SolidShape::Triangle;
        solid.radius = radius;
        solid.stretch = 0.5f * (start + end - Mat3(from + to, from + to, from + to));
        solid.pose.position = from;
        solid.velocity = (to - from) / dt;
        solid.body = static_cast<int>(bodies.size());
        bodies.push_back({.center = from, .velocity = solid.velocity});
    }
}

/// How far a stand-in's inertia and torques are turned from its body's. It matters only if that is slender.
Quat askewBy(const std::optional<WetLayers::Lag>& lag, const Mat3& inverseInertia)
{
    return lag && spineOf(inverseInertia) ? lag->rotation() : kNoRotation;
}

} // namespace

physics::Push FluidCoupling::expectedOn(physics::BodyId body) const
{
    const auto found = expected_.find(body.index);
    return found != expected_.end() && found->second.body == body ? found->second.push : physics::Push{};
}

void FluidCoupling::anticipate(physics::World& world, const SoftBinding& softs)
{
    for (const auto& [index, loaded] : expected_) {
        physics::Coupling(world).push(loaded.body, loaded.push);
    }
    sheets_.clear();
    for (const auto& [id, radius] : softs.cloths()) {
        sheets_.push_back({id, radius, softs.world().state(id)});
    }
}

std::vector<fluid::Body> FluidCoupling::gather(std::span<const Seat> seats, std::vector<fluid::Solid>& solids,
                                               std::span<const physics::BodyId> weighed, physics::World& world,
                                               const SoftBinding& softs, float dt)
{
    std::vector<fluid::Body> bodies;
    gathered_.clear();
    solids.resize(seats.size());
    physics::Outlook body;
    for (std::size_t i = 0; i < seats.size(); ++i) {
        const physics::BodyId id = seats[i].body;
        if (i == 0 || seats[i - 1].body != id) {
            body = physics::Coupling(world).outlookOf(id);
        }
        const WetLayers::Lag lag = layers_.lagOf(id).value_or(WetLayers::Lag{});
        if (body.moves && (gathered_.empty() || gathered_.back().body != id)) {
            const physics::Push expected = expectedOn(id);
            gathered_.push_back({id, body.center, body.toCenterOfMass, body.inverseMass});
            bodies.push_back({body.center + lag.shift, body.velocity, body.spin, body.radius, body.inverseMass,
                              body.inverseInertia, body.force - expected.force,
                              body.torque - expected.torque - glm::cross(body.toCenterOfMass, expected.force),
                              recentLoads_[id.index], lag.layer, body.jointed});
        }
        fluid::Solid& solid = solids[i];
        solid.pose = world.state(id).pose * seats[i].pose;
        if (lag.shift != Vec3(0.0f) || lag.turn != Vec3(0.0f)) {
            const Quat turn = lag.rotation();
            solid.pose = {body.center + lag.shift + turn * (solid.pose.position - body.center),
                          turn * solid.pose.rotation};
        }
        solid.velocity = body.velocity + glm::cross(body.spin, solid.pose.position - body.center - lag.shift);
        solid.angularVelocity = body.spin;
        solid.body = body.moves ? static_cast<int>(bodies.size()) - 1 : -1;
        solid.gauge = -1;
    }
    reliefs_.shareAmong(gathered_);
    for (std::size_t i = 0; i < gathered_.size(); ++i) {
        bodies[i].force += gathered_[i].force;
        bodies[i].torque += gathered_[i].torque;
        const Mat3 askew = glm::mat3_cast(askewBy(layers_.lagOf(gathered_[i].body), bodies[i].inverseInertia));
        bodies[i].spin = askew * bodies[i].spin;
        bodies[i].torque = askew * bodies[i].torque;
        bodies[i].inverseInertia = askew * bodies[i].inverseInertia * glm::transpose(askew);
    }
    for (const Sheet& sheet : sheets_) {
        addTriangles(sheet.before, softs.world().state(sheet.id).positions, sheet.radius, dt, solids, bodies);
    }
    weighed_.clear();
    for (const physics::BodyId id : weighed) {
        for (std::size_t i = 0; i < seats.size(); ++i) {
            solids[i].gauge =
                seats[i].body == id && solids[i].gauge < 0 ? static_cast<int>(bodies.size()) : solids[i].gauge;
        }
        bodies.push_back({.center = world.state(id).centerOfMass, .reach = physics::Coupling(world).radiusOf(id)});
        weighed_.push_back({id, {}});
    }
    return bodies;
}

physics::Push FluidCoupling::loadOn(physics::BodyId body) const
{
    const auto found = std::ranges::find(weighed_, body, &Loaded::body);
    return found != weighed_.end() ? found->push : physics::Push{};
}

void FluidCoupling::scatter(std::span<const fluid::Body> standIns, std::span<const fluid::Load> loads,
                            const fluid::ParticleSolver& solver, physics::World& world, SoftBinding& softs, float dt)
{
    reliefs_.follow(gathered_, loads, solver, physics::Coupling(world), dt);
    for (std::size_t i = 0; i < weighed_.size(); ++i) {
        const fluid::Load& gauged = loads.last(weighed_.size())[i];
        weighed_[i].push = {.force = gauged.impulse / dt, .torque = gauged.angularImpulse / dt};
    }
    auto load = loads.begin();
    std::map<std::uint32_t, Loaded> given;
    std::map<std::uint32_t, float> recent;
    auto forecast = standIns.begin();
    for (const GapReliefs::Share& share : gathered_) {
        const physics::BodyId body = share.body;
        const Vec3 arm = share.toCenterOfMass;
        const physics::Push expected = expectedOn(body);
        const Quat back = glm::conjugate(askewBy(layers_.lagOf(body), forecast->inverseInertia));
        physics::Push push = physics::Push::matching(load->impulse, load->moment,
                                                     back * load->angularImpulse - glm::cross(arm, load->impulse),
                                                     back * load->angularMoment - glm::cross(arm, load->moment), dt);
        push.force += share.force;
        push.torque += share.torque - glm::cross(arm, share.force);
        if (load->timeUnforced > 0.0f) {
            const float unforced = std::min(load->timeUnforced / dt, 1.0f);
            push.force += unforced * forecast->force;
            push.torque += unforced * (back * forecast->torque - glm::cross(arm, forecast->force));
            layers_.doubt(physics::Coupling(world), body, unforced);
        } else if (load->layer.share == 0.0f && load->wetMass == 0.0f && layers_.lagOf(body)) {
            // All its water has gone at once, so it had no stand-in.
            layers_.doubt(physics::Coupling(world), body, 1.0f);
        }
        recent[body.index] =
            std::max(glm::length(load->impulse) / dt, forecast->recentLoad * kLoadMemory / (kLoadMemory + dt));
        ++forecast;
        if (const auto wanted = std::ranges::find(weighed_, body, &Loaded::body); wanted != weighed_.end()) {
            wanted->push = {.force = push.force + push.impulse / dt, .torque = push.torque + push.angularImpulse / dt};
        }
        if (load->impulse != Vec3(0.0f) || load->angularImpulse != Vec3(0.0f) || share.force != Vec3(0.0f)) {
            given[body.index] = {body, {.force = push.force, .torque = push.torque}};
        }
        if (given.contains(body.index) || expected_.contains(body.index)) {
            push.force -= expected.force;
            push.torque -= expected.torque;
            push.swings = true;
            physics::Coupling(world).push(body, push);
        }
        ++load;
    }
    expected_ = std::move(given);
    recentLoads_ = std::move(recent);
    layers_.follow(gathered_, loads);

    for (const Sheet& sheet : std::exchange(sheets_, {})) {
        std::vector<physics::Wetting> wettings(sheet.before.positions.size());
        for (const TriangleMesh::Triangle& corners : sheet.before.pieces->triangles) {
            for (const std::uint32_t corner : corners) {
                wettings[corner].force += load->impulse / (3.0f * dt);
                wettings[corner].inertia += kImpedanceShare * load->wetMass / 3.0f;
            }
            ++load;
        }
        softs.world().setWettings(sheet.id, std::move(wettings));
    }
}

} // namespace tumble::engine
