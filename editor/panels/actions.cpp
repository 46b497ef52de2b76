#include "editor/panels/actions.h"

#include "editor/panels/text_field.h"
#include "editor/panels/theme.h"

#include <QApplication>

namespace tumble::editor {

QAction* makeAction(QWidget* owner, const ActionSpec& spec, const std::function<void()>& run)
{
    auto* action = new QAction(spec.icon.isEmpty() ? QIcon() : icon(spec.icon), spec.text, owner);
    action->setObjectName(spec.name);
    action->setShortcut(spec.keys);
    if (!spec.help.isEmpty()) {
        action->setToolTip(spec.help + (spec.keys.isEmpty() ? "" : " (" + spec.keys.toString() + ")"));
    }
    QObject::connect(action, &QAction::triggered, owner, [run] {
        finishTyping();
        run();
    });
    return action;
}

void finishTyping()
{
    if (auto* field = qobject_cast<TextField*>(QApplication::focusWidget())) {
        field->clearFocus();
    }
}

} // namespace tumble::editor
