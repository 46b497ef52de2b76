#include "editor/dialogs/command_palette.h"

#include "editor/panels/theme.h"

#include <QApplication>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace tumble::editor {
namespace {

struct Entry {
    QAction* action;
    QString name;
    QString menu;
};

void collect(const QList<QAction*>& actions, const QString& path, std::vector<Entry>& entries)
{
    for (QAction* action : actions) {
        const QString name = action->text().remove('&');
        const bool listed =
            std::any_of(entries.begin(), entries.end(), [&](auto& old) { return old.action == action; });
        if (QMenu* menu = QMenu::menuInAction(action)) {
            emit menu->aboutToShow(); // some are filled only then
            collect(menu->actions(), path.isEmpty() ? name : path + " › " + name, entries);
        } else if (!action->isSeparator() && action->isEnabled() && action->isVisible() && !listed) {
            entries.push_back({action, name, path});
        }
    }
}

/// Lower is better. None unless each word is in the name, the menu or the help.
std::optional<int> distance(const Entry& entry, const QStringList& words)
{
    int sum = 0;
    for (const QString& word : words) {
        const QStringList places{' ' + entry.name, ' ' + entry.menu, entry.name, entry.action->toolTip()};
        int place = 0;
        while (place < places.size() && !places[place].contains(place < 2 ? ' ' + word : word, Qt::CaseInsensitive)) {
            ++place;
        }
        if (place == places.size()) {
            return std::nullopt;
        }
        sum += 100 * place + static_cast<int>(entry.name.size());
    }
    return sum;
}

class Palette : public QDialog {
public:
    explicit Palette(QMenuBar& menus) : QDialog(menus.window(), Qt::Dialog | Qt::FramelessWindowHint)
    {
        collect(menus.actions(), {}, entries_);
        setObjectName("commandPalette");
        setWindowTitle(tr("Commands"));
        field_->setPlaceholderText(tr("Type a command"));
        field_->setAccessibleName(tr("Command"));
        field_->installEventFilter(this);
        list_->setAccessibleName(tr("Matching commands"));
        list_->setColumnCount(3);
        list_->setHeaderHidden(true);
        list_->setRootIsDecorated(false);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->setColumnWidth(0, 300);
        list_->setColumnWidth(1, 170);
        auto* column = new QVBoxLayout(this);
        column->addWidget(field_);
        column->addWidget(list_);
        resize(620, 380);
        move(parentWidget()->mapToGlobal(QPoint((parentWidget()->width() - width()) / 2, 100)));
        connect(field_, &QLineEdit::textChanged, this, &Palette::list);
        connect(field_, &QLineEdit::returnPressed, this, &QDialog::accept);
        connect(list_, &QTreeWidget::itemClicked, this, &QDialog::accept);
        list();
    }

    QAction* chosen() const
    {
        return list_->currentItem() ? list_->currentItem()->data(0, Qt::UserRole).value<QAction*>() : nullptr;
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        const bool moves = key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
        return moves && QApplication::sendEvent(list_, event);
    }

private:
    void list()
    {
        const QStringList words = field_->text().split(' ', Qt::SkipEmptyParts);
        std::multimap<int, const Entry*> matches;
        for (const Entry& entry : entries_) {
            if (const std::optional<int> far = distance(entry, words)) {
                matches.emplace(*far, &entry);
            }
        }
        list_->clear();
        for (const auto& [far, entry] : matches) {
            const QString keys = entry->action->shortcut().toString(QKeySequence::NativeText);
            auto* item = new QTreeWidgetItem(list_, {entry->name, entry->menu, keys});
            item->setIcon(0, entry->action->icon().isNull() ? icon("blank") : entry->action->icon());
            item->setData(0, Qt::UserRole, QVariant::fromValue(entry->action));
            item->setForeground(1, palette().placeholderText());
        }
        list_->setCurrentItem(list_->topLevelItem(0));
    }

    std::vector<Entry> entries_;
    QLineEdit* field_ = new QLineEdit;
    QTreeWidget* list_ = new QTreeWidget;
};

} // namespace

void showCommandPalette(QMenuBar& menus)
{
    Palette palette(menus);
    if (palette.exec() == QDialog::Accepted && palette.chosen()) {
        menus.window()->activateWindow();
        palette.chosen()->trigger();
    }
}

} // namespace tumble::editor
