#include "tests/engine/wet.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::test;

namespace {

constexpr double kWaterMass = 64.0;

/// A square bucket with walls of 2 cm, whose floor is at y = 0, holding 0.4 m of water; and a comma.
QString bucket(double mass, double speed = 0.0)
{
    const QString parts =
        "{'id': 'base', 'position': [0, -0.01, 0], 'shape': {'type': 'box', 'size': [0.44, 0.02, 0.44]}}," +
        walls("side", 0.21, 0.3, "[0.02, 0.6, 0.44]").chopped(1);
    return QString(
               "{'id': 'bucket', 'body': {'mass': %1, 'velocity': [%2, 0, 0]}, 'children': [%3]},"
               "{'id': 'water', 'position': [0, 0.2, 0], 'fluid': {'size': [0.4, 0.4, 0.4], 'velocity': [%2, 0, 0]}},")
        .arg(mass)
        .arg(speed)
        .arg(parts);
}

const QString kRod =
    "{'id': 'hook', 'position': [0, 2, 0], 'joint': {'type': 'distance', 'a': 'bucket', 'anchorA': [0, 0.6, 0]}}";
const QString kRope = "{'id': 'hook', 'rope': {'from': [0, 2, 0], 'to': [0, 0.6, 0], 'segments': 10, 'mass': 0.2,"
                      " 'attachFrom': 'world', 'attachTo': 'bucket'}}";

} // namespace

/// Bodies that are lighter than the water on them.
class LightBodyTest : public QObject {
    Q_OBJECT

private slots:
    void whatHoldsABucketBearsItsWaterSteadily_data()
    {
        QTest::addColumn<double>("mass");
        QTest::addColumn<QString>("holder");
        QTest::addColumn<QString>("reading");
        QTest::newRow("rod, 100 g") << 0.1 << kRod << "hook.force";
        QTest::newRow("rod, 10 kg") << 10.0 << kRod << "hook.force";
        QTest::newRow("rope") << 1.0 << kRope << "hook.tension";
    }

    void whatHoldsABucketBearsItsWaterSteadily()
    {
        QFETCH(const double, mass);
        QFETCH(const QString, holder);
        QFETCH(const QString, reading);
        Run run = wet(bucket(mass) + holder);
        run.advance(2.0);
        const double weight = (mass + kWaterMass) * kGravity;
        for (int step = 0; step < 30; ++step) {
            VERIFY_NEAR(meanOver(run, 1.0 / 60.0, reading.toStdString()), weight, 0.01 * weight);
        }
        QVERIFY(run.number("water.min.y") > 0.0 && run.number("water.max.y") < 0.42);
    }

    void aBucketSwingsWithThePeriodOfItsWater()
    {
        // Its water hangs 1.8 m below the pivot. The swing is timed as it passes the bottom.
        for (const QString& holder : {kRod, kRope}) {
            Run run = wet(bucket(1.0, 0.5) + holder);
            run.advance(2.0);
            while (run.position("bucket").x < 0.0f && run->time() < 4.0) {
                must(run->step());
            }
            const double period = 2.0 * kPi * std::sqrt(1.8 / kGravity);
            VERIFY_NEAR(run->time(), period, 0.03 * period);
            run.advance(period / 4.0);
            VERIFY_NEAR(run.position("bucket").x, 0.5 * period / (2.0 * kPi) * 2.0 / 1.8, 0.03);
        }
    }

    void aThinTubSkidsAsFarFullAsEmpty()
    {
        // v² ÷ 2 μ g, where μ is √(0.15 × 0.6).
        Run run = wet(bucket(10.0, 2.0) + "{'id': 'floor', 'position': [0, -0.02, 0], 'shape': {'type': 'plane'},"
                                          " 'material': {'friction': 0.15}}");
        run.advance(1.5);
        VERIFY_NEAR(run.position("bucket").x, 4.0 / (0.6 * kGravity), 0.04);
    }

    void aBuoyPullsOnItsTetherByArchimedes()
    {
        Run run = wet(pool(0.8, 0.9) + "{'id': 'buoy', 'position': [0, 0.45, 0], 'body': {'mass': 1},"
                                       " 'shape': {'type': 'sphere', 'radius': 0.2}},"
                                       "{'id': 'tether', 'joint': {'type': 'distance', 'a': 'buoy'}}");
        run.advance(1.0);
        const double pull = (1000.0 * 4.0 / 3.0 * kPi * 0.008 - 1.0) * kGravity;
        VERIFY_NEAR(meanOver(run, 0.5, "tether.force"), pull, 0.05 * pull);
    }

    void aRaftFloatsALooseLoadAHundredTimesItsMass()
    {
        Run run = wet(pool(1.0, 0.4) + "{'id': 'raft', 'position': [0, 0.5, 0], 'body': {'mass': 0.5},"
                                       " 'shape': {'type': 'box', 'size': [0.7, 0.2, 0.7]}},"
                                       "{'id': 'load', 'position': [0, 0.65, 0], 'body': {'mass': 49.5},"
                                       " 'shape': {'type': 'box', 'size': [0.3, 0.1, 0.3]}}");
        run.advance(2.5);
        // Its 50 litres raise the level by 5 cm, and are 0.102 m of its depth.
        VERIFY_NEAR(meanOver(run, 0.5, "raft.position.y"), 0.45 - 0.102 + 0.1, 0.01);
        VERIFY_NEAR(run.position("load").y - run.position("raft").y, 0.15, 0.005);
    }

    void sticksChipsAndJointedFloatsMakeNoEnergy()
    {
        // Each has a few particles on it at a time, which come and go.
        const std::array shapes{"'type': 'capsule', 'radius': 0.02, 'length': 0.2", "'type': 'sphere', 'radius': 0.02",
                                "'type': 'box', 'size': [0.03, 0.15, 0.1]"};
        for (const int density : {5, 40, 150}) {
            QString things = pool(0.7, 0.3);
            for (int i = 0; i < 9; ++i) {
                things += QString("{'id': 'bit%1', 'position': [%2, %3, %4], 'rotation': [%5, %5, %5], 'shape': {%6},"
                                  " 'body': {}, 'material': {'density': %7}},")
                              .arg(i)
                              .arg(0.2 * (i % 3 - 1))
                              .arg(0.15 + 0.07 * i)
                              .arg(0.2 * std::floor(i / 3.0) - 0.2)
                              .arg(11 * i + density)
                              .arg(shapes.at(i % 2 == 0 ? 0 : 1 + i % 4 / 2))
                              .arg(density);
            }
            Run run =
                wet(things +
                    "{'id': 'link', 'position': [0, 0.5, 0], 'joint': {'type': 'ball', 'a': 'bit4', 'b': 'bit5'}}");
            const double atFirst = run.number("world.energy.total");
            for (int span = 0; span < 15; ++span) {
                run.advance(0.2);
                QVERIFY(run.number("world.energy.total") < 1.01 * atFirst);
            }
        }
    }

    void aHeapOfThinSticksSettlesInWater_data()
    {
        QTest::addColumn<QString>("shape");
        QTest::addColumn<int>("density");
        QTest::newRow("dowels") << "'type': 'box', 'size': [0.015, 0.6, 0.015]" << 500;
        QTest::newRow("laths") << "'type': 'box', 'size': [0.004, 0.25, 0.03]" << 350;
        QTest::newRow("straws") << "'type': 'cylinder', 'radius': 0.003, 'length': 0.3" << 150;
        QTest::newRow("slivers of 0.06 g") << "'type': 'capsule', 'radius': 0.002, 'length': 0.15" << 30;
        QTest::newRow("flat bars") << "'type': 'box', 'size': [0.014, 0.7, 0.045]" << 2700;
    }

    void aHeapOfThinSticksSettlesInWater()
    {
        QFETCH(const QString, shape);
        QFETCH(const int, density);
        QString things = pool(0.8, 0.25);
        for (int i = 0; i < 6; ++i) {
            things += QString("{'id': 'stick%1', 'position': [%2, %3, 0], 'rotation': [0, %4, %5], 'shape': {%6},"
                              " 'body': {}, 'material': {'density': %7}},")
                          .arg(i)
                          .arg(0.01 * i)
                          .arg(0.4 + 0.12 * i)
                          .arg(67 * i)
                          .arg(82 + 3 * i)
                          .arg(shape)
                          .arg(density);
        }
        Run run = wet(things.chopped(1));
        const double atFirst = run.number("world.energy.total");
        for (int span = 0; span < 15; ++span) {
            run.advance(0.2);
            QVERIFY(run.number("world.energy.total") < 1.05 * atFirst);
        }
        for (int i = 0; i < 6; ++i) {
            const std::string stick = "stick" + std::to_string(i);
            QVERIFY(run.position(stick).y < 0.35f && glm::length(run.velocity(stick)) < 1.0f);
        }
    }

    void aLightThingThatSlapsWaterGivesItNoMoreThanItsOwnEnergy_data()
    {
        QTest::addColumn<QString>("size");
        QTest::addColumn<double>("mass");
        QTest::newRow("leaf") << "[0.1, 0.002, 0.07]" << 0.002;
        QTest::newRow("sheet") << "[0.4, 0.003, 0.4]" << 0.025;
        QTest::newRow("tray") << "[0.5, 0.01, 0.5]" << 0.6;
        QTest::newRow("board") << "[0.5, 0.02, 0.5]" << 2.0;
    }

    void aLightThingThatSlapsWaterGivesItNoMoreThanItsOwnEnergy()
    {
        QFETCH(const QString, size);
        QFETCH(const double, mass);
        Run run = wet(pool(0.8, 0.3) + QString("{'id': 'thing', 'position': [0, 0.6, 0], 'rotation': [5, 20, 8],"
                                               " 'shape': {'type': 'box', 'size': %1},"
                                               " 'body': {'mass': %2, 'velocity': [0, -4, 0]}}")
                                           .arg(size)
                                           .arg(mass));
        const double atFirst = run.number("world.energy.total");
        for (int step = 0; step < 30; ++step) {
            run.advance(1.0 / 60.0);
            QVERIFY(run.number("world.energy.total") <= atFirst);
        }
        QVERIFY(run.position("thing").y < 0.4f);
    }

    void aLightPlateOnASpringHoldsAJet()
    {
        Run run =
            wet("{'id': 'tap', 'position': [0, 1.4, 0], 'emitter': {'radius': 0.06, 'speed': 3}},"
                "{'id': 'plate', 'position': [0, 1, 0], 'shape': {'type': 'box', 'size': [0.4, 0.04, 0.4]},"
                " 'body': {'mass': 0.2}},"
                "{'id': 'rail', 'position': [0, 1, 0], 'joint': {'type': 'slider', 'a': 'plate', 'axis': [0, 1, 0]}},"
                "{'id': 'coil', 'joint': {'type': 'spring', 'a': 'plate', 'stiffness': 1000, 'damping': 2}}",
                R"("gravity": [0, 0, 0], "fluid": {"spacing": 0.04})");
        run.advance(1.5);
        const double thrust = 1000.0 * kPi * 0.06 * 0.06 * 3.0 * 3.0;
        VERIFY_NEAR(meanOver(run, 0.5, "coil.force"), thrust, 0.05 * thrust);
    }

    void aSpeckThatFliesPastLeavesAPoolAtRest()
    {
        Run run = wet(pool(0.4, 0.4) + "{'id': 'speck', 'position': [0, 0.6, 0], 'body': {'mass': 0.001},"
                                       " 'shape': {'type': 'sphere', 'radius': 0.01}}");
        run.set("speck.body.velocity=[0, 5, 0]"); // out of the way while the water settles
        run.advance(0.8);
        run.set("speck.position=[0, 0.5, 0]");
        run.set("speck.body.velocity=[0, 30, 0]");
        const double before = run.number("world.energy.total");
        run.advance(0.1);
        QCOMPARE_LT(run.number("world.energy.total"), 1.005 * before);
    }

    void aPlankThatIsDroppedOnEdgeFloatsFlat()
    {
        Run run = wet(pool(0.8, 0.25) +
                      "{'id': 'plank', 'position': [0, 0.35, 0], 'rotation': [75, 0, 0], 'body': {},"
                      " 'shape': {'type': 'box', 'size': [0.6, 0.015, 0.1]}, 'material': {'density': 500}}");
        run.advance(3.0);
        QVERIFY(std::abs(run.up("plank").y) > 0.9f);
    }

    void aBucketOnARopeIsNotFlungWhenItsWaterVanishes()
    {
        Run run = wet(bucket(0.5) + kRope);
        run.advance(1.5);
        run.remove("water");
        for (int step = 0; step < 20; ++step) {
            must(run->step());
            QVERIFY(run.position("bucket").y < 0.05f);
        }
    }

    void theFloorDoesNotBrakeHoneyThroughAThinTub()
    {
        Run run = wet(bucket(10.0, 1.0) + "{'id': 'floor', 'position': [0, -0.02, 0], 'shape': {'type': 'plane'},"
                                          " 'material': {'friction': 0}}",
                      R"("fluid": {"viscosity": 100})");
        run.advance(0.5);
        VERIFY_NEAR(run.velocity("bucket").x, 1.0, 0.01);
    }

    void itsMassIsItsOwnBetweenStepsAndAKeyframeRepeatsIt()
    {
        for (const QString& holder : {kRod, kRope}) {
            Run run = wet(bucket(0.5, 0.5) + holder);
            run.advance(0.2);
            QCOMPARE(run.number("bucket.mass"), 0.5);
            const auto [first, second] = run.advanceTwice(0.2);
            QCOMPARE(second, first);
            run.remove("bucket");
            run.advance(0.5);
            QVERIFY(run.number("water.min.y") < -0.5);
        }
    }
};

TUMBLE_TEST(LightBodyTest)
#include "light_body_test.moc"
