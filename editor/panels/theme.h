#pragma once

#include <QIcon>

class QLabel;
class QToolButton;

namespace tumble::editor {

enum class Theme : std::uint8_t { Dark, Light };

/// Gives the whole application its look, at any time.
void applyTheme(Theme theme = Theme::Dark);
Theme currentTheme();

/// One of resources/icons, by its name without the suffix. Its colours follow the theme.
QIcon icon(const QString& name);
/// As if it were disabled.
QIcon faintIcon(const QString& name);

/// A label in the dimmer colour of captions and units. Its text is never read as markup.
QLabel* quietLabel(const QString& text);

/// A small button with no text. What it does is its tooltip and its accessible name.
QToolButton* iconButton(const QString& name, const QString& does);

} // namespace tumble::editor
