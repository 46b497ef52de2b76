#include "core/scene/scene_file.h"
#include "editor/panels/theme.h"
#include "tests/bench/heap_bytes.h"
#include "tests/editor/driver.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QDrag>
#include <QLineEdit>
#include <QMenuBar>
#include <QPixmapCache>
#include <QScopeGuard>
#include <QThreadPool>
#include <QTreeView>

#include <random>
#include <span>

namespace tumble::editor {
namespace {

constexpr std::size_t kCrowd = 1000; // objects
constexpr const char* kPlayground =
    "{'id': 'floor', 'shape': {'type': 'plane'}},"
    "{'id': 'crate', 'position': [0, 0.5, 0], 'shape': {}, 'body': {}, 'probe': {'plots': ['position.y']}},"
    "{'id': 'bob', 'position': [2, 2, 0], 'shape': {'type': 'sphere', 'radius': 0.3}, 'body': {}},"
    "{'id': 'pivot', 'position': [1, 2, 0], 'joint': {'type': 'hinge', 'a': 'bob'}},"
    "{'id': 'sheet', 'position': [-1, 2, 0], 'cloth': {'size': [1, 1], 'resolution': [6, 6], 'pins': [[0, 0]]}},"
    "{'id': 'cord', 'position': [0, 2, 0], 'rope': {'segments': 8, 'attachFrom': 'world', 'attachTo': 'crate'}},"
    "{'id': 'water', 'position': [0, 0.2, 1], 'fluid': {'size': [0.2, 0.2, 0.2]}}";

/// Does to the window whatever a user could, with no sense.
class Monkey {
public:
    Monkey(Driver& user, unsigned seed) : user_(user), random_(seed) { answerDialogs(); }

    void act()
    {
        if (user_.workspace.runState() != engine::RunState::Playing && oneIn(3)) {
            user_.workspace.play();
        }
        switch (below(10)) {
        case 0:
        case 1: chooseFromMenus(); break;
        case 2: use<QAbstractButton>([this](QWidget& button) { click(button); }); break;
        case 3: use<QLineEdit>([this](QWidget& field) { type(field); }); break;
        case 4:
            use<QComboBox>([this](QWidget& box) { QTest::keyClick(&box, oneIn(2) ? Qt::Key_Up : Qt::Key_Down); });
            break;
        case 5: use<QWidget>([this](QWidget& widget) { drag(widget); }); break;
        case 6: click(*user_.tree().viewport()); break;
        case 7: click(user_.window.viewport()); break;
        default: drag(user_.window.viewport());
        }
        // A software rasteriser would take hours over a hundred frames of such a crowd.
        if (user_.workspace.scene().size() > kCrowd) {
            user_.find<QAction>("undo")->trigger();
        }
        QTest::qWait(1);
    }

private:
    int below(qsizetype count) { return static_cast<int>(random_() % std::max<qsizetype>(count, 1)); }
    bool oneIn(int count) { return below(count) == 0; }
    QPoint pointIn(const QWidget& widget) { return {below(widget.width()), below(widget.height())}; }
    Qt::KeyboardModifiers modifiers()
    {
        return oneIn(5) ? std::array{Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier}[below(3)]
                        : Qt::NoModifier;
    }

    /// No file is ever chosen, so nothing is written but in the test's own folders.
    void answerDialogs()
    {
        user_.expectDialog([this](QDialog& dialog) {
            answerDialogs();
            dialog.reject();
        });
        if (!popupWatch_.isActive()) {
            QObject::connect(&popupWatch_, &QTimer::timeout, &popupWatch_, [this] { answerPopup(); });
            popupWatch_.start(10);
        }
    }

    void answerPopup()
    {
        QDrag::cancel(); // only a real mouse could end a drag between programs
        const QPointer<QWidget> popup = QApplication::activePopupWidget();
        if (const auto* menu = qobject_cast<QMenu*>(popup); menu && oneIn(2)) {
            const QPointer<QAction> action = pickFrom(menu->actions());
            popup->close();
            if (action) {
                action->trigger();
            }
        } else if (popup) {
            popup->close();
        }
    }

    QAction* pickFrom(const QList<QAction*>& actions)
    {
        QAction* action = actions.value(below(actions.size()));
        if (action && action->menu()) {
            emit action->menu()->aboutToShow();
            return pickFrom(action->menu()->actions());
        }
        const QStringList leaving{"quit", "new window", "full screen"};
        return action && action->isEnabled() && !leaving.contains(action->objectName()) ? action : nullptr;
    }

    void chooseFromMenus()
    {
        if (QAction* action = pickFrom(user_.window.menuBar()->actions())) {
            action->trigger();
        }
    }

    template <class Widget>
    void use(const std::function<void(QWidget&)>& hand)
    {
        QList<Widget*> usable = user_.window.findChildren<Widget*>();
        usable.removeIf([](const QWidget* widget) {
            return !widget->isEnabled() || widget->visibleRegion().isEmpty() || widget->inherits("QMenuBar") ||
                   widget->inherits("QMenu") || widget->inherits("QDockWidget");
        });
        if (!usable.empty()) {
            hand(*usable[below(usable.size())]);
        }
    }

    void click(QWidget& widget) { drag(widget, 0); }

    /// Any event may delete the widget.
    void drag(QWidget& widget, int moves = 3)
    {
        const QPointer<QWidget> alive = &widget;
        const Qt::MouseButton button = oneIn(6) ? Qt::RightButton : Qt::LeftButton;
        const Qt::KeyboardModifiers held = modifiers();
        QPoint at = pointIn(widget);
        const auto send = [&](QEvent::Type type, Qt::MouseButton changed, Qt::MouseButtons down) {
            if (alive) {
                QMouseEvent event(type, at, widget.mapToGlobal(at), changed, down, held);
                QApplication::sendEvent(&widget, &event);
            }
        };
        moves = widget.inherits("QTabBar") ? 0 : moves; // a dock that is dragged by its tab waits for a real mouse
        send(QEvent::MouseButtonPress, button, button);
        for (int move = 0; move < moves; ++move) {
            at += QPoint(below(81) - 40, below(81) - 40);
            send(QEvent::MouseMove, Qt::NoButton, button);
            if (oneIn(20)) {
                user_.find<QAction>(std::array{"undo", "delete", "escape"}[below(3)])->trigger();
            }
        }
        send(QEvent::MouseButtonRelease, button, Qt::NoButton);
        if (alive && button == Qt::RightButton) {
            QContextMenuEvent event(QContextMenuEvent::Mouse, at, widget.mapToGlobal(at));
            QApplication::sendEvent(&widget, &event);
        }
    }

    void type(QWidget& field)
    {
        const std::array texts{"0", "1", "-1", "0.3", "2,5", "3 cm", "8", "1e30", "1/0", "crate", "sin(t)", ""};
        const QPointer<QWidget> alive = &field;
        QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
        for (const char letter : QByteArray(texts[below(texts.size())]) + '\r') {
            if (alive) {
                QTest::keyClick(&field, letter);
            }
        }
    }

    Driver& user_;
    std::minstd_rand random_;
    QTimer popupWatch_;
};

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

    static int setting(const char* name, int usual)
    {
        return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : usual;
    }

    /// Gives the megabytes in use with nothing open, always at one size and quality: pictures take many.
    static double startOver(Driver& user, QSize windowSize)
    {
        for (QDialog* dialog : user.window.findChildren<QDialog*>()) {
            dialog->close();
        }
        const Display chosen = user.window.viewport().display();
        user.window.viewport().setDisplay({});
        user.find<QAction>("select")->trigger();
        user.window.files().startEmpty();
        user.find<QAction>("reset layout")->trigger();
        user.find("welcome")->hide();
        user.window.resize(windowSize);
        user.workspace.clearProblems();
        QTest::qWait(200);
        if (!QThreadPool::globalInstance()->waitForDone(20'000)) {
            QTest::qFail("work in the background goes on after its scene was closed", __FILE__, __LINE__);
        }
        // A driver holds on to what its last few frames used.
        Canvas* canvas = user.window.viewport().canvas();
        for (int frame = 0; canvas && frame < 8; ++frame) {
            canvas->redraw();
            canvas->repaint();
        }
        QPixmapCache::clear(); // it fills slowly to its limit
        const double megabytes = bench::heapBytes() / 1e6;
        user.window.viewport().setDisplay(chosen);
        user.workspace.replace(documentWith(kPlayground));
        user.workspace.simulation().setParticleDevice(engine::ParticleDevice::Cpu);
        return megabytes;
    }

    /// Qt and the driver keep a megabyte from the first fluid on the GPU, which the monkey may come to at any time.
    static void runFluidOnGpuOnce(Driver& user)
    {
        user.workspace.replace(documentWith(kPlayground));
        user.workspace.simulation().setParticleDevice(engine::ParticleDevice::Auto);
        user.workspace.play();
        EVENTUALLY(user.steps() > 0);
    }

    /// The median rise from one tenth of a run to the next, each taken at its least. That overlooks a stopped run that
    /// is still letting go, and what is kept once, from its first use, such as a font.
    static double usualRise(std::span<const double> heap)
    {
        const std::size_t tenth = heap.size() / 10;
        const auto least = [&](std::size_t part) { return std::ranges::min(heap.subspan(part * tenth, tenth)); };
        std::array<double, 9> rises{};
        for (std::size_t part = 0; part < rises.size(); ++part) {
            rises[part] = least(part + 1) - least(part);
        }
        std::ranges::sort(rises);
        return rises[rises.size() / 2];
    }

private slots:
    void senselessUseLeavesASceneThatSavesAndKeepsNoMemory_data()
    {
        QTest::addColumn<bool>("drawn");
        QTest::newRow("drawn") << true;
        QTest::newRow("undrawn") << false; // quicker, and with less noise
    }

    void senselessUseLeavesASceneThatSavesAndKeepsNoMemory()
    {
        QFETCH(const bool, drawn);
        constexpr int kRound = 100;
        const int rounds = setting("TUMBLE_MONKEY_ACTIONS", 300) / kRound;
        const auto restoreTheme = qScopeGuard([] { applyTheme(); });
        Driver user({}, drawn ? render::Renderer::create() : kUndrawn);
        Monkey monkey(user, setting("TUMBLE_MONKEY_SEED", 1));
        const QSize windowSize = user.window.size();
        runFluidOnGpuOnce(user);
        std::vector<double> heap{startOver(user, windowSize)};
        int whilePlaying = 0;
        for (int round = 0; round < rounds; ++round) {
            for (int action = 0; action < kRound; ++action) {
                whilePlaying += user.workspace.runState() == engine::RunState::Playing ? 1 : 0;
                monkey.act();
            }
            const std::string text = scene::sceneText(user.workspace.scene());
            const Result<scene::LoadedScene> saved = scene::parseScene(text, {});
            QVERIFY2(saved, saved ? "" : saved.error().message.c_str());
            QCOMPARE(scene::sceneText(saved->document.scene()), text);
            const int edits = user.workspace.history().count();
            heap.push_back(startOver(user, windowSize));
            qInfo("%d actions, %d undo steps, %.1f MB", (round + 1) * kRound, edits, heap.back());
        }
        qInfo("%d actions came while it played", whilePlaying);
        QVERIFY(whilePlaying > rounds * kRound / 4);
        // Fonts, icons and styles are kept from their first use, so only a long run levels off.
        if (const std::size_t fifth = heap.size() / 5; fifth >= 20) {
            const auto least = [&](std::size_t from) { return std::ranges::min(std::span(heap).subspan(from, fifth)); };
            const double rise = usualRise(heap);
            qInfo("the usual rise in a tenth of the run is %.2f MB, and the last fifth is %.1f%% above the one before",
                  rise, 100.0 * (least(4 * fifth) / least(3 * fifth) - 1.0));
            QVERIFY(rise < 1.0);
            QVERIFY(least(4 * fifth) < 1.05 * least(3 * fifth));
        }
    }
};

TUMBLE_TEST(MonkeyTest)

} // namespace tumble::editor

#include "monkey_test.moc"
