#include "editor/tools/arrangement.h"
#include "tests/assets/meshes.h"
#include "tests/editor/hand.h"

namespace tumble::editor {

using scene::JointType;
using scene::ShapeType;

/// Shapes, the brush, arrays, joints and the tape. These open no window.
class BuildingToolsTest : public QObject {
    Q_OBJECT

    static constexpr const char* kCrate = "{'id': 'crate', 'position': [0, 0.5, 0], 'shape': {}, 'body': {}}";
    static constexpr const char* kRamp =
        "{'id': 'ramp', 'position': [0, 2, 0], 'rotation': [0, 0, 20], 'shape': {'size': [6, 0.2, 6]}}";
    static constexpr const char* kPair = "{'id': 'door', 'position': [0, 2, 0], 'shape': {}, 'body': {}},"
                                         "{'id': 'post', 'position': [2, 2, 0], 'shape': {}, 'body': {}}";
    static constexpr std::array kShapes{ShapeType::Box,      ShapeType::Sphere, ShapeType::Capsule,
                                        ShapeType::Cylinder, ShapeType::Cone,   ShapeType::Hull};

    inline static const Vec3 kTop{0.0f, 1.0f, 0.0f}; // of the crate
    inline static const Vec3 kZ{0.0f, 0.0f, 1.0f};

    /// Of an object's lowest vertex above the ramp's top.
    static float clearance(Hand& hand, const std::string& id)
    {
        float lowest = kInfinity;
        for (const render::Instance& piece : hand.workspace.view().instancesOf({}, {id})) {
            for (const render::Vertex& vertex : piece.mesh->vertices) {
                const Vec3 point(piece.transform * Vec4(vertex.position, 1.0f));
                lowest = std::min(lowest, hand.built("ramp").toLocal(point).y - 0.1f);
            }
        }
        return lowest;
    }

    static bool hasBodyAt(const Hand& hand, Vec3 place)
    {
        return std::ranges::any_of(hand.scene().objects(), [&](const scene::ObjectPtr& object) {
            return object->body && glm::distance(object->position, place) < 2e-3f;
        });
    }

private slots:
    void aClickStandsEveryShapeOnTheSurface()
    {
        for (const ShapeType type : kShapes) {
            Hand hand(kRamp, ToolKind::Shape);
            hand.settings.shape = type;
            const Vec3 spot = hand.built("ramp").toWorld({1.0f, 0.1f, 1.0f});
            QCOMPARE(hand.toolbox.overlay(hand.over(spot)).ghosts.size(), 1);
            hand.click(spot);
            QCOMPARE(hand.selected().shape->type, type);
            VERIFY_NEAR(clearance(hand, hand.selected().id), 0.0, 5e-3);
            const Vec3 local = hand.built("ramp").toLocal(hand.selected().position);
            VERIFY_NEAR(Vec3(local.x, 0.0f, local.z), Vec3(1.0f, 0.0f, 1.0f), 0.01);
        }
    }

    void shapesAreDraggedOutToSize()
    {
        Hand hand({}, ToolKind::Shape);
        hand.pull({-2.0f, 0.0f, 1.0f}, {1.0f, 0.0f, 2.0f});
        hand.shift = true;
        hand.moveTo({1.0f, 1.5f, 2.0f});
        hand.toolbox.release();
        hand.shift = false;
        VERIFY_NEAR(hand.object("box").shape->size, Vec3(3.0f, 1.5f, 1.0f), 1e-5);
        VERIFY_NEAR(hand.object("box").position, Vec3(-0.5f, 0.75f, 1.5f), 1e-5);

        hand.settings.shape = ShapeType::Sphere;
        hand.settings.fixed = true;
        hand.drag({0.0f, 0.75f, 2.0f}, {0.4f, 0.75f, 2.0f}); // on the box's front
        VERIFY_NEAR(hand.object("sphere").position, Vec3(0.0f, 0.75f, 2.4f), 1e-4);
        QVERIFY(!hand.object("sphere").body);

        hand.pull({4.0f, 0.0f, 0.0f}, {5.0f, 0.0f, 0.0f});
        hand.type("30 cm");
        QCOMPARE(hand.selected().shape->radius, 0.15f);
    }

    void addedBodiesOfEveryShapeStackWithoutOverlap()
    {
        Hand hand(kCrate);
        float top = 1.0f;
        for (const ShapeType type : kShapes) {
            addBody(hand.workspace, type, {Vec3(0.0f), 0.5f});
            const Aabb bounds = hand.workspace.view().bounds({}, {hand.selected().id});
            QVERIFY(bounds.min.y > top && bounds.min.y < top + 0.5f);
            top = bounds.max.y;
        }
        QCOMPARE(hand.undoSteps(), 6);
    }

    void theBrushScattersClearOfTheSurfaceAndOfEachOther()
    {
        Hand hand(kRamp, ToolKind::Scatter);
        hand.settings.scattered = Scattered::Spheres;
        hand.settings.propsPerDab = 30;
        hand.settings.brushRadius = 1.0f;
        const Pose ramp = hand.built("ramp");
        hand.drag(ramp.toWorld({-1.2f, 0.1f, 0.0f}), ramp.toWorld({1.2f, 0.1f, 0.0f}));
        const std::vector<scene::ObjectPtr> props = hand.scene().children("scatter");
        QCOMPARE(props.size(), 90);
        for (const scene::ObjectPtr& prop : props) {
            QVERIFY(clearance(hand, prop->id) > -1e-3f && std::abs(prop->position.z) <= 1.001f);
            for (const scene::ObjectPtr& other : props) {
                QVERIFY(other == prop ||
                        glm::distance(prop->position, other->position) > prop->shape->radius + other->shape->radius);
            }
        }
    }

    void theBrushScattersCopiesOfTheSelection()
    {
        Hand hand(kCrate, ToolKind::Scatter);
        hand.settings.scattered = Scattered::Selection;
        hand.click({3.0f, 0.0f, 0.0f});
        QVERIFY(hand.reports.size() == 1 && hand.undoSteps() == 0);
        hand.workspace.select({"crate"});
        hand.settings.propsPerDab = 1;
        hand.click({4.0f, 0.0f, -2.0f});
        QCOMPARE(hand.object("crate2").shape, hand.object("crate").shape);
        VERIFY_NEAR(hand.object("crate2").position, Vec3(4.0f, 0.5f, -2.0f), 1.5);
        VERIFY_NEAR(hand.object("crate2").position.y, 0.5, 1e-4);
    }

    void arraysLayOutTheirPatterns()
    {
        const auto check = [](ArrayPattern pattern, Vec3 to, const QString& typed, std::size_t count, Vec3 one) {
            Hand hand(kCrate, ToolKind::Array);
            hand.settings.pattern = pattern;
            hand.settings.gap = 0.5f;
            hand.pull(kTop, to);
            hand.type(typed);
            QCOMPARE(hand.scene().size(), count + 1);
            QCOMPARE(hand.workspace.selection().size(), count);
            QVERIFY(hasBodyAt(hand, one));
        };
        check(ArrayPattern::Row, {4.4f, 1.0f, 0.1f}, "", 4, {4.5f, 0.5f, 0.0f});
        check(ArrayPattern::Row, {0.0f, 1.0f, -2.0f}, "10", 10, {0.0f, 0.5f, -13.5f});
        check(ArrayPattern::Grid, {-3.0f, 1.0f, 1.5f}, "", 6, {-3.0f, 0.5f, 1.5f});
        check(ArrayPattern::Stack, {0.0f, 4.0f, 0.0f}, "", 4, {0.0f, 3.5f, 0.0f});
        check(ArrayPattern::Stack, {3.0f, 2.0f, 0.0f}, "4", 10, {2.25f, 3.5f, 0.0f});
        check(ArrayPattern::Circle, {3.0f, 0.0f, 0.0f}, "4", 4, {3.0f, 0.5f, 3.0f});
    }

    void copiesTakeTheirJointsAlongAndASillyCountIsRefused()
    {
        Hand hand(QString(kCrate) + ", {'id': 'pin', 'position': [0, 3, 0], 'joint': {'type': 'hinge', 'a': 'crate'}}",
                  ToolKind::Array);
        const Vec3 grip(0.3f, 1.0f, 0.3f);
        hand.pull(grip, grip + 1.3f * kZ);
        hand.type("2.5");
        QVERIFY(hand.reports.size() == 1 && hand.undoSteps() == 0);
        hand.drag(grip, grip + 1.3f * kZ);
        QCOMPARE(hand.object("pin2").joint->a, "crate2");
        VERIFY_NEAR(hand.object("pin2").position, Vec3(0.0f, 3.0f, 1.25f), 1e-5);
        QVERIFY(scene::parseScene(hand.text(), {}));

        hand.settings.pattern = ArrayPattern::Grid;
        for (const char* side : {"2", "100"}) { // 4 objects become 16, and then would become 160,000
            hand.pull(grip, grip + Vec3(3.0f, 0.0f, -3.0f));
            hand.type(side);
        }
        QVERIFY(hand.reports.size() == 2 && hand.scene().size() == 1 + 16);
    }

    void aDraggedArrayOfAnArrayStopsAtTenThousandObjects()
    {
        Hand hand(kCrate, ToolKind::Array);
        hand.pull(kTop, kTop - 2.0f * kZ);
        hand.type("625");
        hand.settings.gap = -0.99f; // so that hundreds would fit
        hand.drag(kTop, kTop + Vec3(4.0f, 0.0f, 0.0f));
        QCOMPARE(hand.scene().size(), 1 + 16 * 625);
    }

    void twoClicksMakeAJointOfEveryType()
    {
        for (int type = 0; type <= static_cast<int>(JointType::Spring); ++type) {
            Hand hand(kPair, ToolKind::Joint);
            hand.settings.joint = static_cast<JointType>(type);
            hand.click({-0.3f, 2.3f, 0.5f});
            QCOMPARE(hand.label({2.0f, 2.0f, 0.5f}), "to post");
            hand.click({2.03f, 2.03f, 0.5f}); // near the middle of the face
            const scene::Joint joint = *hand.selected().joint;
            QVERIFY(joint.type == hand.settings.joint && joint.a == "door" && joint.b == "post");
            VERIFY_NEAR(hand.selected().position, Vec3(2.0f, 2.0f, 0.5f), 1e-5);
            QVERIFY(joint.type != JointType::Hinge || joint.axis == kZ);
            QVERIFY(joint.type != JointType::Spring || glm::distance(joint.anchorA, {-0.3f, 0.3f, 0.5f}) < 1e-3f);

            hand.workspace.select({"door", "post"});
            addJoint(hand.workspace, joint.type, {});
            QCOMPARE(hand.selected().position, Vec3(1.0f, 2.0f, 0.0f));
            QCOMPARE(hand.reports, QStringList());
        }
    }

    void aPartIsJoinedAndMovedByItsMiddleHoweverFarItsOriginIs()
    {
        const test::Scratch scratch;
        const TriangleMesh brick = test::brickMesh({2.0f, 2.0f, 1.0f});
        const Vec3 middle(0.0f, 2.0f, 0.0f);
        const Vec3 shift = middle - Vec3(5.0f, 0.0f, 0.0f) - brick.bounds().center();
        const auto file = scratch.write("part.obj", test::objText(test::moved(brick, {shift})));
        Hand hand(QString("{'id': 'part', 'position': [5, 0, 0], 'body': {},"
                          " 'shape': {'type': 'mesh', 'file': '%1', 'collider': 'hull'}}")
                      .arg(file.c_str()),
                  ToolKind::Joint);
        VERIFY_NEAR(pivotOf(hand.workspace, {}, {"part"}).position, middle, 1e-4);
        hand.click({0.03f, 2.03f, 0.5f});
        hand.click({0.03f, 2.03f, 0.5f});
        VERIFY_NEAR(hand.selected().position, middle + 0.5f * kZ, 1e-4);
        QVERIFY(hand.workspace.view().bounds({}, {hand.selected().id}).max.x < 1.0f);

        hand.workspace.select({"part"});
        addJoint(hand.workspace, JointType::Hinge, {});
        VERIFY_NEAR(hand.selected().position, middle, 1e-4);
        hand.workspace.select({"part"});
        addJoint(hand.workspace, JointType::Spring, {});
        VERIFY_NEAR(hand.workspace.view().jointFrames({}, hand.selected().id)[0].position, middle, 1e-4);
    }

    void aNewSpringHoldsUpABodyOfAnyMass()
    {
        for (const char* body : {"{}", "{'mass': 0.01}"}) {
            Hand hand(QString("{'id': 'bob', 'position': [0, 9, 0], 'shape': {}, 'body': %1}").arg(body));
            hand.workspace.select({"bob"});
            addJoint(hand.workspace, JointType::Spring, {});
            const float length = hand.selected().position.y - 9.0f;
            hand.run(1);
            const float sag = hand.motion("bob").mass * 9.81f / hand.selected().joint->stiffness;
            VERIFY_NEAR(sag, 0.2 * length, 0.1 * length);
        }
    }

    void aNewFloorLeavesTheBounceToWhatLandsOnIt()
    {
        Hand hand("{'id': 'ball', 'position': [0, 0.51, 0], 'shape': {'type': 'sphere'}, 'material': 'rubber',"
                  " 'body': {'velocity': [0, -10, 0]}}, {'id': 'crate', 'position': [2, 0.51, 0], 'shape': {},"
                  " 'body': {'velocity': [0, -10, 0]}}");
        QVERIFY(hand.workspace.submit(scene::removeObjects(hand.scene(), {"floor"}), {}));
        addFloor(hand.workspace);
        hand.run(2);
        VERIFY_NEAR(hand.motion("ball").velocity.y, 8.0, 0.6);
        VERIFY_NEAR(hand.motion("crate").velocity.y, 0.0, 0.1);
    }

    void aJointNeedsSomethingThatMoves()
    {
        Hand hand(kRamp, ToolKind::Joint);
        hand.click({0.0f, 2.1f, 0.0f});
        QVERIFY(hand.toolbox.cancel() && !hand.toolbox.cancel());
        hand.drag({0.0f, 2.1f, 0.0f}, {0.0f, 5.5f, 0.0f});
        QVERIFY(hand.reports.size() == 1 && hand.undoSteps() == 0);
        QCOMPARE(hand.workspace.problems().size(), 1);
        QVERIFY(hand.workspace.setValue("ramp.body.type", "dynamic"));
        QCOMPARE(hand.workspace.problems().size(), 0);
    }

    void handlesSetAHingesLimitsAndAxis()
    {
        Hand hand("{'id': 'bob', 'position': [0, 1, 0], 'shape': {'type': 'sphere', 'radius': 0.2}, 'body': {}},"
                  "{'id': 'pin', 'position': [0, 3, 0], 'joint': {'type': 'hinge', 'a': 'bob'}}");
        hand.workspace.select({"pin"});
        const Vec3 pivot(0.0f, 3.0f, 0.0f);
        const float pixel = hand.lens().pixelAt(pivot);
        const auto onDial = [&](float degrees) {
            return pivot - 70.0f * pixel * (glm::angleAxis(glm::radians(degrees), kZ) * kUp);
        };
        hand.drag(onDial(45.0f), onDial(20.0f));
        hand.click(onDial(-45.0f));
        hand.type("-pi/2 rad");
        QCOMPARE(hand.object("pin").joint->limits, Vec2(-90.0f, 20.0f));

        // The bob stops where the knob is drawn.
        hand.workspace.setValue("world.gravity", Vec3(20.0f, -5.0f, 0.0f));
        hand.run(120);
        VERIFY_NEAR(glm::normalize(hand.seen("bob").position - pivot), glm::normalize(onDial(20.0f) - pivot), 0.01);
        hand.workspace.stop();

        hand.drag(pivot + 100.0f * pixel * kZ, pivot + Vec3(98.0f * pixel, 0.0f, 0.0f));
        QCOMPARE(hand.object("pin").joint->axis, Vec3(1.0f, 0.0f, 0.0f));
        QCOMPARE(hand.undoSteps(), 4);
    }

    void theTapeGoesFromCornerToCornerAndFollowsBodies()
    {
        Hand hand("{'id': 'slab', 'position': [0, 2, 0], 'shape': {'size': [3, 4, 1]}},"
                  "{'id': 'puck', 'position': [3, 3, 0], 'shape': {}, 'body': {}}",
                  ToolKind::Measure);
        hand.click({-1.47f, 0.03f, 0.5f});
        hand.click({1.47f, 3.97f, 0.5f});
        QCOMPARE(hand.label({}), "5 m\nx 3 m   y 4 m");
        hand.drag({1.47f, 3.97f, 0.5f}, {2.53f, 3.47f, 0.5f});
        QVERIFY2(hand.label({}).endsWith("y 0.5 m"), qPrintable(hand.label({})));
        hand.run(120);
        VERIFY_NEAR(hand.label({}).section(' ', 0, 0).toDouble(), std::sqrt(10.0), 0.02);
        QCOMPARE(hand.undoSteps(), 0);
    }
};

TUMBLE_TEST(BuildingToolsTest)

} // namespace tumble::editor

#include "building_tools_test.moc"
