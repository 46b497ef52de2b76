#pragma once

#include <QDir>
#include <QSettings>

namespace tumble::editor {

/// What the editor remembers for one user, all in one folder. Several windows may share it.
class Profile {
public:
    explicit Profile(const QString& folder)
        : folder_(folder), settings_(folder_.filePath("settings.ini"), QSettings::IniFormat)
    {
    }

    QSettings& settings() { return settings_; }
    QString partsFolder() const { return folder_.filePath("parts"); }
    QString examplesFolder() const { return folder_.filePath("examples"); }
    QString recordingsFolder() const { return folder_.filePath("recordings"); }
    QString recoveryFolder() const { return folder_.filePath("recovery"); }

    /// Those that still exist, newest first.
    QStringList recentFiles()
    {
        settings_.sync();
        QStringList files = settings_.value("recent").toStringList();
        files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
        return files;
    }

    void noteRecent(const QString& file)
    {
        constexpr int kMostKept = 10;
        QStringList files = recentFiles();
        files.removeAll(file);
        files.prepend(file);
        settings_.setValue("recent", files.mid(0, kMostKept));
    }

private:
    QDir folder_;
    QSettings settings_;
};

} // namespace tumble::editor
