#include "core/scene/property_path.h"
#include "tests/scene/scenes.h"

namespace tumble::scene {

class PathTest : public QObject {
    Q_OBJECT

    Document document_;

    QString assign(const char* assignment)
    {
        const Result<Edit> edit = editFromAssignment(document_.scene(), assignment);
        return edit ? errorOf(document_.apply(*edit)) : errorOf(edit);
    }

    Object bob() const { return *document_.scene().find("bob"); }

private slots:
    void init()
    {
        document_ = documentWith(R"({"id": "bob", "shape": {"type": "sphere", "radius": 2}, "material": "steel"},
                                    {"id": "=1+1", "joint": {"type": "hinge", "a": "bob"}})");
    }

    void assignmentsSetFieldsItemsAndComponents()
    {
        for (const char* assignment :
             {"world.gravity.y=-1.62", "world.fluid.spacing=.1", "bob.body.mass=3", "bob.name=12", "bob.position=1,2,3",
              "bob.body.lockPosition.z=true", "bob.shape.layers=[3,1]", "=1+1.joint.motor.speed=2",
              "bob.look.texture=a=b.png"}) {
            QCOMPARE(assign(assignment), "");
        }
        QCOMPARE(document_.scene().world().gravity, Vec3(0.0f, -1.62f, 0.0f));
        QCOMPARE(document_.scene().world().fluid.spacing, 0.1f);
        QCOMPARE(bob().body, (Body{.mass = 3.0f, .lockPosition = {false, false, true}}));
        QCOMPARE(bob().name, "12");
        QCOMPARE(bob().position, Vec3(1, 2, 3));
        QCOMPARE(bob().shape->layers.bits, 0b101);
        QCOMPARE(bob().look->texture.string(), "/scenes/a=b.png");
        QCOMPARE(*valueAt(document_.scene(), "=1+1.joint.motor.speed"), Value(2));
        QCOMPARE(assign("bob.body=null"), "");
        QVERIFY(!bob().body);
    }

    void tuningANamedMaterialOnAnObjectKeepsItsOtherValues()
    {
        QCOMPARE(assign("bob.material.friction=0.1"), "");
        QCOMPARE(bob().material->density, 7850.0f);
        QCOMPARE(bob().material->friction, 0.1f);
        QCOMPARE(assign("bob.material=ice"), "");
        QCOMPARE(assign("world.materials.ice.friction=0"), "");
        QCOMPARE(document_.scene().materialOf("bob").friction, 0.0f);
    }

    void aNewTypeDropsTheFieldsOfTheOld()
    {
        QCOMPARE(assign("bob.shape.type=box"), "");
        QCOMPARE(bob().shape, Shape{});
    }

    void wrongPathsSuggestTheNearest()
    {
        VERIFY_CONTAINS(assign("bop.body.mass=1"), "did you mean \"bob\"?");
        VERIFY_CONTAINS(assign("bob.body.mas=1"), "bob.body.mas: there is no property \"mas\"; did you mean \"mass\"?");
        VERIFY_CONTAINS(assign("world.gravity.w=1"), "no part \"w\"");
        VERIFY_CONTAINS(assign("bob.shape.size.x=1"), "only for the type box");
        VERIFY_CONTAINS(assign("bob.body.mass=heavy"), "must be a number");
        VERIFY_CONTAINS(assign("bob.body={\"mas\": 1}"), "did you mean \"mass\"?");
        VERIFY_CONTAINS(assign("bob.body.mass"), "PATH=VALUE");
        VERIFY_CONTAINS(assign("bob=1"), "needs a property");
    }
};

TUMBLE_TEST(PathTest)

} // namespace tumble::scene

#include "path_test.moc"
