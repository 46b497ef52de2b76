#include "editor/panels/inspector.h"

#include "editor/document/text.h"
#include "editor/lab/curve_dialog.h"
#include "editor/panels/scrolling.h"
#include "editor/panels/theme.h"

#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace tumble::editor {
namespace {

Readout::Lines bodyLines(const engine::Motion& motion)
{
    const QString state = motion.frozen ? ", frozen" : motion.asleep ? ", asleep" : "";
    return {{"Now at", fixed(motion.pose.position, 3) + " m", "position.y"},
            {"Speed", fixed(glm::length(motion.velocity), 3) + " m/s" + state, "speed"},
            {"Spin", fixed(glm::length(motion.angularVelocity), 3) + " rad/s", "angularVelocity.length"},
            {"Mass", motion.mass > 0.0f ? measure(motion.mass, "kg") : "–"}};
}

/// Shown before a run too, so that the fields below stay where they are when it starts.
engine::Motion motionAsBuilt(const Workspace& workspace, const scene::ObjectPtr& object)
{
    const bool moves = object->body->type != scene::BodyType::Static;
    const bool weighed = object->body->type == scene::BodyType::Dynamic && !workspace.awaitsHulls(object);
    return {workspace.scene().placement(object->id).pose, moves ? object->body->velocity : Vec3(0.0f),
            moves ? object->body->angularVelocity : Vec3(0.0f), weighed ? workspace.massOf(object) : 0.0f};
}

Readout::Lines jointLines(const scene::Joint& joint, const physics::JointState& state)
{
    if (state.broken) {
        return {{"Joint", "broken"}};
    }
    Readout::Lines lines;
    if (joint.motor) {
        // A motor that something has jammed reads its own limit, which is easily taken for a load.
        const QString limit = std::abs(state.motorForce) > 0.999f * joint.motor->maxForce ? ", at its limit" : "";
        lines.emplace_back(joint.isLinear() ? "Motor force" : "Motor torque",
                           measure(state.motorForce, joint.isLinear() ? "N" : "N·m") + limit, "motorForce");
    }
    // On an axle, the whole torque is easily taken for the part that turns it.
    const QString bending = joint.type == scene::JointType::Hinge ? ", with bending" : "";
    lines.emplace_back("Force", measure(state.forceSize, "N"), "force");
    lines.emplace_back("Torque", measure(state.torqueSize, "N·m") + bending, "torque");
    lines.emplace_back("Separation", fixed(1000.0 * state.separation, 3) + " mm", "separation");
    if (joint.isLinear()) {
        lines.emplace_back(joint.type == scene::JointType::Slider ? "Travel" : "Length",
                           fixed(state.coordinate, 3) + " m", "distance");
    } else if (joint.type == scene::JointType::Hinge || joint.type == scene::JointType::Cone) {
        lines.emplace_back("Angle", fixed(glm::degrees(state.coordinate), 1) + "°", "angle");
    }
    return lines;
}

Readout::Lines softLines(const scene::Object& object, const engine::SoftFrame& soft)
{
    const double strain = *std::max_element(soft.strain.begin(), soft.strain.end());
    Readout::Lines lines{{"Most strain", fixed(100.0 * strain, 3) + (soft.torn ? " %, torn" : " %"), "strain"}};
    if (object.rope) {
        lines.emplace_back("Tension", measure(soft.tension, "N"), "tension");
    }
    return lines;
}

} // namespace

Inspector::Inspector(Workspace& workspace)
    : workspace_(workspace), note_(quietLabel({})), form_(new PropertyForm(workspace)),
      add_(new QPushButton(icon("add"), tr("Add component")))
{
    note_->setWordWrap(true);
    note_->setIndent(4);
    figures_->setContentsMargins(4, 0, 0, 4);
    add_->setObjectName("addComponent");
    add_->setMenu(new QMenu(add_));
    add_->menu()->setToolTipsVisible(true);
    stackIn(this, {note_, figures_, makeCurveList(workspace, false), form_, add_});
    connect(add_->menu(), &QMenu::aboutToShow, this, &Inspector::listComponents);
    connect(&workspace, &Workspace::selectionChanged, this, &Inspector::showProperties);
    connect(&workspace, &Workspace::edited, this, &Inspector::showProperties);
    connect(&workspace, &Workspace::figuresChanged, this, &Inspector::showFigures);
    showProperties();
}

scene::ObjectPtr Inspector::shown() const
{
    return workspace_.selection().empty() ? nullptr : workspace_.scene().find(workspace_.selection().back());
}

void Inspector::showProperties()
{
    const scene::ObjectPtr object = shown();
    const std::size_t count = workspace_.selection().size();
    note_->setText(
        object ? tr("%1 objects are selected. Changes here go to all of them.").arg(grouped(static_cast<qint64>(count)))
               : tr("Click an object to see its properties.\n\nGravity and other settings of the whole "
                    "scene are under World."));
    note_->setVisible(count != 1);
    add_->setVisible(object != nullptr);
    form_->setRows(objectRows(workspace_.scene(), workspace_.selection()), workspace_.selection());
    showFigures();
}

void Inspector::showFigures()
{
    const scene::ObjectPtr object = shown();
    const engine::SimFramePtr frame = workspace_.selection().size() == 1 ? workspace_.moment().frame : nullptr;
    Readout::Lines lines;
    if (const auto motion = frame && object->body ? frame->motion(workspace_.scene(), object->id) : std::nullopt) {
        lines = bodyLines(*motion);
    } else if (workspace_.selection().size() == 1 && object && object->body) {
        lines = bodyLines(motionAsBuilt(workspace_, object));
    }
    if (const physics::JointState* state = frame && object->joint ? frame->joint(object->id) : nullptr) {
        const Readout::Lines more = jointLines(*object->joint, *state);
        lines.insert(lines.end(), more.begin(), more.end());
    }
    if (const engine::SoftFrame* soft = frame && object->isSoft() ? frame->soft(object->id) : nullptr) {
        const Readout::Lines more = softLines(*object, *soft);
        lines.insert(lines.end(), more.begin(), more.end());
    }
    if (frame && frame->flows.contains(object->id)) {
        const engine::FlowReading& reading = frame->flows.at(object->id);
        const double litresEach = std::pow(10.0 * workspace_.scene().world().fluid.spacing, 3.0);
        const int decimals = std::max(2, static_cast<int>(std::lround(-std::log10(litresEach))));
        lines.emplace_back("Flow, smoothed", fixed(1000.0 * reading.flow, decimals) + " L/s", "flow");
        lines.emplace_back("So far", fixed(1000.0 * reading.volume, decimals) + " L", "volume");
    }
    figures_->setLines(lines);
    figures_->setVisible(!lines.empty());
}

void Inspector::listComponents()
{
    add_->menu()->clear();
    const scene::ObjectPtr object = shown();
    if (!object) { // the selection went while the button was held
        return;
    }
    for (const scene::Property& property : scene::objectTable().properties) {
        const std::string path = object->id + '.' + std::string(property.key);
        const bool isMesh = object->shape && object->shape->type == scene::ShapeType::Mesh;
        const bool onShow = form_->findChild<QWidget*>("remove " + toQt(path)) != nullptr;
        if (property.kind != scene::Kind::Group || onShow || (property.key == "sdf" && !isMesh) ||
            (property.key == "probe" && !engine::carrierOf(workspace_.scene(), object->id))) {
            continue;
        }
        add_->menu()
            ->addAction(titleOf(property.key), this, [this, &property] { addComponent(property); })
            ->setToolTip(toQt(property.help));
    }
}

void Inspector::addComponent(const scene::Property& component)
{
    using Record = scene::Value::Record;
    std::vector<Assignment> additions;
    for (const std::string& id : workspace_.selection()) {
        const scene::ObjectPtr object = workspace_.scene().find(id);
        if (!component.part(object.get()) && (component.key != "material" || object->materialName.empty())) {
            additions.push_back(
                {id + '.' + std::string(component.key), component.key == "joint" ? Record{{"a", id}} : Record()});
        }
    }
    workspace_.setValues(additions);
}

} // namespace tumble::editor
