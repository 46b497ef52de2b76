#include "tests/editor/driver.h"

#include "render/compute/gpu_solver_factory.h"

#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QProgressDialog>
#include <QToolButton>
#include <QTreeView>

namespace tumble::editor {

scene::Document documentWith(QString objects)
{
    objects.prepend("{'format': 'tumble-scene', 'objects': [").append("]}").replace('\'', '"');
    Result<scene::LoadedScene> loaded = scene::parseScene(objects.toStdString(), {});
    if (!loaded) {
        qFatal("%s", loaded.error().message.c_str());
    }
    return std::move(loaded->document);
}

Driver::Driver(const QString& objects, Result<std::unique_ptr<render::Renderer>> renderer, const QString& sharedProfile)
    : workspace({.gpuSolver = *render::gpuSolverFactory(render::ComputeApi::OpenGL)}),
      window(workspace, std::move(renderer), sharedProfile.isEmpty() ? profile.path() : sharedProfile)
{
    window.resize(1226, 680);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window, 30000)) {
        qFatal("the window did not open");
    }
    workspace.replace(documentWith(objects));
    QObject::connect(&dialogWatch_, &QTimer::timeout, &window, [this] { handleDialog(); });
    dialogWatch_.start(10);
}

void Driver::command(const QString& name)
{
    auto* action = find<QAction>(name);
    for (QObject* holder : action->associatedObjects()) {
        if (auto* button = qobject_cast<QToolButton*>(holder); button && button->isVisible()) {
            QTest::mouseClick(button, Qt::LeftButton);
            return;
        }
    }
    action->trigger();
}

void Driver::click(const QString& name) const
{
    QCoreApplication::processEvents(); // lays out what has just been made
    QTest::mouseClick(find(name), Qt::LeftButton, {}, {8, find(name)->height() / 2});
}

void Driver::type(const QString& name, const QString& text) const
{
    auto* field = find<QLineEdit>(name);
    QVERIFY2(field->isVisible(), qPrintable(name));
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(field, Qt::Key_Backspace);
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

void Driver::choose(const QString& name, const QString& choice) const
{
    auto* box = find<QComboBox>(name);
    box->showPopup();
    QVERIFY2(box->findText(choice) >= 0, qPrintable(choice));
    box->view()->setCurrentIndex(box->model()->index(box->findText(choice), 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
}

void Driver::showDock(const QString& title) const
{
    find<QDockWidget>(title)->raise();
}

QTreeView& Driver::tree() const
{
    return *find<QDockWidget>("Scene")->findChild<QTreeView*>();
}

void Driver::clickOn(Vec3 point, Qt::KeyboardModifiers modifiers)
{
    QTest::mouseClick(&window.viewport(), Qt::LeftButton, modifiers, window.viewport().positionOf(point).toPoint());
}

void Driver::dragFrom(Vec3 point, QPoint by, Qt::MouseButton button, Qt::KeyboardModifiers modifiers)
{
    Viewport& viewport = window.viewport();
    const QPoint start = viewport.positionOf(point).toPoint();
    QTest::mousePress(&viewport, button, modifiers, start);
    for (int quarter = 1; quarter <= 4; ++quarter) {
        pointer_ = start + by * quarter / 4.0;
        QMouseEvent move(QEvent::MouseMove, pointer_, viewport.mapToGlobal(pointer_), Qt::NoButton, button, modifiers);
        QApplication::sendEvent(&viewport, &move);
    }
}

void Driver::release(Qt::MouseButton button)
{
    QTest::mouseRelease(&window.viewport(), button, {}, pointer_);
}

void Driver::expectDialog(const std::function<void(QDialog&)>& handle)
{
    handlers_.push_back(handle);
}

void Driver::expectFileChoice(const QString& file)
{
    expectDialog([file](QDialog& dialog) {
        dialog.findChild<QAbstractItemView*>("listView")->clearSelection(); // a suggested file that exists would win
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(file);
        dialog.accept();
    });
}

void Driver::expectMessage(QMessageBox::StandardButton answer, QString* text)
{
    expectDialog([answer, text](QDialog& dialog) {
        auto* box = qobject_cast<QMessageBox*>(&dialog);
        QVERIFY(box);
        if (text) {
            *text = box->text();
        }
        QTest::mouseClick(box->button(answer), Qt::LeftButton);
    });
}

void Driver::handleDialog()
{
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    const QWidget* owner = dialog;
    while (owner && owner != &window) {
        owner = owner->parentWidget();
    }
    if (!owner || qobject_cast<QProgressDialog*>(dialog)) {
        return;
    }
    if (!handlers_.empty()) {
        const auto handle = handlers_.front();
        handlers_.pop_front();
        handle(*dialog);
    }
    if (dialog->isVisible()) {
        const QString title = dialog->windowTitle();
        dialog->reject();
        QFAIL(qPrintable("a dialog was left open: " + title));
    }
}

engine::Motion Driver::motion(const std::string& id) const
{
    const engine::SimFramePtr frame = workspace.moment().frame;
    const std::optional<engine::Motion> running = frame ? frame->motion(workspace.scene(), id) : std::nullopt;
    return running.value_or(engine::Motion{.pose = workspace.scene().placement(id).pose});
}

std::int64_t Driver::steps() const
{
    const engine::SimFramePtr frame = workspace.moment().frame;
    return frame ? frame->steps : -1;
}

QString Driver::sceneText() const
{
    return QString::fromStdString(scene::sceneText(workspace.scene(), folder.path().toStdString()));
}

QString Driver::notice() const
{
    return find("notice")->isVisible() ? find<QLabel>("noticeText")->text() : QString();
}

QString Driver::write(const QString& name, const QByteArray& bytes) const
{
    QFile file(folder.filePath(name));
    return file.open(QFile::WriteOnly) && file.write(bytes) == bytes.size() ? file.fileName() : QString();
}

QByteArray ringModel()
{
    constexpr int kSides = 24;
    const auto number = [](int i, int j) { return i % kSides * kSides + j % kSides + 1; };
    QString vertices;
    QString faces;
    for (int i = 0; i < kSides; ++i) {
        for (int j = 0; j < kSides; ++j) {
            const double around = 2.0 * kPi * i / kSides;
            const double across = 2.0 * kPi * j / kSides;
            const double reach = 1.2 + 0.8 * std::cos(across);
            vertices += QString("v %1 %2 %3\n")
                            .arg(reach * std::cos(around))
                            .arg(0.8 * std::sin(across))
                            .arg(reach * std::sin(around));
            faces += QString("f %1 %2 %3 %4\n")
                         .arg(number(i, j))
                         .arg(number(i, j + 1))
                         .arg(number(i + 1, j + 1))
                         .arg(number(i + 1, j));
        }
    }
    return (vertices + faces).toUtf8();
}

} // namespace tumble::editor
