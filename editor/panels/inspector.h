#pragma once

#include "editor/panels/property_form.h"
#include "editor/panels/readout.h"

#include <QScrollArea>

class QLabel;
class QPushButton;

namespace tumble::editor {

/// The properties that the selected objects share, and while one runs, what it is doing.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Workspace& workspace);

private:
    scene::ObjectPtr shown() const;
    void showProperties();
    void showFigures();
    void listComponents();
    void addComponent(const scene::Property& component);

    Workspace& workspace_;
    QLabel* note_;
    Readout* figures_ = new Readout;
    PropertyForm* form_;
    QPushButton* add_;
};

} // namespace tumble::editor
