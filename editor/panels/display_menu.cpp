#include "editor/panels/display_menu.h"

#include "editor/document/text.h"
#include "editor/panels/actions.h"

#include <QMenu>
#include <QSettings>

namespace tumble::editor {
namespace {

/// Checked while the member has the value. Choosing a switch that is on turns it off.
template <class T>
QAction* addOption(QMenu& menu, ScenePicture& viewport, const ActionSpec& spec, T Display::*member,
                   std::type_identity_t<T> value)
{
    QAction* action = makeAction(&viewport, spec, [=, &viewport] {
        Display display = viewport.display();
        if constexpr (std::is_same_v<T, bool>) {
            display.*member = !(display.*member);
        } else {
            display.*member = value;
        }
        viewport.setDisplay(display);
    });
    action->setCheckable(true);
    const auto show = [=, &viewport] { action->setChecked(viewport.display().*member == value); };
    show();
    QObject::connect(&viewport, &ScenePicture::displayChanged, action, show);
    menu.addAction(action);
    return action;
}

} // namespace

void addCameraCommands(QMenu& menu, Workspace& workspace, ScenePicture& viewport)
{
    QMenu* cameras = menu.addMenu(QMenu::tr("Look &Through"));
    cameras->setObjectName("cameraMenu");
    QObject::connect(cameras, &QMenu::aboutToShow, cameras, [cameras, &workspace, &viewport] {
        cameras->clear();
        for (const scene::ObjectPtr& camera : engine::camerasOf(workspace.scene())) {
            QAction* action = makeAction(cameras, {.text = toQt(camera->label()).replace('&', "&&")},
                                         [id = camera->id, &viewport] { viewport.lookThrough(id); });
            action->setCheckable(true);
            action->setChecked(viewport.lookedThrough() == camera->id);
            cameras->addAction(action);
        }
        if (cameras->isEmpty()) {
            cameras->addAction(QMenu::tr("The Scene Has No Camera"))->setEnabled(false);
        }
    });
    QAction* follow =
        makeAction(&viewport, {"follow", QMenu::tr("F&ollow the Selection"), {}, Qt::SHIFT | Qt::Key_F}, [&] {
            const bool starts = viewport.followed().empty() && !workspace.selection().empty();
            viewport.follow(starts ? workspace.selection().back() : "");
        });
    follow->setCheckable(true);
    const auto show = [follow, &workspace, &viewport] {
        follow->setChecked(!viewport.followed().empty());
        follow->setEnabled(follow->isChecked() || !workspace.selection().empty());
    };
    show();
    QObject::connect(&viewport, &ScenePicture::displayChanged, follow, show);
    QObject::connect(&workspace, &Workspace::selectionChanged, follow, show);
    menu.addAction(follow);
}

void addDisplayCommands(QMenu& menu, ScenePicture& viewport, QSettings& settings)
{
    using namespace render;
    const auto tr = [](const char* text) { return QMenu::tr(text); };
    QMenu& modes = *menu.addMenu(tr("&Mode"));
    addOption(modes, viewport, {"shaded", tr("&Shaded")}, &Display::mode, ViewMode::Shaded);
    addOption(modes, viewport, {"wireframe", tr("&Wireframe")}, &Display::mode, ViewMode::Wireframe);
    addOption(modes, viewport, {"normals", tr("&Normals")}, &Display::mode, ViewMode::Normals);
    addOption(modes, viewport, {"overdraw", tr("&Overdraw")}, &Display::mode, ViewMode::Overdraw);
    modes.addSeparator();
    addOption(modes, viewport, {"colliders only", tr("&Colliders Only")}, &Display::collidersOnly, true);
    addOption(modes, viewport, {"freeze frustum", tr("&Frozen Frustum")}, &Display::frozenFrustum, true);

    QMenu& fluid = *menu.addMenu(tr("&Draw Fluid As"));
    addOption(fluid, viewport, {"fluid surface", tr("A &Surface")}, &Display::fluid, FluidLook::Surface);
    addOption(fluid, viewport, {"fluid speed", tr("Spheres, by Spee&d")}, &Display::fluid, FluidLook::Speed);
    addOption(fluid, viewport, {"fluid pressure", tr("Spheres, by &Pressure")}, &Display::fluid, FluidLook::Pressure);

    QMenu& qualities = *menu.addMenu(tr("&Quality"));
    for (const auto& [name, quality] : std::initializer_list<std::pair<QString, std::optional<Quality>>>{
             {"automatic", {}}, {"low", Quality::Low}, {"medium", Quality::Medium}, {"high", Quality::High}}) {
        QAction* action = addOption(qualities, viewport, {name + " quality", "&" + titleOf(name.toStdString())},
                                    &Display::quality, quality);
        if (settings.value("quality") == name) {
            action->trigger();
        }
        QObject::connect(action, &QAction::triggered, &settings,
                         [&settings, chosen = name] { settings.setValue("quality", chosen); });
    }
    addOption(menu, viewport, {"render overlay", tr("Render HUD O&verlay"), {}, Qt::Key_F3}, &Display::overlay, true);
}

} // namespace tumble::editor
