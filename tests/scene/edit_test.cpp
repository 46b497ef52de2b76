#include "core/scene/hierarchy.h"
#include "core/scene/property_path.h"
#include "tests/scene/scenes.h"

#include <glm/gtc/matrix_transform.hpp>

#include <random>

namespace tumble::scene {

class EditTest : public QObject {
    Q_OBJECT

    static Document cart()
    {
        return documentWith(R"(
            {"id": "axle", "joint": {"type": "hinge", "a": "hub"}},
            {"id": "cart", "body": {}, "children": [{"id": "hub", "shape": {}, "material": "oak"}]},
            {"id": "trailer", "body": {}, "joint": {"a": "trailer", "b": "cart"}},
            {"id": "floor", "shape": {"type": "plane"}})",
                            R"("materials": {"oak": {"density": 750}},)");
    }

private slots:
    void deletingABodyTakesItsJointsAndUndoPutsAllBackInPlace()
    {
        Document document = cart();
        const QString before = textOf(document);
        const Edit edit = removeObjects(document.scene(), {"cart"});
        QVERIFY(document.apply(edit));
        QCOMPARE(document.scene().size(), 2);
        QVERIFY(!document.scene().find("trailer")->joint);
        QVERIFY(document.apply(edit.inverse()));
        QCOMPARE(textOf(document), before);
    }

    void aRefusedEditChangesNothing()
    {
        Document document = cart();
        const Scene& scene = document.scene();
        const QString before = textOf(document);
        VERIFY_CONTAINS(errorOf(document.apply(moveObjects(scene, {"cart"}, "hub"))), "inside itself");
        VERIFY_CONTAINS(errorOf(document.apply(moveObjects(scene, {"floor"}, "hub"))), "floor.shape.type");
        VERIFY_CONTAINS(errorOf(document.apply({{{scene.find("hub"), nullptr}}})), "axle.joint.a");
        VERIFY_CONTAINS(errorOf(document.apply({{{scene.find("cart"), nullptr}}})), "children");
        VERIFY_CONTAINS(errorOf(document.apply(addObjects(scene, {{.id = "hub"}}))), "two objects");
        VERIFY_CONTAINS(errorOf(document.apply(changeWorld(scene, {.gravity = Vec3(NAN)}))), "world.gravity");
        VERIFY_CONTAINS(errorOf(document.apply(editAt(scene, "cart.name", "new")->inverse())), "has changed");
        QCOMPARE(textOf(document), before);
    }

    void changesNameWhatTheyReach()
    {
        Document document = cart();
        const Scene& scene = document.scene();
        const std::vector<std::string> hub{"hub"};
        QVERIFY(document.apply(*editAt(scene, "cart.body.mass", 3))->affected.empty());
        QCOMPARE(document.apply(*editAt(scene, "cart.position.x", 3))->affected, hub);
        QCOMPARE(document.apply(changeMaterial(scene, "oak", Material{.density = 700.0f}))->affected, hub);
        QVERIFY(document.apply(changeMaterial(scene, "oak", std::nullopt)));
        QCOMPARE(scene.materialOf("hub").density, 700.0f);
    }

    void placementsAreProductsOfMatrices()
    {
        const Document document = documentWith(R"(
            {"id": "a", "position": [1, 2, 3], "rotation": [10, 20, 30], "scale": [-2, 1, 0.5], "children": [
                {"id": "b", "position": [-1, 0.5, 2], "rotation": [0, 0, 1, 1], "scale": [1, 3, 1]}]})");
        const auto turn = [](float degrees, Vec3 axis) { return glm::rotate(Mat4(1.0f), glm::radians(degrees), axis); };
        const Mat4 a = glm::translate(Mat4(1.0f), {1, 2, 3}) * turn(30, {0, 0, 1}) * turn(20, {0, 1, 0}) *
                       glm::scale(turn(10, {1, 0, 0}), {-2, 1, 0.5});
        const Mat4 b = glm::translate(a, {-1, 0.5, 2}) * glm::scale(turn(90, {0, 0, 1}), {1, 3, 1});
        const Vec3 point(0.3f, -0.7f, 1.1f);
        VERIFY_NEAR(document.scene().placement("b").toWorld(point), Vec3(b * Vec4(point, 1.0f)), 1e-5);
    }

    void anglesOfAQuaternionGiveTheSameTurn()
    {
        for (const Vec3 degrees : {Vec3(10, 20, 30), Vec3(40, 90, 15), Vec3(-170, -90, 60), Vec3(0, 135, 0)}) {
            const Quat turn = Rotation{degrees}.toQuat();
            const Vec3 point(1.0f, 2.0f, 3.0f);
            VERIFY_NEAR(Rotation{Rotation{.quaternion = turn}.toDegrees()}.toQuat() * point, turn * point, 1e-4);
        }
    }

    void reparentingKeepsThePlaceInTheWorld()
    {
        Document document = documentWith(R"(
            {"id": "a", "position": [1, 2, 3], "rotation": [10, 20, 30], "scale": [-2, -2, -2]},
            {"id": "b", "position": [-1, 0.5, 2], "rotation": [0, 45, 5], "scale": [1, 3, 1]})");
        const Vec3 point(0.3f, -0.7f, 1.1f);
        const Vec3 before = document.scene().placement("b").toWorld(point);
        QVERIFY(document.apply(moveObjects(document.scene(), {"b"}, "a")));
        QCOMPARE(document.scene().children("a").size(), 1);
        VERIFY_NEAR(document.scene().placement("b").toWorld(point), before, 1e-5);
    }

    void anyRunOfEditsUndoesAsOne()
    {
        Document document = cart();
        const Scene& scene = document.scene();
        const QString before = textOf(document);
        std::mt19937 random(3);
        const auto anyId = [&] { return scene.objects()[random() % scene.size()]->id; };
        Edit all;
        int applied = 0;
        for (int i = 0; i < 400; ++i) {
            const std::array<Edit, 6> choices{
                addObjects(scene, {{.id = scene.freeId("box"), .parent = anyId(), .body = Body{}}}),
                addObjects(scene, {{.id = scene.freeId("pin"), .joint = Joint{.a = anyId(), .b = anyId()}}}),
                scene.size() > 20 ? removeObjects(scene, {anyId()}) : Edit{},
                moveObjects(scene, {anyId()}, i % 2 == 0 ? anyId() : ""),
                *editAt(scene, anyId() + ".position.y", i),
                *editAt(scene, "world.materials.ice.friction", i)};
            if (const Edit& edit = choices.at(random() % choices.size()); document.apply(edit)) {
                all.append(edit);
                ++applied;
                QCOMPARE(errorOf(parseScene(textOf(document).toStdString(), "/scenes")), "");
            }
            if (scene.size() == 0) {
                break;
            }
        }
        QVERIFY(applied > 100);
        QCOMPARE(errorOf(document.apply(all.inverse())), "");
        QCOMPARE(textOf(document), before);
    }

    void freeIdsAreFreeAndValid()
    {
        Document document;
        for (const char* stem : {"box", "box", "box", "world", "part.v2", ""}) {
            QVERIFY(document.apply(addObjects(document.scene(), {{.id = document.scene().freeId(stem)}})));
        }
        QVERIFY(document.scene().find("box3"));
    }
};

TUMBLE_TEST(EditTest)

} // namespace tumble::scene

#include "edit_test.moc"
