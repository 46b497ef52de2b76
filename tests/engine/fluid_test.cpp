#include "physics/fluid/step_plan.h"
#include "tests/assets/meshes.h"
#include "tests/engine/wet.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::test;

namespace {

QString cube(const char* id, double y, double density)
{
    return QString("{'id': '%1', 'position': [0, %2, 0], 'body': {}, 'material': {'density': %3},"
                   " 'shape': {'type': 'box', 'size': [0.3, 0.3, 0.3]}}")
        .arg(id)
        .arg(y)
        .arg(density);
}

/// A CPU solver that claims to be a GPU's, and breaks down.
class FailingSolver final : public fluid::ParticleSolver {
public:
    FailingSolver(int steps, bool readable) : stepsLeft_(steps), readable_(readable) {}

    fluid::ParticleState read() override { return stepsLeft_ >= 0 || readable_ ? state_ : fluid::ParticleState{}; }
    ParticleViewPtr view() override { return nullptr; }
    bool onGpu() const override { return true; }
    std::string deviceName() const override { return "a mock"; }
    void breakDown() { stepsLeft_ = -1; }

private:
    Status write(fluid::ParticleState state) override
    {
        state_ = std::move(state);
        return Done{};
    }
    Status fetch() override { return stepsLeft_ >= 0 || readable_ ? Status(Done{}) : Error{"the device was lost"}; }
    Status append(const fluid::ParticleState& /*fresh*/) override { return Error{"out of memory"}; }
    Status run(fluid::StepPlan& plan, std::span<const fluid::Solid> /*all*/) override
    {
        std::ranges::fill(plan.tallies, 0); // at rest at the origin
        return --stepsLeft_ >= 0 ? Status(Done{}) : Error{"the device was lost"};
    }

    fluid::ParticleState state_;
    int stepsLeft_;
    bool readable_;
};

engine::SimulationOptions withFailingGpu(int steps, bool readable)
{
    return {.gpuSolver = [=] {
        return std::unique_ptr<fluid::ParticleSolver>(std::make_unique<FailingSolver>(steps, readable));
    }};
}

} // namespace

class FluidTest : public QObject {
    Q_OBJECT

private slots:
    void raftsFloatByArchimedesAndAStoneSinks()
    {
        for (const double density : {20.0, 300.0, 700.0, 2500.0}) {
            Run run = wet(pool(0.8, 0.3) + QString("{'id': 'raft', 'position': [0, 0.41, 0], 'body': {},"
                                                   " 'shape': {'type': 'box', 'size': [0.5, 0.2, 0.5]},"
                                                   " 'material': {'density': %1}}")
                                               .arg(density));
            run.advance(4.0);
            const double draught = 0.2 * density / 1000.0;
            const double level = 0.3 + draught * 0.25 / 0.64;
            VERIFY_NEAR(meanOver(run, 1.0, "raft.position.y"), density < 1000.0 ? level - draught + 0.1 : 0.125,
                        density < 1000.0 ? 0.015 : 0.03);
            QVERIFY(run.up("raft").y > 0.99f && glm::length(run.velocity("raft")) < 0.05f);
        }
    }

    void ballsLetGoInStillWaterRiseOrSink()
    {
        for (const double density : {700.0, 1300.0}) {
            Run run =
                wet(pool(0.7, 0.7) + QString("{'id': 'ball', 'position': [0.01, 0.35, 0], 'body': {'type': 'static'},"
                                             " 'shape': {'type': 'sphere', 'radius': 0.1},"
                                             " 'material': {'density': %1}}")
                                         .arg(density));
            run.advance(1.0);
            run.set("ball.body.type=dynamic");
            run.advance(3.0);
            VERIFY_NEAR(run.position("ball").y, density < 1000.0 ? 0.67 : 0.12, 0.04);
        }
    }

    void woodLeavesTheFloorOrAStoneUnderDeepWater()
    {
        for (const bool onStone : {false, true}) {
            Run run = wet(pool(0.7, 1.0) + (onStone ? cube("stone", 0.15, 2500) + "," : "") +
                          cube("wood", onStone ? 0.45 : 0.15, 700));
            run.advance(4.5);
            const double level = (run.number("water.count") * 0.000125 + (onStone ? 1.7 : 0.7) * 0.027) / 0.49;
            VERIFY_NEAR(meanOver(run, 1.0, "wood.position.y"), level - 0.7 * 0.3 + 0.15, 0.04);
        }
    }

    void aCubeThatBarelySinksComesDownToTheLastLayerAndRests()
    {
        Run run = wet(pool(0.7, 0.8) + cube("cube", 0.35, 1200));
        run.advance(4.0);
        QVERIFY(run.position("cube").y < 0.15f + 1.5f * 0.05f);
        QVERIFY(glm::length(run.velocity("cube")) < 0.03f);
    }

    void aPontoonWithADryMastIsNotLiftedAsIfItWereAllUnderWater()
    {
        // Two spacings from the walls, with half of its mast dry.
        Run run =
            wet(pool(0.8, 1.0) +
                "{'id': 'buoy', 'position': [0, 0.41, 0], 'body': {'mass': 116.64, 'lockRotation': [true, true, true]},"
                " 'children': [{'id': 'pontoon', 'shape': {'type': 'box', 'size': [0.6, 0.2, 0.6]}},"
                "{'id': 'mast', 'position': [0, 0.6, 0], 'shape': {'type': 'box', 'size': [0.3, 1, 0.3]}}]}");
        run.advance(3.0);
        const double level = (run.number("water.count") * 0.000125 + 0.11664) / 0.64;
        VERIFY_NEAR(run.position("buoy").y, level - (0.11664 - 0.072) / 0.09 - 0.1, 0.05);
    }

    void aScaleBearsItsTankItsWaterAndWhatHasSunkInIt()
    {
        QString tank = "{'id': 'base', 'position': [0, -0.1, 0], 'shape': {'type': 'box', 'size': [1.1, 0.2, 1.1]}}";
        for (int i = 0; i < 4; ++i) {
            tank += QString(",{'id': 'side%1', 'rotation': [0, %2, 0], 'children': [{'id': 'wall%1',"
                            " 'position': [0.45, 0.5, 0], 'shape': {'type': 'box', 'size': [0.2, 1, 1.1]}}]}")
                        .arg(i)
                        .arg(90 * i);
        }
        Run run = wet("{'id': 'tank', 'body': {'mass': 50}, 'children': [" + tank +
                      "]}, {'id': 'scale', 'joint': {'type': 'fixed', 'a': 'tank'}},"
                      "{'id': 'water', 'position': [0, 0.4, 0], 'fluid': {'size': [0.7, 0.8, 0.7]}}," +
                      cube("cube", 0.3, 1200));
        run.advance(4.0);
        const double mass = 50.0 + run.number("water.count") * 0.125 + 1200.0 * 0.027;
        VERIFY_NEAR(meanOver(run, 2.0, "scale.force"), mass * kGravity, 10.0);
    }

    void aKeyframeRepeatsWoodLeavingTheFloor()
    {
        Run run = wet(pool(0.6, 0.6) + cube("wood", 0.15, 600));
        run.advance(0.4);
        const auto [first, again] = run.advanceTwice(0.3);
        QCOMPARE(again, first);
    }

    void waterThatIsPouredAroundACrateLiftsItOffTheFloor()
    {
        Run run =
            wet(pool(0.8, 0.05) + "{'id': 'crate', 'position': [0.1, 0.15, 0], 'body': {},"
                                  " 'shape': {'type': 'box', 'size': [0.3, 0.3, 0.3]}, 'material': {'density': 300}},"
                                  "{'id': 'tap', 'position': [-0.28, 0.45, 0],"
                                  " 'emitter': {'radius': 0.1, 'speed': 1.5, 'duration': 4}}");
        run.advance(6.0);
        const double level = ((run.number("tap.count") + run.number("water.count")) * 0.000125 + 0.3 * 0.027) / 0.64;
        VERIFY_NEAR(run.position("crate").y, level - 0.09 + 0.15, 0.04);
    }

    void aJointHoldsASunkenBallByItsWeightLessItsLift()
    {
        for (const double mass : {0.5, 60.0}) {
            Run run = wet(pool(0.6, 0.6) + QString("{'id': 'ball', 'position': [0, 0.3, 0], 'body': {'mass': %1},"
                                                   " 'shape': {'type': 'sphere', 'radius': 0.17}},"
                                                   "{'id': 'rod', 'position': [0, 0.3, 0],"
                                                   " 'joint': {'type': 'fixed', 'a': 'ball'}}")
                                               .arg(mass));
            run.advance(2.0);
            const double displaced = 1000.0 * 4.0 / 3.0 * kPi * std::pow(0.17, 3);
            VERIFY_NEAR(meanOver(run, 1.0, "rod.force") / kGravity, std::abs(mass - displaced), 0.06 * displaced);
        }
    }

    void aLightBoomOnAHingeFloatsAtTheSlantOfItsBalance()
    {
        // With a share f of it under water, the moments about its low end balance when f² is its relative density.
        Run run = wet(pool(1.2, 0.5) +
                          "{'id': 'boom', 'position': [0, 0.3, 0], 'body': {}, 'material': {'density': 360},"
                          " 'shape': {'type': 'box', 'size': [0.9, 0.15, 0.4]}},"
                          "{'id': 'hinge', 'position': [-0.45, 0.3, 0], 'joint': {'type': 'hinge', 'a': 'boom'}}",
                      R"("fluid": {"spacing": 0.06})");
        run.advance(3.0);
        const double level = (run.number("water.count") * std::pow(0.06, 3) + 0.6 * 0.054) / 1.44;
        VERIFY_NEAR(meanOver(run, 1.5, "hinge.angle"), glm::degrees(std::asin((level - 0.3) / (0.6 * 0.9))), 4.0);
    }

    void aJetTwistsAHeldVaneByItsMomentumAndTurnsAFreeOne()
    {
        Run run = wet(kTap + ",{'id': 'vane', 'body': {'mass': 20}, 'shape': {'type': 'box', 'size': [3, 0.05, 3]},"
                             " 'position': [0.5, 0.5, 0]}, {'id': 'axle', 'position': [0.5, 0.5, 0],"
                             " 'joint': {'type': 'hinge', 'a': 'vane', 'motor': {'speed': 0, 'maxForce': 1e4}}}",
                      R"("gravity": [0, 0, 0])");
        run.advance(0.5);
        const double torque = 1000.0 * kTapFlow * 2.0 * 0.5;
        VERIFY_NEAR(meanOver(run, 0.5, "axle.motorForce"), -torque, 0.1 * torque);
        run.set("axle.joint.motor.maxForce=0");
        run.advance(0.05);
        QVERIFY(run.number("vane.angularVelocity.z") > 0.05);
    }

    void waterBearsAHeavyPistonAtOnce()
    {
        Run run = wet(pool(0.4, 0.5) + "{'id': 'piston', 'position': [0, 0.6, 0], 'body': {'mass': 1000},"
                                       " 'shape': {'type': 'box', 'size': [0.396, 0.2, 0.396]}},"
                                       "{'id': 'rod', 'joint': {'type': 'slider', 'a': 'piston', 'axis': [0, 1, 0]}}");
        for (int span = 0; span < 6; ++span) {
            VERIFY_NEAR(meanOver(run, 0.25, "piston.position.y"), 0.6, 0.025);
        }
        QVERIFY(run.number("water.max.y") < 0.5);
    }

    void waterRestsInACupThatIsScaledUnevenly()
    {
        const Scratch scratch;
        scratch.write("cup.obj", objText(cupMesh(0.6f, 0.3f, 0.1f)));
        Run run = wet("{'id': 'cup', 'scale': [0.35, 2, 0.7], 'shape': {'type': 'mesh', 'file': 'cup.obj'}},"
                      "{'id': 'water', 'position': [0, 0.35, 0], 'fluid': {'size': [0.25, 0.3, 0.5]}}",
                      {}, scratch.path());
        run.advance(6.0);
        const double rmsSpeed = rmsSpeedOfWater(run);
        QVERIFY2(rmsSpeed < 0.015 && run.number("water.min.y") > 0.0, qPrintable(QString::number(rmsSpeed)));
    }

    void aChosenResolutionStillShowsTheWallsOfACupThatIsStretched()
    {
        const Scratch scratch;
        scratch.write("cup.obj", objText(cupMesh(0.3f, 0.3f, 0.04f)));
        Run run = wet(kTap + ",{'id': 'cup', 'scale': [8, 1, 1], 'shape': {'type': 'mesh', 'file': 'cup.obj'},"
                             " 'sdf': {'resolution': 40}}",
                      {}, scratch.path());
        QCOMPARE(warningsWith(run, "cup.sdf"), 0);
    }

    void theThinWallWarningGivesSizesAtTheObjectsScale()
    {
        const Scratch scratch;
        scratch.write("slab.obj", objText(brickMesh({1.1f, 0.02f, 1.1f})));
        Run run = wet(kTap + ",{'id': 'slab', 'scale': [3, 3, 3], 'shape': {'type': 'mesh', 'file': 'slab.obj'},"
                             " 'sdf': {'resolution': 16}}",
                      {}, scratch.path());
        // Eleven of the sixteen voxels span the mesh.
        QCOMPARE(warningsWith(run, "slab.sdf: thin walls: about 60 mm, beside voxels of 300 mm"), 1);
    }

    void aShellThatHoldsWaterOffItsSurfaceIsWarnedOf()
    {
        const Scratch scratch;
        scratch.write("field.obj", objText(sheetMesh(4.0f)));
        for (const int resolution : {16, 128}) {
            Run run = wet(kTap + QString(",{'id': 'field', 'shape': {'type': 'mesh', 'file': 'field.obj'},"
                                         " 'sdf': {'resolution': %1}}")
                                     .arg(resolution),
                          {}, scratch.path());
            QCOMPARE(warningsWith(run, "field.sdf: its shell"), resolution == 16 ? 1 : 0);
        }
    }

    void aLightSheetDoesNotThrowHoney()
    {
        QString pins;
        for (int i = 0; i < 14; ++i) {
            pins += QString("[%1, 0], [14, %1], [%2, 14], [0, %2],").arg(i).arg(14 - i);
        }
        Run run = wet(QString("{'id': 'sheet', 'cloth': {'size': [1, 1], 'resolution': [15, 15], 'mass': 0.15,"
                              " 'stiffness': 5000, 'pins': [%1]}},"
                              "{'id': 'honey', 'position': [0.05, 0.2, 0], 'fluid': {'size': [0.3, 0.2, 0.3]}}")
                          .arg(pins.chopped(1)),
                      R"("fluid": {"viscosity": 200})");
        for (int step = 0; step < 60; ++step) {
            must(run->step());
            QCOMPARE_LT(run.number("honey.max.y"), 0.3);
        }
    }

    void aSheetHoldsWaterAndHandsOnItsWeight()
    {
        QString pins;
        for (int i = 0; i < 10; ++i) {
            pins +=
                QString("[%1, 0, 'frame'], [10, %1, 'frame'], [%2, 10, 'frame'], [0, %2, 'frame'],").arg(i).arg(10 - i);
        }
        pins.chop(1);
        Run run = wet(
            "{'id': 'frame', 'position': [0, -1, 0], 'shape': {'type': 'sphere', 'radius': 0.3}, 'body': {'mass': 10}},"
            "{'id': 'stand', 'position': [0, -1, 0], 'joint': {'type': 'fixed', 'a': 'frame'}},"
            "{'id': 'sheet', 'cloth': {'size': [1, 1], 'resolution': [11, 11], 'mass': 0.2, 'stiffness': 200,"
            " 'selfCollision': false, 'pins': [" +
                pins +
                "]}},"
                "{'id': 'tap', 'position': [0, 0.1, 0], 'emitter': {'radius': 0.06, 'speed': 0.5, 'duration': 3}}",
            R"("fluid": {"spacing": 0.03})");
        run.advance(7.0);
        const double weight = (10.2 + 1000.0 * run.number("tap.volume")) * kGravity;
        VERIFY_NEAR(meanOver(run, 1.0, "stand.force"), weight, 0.03 * weight);
        QVERIFY(run.number("sheet.min.y") < -0.1 && run.number("tap.min.y") > run.number("sheet.min.y"));
    }

    void aJetSwingsACurtainAndDoesNotPassIt()
    {
        Run run =
            wet("{'id': 'curtain', 'position': [0, 0, 0], 'rotation': [90, 0, 0], 'cloth': {'size': [2, 2],"
                " 'resolution': [11, 11], 'mass': 20, 'selfCollision': false, 'pins': [[0, 0], [5, 0], [10, 0]]}},"
                "{'id': 'tap', 'position': [0, 0.2, 0.3], 'rotation': [90, 0, 0],"
                " 'emitter': {'radius': 0.05, 'speed': 3}}");
        run.advance(0.4);
        QVERIFY(run.number("curtain.min.z") < -0.05);
        QVERIFY(run.number("tap.min.z") > run.number("curtain.min.z"));
    }

    void aKeyframeRepeatsAllOfItBitForBit()
    {
        Run run = wet(pool(0.6, 0.2) + kTap +
                      ",{'id': 'cork', 'position': [0.15, 0.3, 0], 'shape': {'type': 'sphere', 'radius': 0.1},"
                      " 'body': {'mass': 1}}, {'id': 'sink', 'drain': {'size': [0.2, 0.2, 0.2]}},"
                      "{'id': 'rag', 'position': [0, 0.4, 0], 'cloth': {'size': [0.3, 0.3], 'resolution': [5, 5]}}");
        run.advance(0.5);
        const engine::Simulation::Keyframe keyframe = run->keyframe();
        run.advance(0.5);
        const std::string hash = run->hash();
        const double drained = run.number("sink.volume");
        must(run->restore(keyframe));
        run.advance(0.5);
        QCOMPARE(run->hash(), hash);
        QVERIFY(drained > 0.0 && run.number("sink.volume") == drained);
    }

    void aGpuThatFailsHandsItsWaterToTheCpu()
    {
        const std::string water = R"({"id": "water", "fluid": {"size": [0.2, 0.2, 0.2]}})";
        const std::string tap = R"(, {"id": "tap", "position": [2, 0, 0], "emitter": {}})";
        for (const auto& [objects, readable, reason] : {std::tuple(water, true, ": the device was lost"),
                                                        std::tuple(water, false, "earlier moment: the device was lost"),
                                                        std::tuple(water + tap, true, ": out of memory")}) {
            const int steps = objects == water ? 0 : 1000;
            Run run(documentOf(objects), withFailingGpu(steps, readable));
            run.advance(0.5);
            const engine::Warnings warnings = run->takeWarnings();
            QVERIFY(warnings.size() == 1 && warnings[0].ends_with(reason) && !run->particles()->onGpu());
            QVERIFY(run.number("water.count") == 64 && run.number("water.max.y") < -0.5);
        }
    }

    void aGpuThatFailsAfterAnEditBringsNoWaterBack()
    {
        Run run(documentOf(R"({"id": "a", "fluid": {"size": [0.2, 0.2, 0.2]}},
                              {"id": "b", "position": [2, 0, 0], "fluid": {"size": [0.2, 0.2, 0.2]}})"),
                withFailingGpu(2, false));
        QVERIFY(run->step());
        run.set("b.fluid.size=0.1,0.1,0.1");
        run.advance(0.1);
        QVERIFY(!run->particles()->onGpu());
        QCOMPARE(run.number("a.count"), 4 * 4 * 4);
        QCOMPARE(run.number("b.count"), 2 * 2 * 2);
    }

    void aGpuThatIsLostAfterTheLastStepStillWarns()
    {
        Run run(documentOf(R"({"id": "water", "fluid": {"size": [0.2, 0.2, 0.2]}})"), withFailingGpu(1000, false));
        QVERIFY(run->step());
        dynamic_cast<FailingSolver&>(*run->particles()).breakDown();
        must(run->holdParticles());
        QCOMPARE(run->takeWarnings().size(), 1);
        QCOMPARE(run->particles()->read().particles.size(), 4 * 4 * 4);
    }

    void aRewindToWhereTheGpuWasLostStillHasItsWater()
    {
        Run run(documentOf(R"({"id": "water", "fluid": {"size": [0.2, 0.2, 0.2]}})"), withFailingGpu(1000, false));
        QVERIFY(run->step());
        dynamic_cast<FailingSolver&>(*run->particles()).breakDown();
        const auto keyframe = run->keyframe();
        run.advance(0.1);
        const std::string hash = run->hash();
        must(run->restore(keyframe));
        run.advance(0.1);
        QCOMPARE(run.number("water.count"), 64);
        QCOMPARE(run->hash(), hash);
    }
};

TUMBLE_TEST(FluidTest)
#include "fluid_test.moc"
