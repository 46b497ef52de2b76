#include "editor/dialogs/ragdoll_dialog.h"

#include "core/scene/ragdoll.h"
#include "editor/dialogs/form_dialog.h"

#include <QDoubleSpinBox>

namespace tumble::editor {

bool askForRagdoll(QWidget* window, Workspace& workspace, const Site& site)
{
    using scene::Figure;
    FormDialog dialog(window, QDialog::tr("Add a Ragdoll"));
    dialog.setObjectName("ragdollDialog");
    QDoubleSpinBox* height = dialog.addNumber("height", QDialog::tr("Height"), " m",
                                              {Figure::kLeastHeight, Figure::kMostHeight}, Figure{}.height, 2);
    QDoubleSpinBox* mass =
        dialog.addNumber("mass", QDialog::tr("Mass"), " kg", {Figure::kLeastMass, Figure::kMostMass}, Figure{}.mass, 2);
    for (QDoubleSpinBox* box : {height, mass}) {
        box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    }
    height->selectAll();
    return dialog.ask(QDialog::tr("Add")) &&
           addRagdoll(workspace, static_cast<float>(height->value()), static_cast<float>(mass->value()), site);
}

} // namespace tumble::editor
