#include "core/engine/examples.h"
#include "core/scene/ragdoll.h"
#include "core/scene/scene_file.h"
#include "tests/engine/run.h"
#include "tests/support/suite.h"

#include <algorithm>

using namespace tumble;
using namespace tumble::test;

namespace {

constexpr std::array<std::pair<float, float>, 5> kBuilds{
    {{0.5f, 3.0f}, {1.2f, 23.0f}, {1.75f, 70.0f}, {1.6f, 140.0f}, {2.2f, 60.0f}}};

/// The example's stairs, with one figure that topples from the top of them.
scene::Document onStairs(float height, float mass)
{
    const auto example = std::ranges::find(engine::examples(), "ragdolls", &engine::Example::name);
    scene::Document document = must(scene::parseScene(example->text, {})).document;
    must(document.apply(scene::removeObjects(document.scene(), {"ragdoll", "ragdoll2", "ragdoll3"})));
    std::vector<scene::Object> objects = must(scene::ragdollObjects(document.scene(), {height, mass}));
    objects.front().position = {0.0f, 2.5f, 0.0f};
    objects.front().rotation.degrees = {25.0f, 70.0f, 0.0f};
    for (scene::Object& object : objects) {
        if (object.body) {
            object.body->velocity.x = 1.5f;
        }
    }
    must(document.apply(scene::addObjects(document.scene(), objects)));
    return document;
}

/// The angle by which a limb's lower end has swung toward the front of its upper part, in degrees.
float bendOf(Run& run, const std::string& upper, const std::string& lower)
{
    const Vec3 down = glm::conjugate(run->motion(upper).pose.rotation) * -run.up(lower);
    return glm::degrees(std::atan2(down.z, -down.y));
}

} // namespace

class RagdollTest : public QObject {
    Q_OBJECT

private slots:
    void hasItsHeightAndMassAndStandsFreeOfItself()
    {
        for (const auto& [height, mass] : kBuilds) {
            scene::Document document = documentOf({}, R"("gravity": [0, 0, 0])");
            must(document.apply(
                scene::addObjects(document.scene(), must(scene::ragdollObjects(document.scene(), {height, mass})))));
            Run run(document);
            run.advance(0.2);
            double total = 0.0;
            for (const auto& [key, body] : run->binding().bodies()) {
                total += run->world().state(body.id).mass;
            }
            VERIFY_NEAR(total, mass, 1e-3 * mass);
            const scene::Shape head = *run->scene().find("ragdoll_head")->shape;
            VERIFY_NEAR(run.position("ragdoll_head").y + head.length / 2.0f + head.radius, height, 1e-3);
            VERIFY_NEAR(run.position("ragdoll_left_foot").y, run->scene().find("ragdoll_left_foot")->shape->radius,
                        1e-3);
            QCOMPARE(run.number("world.contacts"), 0.0);
        }
    }

    void fallsDownStairsInOnePieceAndSleeps()
    {
        for (const auto& [height, mass] : kBuilds) {
            Run run(onStairs(height, mass));
            const float top = run.position("ragdoll_pelvis").y;
            Aabb bends; // of knees in x, and elbows in y
            float widestGap = 0.0f;
            while (run->time() < 10.0 && (run->steps() == 0 || run->world().statistics().awakeBodies > 0)) {
                must(run->step());
                for (const std::string side : {"ragdoll_left_", "ragdoll_right_"}) {
                    bends.add(Vec3(bendOf(run, side + "thigh", side + "shank"),
                                   bendOf(run, side + "upper_arm", side + "forearm"), 0.0f));
                }
                for (const auto& [key, joint] : run->binding().joints()) {
                    widestGap = std::max(widestGap, run->world().state(joint.id).separation);
                }
            }
            QCOMPARE(run->world().statistics().awakeBodies, 0);
            QVERIFY(run.position("ragdoll_pelvis").y < top - 1.0f);
            // A small figure's joints give for a moment as it strikes the steps.
            VERIFY_NEAR(widestGap, 0.0, height < 1.5f ? 0.01 : 0.001);
            for (const auto& [key, joint] : run->binding().joints()) {
                VERIFY_NEAR(run->world().state(joint.id).separation, 0.0, 1e-5);
            }
            VERIFY_NEAR(bends.max.x, 0.0, 1.0);
            VERIFY_NEAR(bends.min.y, 0.0, 1.0);
            QVERIFY(bends.min.x < -20.0f && bends.max.y > 20.0f);
        }
    }

    void refusesAnImpossibleFigure()
    {
        QVERIFY(scene::ragdollObjects({}, {.height = 0.0f}).error().message.find("height") != std::string::npos);
        QVERIFY(scene::ragdollObjects({}, {.mass = -1.0f}).error().message.find("mass") != std::string::npos);
    }
};

TUMBLE_TEST(RagdollTest)
#include "ragdoll_test.moc"
