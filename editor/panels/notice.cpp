#include "editor/panels/notice.h"

#include "editor/document/text.h"
#include "editor/panels/theme.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QStyle>
#include <QToolButton>

namespace tumble::editor {

Notice::Notice(Workspace& workspace, QWidget* over) : QFrame(over), icon_(new QLabel), text_(new QLabel)
{
    setObjectName("notice");
    text_->setObjectName("noticeText");
    text_->setTextFormat(Qt::PlainText);
    text_->setWordWrap(true);
    QToolButton* dismiss = iconButton("close", tr("Dismiss"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 6, 6, 6);
    row->addWidget(icon_);
    row->addWidget(text_, 1);
    row->addWidget(dismiss);
    hide();
    over->installEventFilter(this);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    connect(&workspace, &Workspace::reported, this, &Notice::present);
    connect(&workspace, &Workspace::replaced, this, &QWidget::hide);
    connect(&workspace, &Workspace::edited, this, [this] {
        if (property("error").toBool()) {
            hide();
        }
    });
    connect(&workspace, &Workspace::problemsChanged, this, [this, &workspace] {
        if (std::ranges::none_of(workspace.problems(),
                                 [this](const Problem& each) { return toQt(each.text) == latest_; })) {
            hide();
        }
    });
}

void Notice::present(Severity severity, const QString& text)
{
    earlier_ = isHidden() ? 0 : earlier_ + (text == latest_ ? 0 : 1);
    latest_ = text;
    text_->setText(earlier_ > 0 ? tr("%1\n%2 more under Problems.").arg(text).arg(earlier_) : text);
    icon_->setPixmap(icon(severity == Severity::Error ? "error" : "warning").pixmap({20, 20}, devicePixelRatio()));
    setProperty("error", severity == Severity::Error);
    style()->unpolish(this);
    style()->polish(this);
    place();
    show();
    raise();
}

void Notice::place()
{
    constexpr int kMargin = 12;
    constexpr int kWidest = 720;
    constexpr int kForAxes = 110; // the axis widget has the right corner
    const int room = std::max(parentWidget()->width() - kForAxes, 240);
    const int wide = std::min(kWidest, room - 2 * kMargin);
    setGeometry((room - wide) / 2, kMargin, wide, heightForWidth(wide));
}

bool Notice::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize) {
        place();
    }
    return QFrame::eventFilter(watched, event);
}

void Notice::mousePressEvent(QMouseEvent*)
{
    hide();
}

} // namespace tumble::editor
