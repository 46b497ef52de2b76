#include "editor/tools/handling.h"
#include "tests/editor/hand.h"

#include <random>

namespace tumble::editor {

/// The tools on a running scene, and keeping what happened. These open no window.
class LiveToolsTest : public QObject {
    Q_OBJECT

    static constexpr const char* kCrate = "{'id': 'crate', 'position': [0, 2, 0], 'shape': {}, 'body': {}}";
    static constexpr const char* kPendulum =
        "{'id': 'bob', 'position': [2, 4, 0], 'shape': {'type': 'sphere', 'radius': 0.4}, 'body': {}},"
        "{'id': 'pin', 'position': [0, 4, 0], 'joint': {'type': 'hinge', 'a': 'bob', 'limits': [-120, 0]}}";

    inline static const Vec3 kFront{0.0f, 2.0f, 0.5f}; // of the crate
    inline static const Vec3 kPivot{0.0f, 4.0f, 0.0f};

    static void switchOffGravity(Hand& hand)
    {
        hand.workspace.setValue("world.gravity", Vec3(0.0f));
        hand.workspace.history().clear();
    }

    /// What may come between the press and the release, or before them.
    static void meddle(Hand& hand, std::mt19937& random)
    {
        switch (random() % 24) {
        case 0: hand.workspace.play(); break;
        case 1:
        case 2: hand.run(3); break;
        case 3: hand.workspace.stop(); break;
        case 4: hand.workspace.history().undo(); break;
        case 5: hand.workspace.history().redo(); break;
        case 6: hand.toolbox.cancel(); break;
        case 7: keepPoses(hand.workspace); break;
        case 8: simulateSelection(hand.workspace); break;
        case 9: hand.workspace.deleteSelection(); break;
        case 10: hand.toolbox.type(std::array{"2", "0", "-", "0.3"}.at(random() % 4)); break;
        case 11: hand.camera.lookFrom(Mat3(1.0f)[static_cast<int>(random() % 3)]); break;
        case 12: hand.camera.orbit({0.3f, hand.lens().back().y > 0.5f ? 0.3f : -0.2f}); break;
        default: break;
        }
    }

    static void gestureAtRandom(Hand& hand, std::mt19937& random)
    {
        const auto oneOf = [&](auto last) {
            return static_cast<decltype(last)>(random() % (static_cast<int>(last) + 1));
        };
        const auto somewhere = [&] {
            const std::vector<scene::ObjectPtr> all = hand.scene().objects();
            const Vec3 place = all.empty() ? Vec3(0.0f) : hand.seen(all[random() % all.size()]->id).position;
            return glm::clamp(place, -3.0f, 3.0f) + Mat3(0.3f * static_cast<float>(oneOf(3)))[oneOf(2)];
        };
        hand.toolbox.use(oneOf(ToolKind::Cut));
        hand.settings.localAxes = oneOf(true);
        hand.settings.snap = oneOf(true);
        hand.settings.snapToSurface = oneOf(true);
        hand.settings.shape = oneOf(scene::ShapeType::Cone);
        hand.settings.scattered = oneOf(Scattered::Selection);
        hand.settings.propsPerDab = 1;
        hand.settings.pattern = oneOf(ArrayPattern::Circle);
        hand.settings.joint = oneOf(scene::JointType::Spring);
        hand.shift = oneOf(4) == 0;
        meddle(hand, random);
        const Ids& selection = hand.workspace.selection();
        const bool onHandle = !selection.empty() && oneOf(true);
        hand.press(onHandle ? hand.onGizmo(selection.back(), Mat3(1.0f)[oneOf(2)]) : somewhere());
        for (int move = oneOf(2); move > 0; --move) {
            meddle(hand, random);
            hand.moveTo(somewhere());
            hand.toolbox.overlay(hand.over(somewhere()));
        }
        hand.toolbox.release();
        hand.toolbox.overlay(hand.over(somewhere()));
    }

private slots:
    void whatRandomGesturesBuildCanBeReopenedAndUndone()
    {
        for (unsigned seed = 0; seed < 12; ++seed) {
            Hand hand(
                QString(kCrate) + ", " + kPendulum +
                ", {'id': 'rig', 'position': [-2, 1, 0], 'rotation': [0, 40, 0], 'scale': [1, 2, 1], 'children': ["
                "{'id': 'cart', 'body': {}, 'children': [{'id': 'deck', 'shape': {}}]},"
                "{'id': 'sail', 'position': [0, 0.6, 0], 'cloth': {'resolution': [4, 4], 'pins': [[0, 0, 'cart']]}},"
                "{'id': 'tie', 'joint': {'type': 'ball', 'a': 'cart', 'b': 'crate', 'breakForce': 1}}]}");
            hand.workspace.setSpeed(1.0f);
            const std::string before = hand.text();
            std::mt19937 random(seed);
            for (int gesture = 0; gesture < 40 && hand.scene().size() < 200; ++gesture) {
                gestureAtRandom(hand, random);
            }
            hand.toolbox.finish();
            hand.run(2);
            QCOMPARE(hand.reports.filter("NaN"), QStringList());
            const Result<scene::LoadedScene> reopened = scene::parseScene(hand.text(), {});
            QVERIFY2(reopened, reopened ? "" : reopened.error().message.c_str());
            hand.workspace.history().setIndex(0);
            QCOMPARE(hand.text(), before);
        }
    }

    void aGrabbedBodyHangsByTheClickedPoint()
    {
        Hand hand(kCrate, ToolKind::Grab);
        hand.workspace.setValue("crate.body.angularDamping", 3.0f);
        const std::string before = hand.text();
        const Vec3 grip(0.4f, 0.4f, 0.5f);
        const Vec3 target = Vec3(0.0f, 2.0f, 0.0f) + grip + hand.lens().camera.pose.rotation * Vec3(1.0f, 1.0f, 0.0f);
        hand.pull(Vec3(0.0f, 2.0f, 0.0f) + grip, target);
        QCOMPARE(hand.workspace.runState(), engine::RunState::Playing);
        const std::int64_t pulled = hand.steps();
        EVENTUALLY(hand.steps() > pulled + 600);
        const Pose hanging = hand.motion("crate").pose;
        VERIFY_NEAR(hanging.toWorld(grip), target, 0.01);
        VERIFY_NEAR(glm::normalize(hanging.rotation * grip), kUp, 0.05);
        hand.toolbox.release();
        EVENTUALLY(hand.motion("crate").pose.position.y < 1.0f);
        QCOMPARE(hand.text(), before);
    }

    void aThrowGivesTheAimedVelocityAndBeforeARunItIsKept()
    {
        for (const bool running : {false, true}) {
            Hand hand(kCrate, ToolKind::Throw);
            switchOffGravity(hand);
            hand.camera.lookFrom({0.0f, 0.0f, 1.0f});
            if (running) {
                hand.run(1);
            }
            hand.pull(kFront, kFront + Vec3(1.2f, 1.6f, 0.0f));
            hand.type("18 km/h");
            hand.run(2);
            VERIFY_NEAR(hand.motion("crate").velocity, Vec3(3.0f, 4.0f, 0.0f), 1e-3);
            VERIFY_NEAR(hand.object("crate").body->velocity, running ? Vec3(0.0f) : Vec3(3.0f, 4.0f, 0.0f), 1e-3);
        }
    }

    void aThrowTakesAllThatIsJoinedUnlessItIsTiedDown()
    {
        for (const bool tied : {false, true}) {
            Hand hand(kCrate +
                          QString(",{'id': 'cart', 'position': [-2, 2, 0], 'shape': {}, 'body': {}},"
                                  "{'id': 'bar', 'joint': {'type': 'spring', 'a': 'crate', 'b': 'cart'}}") +
                          (tied ? ",{'id': 'peg', 'joint': {'type': 'ball', 'a': 'cart'}}" : ""),
                      ToolKind::Throw);
            hand.camera.lookFrom({0.0f, 0.0f, 1.0f});
            hand.pull(kFront, kFront + Vec3(1.2f, 1.6f, 0.0f));
            hand.type("5");
            VERIFY_NEAR(hand.object("cart").body->velocity, tied ? Vec3(0.0f) : Vec3(3.0f, 4.0f, 0.0f), 1e-3);
            QCOMPARE(hand.undoSteps(), 1);
        }
    }

    void aThrowDoesNotEditALockedBody()
    {
        Hand hand(kCrate + QString(",{'id': 'cart', 'position': [-2, 2, 0], 'shape': {}, 'body': {}, 'locked': true},"
                                   "{'id': 'bar', 'joint': {'type': 'spring', 'a': 'crate', 'b': 'cart'}}"),
                  ToolKind::Throw);
        hand.drag(kFront, kFront + kUp);
        QCOMPARE(hand.workspace.runState(), engine::RunState::Playing);
        QCOMPARE(hand.undoSteps(), 0);
    }

    void glassGivesWayUnlessItIsSelected()
    {
        Hand hand(kCrate + QString(",{'id': 'case', 'position': [0, 2, 0], 'shape': {'size': [2, 2, 2]},"
                                   " 'look': {'opacity': 0.2}}"));
        hand.click(kFront);
        QCOMPARE(hand.workspace.selection(), Ids{"crate"});
        hand.workspace.select({"case"});
        hand.drag(kFront, kFront + Vec3(1.0f, 0.0f, 0.0f));
        QVERIFY(hand.object("case").position.x > 0.5f && hand.object("crate").position.x == 0.0f);
    }

    void aPokeIsAnImpulseAtThePoint()
    {
        Hand hand(kCrate, ToolKind::Poke);
        switchOffGravity(hand);
        hand.camera.lookFrom({0.0f, 0.0f, 1.0f});
        hand.settings.pokeSpeed = 2.0f;
        hand.click(kFront + Vec3(0.25f, 0.0f, 0.0f));
        hand.run(2);
        VERIFY_NEAR(hand.motion("crate").velocity, Vec3(0.0f, 0.0f, -2.0f), 1e-3);
        // r × m v ÷ I, with I = m ÷ 6 for a unit cube.
        VERIFY_NEAR(hand.motion("crate").angularVelocity, Vec3(0.0f, 6.0f * 0.25f * 2.0f, 0.0f), 0.02);
        QCOMPARE(hand.undoSteps(), 0);
    }

    void aPokeSwingsClothAndRopeAndLeavesTheirPins()
    {
        for (const char* soft : {"'position': [0, 3, 0], 'rotation': [90, 0, 0], 'cloth': {'size': [1, 1],"
                                 " 'resolution': [5, 5], 'pins': [[0, 0], [4, 0]]}",
                                 "'position': [0, 3.5, 0], 'rope': {'to': [0, -1, 0], 'attachFrom': 'world'}"}) {
            Hand hand(QString("{'id': 'soft', %1}").arg(soft), ToolKind::Poke);
            hand.camera.lookFrom({0.0f, 0.0f, 1.0f});
            hand.settings.pokeSpeed = 2.0f;
            hand.workspace.setSpeed(0.01f);
            hand.click({0.0f, 3.0f, 0.0f});
            hand.run(8);
            const std::vector<Vec3> points = hand.workspace.moment().frame->softs.at(0).points;
            QCOMPARE_LT(points.at(points.size() / 2).z, -0.02f);
            VERIFY_NEAR(points.front().z, 0.0, 1e-3);
        }
    }

    void aShotHitsWhatWasClickedAndGoesWithTheRun()
    {
        Hand hand("{'id': 'can', 'position': [0, 3.15, 0], 'shape': {'size': [0.3, 0.3, 0.3]}, 'body': {}},"
                  "{'id': 'post', 'position': [0, 1.5, 0], 'shape': {'size': [0.1, 3, 0.1]}}",
                  ToolKind::Shoot);
        const auto drawn = [&] { return hand.workspace.view().frame(hand.workspace.moment()).instances.size(); };
        hand.settings.shotSize = 0.1f;
        hand.settings.shotSpeed = 15.0f; // it falls 2.5 m on the way
        hand.click({0.0f, 3.15f, 0.15f});
        EVENTUALLY(hand.steps() > 120);
        QVERIFY(hand.motion("can").pose.position.y < 1.0f);
        QCOMPARE(drawn(), 3);
        hand.workspace.stop();
        QCOMPARE(drawn(), 2);
        QVERIFY(hand.undoSteps() == 0 && hand.reports.isEmpty());
    }

    void aShotHitsClothToo()
    {
        Hand hand("{'id': 'flag', 'position': [0, 3, 0], 'rotation': [90, 0, 0],"
                  " 'cloth': {'size': [0.4, 0.4], 'resolution': [5, 5], 'pins': [[0, 0], [4, 0]]}}",
                  ToolKind::Shoot);
        hand.settings.shotSize = 0.1f;
        hand.settings.shotSpeed = 15.0f;
        hand.workspace.setSpeed(0.01f);
        hand.click({0.0f, 3.0f, 0.0f});
        float swing = 0.0f;
        while (hand.steps() < 90) {
            hand.run(1);
            swing = std::max(swing, std::abs(hand.workspace.moment().frame->softs.at(0).points.at(22).z));
        }
        QCOMPARE_GT(swing, 0.1f);
    }

    void aThrowInThePastStartsNoBranchUntilItIsMade()
    {
        Hand hand(kCrate, ToolKind::Throw);
        hand.run(20);
        hand.workspace.seek(2);
        EVENTUALLY(hand.steps() == 2);
        hand.click(kFront);
        hand.pull(kFront, kFront + kUp);
        hand.toolbox.cancel();
        hand.toolbox.release();
        hand.run(2);
        QVERIFY(!hand.workspace.recorded()->ghost);
        hand.drag(kFront, kFront + kUp);
        EVENTUALLY(hand.workspace.recorded()->ghost.has_value());
    }

    void aGizmoTakesARunningBodyWhereItIsAndHoldsIt()
    {
        for (const bool cancelled : {false, true}) {
            Hand hand(kCrate, ToolKind::Move);
            hand.workspace.select({"crate"});
            hand.run(20);
            const engine::Motion caught = hand.motion("crate");
            const Vec3 grip = hand.onGizmo("crate", {0.8f, 0.0f, 0.0f});
            hand.pull(grip, grip + Vec3(2.0f, 0.0f, 0.0f));
            hand.run(10);
            const Vec3 moved = caught.pose.position + Vec3(2.0f, 0.0f, 0.0f);
            VERIFY_NEAR(hand.motion("crate").pose.position, moved, 2e-3);
            QVERIFY(!cancelled || hand.toolbox.cancel());
            hand.toolbox.release();
            hand.run(1);
            const Vec3 fall = caught.velocity / 60.0f;
            VERIFY_NEAR(hand.motion("crate").pose.position, (cancelled ? caught.pose.position : moved) + fall, 5e-3);
            VERIFY_NEAR(hand.object("crate").position, cancelled ? Vec3(0.0f, 2.0f, 0.0f) : moved, 2e-3);
        }
    }

    void aCancelledMoveLeavesAJointAsItWas()
    {
        Hand hand(kPendulum, ToolKind::Move);
        hand.workspace.select({"bob"});
        hand.run(30);
        hand.pull(hand.onGizmo("bob", kUp), hand.onGizmo("bob", 2.0f * kUp));
        hand.toolbox.cancel();
        float leftmost = 0.0f;
        for (int i = 0; i < 60; ++i) {
            hand.run(1);
            VERIFY_NEAR(glm::distance(hand.seen("bob").position, kPivot), 2.0, 0.01);
            leftmost = std::min(leftmost, hand.seen("bob").position.x);
        }
        VERIFY_NEAR(leftmost, -1.0, 0.05); // 120° from level
    }

    void aJointMadeDuringARunIsTheSameAfterStop()
    {
        Hand hand("{'id': 'bob', 'position': [2, 5, 0], 'shape': {'type': 'sphere'}, 'body': {}}", ToolKind::Joint);
        hand.camera.lookFrom({0.0f, 0.0f, 1.0f});
        hand.run(30);
        const float length = glm::distance(hand.seen("bob").position, kPivot);
        hand.click(hand.seen("bob").position);
        hand.click(kPivot);
        for (int run = 0; run < 2; ++run) {
            hand.run(40);
            VERIFY_NEAR(glm::distance(hand.seen("bob").position, kPivot), length, 0.01);
            hand.workspace.stop();
        }
        QCOMPARE(hand.undoSteps(), 1);
    }

    void twoHundredPropsSettleAndAreKeptAsOneEdit()
    {
        Hand hand({}, ToolKind::Scatter);
        hand.settings.scattered = Scattered::Boxes;
        hand.settings.propsPerDab = 200;
        hand.settings.brushRadius = 3.0f;
        hand.click(Vec3(0.0f));
        const std::string dropped = hand.text();
        const std::vector<scene::ObjectPtr> props = hand.scene().children("scatter");
        QCOMPARE(props.size(), 200);
        hand.workspace.play();
        EVENTUALLY(hand.steps() > 0 && std::ranges::all_of(props, [&](auto& p) { return hand.motion(p->id).asleep; }));
        const engine::Moment settled = hand.workspace.moment();
        keepPoses(hand.workspace);
        QCOMPARE(hand.workspace.runState(), engine::RunState::Stopped);
        QCOMPARE(hand.undoSteps(), 2);

        hand.run(60);
        for (const scene::ObjectPtr& prop : props) {
            const Pose lay = settled.frame->motion(hand.scene(), prop->id)->pose;
            VERIFY_NEAR(hand.built(prop->id).toWorld(kUp), lay.toWorld(kUp), 1e-3);
            VERIFY_NEAR(hand.seen(prop->id).position, lay.position, 0.03);
        }
        hand.workspace.history().undo();
        QCOMPARE(hand.text(), dropped);
    }

    void keptJointsAllowTheSameMotion()
    {
        Hand hand(
            QString(kPendulum) +
            ", {'id': 'weight', 'position': [5, 4, 0], 'shape': {}, 'body': {'mass': 1, 'linearDamping': 5}},"
            "{'id': 'coil', 'position': [5, 6, 0], 'joint': {'type': 'spring', 'a': 'weight', 'stiffness': 9.81}}");
        hand.run(30);
        const Vec3 swung = hand.seen("bob").position - kPivot;
        keepPoses(hand.workspace);
        const float angle = glm::degrees(std::atan2(swung.y, swung.x));
        VERIFY_NEAR(Vec3(*hand.object("pin").joint->limits, 0.0f), Vec3(-120.0f - angle, -angle, 0.0f), 0.2);
        VERIFY_NEAR(hand.object("pin").position, kPivot, 1e-4);
        hand.run(240);
        VERIFY_NEAR(hand.seen("weight").position.y, 4.0 - 1.0, 0.02); // m g ÷ k below its length at rest
    }

    void onlyTheSelectionIsSimulatedUntilTheOthersAreFreed()
    {
        Hand hand(QString(kCrate) + ", {'id': 'ball', 'position': [0, 4, 0], 'shape': {'type': 'sphere'}, 'body': {}}");
        hand.workspace.select({"floor"});
        QVERIFY(!simulateSelection(hand.workspace) && hand.reports.size() == 1);
        hand.workspace.select({"ball"});
        const std::optional<engine::LetGo> others = simulateSelection(hand.workspace);
        hand.run(90);
        QCOMPARE(hand.seen("crate").position, Vec3(0.0f, 2.0f, 0.0f));
        VERIFY_NEAR(hand.seen("ball").position.y, 3.0, 0.01);
        hand.workspace.simulation().send(*others);
        hand.run(60);
        VERIFY_NEAR(hand.seen("crate").position.y, 0.5, 0.01);
        VERIFY_NEAR(hand.seen("ball").position.y, 1.5, 0.02);
    }
};

TUMBLE_TEST(LiveToolsTest)

} // namespace tumble::editor

#include "live_tools_test.moc"
