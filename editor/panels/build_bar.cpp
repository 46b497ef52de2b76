#include "editor/panels/build_bar.h"

#include "core/engine/soft_plan.h"
#include "editor/dialogs/bake_dialog.h"
#include "editor/dialogs/file_choice.h"
#include "editor/dialogs/import_dialog.h"
#include "editor/dialogs/model_loading.h"
#include "editor/dialogs/ragdoll_dialog.h"
#include "editor/document/text.h"
#include "editor/panels/theme.h"
#include "editor/panels/tool_options.h"
#include "editor/tools/fluid_building.h"
#include "editor/tools/soft_building.h"

#include <QGridLayout>
#include <QMenu>
#include <QToolButton>

namespace tumble::editor {
namespace {

using scene::ShapeType;

constexpr std::array kBodyShapes{ShapeType::Box,      ShapeType::Sphere, ShapeType::Capsule,
                                 ShapeType::Cylinder, ShapeType::Cone,   ShapeType::Hull};

constexpr std::array<std::pair<scene::FieldType, const char*>, 5> kFields{{
    {scene::FieldType::Wind, "Add moving air, with gusts"},
    {scene::FieldType::Attractor, "Add a point that pulls as a planet does"},
    {scene::FieldType::Vortex, "Add a swirl about an upright axis"},
    {scene::FieldType::Explosion, "Add a blast that goes off when the run starts"},
    {scene::FieldType::Thruster, "Add a steady push to the selected body"},
}};

} // namespace

BuildBar::BuildBar(Workspace& workspace, Viewport& viewport)
    : workspace_(workspace), viewport_(viewport), toolbox_(viewport.toolbox()), addMenu_(new QMenu(tr("&Add"), this)),
      toolMenu_(new QMenu(tr("&Tools"), this)), workArea_(new QWidget)
{
    setObjectName("build");
    setWindowTitle(tr("Tools"));
    setMovable(false);
    setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    setIconSize({24, 24});

    auto* options = new ToolOptions(workspace, toolbox_, viewport);
    auto* grid = new QGridLayout(workArea_);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(makeStrip(), 0, 0, 2, 1);
    grid->addWidget(options, 0, 1);
    grid->addWidget(&viewport, 1, 1);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(1, 1);

    fillAddMenu();
    addPalette();
    toolMenu_->addSeparator();
    toolMenu_->addActions(options->switches());
    addSeparator();
    addModelCommands();
    makeViewActions();
    connect(&toolbox_, &Toolbox::changed, this, &BuildBar::hintChanged);
    toolbox_.use(ToolKind::Select);
}

QAction* BuildBar::makeTool(ToolKind kind, const ActionSpec& spec, std::optional<ShapeType> shape)
{
    QAction* action = makeAction(this, spec, [this, kind, shape] {
        toolbox_.settings.shape = shape.value_or(toolbox_.settings.shape);
        toolbox_.use(kind);
        viewport_.setFocus();
    });
    action->setCheckable(true);
    connect(&toolbox_, &Toolbox::changed, action, [this, action, kind, shape] {
        action->setChecked(toolbox_.kind() == kind && (!shape || toolbox_.settings.shape == shape));
    });
    toolMenu_->addAction(action);
    return action;
}

QToolBar* BuildBar::makeStrip()
{
    auto* strip = new QToolBar(tr("Handling tools"));
    strip->setObjectName("toolStrip");
    strip->setOrientation(Qt::Vertical);
    strip->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    strip->setIconSize({20, 20});
    const auto add = [&](ToolKind kind, const QString& name, const QString& text, Qt::Key key, const QString& help) {
        strip->addAction(makeTool(kind, {name, text, name, key, help}));
    };
    add(ToolKind::Select, "select", tr("Select"), Qt::Key_Q, tr("Click or draw a box to select, drag to move"));
    add(ToolKind::Move, "move", tr("Move"), Qt::Key_W, tr("Move the selection along an axis or a plane"));
    add(ToolKind::Rotate, "rotate", tr("Rotate"), Qt::Key_E, tr("Turn the selection about an axis"));
    add(ToolKind::Scale, "scale", tr("Scale"), Qt::Key_R, tr("Stretch the selection, or scale it evenly"));
    strip->addSeparator();
    toolMenu_->addSeparator();
    add(ToolKind::Grab, "grab", tr("Grab"), Qt::Key_G, tr("Pull a body, cloth or rope"));
    add(ToolKind::Throw, "throw", tr("Throw"), Qt::Key_T, tr("Aim a body and throw it"));
    add(ToolKind::Poke, "poke", tr("Poke"), Qt::Key_P, tr("Push a point of a body, cloth or rope"));
    add(ToolKind::Shoot, "shoot", tr("Shoot"), Qt::Key_X, tr("Shoot steel balls"));
    add(ToolKind::Cut, "slash", tr("Slash"), Qt::Key_V, tr("Cut cloth and rope"));
    add(ToolKind::Measure, "measure", tr("Measure"), Qt::Key_M, tr("Measure between two points"));
    toolMenu_->addSeparator();
    return strip;
}

void BuildBar::addPalette()
{
    addAction(findChild<QAction*>("add plane"));
    for (const ShapeType type : kBodyShapes) {
        const QString name = toQt(nameOf(type));
        const QString help = tr("Click on a surface to add a %1, or drag it out").arg(name);
        QAction* action = makeTool(ToolKind::Shape,
                                   {"draw " + name, tr("Draw a %1").arg(titleOf(nameOf(type))), name, {}, help}, type);
        action->setIconText(titleOf(nameOf(type)));
        addAction(action);
    }
    makeTool(ToolKind::Shape, {"spawn", tr("Draw the Last Shape Again"), "spawn", Qt::Key_B});
    toolMenu_->addSeparator();
    addActions({findChild<QAction*>("add fluid"), findChild<QAction*>("add camera")});
    addSeparator();
    addAction(findChild<QAction*>("add cloth"));
    addAction(makeTool(ToolKind::Rope, {"rope", tr("Rope"), "rope", Qt::Key_O, tr("Draw a rope between two clicks")}));
    addAction(makeTool(ToolKind::Pin, {"pin", tr("Pin"), "pin", Qt::Key_I, tr("Paint pins onto a cloth")}));
    auto* more = new QMenu(tr("More"), this);
    more->setIcon(icon("wind"));
    more->setToolTipsVisible(true);
    for (const char* group : {"plumbing", "fields"}) {
        more->addActions(findChild<QMenu*>(group)->actions());
        more->addSeparator();
    }
    more->addActions({findChild<QAction*>("add cloth model"), findChild<QAction*>("add balloon")});
    more->menuAction()->setToolTip(tr("Add plumbing, a field, a balloon, or cloth from a model"));
    addAction(more->menuAction());
    qobject_cast<QToolButton*>(widgetForAction(more->menuAction()))->setPopupMode(QToolButton::InstantPopup);
    addSeparator();
    addAction(
        makeTool(ToolKind::Joint, {"joint", tr("Joint"), "joint", Qt::Key_J, tr("Join two bodies with two clicks")}));
    addAction(makeTool(ToolKind::Scatter,
                       {"scatter", tr("Scatter"), "scatter", Qt::Key_C, tr("Paint bodies onto a surface")}));
    addAction(makeTool(ToolKind::Array, {"array", tr("Array"), "array", Qt::Key_Y,
                                         tr("Drag out a row, grid, stack or circle of copies")}));
}

void BuildBar::fillAddMenu()
{
    const auto add = [this](const QString& name, const QString& text, const QString& help,
                            const std::function<void()>& run) {
        addMenu_->addAction(makeAction(this, {"add " + name, text, name, {}, help}, run));
    };
    add("plane", tr("Floor"), tr("Add an endless floor"), [this] { addFloor(workspace_); });
    for (const ShapeType type : kBodyShapes) {
        const QString name = toQt(nameOf(type));
        add(name, titleOf(nameOf(type)), tr("Add a %1 in the middle of the view").arg(name), [this, type] {
            addBody(workspace_, type, viewport_.camera().site());
            viewport_.revealSelection();
            toolbox_.settings.shape = type;
            emit toolbox_.changed();
        });
    }
    addFluidCommands();
    addSoftCommands();
    add("ragdoll", tr("Ragdoll…"), tr("Add a human figure of a given height and mass"), [this] {
        if (askForRagdoll(window(), workspace_, viewport_.camera().site())) {
            viewport_.revealSelection();
        }
    });
    QMenu* joints = addMenu_->addMenu(icon("joint"), tr("Joint Between the Selected"));
    for (const auto& [type, help] : kJointChoices) {
        const ActionSpec spec{"add " + toQt(nameOf(type)) + " joint", titleOf(nameOf(type)) + ": " + help};
        joints->addAction(
            makeAction(this, spec, [this, kind = type] { addJoint(workspace_, kind, viewport_.camera().site()); }));
    }
    add("camera", tr("Camera"), tr("Add a camera that sees what you see now"),
        [this] { addCamera(workspace_, viewport_.camera().camera()); });
    QMenu* lights = addMenu_->addMenu(icon("light"), tr("Light"));
    for (const auto& [type, spec] : {std::pair{scene::LightType::Sun, ActionSpec{"add light", tr("Sun")}},
                                     std::pair{scene::LightType::Point, ActionSpec{"add point", tr("Point Light")}},
                                     std::pair{scene::LightType::Spot, ActionSpec{"add spot", tr("Spot Light")}}}) {
        lights->addAction(
            makeAction(this, spec, [this, kind = type] { addLight(workspace_, kind, viewport_.camera().site()); }));
    }
}

void BuildBar::addAtSite(QMenu* menu, const ActionSpec& spec, const std::function<void(const Site&)>& run)
{
    menu->addAction(makeAction(this, spec, [this, run] {
        run(viewport_.camera().site());
        viewport_.revealSelection();
    }));
}

void BuildBar::addFluidCommands()
{
    const auto add = [this](QMenu* menu, const QString& name, const QString& text, const QString& help,
                            void (*run)(Workspace&, const Site&)) {
        addAtSite(menu, {"add " + name, text, name, {}, help},
                  [this, run](const Site& site) { run(workspace_, site); });
    };
    add(addMenu_, "fluid", tr("Fluid"), tr("Add a block of water above the middle of the view"), addFluid);
    QMenu* plumbing = addMenu_->addMenu(icon("emitter"), tr("Plumbing"));
    plumbing->setObjectName("plumbing");
    add(plumbing, "emitter", tr("Tap"), tr("Add an emitter that pours water"), addEmitter);
    add(plumbing, "drain", tr("Drain"), tr("Add a box that removes the fluid that enters it"), addDrain);
    add(plumbing, "meter", tr("Flow Meter"), tr("Add a frame that measures the fluid that crosses it"), addMeter);
    add(plumbing, "tank", tr("Tank"), tr("Add a floor and four walls"), addTank);
}

void BuildBar::addSoftCommands()
{
    const auto fromModel = [this](bool balloon, const Site& site) {
        const scene::Cloth cloth{.file = chooseFile(window(), FileKind::Model).toStdString()};
        if (!cloth.file.empty() && loadModel(window(), workspace_, engine::modelShapeOf(cloth))) {
            addClothModel(workspace_, cloth.file, balloon, site);
        }
    };
    addAtSite(addMenu_, {"add cloth", tr("Cloth"), "cloth", {}, tr("Add a sheet above the middle of the view")},
              [this](const Site& site) { addCloth(workspace_, site); });
    addAtSite(addMenu_,
              {"add cloth model", tr("Cloth from a Model…"), "cloth", {}, tr("Make cloth of a model's surface")},
              [fromModel](const Site& site) { fromModel(false, site); });
    addAtSite(addMenu_, {"add balloon", tr("Balloon from a Model…"), "balloon", {}, tr("Fill a closed model with air")},
              [fromModel](const Site& site) { fromModel(true, site); });
    QMenu* fields = addMenu_->addMenu(icon("wind"), tr("Field"));
    fields->setObjectName("fields");
    for (const auto& [type, help] : kFields) {
        const QString name = toQt(nameOf(type));
        addAtSite(fields, {"add " + name, titleOf(nameOf(type)), name, {}, help},
                  [this, kind = type](const Site& site) { addField(workspace_, kind, site); });
    }
}

void BuildBar::makeViewActions()
{
    auto* sides = new QMenu(tr("&Look From"), this);
    const auto add = [&](const QString& name, const QString& text, QKeyCombination keys, Vec3 axis) {
        sides->addAction(
            makeAction(this, {"view " + name, text, {}, keys}, [this, axis] { viewport_.lookFrom(axis); }));
    };
    add("front", tr("The Front"), Qt::Key_1, {0.0f, 0.0f, 1.0f});
    add("back", tr("The Back"), Qt::CTRL | Qt::Key_1, {0.0f, 0.0f, -1.0f});
    add("right", tr("The Right"), Qt::Key_3, {1.0f, 0.0f, 0.0f});
    add("left", tr("The Left"), Qt::CTRL | Qt::Key_3, {-1.0f, 0.0f, 0.0f});
    add("top", tr("Above"), Qt::Key_7, kUp);
    add("bottom", tr("Below"), Qt::CTRL | Qt::Key_7, -kUp);
    viewActions_ = {sides->menuAction(),
                    makeAction(this, {"projection", tr("Switch Perspective and &Orthographic"), {}, Qt::Key_5},
                               [this] { viewport_.switchProjection(); })};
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
    bake_->setIconText(tr("Bake SDF"));
    addActions({import_, bake_});
}

bool BuildBar::dropTool()
{
    const bool selects = toolbox_.kind() <= ToolKind::Scale;
    if (!selects) {
        toolbox_.use(ToolKind::Select);
    }
    return !selects;
}

QString BuildBar::hint() const
{
    return toolbox_.hint() + tr("      Right-drag orbits, with WASD flies.   Middle-drag pans.   Scroll zooms.");
}

} // namespace tumble::editor
