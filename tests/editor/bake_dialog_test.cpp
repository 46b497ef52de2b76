#include "editor/dialogs/bake_dialog.h"
#include "tests/assets/meshes.h"
#include "tests/editor/driver.h"

#include <QComboBox>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace tumble::editor {
namespace {

/// A user whose scene has the mesh as the object "part".
struct Baker : Driver {
    Baker(const TriangleMesh& mesh, const QString& fields = {}, const QString& others = {}) : Driver({}, kUndrawn)
    {
        const QString file = write("part.obj", QByteArray::fromStdString(test::objText(mesh)));
        workspace.replace(
            documentWith("{'id': 'part', 'shape': {'type': 'mesh', 'file': '" + file + "'}" + fields + "}" + others));
    }

    void inDialog(const std::function<void(QDialog&)>& act)
    {
        expectDialog(act);
        command("bake");
        QVERIFY(sawAllDialogs());
    }

    QString text(const QString& label) const { return find<QLabel>(label)->text(); }

    void bakeBy(const QString& button) const
    {
        click(button);
        EVENTUALLY(find("accept")->isEnabled());
    }

    /// Of what the surface view shows, the share that is zero surface and not bare mesh.
    double orangeShare() const
    {
        const QImage picture = window.findChild<SurfaceView*>()->grab().toImage();
        double orange = 0.0;
        double grey = 0.0;
        for (int y = 0; y < picture.height() - kCaptionHeight; ++y) {
            for (int x = 0; x < picture.width(); ++x) {
                const QColor color = picture.pixelColor(x, y);
                orange += color.red() > 2 * color.blue() ? 1.0 : 0.0;
                grey += color.red() > 40 && color.blue() > color.red() && color.blue() < 1.3 * color.red() ? 1.0 : 0.0;
            }
        }
        return orange / (orange + grey);
    }
};

void movePointer(QWidget& over, QPointF to, Qt::MouseButtons buttons = {})
{
    QMouseEvent move(QEvent::MouseMove, to, over.mapToGlobal(to), Qt::NoButton, buttons, {});
    QApplication::sendEvent(&over, &move);
}

} // namespace

class BakeDialogTest : public QObject {
    Q_OBJECT

private slots:
    void tellsTheHealthOfTheMeshAndTheCostOfTheSettings()
    {
        TriangleMesh open = test::brickMesh(Vec3(1.0f));
        open.triangles.pop_back();
        Baker user(test::joined(open, test::flipped(test::ballMesh(0.4f, {1.6f, 0.5f, 0.5f}))), ", 'scale': [3, 3, 3]");
        user.inDialog([&](QDialog& dialog) {
            QCOMPARE(user.text("Triangles"), "5,963"); // 11, and 96 sides of 30 bands of two and 2 of one
            QCOMPARE(user.text("Parts"), "2");
            QCOMPARE(user.text("Open edges"), "3");
            QCOMPARE(user.text("Flipped faces"), "5,952, turned outward");
            user.find<QComboBox>("resolution")->setCurrentText("69"); // 64 voxels span the 2 m
            QCOMPARE(user.text("Grid"), "69 × 37 × 37");
            QCOMPARE(user.text("Memory"), "0.36 MiB");
            QCOMPARE(user.text("Particle spacing"), "0.05 m");
            QCOMPARE(user.text("Voxel size"), "0.09375 m, or 1.88 spacings");
            user.find<QComboBox>("resolution")->setCurrentText("513");
            QCOMPARE(user.text("remarks"), "The resolution must be from 8 to 512.");
            QVERIFY(!user.find("start")->isEnabled());
            dialog.reject();
        });
    }

    void itStartsFromVoxelsThatSuitTheSpacingAsARunDoes()
    {
        Baker user(test::brickMesh(Vec3(1.0f)), ", 'scale': [2, 2, 2]");
        user.inDialog([&](QDialog& dialog) {
            QCOMPARE(user.text("Voxel size"), "0.025 m, or 0.50 spacings");
            dialog.reject();
        });
    }

    void aModelUnderAnUnevenScaleIsShownAndBakedAsTheFluidMeetsIt()
    {
        Baker user(test::brickMesh(Vec3(1.0f)), ", 'scale': [2, 1, 0.5]");
        user.inDialog([&](QDialog& dialog) {
            VERIFY_NEAR(user.text("Voxel size").section(' ', 0, 0).toDouble(), 0.5 * 0.05, 0.001);
            user.bakeBy("start");
            SliceView& slice = *dialog.findChild<SliceView*>();
            VERIFY_NEAR(slice.image().width() - 5, 2 * (slice.image().height() - 5), 2);
            movePointer(slice, {slice.width() / 2.0, (slice.height() + 8 - kCaptionHeight) / 2.0});
            VERIFY_NEAR(slice.reading().chopped(2).toDouble(), -0.25, 0.02);
            user.click("accept");
        });
        Jobs jobs(1);
        const scene::Object part = user.object("part");
        QVERIFY2(user.workspace.library()->field(*part.shape, part.sdf, 0.0f, jobs, [](float) { return false; },
                                                 {1.0f, 0.5f, 0.25f}),
                 "the run must find the dialog's field, and not bake again");
    }

    void aBakeCanBeCancelledMidwayAndChangesNothing()
    {
        Baker user(test::torusMesh(1.0f, 0.5f));
        user.inDialog([&](QDialog& dialog) {
            const QProgressBar& bar = *dialog.findChild<QProgressBar*>();
            user.find<QComboBox>("resolution")->setCurrentText("320");
            user.click("start");
            EVENTUALLY(bar.value() > 0);
            QCOMPARE(user.find<QPushButton>("start")->text(), "Cancel baking");
            user.click("start");
            QVERIFY(QThreadPool::globalInstance()->waitForDone(60'000));
            QVERIFY(bar.value() == 0 && !user.find("accept")->isEnabled());
            dialog.reject();
        });
        QCOMPARE(user.workspace.history().count(), 0);
        Jobs jobs(1);
        engine::ShapeLibrary& library = *user.workspace.library();
        QVERIFY(!library.field(*user.object("part").shape, scene::Sdf{320}, 0.0f, jobs, [](float) { return false; }));
    }

    void theSliceGivesTheDistanceUnderThePointer()
    {
        Baker user(test::ballMesh(1.0f));
        user.inDialog([&](QDialog& dialog) {
            user.find<QComboBox>("resolution")->setCurrentText("45"); // voxels of 5 cm, one of them at the centre
            user.bakeBy("start");
            SliceView& slice = *dialog.findChild<SliceView*>();
            const double voxel = std::min(slice.width() - 16, slice.height() - 8 - kCaptionHeight) / 45.0;
            const QPointF centre(slice.width() / 2.0, (slice.height() + 8 - kCaptionHeight) / 2.0);
            for (const auto& [by, metres] : {std::pair{QPointF(0, 0), -1.0}, {{6, -8}, -0.5}, {{-21, 20}, 0.45}}) {
                movePointer(slice, centre + voxel * by);
                QVERIFY(slice.reading().endsWith(" m"));
                VERIFY_NEAR(slice.reading().chopped(2).toDouble(), metres, 0.0125);
            }
            movePointer(slice, {1, 1});
            QCOMPARE(slice.reading(), "");
            dialog.reject();
        });
    }

    void thinWallsShowGreyUntilTheSuggestedResolutionIsTaken()
    {
        Baker user(test::cupMesh(0.4f, 0.5f, 0.02f));
        user.inDialog([&](QDialog& dialog) {
            QCOMPARE(user.orangeShare(), 0.0);
            user.find<QComboBox>("resolution")->setCurrentText("32");
            user.bakeBy("start");
            QVERIFY2(user.text("remarks").startsWith("Thin walls: about 20 mm"), qPrintable(user.text("remarks")));
            if (const QString folder = qEnvironmentVariable("TUMBLE_PICTURES"); !folder.isEmpty()) {
                QVERIFY(dialog.grab().save(folder + "/editor-bake.png"));
            }
            VERIFY_NEAR(user.orangeShare(), 0.3, 0.25);

            user.bakeBy("remedy");
            QVERIFY(user.text("remarks").isEmpty() && !user.find("remedy")->isVisible());
            VERIFY_NEAR(user.orangeShare(), 1.0, 0.05); // voxels round off the rim
            QWidget& view = *dialog.findChild<SurfaceView*>();
            const QImage before = view.grab().toImage();
            QTest::mousePress(&view, Qt::LeftButton, {}, {100, 100});
            movePointer(view, {100, 10}, Qt::LeftButton);
            QTest::mouseRelease(&view, Qt::LeftButton);
            QVERIFY(view.grab().toImage() != before);
            user.choose("shown", "Mesh alone");
            QCOMPARE(user.orangeShare(), 0.0);
            user.click("accept");
        });
        VERIFY_NEAR(user.object("part").sdf->resolution, 2 * 0.84 / 0.02 + 5, 1.0);
    }

    void wallsTooThinForAnyResolutionAreOfferedAShell()
    {
        Baker user(test::cupMesh(0.4f, 0.5f, 0.002f), ", 'sdf': {'resolution': 24}");
        user.inDialog([&](QDialog&) {
            user.bakeBy("start");
            QCOMPARE(user.find<QPushButton>("remedy")->text(), "Bake as a shell");
            user.bakeBy("remedy");
            QVERIFY(user.orangeShare() > 0.98);
            user.click("accept");
        });
        QCOMPARE(user.object("part").sdf, (scene::Sdf{24, scene::SdfMode::Shell}));
    }

    void acceptingReachesTheRunningFluidAndUndoTakesItBack()
    {
        // A plate between two layers of voxels is not in the field at all, and water falls through it.
        Baker user(test::brickMesh({2.0f, 0.01f, 2.0f}),
                   ", 'position': [-1, 0, -1], 'sdf': {'resolution': 9, 'mode': 'solid'}",
                   ", {'id': 'water', 'position': [0, 0.15, 0], 'fluid': {'size': [0.2, 0.1, 0.2]}}");
        const auto stepTo = [&user](std::int64_t steps) {
            for (std::int64_t step = std::max<std::int64_t>(user.steps(), 0); step < steps; ++step) {
                user.workspace.step();
            }
            EVENTUALLY(user.steps() == steps);
        };
        const auto water = [&user] { return user.workspace.moment().frame->particles; };
        stepTo(1);
        QVERIFY(water()->texture != 0);
        user.inDialog([&](QDialog&) {
            user.find<QComboBox>("resolution")->setCurrentText("48");
            user.choose("mode", "shell, for sheets and terrain");
            user.bakeBy("start");
            user.click("accept");
        });
        Jobs jobs(1);
        const scene::Object part = user.object("part");
        QVERIFY2(user.workspace.library()->field(*part.shape, part.sdf, 0.0f, jobs, [](float) { return false; }),
                 "the run must find the dialog's field, and not bake again");
        stepTo(18);                                                                // a free fall of 0.44 m
        VERIFY_NEAR(water()->bounds.min.y, 0.01 + 0.875 * 2.0 / 43 + 0.025, 0.02); // the plate, its skin, and a radius
        user.command("undo");
        QCOMPARE(user.object("part").sdf->resolution, 9);
        stepTo(36);
        QVERIFY(water()->bounds.min.y < -0.2f);
    }
};

} // namespace tumble::editor

using tumble::editor::BakeDialogTest;
TUMBLE_TEST(BakeDialogTest)
#include "bake_dialog_test.moc"
