#pragma once

#include <QScrollArea>
#include <QVBoxLayout>

namespace tumble::editor {

/// Fills the area with the widgets, from the top down.
inline QScrollArea* stackIn(QScrollArea* area, std::initializer_list<QWidget*> widgets)
{
    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins(7, 4, 7, 6);
    for (QWidget* widget : widgets) {
        column->addWidget(widget);
    }
    column->addStretch();
    area->setWidget(column->parentWidget());
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::ClickFocus);
    return area;
}

} // namespace tumble::editor
