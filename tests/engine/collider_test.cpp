#include "core/engine/scene_view.h"
#include "tests/assets/meshes.h"
#include "tests/engine/run.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::engine;
using namespace tumble::test;

namespace {

const std::string kFloor = R"({"id": "floor", "shape": {"type": "plane"}},)";

std::string inQuotes(const std::string& text)
{
    return '"' + text + '"';
}

} // namespace

class ColliderTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        scratch_.write("cup.obj", objText(cupMesh(0.4f, 0.6f, 0.05f)));
        scratch_.write("ring.obj", objText(torusMesh(0.5f, 0.15f)));
    }

    void aLooseCupHoldsABallUntilItIsMadeOneHull()
    {
        for (const auto& [collider, rest] : {std::pair{"auto", 0.05 + 0.15}, std::pair{"hull", 0.65 + 0.15}}) {
            Run run(sceneOf(
                kFloor +
                R"({"id": "ball", "position": [0.1, 1, 0], "shape": {"type": "sphere", "radius": 0.15}, "body": {}},
                {"id": "cup", "position": [0, 0.05, 0], "body": {}, "shape": {"type": "mesh", "file": "cup.obj", "collider": )" +
                inQuotes(collider) + "}}"));
            run.advance(2.0);
            VERIFY_NEAR(run.position("ball").y, rest, 0.01);
            VERIFY_NEAR(run.position("cup"), Vec3(0.0f, 0.05f, 0.0f), 0.01);
        }
    }

    void massAndInertiaAreTheMeshesWhateverCollides()
    {
        // A torus of radii R and r, here doubled by the scale: V = 2π²Rr², and I = m(R² + ¾r²) about its axis.
        const double mass = 1000.0 * 2.0 * kPi * kPi * 1.0 * 0.3 * 0.3;
        const double inertia = mass * (1.0 + 0.75 * 0.3 * 0.3);
        for (const std::string collider : {"decomposed", "hull", "primitive", "box", "sphere", "capsule", "cylinder"}) {
            Run run(sceneOf(R"({"id": "ring", "scale": [2, 2, 2], "body": {"angularVelocity": [0, 1, 0]},
                "shape": {"type": "mesh", "file": "ring.obj", "maxHulls": 3, "collider": )" +
                            inQuotes(collider) + "}}"));
            VERIFY_NEAR(run.number("ring.mass"), mass, 0.02 * mass);
            VERIFY_NEAR(run.number("world.energy.kinetic"), 0.5 * inertia, 0.01 * inertia);
        }
    }

    void aLongDragOfASizeKeepsOnlyTheCollidersInUse()
    {
        ShapeLibrary library;
        const auto ball = [&library](float radius) {
            return must(library.collider({.type = scene::ShapeType::Sphere, .radius = radius}, Mat3(1.0f), true));
        };
        const physics::ShapePtr used = ball(0.5f);
        const std::weak_ptr passed = ball(1.0f);
        for (int frame = 1; frame < 5 * 60 * 60; ++frame) {
            ball(1.0f + 0.001f * static_cast<float>(frame));
        }
        QVERIFY(passed.expired());
        QVERIFY(ball(0.5f) == used);
    }

    void aFittedPrimitiveFollowsAnUnevenScale()
    {
        Run run(sceneOf(
            kFloor + R"({"id": "cup", "position": [0, 0.3, 0], "scale": [1, -2, 3], "rotation": [180, 0, 0], "body": {},
            "shape": {"type": "mesh", "file": "cup.obj", "collider": "box"}})"));
        run.advance(2.0);
        VERIFY_NEAR(run.position("cup").y, 2.0 * 0.05, 0.005);
    }

    void eachHullIsDrawnInItsOwnColourOnceItIsMade()
    {
        const scene::Document document =
            sceneOf(R"({"id": "ring", "body": {}, "shape": {"type": "mesh", "file": "ring.obj", "maxHulls": 4}})");
        ShapeLibrary library;
        SceneView view(library);
        view.reset(document.scene());
        QCOMPARE(view.frame({}, {.collidersOnly = true}).instances.size(), 1U); // drawing does not wait for them
        must(library.hulls(*document.scene().find("ring")->shape));
        std::set<std::array<float, 3>> colors;
        for (const render::Instance& hull : view.frame({}, {.collidersOnly = true}).instances) {
            colors.insert({hull.color.r, hull.color.g, hull.color.b});
        }
        QCOMPARE(colors.size(), 4U);
    }

private:
    scene::Document sceneOf(const std::string& objects) const { return documentOf(objects, {}, scratch_.path()); }

    Scratch scratch_;
};

TUMBLE_TEST(ColliderTest)
#include "collider_test.moc"
