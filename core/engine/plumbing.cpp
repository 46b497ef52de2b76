#include "core/engine/plumbing.h"

#include "core/engine/mount.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <random>
#include <utility>

namespace tumble::engine {
namespace {

constexpr float kFlowSeconds = 0.5f;  // the time constant with which a flow is smoothed
constexpr double kFewestCells = 0.75; // of the spacing, in a mouth that is as wide as it
constexpr float kJitter = 0.02f;      // spacings: a perfect lattice would splash in perfect rays
constexpr float kSpread = 1.03f;      // of a layer: at full density, jitter would squeeze the jet until it burst
constexpr float kDamperMargin = 2.0f; // spacings
constexpr float kSlowJet = 0.5f;      // spacings a step; a faster jet clears its own way
constexpr double kMostSingly = 1e4;   // points of a layer that is worth working out at every step

/// The points of a square lattice that make the roundest patch, in spacings from their mean.
std::vector<Vec2> layerOf(std::size_t count)
{
    const int reach = static_cast<int>(std::sqrt(static_cast<double>(count) / kPi)) + 2;
    std::vector<Vec2> points;
    for (int z = -reach; z <= reach; ++z) {
        for (int x = -reach; x <= reach; ++x) {
            points.emplace_back(Vec2(x, z) - Vec2(0.3f, 0.2f));
        }
    }
    std::stable_sort(points.begin(), points.end(), [](Vec2 a, Vec2 b) { return glm::dot(a, a) < glm::dot(b, b); });
    points.resize(count);
    const Vec2 mean = std::accumulate(points.begin(), points.end(), Vec2(0.0f)) / static_cast<float>(count);
    std::for_each(points.begin(), points.end(), [mean](Vec2& point) { point -= mean; });
    return points;
}

/// Steps of this size visit every point of a layer once, and each far from the last few.
std::size_t strideThrough(std::size_t count)
{
    auto stride = static_cast<std::size_t>(std::round(static_cast<double>(count) / std::numbers::phi));
    while (std::gcd(stride, count) != 1) {
        ++stride;
    }
    return stride;
}

/// How far a point can go before it crosses the zone's middle plane, within the zone.
float distanceTo(const fluid::Zone& zone, Vec3 origin, Vec3 direction)
{
    const Vec3 from = zone.pose.toLocal(origin);
    const Vec3 way = glm::conjugate(zone.pose.rotation) * direction;
    const float distance = -from.y / way.y;
    const Vec3 beyond = glm::abs(from + distance * way) - 0.5f * zone.size;
    return distance >= 0.0f && beyond.x <= 0.0f && beyond.z <= 0.0f ? distance : kInfinity;
}

/// Whether all of the middle of a meter is in a drain.
bool isSwallowed(const fluid::Zone& meter, const fluid::Zone& drain)
{
    const auto isInDrain = [&](Vec3 share) {
        const Vec3 point = drain.pose.toLocal(meter.pose.toWorld(0.25f * share * meter.size));
        return largestOf(glm::abs(point) - 0.5f * drain.size) < 0.0f;
    };
    return meter.kind == fluid::Zone::Kind::Meter && drain.kind == fluid::Zone::Kind::Drain &&
           std::ranges::all_of(std::array{Vec3(1, 0, 1), Vec3(1, 0, -1), Vec3(-1, 0, 1), Vec3(-1, 0, -1)}, isInDrain);
}

/// The stretch of a jet's line in which particles can be laid, in metres along it from the mouth.
struct Clearance {
    float ahead;
    float behind;
};

/// Looks no further than `length` each way, from the middle of the mouth and from four points near its rim.
Clearance clearanceOf(const Plumbing::Context& context, std::span<const fluid::Zone> zones, const Pose& mouth,
                      Vec3 down, float radius, float length)
{
    const float particleRadius = 0.5f * context.scene.world().fluid.spacing;
    const auto toSolid = [&](Vec3 from, Vec3 way, float most) {
        const std::optional<physics::Hit> hit = context.world.castRay(from, way, most + particleRadius);
        return hit ? hit->distance - particleRadius : most;
    };
    Clearance clear{length, length};
    for (const Vec3 offset : {Vec3(0.0f), Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
        const Vec3 from = mouth.toWorld(std::max(radius - particleRadius, 0.0f) * offset);
        const float ahead = std::max(toSolid(from, down, length), 0.0f);
        // From ahead, since a ray passes through a solid that the mouth is sunk in.
        clear = {std::min(clear.ahead, ahead),
                 std::min(clear.behind, toSolid(from + ahead * down, -down, ahead + length) - ahead)};
        for (const fluid::Zone& zone : zones) {
            clear.ahead = std::min(clear.ahead, distanceTo(zone, from, down));
            // One that lies across the mouth itself is ahead.
            if (const float back = distanceTo(zone, from, -down); back > 0.01f * particleRadius) {
                clear.behind = std::min(clear.behind, back - zone.size.y);
            }
        }
    }
    return {clear.ahead, std::max(clear.behind, 0.0f)};
}

} // namespace

/// What an emitter's settings and its mount come to in one step.
struct Plumbing::Jet {
    Jet(const Context& context, const scene::Object& object)
        : mount(mountOf(context.scene, object, context.binding, context.world)), speed(object.emitter->speed),
          spacing(context.scene.world().fluid.spacing), gravity(context.scene.world().gravity),
          down(mount.placement.pose.rotation * normalizeOr(-mount.placement.stretch[1], Vec3(0.0f, -1.0f, 0.0f))),
          pull(std::max(glm::dot(gravity, down), 0.0f))
    {
        const Vec3 scale = axisLengths(mount.placement.stretch);
        cells = kPi * object.emitter->radius * object.emitter->radius * scale.x * scale.z / (spacing * spacing);
        perLayer = std::max(std::round(cells), 1.0);
        // A whole layer that is laid into other water bursts out of it, so a slow jet comes a particle at a time.
        singly = speed * context.dt < kSlowJet * spacing && perLayer <= kMostSingly;
        rate = cells * speed / (spacing * perBatch());
    }

    double perBatch() const { return singly ? 1.0 : perLayer; }
    float distanceIn(float time) const { return time * (speed + 0.5f * pull * time); }
    float timeFor(float distance) const
    {
        return 2.0f * distance / (speed + std::sqrt(speed * speed + 2.0f * pull * distance));
    }

    /// One that left this point of the mouth, in spacings, `age` ago. With a negative age it is still behind the mouth.
    Particle particleAt(Vec3 across, float age) const
    {
        // Run back far enough, a slow jet would turn round and be ahead of the mouth again.
        const Vec3 fall = (speed + pull * age < 0.0f ? -speed / pull : age) * gravity;
        return {.position = mount.placement.pose.toWorld(kSpread * static_cast<float>(spacing) * across) +
                            age * (speed * down + 0.5f * fall),
                .velocity = mount.velocity + speed * down + fall};
    }

    float radius() const { return static_cast<float>(spacing * std::sqrt(cells / kPi)); }

    /// What is laid onto water that has not got away bursts out of it. Seen at half the jet's speed, the jet and the
    /// still water are alike, so a limit there takes that energy and leaves the momentum.
    fluid::Zone damper(float dt, float setback) const
    {
        const float margin = kDamperMargin * static_cast<float>(spacing);
        const float length = speed * dt;
        const float width = 2.0f * (radius() + margin);
        const Pose& mouth = mount.placement.pose;
        return {.kind = fluid::Zone::Kind::Damper,
                .pose = {mouth.position + (0.25f * length - setback) * down, mouth.rotation},
                .size = {width, length + 2.0f * margin, width},
                .velocity = mount.velocity + 0.5f * speed * down,
                .mostSpeed =
                    std::max(speed, kSlowJet * static_cast<float>(spacing) / dt) + glm::length(mount.velocity)};
    }

    RunMount mount;
    float speed;
    double spacing;
    Vec3 gravity;
    Vec3 down;
    float pull;            // m/s²: how much gravity speeds it up
    double cells = 0.0;    // of the spacing, in the mouth
    double perLayer = 0.0; // particles
    bool singly = false;
    double rate = 0.0; // batches a second
};

Plumbing::Poured Plumbing::pour(const Context& context, std::span<const fluid::Zone> zones, std::size_t room,
                                Warnings& warnings)
{
    Poured poured;
    fluid::ParticleState& fresh = poured.particles;
    for (const std::string& id : context.scene.plumbing()) {
        const scene::Object& object = *context.scene.find(id);
        if (!object.emitter) {
            continue;
        }
        const Key key = context.binding.roster().keyOf(id);
        Part& part = parts_[key];
        const auto warn = [&](const std::string& text) { part.warnOnce(text, warnings); };
        const Jet jet(context, object);
        if (std::exchange(part.singly, jet.singly) != jet.singly) {
            part.owed = 0.5 + (part.owed - 0.5) * (jet.singly ? jet.perLayer : 1.0 / jet.perLayer);
        }
        const double due = jet.rate * context.dt *
                           shareOfStep(object.emitter->start, object.emitter->duration, context.time, 1.0 / context.dt);
        const double owed = part.owed + due;
        const double batches = due > 0.0 ? std::max(std::floor(owed), 0.0) : 0.0;
        if (batches * jet.perBatch() + static_cast<double>(fresh.particles.size()) > static_cast<double>(room)) {
            warn("world.fluid.maxParticles: the emitter " + id + " pauses while the scene is at its particle limit, " +
                 std::to_string(context.scene.world().fluid.maxParticles));
            continue;
        }
        part.owed = owed - batches;
        if (due > 0.0) {
            poured.dampers.push_back(jet.damper(context.dt, part.setback));
        }
        if (batches == 0.0) {
            continue;
        }
        if (!setBack(context, zones, jet, part)) {
            warn(id + ".emitter.speed: there is no room for one step of the jet, so some of it may pass through what "
                      "is ahead. Lower it, or raise world.stepRate");
        }
        if (jet.cells < kFewestCells) {
            warn("world.fluid.spacing: it is wider than the emitter " + id +
                 ", which pours single lumps. At most the emitter's radius would do");
        }
        lay(jet, static_cast<int>(batches), context.dt, part, fresh.particles);
        fresh.owners.resize(fresh.particles.size(), key);
    }
    return poured;
}

bool Plumbing::setBack(const Context& context, std::span<const fluid::Zone> zones, const Jet& jet, Part& part)
{
    const float length = jet.distanceIn(context.dt);
    const Clearance clear = clearanceOf(context, zones, jet.mount.placement.pose, jet.down, jet.radius(), length);
    const float needed = clear.ahead < length ? jet.speed * (context.dt - jet.timeFor(clear.ahead)) : 0.0f;
    // It does not shrink by itself, which would lay one step's jet into the last.
    part.setback = std::min(std::max(part.setback, needed), clear.behind);
    return needed - part.setback <= jet.spacing;
}

void Plumbing::lay(const Jet& jet, int batches, float dt, Part& part, std::vector<Particle>& particles)
{
    const std::vector<Vec2> layer = layerOf(static_cast<std::size_t>(jet.perLayer));
    const std::span all(layer);
    const std::size_t stride = strideThrough(layer.size());
    const std::size_t youngest = part.batches + static_cast<std::size_t>(batches);
    std::mt19937 random;
    const auto jitter = [&] { return kJitter * (static_cast<float>(random() % 2001) / 1000.0f - 1.0f); };
    for (int i = 0; i < batches; ++i) {
        // Each has flown and fallen as if it had left the mouth at its own moment, or the jet would pulse.
        const auto age = std::min(static_cast<float>((part.owed + i) / jet.rate), dt) - part.setback / jet.speed;
        ++part.batches;
        if (!jet.singly || i == 0) {
            random.seed(part.batches);
        }
        for (const Vec2 point : jet.singly ? all.subspan((youngest - i) * stride % all.size(), 1) : all) {
            particles.push_back(jet.particleAt({point.x + jitter(), 0.0f, point.y + jitter()}, age));
            ++part.counted;
        }
    }
}

void Plumbing::Part::warnOnce(const std::string& text, Warnings& warnings)
{
    if (said.insert(text).second) {
        warnings.push_back(text);
    }
}

void Plumbing::forgetWarnings()
{
    for (auto& [key, part] : parts_) {
        part.said.clear();
    }
}

std::vector<fluid::Zone> Plumbing::placeZones(const Context& context, Warnings& warnings)
{
    std::vector<fluid::Zone> found;
    std::vector<std::string> ids;
    for (const std::string& id : context.scene.plumbing()) {
        const scene::Object& object = *context.scene.find(id);
        if (!object.drain && !object.meter) {
            continue;
        }
        const RunMount mount = mountOf(context.scene, object, context.binding, context.world);
        const scene::Placement& placement = mount.placement;
        const Vec3 scale = axisLengths(placement.stretch);
        fluid::Zone zone{object.drain ? fluid::Zone::Kind::Drain : fluid::Zone::Kind::Meter, placement.pose, scale,
                         mount.velocity, mount.angularVelocity};
        if (object.drain) {
            zone.size *= object.drain->size;
            // Particles' middles keep half a spacing from a wall, and so would pass over a grate that lies on it.
            const Vec3 thinnest(glm::lessThanEqual(zone.size, Vec3(1.01f * smallestOf(zone.size))));
            zone.size += 1.2f * context.scene.world().fluid.spacing * thinnest;
        } else {
            const Quat flip = placement.stretch[1].y < 0.0f ? Quat(0.0f, 1.0f, 0.0f, 0.0f) : kNoRotation;
            zone.pose = zone.pose * Pose{Vec3(0.0f), flip};
            zone.size *= Vec3(object.meter->size.x, 0.0f, object.meter->size.y);
        }
        // A body that accelerates gets ahead of its zone, which catches up without a jump so as to miss nothing.
        const Vec3 end = zone.pose.position + context.dt * zone.velocity;
        const std::optional<Vec3> start = std::exchange(parts_[context.binding.roster().keyOf(id)].leftAt, end);
        if (start && glm::distance(*start, zone.pose.position) < context.scene.world().fluid.spacing) {
            zone.velocity += (zone.pose.position - *start) / context.dt;
            zone.pose.position = *start;
        }
        found.push_back(zone);
        ids.push_back(id);
    }
    for (std::size_t meter = 0; meter < found.size(); ++meter) {
        for (std::size_t drain = 0; drain < found.size(); ++drain) {
            if (isSwallowed(found[meter], found[drain])) {
                parts_[context.binding.roster().keyOf(ids[meter])].warnOnce(
                    ids[meter] + ".meter: the drain " + ids[drain] +
                        " takes the water before it gets here. Move them a spacing apart, or read the drain's own flow",
                    warnings);
            }
        }
    }
    return found;
}

void Plumbing::record(const Context& context, std::span<const int> passed)
{
    const double spacing = context.scene.world().fluid.spacing;
    auto next = passed.begin();
    for (const std::string& id : context.scene.plumbing()) {
        const scene::Object& object = *context.scene.find(id);
        Part& part = parts_[context.binding.roster().keyOf(id)];
        part.counted += object.drain || object.meter ? *next++ : 0;
        const double volume = static_cast<double>(std::exchange(part.counted, 0)) * spacing * spacing * spacing;
        part.reading.volume += volume;
        part.reading.flow +=
            (static_cast<float>(volume) - context.dt * part.reading.flow) / (kFlowSeconds + context.dt);
    }
}

FlowReading Plumbing::readingOf(Key key) const
{
    const auto found = parts_.find(key);
    return found != parts_.end() ? found->second.reading : FlowReading{};
}

} // namespace tumble::engine
