#include "editor/panels/scene_panel.h"

#include "editor/document/arranging.h"
#include "editor/panels/text_field.h"
#include "editor/panels/theme.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QTimer>
#include <QVBoxLayout>

namespace tumble::editor {

ScenePanel::ScenePanel(Workspace& workspace) : workspace_(workspace), model_(new SceneModel(workspace, this))
{
    setModel(model_);
    setAccessibleName(tr("Objects"));
    setUniformRowHeights(true);
    setIndentation(12);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(NoEditTriggers);
    setDragDropMode(InternalMove);
    setAutoExpandDelay(600);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setExpandsOnDoubleClick(false);
    setTextElideMode(Qt::ElideMiddle);
    setHorizontalScrollMode(ScrollPerPixel);
    // With the tree's selection, it would visit every row to see whether a whole column is selected.
    header()->setSelectionModel(new QItemSelectionModel(model_, this));
    header()->setMinimumSectionSize(20);
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    for (const int column : {SceneModel::Hidden, SceneModel::Locked}) {
        setColumnWidth(column, 21);
    }
    for (const int column : {SceneModel::Position, SceneModel::Velocity}) {
        setColumnWidth(column, fontMetrics().horizontalAdvance("-0.00, -0.00, -0.00") + 8);
    }
    addSearchField();

    header()->setResizeContentsPrecision(0); // only the rows in sight
    auto* fitting = new QTimer(this);
    fitting->setSingleShot(true);
    connect(fitting, &QTimer::timeout, this, [this] {
        namesNeed_ = 0;
        fitNames();
    });
    const auto fitSoon = [fitting] { fitting->start(); };
    connect(this, &QTreeView::expanded, fitting, fitSoon);
    connect(this, &QTreeView::collapsed, fitting, fitSoon);
    connect(model_, &SceneModel::modelReset, fitting, fitSoon);
    connect(model_, &SceneModel::rowsInserted, fitting, fitSoon);

    connect(&workspace, &Workspace::replaced, this, [this] {
        const QSignalBlocker quiet(search_);
        search_->setText({}); // clearing could be undone
        showRows();
    });
    connect(&workspace, &Workspace::edited, this, [this](const scene::ChangeSet& changes) {
        const QScopedValueRollback guard(following_, true);
        if (model_->follow(changes)) {
            showSelection();
            if (model_->isSearching()) {
                expandAll();
            }
        }
        viewport()->update();
    });
    connect(&workspace, &Workspace::selectionChanged, this, [this] {
        if (!following_) {
            showSelection();
            revealSelection();
        }
    });
    // Only the rows in sight are asked for their figures.
    connect(&workspace, &Workspace::figuresChanged, viewport(), qOverload<>(&QWidget::update));
}

void ScenePanel::addSearchField()
{
    search_ = new TextField;
    search_->setObjectName("search");
    search_->setPlaceholderText(tr("Search by name or kind"));
    search_->setAccessibleName(search_->placeholderText());
    search_->setToolTip(tr("Enter selects all that match. Esc shows everything again."));
    search_->addAction(icon("search"), QLineEdit::LeadingPosition)->setText(tr("Search"));
    connect(search_, &QLineEdit::textChanged, this, &ScenePanel::showRows);
    connect(search_, &QLineEdit::returnPressed, this, [this] { selectMatches(false); });
    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 4, 6, 4);
    row->addWidget(search_);
    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(this);
}

void ScenePanel::startSearch()
{
    search_->setFocus(Qt::ShortcutFocusReason);
}

bool ScenePanel::isSearching() const
{
    return isVisible() && model_->isSearching();
}

void ScenePanel::startRenaming()
{
    const std::string id = workspace_.selection().back();
    if (!model_->indexOf(id).isValid()) {
        search_->clear();
    }
    revealSelection();
    edit(model_->indexOf(id));
}

void ScenePanel::showRows()
{
    constexpr std::size_t kMostUnfolded = 60;
    const QScopedValueRollback guard(following_, true);
    model_->search(search_->text());
    if (model_->isSearching() || workspace_.scene().size() <= kMostUnfolded) {
        expandAll();
    }
    showSelection();
    revealSelection();
}

void ScenePanel::selectMatches(bool editableOnly)
{
    const scene::Scene& scene = workspace_.scene();
    std::vector<std::string> ids;
    for (const scene::ObjectPtr& object : scene.objects()) {
        const bool spared = editableOnly && (scene.isHidden(object->id) || scene.isLocked(object->id));
        if (!spared && model_->isSearching() && model_->matches(*object)) {
            ids.push_back(object->id);
        }
    }
    workspace_.select(std::move(ids));
}

void ScenePanel::showSelection()
{
    const QScopedValueRollback guard(following_, true);
    std::vector<std::pair<QModelIndex, int>> places; // parent and row
    for (const std::string& id : workspace_.selection()) {
        if (const QModelIndex index = model_->indexOf(id); index.isValid()) {
            places.emplace_back(index.parent(), index.row());
        }
    }
    // Neighbouring rows share a range: the cost of a selection grows with the square of their number.
    std::sort(places.begin(), places.end());
    QItemSelection rows;
    for (std::size_t first = 0, last = 0; last < places.size(); ++last) {
        const auto& [parent, row] = places[last];
        if (last + 1 == places.size() || places[last + 1] != std::pair(parent, row + 1)) {
            rows.select(model_->index(places[std::exchange(first, last + 1)].second, 0, parent),
                        model_->index(row, SceneModel::ColumnCount - 1, parent));
        }
    }
    // Starting from nothing spares Qt from comparing each old range with each new one.
    const QSignalBlocker quiet(selectionModel());
    selectionModel()->clearSelection();
    selectionModel()->select(rows, QItemSelectionModel::Select);
    viewport()->update();
}

void ScenePanel::revealSelection()
{
    if (const QModelIndex last = model_->indexOf(workspace_.selection().empty() ? "" : workspace_.selection().back());
        last.isValid()) {
        selectionModel()->setCurrentIndex(last, QItemSelectionModel::NoUpdate);
        scrollTo(last);
    }
}

void ScenePanel::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTreeView::selectionChanged(selected, deselected);
    if (following_) {
        return;
    }
    const QScopedValueRollback guard(following_, true);
    std::vector<std::string> ids;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            ids.push_back(model_->idAt(model_->index(row, 0, range.parent())));
        }
    }
    workspace_.select(std::move(ids));
}

bool ScenePanel::pressMark(const QMouseEvent& event)
{
    const QModelIndex index = indexAt(event.pos());
    onMark_ = event.button() == Qt::LeftButton &&
              (index.column() == SceneModel::Hidden || index.column() == SceneModel::Locked);
    if (onMark_) {
        toggleMark(workspace_, {model_->idAt(index)},
                   index.column() == SceneModel::Hidden ? &scene::Object::hidden : &scene::Object::locked);
    }
    return onMark_;
}

void ScenePanel::mousePressEvent(QMouseEvent* event)
{
    if (!pressMark(*event)) {
        QTreeView::mousePressEvent(event);
    }
}

void ScenePanel::mouseMoveEvent(QMouseEvent* event)
{
    if (!onMark_ || event->buttons() == Qt::NoButton) {
        QTreeView::mouseMoveEvent(event);
    }
}

void ScenePanel::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (!pressMark(*event)) {
        QTreeView::mouseDoubleClickEvent(event);
    }
}

void ScenePanel::dropEvent(QDropEvent* event)
{
    QTreeView::dropEvent(event);
    revealSelection();
}

void ScenePanel::resizeEvent(QResizeEvent* event)
{
    fitNames();
    QTreeView::resizeEvent(event);
}

void ScenePanel::fitNames()
{
    // The names take what is left, but in a narrow dock it is the figures that scroll out of sight.
    const int others = header()->length() - columnWidth(SceneModel::Name);
    // A resize never lessens the need: the scroll bar may hide the very name that called for it, and go, for ever.
    namesNeed_ = std::max(namesNeed_, std::clamp(sizeHintForColumn(SceneModel::Name), 90, 220));
    setColumnWidth(SceneModel::Name, std::max(namesNeed_, viewport()->width() - others));
}

} // namespace tumble::editor
