#include "tests/assets/meshes.h"
#include "tests/editor/driver.h"

#include <QDir>
#include <QLabel>

using namespace tumble;
using namespace tumble::editor;
using namespace tumble::test;

namespace {

QByteArray brick(float height)
{
    return QByteArray::fromStdString("mtllib step.mtl\nusemtl paint\n" + objText(brickMesh({2.0f, height, 2.0f})));
}

/// A ball over a step, whose model the caller writes.
bool openScene(Driver& user)
{
    return user.window.files().open(user.write("a.tumble", R"({"format": "tumble-scene", "objects": [
        {"id": "step", "shape": {"type": "mesh", "file": "step.obj"}},
        {"id": "ball", "position": [1, 1.5, 1], "shape": {"type": "sphere", "radius": 0.1}, "body": {}}]})"));
}

float drawnHeight(Driver& user)
{
    return user.workspace.view().bounds({}, {"step"}).size().y;
}

bool restsAt(const Driver& user, float height)
{
    const engine::Motion ball = user.motion("ball");
    return std::abs(ball.pose.position.y - 0.1f - height) < 0.01f && glm::length(ball.velocity) < 0.01f;
}

Vec3 drawnColor(Driver& user)
{
    return user.workspace.view().instancesOf({}, {"step"}).at(0).color;
}

} // namespace

class ModelLinksTest : public QObject {
    Q_OBJECT

private slots:
    void aModelThatChangesOnDiskReloadsEvenInARun()
    {
        Driver user({}, kUndrawn);
        user.write("step.obj", brick(1.25f));
        QVERIFY(openScene(user));
        user.workspace.play();
        EVENTUALLY(restsAt(user, 1.25f));

        user.write("step.obj", brick(0.5f));
        EVENTUALLY(drawnHeight(user) == 0.5f);
        EVENTUALLY(restsAt(user, 0.5f));
        QVERIFY(user.workspace.history().isClean() && user.workspace.history().count() == 0);

        // A side file that turns up, and then changes.
        user.write("step.mtl", "newmtl paint\nKd 1 0 0\n");
        EVENTUALLY(glm::distance(drawnColor(user), Vec3(1, 0, 0)) < 0.01f);
        user.write("step.mtl", "newmtl paint\nKd 0 0 1.0\n");
        EVENTUALLY(glm::distance(drawnColor(user), Vec3(0, 0, 1)) < 0.01f);
        QVERIFY(user.workspace.problems().empty());

        user.write("step.obj", "v 0 0 0\nf 1 2 3\n");
        EVENTUALLY(!user.workspace.problems().empty());
        QVERIFY(user.notice().contains("step.obj"));
        QCOMPARE(drawnHeight(user), 0.5f);
        QCOMPARE(user.workspace.runState(), engine::RunState::Playing);
    }

    void aModelThatChangesJustAfterItWasLoadedReloadsToo()
    {
        Driver user({}, kUndrawn);
        user.write("step.obj", brick(1.25f));
        QVERIFY(openScene(user));
        QCOMPARE(drawnHeight(user), 1.25f);
        user.write("step.obj", brick(0.5f));
        EVENTUALLY(drawnHeight(user) == 0.5f);
    }

    void aModelStaysInMemoryOnlyUntilASceneWithoutItIsOpened()
    {
        Driver user({}, kUndrawn);
        const std::filesystem::path file = user.write("step.obj", brick(1.25f)).toStdString();
        QVERIFY(openScene(user));
        user.workspace.play();
        EVENTUALLY(restsAt(user, 1.25f));
        engine::ShapeLibrary& library = *user.workspace.library();
        const scene::Shape step = *user.object("step").shape;
        const std::weak_ptr model = *library.model(step);
        const std::weak_ptr collider = *library.collider(step, Mat3(1.0f), false);
        const std::weak_ptr tree = *library.assets().trees().tree({file});

        QVERIFY(openScene(user));
        QVERIFY(!model.expired() && !collider.expired() && !tree.expired());
        user.window.files().startEmpty();
        EVENTUALLY(model.expired() && collider.expired() && tree.expired());

        user.write("step.obj", brick(0.5f));
        QVERIFY(openScene(user));
        QCOMPARE(drawnHeight(user), 0.5f);
    }

    void aMissingModelLeavesAPlaceholderUntilItIsLocated()
    {
        Driver user({}, kUndrawn);
        QVERIFY(openScene(user));
        EVENTUALLY(user.find("locate")->isVisible());
        QCOMPARE(user.find<QLabel>("missingModels")->text(), "The model step.obj is missing.");
        QCOMPARE(drawnHeight(user), 1.0f);
        QVERIFY(user.workspace.setValue("step.position.x", 3.0));

        QString message;
        user.expectFileChoice(user.write("wrong.obj", "nothing"));
        user.expectMessage(QMessageBox::Ok, &message);
        user.click("locate");
        QVERIFY(message.contains("wrong.obj") && user.sceneText().contains("\"step.obj\""));

        user.expectFileChoice(user.write("found.obj", brick(0.25f)));
        user.click("locate");
        QVERIFY(user.sceneText().contains("\"found.obj\"") && !user.find("locate")->isVisible());
        QCOMPARE(drawnHeight(user), 0.25f);

        user.command("undo");
        EVENTUALLY(user.find("locate")->isVisible());
        user.write("step.obj", brick(0.75f));
        EVENTUALLY(drawnHeight(user) == 0.75f && !user.find("locate")->isVisible());
    }

    void saveAsKeepsTheLinkAndPackTakesTheModelAlong()
    {
        Driver user({}, kUndrawn);
        user.write("step.obj", brick(0.5f));
        user.write("step.mtl", "newmtl paint\n");
        QVERIFY(openScene(user) && QDir(user.folder.path()).mkdir("copy") && QDir(user.folder.path()).mkdir("pack"));
        const auto read = [&user](const QString& name) {
            QFile file(user.folder.filePath(name));
            return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
        };
        user.expectFileChoice(user.folder.filePath("copy/b.tumble"));
        user.command("save as");
        QVERIFY(read("copy/b.tumble").contains("\"../step.obj\""));

        QString message;
        user.expectFileChoice(user.folder.filePath("pack"));
        user.expectMessage(QMessageBox::Ok, &message);
        user.command("pack");
        QVERIFY2(message.contains("2 files"), qPrintable(message));
        QVERIFY(read("pack/b.tumble").contains("\"files/step.obj\""));
        QCOMPARE(read("pack/files/step.mtl"), "newmtl paint\n");
        QCOMPARE(user.window.files().file(), user.folder.filePath("copy/b.tumble"));
    }

    void hullsAreMadeInTheBackgroundOnceAModelIsLoose()
    {
        Driver user({}, kUndrawn);
        user.write("step.obj", brick(0.5f));
        QVERIFY(openScene(user));
        const scene::Shape shape = *user.object("step").shape;
        QVERIFY(user.workspace.setValue("step.body.mass", 1.0) && user.workspace.library()->lacksHulls(shape, true));
        EVENTUALLY(!user.workspace.library()->lacksHulls(shape, true));
    }
};

TUMBLE_TEST(ModelLinksTest)
#include "model_links_test.moc"
