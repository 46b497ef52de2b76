#include "editor/panels/problem_list.h"

#include "editor/document/text.h"
#include "editor/panels/theme.h"

#include <QAction>
#include <QPainter>

namespace tumble::editor {

ProblemList::ProblemList(Workspace& workspace) : workspace_(workspace)
{
    setObjectName("problems");
    setAccessibleName(tr("Problems"));
    setWordWrap(true);
    setTextElideMode(Qt::ElideNone);
    setResizeMode(Adjust);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(addAction(tr("Clear the List")), &QAction::triggered, &workspace, &Workspace::clearProblems);
    connect(&workspace, &Workspace::problemsChanged, this, &ProblemList::refresh, Qt::QueuedConnection);
    connect(this, &QListWidget::itemClicked, this, &ProblemList::follow);
    connect(this, &QListWidget::itemActivated, this, &ProblemList::follow);
}

void ProblemList::refresh()
{
    // Many changes may be queued, and the first call catches up with them all.
    const std::deque<Problem>& problems = workspace_.problems();
    if (count() == std::ssize(problems) && (problems.empty() || item(0)->text() == toQt(problems.front().text))) {
        return;
    }
    clear();
    for (const Problem& problem : problems) {
        auto* entry = new QListWidgetItem(icon(problem.severity == Severity::Error ? "error" : "warning"),
                                          toQt(problem.text), this);
        entry->setData(Qt::UserRole, toQt(problem.path));
        entry->setToolTip(problem.path.empty() ? QString() : tr("Click to go to %1").arg(toQt(problem.path)));
    }
}

void ProblemList::follow(const QListWidgetItem* item)
{
    const Problem problem{.path = item->data(Qt::UserRole).toString().toStdString()};
    if (workspace_.scene().find(problem.subject())) {
        workspace_.select({problem.subject()});
    } else if (problem.subject() != "world") {
        return;
    }
    emit followed(problem.path);
}

void ProblemList::paintEvent(QPaintEvent* event)
{
    QListWidget::paintEvent(event);
    if (count() == 0) {
        QPainter painter(viewport());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(viewport()->rect().adjusted(11, 8, 0, 0), tr("No warnings or errors."));
    }
}

} // namespace tumble::editor
