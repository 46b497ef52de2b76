#pragma once

#include <QIcon>

class QLabel;

namespace tumble::editor {

/// Gives the application its dark look.
void applyTheme();

/// One of resources/icons, by its name without the suffix.
QIcon icon(const QString& name);

/// A label in the dimmer colour of captions and units. Its text is never read as markup.
QLabel* quietLabel(const QString& text);

} // namespace tumble::editor
