#include "editor/panels/field_editors.h"

#include "editor/dialogs/file_choice.h"
#include "editor/document/text.h"
#include "editor/panels/text_field.h"
#include "editor/panels/theme.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QInputDialog>
#include <QPushButton>
#include <QRegularExpression>
#include <QToolButton>
#include <QWheelEvent>

namespace tumble::editor {
namespace {

using scene::Kind;
using scene::Property;
using scene::Value;

constexpr std::array kItems{".x", ".y", ".z"};
constexpr int kLayerCount = 32;

/// Null for no text. What is no number stays text, for the edit path to refuse.
Value typedNumber(const QString& text)
{
    bool isNumber = false;
    const double number = QString(text).replace(u'−', '-').replace(',', '.').toDouble(&isNumber);
    return text.isEmpty() ? Value() : isNumber && std::isfinite(number) ? Value(number) : Value(text.toStdString());
}

QString numberText(const Value& value)
{
    return value.number() ? QString::number(*value.number() + 0.0, 'g', 6) : QString();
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

FieldEditor lineEditor(const Property& property, const Commit& commit, Value (*read)(const QString&),
                       QString (*write)(const Value&))
{
    auto* field = new TextField;
    field->setPlaceholderText(toQt(property.whenAbsent));
    QObject::connect(field, &TextField::entered, field, [=](const QString& text) { commit("", read(text)); });
    return {field, [=](const Value& value) { field->showText(write(value)); }};
}

FieldEditor layersEditor(const Property& property, const Commit& commit)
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
    return lineEditor(property, commit, read, [](const Value& value) -> QString {
        return value.list()->size() == kLayerCount ? "all" : value.list()->empty() ? "none" : listText(value);
    });
}

/// The three angles of a rotation that may be a quaternion.
Value anglesOf(const Value& value)
{
    if (!value.list() || value.list()->size() != 4) {
        return value;
    }
    const auto at = [&](int i) { return static_cast<float>(*(*value.list())[i].number()); };
    return scene::Rotation{.quaternion = Quat(at(3), at(0), at(1), at(2))}.toDegrees();
}

FieldEditor numbersEditor(const Property& property, const std::string& path, const Commit& commit)
{
    QHBoxLayout* row = newRow();
    const auto current = std::make_shared<Value>();
    std::vector<TextField*> fields(property.kind == Kind::Interval ? 2 : 3);
    for (std::size_t i = 0; i < fields.size(); ++i) {
        TextField* field = fields[i] = new TextField;
        field->setObjectName(toQt(path + kItems.at(i)));
        field->setPlaceholderText(toQt(property.whenAbsent));
        field->setProperty("axis", fields.size() == 3 ? static_cast<int>(i) : -1);
        row->addWidget(field, 1);
        QObject::connect(field, &TextField::entered, field, [=, &property](const QString& text) {
            const Value number = typedNumber(text);
            if (number.isNull() || (current->list() && property.kind == Kind::Vector)) {
                const bool clears = number.isNull() && property.optional;
                commit(clears ? "" : kItems.at(i), number.isNull() && !clears ? Value(0) : number);
                return;
            }
            Value::List items =
                current->list() ? *current->list() : Value::List(property.kind == Kind::Interval ? 2 : 3, 0);
            // The first of two limits to be typed gets a partner that keeps them in order.
            if (!current->list() && property.kind == Kind::Interval && number.number()) {
                items[1 - i] = i == 0 ? std::max(*number.number(), 0.0) : std::min(*number.number(), 0.0);
            }
            items[i] = number;
            commit("", items);
        });
    }
    return {row->parentWidget(), [=](const Value& value) {
                *current = anglesOf(value);
                for (std::size_t i = 0; i < fields.size(); ++i) {
                    fields[i]->showText(current->list() ? numberText((*current->list())[i]) : QString());
                }
            }};
}

FieldEditor flagsEditor(const Property& property, const std::string& path, const Commit& commit)
{
    QHBoxLayout* row = newRow();
    const bool single = property.kind == Kind::Flag;
    std::vector<QCheckBox*> boxes(single ? 1 : 3);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const std::string item = single ? "" : kItems.at(i);
        boxes[i] = new QCheckBox(toQt(item).mid(1).toUpper());
        boxes[i]->setObjectName(toQt(path + item));
        row->addWidget(boxes[i], 1);
        QObject::connect(boxes[i], &QCheckBox::clicked, boxes[i], [=](bool on) { commit(item, on); });
    }
    return {row->parentWidget(), [=](const Value& value) {
                for (std::size_t i = 0; i < boxes.size(); ++i) {
                    boxes[i]->setChecked(*(single ? value : (*value.list())[i]).flag());
                }
            }};
}

ChoiceBox* committingBox(const Commit& commit)
{
    auto* box = new ChoiceBox;
    QObject::connect(box, &QComboBox::activated, box, [=] { commit("", box->currentData().toString().toStdString()); });
    return box;
}

FieldEditor choiceEditor(const Property& property, const Commit& commit)
{
    ChoiceBox* box = committingBox(commit);
    for (const std::string_view choice : property.choices) {
        box->addItem(toQt(choice), toQt(choice));
    }
    return {box, [=](const Value& value) { box->setCurrentIndex(box->findData(toQt(*value.text()))); }};
}

FieldEditor idEditor(const Property& property, const scene::Scene& scene, const Commit& commit)
{
    ChoiceBox* box = committingBox(commit);
    const auto add = [box, &property, &scene](const std::string& id) {
        const scene::ObjectPtr object = scene.find(id);
        box->addItem(toQt(object ? object->label() : property.whenAbsent), toQt(id));
    };
    box->fill = [=, &property, &scene] {
        const QVariant chosen = box->currentData();
        box->clear();
        if (!property.whenAbsent.empty()) {
            add({});
        }
        for (const scene::ObjectPtr& object : scene.objects()) {
            if (object->body || object->shape) {
                add(object->id);
            }
        }
        box->setCurrentIndex(box->findData(chosen));
    };
    return {box, [=](const Value& value) {
                box->clear();
                add(*value.text());
            }};
}

/// A button that shows the value and asks for another. `ask` gives null when the user cancels.
FieldEditor buttonEditor(const Commit& commit, bool clearable, const std::function<Value(QWidget*, const Value&)>& ask,
                         const std::function<void(QPushButton&, const Value&)>& show)
{
    QHBoxLayout* row = newRow();
    const auto current = std::make_shared<Value>();
    auto* button = new QPushButton;
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    row->addWidget(button, 1);
    QObject::connect(button, &QPushButton::clicked, button, [=] {
        if (const Value answer = ask(button->window(), *current); !answer.isNull()) {
            commit("", answer);
        }
    });
    if (clearable) {
        auto* clear = new QToolButton;
        clear->setIcon(icon("close"));
        clear->setToolTip(QObject::tr("Reset"));
        row->addWidget(clear);
        QObject::connect(clear, &QToolButton::clicked, clear, [=] { commit("", Value()); });
    }
    return {row->parentWidget(), [=](const Value& value) { show(*button, *current = value); }};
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
    return buttonEditor(commit, true, ask, [=, &property](QPushButton& button, const Value& value) {
        button.setText(value.list() ? "" : toQt(property.whenAbsent));
        button.setStyleSheet(value.list() ? "QPushButton { background: " + colorOf(value).name() + "; }" : "");
    });
}

FieldEditor fileEditor(const Property& property, const Commit& commit)
{
    const bool model = property.key == "file";
    const auto ask = [model](QWidget* window, const Value& value) {
        const QString file = chooseFile(window, model ? FileKind::Model : FileKind::Picture, toQt(*value.text()));
        return file.isEmpty() ? Value() : Value(file.toStdString());
    };
    return buttonEditor(commit, !model, ask, [](QPushButton& button, const Value& value) {
        button.setText(value.text()->empty() ? QObject::tr("Choose…") : QFileInfo(toQt(*value.text())).fileName());
    });
}

FieldEditor pointsEditor(const Commit& commit)
{
    const auto ask = [](QWidget* window, const Value& value) {
        QString text;
        for (const Value& point : *value.list()) {
            text += listText(point) + '\n';
        }
        bool accepted = false;
        text = QInputDialog::getMultiLineText(window, QObject::tr("Hull points"),
                                              QObject::tr("One point to a line: x, y, z in metres"), text, &accepted);
        Value::List points;
        for (const QString& line : text.split('\n')) {
            if (Value::List point = typedNumbers(line); !point.empty()) {
                points.emplace_back(std::move(point));
            }
        }
        return accepted ? Value(points) : Value();
    };
    return buttonEditor(commit, false, ask, [](QPushButton& button, const Value& value) {
        button.setText(QObject::tr("%1 points…").arg(value.list()->size()));
    });
}

FieldEditor editorFor(const Property& property, const std::string& path, const scene::Scene& scene,
                      const Commit& commit)
{
    switch (property.kind) {
    case Kind::Flag:
    case Kind::AxisFlags: return flagsEditor(property, path, commit);
    case Kind::Integer:
    case Kind::Number: return lineEditor(property, commit, typedNumber, numberText);
    case Kind::Choice: return choiceEditor(property, commit);
    case Kind::Id: return idEditor(property, scene, commit);
    case Kind::File: return fileEditor(property, commit);
    case Kind::Vector:
    case Kind::Rotation:
    case Kind::Interval: return numbersEditor(property, path, commit);
    case Kind::Color: return colorEditor(property, commit);
    case Kind::Layers: return layersEditor(property, commit);
    case Kind::Points: return pointsEditor(commit);
    case Kind::Text:
    case Kind::Group: break;
    }
    return lineEditor(
        property, commit, [](const QString& text) { return Value(text.toStdString()); },
        [](const Value& value) { return toQt(*value.text()); });
}

} // namespace

FieldEditor makeFieldEditor(const Property& property, const std::string& path, const scene::Scene& scene,
                            const Commit& commit)
{
    FieldEditor editor = editorFor(property, path, scene, commit);
    if (property.kind != Kind::Flag) {
        editor.widget->setObjectName(toQt(path));
    }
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
