#pragma once

#include "editor/document/workspace.h"

#include <QPointer>

class QMenu;

namespace tumble::editor {

class SweepDialog;

/// The right-click menus that lead to plots, arrows, curves and sweeps.
class LabMenus : public QObject {
    Q_OBJECT

public:
    LabMenus(QWidget* window, Workspace& workspace);

    /// Gives a panel of properties its menu: for the number or figure under the pointer, and for the selected object
    /// or the world.
    void watch(QWidget& panel, bool ofWorld);
    /// For an object, or "world".
    void popUp(const std::string& owner, QPoint screenPosition);
    /// A submenu that is about the selected object whenever it opens.
    QMenu* selectionMenu();
    /// With no path, as it was left.
    void showSweep(const std::string& path = {});

private:
    QMenu* makePopup();
    void addFieldChoices(QMenu& menu, const std::string& path, bool isProperty);
    void addOwnerChoices(QMenu& menu, const std::string& owner);

    QWidget* window_;
    Workspace& workspace_;
    QPointer<SweepDialog> sweep_;
};

} // namespace tumble::editor
