#include "tests/engine/run.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::engine;
using namespace tumble::test;

class SnapshotTest : public QObject {
    Q_OBJECT

    static std::string yard(); // below, since moc misreads its raw strings

    static void compareWithWorld(const SimFrame& frame, const SimFrame& earlier, const Simulation& simulation)
    {
        const physics::World& world = simulation.world();
        for (const auto& [key, body] : simulation.binding().bodies()) {
            const physics::BodyState state = world.state(body.id);
            const BodyFrame& copy = *frame.body(key);
            QVERIFY(copy.state.pose == state.pose && copy.state.velocity == state.velocity);
            QVERIFY(copy.state.asleep == state.asleep && copy.before == earlier.body(key)->state.pose);
        }
        for (const auto& [key, joint] : simulation.binding().joints()) {
            QVERIFY(frame.joints.find(key)->force == world.state(joint.id).force);
        }
        const auto figures = [](const physics::Statistics& s) {
            return std::tuple(s.bodies, s.awakeBodies, s.pairs, s.contacts, s.maxPenetration);
        };
        QVERIFY(figures(frame.statistics) == figures(world.statistics()));
        QCOMPARE(frame.movingContacts.size() + frame.stillContacts->size(), world.contactPoints().size());
        VERIFY_NEAR(frame.energy.kinetic, world.energy().kinetic, 1e-6);
        VERIFY_NEAR(frame.energy.potential, world.energy().potential, 1e-6);
    }

private slots:
    void framesAgreeWithTheWorldThroughSleepWakingAndEdits()
    {
        Run run(yard());
        SimFrame earlier = run->frame();
        for (int step = 0; step < 400 && !QTest::currentTestFailed(); ++step) {
            if (step == 70) {
                run.set("crate3.position.y=2");
            } else if (step == 80) {
                run.remove("crate4");
            } else if (step == 90) {
                run.apply(Grab{"crate5", Vec3(0.0f), {10, 1, 0}});
            } else if (step == 100) {
                run.apply(Release{});
            }
            must(run->step());
            SimFrame frame = run->frame({.contacts = true});
            compareWithWorld(frame, earlier, *run);
            earlier = std::move(frame);
        }
        QCOMPARE(earlier.statistics.awakeBodies, 0);
        QVERIFY(!earlier.motion(run->scene(), "crate4") && !earlier.body(earlier.roster->keyOf("crate4")));
    }

    void framesShareWhatSleeps()
    {
        Run run(yard());
        run.advance(1.5);
        const SimFrame first = run->frame({.contacts = true});
        must(run->step());
        const SimFrame second = run->frame({.contacts = true});
        const Key crate = first.roster->keyOf("crate0");
        const Key falling = first.roster->keyOf("falling");
        QVERIFY(first.body(crate) == second.body(crate) && first.stillContacts == second.stillContacts);
        QVERIFY(first.body(falling)->state.pose.position.y > second.body(falling)->state.pose.position.y);
    }

    void theStagesAddUpToLessThanTheStep()
    {
        Run run(R"({"id": "floor", "shape": {"type": "plane"}},
            {"id": "crate", "position": [0, 0.5, 0], "shape": {"type": "box"}, "body": {}},
            {"id": "sheet", "position": [3, 1, 0], "cloth": {"resolution": [4, 4]}},
            {"id": "water", "position": [6, 1, 0], "fluid": {"size": [0.2, 0.2, 0.2]}})");
        run.advance(0.2);
        double sum = 0.0;
        for (const char* stage : {"broadPhase", "narrowPhase", "islands", "solver", "sweeps", "soft", "fluid"}) {
            const double mean = run.number(std::string("world.msPerStage.") + stage);
            QVERIFY2(mean > 0.0, stage);
            sum += mean;
        }
        QVERIFY(sum <= 1.001 * run.number("world.msPerStep"));
    }
};

/// A row of crates that soon sleep, the last on a rail, and a box that lands on that one after 2 s.
std::string SnapshotTest::yard()
{
    std::string objects = R"({"id": "floor", "shape": {"type": "plane"}})";
    for (int i = 0; i < 100; ++i) {
        objects += R"(, {"id": "crate)" + std::to_string(i) + R"(", "position": [)" + std::to_string(2 * i) +
                   R"(, 0.5, 0], "shape": {"type": "box"}, "body": {}})";
    }
    return objects + R"(, {"id": "falling", "position": [198, 21, 0], "shape": {"type": "box"}, "body": {}},
            {"id": "rail", "position": [198, 0.5, 0], "joint": {"type": "slider", "a": "crate99"}})";
}

TUMBLE_TEST(SnapshotTest)
#include "snapshot_test.moc"
