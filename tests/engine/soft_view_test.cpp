#include "core/engine/debug_drawing.h"
#include "core/scene/property_path.h"
#include "tests/engine/run.h"
#include "tests/support/suite.h"

#include <algorithm>

using namespace tumble;
using namespace tumble::engine;
using namespace tumble::test;

namespace {

const std::string kSheet = R"({"id": "sheet", "position": [0, 2, 0], "cloth": {"size": [2, 1], "resolution": [5, 3]}})";
const std::string kRope = R"({"id": "rope", "position": [5, 2, 0],
    "rope": {"segments": 10, "radius": 0.002, "stiffness": 200, "attachFrom": "world"}})";
const Vec3 kDown(0.0f, -1.0f, 0.0f);
const Vec3 kAhead(0.0f, 0.0f, -1.0f);

Moment momentOf(Run& run, float blend = 1.0f)
{
    return {std::make_shared<const SimFrame>(run->frame()), blend};
}

} // namespace

/// How cloth, rope and fields are drawn, picked and framed.
class SoftViewTest : public QObject {
    Q_OBJECT

    ShapeLibrary library_;
    SceneView view_{library_};

private slots:
    void aStoppedClothIsFramedAndPickedFromBothSides()
    {
        view_.reset(documentOf(kSheet + R"(, {"id": "floor", "shape": {"type": "plane"}})").scene());
        VERIFY_NEAR(view_.bounds({}).min, Vec3(-1.0f, 2.0f, -0.5f), 1e-5);
        VERIFY_NEAR(view_.bounds({}).max, Vec3(1.0f, 2.0f, 0.5f), 1e-5);
        for (const Vec3 way : {kDown, -kDown}) {
            const Pick pick = *view_.pick({}, Vec3(0.6f, 2.0f, 0.4f) - way, way, Picking::Matter);
            QVERIFY(pick.id == "sheet" && pick.point == 13U && !pick.dynamic);
            VERIFY_NEAR(pick.normal, -way, 1e-5);
        }
        QCOMPARE(view_.pick({}, {0.6f, 3.0f, 0.4f}, kDown, Picking::Surfaces)->id, std::string("floor"));
    }

    void aRopeThinnerThanAPixelIsPickedFromBesideIt()
    {
        view_.reset(documentOf(kRope).scene());
        VERIFY_NEAR(view_.bounds({}).size(), Vec3(0.004f, 1.004f, 0.004f), 1e-4);
        QVERIFY(view_.pick({}, {5.015f, 1.3f, 10.0f}, kAhead)->point == 7U);
        QVERIFY(!view_.pick({}, {5.2f, 1.3f, 10.0f}, kAhead));
    }

    void aRunningClothIsDrawnBetweenItsLastTwoSteps()
    {
        Run run(kSheet, R"("airDensity": 0)");
        view_.reset(run->scene());
        run.advance(0.5);
        run->frame();
        const double before = run.number("sheet.max.y");
        must(run->step());
        Moment moment = momentOf(run);
        for (const float blend : {0.25f, 1.0f}) {
            moment.blend = blend;
            VERIFY_NEAR(view_.bounds(moment).max.y, before + blend * (run.number("sheet.max.y") - before), 1e-5);
        }
        QVERIFY(before < 1.0);
        VERIFY_NEAR(view_.bounds({}).max.y, 2.0, 1e-6);
    }

    void aTearIsNeitherDrawnNorPicked()
    {
        Run run(kSheet + "," + kRope, R"("gravity": [0, 0, 0])");
        view_.reset(run->scene());
        const auto picks = [&](Vec3 origin, Vec3 way) { return view_.pick(momentOf(run), origin, way).has_value(); };
        QVERIFY(picks({0.25f, 3.0f, 0.1f}, kDown) && picks({5.0f, 1.55f, 1.0f}, kAhead));
        run.apply(Cut{{Vec3(0.25f, 9.0f, 0.0f), Vec3(0.25f, 0.0f, 3.0f), Vec3(0.25f, 0.0f, -3.0f)}});
        run.apply(Cut{{Vec3(5.0f, 1.55f, 1.0f), Vec3(4.0f, 1.55f, -1.0f), Vec3(6.0f, 1.55f, -1.0f)}});
        must(run->step());
        QVERIFY(!picks({0.25f, 3.0f, 0.1f}, kDown) && !picks({5.0f, 1.55f, 1.0f}, kAhead));
        QVERIFY(picks({-0.25f, 3.0f, 0.1f}, kDown) && picks({5.0f, 1.25f, 1.0f}, kAhead));
    }

    void aRunThatIsBehindAnEditShowsTheNewCloth()
    {
        scene::Document document = documentOf(kSheet);
        Run run(document);
        run.advance(0.2);
        view_.reset(document.scene());
        const scene::Edit edit = must(scene::editFromAssignment(document.scene(), "sheet.cloth.resolution=9,9"));
        view_.update(document.scene(), must(document.apply(edit)));
        const render::RenderFrame frame = view_.frame(momentOf(run), {.debug = {.colors = BodyColors::Strain}});
        QCOMPARE(frame.instances.at(0).mesh->indices.size(), 8U * 8U * 6U);
    }

    void aHangingRopeIsHottestAtItsTop()
    {
        Run run(kRope);
        view_.reset(run->scene());
        run.advance(20.0);
        const Moment moment = momentOf(run);
        QVERIFY(!view_.frame(moment).instances.at(0).texture);
        const render::Instance rope = view_.frame(moment, {.debug = {.colors = BodyColors::Strain}}).instances.at(0);
        QVERIFY(rope.texture);
        // The heat colours are the middle half of the picture.
        const auto strainOf = [&](const render::Vertex& vertex) {
            return (2.0f * vertex.uv.x - 0.5f) * heatScale(BodyColors::Strain, *moment.frame);
        };
        // The first piece carries 0.95 kg, and the last 0.05 kg.
        VERIFY_NEAR(strainOf(rope.mesh->vertices.front()), 0.95 * kGravity / 200.0, 0.005);
        VERIFY_NEAR(strainOf(rope.mesh->vertices.back()), 0.05 * kGravity / 200.0, 0.002);
    }

    void pinsShowWhileTheirClothIsSelected()
    {
        view_.reset(documentOf(R"({"id": "sheet", "cloth": {"resolution": [3, 3], "pins": [[2, 0]]}})").scene());
        QVERIFY(view_.frame({}).points.empty());
        VERIFY_NEAR(view_.frame({}, {.selection = {"sheet"}}).points.at(0).position, Vec3(1.0f, 0.0f, -1.0f), 1e-6);
    }

    void aFieldsRegionIsDrawnWhereItActs()
    {
        Run run(R"({"id": "cart", "body": {"type": "kinematic", "velocity": [0, 0, 3]}, "children": [
            {"id": "fan", "position": [1, 0, 0], "rotation": [0, 90, 0], "scale": [1, 2, 1],
             "field": {"region": "box", "size": [6, 2, 4]}}]})");
        view_.reset(run->scene());
        run.advance(1.0);
        const Moment moment = momentOf(run);
        QVERIFY(view_.frame(moment).lines.empty() && view_.bounds(moment).empty());
        Aabb drawn;
        for (const render::Line& line : view_.frame(moment, {.gizmos = true}).lines) {
            drawn.add(line.from);
        }
        for (const Aabb& box : {drawn, view_.bounds(moment, {"fan"})}) {
            VERIFY_NEAR(box.center(), Vec3(1.0f, 0.0f, 3.0f), 1e-3);
            VERIFY_NEAR(box.size(), Vec3(4.0f, 4.0f, 6.0f), 1e-3);
        }
        // By its sign, so that what is inside the region can still be clicked.
        QCOMPARE(view_.pick(moment, {1.0f, 9.0f, 3.0f}, kDown)->id, std::string("fan"));
        QVERIFY(!view_.pick(moment, {2.5f, 9.0f, 3.0f}, kDown));
    }
};

TUMBLE_TEST(SoftViewTest)
#include "soft_view_test.moc"
