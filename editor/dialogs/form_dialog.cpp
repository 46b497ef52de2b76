#include "editor/dialogs/form_dialog.h"

#include "editor/panels/combo_box.h"
#include "editor/panels/theme.h"

#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace tumble::editor {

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
    auto* box = new QDoubleSpinBox;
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
