#include "core/scene/part.h"
#include "core/scene/property_path.h"
#include "tests/scene/scenes.h"

#include <random>

namespace tumble::scene {

/// Re-parenting, grouping, copying and pasting.
class ArrangeTest : public QObject {
    Q_OBJECT

    static Document yard()
    {
        return documentWith(R"(
            {"id": "rig", "position": [1, 2, 3], "rotation": [0, 90, 0], "scale": [2, 2, 2], "material": "oak",
             "children": [
                {"id": "arm", "position": [1, 0, 0], "shape": {}, "body": {}, "note": "kept"},
                {"id": "bob", "shape": {"type": "mesh", "file": "models/bob.obj"}, "body": {}, "material": "steel"}]},
            {"id": "elbow", "position": [0, 5, 0], "joint": {"type": "hinge", "a": "arm", "b": "bob"}},
            {"id": "pivot", "joint": {"a": "arm"}},
            {"id": "cart", "position": [4, 0, 0], "shape": {}, "body": {}},
            {"id": "tow", "joint": {"type": "spring", "a": "cart", "b": "bob"}})",
                            R"("materials": {"oak": {"density": 750}},)");
    }

    static QString childrenOf(const Scene& scene, const std::string& id)
    {
        QStringList ids;
        for (const ObjectPtr& child : scene.children(id)) {
            ids << QString::fromStdString(child->id);
        }
        return ids.join(' ');
    }

    /// By way of the text that the clipboard carries.
    static Part copied(const Scene& scene, const std::vector<std::string>& ids)
    {
        const std::string text = sceneText(documentOf(copyObjects(scene, ids))->scene());
        return partOf(parseScene(text, "/elsewhere")->document.scene());
    }

private slots:
    void movedObjectsKeepTheirOrderAndTheirPlaceInTheWorld()
    {
        Document document = yard();
        const Scene& scene = document.scene();
        QVERIFY(document.apply(moveObjects(scene, {"tow", "cart"}, "rig", "bob")));
        QCOMPARE(childrenOf(scene, "rig"), "arm cart tow bob");
        // (4, 0, 0) is (3, -2, -3) from the rig, whose X points along the world's -Z, and whose unit is 2 m.
        VERIFY_NEAR(scene.find("cart")->position, Vec3(1.5f, -1.0f, 1.5f), 1e-5);
        VERIFY_NEAR(scene.placement("cart").toWorld({1, 2, 3}), Vec3(5.0f, 2.0f, 3.0f), 1e-5);
        QVERIFY(document.apply(moveObjects(scene, {"pivot"}, "", "rig")));
        QCOMPARE(childrenOf(scene, ""), "pivot rig elbow");
        VERIFY_CONTAINS(errorOf(document.apply(moveObjects(scene, {"rig"}, "arm"))), "inside itself");
    }

    void theSameGapTakesAnyNumberOfMoves()
    {
        Document document = documentWith(R"({"id": "a"}, {"id": "z"}, {"id": "y"}, {"id": "b"})");
        for (int turn = 0; turn < 200; ++turn) {
            const bool even = turn % 2 == 0;
            QVERIFY(document.apply(moveObjects(document.scene(), {even ? "y" : "z"}, "", even ? "z" : "y")));
            QCOMPARE(childrenOf(document.scene(), ""), even ? "a y z b" : "a z y b");
        }
    }

    void groupingAndUngroupingMoveNothing()
    {
        Document document = yard();
        const Scene& scene = document.scene();
        QVERIFY(document.apply(groupObjects(scene, {"cart", "elbow"}).edit));
        QCOMPARE(childrenOf(scene, ""), "rig group pivot tow");
        QCOMPARE(childrenOf(scene, "group"), "elbow cart");
        QCOMPARE(scene.find("group")->position, Vec3(2.0f, 2.5f, 0.0f));
        QCOMPARE(scene.placement("cart").pose.position, Vec3(4.0f, 0.0f, 0.0f));

        QVERIFY(document.apply(ungroupObjects(scene, {"group", "rig"}).edit));
        QCOMPARE(childrenOf(scene, ""), "arm bob elbow cart pivot tow");
        VERIFY_NEAR(scene.placement("arm").toWorld({1, 0, 0}), Vec3(1.0f, 2.0f, -1.0f), 1e-5);
        QCOMPARE(scene.materialOf("arm").density, 750.0f);
    }

    void aCopyBringsItsJointsMaterialsAndModels()
    {
        Document other = documentWith(R"({"id": "arm"})", R"("materials": {"oak": {"density": 1}, "steel": {}},)");
        const Scene& scene = other.scene();
        const Part part = copied(yard().scene(), {"arm", "bob", "tow"});
        QVERIFY(other.apply(pasteObjects(scene, part).edit));
        QCOMPARE(childrenOf(scene, ""), "arm arm2 bob elbow pivot"); // the tow rope needs the cart
        QCOMPARE(scene.find("elbow")->joint->a, "arm2");
        QCOMPARE(scene.find("elbow")->joint->b, "bob");
        VERIFY_NEAR(scene.placement("arm2").toWorld({1, 0, 0}), Vec3(1.0f, 2.0f, -1.0f), 1e-5);
        QCOMPARE(scene.find("bob")->shape->file, "/scenes/models/bob.obj");
        QCOMPARE(scene.find("arm2")->materialName, "oak2");
        QCOMPARE(scene.materialOf("arm2").density, 750.0f);
        QCOMPARE(scene.materialOf("bob").density, 7850.0f);

        QVERIFY(other.apply(pasteObjects(scene, part).edit));
        QCOMPARE(scene.materials().size(), 4);
        const Result<LoadedScene> saved = parseScene(textOf(other).toStdString(), "/scenes");
        QCOMPARE(errorOf(saved), "");
        QCOMPARE(saved->document.scene().find("elbow2")->joint->a, "arm3");
        QCOMPARE(textOf(other).count("\"note\": \"kept\""), 2);
    }

    void aDuplicateStaysUnderItsParentAndMayShareABody()
    {
        Document document = yard();
        const Scene& scene = document.scene();
        QVERIFY(document.apply(duplicateObjects(scene, {"bob", "elbow"}, {0, 0, 4}).edit));
        QCOMPARE(childrenOf(scene, "rig"), "arm bob bob2");
        VERIFY_NEAR(scene.placement("bob2").pose.position, Vec3(1.0f, 2.0f, 7.0f), 1e-5);
        QCOMPARE(scene.find("elbow2")->joint->a, "arm");
        QCOMPARE(scene.find("elbow2")->joint->b, "bob2");
        QVERIFY(!scene.find("tow2"));
    }

    void marksHoldForAllBelow()
    {
        Document document = yard();
        const Scene& scene = document.scene();
        QCOMPARE(document.apply(*editAt(scene, "rig.hidden", true))->affected.size(), 2);
        QVERIFY(document.apply(*editAt(scene, "arm.locked", true)));
        QVERIFY(scene.isHidden("bob") && !scene.isHidden("cart") && scene.isLocked("arm") && !scene.isLocked("rig"));
    }

    void matchingAnotherSceneNamesOnlyWhatDiffersAndCanBeUndone()
    {
        Document document = yard();
        const QString before = textOf(document);
        QVERIFY(matchScene(document.scene(), yard().scene()).changesNothing());
        const Document other = documentWith(R"({"id": "cart", "children": [{"id": "rig", "material": "elm"}]})",
                                            R"("author": "Ada", "materials": {"elm": {}}, "world": {"sleep": false},)");
        const Edit edit = matchScene(document.scene(), other.scene());
        QCOMPARE(errorOf(document.apply(edit)), "");
        QCOMPARE(textOf(document), textOf(other));
        QVERIFY(document.apply(edit.inverse()));
        QCOMPARE(textOf(document), before);
    }

    void noRearrangementMovesAnything()
    {
        Document document = yard();
        const Scene& scene = document.scene();
        const auto markOf = [&](const std::string& id) { return scene.placement(id).toWorld({0.3f, -0.7f, 1.1f}); };
        std::mt19937 random(5);
        const auto anyId = [&] { return scene.objects()[random() % scene.size()]->id; };
        int applied = 0;
        for (int turn = 0; turn < 300; ++turn) {
            const std::array before{markOf("arm"), markOf("cart")};
            const std::string next = anyId();
            const std::array<Edit, 4> choices{moveObjects(scene, {anyId(), anyId()}, scene.find(next)->parent, next),
                                              moveObjects(scene, {anyId()}, next),
                                              groupObjects(scene, {anyId(), anyId()}).edit,
                                              ungroupObjects(scene, {anyId(), anyId()}).edit};
            applied += document.apply(choices.at(random() % choices.size())) ? 1 : 0;
            VERIFY_NEAR(markOf("arm"), before[0], 1e-3);
            VERIFY_NEAR(markOf("cart"), before[1], 1e-3);
        }
        QVERIFY(applied > 200);
    }
};

TUMBLE_TEST(ArrangeTest)

} // namespace tumble::scene

#include "arrange_test.moc"
