#include "core/engine/scene_view.h"
#include "core/scene/property_path.h"
#include "core/scene/scene_file.h"
#include "tests/engine/run.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::engine;
using namespace tumble::test;

class AnimationTest : public QObject {
    Q_OBJECT

private slots:
    void aGateOpensAtTwoSecondsAndDropsWhatSleptOnIt()
    {
        Run run(R"({"id": "gate", "shape": {"type": "box", "size": [1, 0.1, 1]}, "body": {"type": "kinematic"},
                    "material": {"friction": 0}, "animation": {"position.x": [[2, 0], [2.1, 3]]}},
                   {"id": "ball", "position": [0, 0.15, 0], "shape": {"type": "sphere", "radius": 0.1}, "body": {}})");
        run.advance(2.0);
        QCOMPARE(run.number("ball.asleep"), 1.0);
        run.advance(1.0);
        VERIFY_NEAR(run.position("gate").x, 3.0, 1e-4);
        const double falling = 1.0 - 0.55 / 30.0; // s, since the gate's edge passed under it
        VERIFY_NEAR(run.velocity("ball").y, -kGravity * falling, kGravity / 60.0);
    }

    void aShakingPlatformFollowsItsFormulaAndCarriesItsLoad()
    {
        Run run(R"x({"id": "table", "shape": {"type": "box", "size": [2, 0.2, 2]}, "body": {"type": "kinematic"},
                     "animation": {"position.x": "0.1*(1 - cos(4*t))", "rotation.y": "10*t^2"}},
                    {"id": "box", "position": [0, 0.3, 0], "shape": {"type": "box", "size": [0.4, 0.4, 0.4]}, "body": {}})x");
        for (int quarter = 1; quarter <= 8; ++quarter) {
            run.advance(0.25);
            const double t = run->time();
            VERIFY_NEAR(run.position("table").x, 0.1 * (1.0 - std::cos(4.0 * t)), 1e-5);
            VERIFY_NEAR(glm::degrees(glm::angle(run->motion("table").pose.rotation)), 10.0 * t * t, 0.01);
            VERIFY_NEAR(run.position("box").x, run.position("table").x, 5e-3);
        }
        run.set("table.animation=null");
        run.advance(0.1);
        QCOMPARE(run.velocity("table"), Vec3(0.0f));
    }

    void aGravityThatGrowsEvenlyGivesItsIntegral()
    {
        Run run(R"({"id": "ball", "shape": {"type": "sphere"}, "body": {}})", R"("animation": {"gravity.y": "-3*t"})");
        run.advance(2.0);
        VERIFY_NEAR(run.velocity("ball").y, -1.5 * 2.0 * 2.0, 1e-4);
    }

    void anEditOfTheAuthoredSceneFitsARunThatCurvesHaveChanged()
    {
        const scene::Document document =
            documentOf(R"({"id": "wheel", "shape": {"type": "sphere"}, "body": {"mass": 1}},
                          {"id": "axle", "joint": {"type": "hinge", "a": "wheel", "motor": {}},
                           "animation": {"joint.motor.speed": [[0, 1], [1, 4, "jump"]]}})");
        Run run(document);
        run.advance(1.0);
        VERIFY_NEAR(run.number("axle.angle"), glm::degrees(1.0), 0.5);
        run.apply(must(scene::editFromAssignment(document.scene(), "axle.joint.motor.maxForce=500")));
        run.advance(0.5);
        VERIFY_NEAR(run.number("axle.rate"), 4.0, 1e-3);
    }

    void aCurveThatLeavesItsRangeIsHeldThereWithOneWarning()
    {
        Run run(R"x({"id": "ball", "shape": {"type": "sphere"}, "body": {},
                     "animation": {"material.restitution": "t", "body.mass": "sqrt(1 - t)"}})x");
        run.advance(2.0);
        QCOMPARE(run.number("ball.material.restitution"), 1.0);
        QVERIFY(run.number("ball.mass") > 0.0);
        QCOMPARE(run->takeWarnings().size(), 2);
    }

    void whatACurveChangesIsDrawnChanged()
    {
        const scene::Document document = documentOf(
            R"({"id": "ball", "shape": {"type": "sphere"}, "animation": {"shape.radius": [[0, 0.5], [1, 1.5, "smooth"]]}})");
        Run run(document);
        ShapeLibrary library;
        SceneView view(library);
        view.reset(document.scene());
        const float authored = view.frame({}).instances.at(0).transform[0].x;
        run.advance(1.5);
        VERIFY_NEAR(view.frame({std::make_shared<const SimFrame>(run->frame())}).instances.at(0).transform[0].x,
                    3.0f * authored, 1e-5);
    }

    void curvesAndProbesSurviveASaveAndWrongOnesAreRefused()
    {
        const scene::Document document =
            documentOf(R"({"id": "a", "shape": {"type": "box"}, "probe": {"plots": ["speed"], "strobe": 0.5},
                           "animation": {"scale.x": [[0, 1], [1, 2, "smooth"]], "shape.size.y": "1 + t"}})",
                       R"("plots": ["energy.total"])");
        const std::string text = scene::sceneText(document.scene());
        const scene::Scene again = must(scene::parseScene(text, {})).document.scene();
        QVERIFY(again.find("a")->animation == document.scene().find("a")->animation);
        QCOMPARE(again.find("a")->animation.size(), 2);
        QCOMPARE(again.find("a")->probe->strobe, 0.5f);
        QCOMPARE(again.world().plots, std::vector<std::string>{"energy.total"});
        for (const auto& [curves, cause] :
             std::map<std::string, std::string>{{R"({"scal.x": "t"})", "did you mean \"scale\""},
                                                {R"({"scale.x": "2t"})", "is missing before"},
                                                {R"({"scale.x": [[1, 1], [0, 2]]})", "must come later"},
                                                {R"({"position.x": "t"})", "kinematic"}}) {
            scene::Document copy = document;
            const Result<scene::Edit> edit = scene::editFromAssignment(copy.scene(), "a.animation=" + curves);
            const std::string said = (edit ? copy.apply(*edit) : edit.error()).error().message;
            QVERIFY2(said.starts_with("a.animation") && said.find(cause) != said.npos, said.c_str());
        }
    }
};

TUMBLE_TEST(AnimationTest)
#include "animation_test.moc"
