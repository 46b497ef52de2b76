#include "core/engine/measure/analysis.h"
#include "core/engine/measure/quantities.h"
#include "core/engine/report.h"
#include "tests/engine/run.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::engine;
using namespace tumble::test;
using physics::Cause;

namespace {

Vec3 forceOf(const Simulation& simulation, const std::string& id, std::optional<Cause> cause)
{
    Vec3 sum(0.0f);
    for (const physics::Force& each : simulation.forcesOn(id)) {
        sum += each.cause == cause.value_or(each.cause) ? each.force : Vec3(0.0f);
    }
    return sum;
}

std::optional<Analysis> analysisOf(double (*function)(double), double seconds)
{
    std::vector<Sample> samples;
    for (int step = 0; step <= 60.0 * seconds; ++step) {
        samples.push_back({step / 60.0, function(step / 60.0)});
    }
    return analyse(samples);
}

} // namespace

class MeasureTest : public QObject {
    Q_OBJECT

private slots:
    void theForcesOnABlockOnASlopeAreThoseOfTheTextbook()
    {
        for (const float friction : {0.2f, 0.9f}) {
            Run run(R"({"id": "slope", "rotation": [0, 0, -30], "shape": {"type": "plane"}},
                {"id": "block", "position": [0.1, 0.173205, 0], "rotation": [0, 0, -30], "body": {"mass": 2},
                 "shape": {"type": "box", "size": [1, 0.4, 1]}})");
            for (const char* path : {"slope.material.friction=", "block.material.friction="}) {
                run.set(path + scene::Value(friction).toJson());
            }
            run->weigh({"block"});
            run.advance(2.0);
            const float normal = 2.0f * kGravity * std::cos(kPi / 6.0f);
            const float rubbing = std::min(friction * normal, 2.0f * kGravity * 0.5f);
            const Vec3 down(std::cos(kPi / 6.0f), -0.5f, 0.0f);
            VERIFY_NEAR(forceOf(*run, "block", Cause::Weight), Vec3(0.0f, -2.0f * kGravity, 0.0f), 1e-4);
            VERIFY_NEAR(forceOf(*run, "block", Cause::Contact), normal * Vec3(0.5f, down.x, 0.0f), 0.05);
            VERIFY_NEAR(forceOf(*run, "block", Cause::Friction), -rubbing * down, 0.05);
            VERIFY_NEAR(run.number("block.acceleration.length"), 0.5 * kGravity - rubbing / 2.0, 0.01);
            VERIFY_NEAR(run.number("slope.contactForce.length"), std::hypot(normal, rubbing), 0.05);
        }
    }

    void theFloorBearsABodyOfAnyShapeWhileItSleeps()
    {
        for (const std::string type : {"box", "sphere", "cylinder", "cone"}) {
            Run run(R"({"id": "floor", "shape": {"type": "plane"}},
                {"id": "it", "position": [0, 0.5, 0], "body": {"mass": 2}, "shape": {"type": ")" +
                    type + R"("}})");
            run.advance(3.0);
            QCOMPARE(run.number("it.asleep"), 1.0);
            VERIFY_NEAR(run.number("it.contactForce.y"), 2.0 * kGravity, 0.02);
        }
    }

    void aSpringsForceFollowsHookesLawAtEveryStep()
    {
        Run run(R"({"id": "bob", "position": [0, -1, 0], "shape": {"type": "sphere"}, "body": {"mass": 0.5}},
            {"id": "coil", "joint": {"type": "spring", "a": "bob", "stiffness": 20}})");
        for (int step = 0; step < 60; ++step) {
            must(run->step());
            const double stretch = -1.0 - run.position("bob").y;
            VERIFY_NEAR(run.number("coil.force"), 20.0 * std::abs(stretch), 1e-4);
            VERIFY_NEAR(run.number("coil.elasticEnergy"), 10.0 * stretch * stretch, 1e-4);
        }
    }

    void whateverPushesABodyItsForcesAddUpToMassTimesAcceleration()
    {
        Run run(R"({"id": "bob", "position": [1, 0, 0], "shape": {"type": "sphere", "radius": 0.1},
                    "body": {"mass": 3, "linearDamping": 0.5}, "field": {"type": "thruster", "force": [0, 0, 4]}},
                   {"id": "spring", "joint": {"type": "spring", "a": "bob", "stiffness": 40}},
                   {"id": "cord", "rope": {"from": [1, 0.3, 0], "to": [1, 0.1, 0], "segments": 4, "mass": 0.1,
                                           "attachFrom": "world", "attachTo": "bob"}})");
        run->weigh({"bob"});
        std::set<Cause> seen;
        for (int step = 0; step < 60; ++step) {
            const Vec3 before = run.velocity("bob");
            must(run->step());
            VERIFY_NEAR(forceOf(*run, "bob", std::nullopt), 3.0f * 60.0f * (run.velocity("bob") - before), 0.1);
            std::ranges::transform(run->forcesOn("bob"), std::inserter(seen, seen.end()), &physics::Force::cause);
        }
        QCOMPARE(seen, (std::set{Cause::Weight, Cause::Joint, Cause::Field, Cause::Soft, Cause::Damping}));
    }

    void aHandThatHoldsABodyStillCarriesItsWeight()
    {
        Run run(R"({"id": "ball", "shape": {"type": "sphere"}, "body": {"mass": 2}})");
        run->weigh({"ball"});
        run.apply(Grab{"ball", Vec3(0.0f), Vec3(0.0f)});
        run.advance(1.0);
        VERIFY_NEAR(forceOf(*run, "ball", Cause::Hand), Vec3(0.0f, 2.0f * kGravity, 0.0f), 0.01);
    }

    void momentaEnergiesDistancesAndAnglesFollowTheirDefinitions()
    {
        Run run(R"({"id": "ball", "position": [0, 3, 0], "shape": {"type": "sphere", "radius": 0.5},
                    "body": {"mass": 2, "velocity": [3, 0, 4], "angularVelocity": [0, 6, 0]}},
                   {"id": "post", "position": [4, 0, 0], "rotation": [0, 0, 200]})");
        const double inertia = 0.4 * 2.0 * 0.25;
        for (const auto& [path, value] : std::map<std::string, double>{{"ball.speed", 5.0},
                                                                       {"ball.momentum.length", 10.0},
                                                                       {"ball.angularMomentum.y", 6.0 * inertia},
                                                                       {"ball.energy.kinetic", 25.0 + 18.0 * inertia},
                                                                       {"ball.energy.potential", 6.0 * kGravity},
                                                                       {"ball.distanceTo.post", 5.0},
                                                                       {"ball.angleTo.post", 160.0},
                                                                       {"ball.shape.radius", 0.5}}) {
            VERIFY_NEAR(run.number(path), value, 1e-3);
        }
        run.advance(1.0);
        VERIFY_NEAR(run.number("world.momentum.y"), -2.0 * kGravity, 1e-3);
    }

    void aMotorThatLiftsAWeightGivesItsWeightTimesItsSpeed()
    {
        Run run(R"({"id": "car", "shape": {"type": "box"}, "body": {"mass": 10}},
                   {"id": "rail", "joint": {"type": "slider", "a": "car", "axis": [0, 1, 0], "motor": {"speed": 2}}},
                   {"id": "arm", "position": [5, 0, 0], "shape": {"type": "sphere"}, "body": {"mass": 1}},
                   {"id": "axle", "position": [4, 0, 0], "joint": {"type": "hinge", "a": "arm", "motor": {"speed": 0.5}}})");
        run.advance(1.0);
        VERIFY_NEAR(run.number("rail.motorPower"), 10.0 * kGravity * 2.0, 0.5);
        VERIFY_NEAR(run.number("axle.rate"), 0.5, 1e-3);
        VERIFY_NEAR(run.number("axle.motorPower"), kGravity * std::cos(0.5) * 0.5, 0.03);
    }

    void everyQuantityThatIsOfferedCanBeMeasuredAndHasACaption()
    {
        Run run(documentOf(R"({"id": "cart", "shape": {"type": "box"}, "body": {}, "children": [{"id": "mark"}]},
                   {"id": "gate", "shape": {"type": "box", "sensor": true}},
                   {"id": "axle", "joint": {"type": "hinge", "a": "cart", "motor": {}}},
                   {"id": "tie", "joint": {"type": "spring", "a": "cart"}},
                   {"id": "cord", "position": [3, 0, 0], "rope": {}},
                   {"id": "tap", "position": [6, 0, 0], "emitter": {}})"),
                {.threads = 1, .particles = ParticleDevice::Cpu});
        run->weigh({"cart"});
        run.advance(0.1);
        for (const std::string owner : {"world", "cart", "mark", "gate", "axle", "tie", "cord", "tap"}) {
            QVERIFY(!quantitiesOf(run->scene(), owner).empty());
            for (const Quantity& quantity : quantitiesOf(run->scene(), owner)) {
                const std::string path = owner + '.' + quantity.key + (quantity.isVector ? ".length" : "");
                QVERIFY2(std::isfinite(numberAt(*run, path)), path.c_str());
                QCOMPARE(captionOf(run->scene(), path).unit, quantity.unit);
            }
        }
        QCOMPARE(captionOf(run->scene(), "axle.joint.motor.speed").title, "axle: motor speed");
        QCOMPARE(captionOf(run->scene(), "axle.joint.motor.maxForce").title, "axle: motor max torque");
    }

    void anUnknownPathGetsTheNearestOne()
    {
        Run run(R"({"id": "ball", "shape": {"type": "sphere"}, "body": {}})");
        for (const auto& [path, meant] : std::map<std::string, std::string>{{"bal.speed", "ball"},
                                                                            {"ball.sped", "speed"},
                                                                            {"ball.energy.kinetc", "kinetic"},
                                                                            {"ball.body.mas", "mass"},
                                                                            {"ball.distanceTo.bell", "ball"},
                                                                            {"wrld.time", "world"}}) {
            const std::string said = reportAt(*run, path).error().message;
            QVERIFY2(said.starts_with(path + ": ") && said.ends_with("did you mean \"" + meant + "\"?"), said.c_str());
        }
    }

    void onlyAStartThatDwarfsTheRestIsAJolt()
    {
        std::vector<Sample> samples(100, {0.0, -0.5});
        QCOMPARE(joltOf(samples), 0);
        samples[1].y = 25.0;
        QVERIFY(joltOf(samples) >= 2);
        samples[50].y = 20.0;
        QCOMPARE(joltOf(samples), 0);
    }

    void periodSlopeAndMeanAreThoseOfTheFunction()
    {
        VERIFY_NEAR(*analysisOf([](double t) { return 3.0 + std::sin(2.0 * t); }, 7.3)->period, kPi, 1e-4);
        VERIFY_NEAR(*analysisOf([](double t) { return std::exp(-0.1 * t) * std::cos(5.0 * t); }, 9.0)->period,
                    0.4 * kPi, 3e-3);
        const Analysis line = *analysisOf([](double t) { return 1.0 - 4.0 * t; }, 2.0);
        VERIFY_NEAR(*line.slope, -4.0, 1e-9);
        VERIFY_NEAR(line.mean, -3.0, 1e-9);
        QVERIFY(!line.period);
        QVERIFY(!analysisOf([](double t) { return t * (t - 1.0) * (t - 2.0); }, 2.2)->period);
        QVERIFY(!analysisOf([](double t) { return std::sin(t * t); }, 9.0)->period);
        QVERIFY(!analysisOf([](double) { return std::nan(""); }, 1.0));
    }
};

TUMBLE_TEST(MeasureTest)
#include "measure_test.moc"
