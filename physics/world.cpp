#include "physics/world_parts.h"

#include "physics/joints/joint_geometry.h"

#include <algorithm>
#include <chrono>

namespace tumble::physics {
namespace {

class Stopwatch {
public:
    /// Milliseconds since the last call.
    float lap()
    {
        const auto before = std::exchange(start_, std::chrono::steady_clock::now());
        return std::chrono::duration<float, std::milli>(start_ - before).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Returns whether the vector was too long.
bool cap(Vec3& v, float limit)
{
    if (lengthSquared(v) <= limit * limit) {
        return false;
    }
    v = glm::normalize(glm::dvec3(v)) * static_cast<double>(limit);
    return true;
}

} // namespace

World::World(const WorldSettings& settings) : parts_(std::make_unique<Parts>(WorldState{}))
{
    setSettings(settings);
}

World::World(const World& other) : parts_(std::make_unique<Parts>(static_cast<const WorldState&>(*other.parts_))) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other)
{
    return *this = World(other);
}

void World::step(float dt, Jobs& jobs)
{
    step(dt, jobs, {});
}

void World::step(float dt, Jobs& jobs, const std::function<bool()>& goesOn)
{
    Parts& p = *parts_;
    p.events.clear();
    p.times = {};
    if (!(dt > 0.0f)) {
        return;
    }
    Stopwatch watch;
    p.bodies.listMoving();
    if (std::exchange(p.edited, false)) {
        p.checkMotion(p.bodies.moving());
        weighJoints(p.joints, p.bodies);
    }
    p.wakeEdited();
    if (p.bodies.moving().empty() && p.bodies.changedColliders().empty()) {
        return;
    }

    p.broadPhase.update(p.bodies, p.joints, p.settings.gravity, dt, jobs);
    p.contacts.updatePairs(p.broadPhase, p.bodies);
    p.times.broadPhase = watch.lap();

    p.contacts.updateManifolds(p.bodies, p.broadPhase.strides(), p.settings, dt, jobs);
    p.bodies.forgetChanges();
    p.times.narrowPhase = watch.lap();

    Islands::wakeTouched(p.bodies, p.contacts);
    p.islands.build(p.bodies, p.contacts, p.joints, p.settings, dt,
                    contains(p.grab.body) ? p.grab.body.index : kNoIndex);
    p.islands.sleepResting(p.bodies, p.settings);
    p.times.islands = watch.lap();

    p.solver.solve({p.bodies, p.contacts, p.joints, p.islands, p.settings, p.grab, p.events, dt, goesOn}, jobs);
    p.times.solver = watch.lap();

    p.sweeps.stopStrays(p.solver.strays(), p.bodies, p.joints, p.broadPhase, p.contacts, jobs);
    p.untangle.apply(p.bodies, p.contacts, dt);
    p.checkMotion(p.solver.fast());
    p.edited = !p.events.empty(); // a frozen body weighs otherwise on its joints
    p.times.sweeps = watch.lap();
}

/// Freezes a body whose motion is not finite before it can infect others, and applies the speed cap.
void World::Parts::checkMotion(std::span<const std::uint32_t> among)
{
    for (const std::uint32_t index : among) {
        Body& body = bodies[index];
        const bool pushed = body.force != Vec3(0.0f) || body.torque != Vec3(0.0f);
        if (!isFinite(body.velocity) || !isFinite(body.spin) ||
            (pushed && !isFinite(body.inverseMass * body.force + body.inverseInertia * body.torque))) {
            bodies.freeze(index);
            events.push_back({Event::Kind::BodyFrozen, body.tag});
            continue;
        }
        const bool tooFast = cap(body.velocity, settings.maxSpeed);
        const bool capped = cap(body.spin, kMostSpin) || tooFast;
        if (capped) {
            body.setMotion(body.velocity, body.spin);
            if (!std::exchange(body.speedCapped, true)) {
                events.push_back({Event::Kind::SpeedCapped, body.tag});
            }
        } else if (body.speedCapped) {
            body.speedCapped = body.isNearSpeedCap(settings.maxSpeed);
        }
    }
}

void World::Parts::wakeEdited()
{
    if (!bodies.changedColliders().empty()) {
        contacts.applyChanges(bodies);
        bodies.listMoving();
    }
}

const WorldSettings& World::settings() const
{
    return parts_->settings;
}

void World::setSettings(const WorldSettings& settings)
{
    parts_->edited = true;
    parts_->settings = settings;
    parts_->settings.substeps = std::max(settings.substeps, 1);
    for (std::uint32_t body = 0; body < parts_->bodies.size(); ++body) {
        parts_->bodies.wake(body);
        parts_->bodies.markColliders(body, Change::Retuned);
    }
}

} // namespace tumble::physics
