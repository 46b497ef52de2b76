#include "editor/dialogs/reload_offer.h"

#include <QFileInfo>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace tumble::editor {

ReloadOffer::ReloadOffer(QWidget* parent) : QFrame(parent), text_(new QLabel)
{
    setObjectName("reloadOffer");
    text_->setTextFormat(Qt::PlainText);
    text_->setWordWrap(true);
    auto* reload = new QPushButton(tr("Reload"));
    reload->setObjectName("reload");
    reload->setToolTip(tr("Load the new version. Undo brings yours back."));
    auto* keep = new QPushButton(tr("Keep Mine"));
    keep->setObjectName("keepMine");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 6, 6, 6);
    row->addWidget(text_, 1);
    row->addWidget(reload);
    row->addWidget(keep);
    hide();
    connect(reload, &QPushButton::clicked, this, &ReloadOffer::accepted);
    connect(keep, &QPushButton::clicked, this, [this] {
        watch(file_, FileStamp::of(file_.toStdString()));
        emit diverged();
    });

    // A program may take several writes, or remove the file first.
    settling_.setSingleShot(true);
    settling_.setInterval(std::chrono::milliseconds(150));
    const auto lookSoon = [this] {
        if (!settling_.isActive()) {
            settling_.start();
        }
    };
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, lookSoon);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, lookSoon);
    connect(&settling_, &QTimer::timeout, this, &ReloadOffer::look);
}

void ReloadOffer::watch(const QString& file, FileStamp known)
{
    file_ = file;
    known_ = known;
    text_->setText(tr("%1 has changed on disk.").arg(QFileInfo(file).fileName()));
    look();
}

bool ReloadOffer::isPending() const
{
    const FileStamp now = FileStamp::of(file_.toStdString());
    return now != known_ && now != FileStamp{};
}

void ReloadOffer::look()
{
    // A save that replaces the file ends the watch on it, and is seen in the folder.
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
    if (!file_.isEmpty()) {
        watcher_.addPaths({file_, QFileInfo(file_).path()});
    }
    setVisible(isPending());
    if (!file_.isEmpty() && !QFileInfo::exists(file_)) {
        emit diverged();
    }
}

} // namespace tumble::editor
