#pragma once

#include "editor/document/workspace.h"

#include <QDateTime>
#include <QLockFile>
#include <QThreadPool>
#include <QTimer>

namespace tumble::editor {

/// Which scene is open.
struct Origin {
    QString file; // empty until it has one
    QString name;
};

/// Unsaved work that a window left behind. While this exists, no other window offers it.
struct Leftover {
    QString copy; // a scene file
    Origin origin;
    QDateTime written;
    std::unique_ptr<QLockFile> lock;

    void discard() const;
};

/// Keeps a copy of the scene in a folder for as long as it has unsaved changes. The copy is written on another thread,
/// and never over the user's file. Only a crash leaves it behind.
class Autosave : public QObject {
public:
    Autosave(Workspace& workspace, QString folder);
    ~Autosave() override;

    void setOrigin(const Origin& origin) { origin_ = origin; }
    /// How long after a change the copy is written.
    void setDelay(std::chrono::milliseconds delay) { timer_.setInterval(delay); }

    /// The copies of windows that no longer run, newest first.
    std::vector<Leftover> leftovers() const;
    /// Carries on with a recovered scene's copy, so that there is no moment without one.
    void adopt(Leftover leftover);

private:
    void write();
    void drop();

    Workspace& workspace_;
    QString folder_;
    QString copy_;
    std::unique_ptr<QLockFile> lock_;
    Origin origin_;
    QTimer timer_;
    bool warned_ = false;
    QThreadPool writer_; // of one thread, so that writing and removing keep their order
};

} // namespace tumble::editor
