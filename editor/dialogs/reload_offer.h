#pragma once

#include "core/base/file.h"

#include <QFileSystemWatcher>
#include <QFrame>
#include <QTimer>

class QLabel;

namespace tumble::editor {

/// A bar that appears when another program changes the open file. It interrupts nothing.
class ReloadOffer : public QFrame {
    Q_OBJECT

public:
    explicit ReloadOffer(QWidget* parent);

    /// The file, which may be none, and the version of it that the window has.
    void watch(const QString& file, FileStamp known);
    /// Whether the disk has a version that the user has neither loaded nor turned down.
    bool isPending() const;

signals:
    void accepted();
    /// The disk no longer has what the window shows: the user kept their own, or the file is gone.
    void diverged();

private:
    void look();

    QString file_;
    FileStamp known_;
    QFileSystemWatcher watcher_;
    QTimer settling_;
    QLabel* text_;
};

} // namespace tumble::editor
