#include "tests/editor/lab_driver.h"

#include "editor/lab/chart.h"
#include "editor/lab/time_ruler.h"

#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTreeWidget>

namespace tumble::editor {
namespace {

void dragWithShift(QWidget* widget, QPoint from, QPoint to)
{
    QTest::mousePress(widget, Qt::LeftButton, Qt::ShiftModifier, from);
    QMouseEvent move(QEvent::MouseMove, to, widget->mapToGlobal(to), Qt::NoButton, Qt::LeftButton, Qt::ShiftModifier);
    QApplication::sendEvent(widget, &move);
    QTest::mouseRelease(widget, Qt::LeftButton, Qt::ShiftModifier, to);
}

double numberIn(const QString& text)
{
    bool isNumber = false;
    const double number = text.section(' ', 0, 0).toDouble(&isNumber);
    return isNumber ? number : std::nan("");
}

/// The entries that lead from a menu to the named one.
QList<QAction*> wayTo(const QMenu& menu, const QString& name)
{
    for (QAction* action : menu.actions()) {
        const QList<QAction*> rest = action->menu() ? wayTo(*action->menu(), name) : QList<QAction*>();
        if (action->isVisible() && (action->objectName() == name || !rest.empty())) {
            return QList{action} + rest;
        }
    }
    return {};
}

} // namespace

void LabDriver::rightClickOn(Vec3 point)
{
    QCoreApplication::processEvents();
    QTest::mouseClick(&window.viewport(), Qt::RightButton, {}, window.viewport().positionOf(point).toPoint());
}

void LabDriver::rightClick(const QString& name) const
{
    QCoreApplication::processEvents();
    QWidget* widget = find(name);
    QContextMenuEvent event(QContextMenuEvent::Mouse, {5, 5}, widget->mapToGlobal(QPoint(5, 5)));
    QApplication::sendEvent(widget, &event);
}

void LabDriver::chooseFromMenu(const QString& name) const
{
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY2(menu && !wayTo(*menu, name).empty(), qPrintable(name));
    for (QAction* action : wayTo(*menu, name)) {
        QMenu* next = action->menu();
        menu->setActiveAction(action);
        if (!next) {
            QTest::keyClick(menu, Qt::Key_Return);
        }
        menu = next;
    }
}

double LabDriver::time() const
{
    return workspace.moment().frame ? workspace.moment().frame->time : 0.0;
}

void LabDriver::playUntil(double seconds)
{
    if (workspace.runState() != engine::RunState::Playing) {
        command("play");
    }
    workspace.setSpeed(10.0f);
    QVERIFY(QTest::qWaitFor([&] { return time() >= seconds; }, 120'000));
    command("play");
    QTest::qWait(150); // for the last frame, and for the figures that follow it
}

void LabDriver::clickTimeline(double seconds, bool onMarkers) const
{
    auto* ruler = find<TimeRuler>("timeRuler");
    QTest::mouseClick(ruler, Qt::LeftButton, {}, {qRound(ruler->xOf(seconds)), onMarkers ? 6 : 20});
}

void LabDriver::markOnTimeline(double from, double to) const
{
    auto* ruler = find<TimeRuler>("timeRuler");
    dragWithShift(ruler, {qRound(ruler->xOf(from)), 20}, {qRound(ruler->xOf(to)), 20});
}

Chart& LabDriver::chart(const QString& name) const
{
    return *find<Chart>(name);
}

void LabDriver::markOnPlot(double from, double to) const
{
    dragWithShift(chart().childAt(5, 5), {chart().pixelOf({from, 0.0}).x(), 30}, {chart().pixelOf({to, 0.0}).x(), 30});
}

double LabDriver::figure(int curve, const QString& column) const
{
    const auto* table = find<QTreeWidget>("plotTable");
    for (int i = 0; i < table->columnCount() && curve < table->topLevelItemCount(); ++i) {
        if (table->headerItem()->text(i) == column) {
            return numberIn(table->topLevelItem(curve)->text(i));
        }
    }
    return std::nan("");
}

void LabDriver::fill(const QString& name, const QString& text) const
{
    auto* field = find<QLineEdit>(name);
    QVERIFY2(field->isVisible() && field->isEnabled(), qPrintable(name));
    field->clear();
    QTest::keyClicks(field, text);
}

void LabDriver::runSweep() const
{
    click("runSweep");
    QVERIFY(QTest::qWaitFor([&] { return find<QPushButton>("runSweep")->text() == "Run"; }, 280'000));
}

std::vector<std::vector<double>> LabDriver::sweepRows() const
{
    const auto* table = find<QTreeWidget>("sweepTable");
    std::vector<std::vector<double>> rows(table->topLevelItemCount());
    for (int row = 0; row < table->topLevelItemCount(); ++row) {
        for (int column = 0; column < table->columnCount(); ++column) {
            rows[row].push_back(numberIn(table->topLevelItem(row)->text(column)));
        }
    }
    return rows;
}

void LabDriver::clickSweepRow(int row) const
{
    auto* table = find<QTreeWidget>("sweepTable");
    table->scrollToItem(table->topLevelItem(row));
    QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, table->visualItemRect(table->topLevelItem(row)).center());
}

QString LabDriver::text(const QString& label) const
{
    return find<QLabel>(label)->text();
}

} // namespace tumble::editor
