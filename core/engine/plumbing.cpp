#include "core/engine/plumbing.h"

#include "core/engine/mount.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

namespace tumble::engine {
namespace {

constexpr float kFlowSeconds = 0.5f; // over which a flow is smoothed
constexpr float kJitter = 0.02f;     // spacings: a perfect lattice would splash in perfect rays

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

} // namespace

fluid::ParticleState Plumbing::pour(const Context& context, std::size_t room, Warnings& warnings)
{
    const double spacing = context.scene.world().fluid.spacing;
    fluid::ParticleState fresh;
    for (const std::string& id : context.scene.plumbing()) {
        const scene::Object& object = *context.scene.find(id);
        if (!object.emitter) {
            continue;
        }
        const scene::Emitter& emitter = *object.emitter;
        const Key key = context.binding.roster().keyOf(id);
        Part& part = parts_[key];
        const RunMount mount = mountOf(context.scene, object, context.binding, context.world);
        const Vec3 scale = axisLengths(mount.placement.stretch);
        const double cells = kPi * emitter.radius * emitter.radius * scale.x * scale.z / (spacing * spacing);
        const double perLayer = std::max(std::round(cells), 1.0);
        const double rate = cells * emitter.speed / (spacing * perLayer); // layers a second
        const double owed =
            part.owed +
            rate * context.dt * shareOfStep(emitter.start, emitter.duration, context.time, 1.0 / context.dt);
        const double layers = std::floor(owed);
        if (layers * perLayer + static_cast<double>(fresh.particles.size()) > static_cast<double>(room)) {
            if (!std::exchange(part.warned, true)) {
                warnings.push_back(id + ": the emitter pauses while the scene is at its particle limit "
                                        "(world.fluid.maxParticles)");
            }
            continue;
        }
        part.owed = owed - layers;
        const Pose& pose = mount.placement.pose;
        const Vec3 down = pose.rotation * normalizeOr(-mount.placement.stretch[1], Vec3(0.0f, -1.0f, 0.0f));
        const std::vector<Vec2> layer =
            layers > 0.0 ? layerOf(static_cast<std::size_t>(perLayer)) : std::vector<Vec2>();
        for (int i = 0; i < static_cast<int>(layers); ++i) {
            // Each layer is as far along as it would be had it left the mouth at its own moment.
            const auto along = static_cast<float>((part.owed + i) / rate * emitter.speed);
            std::mt19937 random(++part.layers);
            const auto jitter = [&] { return kJitter * (static_cast<float>(random() % 2001) / 1000.0f - 1.0f); };
            for (const Vec2 point : layer) {
                const Vec3 across{point.x + jitter(), 0.0f, point.y + jitter()};
                fresh.particles.push_back(
                    {.position = pose.toWorld(static_cast<float>(spacing) * across) + along * down,
                     .velocity = mount.velocity + emitter.speed * down});
                fresh.owners.push_back(key);
                ++part.counted;
            }
        }
    }
    return fresh;
}

std::vector<fluid::Zone> Plumbing::zones(const Context& context)
{
    std::vector<fluid::Zone> found;
    for (const std::string& id : context.scene.plumbing()) {
        const scene::Object& object = *context.scene.find(id);
        const scene::Placement placement = mountOf(context.scene, object, context.binding, context.world).placement;
        const Vec3 scale = axisLengths(placement.stretch);
        if (object.drain) {
            found.push_back({true, placement.pose, scale * object.drain->size});
        } else if (object.meter) {
            const Quat flip = placement.stretch[1].y < 0.0f ? Quat(0.0f, 1.0f, 0.0f, 0.0f) : kNoRotation;
            found.push_back({false, placement.pose * Pose{Vec3(0.0f), flip},
                             scale * Vec3(object.meter->size.x, 0.0f, object.meter->size.y)});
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
