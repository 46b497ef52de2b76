#include "core/engine/examples.h"
#include "core/engine/scene_view.h"
#include "core/scene/scene_file.h"
#include "tests/engine/run.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

#include <algorithm>
#include <numeric>

using namespace tumble;
using namespace tumble::engine;
using namespace tumble::test;

namespace {

const std::filesystem::path& folder()
{
    static const QTemporaryDir kFolder;
    static const std::filesystem::path kPath = kFolder.path().toStdString();
    return kPath;
}

scene::Document example(std::string_view name)
{
    const auto found = std::ranges::find(examples(), name, &Example::name);
    return must(loadExample(found == examples().end() ? Example{} : *found, folder())).document;
}

/// Each path's values, at every step.
std::map<std::string, std::vector<double>> track(Run& run, double seconds, const std::vector<std::string>& paths)
{
    std::map<std::string, std::vector<double>> columns;
    while (run->time() < seconds) {
        must(run->step());
        for (const std::string& path : paths) {
            columns[path].push_back(run.number(path));
        }
    }
    return columns;
}

/// The mean time between rising crossings of the middle of the range.
double periodOf(const std::vector<double>& values)
{
    const auto [low, high] = std::minmax_element(values.begin(), values.end());
    const double middle = 0.5 * (*low + *high);
    std::vector<double> crossings;
    for (std::size_t i = 1; i < values.size(); ++i) {
        if (values[i - 1] < middle && values[i] >= middle) {
            crossings.push_back(static_cast<double>(i) - (values[i] - middle) / (values[i] - values[i - 1]));
        }
    }
    return crossings.size() < 2
               ? 0.0
               : (crossings.back() - crossings.front()) / static_cast<double>(crossings.size() - 1) / 60.0;
}

} // namespace

class ExamplesTest : public QObject {
    Q_OBJECT

private slots:
    void eachIsCleanHasACameraAndIsAsASaveWouldLeaveIt()
    {
        QCOMPARE(examples().front().name, std::string_view("welcome"));
        ShapeLibrary library;
        for (const Example& each : examples()) {
            const scene::LoadedScene loaded = must(loadExample(each, folder()));
            const scene::Scene& scene = loaded.document.scene();
            QVERIFY2(loaded.warnings.empty() && must(checkScene(scene, library)).empty(), each.name.data());
            QVERIFY2(firstCamera(scene) && scene::sceneText(scene, folder()) == each.text, each.name.data());
        }
    }

    void eachStartsWithTheSameBitsOnAnyThreads()
    {
        for (const Example& each : examples()) {
            const auto hashOn = [&each](int threads) {
                Run run(example(each.name), {.threads = threads, .particles = ParticleDevice::Cpu});
                run.advance(0.25);
                return run->hash();
            };
            QVERIFY2(hashOn(1) == hashOn(3), each.name.data());
        }
    }

    void welcomeTopplesItsPyramidAndKeepsItsWater()
    {
        Run run(example("welcome"), {.particles = ParticleDevice::Cpu});
        const double particles = run.number("water.count");
        run.advance(3.0);
        QVERIFY(run->world().statistics().awakeBodies > 200);
        QVERIFY(run.position("brick8_1").y < 2.0f);
        QVERIFY(particles > 1000 && run.number("water.count") == particles);
        const Vec3 pool = run.position("pool");
        QVERIFY(run.number("water.min.x") > pool.x - 1.5 && run.number("water.max.x") < pool.x + 1.5);
        QVERIFY(run.number("water.min.z") > pool.z - 0.8 && run.number("water.max.z") < pool.z + 0.8);
        QVERIFY(run->takeWarnings().empty());
    }

    void theRampRaceGoesByMomentOfInertia()
    {
        Run run(example("ramp"));
        run.advance(2.0);
        const double sliding = kGravity * std::sin(glm::radians(15.0)) * 2.0;
        VERIFY_NEAR(glm::length(run.velocity("ice")), sliding, 0.01 * sliding);
        VERIFY_NEAR(glm::length(run.velocity("ball")), sliding * 5.0 / 7.0, 0.01 * sliding);
        VERIFY_NEAR(glm::length(run.velocity("cylinder")), sliding * 2.0 / 3.0, 0.01 * sliding);
        VERIFY_NEAR(glm::length(run.velocity("brick")), 0.0, 0.001);
    }

    void thePendulumsKeepTheirPeriods()
    {
        Run run(example("pendulum"));
        auto columns = track(run, 12.0, {"bob.position.x", "weight.position.y"});
        const double swing = glm::radians(20.0);
        const double length = 2.0 + 0.4 * 0.15 * 0.15 / 2.0;
        VERIFY_NEAR(periodOf(columns["bob.position.x"]),
                    2.0 * kPi * std::sqrt(length / kGravity) * (1.0 + swing * swing / 16.0), 0.01);
        VERIFY_NEAR(periodOf(columns["weight.position.y"]), 2.0 * kPi * std::sqrt(2.0 / 50.0), 0.01);
    }

    void theCradlePassesTheSwingToItsLastBall()
    {
        Run run(example("newtons_cradle"));
        auto columns = track(run, 1.6, {"pivot5.angle", "pivot3.angle", "pivot4.angle"});
        const auto widest = [&](const char* path) {
            return *std::max_element(columns[path].begin(), columns[path].end());
        };
        VERIFY_NEAR(widest("pivot5.angle"), 35.0, 1.5);
        QVERIFY(widest("pivot3.angle") < 2.0 && widest("pivot4.angle") < 2.0);
    }

    void everyDominoFallsInTurn()
    {
        Run run(example("dominoes"));
        run.advance(3.0);
        QVERIFY(run.up("domino5").y < 0.5f && run.up("domino80").y > 0.999f);
        run.advance(17.0);
        for (int i = 1; i <= 80; ++i) {
            QVERIFY2(run.up("domino" + std::to_string(i)).y < 0.6f, qPrintable(QString::number(i)));
        }
    }

    void theArchStandsUntilItsKeystoneGoes()
    {
        Run run(example("arch"));
        const Vec3 top = run.position("keystone");
        run.advance(5.0);
        VERIFY_NEAR(run.position("keystone"), top, 0.01);
        run.remove("keystone");
        run.advance(4.0);
        QVERIFY(run.position("stone4").y < 2.0f && run.position("stone6").y < 2.0f);
    }

    void theBridgeCarriesItsLoad()
    {
        Run run(example("bridge"));
        run.advance(8.0);
        QVERIFY(run.position("crate").y > 1.7f && run.position("barrel").y > 1.7f);
        for (int i = 0; i <= 14; ++i) {
            VERIFY_NEAR(run.number("hinge" + std::to_string(i) + ".separation"), 0.0, 0.005);
        }
    }

    void theCarLapsTheConesOnItsSprings()
    {
        Run run(example("car"));
        auto columns = track(run, 12.0, {"chassis.position.z", "front_left_strut.distance"});
        const auto [least, most] = std::minmax_element(columns["front_left_strut.distance"].begin(),
                                                       columns["front_left_strut.distance"].end());
        QVERIFY(*most - *least > 0.05);
        QVERIFY(*std::min_element(columns["chassis.position.z"].begin(), columns["chassis.position.z"].end()) < -4.0);
        QVERIFY(run.position("chassis").z > 3.0f && run.up("chassis").y > 0.95f);
    }

    void theGearsTurnByTheirTeeth()
    {
        Run run(example("gear_train"));
        run.advance(5.0);
        const double teethPassed = 12.0 * run.number("bearing1.angle") / 360.0;
        VERIFY_NEAR(run.number("gear1.angularVelocity.z"), 1.5, 0.01);
        VERIFY_NEAR(24.0 * run.number("bearing2.angle") / 360.0, -teethPassed, 0.02);
        VERIFY_NEAR(8.0 * run.number("bearing3.angle") / 360.0, teethPassed, 0.02);
        VERIFY_NEAR(16.0 * run.number("bearing4.angle") / 360.0, -teethPassed, 0.02);
    }

    void theFlagFliesDownwindAndHangsInACalm()
    {
        Run run(example("flag"));
        run.advance(1.0);
        auto columns = track(run, 5.0, {"flag.max.x", "flag.max.z"});
        QVERIFY(std::ranges::min(columns["flag.max.x"]) > 1.3);
        QVERIFY(std::ranges::max(columns["flag.max.z"]) - std::ranges::min(columns["flag.max.z"]) > 0.2);
        run.set("wind.field.velocity=0,0,0");
        run.advance(4.0);
        QVERIFY(run.number("flag.max.x") < 0.7 && run.number("flag.min.y") < 1.3);
    }

    void aQuickPullLeavesTheDishesAndASlowOneTakesThem()
    {
        const std::array dishes{"left_plate", "right_plate", "left_cup", "right_cup", "carafe"};
        Run quick(example("tablecloth"));
        quick.advance(3.0);
        QVERIFY(quick.number("tablecloth.min.x") > 0.65);
        for (const char* id : dishes) {
            VERIFY_NEAR(quick.position(id), quick->scene().placement(id).pose.position, 0.1);
            QVERIFY2(quick.up(id).y > 0.99f, id);
        }
        Run slow(example("tablecloth"));
        slow.set("rail.joint.motor={\"speed\": 0.2, \"maxForce\": 30}");
        slow.set("pull.field.force=0,0,0");
        slow.advance(1.0);
        for (const char* id : dishes) {
            VERIFY_NEAR(slow.position(id).x - slow->scene().placement(id).pose.position.x, 0.2, 0.025);
        }
    }

    void theHammockCatchesItsLoadAndDropsItWhenUntied()
    {
        Run run(example("hammock"));
        const double energy = run.number("world.energy.total");
        auto columns = track(run, 6.0, {"world.energy.total", "crate.position.y", "ball.position.y"});
        QVERIFY(std::ranges::max(columns["world.energy.total"]) < 1.01 * energy);
        QVERIFY(std::ranges::min(columns["crate.position.y"]) > 0.6 &&
                std::ranges::min(columns["ball.position.y"]) > 0.5);
        QVERIFY(glm::length(run.velocity("crate")) < 0.2f);
        run.remove("left_post");
        run.advance(2.0);
        QVERIFY(run.position("crate").y < 0.4f);
    }

    void theWreckingBallPullsAsAPendulumAndFellsTheTower()
    {
        Run run(example("wrecking_ball"));
        run.advance(1.2); // the bottom of the swing
        const double pull = 2000.0 * kGravity * (3.0 - 2.0 * std::cos(glm::radians(55.0)));
        VERIFY_NEAR(run.number("cable.tension"), pull, 0.03 * pull);
        QVERIFY(run.number("cable.strain") < 0.005 && run.position("brick9_1").y > 2.5f);
        run.advance(4.0);
        QVERIFY(run.position("brick9_1").y < 1.2f && run.position("brick9_2").y < 1.2f);
    }

    void thePulleysMoveByTheirMassesAndTheTackleHalvesTheSpeed()
    {
        Run run(example("pulley"));
        run.advance(2.0);
        // The wheel adds about half of its 1 kg, and 30 g more of the rope hangs on the light side.
        const double atwood = 2.0 * kGravity * (11.0 - 10.0 - 0.03) / (21.0 + 0.1 + 0.55);
        VERIFY_NEAR(run.velocity("light").y, atwood, 0.03 * atwood);
        VERIFY_NEAR(run.velocity("heavy").y, -atwood, 0.03 * atwood);
        QVERIFY(run.velocity("load").y > 0.5f);
        VERIFY_NEAR(run.velocity("effort").y / run.velocity("load").y, -2.0, 0.06);
    }

    void theRagdollsFallDownTheStairsAndSleep()
    {
        Run run(example("ragdolls"));
        run.advance(8.0);
        QCOMPARE(run->world().statistics().awakeBodies, 0);
        for (const char* pelvis : {"ragdoll_pelvis", "ragdoll2_pelvis", "ragdoll3_pelvis"}) {
            QVERIFY2(run.position(pelvis).y < 1.5f, pelvis);
        }
    }

    void theOrbitsCloseTogether()
    {
        Run run(example("orbits"));
        for (int mark = 2; mark <= 16; ++mark) {
            run.advance(0.25);
            for (const std::string id : {"inner", "outer", "comet"}) {
                VERIFY_NEAR(run.position(id), run.position(id + "_mark" + std::to_string(mark)), 0.01);
            }
        }
        run.advance(0.25);
        VERIFY_NEAR(run.position("inner"), Vec3(2.0f, 0.0f, 0.0f), 0.005);
        VERIFY_NEAR(run.position("outer"), Vec3(3.1748f, 0.0f, 0.0f), 0.005);
        run.advance(76.0);
        for (const char* id : {"inner", "outer", "comet"}) {
            VERIFY_NEAR(run.position(id), run->scene().find(id)->position, 0.02);
        }
    }

    void theDamBreakLiftsTheWoodAndDragsTheBrick()
    {
        Run run(example("dam_break"), {.particles = ParticleDevice::Cpu});
        run.advance(1.5);
        QVERIFY(run.position("brick").x > 0.0f && run.position("brick").y < 0.15f);
        // The wave that comes back may duck either for a moment.
        auto heights = track(run, 2.5, {"cork.position.y", "oak.position.y"});
        const auto meanOf = [](const std::vector<double>& all) {
            return std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size());
        };
        QVERIFY(meanOf(heights["cork.position.y"]) > 0.25 && meanOf(heights["oak.position.y"]) > 0.14);
    }

    void theWaterWheelGivesAShareOfTheWatersPower()
    {
        Run run(example("water_wheel"), {.particles = ParticleDevice::Cpu});
        run.advance(2.0);
        const std::vector<double> torques = track(run, 4.0, {"axle.motorForce"})["axle.motorForce"];
        const double power =
            -1.5 * std::accumulate(torques.begin(), torques.end(), 0.0) / static_cast<double>(torques.size());
        const double flow = kPi * 0.08 * 0.08 * 1.2;
        VERIFY_NEAR(power / (1000.0 * flow * kGravity * (1.82 - 0.25)), 0.4, 0.08);
        VERIFY_NEAR(run.number("meter.flow"), flow, 0.05 * flow);
    }

    void theBoatFloatsItsCargoDownwind()
    {
        Run run(example("boat"), {.particles = ParticleDevice::Cpu});
        run.advance(2.5);
        QVERIFY(run.position("boat").x > -0.9f && run.position("boat").y > 0.22f && run.up("boat").y > 0.95f);
        QVERIFY(run.position("crate").y > 0.36f);
    }

    void theJugPoursNearlyAllOfItsWaterIntoTheGlass()
    {
        Run run(example("pouring"), {.particles = ParticleDevice::Cpu});
        const double particles = run.number("water.count");
        run.advance(8.0);
        QVERIFY(run.number("water.count") > 0.95 * particles && run.number("water.max.y") < 0.7);
    }

    void theHourglassRunsAtASteadyRate()
    {
        // As sand does, by Beverloo's law, whatever the head.
        Run run(example("hourglass"), {.particles = ParticleDevice::Cpu});
        std::array<double, 3> fallen{};
        for (double& count : fallen) {
            run.advance(1.0);
            count = static_cast<double>(std::ranges::count_if(
                run->particles()->read().particles, [](const Particle& grain) { return grain.position.y < 0.6f; }));
        }
        QVERIFY(fallen[0] > 300.0);
        VERIFY_NEAR((fallen[2] - fallen[1]) / (fallen[1] - fallen[0]), 1.0, 0.1);
    }

    void theFountainCatchesNearlyAllOfItsSpray()
    {
        Run run(example("fountain"), {.particles = ParticleDevice::Cpu});
        run.advance(3.0);
        QVERIFY(run.number("ground.volume") < 0.1 * 4.0 * run.number("jet1.volume"));
        QVERIFY(run.number("jet1.min.y") < 0.15 && run.number("jet1.max.y") > 1.8);
    }

    void theHandleFlipsAndKeepsItsEnergy()
    {
        Run run(example("t_handle"));
        const double energy = run.number("world.energy.kinetic");
        const std::vector<double> stem = track(run, 6.0, {"stem.position.x"})["stem.position.x"];
        // The stem starts 0.35 m to the right of the centre of mass, and a flip puts it as far to the left.
        QVERIFY(stem.front() - *std::min_element(stem.begin(), stem.end()) > 0.65);
        VERIFY_NEAR(run.number("world.energy.kinetic"), energy, 0.01 * energy);
    }
};

TUMBLE_TEST(ExamplesTest)
#include "examples_test.moc"
