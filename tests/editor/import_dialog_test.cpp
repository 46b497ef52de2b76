#include "tests/assets/meshes.h"
#include "tests/editor/driver.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QThreadPool>

using namespace tumble;
using namespace tumble::editor;
using namespace tumble::test;

namespace {

QString textOf(const QDialog& dialog, const QString& label)
{
    return dialog.findChild<QLabel*>(label)->text();
}

bool isBusy(const QDialog& dialog)
{
    return dialog.findChild<QProgressBar*>("progress")->isVisible();
}

void click(const QDialog& dialog, const QString& button)
{
    QTest::mouseClick(dialog.findChild<QPushButton*>(button), Qt::LeftButton);
}

void choose(const QDialog& dialog, const QString& name, const QString& choice)
{
    dialog.findChild<QComboBox*>(name)->setCurrentText(choice);
}

/// How many twelfths of the colour wheel cover a good part of the widget.
std::size_t huesIn(QWidget& widget)
{
    const QImage image = widget.grab().toImage();
    std::map<int, int> pixels;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (const QColor color = image.pixelColor(x, y); color.saturation() > 100 && color.value() > 60) {
                ++pixels[color.hue() / 30];
            }
        }
    }
    return std::ranges::count_if(pixels, [](const auto& hue) { return hue.second > 500; });
}

void importFile(Driver& user, const QString& file, const std::function<void(QDialog&)>& handle)
{
    user.expectFileChoice(file);
    user.expectDialog(handle);
    user.command("import");
}

} // namespace

class ImportDialogTest : public QObject {
    Q_OBJECT

private slots:
    void aDoubtfulSizeGetsASuggestionThatFixesIt()
    {
        Driver user({}, kUndrawn);
        const QString file =
            user.write("part.obj", QByteArray::fromStdString(objText(brickMesh({100.0f, 50.0f, 20.0f}))));
        importFile(user, file, [](QDialog& dialog) {
            QCOMPARE(textOf(dialog, "health"), "12 triangles, watertight");
            QVERIFY(textOf(dialog, "remarks").contains("millimetres"));
            click(dialog, "suggestion");
            QVERIFY(!dialog.findChild<QPushButton*>("accept")->isEnabled()); // what it shows is out of date
            choose(dialog, "up", "Z, as in most CAD programs");
            choose(dialog, "motion", "falls and tumbles");
            EVENTUALLY(!isBusy(dialog));
            QCOMPARE(textOf(dialog, "size"), "0.1 m wide, 0.02 m high, 0.05 m deep");
            QCOMPARE(textOf(dialog, "volume"), "0.1 litres");
            QVERIFY(textOf(dialog, "remarks").isEmpty() && !dialog.findChild<QWidget*>("suggestion")->isVisible());
            click(dialog, "accept");
        });
        const scene::Object part = user.object("part");
        QVERIFY(part.body && part.shape->unit == scene::MeshUnit::Millimetre && part.shape->up == scene::UpAxis::Z);
    }

    void theColliderIsShownInColourAndTheRunFindsItMade()
    {
        Driver user({}, kUndrawn);
        importFile(user, user.write("ring.obj", ringModel()), [](QDialog& dialog) {
            QVERIFY(!dialog.findChild<QWidget*>("quality")->isVisible());
            choose(dialog, "motion", "falls and tumbles");
            dialog.findChild<QSlider*>("quality")->setValue(15);
            dialog.findChild<QSpinBox*>("maxHulls")->setValue(4);
            EVENTUALLY(!isBusy(dialog));
            QVERIFY(textOf(dialog, "fit").startsWith("4 hulls"));
            QVERIFY(textOf(dialog, "remarks").contains("more hulls"));
            QVERIFY(huesIn(*dialog.findChild<QWidget*>("colliderView")) >= 4);
            click(dialog, "accept");
        });
        const scene::Shape shape = *user.object("ring").shape;
        QVERIFY(shape.quality == 0.75f && shape.maxHulls == 4);
        QVERIFY(!user.workspace.library()->lacksHulls(shape, true));
    }

    void cancellingStopsTheWorkAndAddsNothing()
    {
        Driver user({}, kUndrawn);
        const QString file = user.write("ring.obj", ringModel());
        importFile(user, file, [](QDialog& dialog) {
            dialog.findChild<QSlider*>("quality")->setValue(20);
            dialog.findChild<QSpinBox*>("maxHulls")->setValue(256);
            choose(dialog, "motion", "falls and tumbles");
            EVENTUALLY(dialog.findChild<QPushButton*>("accept")->isEnabled());
            QVERIFY(isBusy(dialog));
            QTest::keyClick(&dialog, Qt::Key_Escape);
        });
        QThreadPool::globalInstance()->waitForDone();
        QCOMPARE(user.workspace.scene().size(), 0);
        const scene::Shape asked{
            .type = scene::ShapeType::Mesh, .file = file.toStdString(), .quality = 1.0f, .maxHulls = 256};
        QVERIFY(user.workspace.library()->lacksHulls(asked, true));
    }

    void aModelOfSeveralMeshesComesInPartsOrWhole()
    {
        Driver user({}, kUndrawn);
        const QString file = user.write(
            "yard.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 3 0 0\nv 4 0 0\nv 3 1 1\no lawn\nf 1 3 2\no ramp\nf 4 6 5\n");
        importFile(user, file, [](QDialog& dialog) { click(dialog, "accept"); });
        QVERIFY(user.workspace.scene().find("lawn") && user.workspace.scene().find("ramp"));
        user.command("undo");
        QCOMPARE(user.workspace.scene().size(), 0);

        importFile(user, file, [](QDialog& dialog) {
            QVERIFY(dialog.findChild<QCheckBox*>("separate")->isVisible());
            dialog.findChild<QCheckBox*>("separate")->click();
            EVENTUALLY(!isBusy(dialog));
            click(dialog, "accept");
        });
        QCOMPARE(user.workspace.scene().size(), 1);
    }
};

TUMBLE_TEST(ImportDialogTest)
#include "import_dialog_test.moc"
