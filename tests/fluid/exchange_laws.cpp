// The laws of what fluid exchanges with bodies and zones, and of the kinds of fluid beyond plain water.

#include "tests/fluid/fluid_scenes.h"
#include "tests/fluid/solver_laws.h"
#include "tests/support/suite.h"

#include <algorithm>

namespace tumble::test {

using fluid::Solid;

namespace {

void turn(fluid::ParticleState& state, float spinAboutY)
{
    for (Particle& particle : state.particles) {
        particle.velocity = glm::cross(Vec3(0.0f, spinAboutY, 0.0f), particle.position);
    }
}

/// About Y, ÷ a particle's mass.
double angularMomentumOf(const fluid::ParticleState& state)
{
    double sum = 0.0;
    for (const Particle& particle : state.particles) {
        sum += glm::cross(particle.position, particle.velocity).y;
    }
    return sum;
}

} // namespace

void SolverLaws::pressureIsHydrostaticAndLiftsByArchimedes()
{
    std::vector solids = tank(0.6f, 0.6f, 1.0f);
    solids.push_back(sphereSolid({0.31f, 0.31f, 0.29f}, 0.17f));
    solids.back().body = 0;
    const std::vector<fluid::Body> held{{.center = {0.21f, 0.31f, 0.29f}, .reach = 0.3f}};
    fluid::ParticleSolver& water = start({}, blockTo(Vec3(0.6f)), solids);
    QVERIFY(runFor(water, 1.0f, solids));
    fluid::Load second;
    for (int step = 0; step < 30; ++step) {
        const Result<fluid::Effects> effects = water.step(kStep, {solids, held});
        QVERIFY(effects);
        second.impulse += 2.0f * effects->loads[0].impulse;
        second.angularImpulse += 2.0f * effects->loads[0].angularImpulse;
    }
    const float lift = 1000.0f * kGravity * 4.0f / 3.0f * kPi * 0.17f * 0.17f * 0.17f;
    VERIFY_NEAR(second.impulse, Vec3(0.0f, lift, 0.0f), 0.1 * lift);
    VERIFY_NEAR(second.angularImpulse, Vec3(0.0f, 0.0f, 0.1f * lift), 0.01 * lift);

    const ParticleViewPtr view = water.view();
    float sum = 0.0f;
    for (const Particle& particle : view->inMemory) {
        sum += particle.position.y < 0.1f ? particle.mass / 288.0f : 0.0f;
    }
    if (view->texture == 0) {
        VERIFY_NEAR(sum, 1000.0f * kGravity * 0.55f, 500.0);
    }
}

void SolverLaws::aGaugeBearsTheWaterAndChangesNothing()
{
    std::vector solids = tank(0.3f, 0.3f, 1.0f);
    fluid::ParticleSolver& water = start({}, blockTo(Vec3(0.3f)), solids);
    QVERIFY(runFor(water, 0.5f, solids));
    const fluid::ParticleState keyframe = water.read();
    QVERIFY(runFor(water, 0.5f, solids));
    const fluid::ParticleState unmeasured = water.read();

    QVERIFY(water.restore(keyframe));
    solids[0].gauge = 0;
    const std::vector<fluid::Body> gauges(1);
    Vec3 force(0.0f);
    for (int step = 0; step < 30; ++step) {
        const Result<fluid::Effects> effects = water.step(kStep, {solids, gauges});
        QVERIFY(effects);
        force += 2.0f * effects->loads[0].impulse;
    }
    const float weight = 27.0f * kGravity;
    VERIFY_NEAR(force, Vec3(0.0f, -weight, 0.0f), 0.02 * weight);
    QVERIFY(water.read() == unmeasured);
}

void SolverLaws::aBodyIsToldHowItLiesInTheWater()
{
    // A cube 0.3 m wide, one layer above the base of a tank that is a larger body, under 0.25 m of water. It is
    // free, but too heavy to stir.
    std::vector solids = tank(0.6f, 0.6f, 1.0f);
    for (Solid& part : solids) {
        part.body = 0;
    }
    solids.push_back(boxSolid({0.3f, 0.2f, 0.3f}, Vec3(0.3f)));
    solids.back().body = 1;
    const std::vector<fluid::Body> bodies{{.center = Vec3(0.3f), .reach = 1.0f},
                                          {.center = {0.3f, 0.2f, 0.3f}, .reach = 0.26f, .inverseMass = Vec3(1e-9f)}};
    fluid::ParticleSolver& water = start({}, blockTo(Vec3(0.6f)), solids);
    QVERIFY(runFor(water, 0.7f, solids));
    fluid::Immersion mean;
    for (int step = 0; step < 20; ++step) {
        const Result<fluid::Effects> effects = water.step(kStep, {solids, bodies});
        QVERIFY(effects);
        QVERIFY(effects->loads[0].wetMass > 0.0f);
        QCOMPARE(effects->loads[0].immersion.volume, 0.0f);
        const fluid::Immersion& cube = effects->loads[1].immersion;
        QCOMPARE(cube.facing, 0);
        VERIFY_NEAR(cube.height, 0.15 + 0.025, 0.02);
        QVERIFY(cube.slip > 0.0f && cube.slip < 0.1f && cube.gapForce > cube.layerForce);
        mean.volume += cube.volume / 20.0f;
        mean.topForce += cube.topForce / 20.0f;
        mean.layerForce += cube.layerForce / 20.0f;
    }
    VERIFY_NEAR(mean.volume, 0.027, 0.004);
    // Pressure × area, where the particles at its edges may add up to a spacing all round.
    const float perDepth = 1000.0f * kGravity * 0.09f;
    QVERIFY(mean.topForce > 0.9f * 0.25f * perDepth && mean.topForce < 1.8f * 0.25f * perDepth);
    QVERIFY(mean.layerForce > 0.7f * 0.55f * perDepth && mean.layerForce < 1.8f * 0.55f * perDepth);
}

void SolverLaws::waterAndABodyShareTheirMomentum()
{
    for (const float mass : {0.05f, 8.0f}) {
        std::vector solids{boxSolid({0.2f, 0.0f, 0.0f}, {0.1f, 0.6f, 0.6f})};
        solids[0].body = 0;
        std::vector<fluid::Body> bodies{{.center = {0.2f, 0, 0}, .reach = 0.4f, .inverseMass = Vec3(1.0f / mass)}};
        fluid::ParticleSolver& water = start({.gravity = Vec3(0.0f)}, {.size = Vec3(0.2f), .velocity = {2, 0, 0}});
        for (int step = 0; step < 12; ++step) {
            const Result<fluid::Effects> effects = water.step(kStep, {solids, bodies});
            QVERIFY(effects);
            bodies[0].layer = effects->loads[0].layer;
            bodies[0].center += kStep * bodies[0].velocity + effects->loads[0].moment / mass;
            bodies[0].velocity += effects->loads[0].impulse / mass;
            solids[0].pose.position = bodies[0].center;
            solids[0].velocity = bodies[0].velocity;
        }
        const Vec3 flow = meanVelocity(water.read());
        // A light body shares its motion with the particles on it, and loses the part of those that leave meanwhile.
        VERIFY_NEAR(8.0f * flow + mass * bodies[0].velocity, Vec3(16.0f, 0.0f, 0.0f), mass > 1.0f ? 0.01 : 0.3);
        // Between a dead blow and an elastic one.
        const float together = 16.0f / (8.0f + mass);
        VERIFY_NEAR(bodies[0].velocity.x / together, 1.35, 0.65);
    }
}

void SolverLaws::pressureDoesNotRollARoundLogThatTumbles()
{
    // It lies along Y, and its end sweeps through a block of water. Every push passes through its axis.
    constexpr float kAcross = 0.5f; // its inverse inertia
    constexpr float kAlong = 20.0f;
    const Vec3 center(0.5f, 0.75f, 0.03f);
    const Vec3 spin(0.0f, 0.0f, -12.0f);
    std::vector<Solid> log(1);
    log[0].shape = fluid::SolidShape::Capsule;
    log[0].radius = 0.12f;
    log[0].length = 1.2f;
    log[0].pose.position = center;
    log[0].angularVelocity = spin;
    log[0].body = 0;
    const std::vector<fluid::Body> bodies{{.center = center,
                                           .spin = spin,
                                           .reach = 0.72f,
                                           .inverseMass = Vec3(0.07f),
                                           .inverseInertia = {kAcross, 0, 0, 0, kAlong, 0, 0, 0, kAcross}}};
    fluid::ParticleSolver& water = start({.gravity = Vec3(0.0f)}, blockTo(Vec3(0.35f)), log);
    const Result<fluid::Effects> effects = water.step(kStep, {log, bodies});
    QVERIFY(effects);
    const Vec3 given = effects->loads[0].angularImpulse;
    QVERIFY(given.z > 3.0f && given.x * given.x > 0.1f);
    VERIFY_NEAR(given.y, 0.0, 0.02 * std::abs(given.x));
}

void SolverLaws::honeyRunsDownAWallAsSlowlyAsNusseltSays()
{
    // A film h thick has a mean speed of g h² ÷ 3ν. No pressure holds it to the wall. Its edges slump, so take its
    // middle.
    std::vector solids{boxSolid({-0.1f, 0.0f, 0.0f}, {0.2f, 9.0f, 9.0f})};
    fluid::ParticleSolver& honey =
        start({.viscosity = 300.0f}, {.pose = {{0.1f, 0, 0}}, .size = {0.2f, 1.5f, 0.8f}}, solids);
    QVERIFY(runFor(honey, 0.25f, solids));
    fluid::ParticleState middle = honey.read();
    middle.keepIf([&](std::size_t i) { return glm::length(middle.particles[i].position * Vec3(0, 1, 1)) < 0.2f; });
    const double speed = kGravity * 0.04 / (3.0 * 0.3);
    VERIFY_NEAR(meanVelocity(middle).y, -speed, 0.2 * speed);
}

void SolverLaws::honeyHoldsOnToAWall()
{
    // The surface of a film as thick as the lump moves at g h² ÷ 2ν, and the lump only gets thinner.
    std::vector solids{boxSolid({-0.1f, 0.0f, 0.0f}, {0.2f, 19.0f, 9.0f})};
    fluid::ParticleSolver& honey =
        start({.viscosity = 300.0f}, {.pose = {{0.1f, 0, 0}}, .size = {0.2f, 0.3f, 0.3f}}, solids);
    QVERIFY(runFor(honey, 1.5f, solids));
    QCOMPARE_LT(-meanPosition(honey.read()).y, 1.5f * kGravity * 0.04f / (2.0f * 0.3f));
    QCOMPARE_LT(meanPosition(honey.read()).x, 0.1f);
}

void SolverLaws::viscosityLeavesARigidTurnAlone()
{
    std::vector<Solid> none;
    for (const float viscosity : {0.001f, 0.1f, 10.0f, 100.0f}) {
        fluid::ParticleState block =
            start({.gravity = Vec3(0.0f), .viscosity = viscosity}, {.size = {0.5f, 0.3f, 0.2f}}).read();
        turn(block, 0.3f);
        QVERIFY(solver().restore(block) && runFor(solver(), 0.5f, none));
        VERIFY_NEAR(angularMomentumOf(solver().read()) / angularMomentumOf(block), 1.0, 0.005);
        VERIFY_NEAR(rmsSpeed(solver().read()) / rmsSpeed(block), 1.0, 0.02);
    }
}

void SolverLaws::aThickLiquidThatIsCrushedComesToRest()
{
    const Pose tilted{{0.3f, 0.6f, 0.3f}, glm::angleAxis(0.5f, glm::normalize(Vec3(1, 2, 3)))};
    for (const float viscosity : {30.0f, 3000.0f}) {
        std::vector solids = tank(0.6f, 0.6f, 3.0f);
        fluid::ParticleSolver& honey = start({.viscosity = viscosity, .substeps = 4},
                                             {.pose = tilted, .size = Vec3(0.35f), .velocity = {2, -15, 0}}, solids);
        QVERIFY(runFor(honey, 1.0f, solids));
        QCOMPARE_LT(rmsSpeed(honey.read()), 0.2f);
    }
}

void SolverLaws::metersCountAndDrainsTakeWhatIsAdded()
{
    using Kind = fluid::Zone::Kind;
    const std::vector<fluid::Zone> zones{
        {Kind::Meter, {{0.0f, -0.3f, 0.0f}}, Vec3(1.0f)},
        {Kind::Drain, {{0.5f, -0.6f, 0.0f}}, {1.0f, 0.001f, 1.0f}},
        {Kind::Meter, {{0.0f, -0.9f, 0.0f}, glm::angleAxis(kPi, Vec3(1, 0, 0))}, Vec3(1.0f)}};
    fluid::ParticleSolver& water = start({.gravity = Vec3(0.0f)}, {1, {}, Vec3(0.2f), {0, -9, 0}});
    glm::ivec3 passed(0);
    for (int step = 0; step < 20; ++step) {
        if (step < 10) {
            const Particle fresh{.position = {0.3f, 0.0f, 0.0f}, .velocity = {0, -9, 0}};
            QVERIFY(water.add({{fresh}, {2}}));
        }
        const Result<fluid::Effects> effects = water.step(kStep, {.zones = zones});
        QVERIFY(effects);
        passed += glm::ivec3(effects->passed[0], effects->passed[1], effects->passed[2]);
        QCOMPARE(water.read().particles.size(), water.count());
    }
    QCOMPARE(passed, glm::ivec3(74, 42, -32));
    QVERIFY(water.count(1) == 32 && water.count(2) == 0);
}

void SolverLaws::aDamperLimitsABurstAndLeavesAStreamAlone()
{
    const Vec3 drift(1.0f, 0.0f, 0.0f);
    const std::vector<fluid::Zone> zones{
        {.kind = fluid::Zone::Kind::Damper, .size = Vec3(4.0f), .velocity = drift, .mostSpeed = 0.5f}};
    for (const Vec3 velocity : {drift, -drift}) {
        fluid::ParticleState crowd =
            start({.gravity = Vec3(0.0f), .substeps = 8}, {1, {}, Vec3(0.2f), velocity}).read();
        for (Particle& particle : crowd.particles) {
            particle.position *= 0.92f;
        }
        QVERIFY(solver().restore(crowd) && solver().step(kStep, {.zones = zones}));
        float fastest = 0.0f;
        for (const Particle& particle : solver().read().particles) {
            fastest = std::max(fastest, glm::distance(particle.velocity, drift));
        }
        QCOMPARE(fastest < 0.501f, velocity == drift);
        VERIFY_NEAR(meanVelocity(solver().read()), velocity, 0.1);
    }
}

void SolverLaws::dropOscillatesWithRayleighsPeriod()
{
    // An egg of a drop is at its flattest after half of 2π √(ρ R³ ÷ 8σ) (Proc. R. Soc. 29, 1879).
    const float spacing = 0.001f;
    std::vector<Solid> none;
    fluid::ParticleSolver& water =
        start({.gravity = Vec3(0.0f), .spacing = spacing, .surfaceTension = 0.072f}, {.size = Vec3(0.02f)});
    fluid::ParticleState state = water.read();
    state.keepIf([&](std::size_t i) { return glm::length(state.particles[i].position / Vec3(7, 5, 5)) < spacing; });
    QVERIFY(water.restore(state));
    const float cubed = static_cast<float>(state.particles.size()) * spacing * spacing * spacing * 0.75f / kPi;
    const float period = 2.0f * kPi * std::sqrt(1000.0f * cubed / (8.0f * 0.072f));
    std::vector<float> lengths;
    for (int step = 0; step < 30; ++step) {
        QVERIFY(water.step(period / 40.0f, {}));
        lengths.push_back(0.0f);
        for (const Particle& particle : water.read().particles) {
            lengths.back() += particle.position.x * particle.position.x;
        }
    }
    VERIFY_NEAR(static_cast<double>(std::ranges::min_element(lengths) - lengths.begin() + 1), 20.0, 3.0);
}

void SolverLaws::vorticityKeepsAnEddyGoing()
{
    const auto speedAfter = [this](float vorticity, float spin) {
        std::vector solids = tank(0.6f, 0.6f, 1.0f);
        fluid::ParticleState state = start({.vorticity = vorticity}, blockTo({0.6f, 0.2f, 0.6f}), solids).read();
        for (Particle& particle : state.particles) {
            const Vec3 arm = (particle.position - 0.3f) * Vec3(1, 0, 1);
            particle.velocity = spin * std::exp(-lengthSquared(arm) / 0.04f) * glm::cross(Vec3(0, 1, 0), arm);
        }
        return solver().restore(state) && runFor(solver(), 0.7f, solids) ? rmsSpeed(solver().read()) : kInfinity;
    };
    const float plain = speedAfter(0.0f, 10.0f);
    const float confined = speedAfter(1.0f, 10.0f);
    // The mean of r² exp(-2r² ÷ 0.04) over the tank is π 0.02² ÷ 0.36.
    const float atFirst = 10.0f * std::sqrt(kPi * 0.0004f / 0.36f);
    QVERIFY2(confined > 1.2f * plain && confined < atFirst, qPrintable(QString("%1, %2").arg(plain).arg(confined)));
    VERIFY_NEAR(speedAfter(1.0f, 0.0f), speedAfter(0.0f, 0.0f), 0.005);
}

void SolverLaws::sandStandsAtItsAngleOfRepose()
{
    // The share of its height that a cone with a slope of 0.5 keeps.
    const auto kept = [this](float friction) {
        std::vector solids{floorSolid()};
        fluid::ParticleState cone =
            start({.grainFriction = friction}, {.pose = {{0, 0.2f, 0}}, .size = {1.6f, 0.4f, 1.6f}}, solids).read();
        cone.keepIf([&](std::size_t i) {
            const Vec3 p = cone.particles[i].position;
            return p.y < 0.4f - 0.5f * std::hypot(p.x, p.z);
        });
        const bool rests =
            solver().restore(cone) && runFor(solver(), 1.5f, solids) && rmsSpeed(solver().read()) < 0.02f;
        return rests ? meanPosition(solver().read()).y / meanPosition(cone).y : 0.0f;
    };
    VERIFY_NEAR(kept(0.7f), 1.0, 0.05);
    // At a given volume, a cone's height goes as its slope to the power of 2/3.
    VERIFY_NEAR(kept(0.25f), std::cbrt(0.25), 0.1);
}

void SolverLaws::sandThatSlumpsOnIceKeepsItsAngularMomentum()
{
    std::vector solids{floorSolid()};
    fluid::ParticleState block =
        start({.friction = 1e-6f, .grainFriction = 0.7f}, {.pose = {{0, 0.2f, 0}}, .size = {0.5f, 0.4f, 0.2f}}, solids)
            .read();
    turn(block, 1.0f);
    QVERIFY(solver().restore(block) && runFor(solver(), 0.6f, solids));
    VERIFY_NEAR(angularMomentumOf(solver().read()) / angularMomentumOf(block), 1.0, 0.02);
}

} // namespace tumble::test
