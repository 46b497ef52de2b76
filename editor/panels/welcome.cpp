#include "editor/panels/welcome.h"

#include "editor/document/profile.h"
#include "editor/document/text.h"
#include "editor/panels/theme.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QToolButton>

namespace tumble::editor {
namespace {

constexpr QSize kThumbnail(120, 80);

/// With one click or with Enter, and only once, whatever the desktop takes for activation.
void onChoice(QListWidget* list, const std::function<void(const QListWidgetItem&)>& choose)
{
    const auto once = [list, choose](QListWidgetItem* item) {
        if (item->isSelected()) {
            list->clearSelection();
            choose(*item);
        }
    };
    QObject::connect(list, &QListWidget::itemClicked, list, once);
    QObject::connect(list, &QListWidget::itemActivated, list, once);
    list->setCursor(Qt::PointingHandCursor);
    list->setFocusPolicy(Qt::TabFocus);
}

} // namespace

Welcome::Welcome(Profile& profile, const QList<QAction*>& starts) : profile_(profile), recent_(new QListWidget)
{
    setObjectName("welcome");
    setWindowTitle(tr("Welcome"));
    setMovable(false);
    recent_->setObjectName("recentFiles");
    recent_->setAccessibleName(tr("Recent files"));
    recent_->setFixedWidth(170);
    recent_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    onChoice(recent_, [this](const QListWidgetItem& item) { emit fileChosen(item.toolTip()); });
    QToolButton* closing = iconButton("close", tr("Close the welcome view. The Help menu brings it back"));
    connect(closing, &QToolButton::clicked, this, &QWidget::hide);

    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins(6, 4, 0, 0);
    row->setSpacing(10);
    row->addLayout(makeStarts(starts));
    row->addWidget(recent_);
    row->addWidget(makeExamples(), 1);
    row->addWidget(closing, 0, Qt::AlignTop);
    row->parentWidget()->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    row->parentWidget()->setFixedHeight(kThumbnail.height() + fontMetrics().height() + 30);
    addWidget(row->parentWidget());
}

bool Welcome::isWantedAtStart() const
{
    return profile_.settings().value("welcome", true).toBool();
}

QLayout* Welcome::makeStarts(const QList<QAction*>& starts)
{
    auto* title = new QLabel(tr("Welcome to Tumble"));
    title->setObjectName("welcomeTitle");
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(4);
    for (QAction* action : starts) {
        auto* button = new QPushButton(action->text().remove('&'));
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    auto* again = new QCheckBox(tr("Show at start"));
    again->setChecked(isWantedAtStart());
    connect(again, &QCheckBox::toggled, this, [this](bool on) { profile_.settings().setValue("welcome", on); });
    auto* column = new QVBoxLayout;
    column->setSpacing(6);
    column->addWidget(title);
    column->addWidget(quietLabel(tr("Drag a body, or try an example.")));
    column->addLayout(buttons);
    column->addWidget(again);
    column->addStretch();
    return column;
}

QWidget* Welcome::makeExamples()
{
    auto* list = new QListWidget;
    list->setObjectName("examples");
    list->setAccessibleName(tr("Examples"));
    list->setViewMode(QListView::IconMode);
    list->setMovement(QListView::Static);
    list->setWrapping(false);
    list->setIconSize(kThumbnail);
    list->setGridSize(kThumbnail + QSize(10, fontMetrics().height() + 12));
    list->setHorizontalScrollMode(QListView::ScrollPerPixel);
    list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const engine::Example& example : engine::examples()) {
        new QListWidgetItem(QIcon(":/thumbnails/" + toQt(example.name) + ".jpg"), toQt(example.title), list);
    }
    onChoice(list,
             [this, list](const QListWidgetItem& item) { emit exampleChosen(engine::examples()[list->row(&item)]); });
    return list;
}

void Welcome::showEvent(QShowEvent*)
{
    recent_->clear();
    (new QListWidgetItem(tr("Recent files"), recent_))->setFlags(Qt::NoItemFlags);
    for (const QString& file : profile_.recentFiles()) {
        (new QListWidgetItem(icon("group"), QFileInfo(file).completeBaseName(), recent_))->setToolTip(file);
    }
    recent_->setVisible(recent_->count() > 1);
}

} // namespace tumble::editor
