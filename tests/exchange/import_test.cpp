#include "tests/assets/meshes.h"
#include "tests/exchange/importing.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::test;
using exchange::Imported;

namespace {

/// A node whose extension has these members.
std::string node(const std::string& members, const std::string& physics)
{
    return '{' + members + ", 'extensions': {'KHR_physics_rigid_bodies': {" + physics + "}}}";
}

const std::string kBall = "'collider': {'geometry': {'shape': 0}}";
const std::string kShapes = R"('shapes': [{'type': 'sphere', 'sphere': {'radius': 0.1}}, {'type': 'plane'},
    {'type': 'cylinder', 'cylinder': {'height': 3, 'radiusTop': 1, 'radiusBottom': 0}},
    {'type': 'capsule', 'capsule': {'height': 2}}, {'type': 'torus'}])";
const std::string kHinge = "{'linearAxes': [0, 1, 2], 'min': 0, 'max': 0}, {'angularAxes': [1, 2], 'min': 0, 'max': 0}";
const std::string kRail = "{'linearAxes': [0, 2], 'min': 0, 'max': 0}, {'angularAxes': [0, 1, 2], 'min': 0, 'max': 0}";

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    /// Its one mesh is a unit cube from the origin. With no scene, every node that has no parent is shown.
    std::filesystem::path gltf(const std::vector<std::string>& nodes, const std::string& tables = {},
                               const std::string& more = {}, bool coreShapes = false) const
    {
        const TriangleMesh cube = brickMesh(Vec3(1.0f));
        scratch_.write("cube.bin", std::string(reinterpret_cast<const char*>(cube.vertices.data()), 96) +
                                       std::string(reinterpret_cast<const char*>(cube.triangles.data()), 144));
        std::string list;
        for (const std::string& text : nodes) {
            list += list.empty() ? "" : ", ";
            list += text;
        }
        const std::string shapes = coreShapes ? "}, " + kShapes : ", 'KHR_implicit_shapes': {" + kShapes + "}}";
        return scratch_.write("level.gltf", json("{" + more + "'asset': {'version': '2.0'}, 'nodes': [" + list + R"(],
            'meshes': [{'name': 'cube', 'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}],
            'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 8, 'type': 'VEC3'},
                          {'bufferView': 1, 'componentType': 5125, 'count': 36, 'type': 'SCALAR'}],
            'bufferViews': [{'buffer': 0, 'byteLength': 96}, {'buffer': 0, 'byteOffset': 96, 'byteLength': 144}],
            'buffers': [{'byteLength': 240, 'uri': 'cube.bin'}],
            'extensions': {'KHR_physics_rigid_bodies': {)" +
                                                 tables + "}" + shapes + "}"));
    }

    /// A ball of 2 kg that is joined to the world at the origin. Either may hold the joint's own node.
    Imported jointed(const std::string& ball, const std::string& definition, bool ownOnBall = false) const
    {
        const std::string body = "'motion': {'mass': 2}, " + kBall;
        const auto joint = [](int other) {
            return "'joint': {'joint': 0, 'connectedNode': " + std::to_string(other) + "}";
        };
        return must(importFile(gltf({node("'name': 'ball', " + ball, ownOnBall ? body + ", " + joint(1) : body),
                                     ownOnBall ? "{'name': 'post'}" : node("'name': 'post'", joint(0))},
                                    "'physicsJoints': [{" + definition + "}]")));
    }

private slots:
    void aLevelKeepsItsHierarchyAndSharesItsMeshes()
    {
        const std::filesystem::path file = gltf({
            "{'name': 'room', 'translation': [0, 5, 0], 'rotation': [0, 0.70710678, 0, 0.70710678], 'children': [1, "
            "2]}",
            "{'name': 'crate.001', 'mesh': 0, 'translation': [3, 0, 0]}",
            "{'name': 'world', 'mesh': 0, 'scale': [1, 2, 1]}",
            "{'name': 'off', 'mesh': 0, 'scale': [0, 0, 0]}",
        });
        const Imported imported = must(importFile(file));
        const scene::Scene scene = documentOf(imported).scene();
        QCOMPARE(imported.triangles, 24U);
        VERIFY_NEAR(imported.bounds.size(), Vec3(1.0f, 2.0f, 4.0f), 1e-5);
        QCOMPARE(scene.size(), 4U);
        QCOMPARE(scene.find("crate_001")->name, std::string("crate.001"));
        QCOMPARE(scene.find("crate_001")->parent, std::string("room"));
        QVERIFY(scene.find("crate_001")->shape == scene.find("world2")->shape);
        VERIFY_NEAR(scene.placement("crate_001").pose.position, Vec3(0.0f, 5.0f, -3.0f), 1e-5);

        Run dropped(documentOf(must(importFile(file, true))));
        VERIFY_NEAR(dropped.number("level.mass"), 3000.0, 1.0);
    }

    void theGroupsOfOneSolidStayTogether()
    {
        std::string text = objText(brickMesh(Vec3(1.0f)));
        text.insert(text.rfind("f "), "o lid\n");
        QCOMPARE(must(importFile(scratch_.write("groups.obj", "o box\n" + text))).part.objects.size(), 1U);

        const auto objectsOf = [this](const std::string& name, const TriangleMesh& mesh, std::size_t firstGroup) {
            std::string groups = objText(mesh);
            std::size_t at = groups.find("f ");
            for (std::size_t face = 0; face < firstGroup; ++face) {
                at = groups.find("f ", at + 1);
            }
            groups.insert(at, "o second\n");
            return must(importFile(scratch_.write(name, "o first\n" + groups))).part.objects.size();
        };
        const TriangleMesh brick = brickMesh(Vec3(0.5f));
        QCOMPARE(objectsOf("tank.obj", joined(flipped(brick), ballMesh(1.0f)), 12), 1U);
        QCOMPARE(objectsOf("apart.obj", joined(brick, ballMesh(1.0f, Vec3(5.0f))), 12), 3U);
        QCOMPARE(objectsOf("room.obj", joined(brick, flipped(ballMesh(1.0f))), 12), 3U);
        TriangleMesh holed = ballMesh(1.0f);
        holed.triangles.pop_back();
        QCOMPARE(objectsOf("holed.obj", holed, 3000), 1U);
    }

    void motionIsInTheNodesOwnAxes_data()
    {
        QTest::addColumn<bool>("coreShapes");
        QTest::newRow("KHR_implicit_shapes") << false;
        QTest::newRow("core shapes") << true;
    }

    void motionIsInTheNodesOwnAxes()
    {
        QFETCH(bool, coreShapes);
        const std::string turned = "'rotation': [0, 0, 0.70710678, 0.70710678]";
        const Imported imported = must(importFile(gltf(
            {node("'name': 'shot', " + turned,
                  "'motion': {'linearVelocity': [2, 0, 0], 'angularVelocity': [0, 3, 0]}, " + kBall),
             node("'name': 'lift', 'translation': [9, 0, 0]", "'motion': {'mass': 0, 'linearVelocity': [0, 1, 0]}"),
             node("'name': 'funnel', 'translation': [20, 0, 0]",
                  "'motion': {}, 'collider': {'geometry': {'shape': 2}}"),
             node("'name': 'pill', 'translation': [30, 0, 0]", "'motion': {}, 'collider': {'geometry': {'shape': 3}}")},
            {}, {}, coreShapes)));
        QVERIFY(imported.warnings.empty());
        Run run(documentOf(imported));
        VERIFY_NEAR(run.velocity("shot"), Vec3(0.0f, 2.0f, 0.0f), 1e-5);
        VERIFY_NEAR(run->motion("shot").angularVelocity, Vec3(-3.0f, 0.0f, 0.0f), 1e-5);
        VERIFY_NEAR(run.number("shot.mass"), 4.0 / 3.0 * kPi, 1e-3);
        VERIFY_NEAR(run.number("funnel.mass"), 1000.0 * kPi, 50.0);
        VERIFY_NEAR(run.number("pill.mass"), 1000.0 * kPi * 0.0625 * (2.0 + 1.0 / 3.0), 1.0);
        run.advance(1.0);
        VERIFY_NEAR(run.position("lift"), Vec3(9.0f, 1.0f, 0.0f), 1e-4);
    }

    void onlyCollidersCollideAndAMeshIsInItsCollidersSpace()
    {
        const auto ball = [](const std::string& id, const std::string& x) {
            return node("'name': '" + id + "', 'translation': [" + x + ", 4, 0.5]", "'motion': {}, " + kBall);
        };
        Run run(documentOf(must(importFile(
            gltf({node("'name': 'floor'", "'collider': {'geometry': {'shape': 1}}"), "{'name': 'decor', 'mesh': 0}",
                  node("'name': 'stack', 'translation': [5, 0, 0]", "'collider': {'geometry': {'node': 7}}"),
                  node("'name': 'zone', 'translation': [9, 0, 0]",
                       "'trigger': {'geometry': {'node': 1, 'convexHull': true}}"),
                  ball("a", "0.5"), ball("b", "5.5"), ball("c", "9.5"),
                  "{'mesh': 0, 'translation': [70, 0, 0], 'children': [8]}", "{'mesh': 0, 'translation': [0, 1.5, 0]}"},
                 {}, "'scenes': [{'nodes': [0, 1, 2, 3, 4, 5, 6]}], ")))));
        run.advance(1.5);
        VERIFY_NEAR(Vec3(run.position("a").y, run.position("b").y, run.position("c").y), Vec3(0.1f, 2.6f, 0.1f), 0.005);
        QVERIFY(run->scene().find("zone")->shape->sensor && !run->scene().find("stack")->look->visible);
    }

    void filtersFollowTheSubsetRuleAndMaterialsBounce()
    {
        const auto ball = [](const std::string& id, int number) {
            const std::string digit = std::to_string(number);
            return node("'name': '" + id + "', 'translation': [" + digit + ", 1.1, 0]",
                        "'motion': {}, 'collider': {'geometry': {'shape': 0}, 'collisionFilter': " + digit + "}");
        };
        Run run(documentOf(must(importFile(
            gltf({node("'name': 'floor'",
                       "'collider': {'geometry': {'shape': 1}, 'collisionFilter': 0, 'physicsMaterial': 0}"),
                  ball("listed", 1), ball("partlyListed", 2), ball("refusing", 3)},
                 R"('physicsMaterials': [{'restitution': 0.5, 'restitutionCombine': 'maximum'}], 'collisionFilters': [
                {'collisionSystems': ['land'], 'collideWithSystems': ['men', 'cars']}, {'collisionSystems': ['men']},
                {'collisionSystems': ['men', 'ghosts']}, {'collisionSystems': ['cars'], 'notCollideWithSystems': ['land']}])")))));
        run.advance(1.5 * std::sqrt(2.0 / kGravity)); // the top of the first bounce
        VERIFY_NEAR(run.position("listed").y, 0.1 + 0.25, 0.01);
        QVERIFY(run.position("partlyListed").y < -1.0f && run.position("refusing").y < -1.0f);
    }

    void aDriveTurnsTheConnectedNodeToItsLimit_data()
    {
        QTest::addColumn<bool>("ownOnBall");
        QTest::newRow("connected to the ball") << false;
        QTest::newRow("connected to the world") << true;
    }

    void aDriveTurnsTheConnectedNodeToItsLimit()
    {
        QFETCH(bool, ownOnBall);
        const Imported imported =
            jointed("'rotation': [0.09983342, 0, 0, 0.99500417]", // 0.2 rad
                    "'limits': [" + kHinge + R"(, {'angularAxes': [0], 'min': -0.3, 'max': 1}], 'drives': [
                {'type': 'angular', 'mode': 'force', 'axis': 0, 'velocityTarget': 2, 'damping': 900, 'maxForce': 50}])",
                    ownOnBall);
        QVERIFY(imported.warnings.empty());
        Run run(documentOf(imported));
        const float sign = ownOnBall ? -1.0f : 1.0f;
        run.advance(0.2);
        VERIFY_NEAR(run->motion("ball").angularVelocity, Vec3(2.0f * sign, 0.0f, 0.0f), 1e-3);
        run.advance(1.0);
        VERIFY_NEAR(run.up("ball"), Vec3(0.0f, std::cos(1.0f), sign * std::sin(1.0f)), 2e-3);
    }

    void aBallHangsWhereItsJointSays_data()
    {
        QTest::addColumn<QString>("definition");
        QTest::addColumn<float>("height");
        const QString rail = "'limits': [" + QString::fromStdString(kRail);
        QTest::newRow("slider") << rail + ", {'linearAxes': [1], 'min': -1.5}]" << -1.5f;
        QTest::newRow("sprung slider") << rail + R"(], 'drives': [{'type': 'linear', 'mode': 'force', 'axis': 1,
            'positionTarget': -2, 'stiffness': 200, 'damping': 40}])"
                                       << -2.0f - 2.0f * kGravity / 200.0f;
        QTest::newRow("cord") << "'limits': [{'linearAxes': [0, 1, 2], 'max': 3}]" << -3.0f;
        QTest::newRow("spring")
            << "'limits': [{'linearAxes': [0, 1, 2], 'min': 1, 'max': 1, 'stiffness': 100, 'damping': 28}]"
            << -1.0f - 2.0f * kGravity / 100.0f;
    }

    void aBallHangsWhereItsJointSays()
    {
        QFETCH(QString, definition);
        QFETCH(float, height);
        const Imported imported = jointed("'translation': [0, -1, 0]", definition.toStdString());
        QVERIFY(imported.warnings.empty());
        Run run(documentOf(imported));
        run.advance(2.0);
        VERIFY_NEAR(run.position("ball"), Vec3(0.0f, height, 0.0f), 2e-3);
    }

    void whatCannotBeCarriedIsListed()
    {
        const std::vector<std::string> warnings =
            must(
                importFile(gltf(
                    {node("'name': 'balloon'", "'motion': {'gravityFactor': -1}, " + kBall),
                     node("'name': 'loaded'", "'motion': {'centerOfMass': [0, 0.05, 0]}, " + kBall),
                     node("'name': 'true'", "'motion': {'mass': 5, 'inertiaDiagonal': [0.02, 0.02, 0.02]}, " + kBall),
                     node("'name': 'hollow'", "'motion': {'mass': 5, 'inertiaDiagonal': [0.03, 0.03, 0.03]}, " + kBall),
                     node("'name': 'ring'", "'collider': {'geometry': {'shape': 4}}"),
                     node("'name': 'puck'", "'joint': {'joint': 0, 'connectedNode': 0}")},
                    "'physicsJoints': [{'limits': [{'linearAxes': [1], 'min': 0, 'max': 0}]}]")))
                .warnings;
        QCOMPARE(warnings.size(), 5U);
        QVERIFY(warns(warnings, "gravity", "(balloon)") && warns(warnings, "centres of mass", "(loaded)"));
        QVERIFY(warns(warnings, "inertia", "(hollow)") && warns(warnings, "torus", "(ring)"));
        QVERIFY(warns(warnings, "joints", "(puck)"));
    }

    void badPhysicsIsRefusedAtItsPlace_data()
    {
        QTest::addColumn<QString>("physics");
        QTest::newRow("motion.mass: cannot be negative") << "'motion': {'mass': -1}";
        QTest::newRow("motion.mass: must be a number") << "'motion': {'mass': '7'}";
        QTest::newRow("motion.linearVelocity: must be 3 numbers") << "'motion': {'linearVelocity': [1]}";
        QTest::newRow("motion: must be an object") << "'motion': true";
        QTest::newRow("collider.geometry: is missing") << "'collider': {}";
        QTest::newRow("collider.geometry.shape: 9 is not an index") << "'collider': {'geometry': {'shape': 9}}";
        QTest::newRow("joint.connectedNode: -1 is not an index") << "'joint': {'connectedNode': -1}";
        QTest::newRow("joint.joint: 0 is not an index") << "'joint': {'connectedNode': 0, 'joint': 0}";
    }

    void badPhysicsIsRefusedAtItsPlace()
    {
        QFETCH(QString, physics);
        const std::filesystem::path file = gltf({node("'name': 'odd'", physics.toStdString())});
        const std::string message = importFile(file).error().message;
        const std::string place = ": nodes[0].extensions.KHR_physics_rigid_bodies.";
        QVERIFY2(message.starts_with(file.string() + place + QTest::currentDataTag()), message.c_str());
    }
};

TUMBLE_TEST(ImportTest)
#include "import_test.moc"
