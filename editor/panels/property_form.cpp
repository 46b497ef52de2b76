#include "editor/panels/property_form.h"

#include "core/engine/soft_plan.h"
#include "core/scene/property_path.h"
#include "editor/dialogs/file_choice.h"
#include "editor/dialogs/model_loading.h"
#include "editor/document/text.h"
#include "editor/panels/field_editors.h"
#include "editor/panels/text_field.h"
#include "editor/panels/theme.h"
#include "editor/tools/building.h"

#include <QGridLayout>
#include <QInputDialog>
#include <QLabel>
#include <QScrollArea>
#include <QTimer>
#include <QToolButton>

namespace tumble::editor {
namespace {

using scene::Value;

constexpr std::string_view kNamedMaterials = "world.materials.";

QString toolTipOf(const PropertyRow& row)
{
    const QString range = toQt(row.property->range.describe());
    return QString("<p>%1</p><p><i>%2%3</i></p>")
        .arg(toQt(row.property->help).toHtmlEscaped(), toQt(row.path).toHtmlEscaped(),
             range.isEmpty() ? range : ": " + range);
}

/// What was entered, with what a shape of a new type cannot do without.
Value completed(QWidget* window, const Value& type)
{
    if (type == Value("hull")) {
        const std::vector<Vec3> points = gemPoints(1.0f);
        return Value::Record{{"type", type}, {"points", Value::List(points.begin(), points.end())}};
    }
    if (type == Value("mesh")) {
        const QString file = chooseFile(window, FileKind::Model);
        return file.isEmpty() ? Value::Record() : Value::Record{{"type", type}, {"file", file.toStdString()}};
    }
    return Value::Record{{"type", type}};
}

} // namespace

PropertyForm::PropertyForm(Workspace& workspace) : workspace_(workspace)
{
    (new QVBoxLayout(this))->setContentsMargins({});
}

void PropertyForm::setRows(std::vector<PropertyRow> rows, std::vector<std::string> ids)
{
    const auto alike = [](const PropertyRow& a, const PropertyRow& b) {
        return a.property == b.property && a.title == b.title && a.unit == b.unit && a.missing == b.missing;
    };
    const bool same = std::equal(rows.begin(), rows.end(), rows_.begin(), rows_.end(), alike);
    const bool retargeted = !same || ids != ids_;
    rows_ = std::move(rows);
    ids_ = std::move(ids);
    if (!same) {
        rebuild();
    }
    if (retargeted) {
        // What was being typed or dragged was meant for other objects.
        scrub_.reset();
        for (TextField* field : page_ ? page_->findChildren<TextField*>() : QList<TextField*>()) {
            field->abandon();
        }
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            lines_[i].name(rows_[i]);
        }
    }
    showValues();
}

void PropertyForm::showValues()
{
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        lines_[i].show(rows_[i]);
    }
}

void PropertyForm::reveal(const std::string& path)
{
    QWidget* field = nullptr;
    for (QString name = toQt(path); !field && name.contains('.'); name = name.section('.', 0, -2)) {
        field = findChild<QWidget*>(name);
        field = field ? field : findChild<QWidget*>("heading " + name);
    }
    if (!field) {
        return;
    }
    auto* part = field->findChild<QWidget*>(field->objectName() + kParts[0]);
    (part ? part : field)->setFocus(Qt::TabFocusReason);
    // Later, once rows that have just been made have their places.
    QTimer::singleShot(0, field, [field] {
        for (QWidget* above = field; above; above = above->parentWidget()) {
            if (auto* area = qobject_cast<QScrollArea*>(above)) {
                area->ensureWidgetVisible(field);
            }
        }
    });
}

void PropertyForm::rebuild()
{
    if (page_) {
        // Hiding takes the focus away, and a half-typed value must not start an edit in the middle of this one.
        for (QWidget* widget : page_->findChildren<QWidget*>()) {
            widget->blockSignals(true);
            widget->setObjectName({});
        }
        // Or the focus would pass to a field elsewhere in the window, where Space is no longer Play.
        if (page_->isAncestorOf(focusWidget()) && focusWidget()->hasFocus()) {
            setFocus();
        }
        page_->hide();
        page_->deleteLater(); // one of its widgets may be the caller
    }
    page_ = new QWidget;
    auto* grid = new QGridLayout(page_);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(4);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    lines_.clear();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        lines_.push_back(rows_[i].property->kind == scene::Kind::Group ? addHeading(*grid, i) : addField(*grid, i));
    }
    layout()->addWidget(page_);
    page_->show();
}

PropertyForm::Line PropertyForm::addField(QGridLayout& grid, std::size_t index)
{
    const PropertyRow& row = rows_[index];
    const auto scrub = [this, index](Part part, double pixels) {
        if (!scrub_) {
            scrub_.emplace(workspace_, Field{rows_[index], part, ids_});
        }
        Scrub(*scrub_).moveTo(pixels); // a copy, since the edit may end it
    };
    const auto endScrub = [this](bool kept) {
        std::optional<Scrub> ended = scrub_;
        scrub_.reset();
        if (ended && !kept) {
            ended->cancel();
        }
    };
    const FieldEditor editor = makeFieldEditor(
        row, workspace_.scene(),
        {[this, index](Part part, const Value& value) { commit(index, part, value); }, scrub, endScrub});
    QToolButton* reset = iconButton("reset", tr("Reset %1 to its default").arg(titleOf(row.title).toLower()));
    reset->setIconSize({12, 12});
    connect(reset, &QToolButton::clicked, this, [this, index] { commit(index, {}, Value()); });
    auto* label = new QLabel(titleOf(row.title));
    label->setIndent(4);
    const int line = grid.rowCount();
    grid.addWidget(label, line, 0);
    grid.addWidget(editor.widget, line, 1);
    grid.addWidget(quietLabel(toQt(row.unit)), line, 2);
    grid.addWidget(reset, line, 3);
    grid.setColumnMinimumWidth(3, reset->sizeHint().width());
    editor.widget->setAccessibleDescription(toQt(row.property->help));
    const auto name = [editor, label, reset](const PropertyRow& now) {
        label->setToolTip(toolTipOf(now));
        editor.widget->setToolTip(label->toolTip());
        editor.widget->setObjectName(toQt(now.path));
        for (std::size_t i = 0; i < editor.parts.size(); ++i) {
            editor.parts[i]->setObjectName(toQt(now.path + kParts.at(i)));
        }
        reset->setObjectName("reset " + toQt(now.path));
    };
    return {name, [editor, reset](const PropertyRow& now) {
                editor.show(now);
                reset->setVisible(now.resettable);
            }};
}

PropertyForm::Line PropertyForm::addHeading(QGridLayout& grid, std::size_t index)
{
    const PropertyRow& row = rows_[index];
    const bool named = row.path.starts_with(kNamedMaterials);
    auto* bar = new QFrame;
    bar->setProperty("role", "heading");
    bar->setMinimumHeight(24);
    auto* title = new QLabel(named ? tr("Material: %1").arg(toQt(row.title)) : titleOf(row.title));
    title->setTextFormat(Qt::PlainText);
    QToolButton* button =
        iconButton(row.missing ? "add" : "close",
                   (row.missing ? tr("Add the %1") : tr("Remove the %1")).arg(toQt(row.property->key)));
    connect(button, &QToolButton::clicked, this, [this, row, index, named] {
        if (named) {
            workspace_.submit(scene::changeMaterial(workspace_.scene(), row.title, std::nullopt),
                              tr("Remove the material %1").arg(toQt(row.title)));
        } else {
            commit(index, {}, row.missing ? Value(Value::Record()) : Value());
        }
    });
    auto* line = new QHBoxLayout(bar);
    line->setContentsMargins(6, 0, 2, 0);
    line->addWidget(title, 1);
    line->addWidget(button);
    grid.setRowMinimumHeight(grid.rowCount(), 2);
    grid.addWidget(bar, grid.rowCount(), 0, 1, 4);

    const bool choosesMaterial = !named && row.property->table == &scene::materialTable();
    const auto nothing = [](const PropertyRow&) {};
    const Line choice = choosesMaterial ? addMaterialChoice(grid, index) : Line{nothing, nothing};
    const auto name = [=](const PropertyRow& now) {
        bar->setObjectName("heading " + toQt(now.path));
        bar->setToolTip(named ? tr("Changes here reach every object that uses this material.") : toolTipOf(now));
        button->setObjectName((now.missing ? "add " : "remove ") + toQt(now.path));
        choice.name(now);
    };
    return {name, [button, choice](const PropertyRow& now) {
                button->setVisible(now.missing || *now.value.flag());
                choice.show(now);
            }};
}

PropertyForm::Line PropertyForm::addMaterialChoice(QGridLayout& grid, std::size_t index)
{
    auto* box = new ChoiceBox;
    box->setAccessibleName(tr("Made of"));
    box->setPlaceholderText(tr("mixed"));
    box->setToolTip(tr("A preset, or one of the scene's named materials, which the World panel edits."));
    auto* label = new QLabel(tr("Made of"));
    label->setIndent(4);
    const int line = grid.rowCount();
    grid.addWidget(label, line, 0);
    grid.addWidget(box, line, 1);
    connect(box, &QComboBox::activated, this, [this, box, index](int chosen) {
        if (chosen < box->count() - 1) {
            chooseMaterial(index, chosen == 0 ? QString() : box->currentText());
        } else if (const QString name = QInputDialog::getText(this, tr("Name this material"), tr("Name")).trimmed();
                   !name.isEmpty()) {
            const std::string last = ids_.back();
            nameMaterial(workspace_, last, name.toStdString());
            if (workspace_.scene().find(last)->materialName == name.toStdString()) {
                chooseMaterial(index, name);
            }
        }
        showValues();
    });
    const auto show = [this, box](const PropertyRow&) {
        const scene::Scene& scene = workspace_.scene();
        scene::Materials all = scene.materials();
        all.insert(scene::materialPresets().begin(), scene::materialPresets().end());
        box->clear();
        box->addItem(tr("the values below"));
        for (const auto& [name, material] : all) {
            box->addItem(toQt(name));
        }
        box->addItem(icon("add"), tr("Name this material…"));
        const std::string& used = scene.find(ids_.back())->materialName;
        const auto differs = [&](const std::string& id) { return scene.find(id)->materialName != used; };
        box->setCurrentIndex(std::any_of(ids_.begin(), ids_.end(), differs) ? -1
                                                                            : std::max(0, box->findText(toQt(used))));
    };
    return {[box](const PropertyRow& now) { box->setObjectName(toQt(now.path)); }, show};
}

void PropertyForm::chooseMaterial(std::size_t index, const QString& name)
{
    if (!name.isEmpty()) {
        commit(index, {}, name.toStdString());
        return;
    }
    std::vector<Assignment> ownCopies;
    ownCopies.reserve(ids_.size());
    for (const std::string& id : ids_) {
        ownCopies.push_back({id + ".material.density", workspace_.scene().materialOf(id).density});
    }
    workspace_.setValues(ownCopies);
}

void PropertyForm::commit(std::size_t index, Part part, const Value& value)
{
    const PropertyRow row = rows_[index]; // a copy, since the rows may change while a dialog is open
    const scene::Scene& scene = workspace_.scene();
    Result<std::vector<Assignment>> assignments = assignmentsFor(scene, {row, part, ids_}, value);
    if (!assignments) {
        workspace_.report(Severity::Error, assignments.error().message);
        showValues();
        return;
    }
    if (row.path.ends_with(".shape.type")) {
        std::erase_if(*assignments, [&](const Assignment& one) { return *scene::valueAt(scene, one.path) == value; });
        const Value shape = assignments->empty() ? Value() : completed(window(), value);
        for (Assignment& assignment : *assignments) {
            assignment = {assignment.path.substr(0, assignment.path.rfind('.')), shape};
        }
    }
    const auto isReady = [&](const Assignment& assignment) {
        const Result<scene::Edit> edit = scene::editAt(scene, assignment.path, assignment.value);
        const scene::ObjectPtr object = edit && !edit->objects.empty() ? edit->objects.front().after : nullptr;
        if (object && object->cloth && !ensureLoaded(window(), workspace_, engine::modelShapeOf(*object->cloth))) {
            return false;
        }
        return !object || !object->shape || ensureLoaded(window(), workspace_, *object->shape);
    };
    if ((row.path.find(".shape.") == std::string::npos && row.path.find(".cloth.") == std::string::npos) ||
        std::all_of(assignments->begin(), assignments->end(), isReady)) {
        workspace_.setValues(*assignments);
    }
    showValues(); // puts back what a refused value replaced
}

} // namespace tumble::editor
