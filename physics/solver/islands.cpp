#include "physics/solver/islands.h"

#include "physics/joints/joint_geometry.h"
#include "physics/solver/contact_batch.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr float kRestSeconds = 0.5f;
constexpr int kLargestStack = 16; // a larger island that is not tall is a heap, which may yield a little more
constexpr int kJointWork = 4;
constexpr int kMostSubsteps = 256;
constexpr int kWorkBudget = 16384; // contact-substeps that one island may spend beyond the world's setting
constexpr float kMostRadiansPerSubstep = 0.3f;
constexpr float kMostRadiansAfterBlow = 0.6f;
constexpr float kMostWhipRadiansPerSubstep = 0.01f;
constexpr float kMostWobbleRadiansPerSubstep = 0.02f;
constexpr float kWhipBudget = 768.0f;

/// The spin across its angular momentum, which is none about a principal axis; and more where that is slight.
float wobbleOf(const Body& body)
{
    if (!body.precesses()) {
        return 0.0f;
    }
    const Vec3 across = glm::cross(body.spin, normalizeOr(body.angularMomentumAt(body.spin), Vec3(0.0f)));
    return std::sqrt(glm::length(across) * glm::length(body.spin));
}

/// Whether it is going on the way that it has gone since it came to rest, and faster than it did.
bool gathersSpeed(const Body& body)
{
    const float reach = body.outerRadius * body.outerRadius;
    const float onward = glm::dot(body.velocity, body.restShift) + reach * glm::dot(body.spin, body.restTurn);
    const float gone = lengthSquared(body.restShift) + reach * lengthSquared(body.restTurn);
    // A tremble has some part along any way.
    const bool keepsItsWay =
        onward * onward > 0.98f * gone * (lengthSquared(body.velocity) + reach * lengthSquared(body.spin));
    return gone > 1e-10f * reach && onward * body.restTime > 1.02f * gone && keepsItsWay;
}

} // namespace

void Islands::wakeTouched(Bodies& bodies, const Contacts& contacts)
{
    bool woken = false;
    for (const Pair& pair : contacts.touching()) {
        const auto [lesser, greater] = std::minmax({bodies.activity(pair.bodyA), bodies.activity(pair.bodyB)});
        if (lesser == Activity::Asleep && isMoving(greater)) {
            bodies.wake(bodies.activity(pair.bodyA) == Activity::Asleep ? pair.bodyA : pair.bodyB);
            woken = true;
        }
    }
    if (woken) {
        bodies.listMoving();
    }
}

std::uint32_t Islands::rootOf(std::uint32_t body)
{
    while (parents_[body] != body) {
        body = parents_[body] = parents_[parents_[body]];
    }
    return body;
}

void Islands::unite(const Bodies& bodies, std::uint32_t a, std::uint32_t b)
{
    if (b != kNoIndex && bodies.activity(a) == Activity::Awake && bodies.activity(b) == Activity::Awake) {
        const auto [low, high] = std::minmax({rootOf(a), rootOf(b)});
        parents_[high] = low;
    }
}

Islands::Island* Islands::islandOf(const Bodies& bodies, std::uint32_t a, std::uint32_t b)
{
    const Activity second = b == kNoIndex ? Activity::Fixed : bodies.activity(b);
    if (bodies.activity(a) != Activity::Awake && second != Activity::Awake) {
        return nullptr;
    }
    Island& island = islands_[islandOf_[second == Activity::Awake ? b : a]];
    if (bodies.activity(a) == Activity::Driven || second == Activity::Driven) {
        island.restless = true;
        island.powered = true;
    }
    return &island;
}

void Islands::build(Bodies& bodies, const Contacts& contacts, const Joints& joints, Vec3 gravity, int substeps,
                    float dt, std::uint32_t held)
{
    parents_.resize(bodies.size());
    islandOf_.resize(bodies.size());
    for (const std::uint32_t body : bodies.moving()) {
        parents_[body] = body;
    }
    for (const Pair& pair : contacts.touching()) {
        unite(bodies, pair.bodyA, pair.bodyB);
    }
    for (const auto& [a, b] : joints.ends()) {
        unite(bodies, a, b);
    }

    islands_.clear();
    for (std::size_t at = 0; at < bodies.moving().size(); ++at) {
        bodies.prefetchAhead(bodies.moving(), at);
        const std::uint32_t index = bodies.moving()[at];
        if (bodies.activity(index) != Activity::Awake) {
            continue;
        }
        Body& body = bodies[index];
        body.island = rootOf(index); // the lowest index, so it came first
        if (body.island == index) {
            islandOf_[index] = static_cast<std::uint32_t>(islands_.size());
            islands_.emplace_back();
        }
        islandOf_[index] = islandOf_[body.island];
        Island& island = islands_[islandOf_[index]];
        ++island.bodies;
        island.restless = island.restless || body.restTime < kRestSeconds || index == held;
        const float weight = glm::length(body.mass * gravity + body.force);
        island.weight += weight;
        island.newWeight += body.effort == 0.0f ? weight : 0.0f;
        island.effort = std::max(island.effort, body.effort);
        island.speedSquared = std::max(island.speedSquared, lengthSquared(body.velocity));
        island.thinnest = body.isotropic ? island.thinnest : std::min(island.thinnest, body.innerRadius);
        island.energy += body.joints.empty() ? 0.0f : 0.5f * body.mass * lengthSquared(body.velocity);
        island.gathersSpeed = island.gathersSpeed || (!island.restless && gathersSpeed(body));
        if (!body.isotropic || !body.joints.empty()) {
            island.frequency = std::max(island.frequency, glm::length(body.spin));
        }
    }
    for (const Pair& pair : contacts.touching()) {
        if (Island* island = islandOf(bodies, pair.bodyA, pair.bodyB)) {
            island->work += pair.manifolds;
            island->softness = std::max(island->softness, pair.softness);
            island->load = std::max(island->load, pair.load);
            island->strain = std::max(island->strain, pair.load * pair.softness);
            island->threat = std::max(island->threat, pair.threat * pair.softness);
        }
    }
    for (const Joint& joint : joints.all()) {
        joints.prefetchAhead(joint);
        if (Island* island = joint.holds() ? islandOf(bodies, joint.def.a.index, joint.def.b.index) : nullptr) {
            island->work += kJointWork;
            ++island->joints;
            island->whip = std::max(island->whip, swingLightness(joint));
            island->powered = true;
            island->restless = island->restless || joint.drives();
            // A slack chain may snap taut within the step.
            island->frequency = std::max(island->frequency, naturalFrequency(joint, 2.0f * island->weight));
        }
    }

    for (const auto& [a, b] : joints.ends()) {
        Island* island = a != kNoIndex ? islandOf(bodies, a, b) : nullptr;
        if (island != nullptr && static_cast<float>(island->work * substeps) < kWhipBudget) {
            island->wobble =
                std::max({island->wobble, wobbleOf(bodies[a]), b != kNoIndex ? wobbleOf(bodies[b]) : 0.0f});
        }
    }

    std::for_each(islands_.begin(), islands_.end(), [&](Island& island) { chooseLevel(island, substeps, dt); });
    for (const std::uint32_t index : bodies.moving()) {
        if (bodies.activity(index) == Activity::Awake) {
            Body& body = bodies[index];
            body.effort = islands_[islandOf_[index]].effort;
            if (!std::exchange(body.alone, islands_[islandOf_[index]].work == 0) && body.alone) {
                body.reaction = -body.settings.linearDamping * body.velocity; // whatever held it is gone
                body.heldTurning = Vec3(0.0f);
            }
        }
    }
}

void Islands::chooseLevel(Island& island, int substeps, float dt)
{
    // A contact is a spring whose stiffness grows with the square of the substep rate. A tall stack needs stiffer ones
    // than its load alone would ask for, or it buckles like a column. A heap spreads its weight, and is not tall.
    const float carried = island.load + island.newWeight;
    const float slenderness = carried < island.weight ? carried / island.weight : 1.0f;
    const float height = static_cast<float>(island.bodies) * slenderness;
    const float allowedShare = 1.0f / std::clamp((1.0f + 2.0f * slenderness) * height * height,
                                                 island.bodies > kLargestStack ? 50.0f : 250.0f, 2000.0f);
    // A blow is over before more substeps could help with it, so a load counts only up to about the weight.
    const float underOwnWeight = island.weight * island.softness;
    float strain = std::max(island.strain, island.newWeight * island.softness);
    strain = std::max(island.threat,
                      island.powered ? strain : std::min(strain, (island.bodies > 1 ? 2.0f : 1.0f) * underOwnWeight));
    float needed = dt * std::max(std::sqrt(strain / (kContactStiffness * allowedShare)),
                                 island.frequency / kMostRadiansPerSubstep);
    if (island.softness > 0.0f) {
        // A blow can turn all of a thin body's speed into spin, within the step.
        needed = std::max(needed, dt * std::sqrt(island.speedSquared) / island.thinnest / kMostRadiansAfterBlow);
    }
    if (island.joints > 1) {
        // A short chain can put all its energy into one link without warning, as a double pendulum does.
        const float whipRate = std::sqrt(2.0f * island.energy * island.whip) / kMostWhipRadiansPerSubstep;
        needed = std::max(needed, std::min(dt * whipRate, kWhipBudget / static_cast<float>(island.work)));
    }

    if (island.joints > 0) {
        // Precession takes the joints' torque from the substep before, and the lag adds or takes energy.
        needed = std::max(needed, std::min(dt * island.wobble / kMostWobbleRadiansPerSubstep,
                                           kWhipBudget / static_cast<float>(island.work)));
    }

    // Effort rises at once and fades slowly, since each change of substep disturbs the island a little.
    const int most = std::min(kMostSubsteps, kWorkBudget / std::max(island.work, 1));
    island.effort = std::min(static_cast<float>(most), std::max(0.97f * island.effort, needed));
    for (int next = 2 * substeps; next <= most && static_cast<float>(next) < 2.0f * island.effort; next *= 2) {
        ++island.level;
    }
}

void Islands::sleepResting(Bodies& bodies, const WorldSettings& settings) const
{
    if (!settings.sleep) {
        return;
    }
    bool slept = false;
    for (const std::uint32_t index : bodies.moving()) {
        if (bodies.activity(index) != Activity::Awake) {
            continue;
        }
        // Nothing will stop a body that drifts alone, however slowly.
        const Body& body = bodies[index];
        const bool drifting = body.alone && (body.velocity != Vec3(0.0f) || body.spin != Vec3(0.0f));
        const Island& island = islands_[islandOf_[index]];
        // In a heap, something always does.
        const bool starting = island.gathersSpeed && island.bodies <= kLargestStack;
        if (!island.restless && !starting && !drifting) {
            bodies.putToSleep(index);
            slept = true;
        }
    }
    if (slept) {
        bodies.listMoving();
    }
}

void Islands::trackRest(Body& body, float dt)
{
    // By distance, not speed: a slow pendulum is never at rest, and a stack that trembles in place is.
    body.restShift += body.moved;
    body.restTurn += body.turned;
    body.restTime += dt;
    if (glm::length(body.restShift) + body.outerRadius * glm::length(body.restTurn) >
        0.002f * std::min(body.outerRadius, std::sqrt(body.outerRadius))) {
        body.restShift = Vec3(0.0f);
        body.restTurn = Vec3(0.0f);
        body.restTime = 0.0f;
    }
}

} // namespace tumble::physics
