#include "editor/panels/number_field.h"

#include <QMouseEvent>
#include <QStyleOptionFrame>
#include <QStylePainter>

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

QRect NumberField::textArea() const
{
    constexpr int kMargin = 2; // QLineEdit's own
    QStyleOptionFrame frame;
    initStyleOption(&frame);
    return style()->subElementRect(QStyle::SE_LineEditContents, &frame, this).adjusted(kMargin, 0, kMargin, 0);
}

QString NumberField::fittedText() const
{
    const int room = textArea().width();
    const auto widthOf = [this](const QString& some) { return fontMetrics().horizontalAdvance(some); };
    bool isNumber = false;
    const double number = text().toDouble(&isNumber);
    QString fitted = text();
    // The third digit goes only if squeezing would not do.
    for (int digits = 5; isNumber && digits >= 2 && widthOf(fitted) > (digits > 2 ? room : room * 4 / 3); --digits) {
        const QString rounded =
            QString::number(number, 'g', digits).replace("e+0", "e").replace("e-0", "e-").remove('+');
        fitted = rounded.size() < fitted.size() ? rounded : fitted;
    }
    return fitted;
}

void NumberField::paintEvent(QPaintEvent* event)
{
    const QRect area = textArea();
    if ((hasFocus() && !scrubbed_) || fontMetrics().horizontalAdvance(text()) <= area.width()) {
        TextField::paintEvent(event);
        return;
    }
    QStyleOptionFrame frame;
    initStyleOption(&frame);
    QStylePainter painter(this);
    painter.drawPrimitive(QStyle::PE_PanelLineEdit, frame);
    const QString fitted = fittedText();
    const int width = std::max(fontMetrics().horizontalAdvance(fitted), area.width());
    painter.translate(area.topLeft());
    painter.scale(static_cast<double>(area.width()) / width, 1.0);
    painter.drawItemText({0, 0, width, area.height()}, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip, palette(),
                         isEnabled(), fitted, QPalette::Text);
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
