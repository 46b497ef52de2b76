#include "editor/panels/text_field.h"

#include <QKeyEvent>
#include <QTimer>

namespace tumble::editor {

TextField::TextField()
{
    connect(this, &QLineEdit::editingFinished, this, [this] {
        if (isModified()) {
            setModified(false);
            emit entered(text().trimmed());
        }
    });
}

void TextField::showText(const QString& text)
{
    shown_ = text;
    if (!isModified() && text != this->text()) {
        setText(text);
        setCursorPosition(0);
    }
}

void TextField::abandon()
{
    if (isModified()) {
        setText(shown_);
    }
}

bool TextField::event(QEvent* event)
{
    // Esc is the field's own, and with nothing typed, undo and redo are the scene's.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* press = static_cast<QKeyEvent*>(event);
        const bool history = press->matches(QKeySequence::Undo) || press->matches(QKeySequence::Redo);
        if (press->key() == Qt::Key_Escape || (history && !isModified())) {
            event->setAccepted(!history);
            return true;
        }
    }
    return QLineEdit::event(event);
}

void TextField::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape) {
        setText(shown_);
    }
    QLineEdit::keyPressEvent(event);
    // Letting go of the keys gives Ctrl+Z and Space back to the scene.
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Escape) {
        clearFocus();
    }
}

void TextField::focusInEvent(QFocusEvent* event)
{
    QLineEdit::focusInEvent(event);
    // Later, because the click that gave the focus is still to place the cursor.
    if (event->reason() == Qt::MouseFocusReason) {
        QTimer::singleShot(0, this, [this] {
            if (!isModified()) {
                selectAll();
            }
        });
    }
}

} // namespace tumble::editor
