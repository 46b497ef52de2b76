#pragma once

#include "core/engine/examples.h"

#include <QToolBar>

class QListWidget;

namespace tumble::editor {

class Profile;

/// A band along the foot of the window, with a picture of each example, the recent files, and New and Open. The scene
/// above it stays alive.
class Welcome : public QToolBar {
    Q_OBJECT

public:
    Welcome(Profile& profile, const QList<QAction*>& starts);

    /// Whether the user wants it when Tumble starts without a scene.
    bool isWantedAtStart() const;

signals:
    void exampleChosen(const tumble::engine::Example& example);
    void fileChosen(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeStarts(const QList<QAction*>& starts);
    QWidget* makeExamples();

    Profile& profile_;
    QListWidget* recent_;
};

} // namespace tumble::editor
