#include "core/scene/property_path.h"
#include "core/scene/quantity.h"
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

    void typedQuantitiesAreWorkedOutInTheFieldsUnit()
    {
        const std::vector<std::tuple<const char*, const char*, double>> cases{{"2*3 cm", "m", 0.06},
                                                                              {"0,5", "m", 0.5},
                                                                              {"0,125 + 1,25 + 1000,125", "m", 1001.5},
                                                                              {"−,5e1", "", -5},
                                                                              {"1 + 5cm", "m", 1.05},
                                                                              {"1/2 in", "m", 0.0127},
                                                                              {"6 m / 2 s", "m/s", 3},
                                                                              {"36 km/h", "m/s", 10},
                                                                              {"pi/2 rad", "°", 90},
                                                                              {"45° + 15", "°", 60},
                                                                              {"60 rpm", "rad/s", 6.28318530718},
                                                                              {"7,85 g/cm3", "kg/m³", 7850},
                                                                              {"1 kg/l", "kg/m³", 1000},
                                                                              {"250 G", "kg", 0.25},
                                                                              {"-2 g", "m/s²", -19.62},
                                                                              {"5 N/mm", "N/m", 5000},
                                                                              {"80 cP", "Pa·s", 0.08},
                                                                              {"2 kN*m", "N·m", 2000},
                                                                              {"120 Hz", "1/s", 120},
                                                                              {"50%", "", 0.5},
                                                                              {"2+3*4", "", 14},
                                                                              {"-2^2", "", -4},
                                                                              {"2^3^2", "", 512},
                                                                              {"8/4/2 - 1 - 1", "", -1},
                                                                              {"(1+2)*sqrt(16 m²)", "m", 12},
                                                                              {"2 sin(30 deg)", "m", 1},
                                                                              {"0.1*30", "voxels", 3},
                                                                              {"3 N s/m", "N·s/m", 3}};
        for (const auto& [text, unit, number] : cases) {
            const Result<double> read = readQuantity(text, unit);
            QVERIFY2(read && *read == number, text);
        }
    }

    void faultyQuantitiesAreExplained()
    {
        const std::vector<std::array<const char*, 3>> cases{{"3 kg", "m", "does not convert to m"},
                                                            {"2 * 5,000", "", "write 5000 or 5.000"},
                                                            {"3 m", "", "takes no unit"},
                                                            {"1 m + 1 s", "m", "different kinds"},
                                                            {"heavy", "kg", "\"heavy\" is neither"},
                                                            {"2*", "", "missing"},
                                                            {"(1", "", "not closed"},
                                                            {"1/0", "", "no finite value"},
                                                            {"sqrt(-1)", "", "no finite"},
                                                            {"1,00.5", "", "out of place"},
                                                            {"1 2", "", "out of place"},
                                                            {"1e999", "", "out of range"},
                                                            {"sin(30)", "", "deg or rad"},
                                                            {"5 nm", "N·m", "\"nm\" is neither"},
                                                            {"nan", "", "neither"},
                                                            {"", "", "missing"}};
        for (const auto& [text, unit, words] : cases) {
            VERIFY_CONTAINS(errorOf(readQuantity(text, unit)), words);
        }
        VERIFY_CONTAINS(errorOf(readQuantity(std::string(100000, '('), "")), "longer than");
    }
};

TUMBLE_TEST(PathTest)

} // namespace tumble::scene

#include "path_test.moc"
