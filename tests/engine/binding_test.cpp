#include "core/scene/property_path.h"
#include "tests/assets/meshes.h"
#include "tests/engine/run.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::engine;
using namespace tumble::test;

namespace {

const std::string kFloor = R"({"id": "floor", "shape": {"type": "plane"}},)";
const std::string kWeightless = R"("gravity": [0, 0, 0])";
const std::string kBall = R"({"id": "ball", "shape": {"type": "sphere"}, "body": {"velocity": [2, 0, 0]}})";
const std::string kPendulum = R"(
    {"id": "bob", "position": [1, 0, 0], "shape": {"type": "sphere", "radius": 0.1}, "body": {"mass": 1}},
    {"id": "pivot", "joint": {"type": "hinge", "a": "bob"}})";

} // namespace

class BindingTest : public QObject {
    Q_OBJECT

private slots:
    void tuningLeavesTheMotionAlone()
    {
        Run run(kBall);
        run.advance(1.0);
        for (const char* edit : {"ball.material.friction=0.1", "ball.body.mass=3", "ball.shape.radius=2", "ball.name=B",
                                 "ball.scale=1,2,1", "world.sleep=false"}) {
            run.set(edit);
            VERIFY_NEAR(run.position("ball"), Vec3(2.0f, -0.5f * kGravity, 0.0f), 1e-3);
            VERIFY_NEAR(run.velocity("ball"), Vec3(2.0f, -kGravity, 0.0f), 1e-3);
        }
        VERIFY_NEAR(run.number("ball.mass"), 3.0, 1e-6);
    }

    void editingPositionOrVelocitySetsJustThat()
    {
        Run run(kBall);
        run.advance(1.0);
        run.set("ball.position.y=7");
        run.set("ball.body.velocity.z=3");
        VERIFY_NEAR(run.position("ball"), Vec3(2.0f, 7.0f, 0.0f), 1e-3);
        VERIFY_NEAR(run.velocity("ball"), Vec3(2.0f, -kGravity, 3.0f), 1e-3);
        run.apply(*resetFor("ball.body.velocity.y"));
        VERIFY_NEAR(run.velocity("ball"), Vec3(2.0f, 0.0f, 3.0f), 1e-3);
        QVERIFY(!resetFor("ball.material.friction"));
    }

    void aNamedMaterialReachesItsUsersWhileRunning()
    {
        Run run(kFloor + R"({"id": "puck", "position": [0, 0.1, 0], "shape": {"type": "box", "size": [1, 0.2, 1]},
                             "body": {"velocity": [10, 0, 0]}, "material": "ice"})");
        run.apply(scene::changeMaterial(run->scene(), "ice", scene::Material{.friction = 0.0f}));
        run.advance(0.5);
        VERIFY_NEAR(run.velocity("puck").x, 10.0, 0.01);
        run.apply(scene::changeMaterial(run->scene(), "ice", scene::Material{.friction = 0.6f}));
        run.advance(0.5);
        VERIFY_NEAR(run.velocity("puck").x, 10.0 - 0.6 * kGravity * 0.5, 0.06);
    }

    void aCompoundTurnsAboutItsCentreOfMassAndReportsItsOrigins()
    {
        Run run(R"({"id": "bar", "body": {"angularVelocity": [0, 0, 3.14159265]}, "children": [
                     {"id": "near", "position": [1, 0, 0], "shape": {"type": "box"}},
                     {"id": "holder", "position": [2, 0, 0], "children": [
                       {"id": "far", "position": [1, 0, 0], "shape": {"type": "box"}}]}]})",
                kWeightless);
        VERIFY_NEAR(run.number("bar.mass"), 2000.0, 0.01);
        run.advance(1.0);
        VERIFY_NEAR(run.position("bar"), Vec3(4.0f, 0.0f, 0.0f), 0.01);
        VERIFY_NEAR(run.position("far"), Vec3(1.0f, 0.0f, 0.0f), 0.01);
        VERIFY_NEAR(run.velocity("far"), Vec3(0.0f, -kPi, 0.0f), 0.02);
        run.remove("holder");
        VERIFY_NEAR(run.number("bar.mass"), 1000.0, 0.01);
        VERIFY_NEAR(run.position("bar"), Vec3(4.0f, 0.0f, 0.0f), 0.01);
    }

    void collidersFollowAShearedAndMirroredParent()
    {
        // A unit cube on its edge, stretched 3 times upward: a ridge 3 × √½ high.
        Run run(R"({"id": "group", "scale": [-2, 3, 1], "children": [
                     {"id": "ridge", "position": [1, 0, 0], "rotation": [0, 0, 45], "shape": {"type": "box"}, "body": {}}]})");
        const std::optional<physics::Hit> hit = run->world().castRay({-2.1f, 10.0f, 0.0f}, {0.0f, -1.0f, 0.0f}, 20.0f);
        QVERIFY(hit);
        VERIFY_NEAR(hit->position.y, 3.0 * (std::sqrt(0.5) - 0.05), 2e-3);
        VERIFY_NEAR(run.number("ridge.mass"), 6000.0, 1.0);
    }

    void equalShapesShareOneCollider()
    {
        Run run(R"({"id": "a", "rotation": [10, 20, 30], "shape": {"type": "sphere"}, "body": {}},
                   {"id": "b", "position": [5, 0, 0], "shape": {"type": "sphere"}},
                   {"id": "c", "position": [9, 0, 0], "shape": {"type": "sphere", "radius": 0.6}})");
        const auto shape = [&run](Key key) { return run->binding().bodies().at(key).def.colliders.at(0).shape; };
        QVERIFY(shape(0) == shape(1) && shape(1) != shape(2));
    }

    void undoingADeletionBringsBackBodyAndJointWhereTheyWere()
    {
        Run run(kPendulum);
        run.advance(0.3);
        const Motion before = run->motion("bob");
        const scene::Edit removal = run.remove("bob");
        run.advance(0.5);
        QCOMPARE(run->world().statistics().bodies, 0);
        run.apply(removal.inverse());
        VERIFY_NEAR(run.position("bob"), before.pose.position, 1e-6);
        VERIFY_NEAR(run.velocity("bob"), before.velocity, 1e-6);
        run.advance(2.0);
        VERIFY_NEAR(glm::length(run.position("bob")), 1.0, 2e-3);
    }

    void aJointAddedDuringARunJoinsTheBodiesWhereTheyAre()
    {
        using scene::JointType;
        for (const JointType type :
             {JointType::Ball, JointType::Hinge, JointType::Fixed, JointType::Distance, JointType::Spring}) {
            Run run(
                R"({"id": "left", "shape": {"type": "box"}, "body": {"velocity": [0, 3, 0], "angularVelocity": [1, 0, 0]}},
                       {"id": "right", "position": [2, 0, 0], "shape": {"type": "box"}, "body": {"velocity": [2, 0, 0]}})",
                kWeightless);
            run.advance(1.0);
            for (const char* halt :
                 {"left.body.velocity=[0,0,0]", "left.body.angularVelocity=[0,0,0]", "right.body.velocity=[0,0,0]"}) {
                run.set(halt);
            }
            const scene::Joint joint{.type = type, .a = "left", .b = "right"};
            run.apply(scene::addObjects(run->scene(), {{.id = "link", .position = {1, 0, 0}, .joint = joint}}));
            run.advance(0.2);
            run.set("link.joint.breakForce=1e9");
            run.apply(run.remove("link").inverse());
            run.advance(0.2);
            VERIFY_NEAR(run.position("left"), Vec3(0, 3, 0), 1e-3);
            VERIFY_NEAR(run.position("right"), Vec3(4, 0, 0), 1e-3);
            VERIFY_NEAR(run.up("left"), Vec3(0.0f, std::cos(1.0f), std::sin(1.0f)), 1e-3);

            // They are joined: the two share the momentum of one, or the spring pulls.
            run.set("right.body.velocity=[0.4,-0.3,0]");
            run.advance(0.5);
            QVERIFY(glm::dot(run.velocity("left"), Vec3(0.8f, -0.6f, 0.0f)) >
                    (type == JointType::Spring ? 0.005f : 0.2f));
        }
    }

    void aRetargetedPivotStaysPutAndCatchesTheOtherBodyWhereItIs()
    {
        Run run(kPendulum +
                R"(, {"id": "stone", "position": [-3, 0, 0], "shape": {"type": "sphere", "radius": 0.1}, "body": {}})");
        run.advance(0.5);
        const float reach = glm::length(run.position("stone"));
        QVERIFY(reach > 3.2f);
        run.set("pivot.joint.a=stone");
        run.advance(1.0);
        VERIFY_NEAR(glm::length(run.position("stone")), reach, 5e-3);
    }

    void undoingAJointsDeletionRestoresTheOriginalHoweverTheBodyHasMoved()
    {
        Run run(kPendulum);
        const scene::Edit removal = run.remove("pivot");
        run.advance(0.3);
        run.apply(removal.inverse());
        run.advance(2.0);
        VERIFY_NEAR(glm::length(run.position("bob")), 1.0, 2e-3);
    }

    void aNewObjectWithAFreedIdStartsWhereItIsPut()
    {
        Run run(kBall);
        const scene::Object twin = *run->scene().find("ball");
        run.advance(1.0);
        run.remove("ball");
        run.apply(scene::addObjects(run->scene(), {twin}));
        VERIFY_NEAR(run.position("ball"), Vec3(0.0f), 1e-6);
    }

    void aBrokenJointWarnsAndStaysBrokenUntilItIsRetuned()
    {
        Run run(kPendulum);
        run.set("pivot.joint.breakForce=5");
        run.advance(0.5);
        QVERIFY(run->takeWarnings().at(0).starts_with("pivot: the joint broke"));
        run.set("bob.material.friction=0.2");
        run.apply(run.remove("bob").inverse());
        QCOMPARE(run.number("pivot.broken"), 1.0);
        run.set("pivot.joint.breakForce=null");
        QCOMPARE(run.number("pivot.broken"), 0.0);
    }

    void limitsAreInDegreesAboutTheAxisInTheJointsFrame()
    {
        // Turned about Y, the joint's X is the world's −Z, so a fall is a positive turn.
        Run run(
            R"({"id": "bob", "position": [1, 0, 0], "rotation": [20, 30, 40], "shape": {"type": "sphere", "radius": 0.1}, "body": {}},
                   {"id": "post", "position": [0, -3, 0], "rotation": [0, 50, 0], "shape": {"type": "box"}},
                   {"id": "pivot", "rotation": [0, 90, 0],
                    "joint": {"type": "hinge", "a": "bob", "b": "post", "axis": [2, 0, 0], "limits": [-10, 30]}})");
        run.advance(3.0);
        VERIFY_NEAR(run.number("pivot.angle"), 30.0, 0.3);
        VERIFY_NEAR(run.position("bob"), Vec3(std::sqrt(0.75f), -0.5f, 0.0f), 0.01);
    }

    void aSpringRestsAtItsLengthAsPlacedBetweenItsAnchors()
    {
        Run run(R"({"id": "load", "position": [0, -2, 0], "shape": {"type": "box"}, "body": {"mass": 2}},
                   {"id": "spring", "position": [0, 1, 0], "joint": {"type": "spring", "a": "load",
                    "anchorA": [0, 0.5, 0], "anchorB": [0, -0.25, 0], "stiffness": 200, "damping": 40}})",
                R"("sleep": false)");
        run.advance(3.0);
        VERIFY_NEAR(run.number("spring.distance"), 2.25 + 2.0 * kGravity / 200.0, 2e-3);
    }

    void sensorsReportAndLayersLetThrough()
    {
        Run run(kBall + R"(, {"id": "gate", "position": [2, 0, 0], "shape": {"type": "box", "sensor": true}},
                             {"id": "veil", "position": [4, 0, 0], "shape": {"type": "box", "collidesWith": [2]}})",
                kWeightless);
        run.advance(1.0);
        QCOMPARE(run.number("gate.overlaps"), 1.0);
        run.advance(2.0);
        QCOMPARE(run.number("gate.overlaps"), 0.0);
        VERIFY_NEAR(run.position("ball").x, 6.0, 1e-3);
    }

    void whatCannotBeSimulatedIsRefusedByObjectAndField()
    {
        scene::Document document = documentOf(kFloor + R"(
            {"id": "cart", "body": {"type": "static"}, "children": [{"id": "deck", "shape": {"type": "plane"}}]},
            {"id": "rock", "shape": {"type": "hull", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}})");
        const std::vector<scene::ObjectPtr> before = document.scene().objects();
        ShapeLibrary library;
        for (const auto& [assignment, place] : std::map<std::string, std::string>{
                 {"cart.body.type=dynamic", "deck.shape.type: "},
                 {"rock.shape.points=[[0,0,0],[1,0,0],[0,1,0],[1,1,0]]", "rock.shape.points: "},
                 {R"(rock.shape={"type": "mesh", "file": "gone.obj"})", "rock.shape.file: "}}) {
            const auto refused =
                applyChecked(document, must(scene::editFromAssignment(document.scene(), assignment)), library);
            QVERIFY2(!refused && refused.error().message.starts_with(place), assignment.c_str());
            QVERIFY(document.scene().objects() == before);
        }
    }

    void aDynamicMeshWarnsOfWhatItsColliderMisses()
    {
        const Scratch scratch;
        scratch.write("cup.obj", objText(cupMesh(0.4f, 0.6f, 0.05f)));
        scratch.write("brick.obj", objText(brickMesh(Vec3(1.0f))));
        const scene::Document document = documentOf(R"(
            {"id": "loose", "shape": {"type": "mesh", "file": "cup.obj", "maxHulls": 2}, "body": {}},
            {"id": "kept", "shape": {"type": "mesh", "file": "cup.obj", "quality": 0}, "body": {}},
            {"id": "fixed", "shape": {"type": "mesh", "file": "cup.obj"}},
            {"id": "chosen", "shape": {"type": "mesh", "file": "cup.obj", "collider": "hull"}, "body": {}},
            {"id": "bare", "shape": {"type": "mesh", "file": "cup.obj", "collider": "triangles"}, "body": {}},
            {"id": "brick", "shape": {"type": "mesh", "file": "brick.obj"}, "body": {}})",
                                                    {}, scratch.path());
        ShapeLibrary library;
        const Warnings warnings = must(checkScene(document.scene(), library));
        QCOMPARE(warnings.size(), 2U);
        QVERIFY(warnings[0].starts_with("loose.shape.maxHulls: "));
        QVERIFY(warnings[1].starts_with("bare.shape.collider: "));
    }
};

TUMBLE_TEST(BindingTest)
#include "binding_test.moc"
