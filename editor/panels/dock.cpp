#include "editor/panels/dock.h"

#include "editor/panels/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QMainWindow>
#include <QStyle>
#include <QTabBar>
#include <QToolButton>

namespace tumble::editor {
namespace {

/// Qt sometimes shows a spare bar again, where it last was. It places the bar anew when it gives it tabs.
void moveEmptyTabBarsAway(const QMainWindow& window)
{
    for (QTabBar* bar : window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        if (bar->count() == 0) {
            bar->move(-bar->width(), -bar->height());
        }
    }
}

} // namespace

Dock::Dock(const QString& title, QWidget* content, QMainWindow& window)
    : QDockWidget(title, &window), window_(window), title_(quietLabel(title))
{
    setObjectName(title);
    setWidget(content);
    QToolButton* floating = iconButton("float", tr("Float %1, or dock it again").arg(title));
    floating->setObjectName("float " + title);
    QToolButton* closing = iconButton("close", tr("Close %1").arg(title));
    auto* row = new QHBoxLayout(new QFrame);
    row->setSpacing(2);
    row->addWidget(title_, 1);
    row->addWidget(floating);
    row->addWidget(closing);
    row->parentWidget()->setObjectName("dockTitle");
    title_->setToolTip(tr("Drag to move this panel"));
    setTitleBarWidget(row->parentWidget());
    connect(floating, &QToolButton::clicked, this, [this] { setFloating(!isFloating()); });
    connect(closing, &QToolButton::clicked, this, &QWidget::close);

    // Any dock that comes or goes may change whether this one has a tab.
    for (Dock* other : window.findChildren<Dock*>(Qt::FindDirectChildrenOnly)) {
        for (const auto& [from, to] : {std::pair{other, this}, std::pair{this, other}}) {
            connect(from, &QDockWidget::visibilityChanged, to, &Dock::fitTitle, Qt::QueuedConnection);
            connect(from, &QDockWidget::dockLocationChanged, to, &Dock::fitTitle, Qt::QueuedConnection);
        }
    }
    const auto tidy = [this] { moveEmptyTabBarsAway(window_); };
    connect(this, &QDockWidget::visibilityChanged, this, tidy, Qt::QueuedConnection);
    connect(this, &QDockWidget::dockLocationChanged, this, tidy, Qt::QueuedConnection);
    fitTitle();
}

void Dock::present()
{
    show();
    raise();
}

void Dock::fitTitle()
{
    const QList<QDockWidget*> others = isFloating() ? QList<QDockWidget*>() : window_.tabifiedDockWidgets(this);
    const bool tabbed = std::any_of(others.begin(), others.end(), [](const QDockWidget* other) {
        return !other->isHidden() && !other->isFloating();
    });
    QWidget* bar = titleBarWidget();
    if (bar->property("tabbed") == QVariant(tabbed)) {
        return;
    }
    bar->setProperty("tabbed", tabbed);
    bar->layout()->setContentsMargins(8, tabbed ? 0 : 4, 4, tabbed ? 0 : 4);
    title_->setText(tabbed ? "· · · · ·" : windowTitle());
    bar->style()->unpolish(bar);
    bar->style()->polish(bar);
}

} // namespace tumble::editor
