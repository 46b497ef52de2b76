#pragma once

#include "core/base/math.h"

#include <QRect>
#include <QString>

class QPainter;

namespace tumble::editor {

// The look of the previews in the bake and import dialogs, which are dark in either theme.

inline constexpr QSize kPreviewSize{350, 380};
inline constexpr int kCaptionHeight = 26;
inline constexpr Vec3 kInsideColor{0.98f, 0.6f, 0.22f}; // of a distance field

/// Fills the area, and writes the caption and the reading along its foot.
void paintPreviewFrame(QPainter& painter, QRect area, const QString& caption, const QString& reading);

} // namespace tumble::editor
