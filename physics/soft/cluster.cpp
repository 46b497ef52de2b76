#include "physics/soft/cluster.h"

#include "physics/soft/flight.h"
#include "physics/soft/holds.h"
#include "physics/soft/soft_contacts.h"
#include "physics/soft/solid_contacts.h"

namespace tumble::physics {
namespace {

// Substeps per second, so that nothing depends on the step rate.
constexpr float kLeastRate = 720.0f;
constexpr float kMostRate = 15'360.0f;
constexpr float kRateForFew = 3840.0f;
// The same times the count of points: what is spent in any case, and what loads may claim.
constexpr float kFreeWork = 500'000.0f;
constexpr float kMostWork = 6'000'000.0f;
constexpr std::size_t kStitchesPerJob = 256;
constexpr float kRopeCreepTime = 0.01f;  // s
constexpr float kClothCreepTime = 0.04f; // s: yarns rub where they cross

/// Enough that few points need added inertia, and that none slides over a solid in long strides, if the work allows.
int substepsFor(const Cluster& cluster, const Bodies& bodies, float dt)
{
    float points = 0.0f;
    float needed = 0.0f; // the square of the rate
    for (std::size_t i = 0; i < cluster.softs.size(); ++i) {
        const SoftBody* soft = cluster.softs[i];
        points += static_cast<float>(soft->size());
        float need = 0.0f;
        float fastest = 0.0f; // squared
        for (const SoftPoint& point : soft->points) {
            need += point.need;
            fastest = std::max(fastest, lengthSquared(point.velocity));
        }
        fastest = soft->touches.empty() ? 0.0f : fastest;
        // Added inertia would take up the momentum of a blow, and then fade with it.
        for (const std::uint32_t collider : cluster.colliders[i]) {
            const Body& body = bodies[bodies.colliders()[collider].body];
            fastest =
                std::max(fastest, body.mass > 0.0f ? lengthSquared(body.velocity - soft->points[0].velocity) : 0.0f);
        }
        const float stride = 0.5f * soft->settings.radius;
        needed = std::max({needed, 3.0f * need / soft->settings.mass, fastest / (stride * stride)});
    }
    const float rate = std::max({kLeastRate, std::min(kFreeWork / points, kRateForFew),
                                 std::min({std::sqrt(needed), kMostWork / points, kMostRate})});
    return static_cast<int>(std::ceil(dt * rate - 0.01f)) + (dt * rate <= 0.01f ? 1 : 0);
}

void pullAllThreads(SoftBody& soft, float h, Jobs& jobs)
{
    const Weave& weave = *soft.weave;
    const float buckling = soft.buckling();
    std::size_t first = 0;
    for (const std::uint32_t end : weave.colors) {
        const Weave::Batch& longest = weave.batches[first];
        const bool diagonal = weave.links[longest.threads[0].links[0]].diagonal;
        if (!diagonal || soft.settings.shear > 0.0f) {
            jobs.forEach(end - first, kStitchesPerJob / longest.stitches + 1, [&](std::size_t i) {
                const Weave::Batch& batch = weave.batches[first + i];
                pullThreads(std::span(soft.stitches).subspan(batch.firstStitch, batch.stitches), soft.points.data(),
                            {h, buckling, weave.layout.isRope() ? kRopeCreepTime : kClothCreepTime, !diagonal});
            });
        }
        first = end;
    }
}

struct Member {
    SoftBody& soft;
    Flight flight;
    Pins pins;
    SolidContacts contacts;
};

} // namespace

void stepCluster(Cluster& cluster, const SoftStep& step, Jobs& jobs)
{
    const Bodies& bodies = step.world.bodies;
    const SoftBody& leader = *cluster.softs.front();
    const Vec3 strayed = leader.points[0].position;
    const Vec3 origin = lengthSquared(strayed) > 16.0f ? glm::round(leader.origin + strayed) : leader.origin;
    const int substeps = substepsFor(cluster, bodies, step.dt);
    const float h = step.dt / static_cast<float>(substeps);

    Rig rig(step.world, origin, step.dt);
    std::vector<Member> members;
    std::optional<Grip> grip;
    for (std::size_t i = 0; i < cluster.softs.size(); ++i) {
        SoftBody& soft = *cluster.softs[i];
        soft.moveOrigin(origin);
        members.push_back({soft, Flight(soft, step.world.settings.gravity, step.surroundings, h, jobs),
                           Pins(soft, bodies, rig, step.dt),
                           SolidContacts(soft, cluster.colliders[i], bodies, rig, step.dt, jobs)});
        if (&soft == step.held) {
            grip.emplace(soft, step.hand, bodies);
        }
    }
    rig.complete();
    const bool crushable = rig.anyYields();
    SoftContacts folds(cluster.softs, step.surroundings.goesOn);

    for (int substep = 1; substep <= substeps; ++substep) {
        if (step.surroundings.goesOn && !step.surroundings.goesOn()) {
            return;
        }
        const float left = 1.0f - static_cast<float>(substep) / static_cast<float>(substeps);
        rig.kick(h);
        rig.hold(substep == 1 ? 16 : 1);
        for (Member& member : members) {
            member.soft.reel(h);
            member.flight.kick(member.pins.frame(rig), jobs);
            member.pins.lend(rig, h, left);
            pullAllThreads(member.soft, h, jobs);
            member.flight.inflate();
            member.pins.repay(rig);
        }
        if (grip) {
            grip->pull(h);
        }
        for (Member& member : members) {
            member.contacts.solveYielding(rig, h);
        }
        folds.solve(h, left * step.dt + h, crushable, jobs);
        for (Member& member : members) {
            member.contacts.solveFirm(rig, h, jobs);
            member.pins.repay(rig);
        }
        rig.hold(2);
        for (Member& member : members) {
            member.contacts.noteSlip(rig, h);
            member.flight.drift(jobs);
        }
        rig.drift(h);
        for (Member& member : members) {
            member.contacts.follow(rig);
        }
    }
    for (Member& member : members) {
        member.contacts.remember();
        member.pins.remember(rig);
    }
    rig.report(h, cluster.pushes);
}

} // namespace tumble::physics
