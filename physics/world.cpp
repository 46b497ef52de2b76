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
    p.contacts.forgetParted();
    if (!p.findPairs(dt, jobs)) {
        return;
    }
    const auto [count, affordable] = Slices::needOf(p.bodies, p.contacts, p.joints, p.broadPhase.strides(), dt);
    const int substeps = p.floor.follow(p.settings.substeps, count, affordable, dt);
    p.slices.open(count, p.bodies, p.joints);
    for (int slice = 0; slice < count; ++slice) {
        if (slice == 0 || p.findPairs(dt / static_cast<float>(count), jobs)) {
            p.takeSlice(dt, count, substeps, jobs, goesOn);
        }
        p.slices.follow(p.bodies, p.contacts, p.joints);
    }
}

bool World::Parts::findPairs(float dt, Jobs& jobs)
{
    Stopwatch watch;
    bodies.listMoving();
    if (std::exchange(edited, false)) {
        checkMotion(bodies.moving());
        weighJoints(joints, bodies);
    }
    wakeEdited();
    if (bodies.moving().empty() && bodies.changedColliders().empty()) {
        return false;
    }
    broadPhase.update(bodies, joints, settings.gravity, dt, jobs);
    contacts.updatePairs(broadPhase, bodies);
    times.broadPhase += watch.lap();
    return true;
}

/// One of `count` equal parts of a step of `wholeDt`. They share out the step's substeps.
void World::Parts::takeSlice(float wholeDt, int count, int substeps, Jobs& jobs, const std::function<bool()>& goesOn)
{
    Stopwatch watch;
    const float dt = wholeDt / static_cast<float>(count);
    contacts.updateManifolds(bodies, broadPhase.strides(), settings, dt, jobs);
    bodies.forgetChanges();
    times.narrowPhase += watch.lap();

    WorldSettings sliced = settings;
    sliced.substeps = substeps / count;
    Islands::wakeTouched(bodies, contacts);
    islands.build(bodies, contacts, joints, settings.gravity, substeps, wholeDt,
                  bodies.contains(grab.body) ? grab.body.index : kNoIndex);
    if (slices.atFirst()) {
        islands.sleepResting(bodies, settings);
    }
    times.islands += watch.lap();

    solver.solve({bodies, contacts, joints, islands, sliced, grab, events, dt, wholeDt, goesOn}, jobs);
    times.solver += watch.lap();

    sweeps.stopStrays(solver.strays(), bodies, joints, broadPhase, contacts, jobs);
    untangle.apply(bodies, contacts, dt);
    checkMotion(solver.fast());
    edited = !events.empty(); // a frozen body weighs otherwise on its joints
    times.sweeps += watch.lap();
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
