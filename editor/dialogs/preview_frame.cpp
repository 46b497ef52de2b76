#include "editor/dialogs/preview_frame.h"

#include <QPainter>

namespace tumble::editor {

void paintPreviewFrame(QPainter& painter, QRect area, const QString& caption, const QString& reading)
{
    painter.fillRect(area, QColor(0x15171c));
    area.adjust(8, area.height() - kCaptionHeight, -8, 0);
    painter.setPen(QColor(0x9aa1ad));
    painter.drawText(area, Qt::AlignVCenter | Qt::AlignLeft, caption);
    painter.setPen(Qt::white);
    painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight, reading);
}

} // namespace tumble::editor
