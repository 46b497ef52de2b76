#pragma once

#include "editor/panels/property_form.h"
#include "editor/panels/readout.h"

#include <QScrollArea>

class QLabel;
class QPushButton;

namespace tumble::editor {

/// The properties of the object that was selected last, and while it runs, what it is doing.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Workspace& workspace);

private:
    scene::ObjectPtr shown() const;
    void showProperties();
    void showFigures();
    void listComponents();

    Workspace& workspace_;
    QLabel* note_;
    Readout* figures_ = new Readout;
    PropertyForm* form_;
    QPushButton* add_;
};

/// The world's settings and the scene's named materials.
QWidget* makeWorldPanel(Workspace& workspace);

} // namespace tumble::editor
