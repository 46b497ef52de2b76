#include "core/engine/keep_poses.h"
#include "tests/assets/meshes.h"
#include "tests/engine/run.h"
#include "tests/support/suite.h"

#include <numeric>

using namespace tumble;
using namespace tumble::engine;
using namespace tumble::test;

namespace {

const std::string kNoGravity = R"("gravity": [0, 0, 0])";
const std::string kVacuum = kNoGravity + R"(, "airDensity": 0)";

/// Upright in the plane z = 0, from y = 2 down to y = 1, and pinned along its top.
const std::string kCurtain = R"({"id": "curtain", "position": [0, 1.5, 0], "rotation": [90, 0, 0],
    "cloth": {"size": [1, 1], "resolution": [5, 9], "pins": [[0, 0], [1, 0], [2, 0], [3, 0], [4, 0]]}})";

/// 10 kg on 1 m of rope.
const std::string kPlumb = R"(
    {"id": "bob", "position": [3, 0.9, 0], "shape": {"type": "sphere", "radius": 0.08},
     "body": {"mass": 10, "linearDamping": 5}},
    {"id": "line", "position": [3, 2, 0],
     "rope": {"segments": 10, "mass": 0.01, "stiffness": 10000, "attachFrom": "world", "attachTo": "bob"}})";

/// Small, loose, and 4 m from the origin along +X and −X.
const std::string kScraps = R"(
    {"id": "cloth", "position": [4, 0, 0], "rotation": [0, 0, 90],
     "cloth": {"size": [0.2, 0.2], "resolution": [5, 5], "mass": 0.04}},
    {"id": "rope", "position": [-4, 0, 0],
     "rope": {"from": [0, 0.1, 0], "to": [0, -0.1, 0], "segments": 4, "mass": 0.004}})";

Vec3 meanVelocity(Run& run, const std::string& id)
{
    const std::vector<Vec3> velocities = run->softState(id).velocities;
    return std::accumulate(velocities.begin(), velocities.end(), Vec3(0.0f)) / static_cast<float>(velocities.size());
}

} // namespace

/// Cloth and rope as a scene's run has them.
class SoftTest : public QObject {
    Q_OBJECT

private slots:
    void theReportGivesHookesLawAndFollowsANewStiffness()
    {
        Run run(kPlumb);
        for (const double stiffness : {10000.0, 2000.0}) {
            run.set("line.rope.stiffness=" + std::to_string(stiffness));
            run.advance(3.0);
            const double strain = 10.0 * kGravity / stiffness;
            VERIFY_NEAR(run.number("line.tension"), 10.0 * kGravity, 1.0);
            VERIFY_NEAR(run.number("line.strain"), strain, 0.02 * strain);
            VERIFY_NEAR(run.number("line.min.y"), 1.0 - strain, 0.002);
        }
        VERIFY_NEAR(run.number("line.max.y"), 2.0, 1e-4);
        QCOMPARE(run.number("line.count"), 11.0);
        QCOMPARE(run.number("line.torn"), 0.0);
    }

    void tuningKeepsThePointsAndANewLayoutStartsAfresh()
    {
        Run run(R"({"id": "sheet", "cloth": {"resolution": [6, 6], "pins": [[0, 0]]}})");
        const std::vector<Vec3> laid = run->softState("sheet").positions;
        run.advance(0.3);
        const physics::SoftState before = run->softState("sheet");
        QVERIFY(before.positions != laid);
        for (const char* tuning : {"cloth.mass=3", "cloth.stiffness=900", "cloth.bending=0.1", "cloth.thickness=0.02",
                                   "cloth.pins=[]", "material.friction=0.1", "look.color=1,0,0", "name=Sheet"}) {
            run.set(std::string("sheet.") + tuning);
            const physics::SoftState after = run->softState("sheet");
            QVERIFY2(after.positions == before.positions && after.velocities == before.velocities, tuning);
        }
        run.set("sheet.cloth.resolution=3,4");
        QCOMPARE(run.number("sheet.count"), 12.0);
        VERIFY_NEAR(run.number("sheet.min.y"), 0.0, 1e-6);
    }

    void deletingItsHolderLetsAnEndGoAndUndoingTiesItAgain()
    {
        Run run(kPlumb);
        run.advance(2.0);
        const scene::Edit removal = run.remove("bob");
        run.advance(1.0);
        QVERIFY(run.number("line.tension") < 0.2);
        run.apply(removal.inverse());
        run.advance(2.0);
        VERIFY_NEAR(run.number("line.tension"), 10.0 * kGravity, 1.0);
        run.remove("line");
        run.advance(1.0);
        QVERIFY(run->softState("line").positions.empty() && run.position("bob").y < 0.0f);
    }

    void aKeyframeGoesOnWithTheSameBits()
    {
        const scene::Document document =
            documentOf(kCurtain + "," + kPlumb + R"(, {"id": "wind", "field": {"velocity": [0, 0, 4], "gusts": 1}})");
        Run run(document);
        run.apply(GrabPoint{"curtain", 44, {1.0f, 1.5f, 0.5f}});
        run.advance(0.4);
        Run copy(document, {.threads = 2});
        QVERIFY(copy->hash() != run->hash());
        must(copy->restore(run->keyframe()));
        for (Run* each : {&run, &copy}) {
            each->set("curtain.cloth.mass=2");
            each->advance(0.4);
        }
        QCOMPARE(copy->hash(), run->hash());
        copy.apply(Release{});
        copy.advance(0.1);
        run.advance(0.1);
        QVERIFY(copy->hash() != run->hash());
    }

    void aModelBecomesClothAndAClosedOneHoldsAir()
    {
        const Scratch scratch;
        const auto restingHeight = [&](const std::string& air) {
            Run run(documentOf(R"({"id": "floor", "shape": {"type": "plane"}}, {"id": "bag", "position": [0, 0.3, 0],
                                   "cloth": {"file": "ball.obj", "unit": "cm", "stiffness": 5000, "selfCollision": false)" +
                                   air + "}}",
                               {}, scratch.path()));
            run.advance(0.6);
            return run.number("bag.max.y");
        };
        scratch.write("ball.obj", objText(ballMesh(25.0f)));
        VERIFY_NEAR(restingHeight(R"(, "pressure": 500)"), 0.5, 0.05);
        QVERIFY(restingHeight("") < 0.3);
    }

    void whatAModelCannotDoIsNamedByObjectAndField()
    {
        const Scratch scratch;
        scratch.write("sheet.obj", objText(sheetMesh(1.0f)));
        const auto refusalOf = [&](const std::string& cloth) {
            ShapeLibrary library;
            const scene::Document document =
                documentOf(R"({"id": "bag", "cloth": {)" + cloth + "}}", {}, scratch.path());
            const Result<Warnings> checked = checkScene(document.scene(), library);
            return checked ? std::string() : checked.error().message;
        };
        QCOMPARE(refusalOf(R"("file": "sheet.obj", "pins": [[3, 0]])"), std::string());
        QVERIFY(refusalOf(R"("file": "sheet.obj", "pins": [[99999, 0]])").starts_with("bag.cloth.pins: "));
        QVERIFY(refusalOf(R"("file": "sheet.obj", "pressure": 5)").starts_with("bag.cloth.pressure: "));
        QVERIFY(refusalOf(R"("file": "missing.obj")").starts_with("bag.cloth.file: "));
    }

    void windCarriesThemOffByTheSquareLaw()
    {
        Run run(kScraps + R"(, {"id": "wind", "field": {"velocity": [5, 0, 0]}})", kNoGravity);
        run.advance(0.5);
        // Both have 1 kg to a square metre that faces the wind, so the slip is u ÷ (1 + ½ ρ C u t).
        const double speed = 5.0 - 5.0 / (1.0 + 0.5 * 1.2 * 1.2 * 5.0 * 0.5);
        VERIFY_NEAR(meanVelocity(run, "cloth"), Vec3(speed, 0.0f, 0.0f), 0.1);
        VERIFY_NEAR(meanVelocity(run, "rope"), Vec3(speed, 0.0f, 0.0f), 0.1);
    }

    void anAttractorPullsThemByTheInverseSquare()
    {
        Run run(kScraps + R"(, {"id": "sun", "field": {"type": "attractor", "strength": 16}})", kVacuum);
        run.advance(0.2);
        VERIFY_NEAR(meanVelocity(run, "cloth"), Vec3(-0.2f, 0.0f, 0.0f), 0.002);
        VERIFY_NEAR(meanVelocity(run, "rope"), Vec3(0.2f, 0.0f, 0.0f), 0.002);
    }

    void anExplosionThrowsWhatIsInItsRegion()
    {
        Run run(kScraps + R"(, {"id": "bang", "field": {"type": "explosion", "radius": 2, "speed": 8, "start": 0.1}})",
                kVacuum);
        run.advance(0.3);
        VERIFY_NEAR(meanVelocity(run, "cloth"), Vec3(2.0f, 0.0f, 0.0f), 0.02);
        VERIFY_NEAR(meanVelocity(run, "rope"), Vec3(-2.0f, 0.0f, 0.0f), 0.02);
        VERIFY_NEAR(run.number("world.energy.kinetic"), 0.5 * 0.044 * 4.0, 0.003);
        run.set(R"(bang.field={"region": "sphere", "size": [2, 2, 2], "start": 0.4})");
        run.advance(0.3);
        VERIFY_NEAR(meanVelocity(run, "cloth").x, 2.0, 0.02);
    }

    void aGrabbedPointGoesToItsTargetUntilItIsReleased()
    {
        Run run(kCurtain);
        const Vec3 target(0.0f, 1.8f, 0.7f);
        run.apply(GrabPoint{"curtain", 42, target});
        run.advance(1.5);
        VERIFY_NEAR(run->softState("curtain").positions[42], target, 0.03);
        run.apply(Release{});
        run.advance(0.5);
        QVERIFY(run->softState("curtain").positions[42].y < 1.3f);
    }

    void aPokeGivesClothTheSameMomentumAtAnyResolution()
    {
        for (const int side : {11, 21, 41}) {
            const QString cloth = R"({"id": "cloth", "cloth": {"size": [2, 2], "resolution": [%1, %1]}})";
            Run run(cloth.arg(side).toStdString());
            const auto middle = static_cast<std::uint32_t>(side * side / 2);
            run.apply(PokePoint{"cloth", middle, Vec3(0.0f, 3.0f, 0.0f)});
            const std::vector<Vec3> velocities = run->softState("cloth").velocities;
            VERIFY_NEAR(velocities[middle], Vec3(0.0f, 3.0f, 0.0f), 1e-6);
            // The integral of 1 − 3 r² + 2 r³ over a disc is 0.3 of its area.
            const double cell = 4.0 / ((side - 1) * (side - 1));
            const Vec3 sum = std::accumulate(velocities.begin(), velocities.end(), Vec3(0.0f));
            VERIFY_NEAR(sum.y * cell, 3.0 * 0.3 * kPi * 0.8 * 0.8, 0.02);
        }
    }

    void aGrabDoesNotPullABodyOffItsRope()
    {
        for (const double mass : {0.1, 30.0}) {
            for (const Vec3 target : {Vec3(1.3f, 1.3f, 0.0f), Vec3(3.0f, 1.0f, 0.0f)}) {
                Run run(
                    R"({"id": "cord", "position": [0, 3, 0], "rope": {"to": [0, -2, 0], "stiffness": 1e6, "attachFrom": "world", "attachTo": "ball"}},
                    {"id": "ball", "position": [0, 1, 0], "shape": {"type": "sphere", "radius": 0.1}, "body": {"mass": )" +
                    scene::Value(mass).toJson() + "}}");
                run.apply(Grab{"ball", Vec3(0.0f), target});
                run.advance(2.0);
                const Vec3 top(0.0f, 3.0f, 0.0f);
                VERIFY_NEAR(glm::distance(run.position("ball"), top), 2.0, 0.02);
                // The weights of the ball and the rope leave it a little below the line to the target.
                VERIFY_NEAR(glm::normalize(run.position("ball") - top), glm::normalize(target - top), 0.06);
            }
        }
    }

    void aBodyThatIsPulledPastItsRopeComesToRest()
    {
        Run run(
            R"({"id": "cord", "rope": {"from": [0, 4, 0], "to": [0, 2.25, 0], "mass": 0.1, "attachFrom": "world", "attachTo": "box"}},
            {"id": "box", "position": [0, 2, 0], "shape": {"size": [0.5, 0.5, 0.5]}, "body": {}})");
        run.apply(Grab{"box", Vec3(0.1f, -0.1f, 0.25f), Vec3(2.0f, 0.7f, 0.25f)});
        run.advance(2.0);
        QCOMPARE_LT(run.number("world.energy.kinetic"), 1.0); // of 125 kg
    }

    void aStickThatTumblesOnARopeIsNotSpunAboutItsLength()
    {
        // It strikes the floor as it swings.
        Run run(R"({"id": "floor", "shape": {"type": "plane"}},
            {"id": "stick", "position": [0, 0.84, 0], "shape": {"type": "capsule", "radius": 0.003, "length": 0.17},
             "body": {"angularVelocity": [-13, -15, 10]}, "material": {"density": 700}},
            {"id": "cord", "rope": {"from": [1, 1.125, 0], "to": [0.0005, 0.925, 0], "segments": 12, "mass": 0.1,
                                    "attachFrom": "world", "attachTo": "stick"}})");
        const double atFirst = run.number("world.energy.total");
        for (int step = 0; step < 240; ++step) {
            run.advance(1.0 / 60.0);
            QCOMPARE_LT(run.number("world.energy.total"), 1.01 * atFirst);
        }
    }

    void aGrabOrAPokeOfNothingChangesNothing()
    {
        Run run(kCurtain + "," + kPlumb);
        Run untouched(kCurtain + "," + kPlumb);
        for (const GrabPoint& grab : {GrabPoint{"nobody"}, GrabPoint{"bob"}, GrabPoint{"curtain", 45}}) {
            run.apply(grab);
            run.apply(PokePoint{grab.id, grab.point, Vec3(0.0f, 1.0f, 0.0f)});
        }
        run.advance(0.2);
        untouched.advance(0.2);
        QCOMPARE(run->hash(), untouched->hash());
    }

    void aCutPartsWhatCrossesTheBladeAndNothingElse()
    {
        Run run(kCurtain + "," + kPlumb);
        const auto bladeAt = [](float x) {
            return Cut{{Vec3(x, 1.55f, 2.0f), Vec3(x - 2.0f, 1.55f, -1.0f), Vec3(x + 2.0f, 1.55f, -1.0f)}};
        };
        run.apply(bladeAt(0.0f));
        run.advance(1.0);
        QVERIFY(run.number("curtain.torn") == 1.0 && run.number("line.torn") == 0.0);
        QVERIFY(run.number("curtain.min.y") < -1.0 && run.position("bob").y > 0.8f);
        run.apply(bladeAt(3.0f));
        run.advance(1.0);
        QVERIFY(run.number("line.torn") == 1.0 && run.position("bob").y < 0.0f);
        VERIFY_NEAR(run.number("line.max.y"), 2.0, 1e-4);
    }

    void aKeptBodyTakesItsEndOfTheRopeAlong()
    {
        Run run(kPlumb);
        run.apply(Throw{"bob", {4.0f, 0.0f, 0.0f}});
        run.advance(0.2);
        const Vec3 end = run->softState("line").positions.back();
        QVERIFY(end.x > 3.2f);
        scene::Document kept(run->scene());
        must(kept.apply(keepPoses(run->scene(), run->frame(), {"bob"})));
        VERIFY_NEAR(Run(kept)->softState("line").positions.back(), end, 0.005);
        VERIFY_NEAR(*kept.scene().find("line")->rope->length, 1.0, 1e-4);
    }

    void aHeavyBallThrownAtALightBoxOnARopeAddsNoEnergy()
    {
        for (const double mass : {0.1, 0.3, 1.0}) {
            for (const double slope : {0.3, 0.8, 1.1}) {
                const double x = std::cos(slope);
                const double y = -std::sin(slope);
                Run run(
                    QString(
                        R"({"id": "box", "position": [0, 1, 0], "shape": {"type": "box", "size": [0.3, 0.3, 0.3]}, "body": {"mass": %1}},
                    {"id": "rope", "rope": {"from": [0, 2, 0], "to": [0, 1.15, 0], "segments": 6, "mass": 0.05,
                                            "attachFrom": "world", "attachTo": "box"}},
                    {"id": "ball", "position": [%2, %3, 0.1], "shape": {"type": "sphere", "radius": 0.08},
                     "body": {"mass": 5, "velocity": [%4, %5, 0]}})")
                        .arg(mass)
                        .arg(-0.5 * x)
                        .arg(1.0 - 0.5 * y)
                        .arg(5.0 * x)
                        .arg(5.0 * y)
                        .toStdString());
                const double atFirst = run.number("world.energy.total");
                for (int step = 0; step < 60; ++step) {
                    must(run->step());
                    QVERIFY(run.number("world.energy.total") < atFirst + 0.1 * 0.5 * 5.0 * 25.0);
                }
            }
        }
    }
};

TUMBLE_TEST(SoftTest)
#include "soft_test.moc"
