#include "editor/panels/property_form.h"

#include "core/scene/property_path.h"
#include "editor/dialogs/file_choice.h"
#include "editor/dialogs/model_loading.h"
#include "editor/document/text.h"
#include "editor/panels/field_editors.h"
#include "editor/panels/theme.h"
#include "editor/tools/building.h"

#include <QGridLayout>
#include <QInputDialog>
#include <QLabel>
#include <QToolButton>

namespace tumble::editor {
namespace {

using scene::Value;

constexpr std::string_view kNamedMaterials = "world.materials.";

QString toolTipOf(const PropertyRow& row)
{
    const QString range = toQt(row.property->range.describe());
    return QString("<p>%1</p><p style='color: #8f98a8'>%2%3</p>")
        .arg(toQt(row.property->help).toHtmlEscaped(), toQt(row.path).toHtmlEscaped(),
             range.isEmpty() ? range : ": " + range);
}

} // namespace

PropertyForm::PropertyForm(Workspace& workspace) : workspace_(workspace)
{
    (new QVBoxLayout(this))->setContentsMargins({});
}

void PropertyForm::setRows(std::vector<PropertyRow> rows)
{
    const auto alike = [](const PropertyRow& a, const PropertyRow& b) {
        return a.path == b.path && a.unit == b.unit && a.missing == b.missing;
    };
    const bool same = std::equal(rows.begin(), rows.end(), rows_.begin(), rows_.end(), alike);
    rows_ = std::move(rows);
    if (!same) {
        rebuild();
    }
    showValues();
}

void PropertyForm::showValues()
{
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        shows_[i](rows_[i].value);
    }
}

void PropertyForm::rebuild()
{
    if (page_) {
        // Hiding takes the focus away, and a half-typed value must not start an edit in the middle of this one.
        for (QWidget* widget : page_->findChildren<QWidget*>()) {
            widget->blockSignals(true);
            widget->setObjectName({});
        }
        page_->hide();
        page_->deleteLater(); // one of its widgets may be the caller
    }
    page_ = new QWidget;
    auto* grid = new QGridLayout(page_);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    shows_.clear();
    for (const PropertyRow& row : rows_) {
        shows_.push_back(row.property->kind == scene::Kind::Group ? addHeading(*grid, row) : addField(*grid, row));
    }
    layout()->addWidget(page_);
    page_->show();
}

PropertyForm::Show PropertyForm::addField(QGridLayout& grid, const PropertyRow& row)
{
    const FieldEditor editor = makeFieldEditor(
        *row.property, row.path, workspace_.scene(),
        [this, path = row.path](const std::string& item, const Value& value) { commit(path + item, value); });
    auto* label = new QLabel(titleOf(row.title));
    label->setIndent(4);
    const int line = grid.rowCount();
    grid.addWidget(label, line, 0);
    grid.addWidget(editor.widget, line, 1);
    grid.addWidget(quietLabel(toQt(row.unit)), line, 2);
    label->setToolTip(toolTipOf(row));
    editor.widget->setToolTip(label->toolTip());
    editor.widget->setAccessibleName(label->text());
    return editor.show;
}

PropertyForm::Show PropertyForm::addHeading(QGridLayout& grid, const PropertyRow& row)
{
    const bool named = row.path.starts_with(kNamedMaterials);
    auto* bar = new QFrame;
    bar->setProperty("role", "heading");
    bar->setToolTip(named ? tr("Changes here reach every object that uses this material.") : toolTipOf(row));
    bar->setMinimumHeight(24);
    auto* title = new QLabel(named ? tr("Material: %1").arg(toQt(row.title)) : titleOf(row.title));
    title->setTextFormat(Qt::PlainText);
    auto* button = new QToolButton;
    button->setObjectName((row.missing ? "add " : "remove ") + toQt(row.path));
    button->setIcon(icon(row.missing ? "add" : "close"));
    button->setIconSize({14, 14});
    button->setToolTip((row.missing ? tr("Add the %1") : tr("Remove the %1")).arg(toQt(row.property->key)));
    connect(button, &QToolButton::clicked, this, [this, row, named] {
        if (named) {
            workspace_.submit(scene::changeMaterial(workspace_.scene(), row.title, std::nullopt),
                              tr("Remove the material %1").arg(toQt(row.title)));
        } else {
            commit(row.path, row.missing ? Value(Value::Record()) : Value());
        }
    });
    auto* line = new QHBoxLayout(bar);
    line->setContentsMargins(6, 0, 2, 0);
    line->addWidget(title, 1);
    line->addWidget(button);
    grid.setRowMinimumHeight(grid.rowCount(), 2);
    grid.addWidget(bar, grid.rowCount(), 0, 1, 3);

    const bool choosesMaterial = !named && row.property->table == &scene::materialTable();
    const std::function<void()> showChoice =
        choosesMaterial ? addMaterialChoice(grid, row.path.substr(0, row.path.find('.'))) : [] {};
    return [button, showChoice, missing = row.missing](const Value& removable) {
        button->setVisible(missing || *removable.flag());
        showChoice();
    };
}

std::function<void()> PropertyForm::addMaterialChoice(QGridLayout& grid, const std::string& id)
{
    auto* box = new ChoiceBox;
    box->setObjectName(toQt(id + ".material"));
    box->setToolTip(tr("A preset, or one of the scene's named materials, which the World panel edits."));
    auto* label = new QLabel(tr("Made of"));
    label->setIndent(4);
    const int line = grid.rowCount();
    grid.addWidget(label, line, 0);
    grid.addWidget(box, line, 1);
    connect(box, &QComboBox::activated, this, [this, box, id](int index) {
        if (index == 0) {
            commit(id + ".material.density", workspace_.scene().materialOf(id).density);
        } else if (index < box->count() - 1) {
            commit(id + ".material", box->currentText().toStdString());
        } else if (const QString name = QInputDialog::getText(this, tr("Name this material"), tr("Name")).trimmed();
                   !name.isEmpty()) {
            nameMaterial(workspace_, id, name.toStdString());
        }
        showValues();
    });
    return [this, box, id] {
        scene::Materials all = workspace_.scene().materials();
        all.insert(scene::materialPresets().begin(), scene::materialPresets().end());
        const scene::ObjectPtr object = workspace_.scene().find(id);
        box->clear();
        box->addItem(tr("the values below"));
        for (const auto& [name, material] : all) {
            box->addItem(toQt(name));
        }
        box->addItem(icon("add"), tr("Name this material…"));
        box->setCurrentIndex(std::max(0, box->findText(toQt(object ? object->materialName : ""))));
    };
}

void PropertyForm::commit(const std::string& path, const Value& value)
{
    std::string target = path;
    Value whole = value;
    const bool newType = path.ends_with(".shape.type") && *scene::valueAt(workspace_.scene(), path) != value;
    if (newType && value == Value("hull")) {
        const std::vector<Vec3> points = gemPoints(1.0f);
        whole = Value::Record{{"type", value}, {"points", Value::List(points.begin(), points.end())}};
    } else if (newType && value == Value("mesh")) {
        const QString file = chooseFile(window(), FileKind::Model);
        whole = file.isEmpty() ? Value::Record() : Value::Record{{"type", value}, {"file", file.toStdString()}};
    }
    if (whole != value) {
        target.erase(target.rfind('.'));
    }
    const Result<scene::Edit> edit = scene::editAt(workspace_.scene(), target, whole);
    const scene::ObjectPtr object = edit && !edit->objects.empty() ? edit->objects.front().after : nullptr;
    if (!object || !object->shape || ensureLoaded(window(), workspace_, *object->shape)) {
        workspace_.setValue(target, whole);
    }
    showValues(); // puts back what a refused value replaced
}

} // namespace tumble::editor
