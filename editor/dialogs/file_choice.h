#pragma once

#include <QString>

#include <cstdint>

class QWidget;

namespace tumble::editor {

enum class FileKind : std::uint8_t { Scene, Model, Picture, Recording };

/// Asks for a file to read, starting near `current`. Empty when the user cancels.
QString chooseFile(QWidget* window, FileKind kind, const QString& current = {});

/// Asks where to save a scene, or another kind of file if one is suggested. Empty when the user cancels.
QString chooseSaveFile(QWidget* window, const QString& suggestion, const QString& title = {});

/// Asks for a folder, which may be a new one. Empty when the user cancels.
QString chooseFolder(QWidget* window, const QString& title, const QString& current);

/// Says what could not be done and why, and waits for the user to read it.
void showError(QWidget* window, const QString& what, const std::string& why);

} // namespace tumble::editor
