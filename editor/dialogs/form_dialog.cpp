#include "editor/dialogs/form_dialog.h"

#include "editor/panels/combo_box.h"
#include "editor/panels/theme.h"

#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace tumble::editor {
namespace {

/// Qt would drop a comma as a separator of thousands, and make 25 of 2,5.
class NumberBox final : public QDoubleSpinBox {
public:
    NumberBox() { setLocale(QLocale::c()); }

    QValidator::State validate(QString& text, int& position) const override
    {
        text.replace(',', decimals() > 0 ? "." : "");
        position = std::min(position, static_cast<int>(text.size()));
        return QDoubleSpinBox::validate(text, position);
    }
};

} // namespace

FormDialog::FormDialog(QWidget* window, const QString& title) : QDialog(window), form_(new QFormLayout(this))
{
    setWindowTitle(title);
    form_->setContentsMargins(16, 16, 16, 16);
    form_->setSpacing(10);
    form_->setSizeConstraint(QLayout::SetFixedSize);
}

QComboBox* FormDialog::addChoice(const char* name, const QString& label, const QStringList& choices)
{
    auto* box = new ComboBox;
    box->setObjectName(name);
    box->addItems(choices);
    form_->addRow(label, box);
    return box;
}

QDoubleSpinBox* FormDialog::addNumber(const char* name, const QString& label, const QString& unit, glm::dvec2 range,
                                      double value, int decimals)
{
    auto* box = new NumberBox;
    box->setObjectName(name);
    box->setDecimals(decimals);
    box->setRange(range.x, range.y);
    box->setValue(value);
    box->setSuffix(unit);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setToolTip(tr("From %1 to %2%3").arg(range.x).arg(range.y).arg(unit));
    form_->addRow(label, box);
    return box;
}

void FormDialog::addNote(const QString& text)
{
    form_->addRow(quietLabel(text));
}

void FormDialog::keepAnswers()
{
    QWidget* keeper = parentWidget();
    for (QWidget* field : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        const char* answer = qobject_cast<QComboBox*>(field) ? "currentText" : "value";
        const QByteArray name = (windowTitle() + ' ' + field->objectName()).toUtf8();
        if (const QVariant kept = keeper->property(name); kept.isValid()) {
            field->setProperty(answer, kept);
        }
        connect(this, &QDialog::accepted, field, [=] { keeper->setProperty(name, field->property(answer)); });
    }
}

bool FormDialog::ask(const QString& verb)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(verb, QDialogButtonBox::AcceptRole)->setDefault(true);
    form_->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    return exec() == Accepted;
}

} // namespace tumble::editor
