#include "core/engine/keep_poses.h"
#include "core/scene/hierarchy.h"
#include "tests/editor/hand.h"

namespace tumble::editor {

/// Selecting, the gizmos and the camera. These open no window.
class ToolsTest : public QObject {
    Q_OBJECT

    static constexpr const char* kYard =
        "{'id': 'wall', 'position': [4, 0.5, 0], 'shape': {}},"
        "{'id': 'rig', 'rotation': [0, 90, 0], 'scale': [2, 2, 2], 'children': ["
        "  {'id': 'cart', 'position': [0, 0.5, 0], 'body': {}, 'children': [{'id': 'deck', 'shape': {}}]}]}";
    static constexpr const char* kCrate =
        "{'id': 'crate', 'position': [0.03, 0.5, 0], 'rotation': [0, 30, 0], 'shape': {}, 'body': {}}";

    inline static const Vec3 kX{1.0f, 0.0f, 0.0f};
    inline static const Vec3 kZ{0.0f, 0.0f, 1.0f};
    inline static const Vec3 kDeck{0.0f, 2.0f, 0.0f};
    inline static const Vec3 kWall{4.0f, 1.0f, 0.0f};
    inline static const Vec3 kOpenFloor{-3.0f, 0.0f, 3.0f};

    /// A point of the rotate gizmo's ring about Y, at an angle from +Z.
    static Vec3 onRing(Hand& hand, float degrees)
    {
        return hand.onGizmo("crate", glm::angleAxis(glm::radians(degrees), kUp) * kZ);
    }

private slots:
    void aClickSelectsTheBodyAndThenItsPart()
    {
        Hand hand(kYard);
        QCOMPARE(hand.toolbox.overlay(hand.over(kDeck)).hovered, std::set<std::string>{"cart"});
        hand.click(kDeck);
        QCOMPARE(hand.workspace.selection(), Ids{"cart"});
        hand.click(kDeck);
        QCOMPARE(hand.workspace.selection(), Ids{"deck"});
        hand.control = true;
        hand.click(kWall);
        QCOMPARE(hand.workspace.selection(), (Ids{"deck", "wall"}));
        hand.click(kWall);
        QCOMPARE(hand.workspace.selection(), Ids{"deck"});
        hand.control = false;
        hand.click(kOpenFloor);
        QCOMPARE(hand.workspace.selection(), Ids{});
        hand.click(kOpenFloor);
        QCOMPARE(hand.workspace.selection(), Ids{"floor"});
    }

    void aBoxSelectsWhatItTouchesButNothingLockedOrHidden()
    {
        for (const bool flat : {false, true}) {
            Hand hand("{'id': 'ball', 'position': [0, 1, 0], 'shape': {'type': 'sphere', 'radius': 1}},"
                      "{'id': 'far', 'position': [-1, 1, -6], 'shape': {}},"
                      "{'id': 'locked', 'locked': true, 'position': [0, 3, 0], 'shape': {}},"
                      "{'id': 'hidden', 'hidden': true, 'position': [0, 3, 0], 'shape': {}},"
                      "{'id': 'aside', 'position': [5, 1, 0], 'shape': {}}");
            hand.camera.lookFrom(kZ);
            hand.camera.setOrthographic(flat);
            hand.drag({2.0f, 3.0f, 0.0f}, {0.8f, 1.8f, 0.0f}); // in the corner of the ball's bounds
            QCOMPARE(hand.workspace.selection(), Ids{});
            hand.drag({2.0f, 4.0f, 0.0f}, {-2.0f, 0.5f, 0.0f});
            QCOMPARE(hand.workspace.selection(), (Ids{"ball", "far"}));
            hand.shift = true;
            hand.drag({6.5f, 3.0f, 0.0f}, {5.0f, 1.0f, 0.0f});
            QCOMPARE(hand.workspace.selection(), (Ids{"ball", "far", "aside"}));
        }
    }

    void aDraggedBodyFollowsThePointerButSceneryOnlyOnceSelected()
    {
        Hand hand(kYard);
        hand.drag(kDeck, kDeck + Vec3(-2.0f, 0.0f, 1.0f));
        VERIFY_NEAR(hand.built("cart").position, Vec3(-2.0f, 1.0f, 1.0f), 2e-3);
        hand.drag(kWall, kWall + kZ);
        QCOMPARE(hand.undoSteps(), 1);
        hand.workspace.select({"wall"});
        hand.drag(kWall, kWall + kZ);
        VERIFY_NEAR(hand.built("wall").position, Vec3(4.0f, 0.5f, 1.0f), 2e-3);
    }

    void anArrowMovesAlongTheWorldsAxisOrTheObjectsOwn()
    {
        for (const bool local : {false, true}) {
            Hand hand(kCrate, ToolKind::Move);
            hand.workspace.select({"crate"});
            hand.settings.localAxes = local;
            const Vec3 start = hand.built("crate").position;
            const Vec3 axis = local ? Vec3(std::sqrt(0.75f), 0.0f, -0.5f) : kX;
            const Vec3 grip = hand.onGizmo("crate", 0.8f * axis);
            hand.drag(grip, grip + 1.5f * axis);
            VERIFY_NEAR(hand.built("crate").position, start + 1.5f * axis, 2e-3);
        }
    }

    void aSquareMovesInItsPlaneAndSnapsToTheGrid()
    {
        Hand hand(kCrate, ToolKind::Move);
        hand.workspace.select({"crate"});
        hand.settings.gridStep = 0.25f;
        hand.control = true;
        const Vec3 grip = hand.onGizmo("crate", {0.41f, 0.41f, 0.0f});
        hand.drag(grip, grip + Vec3(1.3f, 0.7f, 0.0f));
        QCOMPARE(hand.object("crate").position, Vec3(1.25f, 1.25f, 0.0f));
    }

    void surfaceSnappingLaysAnObjectFlatOnASlope()
    {
        Hand hand(QString(kCrate) + ", {'id': 'ramp', 'position': [3, 1, 0], 'rotation': [0, 0, 20], 'shape': "
                                    "{'size': [3, 0.2, 3]}}");
        hand.settings.snapToSurface = true;
        const Pose ramp = hand.built("ramp");
        hand.drag({0.0f, 1.0f, 0.0f}, ramp.toWorld({0.5f, 0.1f, 0.0f}));
        VERIFY_NEAR(ramp.toLocal(hand.built("crate").position), Vec3(0.5f, 0.6f, 0.0f), 0.01);
        VERIFY_NEAR(hand.built("crate").rotation * kUp, ramp.rotation * kUp, 1e-4);
    }

    void aRingTurnsWithThePointerOrInWholeSteps()
    {
        for (const bool snap : {false, true}) {
            Hand hand(kCrate, ToolKind::Rotate);
            hand.workspace.select({"crate"});
            hand.settings.snap = snap;
            hand.drag(onRing(hand, 25.0f), onRing(hand, 66.0f));
            VERIFY_NEAR(hand.object("crate").rotation.toDegrees(), Vec3(0.0f, snap ? 75.0f : 71.0f, 0.0f), 1e-3);
            QCOMPARE(hand.object("crate").position, Vec3(0.03f, 0.5f, 0.0f));
        }
    }

    void underAMirrorThingsTurnUngroupAndAreKeptAsTheyAreSeen()
    {
        for (const char* scale : {"-1, 1, 1", "-2, -2, 2", "1, 1, -1"}) {
            Hand hand(QString("{'id': 'mirror', 'scale': [%1], 'children': [{'id': 'crate', 'rotation': [10, 30, 40],"
                              " 'shape': {}, 'body': {'angularVelocity': [0, 3, 0]}}]}")
                          .arg(scale),
                      ToolKind::Rotate);
            QVERIFY(hand.workspace.setValue("mirror.position.y", 4.0));
            const auto axes = [&] { return Mat3(hand.scene().placement("crate").matrix()); };
            Mat3 wanted = axes();
            const auto verifyTurn = [&](float angle) {
                wanted = glm::mat3_cast(glm::angleAxis(angle, kUp)) * wanted;
                VERIFY_NEAR(axes()[0], wanted[0], 2e-3);
                VERIFY_NEAR(axes()[1], wanted[1], 2e-3);
            };
            hand.workspace.select({"crate"});
            hand.click(onRing(hand, 25.0f));
            hand.type("40");
            verifyTurn(glm::radians(40.0f));
            hand.run(20);
            const engine::SimFramePtr frame = hand.workspace.moment().frame;
            hand.workspace.stop();
            QVERIFY(hand.workspace.submit(engine::keepPoses(hand.scene(), *frame, {"crate"}), {}));
            verifyTurn(3.0f * static_cast<float>(frame->time));
            QVERIFY(hand.workspace.submit(scene::ungroupObjects(hand.scene(), {"mirror"}).edit, {}));
            verifyTurn(0.0f);
        }
    }

    void aSelectionTurnsAndScalesAboutItsMiddleWithItsJoints()
    {
        Hand hand(
            "{'id': 'a', 'position': [-2, 1, 0], 'shape': {}, 'body': {}}, {'id': 'crate', 'position': [0, 1, 0]},"
            "{'id': 'b', 'position': [2, 1, 0], 'shape': {}, 'body': {}},"
            "{'id': 'pin', 'position': [1, 1, 0], 'joint': {'type': 'hinge', 'a': 'a', 'b': 'b'}}",
            ToolKind::Rotate);
        hand.workspace.select({"a", "b"});
        hand.click(onRing(hand, 25.0f));
        hand.type("90");
        VERIFY_NEAR(hand.built("a").position, Vec3(0.0f, 1.0f, 2.0f), 1e-5);
        VERIFY_NEAR(hand.built("pin").position, Vec3(0.0f, 1.0f, -1.0f), 1e-5);
        hand.toolbox.use(ToolKind::Scale);
        hand.click(hand.onGizmo("crate", Vec3(0.0f)));
        hand.type("0,5");
        VERIFY_NEAR(hand.built("b").position, Vec3(0.0f, 1.0f, -1.0f), 1e-5);
        QCOMPARE(hand.object("b").scale, Vec3(0.5f));
    }

    void aScaleHandleStretchesOneAxis()
    {
        Hand hand(kCrate, ToolKind::Scale);
        hand.workspace.select({"crate"});
        hand.drag(hand.onGizmo("crate", kUp), hand.onGizmo("crate", 2.5f * kUp));
        QCOMPARE(hand.object("crate").scale, Vec3(1.0f, 2.5f, 1.0f));
    }

    void aTypedValueReplacesTheDragAndABadOneChangesNothing()
    {
        Hand hand(kCrate, ToolKind::Move);
        hand.workspace.select({"crate"});
        hand.pull(hand.onGizmo("crate", kUp), hand.onGizmo("crate", 2.0f * kUp));
        hand.type("2*39\b0 cm");
        QCOMPARE(hand.object("crate").position, Vec3(0.03f, 1.1f, 0.0f));

        const std::string before = hand.text();
        for (const auto& [tool, text] : {std::pair{ToolKind::Move, "3 kg"},
                                         {ToolKind::Move, "1/0"},
                                         {ToolKind::Move, "1e30"},
                                         {ToolKind::Scale, "0"}}) {
            hand.toolbox.use(tool);
            hand.reports.clear();
            hand.click(hand.onGizmo("crate", kUp));
            hand.type(text);
            QVERIFY2(hand.reports.size() == 1 && hand.reports.front().contains(text),
                     qPrintable(hand.reports.join('|')));
            QCOMPARE(hand.text(), before);
        }
        QCOMPARE(hand.undoSteps(), 1);
    }

    void everyGestureIsOneUndoStepOrCanBeCancelled()
    {
        using enum ToolKind;
        for (const bool playing : {false, true}) {
            for (const ToolKind tool : {Move, Rotate, Scale, Shape, Scatter, Array, Joint}) {
                Hand hand(kCrate, tool);
                if (playing) {
                    hand.run(5);
                    hand.workspace.play();
                }
                const std::string before = hand.text();
                for (const bool cancelled : {true, false}) {
                    hand.workspace.select({"crate"});
                    const Vec3 top(0.2f, 1.0f, 0.2f);
                    const Vec3 grip = tool == Rotate ? onRing(hand, 25.0f) : hand.onGizmo("crate", kUp);
                    hand.pull(tool <= Scale ? grip : top, {3.0f, 2.5f, 1.0f});
                    QVERIFY(!cancelled || hand.toolbox.cancel());
                    hand.toolbox.release();
                    QCOMPARE(hand.workspace.history().count(), cancelled ? 0 : 1);
                    QCOMPARE(hand.text() == before, cancelled);
                }
                hand.workspace.history().undo();
                QCOMPARE(hand.text(), before);
                QCOMPARE(hand.reports, QStringList());
            }
        }
    }

    void deletingWhatIsBeingDraggedEndsTheGesture()
    {
        Hand hand(kYard);
        hand.pull(kDeck, kDeck + kZ);
        hand.workspace.deleteSelection();
        hand.moveTo(kDeck - kZ);
        hand.toolbox.release();
        QVERIFY(!hand.scene().find("cart"));
        QCOMPARE(hand.undoSteps(), 2);
    }

    void theCameraKeepsWhatIsUnderThePointer()
    {
        for (const bool flat : {false, true}) {
            OrbitCamera camera;
            camera.orbit({0.3f, -0.1f});
            camera.setOrthographic(flat);
            const Vec3 point(2.0f, 0.0f, 3.0f);
            const auto seen = [&] { return Vec3(Lens{camera.camera()}.project(point), 0.0f); };
            const Vec3 before = seen();
            camera.zoom(0.5f, point);
            VERIFY_NEAR(seen(), before, 1e-2);
            camera.pan({0.2f, 0.1f}, point);
            VERIFY_NEAR(seen(), before + Vec3(60.0f, -30.0f, 0.0f), 1e-2);

            const Vec3 eye = camera.camera().pose.position;
            camera.look({0.5f, 0.2f});
            VERIFY_NEAR(camera.camera().pose.position, eye, 1e-5);
        }
    }

    void framingHoldsABoxOfAnySizeAndTheGridFollows()
    {
        for (const float size : {0.01f, 1.0f, 100.0f}) {
            OrbitCamera camera;
            camera.frame({Vec3(size), Vec3(2.0f * size)}, 0.5f);
            const Lens lens{camera.camera(), {300.0f, 600.0f}};
            for (int corner = 0; corner < 8; ++corner) {
                const Vec2 seen = lens.project(size * (1.0f + Vec3(corner & 1, corner >> 1 & 1, corner >> 2)));
                QCOMPARE(glm::clamp(seen, Vec2(0.0f), lens.size), seen);
            }
            QVERIFY(camera.site().size > 0.1f * size && camera.site().size <= size);
            QCOMPARE(camera.gridStep(), 0.1f * size);
        }
    }
};

TUMBLE_TEST(ToolsTest)

} // namespace tumble::editor

#include "tools_test.moc"
