#include "core/engine/cameras.h"
#include "tests/engine/run.h"
#include "tests/support/suite.h"

#include <algorithm>

using namespace tumble;
using namespace tumble::test;

namespace {

const std::string kWeightless = R"("gravity": [0, 0, 0])";

/// A ball 0.1 m in radius, and a comma.
std::string ball(const std::string& id, const std::string& position, const std::string& body = {})
{
    return R"({"id": ")" + id + R"(", "position": [)" + position +
           R"(], "shape": {"type": "sphere", "radius": 0.1}, "body": {)" + body + "}},";
}

std::string field(const std::string& members)
{
    return R"({"id": "f", "field": {)" + members + "}}";
}

} // namespace

class FieldTest : public QObject {
    Q_OBJECT

private slots:
    void aMirroredGroupsThrustAndCameraAreMirroredToo()
    {
        const auto aimsIn = [](Vec3 mirror) {
            Run run(R"({"id": "group", "scale": )" + scene::Value(mirror).toJson() + R"(, "children": [
                {"id": "eye", "rotation": [20, 35, 50], "camera": {}},
                {"id": "rocket", "rotation": [20, 35, 50], "shape": {}, "body": {"mass": 1},
                 "field": {"type": "thruster", "force": [2, 1, 3]}}]})",
                    R"("gravity": [0, 0, 0])");
            run.advance(0.5);
            const Quat eye = engine::firstCamera(run->scene(), {})->pose.rotation;
            return Mat3(run.velocity("rocket"), eye * Vec3(0, 0, -1), eye * Vec3(0, 1, 0));
        };
        const Mat3 plain = aimsIn(Vec3(1.0f));
        for (const Vec3 mirror : {Vec3(-1, 1, 1), Vec3(1, -1, 1), Vec3(1, 1, -1), Vec3(1, -1, -1)}) {
            const Mat3 mirrored = aimsIn(mirror);
            for (int i = 0; i < 3; ++i) {
                VERIFY_NEAR(mirrored[i], mirror * plain[i], 1e-4);
            }
        }
    }

    void anEllipseClosesAfterTwentyOfKeplersPeriods()
    {
        // a = 2 m, e = 0.5 and T = 4 s, so G M = 4π² a³ ÷ T², and the speed at 3 m is √(G M ÷ 6).
        Run run(ball("moon", "3, 0, 0", R"("mass": 2, "velocity": [0, 0, 1.8137994])") +
                    field(R"("type": "attractor", "strength": 19.739209)"),
                kWeightless);
        VERIFY_NEAR(run.number("world.energy.total"), -2.0 * 19.739209 / 4.0, 1e-4);
        run.advance(2.0);
        VERIFY_NEAR(run.position("moon"), Vec3(-1.0f, 0.0f, 0.0f), 1e-3);
        VERIFY_NEAR(run.number("world.energy.total"), -2.0 * 19.739209 / 4.0, 1e-3);
        run.advance(78.0);
        VERIFY_NEAR(run.position("moon"), Vec3(3.0f, 0.0f, 0.0f), 0.01);
    }

    void aCoreIsASpring()
    {
        // ω² = G M ÷ R³ = π².
        Run run(ball("ball", "0.5, 0, 0") + field(R"("type": "attractor", "strength": 9.8696044, "radius": 1)"),
                kWeightless);
        const double energy = run.number("world.energy.total");
        run.advance(0.5);
        VERIFY_NEAR(run.velocity("ball"), Vec3(-0.5f * kPi, 0.0f, 0.0f), 1e-3);
        VERIFY_NEAR(run.number("world.energy.total"), energy, 1e-2);
    }

    void aFallingBallDriftsWithTheWindAtItsTerminalSpeed()
    {
        for (const double mass : {0.02, 1e-6}) {
            Run run(ball("ball", "0, 0, 0", R"("mass": )" + std::to_string(mass)) + field(R"("velocity": [5, 0, 0])"));
            run.advance(8.0);
            const double terminal = std::sqrt(2.0 * mass * kGravity / (1.2 * 0.47 * kPi * 0.01));
            VERIFY_NEAR(run.velocity("ball"), Vec3(5.0, -terminal, 0.0), 0.005 * terminal);
        }
    }

    void dragGoesByProjectedArea()
    {
        Run run(R"({"id": "face", "shape": {"size": [0.1, 1, 2]}, "body": {"mass": 10}},
                   {"id": "edge", "position": [0, 5, 0], "shape": {"size": [2, 1, 0.1]}, "body": {"mass": 10}},)" +
                    field(R"("velocity": [5, 0, 0])"),
                kWeightless);
        run.advance(1.0);
        for (const auto& [id, area] : {std::pair("face", 2.0), std::pair("edge", 0.1)}) {
            const double drag = 0.5 * 1.2 * 1.05 * area / 10.0;
            VERIFY_NEAR(run.velocity(id).x, 5.0 - 5.0 / (1.0 + drag * 5.0), 0.003);
        }
    }

    void gustsFollowTheirSeedAndTravelWithTheWind()
    {
        const auto windOf = [](int seed) {
            Run run(field(R"("velocity": [4, 0, 0], "gusts": 0.5, "seed": )" + std::to_string(seed)));
            return engine::lastingFields(run->scene(), run->binding(), run->world(), 0.0);
        };
        const auto air = [](const std::vector<ForceField>& wind, float x, float time) {
            return effectOf(wind, {x, 1.0f, 2.0f}, Vec3(0.0f), time).wind;
        };
        const std::vector<ForceField> wind = windOf(7);
        QVERIFY(air(wind, 0.0f, 3.0f) == air(windOf(7), 0.0f, 3.0f));
        QVERIFY(glm::distance(air(wind, 0.0f, 3.0f), air(windOf(8), 0.0f, 3.0f)) > 0.1f);
        VERIFY_NEAR(air(wind, 8.0f, 5.0f), air(wind, 0.0f, 3.0f), 1e-4);
        Vec3 mean(0.0f);
        Aabb range;
        for (int i = 0; i < 20000; ++i) {
            const float time = 0.05f * static_cast<float>(i);
            mean += air(wind, 0.0f, time) / 20000.0f;
            range.add(air(wind, 0.0f, time));
            VERIFY_NEAR(air(wind, 0.0f, time + 0.01f), air(wind, 0.0f, time), 0.15);
        }
        VERIFY_NEAR(mean, Vec3(4.0f, 0.0f, 0.0f), 0.15);
        QVERIFY(range.min.x < 2.5f && range.max.x > 5.5f);
    }

    void thingsCircleInAVortex()
    {
        Run run(ball("ball", "2, 0, 0") + field(R"("type": "vortex", "radius": 1, "speed": 4, "grip": 5)"),
                kWeightless);
        run.advance(4.0);
        const float radius = glm::length(run.position("ball"));
        run.advance(10.0);
        const Vec3 place = run.position("ball");
        VERIFY_NEAR(glm::length(place), radius, 0.005);
        VERIFY_NEAR(run.velocity("ball"), 4.0f / (radius * radius) * Vec3(place.z, 0.0f, -place.x), 0.01);
    }

    void aThrusterPushesAndTurnsItsOwnBodyForItsDuration()
    {
        Run run(R"({"id": "rocket", "rotation": [0, 0, -90], "shape": {}, "body": {"mass": 4},
                    "field": {"type": "thruster", "force": [0, 8, 0], "start": 0.505, "duration": 1}},
                   {"id": "wheel", "position": [0, 5, 0], "shape": {}, "body": {"mass": 6}, "children": [
                    {"id": "jet", "position": [0.5, 0, 0], "field": {"type": "thruster", "force": [0, 2, 0]}}]})",
                kWeightless);
        run.advance(2.0);
        VERIFY_NEAR(run.velocity("rocket"), Vec3(2.0f, 0.0f, 0.0f), 1e-4);
        // 1 N·m on m a² ÷ 6 = 1 kg·m².
        VERIFY_NEAR(run.number("wheel.angularVelocity.z"), 2.0, 1e-3);
    }

    void aThrusterWithNoBodyGetsAWarning()
    {
        engine::ShapeLibrary library;
        const auto warnings = must(engine::checkScene(documentOf(field(R"("type": "thruster")")).scene(), library));
        QVERIFY(warnings.size() == 1 && warnings[0].starts_with("f.field"));
    }

    void aRegionFollowsItsObjectAndLetsOthersSleep()
    {
        for (const std::string region : {"box", "sphere"}) {
            // It reaches 3 m along the world's Y, and 1 m along X and Z.
            Run run(ball("in", "0, 2.99, 0") + ball("out", "0, -3.01, 0") + ball("corner", "0.9, 0, 0.9") +
                        R"({"id": "f", "rotation": [0, 0, 90], "scale": [3, 1, 1], "field": {"velocity": [-5, 0, 0],
                            "size": [2, 2, 2], "region": ")" +
                        region + R"("}})",
                    kWeightless);
            run.advance(2.0);
            QVERIFY(run.velocity("in").y < -0.05f);
            QCOMPARE(run.velocity("corner").y < -0.05f, region == "box");
            QVERIFY(run->world().state(run->binding().bodyOf("out")).asleep);
        }
    }

    void aFieldRidesOnItsBodyAndSparesIt()
    {
        Run run(ball("moon", "2, 0, 0", R"("velocity": [1, 0, 3.1415927])") +
                    R"({"id": "sun", "shape": {}, "body": {"velocity": [1, 0, 0]}, "children": [
                        {"id": "f", "field": {"type": "attractor", "strength": 19.739209}}]})",
                kWeightless);
        run.advance(4.0);
        VERIFY_NEAR(run.velocity("sun"), Vec3(1.0f, 0.0f, 0.0f), 0.0);
        VERIFY_NEAR(run.position("moon"), Vec3(6.0f, 0.0f, 0.0f), 1e-3);
    }

    void anExplosionGoesOffOnceAtAnyRateAndAgainWhenRetimed()
    {
        for (const char* rate : {"30", "240"}) {
            Run run(ball("near", "0, 0.5, 0") + ball("far", "2, 0, 0") +
                        field(R"("type": "explosion", "radius": 1, "speed": 8, "start": 1)"),
                    kWeightless + R"(, "stepRate": )" + rate);
            run.advance(2.0);
            VERIFY_NEAR(run.velocity("near"), Vec3(0.0f, 8.0f, 0.0f), 1e-4);
            VERIFY_NEAR(run.position("far"), Vec3(4.0f, 0.0f, 0.0f), 1e-3);
            run.set("f.field.start=0");
            run.advance(1.0);
            VERIFY_NEAR(run.velocity("far"), Vec3(2.5f, 0.0f, 0.0f), 1e-3);
        }
    }

    void aRestoredRunRepeatsItsGustsAndExplosions()
    {
        Run run(ball("ball", "1, 0, 0") + field(R"("gusts": 1)") +
                R"(, {"id": "early", "field": {"type": "explosion"}},
                     {"id": "late", "field": {"type": "explosion", "start": 0.7}})");
        run.advance(0.5);
        const auto [first, again] = run.advanceTwice(1.0);
        QCOMPARE(again, first);
    }
};

TUMBLE_TEST(FieldTest)
#include "field_test.moc"
