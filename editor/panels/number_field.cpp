#include "editor/panels/number_field.h"

#include <QMouseEvent>

namespace tumble::editor {

NumberField::NumberField()
{
    setFocusPolicy(Qt::TabFocus); // a press has yet to turn out to be a click
    setCursor(Qt::SizeHorCursor);
    setContextMenuPolicy(Qt::NoContextMenu); // its panel has one for it
}

void NumberField::abandon()
{
    TextField::abandon();
    if (scrubbed_) {
        endScrub(true);
    }
}

void NumberField::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && !hasFocus()) {
        lastX_ = event->globalPosition().toPoint().x();
    } else if (!lastX_) {
        setFocus(Qt::OtherFocusReason);
        TextField::mousePressEvent(event);
    }
}

void NumberField::mouseMoveEvent(QMouseEvent* event)
{
    constexpr int kSlack = 4; // pixels
    const int x = event->globalPosition().toPoint().x();
    if (!lastX_ && hasFocus()) {
        TextField::mouseMoveEvent(event);
    } else if (lastX_ && (scrubbed_ || std::abs(x - *lastX_) >= kSlack)) {
        const Qt::KeyboardModifiers keys = event->modifiers();
        const double rate = keys.testFlag(Qt::ShiftModifier) ? 0.1 : keys.testFlag(Qt::ControlModifier) ? 10.0 : 1.0;
        scrubbed_ = scrubbed_.value_or(0.0) + rate * (x - *std::exchange(lastX_, x));
        setFocus(Qt::OtherFocusReason); // for Esc
        emit scrubbed(*scrubbed_);
    }
}

void NumberField::mouseReleaseEvent(QMouseEvent* event)
{
    if (scrubbed_) {
        endScrub(true);
    } else if (std::exchange(lastX_, {})) {
        setFocus(Qt::OtherFocusReason);
        selectAll();
    } else {
        TextField::mouseReleaseEvent(event);
    }
}

void NumberField::keyPressEvent(QKeyEvent* event)
{
    if (!scrubbed_) {
        TextField::keyPressEvent(event);
    } else if (event->key() == Qt::Key_Escape) {
        endScrub(false);
    }
}

void NumberField::focusInEvent(QFocusEvent* event)
{
    setCursor(scrubbed_ ? Qt::SizeHorCursor : Qt::IBeamCursor);
    TextField::focusInEvent(event);
}

void NumberField::focusOutEvent(QFocusEvent* event)
{
    setCursor(Qt::SizeHorCursor);
    TextField::focusOutEvent(event);
}

void NumberField::endScrub(bool kept)
{
    lastX_.reset();
    scrubbed_.reset();
    clearFocus();
    emit scrubEnded(kept);
}

} // namespace tumble::editor
