#include "tests/fluid/solver_laws.h"

#include "tests/fluid/fluid_scenes.h"
#include "tests/support/suite.h"

#include <algorithm>

namespace tumble::test {
namespace {

using fluid::Solid;
using fluid::SolidShape;

const fluid::Settings kWeightless{.gravity = Vec3(0.0f)};

/// A single particle at the default spacing.
fluid::Block drop(Vec3 position, Vec3 velocity = Vec3(0.0f))
{
    return {.pose = {position}, .size = Vec3(0.05f), .velocity = velocity};
}

template <class Test>
std::ptrdiff_t countWhere(fluid::ParticleSolver& solver, const Test& test)
{
    const fluid::ParticleState state = solver.read();
    return std::count_if(state.particles.begin(), state.particles.end(),
                         [&](const Particle& particle) { return test(particle.position); });
}

Solid shaped(SolidShape shape, Quat rotation = kNoRotation, Vec3 scale = Vec3(1.0f))
{
    Solid solid;
    solid.shape = shape;
    solid.radius = 0.5f;
    solid.length = 2.0f;
    solid.size = {1.0f, 3.0f, 2.0f};
    solid.pose.rotation = rotation;
    solid.stretch = Mat3(scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z);
    return solid;
}

} // namespace

fluid::ParticleSolver& SolverLaws::start(const fluid::Settings& settings, const fluid::Block& block,
                                         std::span<const Solid> solids)
{
    solver().setForceFields({});
    if (!solver().restore({}) || !solver().setSettings(settings) || !solver().addBlock(block, solids)) {
        QTest::qFail("the solver refused the scene", __FILE__, __LINE__);
    }
    return solver();
}

void SolverLaws::blockHasOneParticlePerCell()
{
    const fluid::ParticleState state = start({.spacing = 0.1f, .density = 800.0f}, blockTo({0.6f, 0.3f, 0.7f})).read();
    QCOMPARE(state.particles.size(), 6U * 3U * 7U);
    VERIFY_NEAR(state.bounds(0).min, Vec3(0.05f), 1e-6);
    VERIFY_NEAR(state.bounds(0).max, Vec3(0.55f, 0.25f, 0.65f), 1e-6);
    VERIFY_NEAR(state.particles[0].radius, 0.05, 1e-7);
    VERIFY_NEAR(state.particles[0].mass, 0.8, 1e-6);
}

void SolverLaws::blockLeavesOutSolidsAndOtherFluid()
{
    const std::vector solids{boxSolid(Vec3(0.0f), Vec3(0.4f))}; // takes 2 × 2 × 2 cells of the corner
    fluid::ParticleSolver& water = start({.spacing = 0.1f}, blockTo(Vec3(0.5f)), solids);
    QCOMPARE(water.count(), 125U - 8U);
    QVERIFY(water.addBlock(blockTo({0.5f, 0.7f, 0.5f}), solids));
    QCOMPARE(water.count(), 175U - 8U);

    // A row of blocks of 4 × 4 × 4 cells, each half inside the one before, and then the first again.
    std::vector<fluid::Block> row;
    for (fluid::Owner i = 0; i <= 30; ++i) {
        row.push_back({100 + i, {{0.2f * static_cast<float>(i % 30), 5.0f, 0.0f}}, Vec3(0.4f)});
    }
    QVERIFY(water.addBlocks(row, solids));
    QCOMPARE(water.count(), 167U + 64U + 29U * 32U);
    QVERIFY(water.count(129) == 32 && water.count(130) == 0);
}

void SolverLaws::ownersSurviveSortingAndCanBeRemoved()
{
    std::vector<Solid> none;
    fluid::ParticleSolver& water = start(kWeightless, {7, {{1, 0, 0}}, Vec3(0.2f), {-6, 0, 0}});
    QVERIFY(runFor(water, 0.1f, none));
    QVERIFY(water.addBlock({3, {{0, 1, 0}}, Vec3(0.15f), {0, 0, 2}}, none));
    QVERIFY(runFor(water, 0.2f, none));
    VERIFY_NEAR(water.read().bounds(7).center(), Vec3(-0.8f, 0, 0), 1e-3);
    VERIFY_NEAR(water.read().bounds(3).center(), Vec3(0, 1, 0.4f), 1e-3);

    QVERIFY(water.removeOwners({7, 9}));
    QCOMPARE(water.count(7), 0U);
    QCOMPARE(water.read().owners, std::vector<fluid::Owner>(27, 3));
}

void SolverLaws::freeFallKeepsShapeAndGainsGT()
{
    std::vector<Solid> none;
    const Vec3 far(-300.0f, 0.0f, 120.0f); // the grid has no edge
    fluid::ParticleSolver& water = start({.spacing = 0.1f}, {.pose = {far}, .size = Vec3(0.6f)});
    QVERIFY(runFor(water, 0.5f, none));
    VERIFY_NEAR(meanVelocity(water.read()), Vec3(0, -kGravity * 0.5f, 0), 1e-3);
    VERIFY_NEAR(meanPosition(water.read()), far - Vec3(0, 0.5f * kGravity * 0.25f, 0), 0.015);
    VERIFY_NEAR(water.view()->bounds.size(), Vec3(0.5f), 0.01);
}

void SolverLaws::forceFieldsPullBlowAndThrowDrops()
{
    const auto after = [this](float seconds, const ForceField& field, Vec3 velocity = Vec3(0.0f)) {
        start(kWeightless, drop({2.0f, 0.0f, 0.0f}, velocity)).setForceFields(std::span(&field, 1));
        std::vector<Solid> none;
        return runFor(solver(), seconds, none) ? solver().read().particles.at(0) : Particle{};
    };
    ForceField field{};
    field.radius = 1.0f;
    field.reach = kInfinity;
    field.axis = {0.0f, 1.0f, 0.0f};

    // A quarter of a circular orbit of 2 s.
    field.type = force::kAttractorField;
    field.strength = 8.0f * kPi * kPi;
    VERIFY_NEAR(after(0.5f, field, {0.0f, 0.0f, 2.0f * kPi}).position, Vec3(0.0f, 0.0f, 2.0f), 0.03);

    field.type = force::kExplosionField;
    field.strength = 8.0f / kStep;
    VERIFY_NEAR(after(kStep, field).velocity, Vec3(2.0f, 0.0f, 0.0f), 0.02);

    // A ball of 5 cm and 0.125 kg.
    field.type = force::kWindField;
    field.strength = 30.0f;
    const float drag = 0.5f * 1.2f * 0.47f * kPi * 0.025f * 0.025f / 0.125f;
    VERIFY_NEAR(after(0.5f, field).velocity.y, 30.0f - 30.0f / (1.0f + drag * 30.0f * 0.5f), 0.005);

    field.gusts = 1.0f;
    field.seed = 5;
    const Vec3 gust = effectOf(std::span(&field, 1), {2.0f, 0.0f, 0.0f}, Vec3(0.0f)).wind;
    VERIFY_NEAR(after(kStep, field).velocity, kStep * drag * glm::length(gust) * gust, 0.001);

    field.region = force::kRegionBox;
    field.toRegionX = {1.0f, 0.0f, 0.0f};
    VERIFY_NEAR(after(kStep, field).velocity, Vec3(0.0f), 0.0);
}

void SolverLaws::collidingBlocksKeepTheirMomentum()
{
    std::vector<Solid> none;
    fluid::ParticleSolver& water = start(kWeightless, {0, {{-0.2f, 0.03f, 0}}, Vec3(0.3f), {2, 0, 0}});
    QVERIFY(water.addBlock({1, {{0.2f, 0, 0.02f}}, {0.15f, 0.3f, 0.3f}, {-1, 0, 0}}, none));
    const float before = rmsSpeed(water.read());
    QVERIFY(runFor(water, 0.3f, none));
    VERIFY_NEAR(meanVelocity(water.read()), Vec3((2.0f * 2.0f - 1.0f) / 3.0f, 0, 0), 1e-3);
    QVERIFY(rmsSpeed(water.read()) < 0.9f * before);
}

void SolverLaws::stillWaterKeepsItsVolumeAndRests()
{
    std::vector solids = tank(0.3f, 0.3f, 2.0f);
    fluid::ParticleSolver& water = start({}, blockTo({0.3f, 0.7f, 0.3f}), solids);
    QVERIFY(runFor(water, 2.5f, solids));
    VERIFY_NEAR(meanPosition(water.read()).y, 0.35, 0.02 * 0.35);
    VERIFY_NEAR(rmsSpeed(water.read()), 0.0, 0.03);
}

void SolverLaws::damBreakFollowsMartinAndMoyce()
{
    // Their column, twice as tall as its width a, had run 3.22 a at t √(2g/a) = 2.65 (Phil. Trans. R. Soc. A 244,
    // 1952).
    const float width = 0.5f;
    std::vector solids = tank(8 * width, 0.2f, 3 * width);
    fluid::ParticleSolver& water = start({}, blockTo({width, 2 * width, 0.2f}), solids);
    QVERIFY(runFor(water, 2.65f / std::sqrt(2 * kGravity / width), solids));
    VERIFY_NEAR((water.read().bounds(0).max.x + 0.025f) / width, 3.22, 0.15 * 3.22);
}

void SolverLaws::dropRestsOneRadiusAboveEveryShape()
{
    const Quat onItsSide = glm::angleAxis(0.5f * kPi, Vec3(0, 0, 1));
    const Quat upsideDown = glm::angleAxis(kPi, Vec3(1, 0, 0));
    const Quat slantUp = glm::angleAxis(std::atan(2.0f / 0.5f), Vec3(0, 0, 1));
    const auto ball = [](float radius) {
        return fieldSolid({Vec3(-radius), Vec3(radius)}, 0.04f, [=](Vec3 p) { return glm::length(p) - radius; });
    };
    Solid stretchedField = ball(0.3f);
    stretchedField.stretch = Mat3(-3, 0, 0, 0, 2, 0, 0, 0, 3);
    const std::vector<std::pair<Solid, float>> tops{{shaped(SolidShape::Sphere), 0.5f},
                                                    {shaped(SolidShape::Sphere, kNoRotation, {4, -0.5f, 2}), 0.25f},
                                                    {shaped(SolidShape::Box), 1.5f},
                                                    {shaped(SolidShape::Box, onItsSide), 0.5f},
                                                    {shaped(SolidShape::Capsule), 1.5f},
                                                    {shaped(SolidShape::Capsule, onItsSide), 0.5f},
                                                    {shaped(SolidShape::Cylinder), 1.0f},
                                                    {shaped(SolidShape::Cylinder, onItsSide), 0.5f},
                                                    {shaped(SolidShape::Cone, upsideDown), 1.0f},
                                                    {shaped(SolidShape::Cone, slantUp), 0.5f / std::hypot(0.5f, 2.0f)},
                                                    {ball(0.5f), 0.5f},
                                                    {stretchedField, 0.6f},
                                                    {ball(0.7f), 0.7f}};
    std::vector<Solid> solids;
    fluid::ParticleSolver& water = start({.friction = 1.0f}, drop({-10, 0, 0}));
    for (const auto& [solid, top] : tops) {
        const auto owner = static_cast<fluid::Owner>(solids.size() + 1);
        solids.push_back(solid);
        solids.back().pose.position.x = 5.0f * static_cast<float>(owner);
        QVERIFY(water.addBlock({owner, {solids.back().pose.position + Vec3(0, top + 0.2f, 0)}, Vec3(0.05f)}, solids));
    }
    QVERIFY(runFor(water, 0.4f, solids));
    const fluid::ParticleState state = water.read();
    for (fluid::Owner i = 0; i < tops.size(); ++i) {
        VERIFY_NEAR(state.bounds(i + 1).min, solids[i].pose.position + Vec3(0, tops[i].second + 0.025f, 0), 0.003);
    }
}

void SolverLaws::dropBouncesByItsRestitution()
{
    std::vector solids{boxSolid({0, -0.5f, 0}, Vec3(1.0f))};
    solids[0].velocity.y = 1.0f;
    fluid::ParticleSolver& water = start({.gravity = Vec3(0.0f), .restitution = 0.5f}, drop({0, 0.3f, 0}, {0, -3, 0}));
    QVERIFY(runFor(water, 0.2f, solids));
    VERIFY_NEAR(meanVelocity(water.read()), Vec3(0, 1.0f + 0.5f * 4.0f, 0), 1e-3);
}

void SolverLaws::dropSlidesByCoulombsLaw()
{
    std::vector solids{floorSolid()};
    fluid::ParticleSolver& water = start({.friction = 0.3f}, drop({0, 0.025f, 0}, {2, 0, 0}));
    QVERIFY(runFor(water, 0.5f, solids));
    VERIFY_NEAR(meanVelocity(water.read()).x, 2.0f - 0.3f * kGravity * 0.5f, 0.01);
    QVERIFY(runFor(water, 0.5f, solids));
    VERIFY_NEAR(meanPosition(water.read()).x, 2.0f * 2.0f / (2.0f * 0.3f * kGravity), 0.015);
}

void SolverLaws::shearDecaysAtTheRateOfItsViscosity()
{
    // u = sin(k y) decays as exp(-ν k² t). It is slow, so that the block keeps its shape, and measured in the middle,
    // far from the ends, which bear no shear.
    const float k = 2.0f * kPi / 0.8f;
    const float slow = 0.001f;
    std::vector<Solid> none;
    fluid::ParticleSolver& water = start({.gravity = Vec3(0.0f), .viscosity = 50.0f}, {.size = {1.2f, 1.2f, 0.5f}});
    fluid::ParticleState state = water.read();
    for (Particle& particle : state.particles) {
        particle.velocity.x = slow * std::sin(k * particle.position.y);
    }
    QVERIFY(water.restore(state));
    QVERIFY(runFor(water, 0.2f, none));
    state = water.read();
    const auto crest = std::find_if(state.particles.begin(), state.particles.end(), [](const Particle& particle) {
        return glm::distance(particle.position, Vec3(0.025f, 0.175f, 0.025f)) < 0.01f;
    });
    QVERIFY(crest != state.particles.end());
    const float rate = -std::log(crest->velocity.x / (slow * std::sin(k * 0.175f))) / 0.2f;
    VERIFY_NEAR(rate / (0.05f * k * k), 1.0, 0.15);
}

void SolverLaws::movingTurningCupDoesNotLeak()
{
    std::vector solids{cupSolid(0.3f, 2.0f, 0.03f)};
    solids[0].velocity = {-1.0f, 0.6f, 0.4f};
    solids[0].angularVelocity = {0.0f, 5.0f, 0.0f};
    fluid::ParticleSolver& water = start({}, {.pose = {{0, 0.2f, 0}}, .size = Vec3(0.4f)}, solids);
    QVERIFY(runFor(water, 1.0f, solids));
    const auto inCup = [&](Vec3 world) {
        const Vec3 p = solids[0].pose.toLocal(world);
        return std::hypot(p.x, p.z) < 0.3f && p.y > 0.0f;
    };
    QCOMPARE(countWhere(water, inCup), 512);
}

void SolverLaws::fastWaterDoesNotCrossAThinWall()
{
    for (const int substeps : {0, 1}) {
        for (const float wallSpeed : {0.0f, -60.0f}) {
            std::vector solids{boxSolid({1, 0, 0}, {0.002f, 50, 50})};
            solids[0].velocity.x = wallSpeed;
            fluid::ParticleSolver& water = start({.gravity = Vec3(0.0f), .substeps = substeps},
                                                 {.size = Vec3(0.2f), .velocity = {80.0f + wallSpeed, 0, 0}});
            QVERIFY(runFor(water, 3 * kStep, solids));
            QCOMPARE(countWhere(water, [&](Vec3 p) { return p.x < solids[0].pose.position.x; }), 64);
        }
    }
}

void SolverLaws::waterStaysOutOfHundredsOfSolids()
{
    std::vector<Solid> solids(400);
    for (int i = 0; i < 400; ++i) {
        solids[i] = sphereSolid(0.22f * Vec3(glm::ivec3(i % 10, i / 100, i / 10 % 10)), 0.07f);
    }
    fluid::ParticleSolver& water = start({}, {.pose = {{1.0f, 1.0f, 1.0f}}, .size = Vec3(0.4f)}, solids);
    const auto inASolid = [&](Vec3 p) {
        return std::any_of(solids.begin(), solids.end(),
                           [p](const Solid& ball) { return glm::distance(p, ball.pose.position) < 0.07f + 0.02f; });
    };
    for (int i = 0; i < 5; ++i) {
        QVERIFY(runFor(water, 0.1f, solids));
        QCOMPARE(countWhere(water, inASolid), 0);
    }
    QVERIFY(meanPosition(water.read()).y < 0.6f);
}

void SolverLaws::crushedWaterDoesNotExplode()
{
    for (const int substeps : {0, 1}) {
        std::vector solids = tank(0.3f, 0.3f, 2.0f);
        solids.push_back(boxSolid({0.15f, 0.7f, 0.15f}, Vec3(0.6f)));
        solids.back().velocity.y = -0.6f; // a piston that ends at a quarter of the water's depth
        fluid::ParticleSolver& water = start({.substeps = substeps}, blockTo({0.3f, 0.4f, 0.3f}), solids);
        QVERIFY(runFor(water, 0.5f, solids));
        QCOMPARE(
            countWhere(water, [](Vec3 p) { return p.y > 0 && std::min(p.x, p.z) > 0 && std::max(p.x, p.z) < 0.3f; }),
            288);
        QVERIFY(rmsSpeed(water.read()) < 100.0f);
    }
}

void SolverLaws::restoredStateRepeatsBitForBit()
{
    std::vector solids = tank(1.2f, 0.4f, 1.0f);
    solids.push_back(sphereSolid({0.7f, 0.1f, 0.2f}, 0.15f));
    fluid::ParticleSolver& water = start({}, blockTo({0.45f, 0.8f, 0.4f}), solids);
    QVERIFY(runFor(water, 0.15f, solids));
    const fluid::ParticleState keyframe = water.read();
    QVERIFY(runFor(water, 0.15f, solids));
    const fluid::ParticleState first = water.read();
    QVERIFY(first.hash() != keyframe.hash());

    QVERIFY(water.restore(keyframe));
    QVERIFY(runFor(water, 0.15f, solids));
    QVERIFY(water.read() == first);
}

} // namespace tumble::test
