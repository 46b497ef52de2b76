#include "editor/lab/lab_menus.h"

#include "core/engine/measure/quantities.h"
#include "core/scene/property_path.h"
#include "editor/document/text.h"
#include "editor/lab/curve_dialog.h"
#include "editor/lab/probes.h"
#include "editor/lab/sweep_dialog.h"
#include "editor/panels/theme.h"

#include <QMenu>

namespace tumble::editor {

LabMenus::LabMenus(QWidget* window, Workspace& workspace) : QObject(window), window_(window), workspace_(workspace)
{
    connect(&workspace, &Workspace::replaced, this, [this] { delete sweep_; });
}

void LabMenus::showSweep(const std::string& path)
{
    const bool isNew = !sweep_;
    if (isNew) {
        sweep_ = new SweepDialog(window_, workspace_);
    }
    if (isNew || !path.empty()) {
        sweep_->form().vary(path);
    }
    sweep_->show();
    sweep_->raise();
    sweep_->activateWindow();
}

QMenu* LabMenus::makePopup()
{
    auto* menu = new QMenu(window_);
    menu->setObjectName("labMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

void LabMenus::popUp(const std::string& owner, QPoint screenPosition)
{
    QMenu* menu = makePopup();
    addOwnerChoices(*menu, owner);
    menu->popup(screenPosition);
}

void LabMenus::watch(QWidget& panel, bool ofWorld)
{
    panel.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&panel, &QWidget::customContextMenuRequested, this, [this, &panel, ofWorld](QPoint position) {
        if (!ofWorld && workspace_.selection().empty()) {
            return;
        }
        const std::string owner = ofWorld ? "world" : workspace_.selection().back();
        QMenu* menu = makePopup();
        if (const QWidget* under = panel.childAt(position)) {
            const std::string name = under->objectName().toStdString();
            if (const QString quantity = under->property("quantity").toString(); !quantity.isEmpty()) {
                addFieldChoices(*menu, owner + '.' + quantity.toStdString(), false);
            } else if (scene::unitAt(workspace_.scene(), name)) {
                addFieldChoices(*menu, name, true);
            }
        }
        addOwnerChoices(*menu, owner);
        menu->popup(panel.mapToGlobal(position));
    });
}

QMenu* LabMenus::selectionMenu()
{
    auto* menu = new QMenu(tr("&Measure"), window_);
    menu->setIcon(icon("plot"));
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        menu->clear();
        addOwnerChoices(*menu, workspace_.selection().empty() ? "world" : workspace_.selection().back());
    });
    return menu;
}

void LabMenus::addFieldChoices(QMenu& menu, const std::string& path, bool isProperty)
{
    // What runs has these under other names, and no angles for its rotation.
    QString measured =
        toQt(path).replace(".body.velocity.", ".velocity.").replace(".body.angularVelocity.", ".angularVelocity.");
    const std::string plotted = measured.toStdString();
    const QString title =
        toQt(engine::captionOf(workspace_.scene(), plotted).title).section(": ", -1).replace('&', "&&");
    const auto add = [&](const char* name, const QString& text, const std::function<void()>& run) {
        QAction* action = menu.addAction(text.arg(title), this, run);
        action->setObjectName(name);
        return action;
    };
    if (measured.section('.', 1, 1) != "rotation" && !path.starts_with("world.materials.")) {
        const bool shown = isPlotted(workspace_.scene(), plotted);
        add("plot this", shown ? tr("Stop plotting %1") : tr("Plot %1"), [=, this] {
            setPlotted(workspace_, plotted, !shown);
        })->setIcon(icon("plot"));
    }
    if (isProperty && canAnimate(workspace_.scene(), path)) {
        add("animate this", tr("Animate %1…"), [=, this] { editCurve(window_, workspace_, path); });
    }
    if (isProperty) {
        add("sweep this", tr("Sweep %1…"), [=, this] { showSweep(path); });
    }
    menu.addSeparator();
}

void LabMenus::addOwnerChoices(QMenu& menu, const std::string& owner)
{
    const scene::ObjectPtr object = workspace_.scene().find(owner);
    QMenu* plots = menu.addMenu(icon("plot"), object ? tr("&Plot") : tr("&Plot the World"));
    addPlotChoices(*plots, workspace_, owner);
    plots->setEnabled(!plots->isEmpty());
    QMenu* curves = menu.addMenu(tr("&Animate"));
    addNumbers(*curves, workspace_, owner, [this](const std::string& path) { editCurve(window_, workspace_, path); });
    for (QAction* action : curves->findChildren<QAction*>()) {
        if (const std::string path = action->objectName().toStdString(); !path.empty()) {
            action->setVisible(canAnimate(workspace_.scene(), path));
        }
    }
    addNumbers(*menu.addMenu(tr("&Sweep")), workspace_, owner, [this](const std::string& path) { showSweep(path); });
    if (workspace_.scene().bodyOf(owner)) {
        menu.addSeparator();
        addShowChoices(menu, workspace_, owner);
    }
}

} // namespace tumble::editor
