#include "tests/editor/lab_driver.h"

namespace tumble::editor {

/// The steps of docs/tutorials.md.
class TutorialTest : public QObject {
    Q_OBJECT

private slots:
    void measureGWithAPendulum()
    {
        LabDriver user({}, kUndrawn);
        user.command("example pendulum");
        user.command("stop");
        user.rightClickOn(user.object("bob").position);
        user.chooseFromMenu("bob.position.x");
        user.clickOn(glm::mix(user.object("pivot").position, user.object("bob").position, 0.5f), Qt::ShiftModifier);
        user.rightClickOn(user.object("bob").position);
        user.chooseFromMenu("bob.distanceTo.pivot");
        const auto gravityFromTheSwing = [&] {
            const double period = user.figure(0, "Period") / 1.0088; // for a swing of 20° and the bob's size
            return 4.0 * kPi * kPi * user.figure(1, "Mean") / (period * period);
        };
        user.playUntil(10.0);
        EVENTUALLY(std::abs(gravityFromTheSwing() - 9.81) < 0.01);
        VERIFY_NEAR(user.figure(0, "Period"), 2.862, 1e-3);

        user.command("stop");
        user.showDock("World");
        user.click("Moon");
        user.playUntil(20.0);
        EVENTUALLY(std::abs(gravityFromTheSwing() - 1.62) < 0.002);
    }

    void sizeAWaterWheel()
    {
        LabDriver user({}, kUndrawn);
        user.workspace.simulation().setParticleDevice(engine::ParticleDevice::Cpu);
        user.command("example water_wheel");
        user.command("stop");
        user.workspace.select({"axle"});
        user.rightClick("axle.joint.motor.speed");
        user.chooseFromMenu("sweep this");
        user.fill("sweepFrom", "0.5");
        user.fill("sweepTo", "4.5");
        user.fill("sweepCount", "5");
        user.fill("sweepMeasure", "axle.motorPower");
        user.choose("sweepOver", "Its mean");
        user.fill("sweepStart", "3");
        user.fill("sweepSeconds", "6");
        user.runSweep();
        const std::vector<std::vector<double>> rows = user.sweepRows();
        QCOMPARE(rows.size(), 5);
        // A slow wheel spills and a fast one runs away from the water. None gives more than the water brings.
        const double brought = 1000.0 * kPi * 0.08 * 0.08 * 1.2 * (9.81 * 1.817 + 0.5 * 1.2 * 1.2);
        QVERIFY(rows[0][1] > rows[1][1] && rows[1][1] > rows[2][1] && rows[2][1] < rows[3][1] &&
                rows[3][1] < rows[4][1]);
        QVERIFY(-rows[2][1] > 0.3 * brought && -rows[2][1] < brought);

        user.clickSweepRow(2);
        user.find<QDialog>("sweepDialog")->reject();
        EVENTUALLY(user.window.findChild<QWidget*>("Motor torque"));
        user.rightClick("Motor torque");
        user.chooseFromMenu("plot this");
        user.playUntil(6.0);
        EVENTUALLY(user.text("plotNote").startsWith("Click"));
        user.markOnPlot(3.0, 6.0);
        VERIFY_NEAR(2.5 * user.figure(0, "Mean"), rows[2][1], 0.03 * brought);
    }

    void findWhyAStackFellByRewinding()
    {
        LabDriver user({}, kUndrawn);
        user.command("example falling_stack");
        user.playUntil(7.0);
        QVERIFY(user.motion("crate4").pose.position.y < 1.0f);
        const engine::Recording fall = user.workspace.recorded()->recording;
        QCOMPARE(fall.markers.size(), 1);
        QCOMPARE(fall.markers[0].text, "tie: the joint broke");
        user.clickTimeline(fall.timeAt(fall.markers[0].step), true);
        EVENTUALLY(user.steps() == fall.markers[0].step);

        user.command("step back");
        user.workspace.select({"tie"});
        EVENTUALLY(user.window.findChild<QWidget*>("Force"));
        user.rightClick("Force");
        user.chooseFromMenu("plot this");
        EVENTUALLY(std::abs(user.figure(0, "Now") - 700.0) < 5.0);
        // The ball's moment about the hinge grows as it rolls, and the tie has this lever against it.
        const double lever = 2.95 * 2.0 / std::hypot(3.05, 2.0);
        EVENTUALLY(user.text("plotNote").startsWith("Click"));
        QTest::qWait(50);
        user.markOnPlot(1.0, 3.0);
        VERIFY_NEAR(user.figure(0, "Slope"), 30.0 * 9.81 * 0.54 / lever, 2.0);

        user.type("tie.joint.breakForce", "2 kN");
        user.playUntil(7.0);
        QVERIFY(user.motion("crate4").pose.position.y > 2.7f);
        const engine::SimFrame& ghost = *user.workspace.moment().frame->ghost;
        QVERIFY(ghost.motion(user.workspace.scene(), "crate4")->pose.position.y < 1.0f);
        user.command("forget ghost");
        EVENTUALLY(!user.workspace.moment().frame->ghost);
    }
};

TUMBLE_TEST(TutorialTest)

} // namespace tumble::editor

#include "tutorial_test.moc"
