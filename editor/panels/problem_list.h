#pragma once

#include "editor/document/workspace.h"

#include <QListWidget>

namespace tumble::editor {

/// The workspace's problems. One that names an object or a field is a link to it.
class ProblemList : public QListWidget {
    Q_OBJECT

public:
    explicit ProblemList(Workspace& workspace);

signals:
    /// The object of the path, if it has one, has just been selected.
    void followed(const std::string& path);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void follow(const QListWidgetItem* item);

    Workspace& workspace_;
};

} // namespace tumble::editor
