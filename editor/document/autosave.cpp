#include "editor/document/autosave.h"

#include "core/base/file.h"
#include "core/scene/scene_file.h"

#include <QDir>
#include <QSettings>
#include <QUuid>

namespace tumble::editor {
namespace {

QString originFileOf(const QString& copy)
{
    return copy + ".origin";
}

std::unique_ptr<QLockFile> lockOf(const QString& copy)
{
    auto lock = std::make_unique<QLockFile>(copy + ".lock");
    lock->setStaleLockTime(0); // it holds for as long as its process lives
    return lock;
}

/// A window that is killed with no unsaved changes leaves only its lock.
void removeDeadLocks(const QString& folder)
{
    for (const QFileInfo& info : QDir(folder).entryInfoList({"*.tumble.lock"}, QDir::Files)) {
        if (const QString copy = info.dir().filePath(info.completeBaseName()); !QFile::exists(copy)) {
            lockOf(copy)->tryLock();
        }
    }
}

void removeCopy(const QString& copy)
{
    QFile::remove(copy);
    QFile::remove(originFileOf(copy));
}

Status writeCopy(const QString& copy, const scene::Scene& scene, const Origin& origin)
{
    QSettings note(originFileOf(copy), QSettings::IniFormat);
    note.setValue("file", origin.file);
    note.setValue("name", origin.name);
    note.sync();
    return writeFileAtomically(copy.toStdString(), scene::sceneText(scene));
}

} // namespace

void Leftover::discard() const
{
    removeCopy(copy);
}

Autosave::Autosave(Workspace& workspace, QString folder)
    : workspace_(workspace), folder_(std::move(folder)),
      copy_(QDir(folder_).filePath(QUuid::createUuid().toString(QUuid::Id128) + ".tumble")), lock_(lockOf(copy_))
{
    removeDeadLocks(folder_);
    writer_.setMaxThreadCount(1);
    timer_.setSingleShot(true);
    setDelay(std::chrono::seconds(5));
    connect(&timer_, &QTimer::timeout, this, &Autosave::write);
    const auto follow = [this] {
        if (workspace_.history().isClean()) {
            drop();
        } else if (!timer_.isActive()) {
            timer_.start();
        }
    };
    connect(&workspace, &Workspace::edited, this, follow);
    connect(&workspace.history(), &QUndoStack::cleanChanged, this, follow);
}

Autosave::~Autosave()
{
    drop();
    writer_.waitForDone();
}

void Autosave::write()
{
    if (writer_.activeThreadCount() > 0) {
        timer_.start();
        return;
    }
    if (!lock_->isLocked() && QDir().mkpath(folder_)) {
        lock_->tryLock();
    }
    writer_.start([this, copy = copy_, origin = origin_, scene = std::make_shared<scene::Scene>(workspace_.scene())] {
        if (const Status written = writeCopy(copy, *scene, origin); !written) {
            QMetaObject::invokeMethod(this, [this, why = written.error().message] {
                if (!std::exchange(warned_, true)) {
                    workspace_.report(Severity::Warning, "Autosave failed, so save often. " + why);
                }
            });
        }
    });
}

void Autosave::drop()
{
    timer_.stop();
    writer_.start([copy = copy_] { removeCopy(copy); });
}

std::vector<Leftover> Autosave::leftovers() const
{
    std::vector<Leftover> found;
    for (const QFileInfo& info : QDir(folder_).entryInfoList({"*.tumble"}, QDir::Files, QDir::Time)) {
        if (std::unique_ptr<QLockFile> lock = lockOf(info.filePath()); lock->tryLock()) {
            const QSettings note(originFileOf(info.filePath()), QSettings::IniFormat);
            const Origin origin{note.value("file").toString(),
                                note.value("name", Workspace::tr("Untitled")).toString()};
            found.push_back({info.filePath(), origin, info.lastModified(), std::move(lock)});
        }
    }
    return found;
}

void Autosave::adopt(Leftover leftover)
{
    drop();
    copy_ = leftover.copy;
    lock_ = std::move(leftover.lock);
}

} // namespace tumble::editor
