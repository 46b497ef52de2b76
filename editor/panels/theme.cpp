#include "editor/panels/theme.h"

#include <QApplication>
#include <QBuffer>
#include <QFile>
#include <QIconEngine>
#include <QImageReader>
#include <QLabel>
#include <QPainter>
#include <QPixmapCache>
#include <QToolButton>

namespace tumble::editor {
namespace {

struct Shade {
    const char* name; // in theme.qss, between two @
    const char* dark;
    const char* light;
};

constexpr std::array<Shade, 21> kShades{{
    {"window", "#252931", "#f0f2f5"},  {"base", "#21252c", "#fafbfc"},        {"bar", "#1b1e24", "#e2e5ea"},
    {"gap", "#15171c", "#c9ced6"},     {"title", "#1f232a", "#e7eaee"},       {"field", "#191c22", "#ffffff"},
    {"menu", "#2a2f38", "#fafbfc"},    {"heading", "#2e333e", "#dde1e8"},     {"button", "#343a46", "#d8dce4"},
    {"hover", "#414957", "#c8ced9"},   {"line", "#333945", "#c6ccd6"},        {"edge", "#4a5363", "#a3abb9"},
    {"text", "#dfe3ea", "#1e232b"},    {"quiet", "#8f98a8", "#5a6372"},       {"disabled", "#69717f", "#9aa1ad"},
    {"accent", "#2f6fc4", "#2f6fc4"},  {"focus", "#4c9aff", "#1f6fd0"},       {"chosen", "#2b4a75", "#b9d2f3"},
    {"warning", "#f3c350", "#8a5d00"}, {"warningBack", "#3b3320", "#fdf2d0"}, {"errorBack", "#432527", "#fcdedd"},
}};

/// Icons are drawn for the dark theme. These replace their colours on a light ground.
constexpr std::array<std::pair<const char*, const char*>, 9> kLightInks{{
    {"#d5dae3", "#3c4350"},
    {"#f5a04a", "#d06c0a"},
    {"#5fb0f5", "#1f7fd6"},
    {"#6cb4ff", "#1f6fd0"},
    {"#6fd08c", "#278c4b"},
    {"#f3c350", "#b07a08"},
    {"#f3d060", "#a8840a"},
    {"#f0706c", "#d33c38"},
    {"#23272f", "#f0f2f5"},
}};

QByteArray resource(const QString& path)
{
    QFile file(path);
    return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
}

class ThemedIcon : public QIconEngine {
public:
    ThemedIcon(QString name, bool faint) : name_(std::move(name)), faint_(faint) {}

    QIconEngine* clone() const override { return new ThemedIcon(name_, faint_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QSize actualSize(const QSize& size, QIcon::Mode, QIcon::State) override
    {
        return QSize(1, 1).scaled(size, Qt::KeepAspectRatio);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        mode = faint_ ? QIcon::Disabled : mode;
        const QSize square = actualSize(size, mode, state);
        const bool onLight = currentTheme() == Theme::Light && mode != QIcon::Selected;
        const QString key = QString("icon %1 %2 %3 %4").arg(name_).arg(square.width()).arg(mode).arg(onLight);
        QPixmap picture;
        if (!square.isEmpty() && !QPixmapCache::find(key, &picture)) {
            picture = draw(square, onLight, mode == QIcon::Disabled);
            QPixmapCache::insert(key, picture);
        }
        return picture;
    }

private:
    QPixmap draw(QSize size, bool onLight, bool faint) const
    {
        QByteArray svg = resource(":/icons/" + name_ + ".svg");
        for (const auto& [dark, light] : kLightInks) {
            svg.replace(dark, onLight ? light : dark);
        }
        QBuffer buffer(&svg);
        QImageReader reader(&buffer, "svg");
        reader.setScaledSize(size);
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        painter.setOpacity(faint ? 0.3 : 1.0);
        painter.drawImage(0, 0, reader.read());
        painter.end();
        return picture;
    }

    QString name_;
    bool faint_;
};

} // namespace

void applyTheme(Theme theme)
{
    if (!qApp->property("theme").isValid()) {
        QApplication::setStyle("Fusion");
        QApplication::setWindowIcon(QIcon(":/icons/tumble.svg"));
    }
    qApp->setProperty("theme", static_cast<int>(theme));
    QString sheet = QString::fromUtf8(resource(":/panels/theme.qss"));
    QHash<QString, QColor> colors;
    for (const Shade& shade : kShades) {
        const QString value = theme == Theme::Dark ? shade.dark : shade.light;
        colors[shade.name] = QColor(value);
        sheet.replace(QString("@%1@").arg(shade.name), value);
    }
    QPalette palette(colors["button"], colors["window"]);
    palette.setColor(QPalette::Base, colors["base"]);
    palette.setColor(QPalette::AlternateBase, colors["window"]);
    palette.setColor(QPalette::Highlight, colors["accent"]);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, colors["quiet"]);
    palette.setColor(QPalette::Link, colors["focus"]);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colors["text"]);
        palette.setColor(QPalette::Disabled, role, colors["disabled"]);
    }
    QApplication::setPalette(palette);
    qApp->setStyleSheet(sheet);
}

Theme currentTheme()
{
    return static_cast<Theme>(qApp->property("theme").toInt());
}

QIcon icon(const QString& name)
{
    return QIcon(new ThemedIcon(name, false));
}

QIcon faintIcon(const QString& name)
{
    return QIcon(new ThemedIcon(name, true));
}

QLabel* quietLabel(const QString& text)
{
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", "quiet");
    return label;
}

QToolButton* iconButton(const QString& name, const QString& does)
{
    auto* button = new QToolButton;
    button->setProperty("role", "small");
    button->setIcon(icon(name));
    button->setIconSize({14, 14});
    button->setToolTip(does);
    button->setAccessibleName(does);
    return button;
}

} // namespace tumble::editor
