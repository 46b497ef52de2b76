#pragma once

class QMenuBar;

namespace tumble::editor {

/// Lets the user find any command of the menus by typing parts of its name, and runs it.
void showCommandPalette(QMenuBar& menus);

} // namespace tumble::editor
