#include "editor/lab/chart.h"

#include "core/base/file.h"
#include "editor/lab/chart_line.h"

#include <qcustomplot.h>

#include <QScreen>
#include <QTemporaryDir>

namespace tumble::editor {
namespace {

/// Grows to hold numbers.
struct Bounds {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    void add(double value)
    {
        low = std::isfinite(value) ? std::min(low, value) : low;
        high = std::isfinite(value) ? std::max(high, value) : high;
    }

    /// A constant is drawn level, and not as its magnified rounding.
    QCPRange padded(double share) const
    {
        const double size = std::max(std::abs(low), std::abs(high));
        const double least = size == 0.0 ? 1.0 : low == high ? 0.1 * size : 5e-4 * std::max(size, 1e-3);
        const double margin = std::max(share * (high - low), least - 0.5 * (high - low));
        return low <= high ? QCPRange(low - margin, high + margin) : QCPRange(0.0, 1.0);
    }
};

QCPAxis* xOf(const QCPAxisRect* pane)
{
    return pane->axis(QCPAxis::atBottom);
}

QCPAxis* yOf(const QCPAxisRect* pane)
{
    return pane->axis(QCPAxis::atLeft);
}

constexpr QMargins kPaneMargins(6, 8, 14, 4);

/// Its numbers and its caption.
int heightOfXAxis(const QCustomPlot& plot)
{
    return 2 * plot.fontMetrics().height() + 8;
}

/// Puts ticks no nearer to each other than their labels are high.
class UprightTicker : public QCPAxisTicker {
public:
    UprightTicker(const QCPAxis& axis, int panes) : axis_(axis), panes_(panes) { setTickCount(panes > 1 ? 3 : 5); }

protected:
    double getTickStep(const QCPRange& range) override
    {
        // Ticks are chosen before the panes are laid out, so a pane's own height may be out of date.
        const QCustomPlot& plot = *axis_.parentPlot();
        const int height =
            (plot.viewport().height() - heightOfXAxis(plot)) / panes_ - kPaneMargins.top() - kPaneMargins.bottom();
        const int line = plot.fontMetrics().height();
        const double least = range.size() * line / std::max(height, line);
        double step = QCPAxisTicker::getTickStep(range);
        while (step < least) {
            step = cleanMantissa(2.0 * step);
        }
        return step;
    }

private:
    const QCPAxis& axis_;
    int panes_;
};

template <class Item>
Item* addItem(QCPAxisRect* pane)
{
    auto* item = new Item(pane->parentPlot());
    item->setClipAxisRect(pane);
    for (QCPItemPosition* position : item->positions()) {
        position->setAxisRect(pane);
        position->setAxes(xOf(pane), yOf(pane));
    }
    return item;
}

/// From the pane's top to its bottom.
void addBand(QCPAxisRect* pane, Chart::Span span, const QPen& pen, const QBrush& brush)
{
    auto* band = addItem<QCPItemRect>(pane);
    band->topLeft->setTypeY(QCPItemPosition::ptAxisRectRatio);
    band->bottomRight->setTypeY(QCPItemPosition::ptAxisRectRatio);
    band->topLeft->setCoords(span.low, -0.1);
    band->bottomRight->setCoords(span.high, 1.1);
    band->setPen(pen);
    band->setBrush(brush);
}

QCPColorGradient heatColors()
{
    // From dark to light, so that it reads in grey too.
    QCPColorGradient gradient;
    gradient.setColorStops(
        {{0.0, QColor(0x2b2a6e)}, {0.35, QColor(0x2a78a8)}, {0.7, QColor(0x55bf78)}, {1.0, QColor(0xf8e65a)}});
    gradient.setNanHandling(QCPColorGradient::nhTransparent);
    return gradient;
}

} // namespace

Chart::Chart() : plot_(new QCustomPlot)
{
    (new QVBoxLayout(this))->addWidget(plot_);
    layout()->setContentsMargins({});
    setMinimumWidth(200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    plot_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    plot_->setAutoAddPlottableToLegend(false);
    plot_->setContextMenuPolicy(Qt::PreventContextMenu);
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->setLocale(QLocale::c());
    plot_->installEventFilter(this);
    arrange(1, false);
}

QColor Chart::colorOf(std::size_t index)
{
    constexpr std::array<QRgb, 8> kColors{0x3f92f5, 0xee8a26, 0x35ae68, 0xe5534b,
                                          0xa078ee, 0xc4a418, 0x22adb8, 0xde6aac};
    return kColors.at(index % kColors.size());
}

void Chart::arrange(int panes, bool withScale)
{
    plot_->clearItems();
    plot_->clearPlottables();
    if (std::ssize(panes_) == panes && isMap_ == withScale) {
        return;
    }
    plot_->plotLayout()->clear();
    qDeleteAll(plot_->findChildren<QCPMarginGroup*>());
    plot_->plotLayout()->setRowSpacing(0);
    // The x axis gets room of its own, or the last pane would be the shortest.
    plot_->plotLayout()->setMargins({0, 0, 0, heightOfXAxis(*plot_)});
    auto* margins = new QCPMarginGroup(plot_);
    panes_.clear();
    isMap_ = withScale;
    constexpr int kRestOfWindow = 640; // which must still fit on the screen
    const int room = screen()->availableGeometry().height() - kRestOfWindow;
    setMinimumHeight(std::max(std::min(35 + 55 * std::min(panes, 4), room), 80));
    for (int i = 0; i < panes; ++i) {
        QCPAxisRect* pane = panes_.emplace_back(new QCPAxisRect(plot_));
        plot_->plotLayout()->addElement(i, 0, pane);
        pane->setMarginGroup(QCP::msLeft | QCP::msRight, margins);
        pane->setMinimumMargins(kPaneMargins);
        pane->setMargins(kPaneMargins);
        pane->setAutoMargins(QCP::msLeft | QCP::msRight | QCP::msTop);
        pane->setMinimumSize(20, 10);
        xOf(pane)->setTickLabels(i + 1 == panes);
        yOf(pane)->setTicker(QSharedPointer<UprightTicker>::create(*yOf(pane), panes));
        for (QCPAxis* axis : pane->axes()) {
            axis->setLayer("axes");
            axis->grid()->setLayer("grid");
        }
    }
    if (withScale) {
        auto* scale = new QCPColorScale(plot_);
        plot_->plotLayout()->addElement(0, 1, scale);
        scale->setMinimumMargins({0, kPaneMargins.top(), 0, kPaneMargins.bottom()});
    }
    paintWith(palette().color(QPalette::Base), palette().color(QPalette::Text));
}

void Chart::paintWith(const QColor& ground, const QColor& ink)
{
    const auto faded = [&](int alpha) { return QPen(QColor(ink.red(), ink.green(), ink.blue(), alpha)); };
    plot_->setBackground(ground);
    QList<QCPAxis*> axes;
    for (const QCPAxisRect* pane : panes_) {
        axes += pane->axes();
    }
    if (isMap_) {
        axes += static_cast<QCPColorScale*>(plot_->plotLayout()->element(0, 1))->axis();
    }
    for (QCPAxis* axis : axes) {
        axis->setBasePen(faded(120));
        axis->setTickPen(faded(120));
        axis->setSubTicks(false);
        axis->setTickLabelColor(ink);
        axis->setLabelColor(ink);
        axis->setLabelPadding(3);
        axis->setNumberFormat("g");
        axis->grid()->setPen(faded(26));
        axis->grid()->setZeroLinePen(faded(70));
    }
}

void Chart::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) {
        paintWith(QApplication::palette().color(QPalette::Base), QApplication::palette().color(QPalette::Text));
        plot_->replot(QCustomPlot::rpQueuedReplot);
    }
}

void Chart::showLines(const QString& xCaption, const QStringList& yCaptions, const std::vector<Line>& lines,
                      const Pointing& pointing)
{
    arrange(std::max(static_cast<int>(yCaptions.size()), 1), false);
    Bounds across;
    std::vector<Bounds> upward(panes_.size());
    bool hasPoints = false;
    for (const Line& line : lines) {
        new ChartLine(line, xOf(panes_.at(line.pane)), yOf(panes_.at(line.pane)));
        hasPoints = hasPoints || line.style == Line::Style::Points;
        for (std::size_t i = 0; line.setsScale && i < line.samples.size(); ++i) {
            const auto [x, y] = line.samples[i];
            across.add(x);
            upward[line.pane].add((view_ ? x >= view_->low && x <= view_->high : i >= line.jolt) ? y : std::nan(""));
        }
    }
    for (std::size_t i = 0; i < panes_.size(); ++i) {
        xOf(panes_[i])->setRange(view_ ? QCPRange(view_->low, view_->high) : across.padded(hasPoints ? 0.03 : 0.005));
        xOf(panes_[i])->setLabel(i + 1 == panes_.size() ? xCaption : QString());
        yOf(panes_[i])->setRange(upward[i].padded(0.08));
        yOf(panes_[i])->setLabel(yCaptions.value(static_cast<qsizetype>(i)));
    }
    finish(pointing);
}

void Chart::showMap(const Map& map, const Pointing& pointing)
{
    arrange(1, true);
    const std::array axes{xOf(panes_[0]), yOf(panes_[0])};
    auto* cells = new QCPColorMap(axes[0], axes[1]);
    std::array<QCPRange, 2> centers;
    for (std::size_t i = 0; i < 2; ++i) {
        centers.at(i) = {map.centers.at(i).low, map.centers.at(i).high};
        const double half = 0.5 * centers.at(i).size() / std::max(map.counts.at(i) - 1, 1);
        axes.at(i)->setRange(centers.at(i).lower - half, centers.at(i).upper + half);
        axes.at(i)->setLabel(map.captions.at(i));
    }
    cells->data()->setSize(map.counts[0], map.counts[1]);
    cells->data()->setRange(centers[0], centers[1]);
    Bounds heat;
    for (int i = 0; i < std::ssize(map.cells); ++i) {
        cells->data()->setCell(i / map.counts[1], i % map.counts[1], map.cells[i]);
        heat.add(map.cells[i]);
    }
    auto* scale = static_cast<QCPColorScale*>(plot_->plotLayout()->element(0, 1));
    scale->setLabel(map.captions[2]);
    cells->setColorScale(scale);
    cells->setInterpolate(false);
    cells->setGradient(heatColors());
    cells->setDataRange(heat.padded(0.0));
    finish(pointing);
}

void Chart::finish(const Pointing& pointing)
{
    const QColor ink = QApplication::palette().color(QPalette::Text);
    for (QCPAxisRect* pane : panes_) {
        if (marked_) {
            addBand(pane, *marked_, Qt::NoPen, QColor(76, 154, 255, 45));
        }
        if (pointing.x) {
            addBand(pane, {*pointing.x, *pointing.x}, QPen(ink), Qt::NoBrush);
        }
    }
    for (const auto& [pane, at] : pointing.dots) {
        if (std::isfinite(at.x + at.y)) {
            auto* dot = addItem<QCPItemTracer>(panes_.at(pane));
            dot->position->setCoords(at.x, at.y);
            dot->setStyle(QCPItemTracer::tsCircle);
            dot->setSize(9.0);
            dot->setPen(QPen(QApplication::palette().color(QPalette::Base), 1.5));
            dot->setBrush(ink);
        }
    }
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void Chart::fit()
{
    view_.reset();
    marked_.reset();
    emit rangeChanged();
}

Chart::Span Chart::view() const
{
    return view_.value_or(Span{xOf(panes_[0])->range().lower, xOf(panes_[0])->range().upper});
}

void Chart::setView(Span span)
{
    if (!isMap_ && QCPRange::validRange(span.low, span.high) && span.high - span.low > 1e-9 * std::abs(span.high)) {
        view_ = span;
        emit rangeChanged();
    }
}

QPoint Chart::pixelOf(engine::Sample sample) const
{
    return QPointF(xOf(panes_[0])->coordToPixel(sample.x), yOf(panes_[0])->coordToPixel(sample.y)).toPoint();
}

void Chart::drag(const QMouseEvent& event)
{
    const double x = xOf(panes_[0])->pixelToCoord(event.position().x());
    pressedAt_ = event.type() == QEvent::MouseButtonPress ? x : pressedAt_;
    if (event.buttons().testAnyFlags(Qt::RightButton | Qt::MiddleButton)) {
        const QCPRange shown = xOf(panes_[0])->range();
        setView({shown.lower + pressedAt_ - x, shown.upper + pressedAt_ - x});
    } else if (event.buttons() == Qt::LeftButton && event.modifiers().testFlag(Qt::ShiftModifier) && !isMap_) {
        marked_ =
            x != pressedAt_ ? std::optional(Span{std::min(x, pressedAt_), std::max(x, pressedAt_)}) : std::nullopt;
        emit rangeChanged();
    } else if (event.buttons() == Qt::LeftButton) {
        std::size_t pane = 0;
        while (pane + 1 < panes_.size() && event.position().y() > panes_[pane]->bottom()) {
            ++pane;
        }
        emit pointedAt(x, yOf(panes_[pane])->pixelToCoord(event.position().y()), static_cast<int>(pane));
    }
}

bool Chart::eventFilter(QObject* /*watched*/, QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseMove: drag(*static_cast<QMouseEvent*>(event)); return true;
    case QEvent::MouseButtonRelease: return true;
    case QEvent::MouseButtonDblClick: fit(); return true;
    case QEvent::Wheel: {
        const auto& wheel = *static_cast<QWheelEvent*>(event);
        const double x = xOf(panes_[0])->pixelToCoord(wheel.position().x());
        const double factor = std::pow(0.8, wheel.angleDelta().y() / 120.0);
        setView({x + factor * (view().low - x), x + factor * (view().high - x)});
        return true;
    }
    default: return false;
    }
}

Status Chart::save(const QString& file)
{
    constexpr double kLegendLineShare = 0.12; // of a pane's height
    std::vector<std::pair<QCPAxisRect*, QCPLegend*>> legends;
    for (QCPAxisRect* pane : panes_) {
        QList<QCPAbstractPlottable*> named = pane->plottables();
        named.removeIf([](const QCPAbstractPlottable* line) { return line->name().isEmpty(); });
        if (!named.empty()) {
            QCPLegend* legend = legends.emplace_back(pane, new QCPLegend).second;
            pane->insetLayout()->addElement(legend, Qt::AlignTop | Qt::AlignRight);
            legend->setLayer("legend");
            legend->setBrush(QColor(255, 255, 255, 220));
            legend->setBorderPen(QPen(Qt::lightGray));
            std::ranges::for_each(named, [&](QCPAbstractPlottable* line) { line->addToLegend(legend); });
            // Room above the curves, so that it hides none of them.
            const double share = std::min(kLegendLineShare * static_cast<double>(named.size() + 1), 0.6);
            yOf(pane)->scaleRange(1.0 / (1.0 - share), yOf(pane)->range().lower);
        }
    }
    plot_->clearItems();
    paintWith(Qt::white, Qt::black);
    // The library writes in place, so it gets a file of its own.
    const QTemporaryDir folder;
    const QString draft = folder.filePath("plot");
    const QSize size(900, 280 + 220 * static_cast<int>(panes_.size()));
    const bool drawn = file.endsWith(".pdf", Qt::CaseInsensitive)
                           ? plot_->savePdf(draft, size.width(), size.height(), QCP::epNoCosmetic, "Tumble")
                           : plot_->savePng(draft, size.width(), size.height(), 2.0);
    for (const auto& [pane, legend] : legends) {
        pane->insetLayout()->remove(legend);
    }
    paintWith(QApplication::palette().color(QPalette::Base), QApplication::palette().color(QPalette::Text));
    emit rangeChanged();
    const Result<std::string> bytes = drawn ? readFile(draft.toStdString(), std::uintmax_t{1} << 30)
                                            : Error{"the picture could not be made"}.at(file.toStdString());
    return bytes ? writeFileAtomically(file.toStdString(), *bytes) : bytes.error();
}

} // namespace tumble::editor
