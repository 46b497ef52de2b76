#pragma once

#include "app/main_window.h"
#include "tests/support/suite.h"

#include <QDialog>
#include <QMessageBox>
#include <QTemporaryDir>
#include <QTimer>

#include <deque>

class QTreeView;

namespace tumble::editor {

/// Objects in the syntax of a scene file, but with apostrophes for quotes.
scene::Document documentWith(QString objects);

/// For a renderer, where the picture does not matter: the window then opens and answers much sooner.
inline const Error kUndrawn{"not drawn, for speed"};

/// The real window, and a user's hands on it.
class Driver {
public:
    explicit Driver(const QString& objects = {},
                    Result<std::unique_ptr<render::Renderer>> renderer = render::Renderer::create(),
                    const QString& sharedProfile = {});

    QTemporaryDir profile; // unless it shares one
    Workspace workspace;
    app::MainWindow window;
    QTemporaryDir folder;

    template <class Widget = QWidget>
    Widget* find(const QString& name) const
    {
        auto* widget = window.findChild<Widget*>(name);
        if (!widget) {
            qFatal("the window has no '%s'", qPrintable(name));
        }
        return widget;
    }

    /// Clicks the action's button, or chooses it from its menu when it has none.
    void command(const QString& name);
    void click(const QString& name) const;
    void type(const QString& name, const QString& text) const;
    void choose(const QString& name, const QString& choice) const;
    void showDock(const QString& title) const;
    /// The Scene dock's.
    QTreeView& tree() const;
    void clickOn(Vec3 point, Qt::KeyboardModifiers modifiers = {});
    /// Leaves the button down.
    void dragFrom(Vec3 point, QPoint by, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void release(Qt::MouseButton button = Qt::LeftButton);

    // Each says what to do with the next modal dialog. Busy dialogs are left to finish.
    void expectDialog(const std::function<void(QDialog&)>& handle);
    void expectFileChoice(const QString& file);
    void expectMessage(QMessageBox::StandardButton answer, QString* text = nullptr);
    bool sawAllDialogs() const { return handlers_.empty(); }

    scene::Object object(const std::string& id) const { return *workspace.scene().find(id); }
    /// As it runs, or else as it was built.
    engine::Motion motion(const std::string& id) const;
    std::int64_t steps() const;
    QString sceneText() const;
    /// The message over the viewport; empty when there is none.
    QString notice() const;
    /// Writes a file into the folder, and gives its path.
    QString write(const QString& name, const QByteArray& bytes) const;

private:
    void handleDialog();

    std::deque<std::function<void(QDialog&)>> handlers_;
    QTimer dialogWatch_;
    QPoint pointer_;
};

/// A ring about the Y axis, 4 m across and 1.6 m thick, as an OBJ file.
QByteArray ringModel();

} // namespace tumble::editor

/// For what depends on the simulation's thread, which a loaded machine may hold up for long.
#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 60000)
