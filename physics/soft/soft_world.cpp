#include "physics/soft/soft_world.h"

#include "physics/soft/cluster.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr std::size_t kPointsWorthSharing = 2000;

bool isSound(const SoftBody& soft)
{
    return std::all_of(soft.points.begin(), soft.points.end(), [](const SoftPoint& point) {
        return lengthSquared(point.position) + lengthSquared(point.velocity) < 1e24f && point.need < 1e30f;
    });
}

void putBack(SoftBody& soft, const std::vector<SoftPoint>& points, Vec3 origin)
{
    soft.origin = origin;
    std::transform(points.begin(), points.end(), soft.points.begin(),
                   [](const SoftPoint& point) { return SoftPoint{point.position}; });
    soft.touches.clear();
    soft.pinGives.assign(soft.pins.size(), Vec3(0.0f));
    for (Stitch& stitch : soft.stitches) {
        stitch.stretch = stitch.forgiven = stitch.lightness = {};
    }
}

/// A large cluster is shared among the threads. Small ones are dealt out whole.
void stepAll(std::vector<Cluster>& clusters, const SoftStep& step, Jobs& jobs)
{
    const auto isLarge = [](const Cluster& cluster) {
        return std::any_of(cluster.softs.begin(), cluster.softs.end(),
                           [](const SoftBody* soft) { return soft->size() >= kPointsWorthSharing; });
    };
    for (Cluster& cluster : clusters) {
        if (isLarge(cluster)) {
            stepCluster(cluster, step, jobs);
        }
    }
    jobs.forEach(clusters.size(), 1, [&](std::size_t i) {
        thread_local Jobs alone(1);
        if (!isLarge(clusters[i])) {
            stepCluster(clusters[i], step, alone);
        }
    });
}

} // namespace

struct SoftWorld::Slot {
    std::optional<SoftBody> body;
    std::uint32_t generation = 0;
};

SoftWorld::SoftWorld() = default;
SoftWorld::SoftWorld(const SoftWorld& other) = default;
SoftWorld::SoftWorld(SoftWorld&& other) noexcept = default;
SoftWorld& SoftWorld::operator=(const SoftWorld& other) = default;
SoftWorld& SoftWorld::operator=(SoftWorld&& other) noexcept = default;
SoftWorld::~SoftWorld() = default;

std::vector<SoftId> SoftWorld::step(World& world, const Surroundings& surroundings, float dt, Jobs& jobs)
{
    std::vector<SoftBody*> softs;
    std::vector<std::pair<std::vector<SoftPoint>, Vec3>> before(slots_.size());
    for (std::size_t i = 0; i < slots_.size() && dt > 0.0f; ++i) {
        if (std::optional<SoftBody>& soft = slots_[i].body) {
            softs.push_back(&*soft);
            before[i] = {soft->points, soft->origin};
        }
    }
    if (softs.empty()) {
        return {};
    }
    Coupling coupling(world);
    std::vector<Cluster> clusters = formClusters(softs, coupling.state(), dt);
    const SoftBody* held = contains(hand_.soft) ? &*slots_[hand_.soft.index].body : nullptr;
    stepAll(clusters, {coupling.state(), surroundings, held, hand_, dt}, jobs);

    for (const Cluster& cluster : clusters) {
        if (std::all_of(cluster.softs.begin(), cluster.softs.end(),
                        [](const SoftBody* soft) { return isSound(*soft); })) {
            for (const auto& [body, push] : cluster.pushes) {
                coupling.push(body, push);
            }
        }
    }
    std::vector<SoftId> failed;
    for (std::uint32_t i = 0; i < slots_.size(); ++i) {
        if (std::optional<SoftBody>& soft = slots_[i].body; soft && isSound(*soft)) {
            soft->tearOverstretched();
        } else if (soft) {
            putBack(*soft, before[i].first, before[i].second);
            failed.push_back({i, slots_[i].generation});
        }
    }
    return failed;
}

SoftId SoftWorld::add(const SoftDef& def)
{
    const SoftLayout& layout = def.layout;
    const auto isFaulty = [&](const TriangleMesh::Triangle& t) {
        return std::max({t[0], t[1], t[2]}) >= layout.points.size() || t[0] == t[1] || t[1] == t[2] || t[2] == t[0];
    };
    if (layout.points.size() < 2 || std::any_of(layout.triangles.begin(), layout.triangles.end(), isFaulty)) {
        return {};
    }
    auto slot = std::find_if(slots_.begin(), slots_.end(), [](const Slot& some) { return !some.body; });
    slot = slot != slots_.end() ? slot : slots_.emplace(slot);
    slot->body.emplace(def);
    const SoftId id{static_cast<std::uint32_t>(slot - slots_.begin()), slot->generation};
    setPins(id, def.pins);
    return id;
}

void SoftWorld::remove(SoftId soft)
{
    if (contains(soft)) {
        slots_[soft.index] = {std::nullopt, soft.generation + 1};
    }
}

bool SoftWorld::contains(SoftId soft) const
{
    return soft.index < slots_.size() && slots_[soft.index].body && slots_[soft.index].generation == soft.generation;
}

void SoftWorld::setSettings(SoftId soft, const SoftSettings& settings)
{
    if (contains(soft)) {
        slots_[soft.index].body->settings = settings;
        slots_[soft.index].body->tune();
        slots_[soft.index].body->sunk.reset();
    }
}

void SoftWorld::setPins(SoftId soft, std::span<const SoftPin> pins)
{
    if (!contains(soft)) {
        return;
    }
    SoftBody& body = *slots_[soft.index].body;
    std::vector<bool> taken(body.size());
    body.pins.clear();
    for (const SoftPin& pin : pins) {
        if (pin.point < body.size() && !taken[pin.point]) {
            taken[pin.point] = true;
            body.pins.push_back(pin);
        }
    }
    body.pinGives.assign(body.pins.size(), Vec3(0.0f));
    body.sunk.reset();
}

void SoftWorld::setWettings(SoftId soft, std::vector<Wetting> wettings)
{
    if (contains(soft) && (wettings.empty() || wettings.size() == slots_[soft.index].body->size())) {
        slots_[soft.index].body->wettings = std::move(wettings);
    }
}

void SoftWorld::grab(SoftId soft, std::uint32_t point, Vec3 target)
{
    if (contains(soft) && point < slots_[soft.index].body->size() && isFinite(target)) {
        hand_ = {soft, point, target};
    }
}

void SoftWorld::release()
{
    hand_ = {};
}

void SoftWorld::poke(SoftId soft, std::uint32_t point, Vec3 change)
{
    if (contains(soft) && point < slots_[soft.index].body->size() && isFinite(change)) {
        slots_[soft.index].body->poke(point, change);
    }
}

void SoftWorld::cut(const std::array<Vec3, 3>& blade)
{
    for (Slot& slot : slots_) {
        if (slot.body) {
            slot.body->cut(blade);
        }
    }
}

SoftState SoftWorld::state(SoftId soft) const
{
    if (!contains(soft)) {
        return {};
    }
    const SoftBody& body = *slots_[soft.index].body;
    SoftState state{{}, {}, std::vector<float>(body.size()), body.pieces};
    for (std::size_t i = 0; i < body.size(); ++i) {
        state.positions.push_back(body.origin + body.points[i].position);
        state.velocities.push_back(body.points[i].velocity);
    }
    for (const Weave::Link& link : body.weave->links) {
        for (const std::uint32_t end : link.ends) {
            state.strains[end] = std::max(state.strains[end], body.strainOf(link));
        }
        state.tension = std::max(state.tension, body.tensionOf(link));
    }
    state.torn = isTorn(soft);
    return state;
}

bool SoftWorld::isTorn(SoftId soft) const
{
    const SoftBody* body = contains(soft) ? &*slots_[soft.index].body : nullptr;
    return body && body->pieces->triangles.size() + body->pieces->segments.size() < body->missing.size();
}

std::size_t SoftWorld::bytes() const
{
    std::size_t sum = 0;
    for (const Slot& slot : slots_) {
        if (slot.body) {
            sum += sizeof(SoftBody) + std::span(slot.body->points).size_bytes() +
                   std::span(slot.body->stitches).size_bytes() + std::span(slot.body->touches).size_bytes() +
                   std::span(slot.body->wettings).size_bytes();
        }
    }
    return sum;
}

Energy SoftWorld::energy(Vec3 gravity) const
{
    Energy sum;
    for (const Slot& slot : slots_) {
        if (!slot.body) {
            continue;
        }
        const SoftBody& body = *slot.body;
        for (std::size_t i = 0; i < body.size(); ++i) {
            sum.kinetic += 0.5 * body.massOf(i) * lengthSquared(body.points[i].velocity);
            sum.potential -=
                static_cast<double>(body.massOf(i)) * glm::dot(gravity, body.origin + body.points[i].position);
        }
        for (const Weave::Link& link : body.weave->links) {
            sum.potential += 0.5 * body.tensionOf(link) * body.stitches[link.place[0]].stretch[link.place[1]];
        }
    }
    return sum;
}

void SoftWorld::addTo(Hasher& hasher) const
{
    for (const Slot& slot : slots_) {
        if (!slot.body) {
            continue;
        }
        // Adding zero turns -0 into 0: instruction sets differ in which of the two a maximum gives.
        std::vector<Vec4> numbers{Vec4(slot.body->origin, slot.body->paidOut), Vec4(slot.body->payingSpeed)};
        for (const SoftPoint& point : std::span(slot.body->points).first(slot.body->size())) {
            numbers.push_back(Vec4(point.position, 0.0f) + 0.0f);
            numbers.push_back(Vec4(point.velocity, point.need) + 0.0f);
        }
        hasher.addAll(numbers);
        hasher.addAll(slot.body->stitches);
    }
}

} // namespace tumble::physics
