#pragma once

#include <QDockWidget>

class QLabel;
class QMainWindow;

namespace tumble::editor {

/// A panel that can be moved, stacked, floated and closed. Under a tab, its title shrinks to a grip.
class Dock : public QDockWidget {
    Q_OBJECT

public:
    /// The title is also its object name.
    Dock(const QString& title, QWidget* content, QMainWindow& window);

    /// Shows it, in front of those that it is stacked with.
    void present();

private:
    void fitTitle();

    QMainWindow& window_;
    QLabel* title_;
};

} // namespace tumble::editor
