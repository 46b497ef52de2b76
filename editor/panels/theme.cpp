#include "editor/panels/theme.h"

#include <QApplication>
#include <QFile>
#include <QLabel>

namespace tumble::editor {

void applyTheme()
{
    QApplication::setStyle("Fusion");
    QPalette palette(QColor(0x343a46), QColor(0x252931));
    palette.setColor(QPalette::Base, 0x21252c);
    palette.setColor(QPalette::AlternateBase, 0x252931);
    palette.setColor(QPalette::Highlight, 0x2f6fc4);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, 0x8f98a8);
    palette.setColor(QPalette::Link, 0x4c9aff);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, 0xdfe3ea);
        palette.setColor(QPalette::Disabled, role, 0x69717f);
    }
    QApplication::setPalette(palette);
    if (QFile sheet(":/panels/theme.qss"); sheet.open(QFile::ReadOnly)) {
        qApp->setStyleSheet(QString::fromUtf8(sheet.readAll()));
    }
    QApplication::setWindowIcon(icon("tumble"));
}

QIcon icon(const QString& name)
{
    return QIcon(":/icons/" + name + ".svg");
}

QLabel* quietLabel(const QString& text)
{
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", "quiet");
    return label;
}

} // namespace tumble::editor
