#pragma once

#include "editor/dialogs/background.h"
#include "editor/dialogs/file_watch.h"
#include "editor/document/workspace.h"

#include <QFrame>

class QLabel;

namespace tumble::editor {

/// Keeps the scene's models and pictures as they are on disk. It is a bar that shows while a model is missing.
class ModelLinks : public QFrame {
    Q_OBJECT

public:
    ModelLinks(Workspace& workspace, QWidget* parent);

private:
    void tick();
    void take(const FileWatch::News& news);
    void locate();

    Workspace& workspace_;
    std::shared_ptr<FileWatch> watch_ = std::make_shared<FileWatch>();
    std::shared_ptr<const FileWatch::Needs> needs_; // null when out of date
    std::optional<Background<FileWatch::News>> looking_;
    FileWatch::Files missing_;
    QLabel* text_;
};

} // namespace tumble::editor
