// The editor's real window, on large scenes and beside slow steps. Exits with 1 when a target is missed.
// The viewport is left undrawn, so that the figures are the editor's and not those of a graphics driver.

#include "app/main_window.h"
#include "editor/panels/theme.h"

#include <QAction>
#include <QApplication>
#include <QElapsedTimer>
#include <QLineEdit>
#include <QTemporaryDir>
#include <QTest>

#include <cstdio>

namespace tumble::editor {
namespace {

constexpr int kRounds = 7;
using Times = std::vector<double>; // ms

double median(Times times)
{
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

/// Until the window has been repainted too.
double timeOf(const std::function<void()>& work)
{
    QElapsedTimer clock;
    clock.start();
    work();
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents();
    return 1e-6 * static_cast<double>(clock.nsecsElapsed());
}

/// A window, and a file of boxes in layers over a floor, all at the top of the tree.
struct Desk {
    QTemporaryDir folder;
    QString file = folder.filePath("boxes.tumble");
    Workspace workspace;
    app::MainWindow window{workspace, Error{"not drawn"}, folder.path()};

    explicit Desk(int count)
    {
        QString text = R"({"format": "tumble-scene", "objects": [{"id": "floor", "shape": {"type": "plane"}})";
        for (int i = 1; i < count; ++i) {
            text += QString(R"(, {"id": "box%1", "position": [%2, %3, %4], "shape": {}, "body": {}})")
                        .arg(i)
                        .arg(1.01 * (i % 50))
                        .arg(0.5 + std::floor(i / 2500.0))
                        .arg(1.01 * (i / 50 % 50));
        }
        if (QFile out(file); !out.open(QFile::WriteOnly) || out.write((text + "]}").toUtf8()) < 0) {
            qFatal("cannot write %s", qPrintable(file));
        }
        window.files().autosave().setDelay(std::chrono::hours(1));
        window.show();
        QTest::qWait(200);
    }

    void command(const QString& name) const { window.findChild<QAction*>(name)->trigger(); }

    void type(const std::string& path, double number) const
    {
        auto* field = window.findChild<QLineEdit*>(QString::fromStdString(path));
        field->selectAll();
        field->insert(QString::number(number));
        QTest::keyClick(field, Qt::Key_Return);
    }
};

constexpr std::array kJobs{"open", "select all", "move", "save", "undo"};

std::array<double, kJobs.size()> timeJobs(int count)
{
    Desk desk(count);
    const std::array times{
        timeOf([&] { desk.window.files().open(desk.file); }),
        timeOf([&] { desk.command("select all"); }),
        timeOf([&] { desk.type(desk.workspace.selection().back() + ".position.y", -3.0); }),
        timeOf([&] { desk.command("save"); }),
        timeOf([&] { desk.command("undo"); }),
    };
    if (std::ssize(desk.workspace.selection()) != count || desk.workspace.history().count() != 1) {
        qFatal("the jobs were not done");
    }
    return times;
}

bool largeScenesScale()
{
    std::array<std::array<Times, 2>, kJobs.size()> times;
    for (int round = 0; round < 2 * kRounds; ++round) {
        const auto taken = timeJobs(round % 2 == 0 ? 10'000 : 100'000);
        for (std::size_t job = 0; job < kJobs.size(); ++job) {
            times[job][round % 2].push_back(taken[job]);
        }
    }
    bool met = true;
    for (std::size_t job = 0; job < kJobs.size(); ++job) {
        const double few = median(times[job][0]);
        const double many = median(times[job][1]);
        std::printf("%-10s %7.1f ms at 10,000, %7.1f ms at 100,000: %4.1f times (at most 13)\n", kJobs[job], few, many,
                    many / few);
        met = met && many <= 13.0 * few;
    }
    return met;
}

double timeOneEdit(int count)
{
    Desk desk(count);
    desk.window.files().open(desk.file);
    const std::string id = "box" + std::to_string(count / 2);
    desk.workspace.select({id});
    QTest::qWait(200);
    Times times;
    for (int edit = 1; edit <= 101; ++edit) {
        times.push_back(timeOf([&] { desk.type(id + ".body.mass", edit); }));
    }
    return median(times);
}

bool oneEditCostsTheSame()
{
    const double few = timeOneEdit(100);
    const double many = timeOneEdit(100'000);
    std::printf("one edit   %7.2f ms at 100,    %7.2f ms at 100,000: %4.1f times (at most 3)\n", few, many, many / few);
    return many <= 3.0 * few;
}

/// An event that waited for a step would take a good part of one.
bool theWindowAnswersDuringSlowSteps()
{
    Desk desk(10'000);
    desk.window.files().open(desk.file);
    desk.workspace.setValue("world.sleep", false);
    desk.workspace.setValue("world.substeps", 160);
    desk.workspace.select({"box1"});
    Times answers{timeOf([&] { desk.command("play"); })};
    engine::SimFramePtr frame;
    for (int turn = 1; !(frame = desk.workspace.moment().frame) || frame->steps < 6; ++turn) {
        answers.push_back(timeOf([&] {
            switch (turn % 10) {
            case 0: desk.workspace.select({"box" + std::to_string(1 + turn % 9000)}); break;
            case 2: desk.type(desk.workspace.selection().back() + ".material.friction", 0.3); break;
            case 4: desk.command("undo"); break;
            case 6:
            case 7: desk.command("play"); break; // pauses, and goes on
            default: break;
            }
        }));
        QTest::qSleep(10);
    }
    answers.push_back(timeOf([&] { desk.command("stop"); }));
    const double longest = *std::max_element(answers.begin(), answers.end());
    std::printf("steps of %.0f ms: %zu answers, the median in %.1f ms and the slowest in %.1f ms (at most 100)\n",
                frame->stepMs, answers.size(), median(answers), longest);
    return longest <= 100.0;
}

} // namespace
} // namespace tumble::editor

int main(int argc, char** argv)
{
    using namespace tumble::editor;
    const QApplication application(argc, argv);
    applyTheme();
    const std::array met{largeScenesScale(), oneEditCostsTheSame(), theWindowAnswersDuringSlowSteps()};
    return std::count(met.begin(), met.end(), false) == 0 ? 0 : 1;
}
