#include "editor/panels/contact_table.h"

#include "editor/document/text.h"
#include "editor/panels/theme.h"

#include <QApplication>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>
#include <QVBoxLayout>

namespace tumble::editor {

using physics::ContactPoint;

class ContactTable::Model : public QAbstractTableModel {
public:
    Model(Workspace& workspace, QObject* parent) : QAbstractTableModel(parent), workspace_(workspace) {}

    /// Of the frame, though only the first in the order have rows.
    std::size_t total() const { return total_; }
    std::vector<std::string> pairAt(int row) const
    {
        return {frame_->idOf(rows_[row]->colliderTagA), frame_->idOf(rows_[row]->colliderTagB)};
    }

    /// Keeps the rows that it can, so that the view stays where it is scrolled to.
    void show(engine::SimFramePtr frame)
    {
        std::vector<const ContactPoint*> rows = frame ? ordered(*frame) : std::vector<const ContactPoint*>();
        total_ = frame ? total_ : 0;
        const int before = rowCount({});
        const int after = static_cast<int>(rows.size());
        if (after < before) {
            beginRemoveRows({}, after, before - 1);
        } else if (after > before) {
            beginInsertRows({}, before, after - 1);
        }
        rows_ = std::move(rows);
        frame_ = std::move(frame);
        if (after < before) {
            endRemoveRows();
        } else if (after > before) {
            endInsertRows();
        }
        if (after > 0) {
            emit dataChanged(index(0, 0), index(after - 1, ColumnCount - 1));
        }
    }

    void sort(int column, Qt::SortOrder order) override
    {
        column_ = column;
        order_ = order;
        show(frame_);
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : ColumnCount; }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (role == Qt::TextAlignmentRole) {
            return headerData(index.column(), Qt::Horizontal, role);
        }
        if (role == Qt::BackgroundRole || role == Qt::ForegroundRole) {
            const std::vector<std::string> pair = pairAt(index.row());
            const QPalette colors = QApplication::palette();
            const bool chosen = workspace_.isSelected(pair[0]) && workspace_.isSelected(pair[1]);
            return chosen ? QVariant(role == Qt::BackgroundRole ? colors.highlight() : colors.highlightedText())
                          : QVariant();
        }
        return role == Qt::DisplayRole ? text(*rows_[index.row()], index.column()) : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        static constexpr std::array<std::pair<const char*, const char*>, ColumnCount> kHeads{{
            {"A", "The first shape."},
            {"B", "The second shape."},
            {"Point, m", "In world axes. Sorts by height."},
            {"Normal", "From A to B. Sorts by its Y."},
            {"Depth, mm", "How far the shapes overlap. Negative while there is a gap."},
            {"Impulse, N·s", "Along the normal, over the last step."},
        }};
        if (role == Qt::TextAlignmentRole) {
            return static_cast<int>((section >= Depth ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
        }
        if (orientation != Qt::Horizontal || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
            return {};
        }
        return QString(role == Qt::DisplayRole ? kHeads.at(section).first : kHeads.at(section).second);
    }

private:
    /// A shot is in no scene.
    const std::string& labelOf(const engine::SimFrame& frame, std::uint64_t tag) const
    {
        const scene::ObjectPtr object = workspace_.scene().find(frame.idOf(tag));
        return object ? object->label() : frame.idOf(tag);
    }

    QString text(const ContactPoint& contact, int column) const
    {
        switch (column) {
        case First: return toQt(labelOf(*frame_, contact.colliderTagA));
        case Second: return toQt(labelOf(*frame_, contact.colliderTagB));
        case Point: return fixed(contact.position);
        case Normal: return fixed(contact.normal);
        case Depth: return fixed(1000.0 * contact.depth, 3);
        default: return measure(contact.impulse, "").trimmed();
        }
    }

    std::vector<const ContactPoint*> ordered(const engine::SimFrame& frame)
    {
        constexpr std::size_t kMostRows = 2000;
        using Entry = std::tuple<std::string_view, float, const ContactPoint*>;
        std::vector<Entry> entries;
        const auto add = [&](const std::vector<ContactPoint>& contacts) {
            for (const ContactPoint& one : contacts) {
                const std::array numbers{0.0f, 0.0f, one.position.y, one.normal.y, one.depth, one.impulse};
                const std::uint64_t tag = column_ == First ? one.colliderTagA : one.colliderTagB;
                entries.emplace_back(column_ < Point ? labelOf(frame, tag) : std::string_view(), numbers.at(column_),
                                     &one);
            }
        };
        add(frame.movingContacts);
        if (frame.stillContacts) {
            add(*frame.stillContacts);
        }
        total_ = entries.size();
        std::vector<const ContactPoint*> rows(std::min(total_, kMostRows));
        const auto end = entries.begin() + std::ssize(rows);
        std::partial_sort(entries.begin(), end, entries.end(), [this](const Entry& a, const Entry& b) {
            return order_ == Qt::AscendingOrder ? a < b : b < a;
        });
        std::transform(entries.begin(), end, rows.begin(), [](const Entry& entry) { return std::get<2>(entry); });
        return rows;
    }

    Workspace& workspace_;
    engine::SimFramePtr frame_;
    std::vector<const ContactPoint*> rows_; // in the frame
    std::size_t total_ = 0;
    int column_ = Depth;
    Qt::SortOrder order_ = Qt::DescendingOrder;
};

ContactTable::ContactTable(Workspace& workspace)
    : workspace_(workspace), model_(new Model(workspace, this)), table_(new QTableView), note_(quietLabel({}))
{
    table_->setObjectName("contactTable");
    table_->setAccessibleName(tr("Contacts"));
    table_->setModel(model_);
    table_->setSelectionMode(QAbstractItemView::NoSelection); // rows change their contact as the scene runs
    table_->setTabKeyNavigation(false);
    table_->setShowGrid(false);
    table_->setWordWrap(false);
    table_->setAlternatingRowColors(true);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setMinimumSectionSize(0);
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->horizontalHeader()->setMinimumSectionSize(fontMetrics().horizontalAdvance("-0.00, -0.00, -0.00") + 8);
    table_->sortByColumn(Depth, Qt::DescendingOrder);
    table_->setSortingEnabled(true);
    note_->setContentsMargins(6, 0, 6, 3);
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addWidget(table_);
    column->addWidget(note_);
    // On the press, because the row may hold another contact by the time of the release.
    connect(table_, &QTableView::pressed, this, &ContactTable::choose);
    connect(table_, &QTableView::activated, this, &ContactTable::choose);
    connect(&workspace, &Workspace::figuresChanged, this, &ContactTable::refresh);
}

void ContactTable::refresh()
{
    const engine::SimFramePtr frame = isVisible() ? workspace_.moment().frame : nullptr;
    model_->show(frame);
    const auto total = static_cast<qint64>(model_->total());
    const int rows = model_->rowCount({});
    const QString count = rows < total ? tr("The first %1 of %2").arg(grouped(rows), grouped(total)) : grouped(total);
    note_->setText(frame ? tr("%1 contact points. A click selects and frames the pair.").arg(count)
                         : tr("Play or step to see where bodies touch."));
}

void ContactTable::choose(const QModelIndex& index)
{
    workspace_.select(model_->pairAt(index.row()));
    emit pairChosen();
}

void ContactTable::showEvent(QShowEvent*)
{
    workspace_.setContactsWanted(true);
    refresh();
}

void ContactTable::hideEvent(QHideEvent*)
{
    workspace_.setContactsWanted(false);
}

} // namespace tumble::editor
