#include "core/engine/appearance.h"
#include "core/engine/scene_check.h"
#include "core/engine/scene_view.h"
#include "core/scene/property_path.h"
#include "tests/engine/run.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

#include <algorithm>
#include <fstream>

using namespace tumble;
using namespace tumble::engine;
using namespace tumble::test;

namespace {

const std::string kCart = R"({"id": "floor", "shape": {"type": "plane"}},
    {"id": "cart", "position": [0, 0.5, 0], "body": {"velocity": [6, 0, 0]}, "material": {"friction": 0},
     "look": {"color": [1, 0, 0]}, "children": [
        {"id": "deck", "shape": {"type": "box", "size": [2, 1, 1]}},
        {"id": "egg", "position": [0, 1.5, 0], "scale": [-1, 2, 1], "shape": {"type": "sphere"}},
        {"id": "eye", "position": [0, 0, 5], "camera": {"fov": 30}}]})";
const Vec3 kDown(0.0f, -1.0f, 0.0f);

Moment momentOf(Run& run)
{
    return {std::make_shared<const SimFrame>(run->frame({.contacts = true, .cells = true}))};
}

} // namespace

class ViewTest : public QObject {
    Q_OBJECT

    ShapeLibrary library_;
    SceneView view_{library_};

private slots:
    void aStoppedSceneIsDrawnAndPickedAsAuthored()
    {
        view_.reset(documentOf(kCart).scene());
        VERIFY_NEAR(view_.bounds({}).min, Vec3(-1.0f, 0.0f, -0.5f), 1e-4);
        VERIFY_NEAR(view_.bounds({}, {"egg"}).size(), Vec3(1.0f, 2.0f, 1.0f), 1e-4);
        const Pick egg = *view_.pick({}, {0.3f, 9.0f, 0.0f}, kDown);
        QVERIFY(egg.id == "egg" && egg.bodyId == "cart" && egg.dynamic);
        VERIFY_NEAR(egg.localPoint, Vec3(0.3f, 2.3f, 0.0f), 0.01);
        VERIFY_NEAR(egg.normal, glm::normalize(Vec3(1.2f, 0.8f, 0.0f)), 0.1);
        QCOMPARE(view_.pick({}, {0.8f, 9.0f, 0.0f}, kDown)->id, std::string("deck"));
        QCOMPARE(view_.pick({}, {1.1f, 9.0f, 0.0f}, kDown)->id, std::string("floor"));
        QVERIFY(!view_.pick({}, {0.0f, 9.0f, 0.0f}, -kDown));
    }

    void aRunningSceneIsDrawnBetweenItsLastTwoSteps()
    {
        Run run(kCart);
        view_.reset(run->scene());
        run.advance(0.5);
        run->frame();
        must(run->step());
        const Moment moment{std::make_shared<const SimFrame>(run->frame()), 0.25f};
        VERIFY_NEAR(view_.frame(moment).instances.at(0).transform[3].x, 3.025, 1e-3);
        VERIFY_NEAR(view_.pick(moment, {3.825f, 9.0f, 0.0f}, kDown)->localPoint, Vec3(0.8f, 0.5f, 0.0f), 2e-3);
        VERIFY_NEAR(firstCamera(run->scene(), moment)->pose.position, Vec3(3.025f, 0.5f, 5.0f), 0.01);
    }

    void editsGiveWhatAFreshViewShows()
    {
        scene::Document document = documentOf(kCart);
        view_.reset(document.scene());
        const auto summary = [](SceneView& view) {
            std::multiset<std::array<float, 4>> items;
            for (const render::Instance& item : view.frame({}).instances) {
                items.insert({item.transform[3].x, item.transform[3].y, item.transform[0].x, item.color.r});
            }
            return items;
        };
        for (const char* assignment : {"cart.position.x=4", "cart.look.color=0.5,1,0", "cart.scale=2,1,1",
                                       "cart.body=null", "deck.look.visible=false", "egg.shape=null"}) {
            const auto before = summary(view_);
            const scene::Edit edit = must(scene::editFromAssignment(document.scene(), assignment));
            view_.update(document.scene(), must(document.apply(edit)));
            SceneView fresh(library_);
            fresh.reset(document.scene());
            QVERIFY2(summary(view_) == summary(fresh) && summary(view_) != before, assignment);
        }
    }

    void aMeshIsSharedWhileItIsDrawnAndThenLetGo()
    {
        for (const std::string shape :
             {R"({"type": "capsule", "length": 3})",
              R"({"type": "hull", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]})"}) {
            const std::string twins = R"({"id": "a", "shape": )" + shape + R"(}, {"id": "b", "shape": {}})";
            scene::Document document = documentOf(twins);
            const auto assign = [&](const std::string& assignment) {
                const scene::Edit edit = must(scene::editFromAssignment(document.scene(), assignment));
                view_.update(document.scene(), must(document.apply(edit)));
            };
            const auto meshOf = [&](const char* id) { return view_.instancesOf({}, {id}).at(0).mesh; };
            view_.reset(document.scene());
            std::weak_ptr mesh = meshOf("a");
            assign("a.position.x=1");
            assign("b.shape=" + shape);
            QVERIFY(meshOf("a") == mesh.lock() && meshOf("b") == mesh.lock());
            assign("a.shape=null");
            assign("b.shape=null");
            QVERIFY(mesh.expired());

            view_.reset(documentOf(twins).scene());
            mesh = meshOf("a");
            view_.reset(documentOf(kCart).scene());
            QVERIFY(mesh.expired());
        }
    }

    void looksAndLightsReachTheFrameAndAMissingTextureOnlyWarns()
    {
        const scene::Document document = documentOf(R"(
            {"id": "tank", "body": {"type": "static"}, "look": {"opacity": 0.2}, "children": [
                {"id": "pane", "shape": {}, "look": {"metalness": 0.5, "texture": "gone.png"}}]},
            {"id": "beam", "position": [0, 3, 0], "rotation": [-90, 0, 0], "light": {"type": "spot", "angle": 40}},
            {"id": "honey", "position": [0, 2, 0], "fluid": {"size": [0.2, 0.2, 0.2]}, "look": {"color": [1, 0.5, 0]}},
            {"id": "moon", "light": {"intensity": 0.1, "sky": 0.2}})");
        QVERIFY(must(checkScene(document.scene(), library_)).at(0).starts_with("pane.look.texture: "));
        view_.reset(document.scene());
        const render::RenderFrame frame = view_.frame({});
        const render::Instance& pane = frame.instances.at(0);
        QVERIFY(pane.finish.opacity == 0.2f && pane.finish.metalness == 0.5f && pane.isStatic && pane.texture);
        QVERIFY(frame.light.intensity == 0.1f && frame.light.ambient == 0.2f && frame.lamps.at(0).angle == 40.0f);
        VERIFY_NEAR(frame.lamps[0].direction, kDown, 1e-6);
        QVERIFY(frame.fluidColor == Vec3(1.0f, 0.5f, 0.0f));
    }

    void fixedGlassGivesWayOnlyToWhatCanMoveBehindIt()
    {
        view_.reset(documentOf(R"(
            {"id": "lid", "position": [0, 3, 0], "shape": {"size": [9, 0.1, 9]}, "look": {"opacity": 0.2}},
            {"id": "cork", "shape": {}, "body": {}}, {"id": "stone", "position": [2, 0, 0], "shape": {}},
            {"id": "roof", "position": [-2, 2, 0], "shape": {}}, {"id": "under", "position": [-2, 0, 0], "shape": {}, "body": {}})")
                        .scene());
        const auto at = [this](float x, Picking purpose) {
            return view_.pick({}, {x, 5.0f, 0.0f}, kDown, purpose)->id;
        };
        for (const Picking purpose : {Picking::Objects, Picking::Bodies, Picking::Matter}) {
            QCOMPARE(at(0.0f, purpose), "cork");
            QCOMPARE(at(2.0f, purpose), "lid");
            QCOMPARE(at(-2.0f, purpose), "lid");
        }
        QCOMPARE(at(0.0f, Picking::Surfaces), "lid");
    }

    void theScaleOfPressureReachesTheFootOfAColumnAndHiddenFluidIsNotDrawn()
    {
        const std::string column = R"({"id": "column", "fluid": {"size": [0.2, 2, 0.2]})";
        Run run(column + "}");
        const Moment moment{std::make_shared<const SimFrame>(run->frame())};
        view_.reset(documentOf(column + "}").scene());
        QCOMPARE(view_.frame(moment).redPressure, 20'000.0f);
        view_.reset(documentOf(column + R"(, "hidden": true})").scene());
        QVERIFY(!view_.frame(moment).particles);
    }

    void aPictureWithAnAlphaChannelCutsHoles()
    {
        const QTemporaryDir folder;
        for (const char colorType : {'\2', '\6'}) {
            const std::string file = folder.filePath(QString("%1.png").arg(int{colorType})).toStdString();
            std::ofstream(file) << "\x89PNG" << std::string(21, ' ') << colorType << "IDAT tRNS";
            render::Instance leaf;
            Painter().paint({.texture = file}, leaf);
            QCOMPARE(leaf.finish.maps && leaf.finish.maps->cutoff > 0.0f, colorType == '\6');
            for (const float opacity : {0.8f, 1.0f}) {
                render::Instance pane;
                Painter().paint({.texture = file, .opacity = opacity}, pane);
                const render::SurfaceMaps maps = pane.finish.maps ? *pane.finish.maps : render::SurfaceMaps{};
                QVERIFY(maps == render::SurfaceMaps{.blends = colorType == '\6' && opacity < 1.0f});
            }
        }
    }

    void selectingAnObjectHighlightsItsParts()
    {
        view_.reset(documentOf(kCart).scene());
        const auto highlighted = [this](const char* id) {
            const render::RenderFrame frame = view_.frame({}, {.selection = {id}});
            return std::count_if(frame.instances.begin(), frame.instances.end(),
                                 [](const auto& i) { return i.selected; });
        };
        QCOMPARE(highlighted("cart"), 2);
        QCOMPARE(highlighted("egg"), 1);
        QCOMPARE(highlighted("floor"), 0);
    }

    void aPendulumHasARodUntilItBreaks()
    {
        Run run(
            R"({"id": "bob", "position": [0, -2, 0], "shape": {"type": "sphere", "radius": 0.1}, "body": {"mass": 1}},
                   {"id": "pivot", "joint": {"type": "hinge", "a": "bob", "limits": [-30, 30], "breakForce": 1}})");
        view_.reset(run->scene());
        QCOMPARE(view_.pick({}, {0.0f, -1.0f, 5.0f}, {0.0f, 0.0f, -1.0f})->id, std::string("pivot"));
        // From 50 m, a miss of 0.2 m is a few pixels. It takes nothing away from the bob.
        const auto from50m = [&](float x, float y) {
            return view_.pick({}, {x, y, 50.0f}, {0.0f, 0.0f, -1.0f}).value_or(Pick{}).id;
        };
        QVERIFY(from50m(0.2f, -1.0f) == "pivot" && from50m(0.5f, -1.0f).empty() && from50m(0.09f, -2.0f) == "bob");
        const std::vector<render::Line> lines = view_.frame({}, {.debug = {.jointFrames = true}}).lines;
        VERIFY_NEAR(glm::normalize(lines.back().to), Vec3(std::sqrt(0.75f), 0.5f, 0.0f), 1e-4);
        run.advance(0.1);
        QCOMPARE(view_.frame(momentOf(run)).instances.size(), 1U);
    }

    void aJointAddedDuringARunIsDrawnWhereItHolds()
    {
        Run run(R"({"id": "ball", "shape": {"type": "sphere"}, "body": {"velocity": [2, 0, 0]}})",
                R"("gravity": [0, 0, 0])");
        run.advance(1.0);
        const scene::Joint joint{.type = scene::JointType::Ball, .a = "ball"};
        run.apply(scene::addObjects(run->scene(), {{.id = "hook", .position = {0, 1, 0}, .joint = joint}}));
        view_.reset(run->scene());
        const std::vector<render::Line> lines = view_.frame(momentOf(run), {.debug = {.jointFrames = true}}).lines;
        QVERIFY(!lines.empty());
        for (const render::Line& line : lines) {
            VERIFY_NEAR(line.from, Vec3(2, 1, 0), 1e-4);
        }
    }

    void debugDrawingIsOffUntilAskedFor()
    {
        Run run(R"({"id": "floor", "shape": {"type": "plane"}},
                   {"id": "block", "body": {}, "children": [{"id": "part", "position": [1, 0.5, 0], "shape": {"type": "box"}}]})");
        view_.reset(run->scene());
        run.advance(0.1);
        const Moment moment = momentOf(run);
        const render::RenderFrame plain = view_.frame(moment);
        QVERIFY(plain.lines.empty() && plain.points.empty() && !plain.grid);
        QCOMPARE(view_.frame(moment, {.debug = {.contacts = true}}).points.size(), 4U);
        QCOMPARE(view_.frame(moment, {.debug = {.normals = true}}).lines.size(), 4U);
        QVERIFY(view_.frame(moment, {.debug = {.colliders = true}}).lines.size() >= 12);
        Aabb cell;
        const std::vector<render::Line> edges = view_.frame(moment, {.debug = {.cells = true}}).lines;
        std::for_each(edges.begin(), edges.end(), [&](const render::Line& line) { cell.add(line.from); });
        QCOMPARE(edges.size(), 12U);
        QVERIFY(cell.expanded(0.2f).contains({{0.5f, 0.0f, -0.5f}, {0.5f, 0.0f, -0.5f}}) && cell.size().x < 1.5f);
        const render::RenderFrame centers = view_.frame(moment, {.debug = {.centersOfMass = true}});
        VERIFY_NEAR(centers.points.at(0).position, Vec3(1.0f, 0.5f, 0.0f), 0.005);

        const ViewOptions sleep{.debug = {.colors = BodyColors::Sleep}};
        const Vec3 awake = view_.frame(moment, sleep).instances[0].color;
        QVERIFY(awake != plain.instances[0].color);
        run.advance(3.0);
        QVERIFY(view_.frame(momentOf(run), sleep).instances[0].color != awake);
    }

    void waitingFluidIsShownAsTheParticlesThatItWillBe()
    {
        view_.reset(
            documentOf(R"({"id": "water", "position": [0, 1, 0], "fluid": {"size": [0.2, 0.1, 0.3]}})").scene());
        QCOMPARE(view_.frame({}).particles->count, 4U * 2U * 6U);
        VERIFY_NEAR(view_.pick({}, {0.0f, 5.0f, 0.0f}, kDown)->position.y, 1.05, 1e-5);
        QVERIFY(!view_.frame({}).particles->granular);
        view_.reset(documentOf(R"({"id": "heap", "fluid": {}})", R"("fluid": {"type": "sand"})").scene());
        QVERIFY(view_.frame({}).particles->granular);
    }
};

TUMBLE_TEST(ViewTest)
#include "view_test.moc"
