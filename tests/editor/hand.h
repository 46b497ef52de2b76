#pragma once

#include "editor/tools/gizmo_handles.h"
#include "editor/tools/toolbox.h"
#include "editor/viewport/orbit_camera.h"
#include "tests/editor/driver.h"

namespace tumble::editor {

using Ids = std::vector<std::string>;

/// A user's hand on the tools, with no window. It aims at points of the world. A pixel is about 2 cm there, a new thing
/// 1 m wide, and the grid's step 0.1 m.
class Hand {
public:
    /// The scene also has a floor.
    explicit Hand(const QString& objects, ToolKind tool = ToolKind::Select)
    {
        workspace.replace(documentWith("{'id': 'floor', 'shape': {'type': 'plane'}}" +
                                       (objects.isEmpty() ? QString() : ", " + objects)));
        workspace.setSpeed(100.0f);
        toolbox.use(tool);
        QObject::connect(&workspace, &Workspace::reported, [this](Severity, const QString& text) { reports << text; });
    }

    QStringList reports;
    Workspace workspace;
    Toolbox toolbox{workspace};
    ToolSettings& settings = toolbox.settings;
    OrbitCamera camera;
    bool control = false;
    bool shift = false;

    Lens lens() const { return {camera.camera()}; }

    Pointer over(Vec3 point) const
    {
        return {lens(), lens().project(point), workspace.moment(), camera.site(), camera.gridStep(), control, shift};
    }

    void press(Vec3 point) { toolbox.press(over(last_ = point)); }

    void moveTo(Vec3 point)
    {
        const Vec3 from = std::exchange(last_, point);
        for (const float share : {0.25f, 0.5f, 0.75f, 1.0f}) {
            toolbox.move(over(glm::mix(from, point, share)));
        }
    }

    void click(Vec3 point)
    {
        press(point);
        toolbox.release();
    }

    /// Leaves the button down.
    void pull(Vec3 from, Vec3 to)
    {
        press(from);
        moveTo(to);
    }

    void drag(Vec3 from, Vec3 to)
    {
        pull(from, to);
        toolbox.release();
    }

    /// And presses Enter.
    void type(const QString& text)
    {
        for (const QChar character : text) {
            toolbox.type(character);
        }
        toolbox.finish();
        toolbox.release();
    }

    /// A point of an object's gizmo, in lengths of its arrows.
    Vec3 onGizmo(const std::string& id, Vec3 where)
    {
        const Vec3 center = seen(id).position;
        return center + kGizmoPixels * lens().pixelAt(center) * where;
    }

    /// The text that the tool shows with the pointer there.
    QString label(Vec3 point)
    {
        for (const Overlay::Mark& mark : toolbox.overlay(over(point)).marks) {
            if (mark.kind == Overlay::Mark::Kind::Label) {
                return mark.text;
            }
        }
        return {};
    }

    /// Takes at least so many steps after all that has been done, and is then paused.
    void run(int count)
    {
        // A frame of a run that was playing may still be on its way, so the count starts a frame later.
        const std::int64_t goal = steps() + count + (workspace.runState() == engine::RunState::Playing ? 1 : 0);
        for (std::int64_t step = steps(); step < goal; step = steps()) {
            workspace.step();
            // Qt Test's waits look only every 10 ms, which is hundreds of steps' worth.
            for (const QDeadlineTimer deadline(60000); steps() == step;) {
                QVERIFY2(!deadline.hasExpired(), qPrintable(reports.join('\n')));
                std::this_thread::sleep_for(std::chrono::microseconds(50));
            }
        }
    }

    std::int64_t steps() const { return workspace.moment().frame ? workspace.moment().frame->steps : 0; }
    engine::Motion motion(const std::string& id) const { return *workspace.moment().frame->motion(scene(), id); }
    Pose seen(const std::string& id) { return workspace.view().poseOf(workspace.moment(), id); }

    const scene::Scene& scene() const { return workspace.scene(); }
    const scene::Object& object(const std::string& id) const { return *scene().find(id); }
    const scene::Object& selected() const { return object(workspace.selection().at(0)); }
    Pose built(const std::string& id) const { return scene().placement(id).pose; }
    std::string text() const { return scene::sceneText(scene(), {}); }
    int undoSteps() { return workspace.history().index(); }

private:
    Vec3 last_{0.0f};
};

} // namespace tumble::editor
