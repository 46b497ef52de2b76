#include "editor/panels/build_bar.h"

#include "editor/dialogs/bake_dialog.h"
#include "editor/dialogs/import_dialog.h"
#include "editor/document/text.h"
#include "editor/panels/actions.h"
#include "editor/panels/theme.h"

#include <QActionGroup>
#include <QMenu>
#include <QToolButton>

namespace tumble::editor {
namespace {

using scene::JointType;
using scene::ShapeType;

constexpr std::array kBodyShapes{ShapeType::Box,      ShapeType::Sphere, ShapeType::Capsule,
                                 ShapeType::Cylinder, ShapeType::Cone,   ShapeType::Hull};

constexpr std::array<std::pair<JointType, const char*>, 8> kJoints{{
    {JointType::Hinge, "turns about one axis"},
    {JointType::Ball, "turns every way"},
    {JointType::Slider, "slides along one axis"},
    {JointType::Fixed, "welds"},
    {JointType::Cone, "swings and twists within limits"},
    {JointType::Distance, "a rod, or with limits a rope"},
    {JointType::Spring, "follows Hooke's law"},
    {JointType::Gear, "ties the turning of two bodies"},
}};

} // namespace

BuildBar::BuildBar(Workspace& workspace, Viewport& viewport)
    : workspace_(workspace), viewport_(viewport), addMenu_(new QMenu(tr("&Add"), this)),
      toolMenu_(new QMenu(tr("&Tools"), this))
{
    setObjectName("build");
    setWindowTitle(tr("Tools"));
    setMovable(false);
    setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    setIconSize({24, 24});
    addTools();
    addSeparator();
    addShapes();
    addJoints();
    addCommand("camera", tr("Camera"), tr("Add a camera that sees what you see now"),
               [this] { addCamera(workspace_, viewport_.camera().camera()); });
    addMenu_->addAction(makeAction(this, {"add light", tr("Sun"), "light"},
                                   [this] { addLight(workspace_, viewport_.camera().site()); }));
    addSeparator();
    addModelCommands();
    connect(&workspace, &Workspace::runStateChanged, this, &BuildBar::hintChanged);
}

void BuildBar::addTools()
{
    const auto use = [this] { useTool(); };
    select_ = makeAction(this, {"select", tr("Select"), "select", Qt::Key_Q, tr("Click to select, drag to move")}, use);
    spawn_ = makeAction(this, {"spawn", tr("Spawn"), "spawn", Qt::Key_S, tr("Click in the scene to add bodies")}, use);
    auto* group = new QActionGroup(this);
    for (QAction* tool : tools()) {
        tool->setCheckable(true);
        addAction(group->addAction(tool));
    }
    select_->setChecked(true);
    toolMenu_->addActions(tools());

    auto* shapes = new QMenu(this);
    for (const ShapeType type : kBodyShapes) {
        const QString name = toQt(nameOf(type));
        shapes->addAction(makeAction(this, {"spawn " + name, titleOf(nameOf(type)), name}, [this, type] {
            spawned_ = type;
            spawn_->trigger();
        }));
    }
    auto* button = static_cast<QToolButton*>(widgetForAction(spawn_));
    button->setMenu(shapes);
    button->setPopupMode(QToolButton::MenuButtonPopup);
}

QAction* BuildBar::addCommand(const QString& name, const QString& text, const QString& help,
                              const std::function<void()>& run)
{
    QAction* action = makeAction(this, {"add " + name, text, name, {}, help}, run);
    addAction(action);
    addMenu_->addAction(action);
    return action;
}

void BuildBar::addShapes()
{
    addCommand("plane", tr("Floor"), tr("Add an endless floor"), [this] { addFloor(workspace_); });
    for (const ShapeType type : kBodyShapes) {
        const QString name = toQt(nameOf(type));
        addCommand(name, titleOf(nameOf(type)), tr("Add a %1 in the middle of the view").arg(name), [this, type] {
            addBody(workspace_, type, viewport_.camera().site());
            viewport_.revealSelection();
            spawned_ = type;
            useTool();
        });
    }
    addCommand("fluid", tr("Fluid"), tr("Add a block of water above the middle of the view"), [this] {
        addFluid(workspace_, viewport_.camera().site());
        viewport_.revealSelection();
    });
}

void BuildBar::addJoints()
{
    QMenu* joints = addMenu_->addMenu(icon("joint"), tr("Joint"));
    joints->menuAction()->setToolTip(tr("Join the two selected bodies, or one to the world"));
    for (const auto& [type, help] : kJoints) {
        const ActionSpec spec{"add " + toQt(nameOf(type)) + " joint", titleOf(nameOf(type)) + ": " + help};
        joints->addAction(
            makeAction(this, spec, [this, kind = type] { addJoint(workspace_, kind, viewport_.camera().site()); }));
    }
    addAction(joints->menuAction());
    static_cast<QToolButton*>(widgetForAction(joints->menuAction()))->setPopupMode(QToolButton::InstantPopup);
}

void BuildBar::addModelCommands()
{
    import_ = makeAction(
        this, {"import", tr("&Import Model…"), "import", Qt::CTRL | Qt::Key_I, tr("Add a model from a file")}, [this] {
            if (importModel(window(), workspace_, viewport_.camera().site())) {
                viewport_.frameSelection();
            }
        });
    import_->setIconText(tr("Import"));
    bake_ = makeAction(this,
                       {"bake", tr("&Bake SDF…"), "bake", Qt::CTRL | Qt::Key_B,
                        tr("Bake a model into the distance field that fluid flows around")},
                       [this] { bakeSelectedModel(window(), workspace_); });
    addActions({import_, bake_});
}

void BuildBar::useTool()
{
    viewport_.setSpawned(spawn_->isChecked() ? std::optional(spawned_) : std::nullopt);
    emit hintChanged();
}

bool BuildBar::dropTool()
{
    const bool spawning = spawn_->isChecked();
    select_->trigger();
    return spawning;
}

QString BuildBar::hint() const
{
    const QString view = tr("Drag the background to orbit, with Shift to pan.   Scroll to zoom.");
    if (spawn_->isChecked()) {
        return tr("Click to add a %1.   Esc stops spawning.   ").arg(toQt(nameOf(spawned_))) + view;
    }
    if (workspace_.runState() == engine::RunState::Paused) {
        return tr("Play to pull bodies, or stop to move them.   ") + view;
    }
    if (workspace_.runState() == engine::RunState::Playing) {
        return tr("Drag a body to pull it.   Properties can be changed while the scene runs.   ") + view;
    }
    return tr("Click to select.   Drag an object to move it, with Shift to lift it.   ") + view;
}

} // namespace tumble::editor
