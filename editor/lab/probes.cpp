#include "editor/lab/probes.h"

#include "core/engine/measure/quantities.h"
#include "editor/document/text.h"
#include "editor/panels/property_rows.h"

#include <QMenu>

namespace tumble::editor {
namespace {

constexpr std::size_t kMostListed = 30; // objects; any other is listed once it is selected

QString menuText(const QString& text)
{
    return QString(text.left(1).toUpper() + text.mid(1)).replace('&', "&&");
}

void addChoice(QMenu& menu, const QString& text, const std::string& path, const PathChosen& chosen)
{
    menu.addAction(menuText(text), &menu, [chosen, path] { chosen(path); })->setObjectName(toQt(path));
}

/// A probe that asks for nothing is left out of the scene.
scene::Edit probeEdit(const scene::Scene& scene, const std::string& id,
                      const std::function<void(scene::Probe&)>& change)
{
    scene::Object object = *scene.find(id);
    scene::Probe probe = object.probe.value_or(scene::Probe{});
    change(probe);
    object.probe = probe == scene::Probe{} ? std::nullopt : std::optional(probe);
    return scene::modifyObject(scene, std::move(object));
}

} // namespace

bool isPlotted(const scene::Scene& scene, const std::string& path)
{
    return std::ranges::count(engine::plottedPaths(scene), path) > 0;
}

void setPlotted(Workspace& workspace, const std::string& path, bool plotted)
{
    const scene::Scene& scene = workspace.scene();
    const std::string owner = path.substr(0, path.find('.'));
    const auto change = [&](std::vector<std::string>& plots) {
        const std::string plot = path.substr(owner.size() + 1);
        std::erase(plots, plot);
        plots.insert(plots.end(), plotted ? 1 : 0, plot);
    };
    const QString label = (plotted ? Workspace::tr("Plot %1") : Workspace::tr("Stop Plotting %1")).arg(toQt(path));
    if (owner == "world") {
        scene::WorldSettings world = scene.world();
        change(world.plots);
        workspace.submit(scene::changeWorld(scene, world), label);
    } else if (scene.find(owner)) {
        workspace.submit(probeEdit(scene, owner, [&](scene::Probe& probe) { change(probe.plots); }), label);
    }
}

QString withUnit(const engine::Caption& caption)
{
    return toQt(caption.title + (caption.unit.empty() ? "" : " (" + caption.unit + ")"));
}

void addQuantities(QMenu& menu, const Workspace& workspace, const std::string& owner, const PathChosen& chosen)
{
    for (const engine::Quantity& quantity : engine::quantitiesOf(workspace.scene(), owner)) {
        const std::string path = owner + '.' + quantity.key;
        if (!quantity.isVector) {
            addChoice(menu, toQt(quantity.title), path, chosen);
            continue;
        }
        QMenu* parts = menu.addMenu(menuText(toQt(quantity.title)));
        for (const char* part : {"x", "y", "z"}) {
            addChoice(*parts, part, path + '.' + part, chosen);
        }
        addChoice(*parts, QMenu::tr("Size"), path + ".length", chosen);
    }
    const std::vector<std::string>& selection = workspace.selection();
    for (std::size_t i = 0; owner != "world" && i < std::min<std::size_t>(selection.size(), 4); ++i) {
        if (selection[i] != owner) {
            const QString other = toQt(workspace.scene().find(selection[i])->label());
            menu.addSeparator();
            addChoice(menu, QMenu::tr("Distance to %1").arg(other), owner + ".distanceTo." + selection[i], chosen);
            addChoice(menu, QMenu::tr("Turn relative to %1").arg(other), owner + ".angleTo." + selection[i], chosen);
        }
    }
    if (selection.size() < 2 && workspace.scene().bodyOf(owner)) {
        menu.addSeparator();
        menu.addAction(QMenu::tr("For a distance or angle, select two objects"))->setEnabled(false);
    }
}

void addNumbers(QMenu& menu, const Workspace& workspace, const std::string& owner, const PathChosen& chosen)
{
    using scene::Kind;
    QMenu* group = &menu;
    for (const PropertyRow& row :
         owner == "world" ? worldRows(workspace.scene()) : objectRows(workspace.scene(), {owner})) {
        const Kind kind = row.property->kind;
        if (kind == Kind::Group) {
            group = row.missing ? group : menu.addMenu(titleOf(row.title));
        } else if (kind == Kind::Number || kind == Kind::Integer) {
            addChoice(*group, titleOf(row.title), row.path, chosen);
        } else if (kind == Kind::Vector || kind == Kind::Rotation) {
            QMenu* parts = group->addMenu(titleOf(row.title));
            const QStringList names{"x", "y", "z", "length", "elevation", "heading"};
            for (const QString& part : names.first(kind == Kind::Vector ? 6 : 3)) {
                addChoice(*parts, part, row.path + '.' + part.toStdString(), chosen);
            }
        }
    }
    for (QAction* action : menu.actions()) {
        action->setVisible(!action->menu() || !action->menu()->isEmpty());
    }
}

void addOwners(QMenu& menu, const Workspace& workspace, const std::function<void(QMenu&, const std::string&)>& fill)
{
    const auto add = [&](const std::string& id, const QString& label) {
        QMenu* own = menu.addMenu(QString(label).replace('&', "&&"));
        own->setObjectName("menu " + toQt(id));
        QObject::connect(
            own, &QMenu::aboutToShow, own, [=] { fill(*own, id); }, Qt::SingleShotConnection);
    };
    std::vector<std::string> ids = workspace.selection();
    for (const scene::ObjectPtr& object : workspace.scene().objects()) {
        const bool acts = object->body || object->joint || object->isSoft() || object->isPlumbing() || object->field;
        if ((acts || object->fluid) && !workspace.isSelected(object->id)) {
            ids.push_back(object->id);
        }
    }
    add("world", QMenu::tr("World"));
    menu.addSeparator();
    for (std::size_t i = 0; i < std::min(ids.size(), kMostListed); ++i) {
        add(ids[i], toQt(workspace.scene().find(ids[i])->label()));
    }
    if (ids.size() > kMostListed) {
        menu.addAction(QMenu::tr("For any other, select it first"))->setEnabled(false);
    }
}

void addPlotChoices(QMenu& menu, Workspace& workspace, const std::string& owner)
{
    addQuantities(menu, workspace, owner, [&workspace](const std::string& path) {
        setPlotted(workspace, path, !isPlotted(workspace.scene(), path));
    });
    for (const std::string& path : engine::plottedPaths(workspace.scene())) {
        if (auto* action = menu.findChild<QAction*>(toQt(path))) {
            action->setCheckable(true);
            action->setChecked(true);
        }
    }
}

void addShowChoices(QMenu& menu, Workspace& workspace, const std::string& id)
{
    using scene::Probe;
    const auto add = [&](const char* name, const QString& text, bool shown, void (*set)(Probe&, bool)) {
        QAction* action = menu.addAction(text, &menu, [=, &workspace] {
            scene::Edit all;
            for (const std::string& each : workspace.isSelected(id) ? workspace.selection() : std::vector{id}) {
                if (workspace.scene().bodyOf(each)) {
                    all.objects.push_back(
                        probeEdit(workspace.scene(), each, [&](Probe& p) { set(p, !shown); }).objects[0]);
                }
            }
            workspace.submit(all, text);
        });
        action->setObjectName(name);
        action->setCheckable(true);
        action->setChecked(shown);
    };
    const Probe now = workspace.scene().find(id)->probe.value_or(Probe{});
    add("show velocity", QMenu::tr("Show Velocity"), now.velocity, [](Probe& p, bool on) { p.velocity = on; });
    add("show forces", QMenu::tr("Show Forces"), now.forces, [](Probe& p, bool on) { p.forces = on; });
    add("show trail", QMenu::tr("Show Trail"), now.trail, [](Probe& p, bool on) { p.trail = on; });
    add("show strobe", QMenu::tr("Show Strobe Images"), now.strobe.has_value(),
        [](Probe& p, bool on) { p.strobe = on ? std::optional(0.1f) : std::nullopt; });
}

} // namespace tumble::editor
