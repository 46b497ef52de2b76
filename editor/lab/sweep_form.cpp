#include "editor/lab/sweep_form.h"

#include "core/engine/measure/quantities.h"
#include "core/scene/property_path.h"
#include "core/scene/quantity.h"
#include "editor/document/text.h"
#include "editor/lab/probes.h"
#include "editor/panels/combo_box.h"
#include "editor/panels/theme.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>

namespace tumble::editor {
namespace {

QLineEdit* makeField(const QString& name, const QString& text = {})
{
    auto* field = new QLineEdit(text);
    field->setObjectName(name);
    field->setMinimumWidth(40);
    return field;
}

QComboBox* makeChoice(const QString& name, const QStringList& choices)
{
    auto* box = new ComboBox;
    box->setObjectName(name);
    box->addItems(choices);
    return box;
}

QLayout* rowOf(std::initializer_list<QWidget*> widgets)
{
    auto* row = new QHBoxLayout;
    for (QWidget* widget : widgets) {
        row->addWidget(widget, qobject_cast<QLabel*>(widget) ? 0 : 1);
    }
    return row;
}

std::string textOf(const QLineEdit* field)
{
    return field->text().trimmed().toStdString();
}

Result<double> numberIn(const QLineEdit* field, std::string_view unit, const std::string& name)
{
    const Result<double> number = scene::readQuantity(textOf(field), unit);
    return number ? number : number.error().at(name);
}

} // namespace

SweepForm::SweepForm(Workspace& workspace)
    : workspace_(workspace), over_(makeChoice("sweepOver", {tr("Its value at the end"), tr("Its greatest value"),
                                                            tr("Its least value"), tr("Its mean"), tr("Its period")})),
      measure_(makePathField("sweepMeasure", false)), seconds_(makeField("sweepSeconds", "5")),
      from_(makeField("sweepStart", "0")), until_(makePathField("sweepUntil", false)),
      crossing_(makeChoice("sweepCrossing", {tr("falls below"), tr("rises above")})),
      level_(makeField("sweepLevel", "0")),
      goal_(makeChoice("sweepGoal", {tr("No, only sweep"), tr("That gives the most"), tr("That gives the least"),
                                     tr("That gives…")})),
      target_(makeField("sweepTarget"))
{
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    const auto addGap = [form] { form->addItem(new QSpacerItem(0, 8)); };
    axes_[0] = addAxis(*form, tr("Vary"), "sweep");
    axes_[1] = addAxis(*form, tr("And also"), "sweep2");
    axes_[0].path->setPlaceholderText(tr("Choose a property"));
    axes_[1].path->setPlaceholderText(tr("Nothing else"));
    addGap();
    measure_->setPlaceholderText(tr("Choose a quantity"));
    QLabel* after = quietLabel(tr("after"));
    QLabel* unit = quietLabel("s");
    form->addRow(tr("Measure"), measure_);
    form->addRow(QString(), rowOf({over_, after, from_, unit}));
    addGap();
    until_->setPlaceholderText(tr("The time is up"));
    form->addRow(tr("Run for"), rowOf({seconds_, quietLabel("s")}));
    form->addRow(tr("Or until"), until_);
    form->addRow(QString(), rowOf({crossing_, level_}));
    addGap();
    form->addRow(tr("Find the value"), rowOf({goal_, target_}));

    const auto showWhatApplies = [=, this] {
        for (QWidget* widget : std::initializer_list<QWidget*>{after, from_, unit}) {
            widget->setVisible(over_->currentIndex() > 0);
        }
        crossing_->setEnabled(!until_->text().isEmpty());
        level_->setEnabled(!until_->text().isEmpty());
        target_->setVisible(goal_->currentIndex() == 3);
    };
    connect(over_, &QComboBox::currentIndexChanged, this, showWhatApplies);
    connect(goal_, &QComboBox::currentIndexChanged, this, showWhatApplies);
    connect(until_, &QLineEdit::textChanged, this, showWhatApplies);
    showWhatApplies();
}

QLineEdit* SweepForm::makePathField(const QString& name, bool ofProperties)
{
    QLineEdit* field = makeField(name);
    QAction* choose = field->addAction(icon("down"), QLineEdit::TrailingPosition);
    choose->setToolTip(tr("Choose from a list"));
    connect(choose, &QAction::triggered, this, [=, this] {
        auto* menu = new QMenu(field);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        addOwners(*menu, workspace_, [=, this](QMenu& own, const std::string& id) {
            (ofProperties ? addNumbers : addQuantities)(
                own, workspace_, id, [field](const std::string& path) { field->setText(toQt(path)); });
        });
        menu->popup(field->mapToGlobal(field->rect().bottomLeft()));
    });
    return field;
}

SweepForm::AxisFields SweepForm::addAxis(QFormLayout& form, const QString& label, const QString& name)
{
    const AxisFields axis{makePathField(name + "Path", true), makeField(name + "From"), makeField(name + "To"),
                          makeField(name + "Count", "9")};
    QLabel* unit = quietLabel({});
    auto* range = new QWidget;
    range->setLayout(rowOf({quietLabel(tr("from")), axis.from, quietLabel(tr("to")), axis.to, unit,
                            quietLabel(tr("in")), axis.count, quietLabel(tr("runs"))}));
    range->layout()->setContentsMargins({});
    range->setEnabled(false);
    form.addRow(label, axis.path);
    form.addRow(QString(), range);
    connect(axis.path, &QLineEdit::textChanged, this, [=, this] {
        const Result<std::string_view> found = scene::unitAt(workspace_.scene(), textOf(axis.path));
        unit->setText(found ? toQt(*found) : QString());
        range->setEnabled(!axis.path->text().isEmpty());
        if (found) {
            suggestRange(axis);
        }
    });
    return axis;
}

void SweepForm::suggestRange(const AxisFields& axis)
{
    const std::string path = textOf(axis.path);
    const scene::Value value = *scene::valueAt(workspace_.scene(), path);
    const double now = value.number() ? *value.number() : 1.0;
    const bool angle = *scene::unitAt(workspace_.scene(), path) == "°";
    const auto [from, to] = angle        ? std::pair{0.0, 80.0}
                            : now == 0.0 ? std::pair{0.0, 1.0}
                                         : std::pair{0.5 * now, 1.5 * now};
    // Three digits, but 1500 rather than 1.5e+03.
    const auto text = [](double number) { return QString::number(QString::number(number, 'g', 3).toDouble()); };
    axis.from->setText(text(std::min(from, to)));
    axis.to->setText(text(std::max(from, to)));
}

void SweepForm::vary(const std::string& path)
{
    axes_[0].path->setText(toQt(path));
    if (const std::vector<std::string> plotted = engine::plottedPaths(workspace_.scene());
        measure_->text().isEmpty() && !plotted.empty()) {
        measure_->setText(toQt(plotted.front()));
    }
}

Result<engine::Axis> SweepForm::read(const AxisFields& axis) const
{
    const std::string path = textOf(axis.path);
    const Result<std::string_view> unit =
        path.empty() ? Error{"Choose a property to vary"} : scene::unitAt(workspace_.scene(), path);
    if (!unit) {
        return unit.error();
    }
    const Result<double> from = numberIn(axis.from, *unit, "From");
    const Result<double> to = numberIn(axis.to, *unit, "To");
    const int count = axis.count->text().toInt();
    if (!from || !to) {
        return (from ? to : from).error();
    }
    if (count < 2 || count > engine::kMaxTrials || *from == *to) {
        return Error{*from == *to ? "From and to must differ"
                                  : "The runs must be a whole number from 2 to " + std::to_string(engine::kMaxTrials)};
    }
    return engine::Axis{path, std::min(*from, *to), std::max(*from, *to), count};
}

Result<engine::Experiment> SweepForm::readExperiment() const
{
    if (textOf(measure_).empty()) {
        return Error{"Choose a quantity to measure"};
    }
    const auto over = static_cast<engine::Measure::Over>(over_->currentIndex());
    const std::string until = textOf(until_);
    const Result<double> seconds = numberIn(seconds_, "s", "Run for");
    const Result<double> from = over_->currentIndex() > 0 ? numberIn(from_, "s", "After") : 0.0;
    const Result<double> level =
        until.empty() ? 0.0 : numberIn(level_, engine::captionOf(workspace_.scene(), until).unit, "Or until");
    if (!seconds || !from || !level) {
        return (!seconds ? seconds : !from ? from : level).error();
    }
    if (*seconds <= 0.0) {
        return Error{"Run for: must be more than 0 s"};
    }
    return engine::Experiment{
        *seconds,
        {{textOf(measure_), over}},
        *from,
        until.empty() ? std::nullopt : std::optional(engine::Until{until, crossing_->currentIndex() == 1, *level})};
}

Result<engine::Sweep> SweepForm::sweep() const
{
    engine::Sweep sweep;
    for (const AxisFields& fields : std::span(axes_).first(textOf(axes_[1].path).empty() ? 1 : 2)) {
        const Result<engine::Axis> axis = read(fields);
        if (!axis) {
            return axis.error();
        }
        sweep.axes.push_back(*axis);
    }
    const Result<engine::Experiment> experiment = readExperiment();
    const std::string unit = experiment ? engine::captionOf(workspace_.scene(), experiment->measures.front()).unit : "";
    const Result<double> target = goal_->currentIndex() == 3 ? numberIn(target_, unit, "Find the value") : 0.0;
    if (!experiment || !target) {
        return experiment ? target.error() : experiment.error();
    }
    sweep.experiment = *experiment;
    if (goal_->currentIndex() > 0) {
        sweep.goal = {static_cast<engine::Goal::Kind>(goal_->currentIndex() - 1), *target};
    }
    return sweep;
}

} // namespace tumble::editor
