#include "editor/dialogs/ragdoll_dialog.h"

#include "core/scene/ragdoll.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QPushButton>

namespace tumble::editor {

bool askForRagdoll(QWidget* window, Workspace& workspace, const Site& site)
{
    using scene::Figure;
    QDialog dialog(window);
    dialog.setObjectName("ragdollDialog");
    dialog.setWindowTitle(QDialog::tr("Add a Ragdoll"));
    auto* form = new QFormLayout(&dialog);
    form->setContentsMargins(16, 16, 16, 16);
    form->setSpacing(10);
    form->setSizeConstraint(QLayout::SetFixedSize);
    const auto addRow = [form](const char* name, const QString& label, const char* unit, Vec2 range, float value) {
        auto* box = new QDoubleSpinBox;
        box->setObjectName(name);
        box->setRange(range.x, range.y);
        box->setValue(value);
        box->setSuffix(unit);
        box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
        box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        box->setToolTip(QDialog::tr("From %1 to %2%3").arg(range.x).arg(range.y).arg(unit));
        form->addRow(label, box);
        return box;
    };
    QDoubleSpinBox* height =
        addRow("height", QDialog::tr("Height"), " m", {Figure::kLeastHeight, Figure::kMostHeight}, Figure{}.height);
    const QDoubleSpinBox* mass =
        addRow("mass", QDialog::tr("Mass"), " kg", {Figure::kLeastMass, Figure::kMostMass}, Figure{}.mass);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(QDialog::tr("Add"), QDialogButtonBox::AcceptRole)->setDefault(true);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    height->selectAll();
    return dialog.exec() == QDialog::Accepted &&
           addRagdoll(workspace, static_cast<float>(height->value()), static_cast<float>(mass->value()), site);
}

} // namespace tumble::editor
