#include "editor/panels/readout.h"

#include "editor/panels/theme.h"

#include <QGridLayout>
#include <QLabel>

namespace tumble::editor {

Readout::Readout(QWidget* parent) : QWidget(parent), grid_(new QGridLayout(this))
{
    grid_->setContentsMargins({});
    grid_->setHorizontalSpacing(14);
    grid_->setVerticalSpacing(3);
    grid_->setColumnStretch(1, 1);
}

void Readout::setLines(const Lines& lines)
{
    while (labels_.size() < lines.size()) {
        const int row = static_cast<int>(labels_.size());
        const auto [caption, figure] = labels_.emplace_back(quietLabel({}), new QLabel);
        // A figure that grows must not push the docks around.
        figure->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        figure->setTextFormat(Qt::PlainText);
        grid_->addWidget(caption, row, 0);
        grid_->addWidget(figure, row, 1);
    }
    for (std::size_t i = 0; i < labels_.size(); ++i) {
        const auto [caption, figure] = labels_[i];
        const auto& [name, text, quantity] = i < lines.size() ? lines[i] : Lines::value_type();
        caption->setText(name);
        figure->setText(text);
        figure->setToolTip(text);
        figure->setObjectName(name);
        caption->setProperty("quantity", quantity);
        figure->setProperty("quantity", quantity);
        caption->setVisible(i < lines.size());
        figure->setVisible(i < lines.size());
    }
}

} // namespace tumble::editor
