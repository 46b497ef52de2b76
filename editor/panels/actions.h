#pragma once

#include <QAction>

#include <functional>

namespace tumble::editor {

struct ActionSpec {
    QString name{}; // its object name
    QString text{};
    QString icon{};
    QKeySequence keys{};
    QString help{};
};

/// Before it runs, a value that is still being typed is entered.
QAction* makeAction(QWidget* owner, const ActionSpec& spec, const std::function<void()>& run);

/// Enters a value that is still being typed.
void finishTyping();

} // namespace tumble::editor
