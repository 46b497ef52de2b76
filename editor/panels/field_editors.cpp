#include "editor/panels/field_editors.h"

#include "editor/dialogs/file_choice.h"
#include "editor/document/text.h"
#include "editor/panels/number_field.h"
#include "editor/panels/property_entry.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QInputDialog>
#include <QPushButton>
#include <QRegularExpression>
#include <QWheelEvent>

namespace tumble::editor {
namespace {

using scene::Kind;
using scene::Property;
using scene::Value;

constexpr int kLayerCount = 32;
constexpr const char* kMixed = "mixed";

/// What is no number stays text, for the edit path to refuse.
Value typedNumber(const QString& text)
{
    bool isNumber = false;
    const double number = QString(text).replace(u'−', '-').toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? Value(number) : Value(text.toStdString());
}

QString numberText(const Value& value)
{
    if (!value.number()) {
        return {};
    }
    const double number = *value.number() + 0.0;
    const bool large = std::abs(number) >= 1e5 && std::abs(number) < 1e7; // which would turn to 1e+06
    return large ? QString::number(number, 'f', 0) : QString::number(number, 'g', 6);
}

Value::List typedNumbers(const QString& text)
{
    static const QRegularExpression kSeparators(R"([\s,;\[\]]+)");
    Value::List numbers;
    for (const QString& word : text.split(kSeparators, Qt::SkipEmptyParts)) {
        numbers.push_back(typedNumber(word));
    }
    return numbers;
}

QString listText(const Value& list)
{
    return toQt(list.toJson()).remove('[').remove(']');
}

QHBoxLayout* newRow()
{
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins({});
    row->setSpacing(3);
    return row;
}

/// Objects that differ leave the field empty.
void showIn(TextField& field, const PropertyRow& row, std::size_t part, const QString& text)
{
    const QString absent =
        toQt(row.title == "name" ? row.path.substr(0, row.path.find('.')) : row.property->whenAbsent);
    field.setPlaceholderText(row.mixed[part] ? kMixed : absent);
    field.showText(row.mixed[part] ? QString() : text);
}

FieldEditor lineEditor(const Commit& commit, Value (*read)(const QString&), QString (*write)(const Value&))
{
    auto* field = new TextField;
    QObject::connect(field, &TextField::entered, field, [=](const QString& text) { commit({}, read(text)); });
    return {field, [=](const PropertyRow& row) { showIn(*field, row, 0, write(row.value)); }};
}

FieldEditor layersEditor(const Commit& commit)
{
    const auto read = [](const QString& typed) -> Value {
        QString text = typed.toLower();
        if (text == "all") {
            text.clear();
            for (int layer = 1; layer <= kLayerCount; ++layer) {
                text += QString::number(layer) + ' ';
            }
        }
        return typedNumbers(text.remove("none"));
    };
    return lineEditor(commit, read, [](const Value& value) -> QString {
        return value.list()->size() == kLayerCount ? "all" : value.list()->empty() ? "none" : listText(value);
    });
}

NumberField* numberField(const FieldInput& input, Part part)
{
    auto* field = new NumberField;
    QObject::connect(field, &TextField::entered, field, [=](const QString& text) {
        input.commit(part, text.isEmpty() ? Value() : Value(text.toStdString()));
    });
    QObject::connect(field, &NumberField::scrubbed, field, [=](double pixels) { input.scrub(part, pixels); });
    QObject::connect(field, &NumberField::scrubEnded, field, input.endScrub);
    return field;
}

FieldEditor numberEditor(const FieldInput& input)
{
    NumberField* field = numberField(input, {});
    return {field, [=](const PropertyRow& row) { showIn(*field, row, 0, numberText(row.value)); }};
}

FieldEditor numbersEditor(const PropertyRow& first, const FieldInput& input)
{
    QHBoxLayout* line = newRow();
    const bool interval = first.property->kind == Kind::Interval;
    const bool level = first.property->kind == Kind::Extent || first.property->kind == Kind::Counts;
    std::vector<NumberField*> fields(interval || level ? 2 : 3);
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const std::size_t axis = level ? 2 * i : i;
        const QString part = interval ? (i == 0 ? "low" : "high") : kParts.at(axis) + 1;
        fields[i] = numberField(input, i);
        fields[i]->setAccessibleName(QString("%1 %2 %3").arg(titleOf(first.title), part, toQt(first.unit)).trimmed());
        fields[i]->setProperty("axis", interval ? -1 : static_cast<int>(axis));
        line->addWidget(fields[i], 1);
    }
    return {line->parentWidget(),
            [=](const PropertyRow& row) {
                for (std::size_t i = 0; i < fields.size(); ++i) {
                    showIn(*fields[i], row, i, row.value.list() ? numberText((*row.value.list())[i]) : QString());
                }
            },
            {fields.begin(), fields.end()}};
}

FieldEditor flagsEditor(const PropertyRow& first, const Commit& commit)
{
    const bool single = first.property->kind == Kind::Flag;
    QHBoxLayout* line = single ? nullptr : newRow();
    std::vector<QCheckBox*> boxes(single ? 1 : 3);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const std::string item = single ? "" : kParts.at(i);
        QCheckBox* box = boxes[i] = new QCheckBox(toQt(item).mid(1).toUpper());
        box->setAccessibleName((titleOf(first.title) + ' ' + box->text()).trimmed());
        if (line) {
            line->addWidget(box, 1);
        }
        QObject::connect(box, &QCheckBox::clicked, box, [=](bool on) { commit(single ? Part() : i, on); });
    }
    return {line ? line->parentWidget() : boxes.front(),
            [=](const PropertyRow& row) {
                for (std::size_t i = 0; i < boxes.size(); ++i) {
                    const bool on = *(single ? row.value : (*row.value.list())[i]).flag();
                    boxes[i]->setCheckState(row.mixed[i] ? Qt::PartiallyChecked : on ? Qt::Checked : Qt::Unchecked);
                    boxes[i]->setTristate(row.mixed[i]);
                }
            },
            single ? std::vector<QWidget*>() : std::vector<QWidget*>(boxes.begin(), boxes.end())};
}

ChoiceBox* committingBox(const Commit& commit)
{
    auto* box = new ChoiceBox;
    box->setPlaceholderText(kMixed);
    QObject::connect(box, &QComboBox::activated, box, [=] { commit({}, box->currentData().toString().toStdString()); });
    return box;
}

FieldEditor choiceEditor(const Property& property, const Commit& commit)
{
    ChoiceBox* box = committingBox(commit);
    for (const std::string_view choice : property.choices) {
        box->addItem(toQt(choice), toQt(choice));
    }
    return {box, [=](const PropertyRow& row) {
                box->setCurrentIndex(row.mixed.any() ? -1 : box->findData(toQt(*row.value.text())));
            }};
}

FieldEditor idEditor(const Property& property, const scene::Scene& scene, const Commit& commit)
{
    ChoiceBox* box = committingBox(commit);
    const auto add = [box, &property, &scene](const std::string& id) {
        const scene::ObjectPtr object = scene.find(id);
        box->addItem(toQt(object ? object->label() : id.empty() ? property.whenAbsent : id), toQt(id));
    };
    box->fill = [=, &property, &scene] {
        const QVariant chosen = box->currentData();
        box->clear();
        if (!property.whenAbsent.empty()) {
            add({});
        }
        if (property.kind == Kind::Anchor) {
            add("world");
        }
        for (const scene::ObjectPtr& object : scene.objects()) {
            if (object->body || object->shape) {
                add(object->id);
            }
        }
        box->setCurrentIndex(box->findData(chosen));
    };
    return {box, [=](const PropertyRow& row) {
                box->clear();
                add(*row.value.text());
                box->setCurrentIndex(row.mixed.any() ? -1 : 0);
            }};
}

/// A button that shows the value and asks for another. `ask` gives null when the user cancels.
FieldEditor buttonEditor(const Commit& commit, const std::function<Value(QWidget*, const Value&)>& ask,
                         const std::function<void(QPushButton&, const Value&)>& show)
{
    const auto current = std::make_shared<Value>();
    auto* button = new QPushButton;
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QObject::connect(button, &QPushButton::clicked, button, [=] {
        if (const Value answer = ask(button->window(), *current); !answer.isNull()) {
            commit({}, answer);
        }
    });
    return {button, [=](const PropertyRow& row) {
                show(*button, *current = row.value);
                if (row.mixed.any()) {
                    button->setText(kMixed);
                    button->setStyleSheet({});
                }
            }};
}

FieldEditor colorEditor(const Property& property, const Commit& commit)
{
    const auto colorOf = [](const Value& value) {
        const auto at = [&](int i) { return static_cast<float>(*(*value.list())[i].number()); };
        return value.list() ? QColor::fromRgbF(at(0), at(1), at(2)) : QColor(Qt::lightGray);
    };
    const auto ask = [=](QWidget* window, const Value& value) {
        const QColor color = QColorDialog::getColor(colorOf(value), window);
        const Vec3 parts(color.redF(), color.greenF(), color.blueF());
        return color.isValid() ? Value(glm::round(parts * 1000.0f) / 1000.0f) : Value();
    };
    return buttonEditor(commit, ask, [=, &property](QPushButton& button, const Value& value) {
        button.setText(value.list() ? "" : toQt(property.whenAbsent));
        const QString sheet = value.list() ? "QPushButton { background: " + colorOf(value).name() + "; }" : "";
        if (sheet != button.styleSheet()) {
            button.setStyleSheet(sheet);
        }
    });
}

FieldEditor fileEditor(const Property& property, const Commit& commit)
{
    const bool model = property.key == "file";
    const auto ask = [model](QWidget* window, const Value& value) {
        const QString file = chooseFile(window, model ? FileKind::Model : FileKind::Picture, toQt(*value.text()));
        return file.isEmpty() ? Value() : Value(file.toStdString());
    };
    return buttonEditor(commit, ask, [](QPushButton& button, const Value& value) {
        button.setText(value.text()->empty() ? QObject::tr("Choose…") : QFileInfo(toQt(*value.text())).fileName());
    });
}

/// A list of lists, typed one to a line. `counted` is the button's text, with %1 for their number.
FieldEditor listEditor(const Commit& commit, const QString& title, const QString& prompt, const QString& counted,
                       Value::List (*read)(const QString&))
{
    const auto ask = [=](QWidget* window, const Value& value) {
        QString text;
        for (const Value& item : *value.list()) {
            text += listText(item) + '\n';
        }
        bool accepted = false;
        text = QInputDialog::getMultiLineText(window, title, prompt, text, &accepted);
        Value::List items;
        for (const QString& line : text.split('\n')) {
            if (Value::List item = read(line); !item.empty()) {
                items.emplace_back(std::move(item));
            }
        }
        return accepted ? Value(items) : Value();
    };
    return buttonEditor(commit, ask, [counted](QPushButton& button, const Value& value) {
        button.setText(counted.arg(value.list()->size()));
    });
}

/// Two numbers, and perhaps an id, which may be in quotes and have spaces.
Value::List typedPin(const QString& line)
{
    const qsizetype quote = line.indexOf('"');
    Value::List pin = typedNumbers(line.left(quote));
    if (quote >= 0) {
        pin.emplace_back(line.section('"', 1, 1).toStdString());
    }
    return pin;
}

FieldEditor editorFor(const PropertyRow& row, const scene::Scene& scene, const FieldInput& input)
{
    const Property& property = *row.property;
    const Commit& commit = input.commit;
    switch (property.kind) {
    case Kind::Flag:
    case Kind::AxisFlags: return flagsEditor(row, commit);
    case Kind::Integer:
    case Kind::Number: return numberEditor(input);
    case Kind::Choice: return choiceEditor(property, commit);
    case Kind::Anchor:
    case Kind::Id: return idEditor(property, scene, commit);
    case Kind::File: return fileEditor(property, commit);
    case Kind::Vector:
    case Kind::Rotation:
    case Kind::Extent:
    case Kind::Counts:
    case Kind::Interval: return numbersEditor(row, input);
    case Kind::Color: return colorEditor(property, commit);
    case Kind::Layers: return layersEditor(commit);
    case Kind::Points:
        return listEditor(
            commit, property.key == "through" ? QObject::tr("Points on the way") : QObject::tr("Hull points"),
            QObject::tr("One point to a line: x, y, z in metres"), QObject::tr("%1 points…"), typedNumbers);
    case Kind::Pins:
        return listEditor(
            commit, QObject::tr("Pins"),
            QObject::tr("One pin to a line: its x and z in the grid, and the body that holds it, if any.\n"
                        "The Pin tool paints them."),
            QObject::tr("%1 pins…"), typedPin);
    case Kind::Text:
    case Kind::Names:
    case Kind::Curves:
    case Kind::Group: break;
    }
    return lineEditor(
        commit, [](const QString& text) { return Value(text.toStdString()); },
        [](const Value& value) { return toQt(*value.text()); });
}

} // namespace

FieldEditor makeFieldEditor(const PropertyRow& row, const scene::Scene& scene, const FieldInput& input)
{
    FieldEditor editor = editorFor(row, scene, input);
    editor.widget->setAccessibleName((titleOf(row.title) + ' ' + toQt(row.unit)).trimmed());
    return editor;
}

ChoiceBox::ChoiceBox()
{
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(6);
    setMaxVisibleItems(16);
}

void ChoiceBox::showPopup()
{
    if (fill) {
        fill();
    }
    QComboBox::showPopup();
}

void ChoiceBox::wheelEvent(QWheelEvent* event)
{
    event->ignore();
}

} // namespace tumble::editor
