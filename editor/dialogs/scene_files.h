#pragma once

#include "core/engine/examples.h"
#include "core/scene/scene_file.h"
#include "editor/document/workspace.h"

class QWidget;

namespace tumble::editor {

/// New, Open and Save, with their questions, and the window's title. A failure leaves the open scene as it was.
class SceneFiles {
public:
    SceneFiles(QWidget* window, Workspace& workspace);

    /// Offers to save unsaved changes. False when the user would rather keep working.
    bool mayDiscard();

    // These do not ask first.
    void startEmpty();
    bool open(const QString& file);
    bool open(const engine::Example& example);

    void chooseAndOpen();
    bool save();
    bool saveAs();

private:
    bool load(const QString& file, const QString& name, const std::function<Result<scene::LoadedScene>()>& read);
    bool write(const QString& file);
    void setFile(const QString& file, const QString& name);

    QWidget* window_;
    Workspace& workspace_;
    QString file_; // empty until the scene has one
    QString name_;
};

} // namespace tumble::editor
