#include "editor/tools/soft_building.h"
#include "tests/editor/hand.h"

namespace tumble::editor {

/// The tools for cloth, rope and fields. These open no window.
class SoftToolsTest : public QObject {
    Q_OBJECT

    static constexpr const char* kCrate = "{'id': 'crate', 'position': [2, 2, 0], 'shape': {}, 'body': {'mass': 20}}";

    /// Upright in the plane z = 0, with a point every half metre from (−1, 4) to (1, 2).
    static QString curtain(const QString& pins = {})
    {
        return "{'id': 'curtain', 'position': [0, 3, 0], 'rotation': [90, 0, 0],"
               " 'cloth': {'resolution': [5, 5], 'pins': [" +
               pins + "]}}";
    }

    static QString pinsOf(const Hand& hand)
    {
        QStringList pins;
        for (const scene::Pin& pin : hand.object("curtain").cloth->pins) {
            pins << QString("%1%2%3").arg(pin.x).arg(pin.z).arg(pin.body.c_str());
        }
        pins.sort();
        return pins.join(' ');
    }

    static engine::SoftFrame softOf(const Hand& hand, const std::string& id)
    {
        return *hand.workspace.moment().frame->soft(id);
    }

private slots:
    void aRopesEndGoesAlongWithTheBodyThatItIsTiedTo()
    {
        Hand hand(QString(kCrate) + ", {'id': 'line', 'rope': {'from': [2, 2.5, 0], 'to': [2, 5, 0],"
                                    " 'attachFrom': 'crate', 'attachTo': 'world'}}",
                  ToolKind::Move);
        const std::string before = hand.text();
        QVERIFY(hand.workspace.setValue("crate.rotation.z", 90.0));
        VERIFY_NEAR(hand.object("line").rope->from, Vec3(1.5f, 2.0f, 0.0f), 1e-4);
        hand.workspace.select({"crate"});
        hand.click(hand.onGizmo("crate", kUp));
        hand.type("1");
        VERIFY_NEAR(hand.object("line").rope->from, Vec3(1.5f, 3.0f, 0.0f), 1e-4);
        QCOMPARE(hand.object("line").rope->to, Vec3(2.0f, 5.0f, 0.0f));
        hand.workspace.history().undo();
        hand.workspace.history().undo();
        QCOMPARE(hand.text(), before);
    }

    void twoClicksHangABodyFromTheWorld()
    {
        Hand hand(kCrate, ToolKind::Rope);
        hand.click({2.0f, 2.5f, 0.0f});
        QVERIFY2(hand.label({2.0f, 4.5f, 0.0f}).endsWith("to the world"), qPrintable(hand.label({2.0f, 4.5f, 0.0f})));
        QCOMPARE(hand.undoSteps(), 0);
        hand.click({2.05f, 4.5f, 0.0f});
        QCOMPARE(hand.undoSteps(), 1);
        const scene::Rope rope = *hand.selected().rope;
        QVERIFY(rope.attachFrom == "crate" && rope.attachTo == "world");
        // A click that is nearly above the first goes straight above it.
        VERIFY_NEAR(rope.to * Vec3(1.0f, 0.0f, 1.0f), Vec3(0.0f), 1e-6);
        VERIFY_NEAR(hand.selected().position.y + rope.to.y, 4.5, 0.02);
        hand.workspace.setValue("crate.body.linearDamping", 5.0f);
        hand.run(90);
        VERIFY_NEAR(hand.motion("crate").pose.position.y, 2.0 - 0.05 * rope.to.y, 0.02);
    }

    void aRopeCanBeLedThroughPointsAndLeftFree()
    {
        Hand hand({}, ToolKind::Rope);
        hand.settings.freeEnd = true;
        hand.click({-2.0f, 2.0f, 0.0f});
        hand.shift = true;
        hand.click({0.0f, 4.0f, 0.0f});
        hand.shift = false;
        hand.click({2.0f, 2.0f, 0.0f});
        const scene::Rope rope = *hand.selected().rope;
        QVERIFY(rope.through.size() == 1 && rope.attachFrom == "world" && rope.attachTo.empty() && !rope.length);
        VERIFY_NEAR(rope.through[0], Vec3(2.0f, 2.0f, 0.0f), 0.02);
        VERIFY_NEAR(rope.to, Vec3(4.0f, 0.0f, 0.0f), 0.02);
    }

    void aDoubleClickEscapeOrALostBodyMakesNoRope()
    {
        Hand hand(kCrate, ToolKind::Rope);
        hand.click({0.0f, 3.0f, 0.0f});
        hand.click({0.0f, 3.0f, 0.0f});
        QVERIFY(hand.toolbox.cancel());
        hand.click({2.0f, 2.0f, 0.5f});
        hand.workspace.select({"crate"});
        hand.workspace.deleteSelection();
        hand.click({0.0f, 3.0f, 0.0f});
        QVERIFY(hand.scene().softs().empty());
    }

    void aRopeDrawnDuringARunHoldsTheBodyWhereItIsSeen()
    {
        Hand hand(kCrate, ToolKind::Rope);
        hand.settings.slack = 0.0f;
        hand.run(20);
        const Vec3 caught = hand.seen("crate").position;
        QVERIFY(caught.y < 1.6f);
        hand.drag(caught + 0.5f * kUp, caught + 3.0f * kUp);
        hand.run(60);
        VERIFY_NEAR(hand.motion("crate").pose.position, caught, 0.1);
        hand.workspace.stop();
        VERIFY_NEAR(hand.built("crate").position, caught, 0.002);
        QCOMPARE(hand.undoSteps(), 1);
    }

    void oneStrokePinsAnEdgeAndShiftErases()
    {
        Hand hand(curtain(), ToolKind::Pin);
        // Just above the edge, as a hand would be.
        hand.drag({-1.0f, 4.05f, 0.0f}, {1.0f, 4.05f, 0.0f});
        QCOMPARE(pinsOf(hand), "00 10 20 30 40");
        QCOMPARE(hand.undoSteps(), 1);
        hand.shift = true;
        hand.drag({-0.5f, 3.95f, 0.0f}, {0.5f, 3.95f, 0.0f});
        QCOMPARE(pinsOf(hand), "00 40");
        hand.shift = false;
        hand.pull({-1.0f, 2.0f, 0.0f}, {1.0f, 2.0f, 0.0f});
        hand.toolbox.cancel();
        QCOMPARE(pinsOf(hand), "00 40");
        hand.run(30);
        VERIFY_NEAR(softOf(hand, "curtain").points[4], Vec3(1.0f, 4.0f, 0.0f), 1e-3);
    }

    void aWideBrushPinsToTheSelectedBody()
    {
        Hand hand(curtain() + ", " + kCrate, ToolKind::Pin);
        hand.settings.pinsToSelected = true;
        hand.settings.pinRadius = 0.6f;
        hand.click({0.0f, 3.0f, 0.0f});
        QVERIFY(pinsOf(hand).isEmpty() && hand.reports.size() == 1);
        hand.click({2.0f, 2.0f, 0.5f});
        hand.click({0.0f, 3.0f, 0.0f});
        QCOMPARE(pinsOf(hand), "12crate 21crate 22crate 23crate 32crate");
    }

    void aGrabLiftsACornerAndLeavesTheSceneAlone()
    {
        Hand hand(curtain("[0, 0], [4, 0]"), ToolKind::Grab);
        hand.camera.lookFrom({0.0f, 0.0f, 1.0f});
        const Vec3 target(1.5f, 3.5f, 0.0f);
        hand.pull({0.95f, 2.05f, 0.0f}, target);
        EVENTUALLY(hand.steps() > 0 && glm::distance(softOf(hand, "curtain").points[24], target) < 0.05f);
        hand.toolbox.release();
        EVENTUALLY(softOf(hand, "curtain").points[24].y < 2.5f);
        QCOMPARE(hand.undoSteps(), 0);
    }

    void aSlashCutsWhatItCrossesInAnyProjection()
    {
        for (const bool flat : {false, true}) {
            Hand hand(curtain("[0, 0], [4, 0]") + ", {'id': 'cord', 'position': [3, 4, 0],"
                                                  " 'rope': {'to': [0, -2, 0], 'attachFrom': 'world'}}",
                      ToolKind::Cut);
            hand.camera.setOrthographic(flat);
            hand.workspace.setSpeed(0.01f);
            hand.drag({2.0f, 2.8f, 0.0f}, {4.0f, 2.7f, 0.0f});
            hand.run(2);
            QVERIFY(softOf(hand, "cord").torn && !softOf(hand, "curtain").torn);
            hand.drag({-1.5f, 2.8f, 0.0f}, {1.5f, 2.7f, 0.0f});
            hand.run(60);
            QVERIFY(softOf(hand, "curtain").points[22].y < 1.0f && softOf(hand, "curtain").points[2].y > 3.5f);
            QCOMPARE(hand.undoSteps(), 0);
        }
    }

    void aNewClothDrapesOverWhatIsThere()
    {
        Hand hand("{'id': 'post', 'position': [0, 1, 0], 'shape': {'size': [1, 2, 1]}}");
        addCloth(hand.workspace, hand.camera.site());
        hand.run(120);
        const Aabb box = hand.workspace.view().bounds(hand.workspace.moment(), {"cloth"});
        VERIFY_NEAR(box.max.y, 2.0, 0.15);
        QVERIFY(box.min.y < 1.3f);
    }

    void eachNewFieldMovesABallOfTheUsualSize()
    {
        using enum scene::FieldType;
        for (const scene::FieldType type : {Wind, Attractor, Vortex, Explosion, Thruster}) {
            Hand hand("{'id': 'ball', 'position': [1, 0.5, 0], 'shape': {'type': 'sphere'}, 'body': {'mass': 1}}");
            hand.workspace.select({"ball"});
            addField(hand.workspace, type, hand.camera.site());
            QCOMPARE(hand.selected().field->type, type);
            hand.run(45);
            QVERIFY2(glm::distance(hand.seen("ball").position, hand.built("ball").position) > 0.2f,
                     nameOf(type).c_str());
            QCOMPARE(hand.reports, QStringList());
        }
    }

    void aThrusterAsksForABody()
    {
        Hand hand(kCrate);
        addField(hand.workspace, scene::FieldType::Thruster, hand.camera.site());
        QVERIFY(hand.scene().fields().empty() && hand.reports.value(0).startsWith("Select the body"));
    }
};

TUMBLE_TEST(SoftToolsTest)

} // namespace tumble::editor

#include "soft_tools_test.moc"
