#include "editor/tools/tools.h"
#include "tests/editor/driver.h"

#include <QSignalSpy>

namespace tumble::editor {

/// These open no window.
class ToolsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Workspace> workspace_;

    static Pointer above(float x, float z) { return {.ray = {{x, 10.0f, z}, {0.0f, -1.0f, 0.0f}}}; }
    void click(const Pointer& pointer) { selectAt(*workspace_, pointer, pickAt(*workspace_, pointer)); }
    std::unique_ptr<Drag> press(const Pointer& pointer)
    {
        return beginDrag(*workspace_, pointer, pickAt(*workspace_, pointer));
    }
    Vec3 positionOf(const std::string& id) const { return workspace_->scene().placement(id).pose.position; }

private slots:
    void init()
    {
        workspace_ = std::make_unique<Workspace>();
        workspace_->replace(documentWith(
            "{'id': 'floor', 'shape': {'type': 'plane'}}, {'id': 'wall', 'position': [5, 0.5, 0], 'shape': {}},"
            "{'id': 'rig', 'rotation': [0, 90, 0], 'scale': [2, 2, 2], 'children': ["
            "  {'id': 'cart', 'position': [0, 0.5, 0], 'body': {}, 'children': [{'id': 'deck', 'shape': {}}]}]}"));
    }

    void cleanup() { workspace_.reset(); }

    void aClickSelectsTheBodyAndThenItsPart()
    {
        using Ids = std::vector<std::string>;
        click(above(0.0f, 0.0f));
        QCOMPARE(workspace_->selection(), Ids{"cart"});
        click(above(0.0f, 0.0f));
        QCOMPARE(workspace_->selection(), Ids{"deck"});
        Pointer adding = above(5.0f, 0.0f);
        adding.toggles = true;
        click(adding);
        QCOMPARE(workspace_->selection(), (Ids{"deck", "wall"}));
        click(adding);
        QCOMPARE(workspace_->selection(), Ids{"deck"});
        click(above(9.0f, 9.0f));
        QCOMPARE(workspace_->selection(), Ids{});
        click(above(9.0f, 9.0f));
        QCOMPARE(workspace_->selection(), Ids{"floor"});
    }

    void aMoveFollowsThePointerAndIsOneUndoStep()
    {
        for (const float x : {1.0f, 2.0f}) {
            const std::unique_ptr<Drag> drag = press(above(x - 1.0f, 0.0f));
            drag->update(above(x - 0.5f, 3.0f));
            drag->update(above(x, 0.0f));
            VERIFY_NEAR(positionOf("cart"), Vec3(x, 1.0f, 0.0f), 1e-5);
        }
        QCOMPARE(workspace_->history().count(), 2);
        workspace_->history().undo();
        VERIFY_NEAR(positionOf("cart"), Vec3(1.0f, 1.0f, 0.0f), 1e-5);
    }

    void aCancelledMoveLeavesNoTrace()
    {
        const std::unique_ptr<Drag> drag = press(above(0.0f, 0.0f));
        drag->update(above(2.0f, 3.0f));
        drag->cancel();
        QCOMPARE(positionOf("cart"), Vec3(0.0f, 1.0f, 0.0f));
        QVERIFY(workspace_->history().isClean() && workspace_->history().count() == 0);
    }

    void sceneryMovesOnlyOnceSelected()
    {
        QVERIFY(!press(above(5.0f, 0.0f)));
        click(above(5.0f, 0.0f));
        QVERIFY(press(above(5.0f, 0.0f)));
    }

    void newBodiesOfEveryShapeStackWithoutOverlap()
    {
        float top = 1.0f; // of the wall
        for (int type = 0; type <= static_cast<int>(scene::ShapeType::Hull); ++type) {
            if (type != static_cast<int>(scene::ShapeType::Plane)) {
                addBody(*workspace_, static_cast<scene::ShapeType>(type), {{5.0f, 0.0f, 0.0f}, 0.5f});
                const Aabb bounds = workspace_->view().bounds({}, {workspace_->selection().front()});
                QVERIFY(bounds.min.y > top && bounds.min.y < top + 0.5f);
                top = bounds.max.y;
            }
        }
        QCOMPARE(workspace_->history().count(), 6);
    }

    void jointsOfEveryTypeJoinTheSelection()
    {
        const QSignalSpy reports(workspace_.get(), &Workspace::reported);
        addJoint(*workspace_, scene::JointType::Hinge, {});
        QCOMPARE(reports.size(), 1);
        for (int type = 0; type <= static_cast<int>(scene::JointType::Spring); ++type) {
            workspace_->select({"wall", "cart"});
            addJoint(*workspace_, static_cast<scene::JointType>(type), {});
            const scene::ObjectPtr joint = workspace_->scene().find(workspace_->selection().front());
            QVERIFY(joint->joint && joint->joint->a == "cart" && joint->joint->b == "wall");
            VERIFY_NEAR(joint->position, Vec3(2.5f, 0.75f, 0.0f), 1e-5);
        }
    }

    void theCameraKeepsWhatIsUnderThePointer()
    {
        OrbitCamera camera;
        camera.orbit({0.3f, -0.1f});
        const Vec2 screen(0.4f, -0.6f);
        const Vec3 point = *camera.rayThrough(screen).meet(camera.site().center, camera.rayThrough({}).direction);
        camera.zoom(0.5f, screen);
        VERIFY_NEAR(Vec3(camera.project(point), 0.0f), Vec3(screen, 0.0f), 1e-5);
        camera.pan({0.2f, 0.1f});
        VERIFY_NEAR(Vec3(camera.project(point), 0.0f), Vec3(0.6f, -0.5f, 0.0f), 1e-5);
    }

    void framingHoldsABoxOfAnySize()
    {
        for (const float size : {0.01f, 1.0f, 100.0f}) {
            OrbitCamera camera;
            camera.frame({Vec3(size), Vec3(2.0f * size)}, 0.5f);
            for (int corner = 0; corner < 8; ++corner) {
                const Vec2 seen = camera.project(size * (1.0f + Vec3(corner & 1, corner >> 1 & 1, corner >> 2)));
                QVERIFY(std::abs(seen.x) < 0.5f && std::abs(seen.y) < 1.0f);
            }
            QVERIFY(camera.site().size > 0.1f * size && camera.site().size <= size);
        }
    }
};

TUMBLE_TEST(ToolsTest)

} // namespace tumble::editor

#include "tools_test.moc"
