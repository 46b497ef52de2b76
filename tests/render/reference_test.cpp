#include "tests/render/studio.h"

namespace tumble::test {
namespace {

void addTank(RenderFrame& frame, bool granular)
{
    addParticles(frame, blockOf({-0.4f, 0, 1}, {16, 7, 10}, 0.06f), granular);
    frame.instances.push_back(placed(boxMesh(), {0.56f, 0.55f, 1.6f}, {2.1f, 1.1f, 1.4f}, Vec3(0.9f)));
    frame.instances.back().finish = {.roughness = 0.1f, .opacity = 0.15f};
}

void addMaps(RenderFrame& frame)
{
    frame.instances[0].texture = frame.planes[0].texture =
        textureOf([](int x, int y) { return x < 2 || y < 2 ? qRgb(90, 90, 90) : qRgb(255, 240, 220); });
    frame.instances[1].finish.maps = std::make_shared<SurfaceMaps>(
        SurfaceMaps{.normal = textureOf([](int x, int) { return qRgb(x % 2 == 0 ? 60 : 195, 128, 230); })});
}

using Change = void (*)(RenderFrame&, RenderSettings&);

/// Each adds to the still life what one pass draws.
const std::map<QString, Change> kCases{
    {"lit", [](RenderFrame&, RenderSettings&) {}},
    {"low", [](RenderFrame&, RenderSettings& how) { how.quality = Quality::Low; }},
    {"occlusion", [](RenderFrame& frame, RenderSettings&) { frame.light.intensity = 0.0f; }},
    {"shadows",
     [](RenderFrame& frame, RenderSettings&) {
         frame.light = {{1, -0.5f, 0.6f}, Vec3(1.0f), 2.0f, 0.1f};
     }},
    {"sky",
     [](RenderFrame& frame, RenderSettings&) {
         frame.camera = Camera::lookingAt({3, 1, -4}, {0, 3, 0}, 90);
     }},
    {"maps", [](RenderFrame& frame, RenderSettings&) { addMaps(frame); }},
    {"lamps",
     [](RenderFrame& frame, RenderSettings&) {
         frame.light = {.intensity = 0.0f, .ambient = 0.05f};
         frame.lamps = {{{-1, 1.5f, 1.5f}, {1, 0.7f, 0.4f}, 1.0f, 6.0f},
                        {{1.5f, 3, 0.5f}, {0.6f, 0.8f, 1}, 1.0f, 12.0f, {0, -1, 0}, 45.0f}};
     }},
    {"water", [](RenderFrame& frame, RenderSettings&) { addTank(frame, false); }},
    {"sand", [](RenderFrame& frame, RenderSettings&) { addTank(frame, true); }},
    {"pressure",
     [](RenderFrame& frame, RenderSettings& how) {
         addTank(frame, false);
         how.fluid = FluidLook::Pressure;
     }},
    {"marks",
     [](RenderFrame& frame, RenderSettings&) {
         frame.grid = frame.instances[0].selected = frame.instances[2].hovered = true;
         frame.lines = {{{-3, 1, 0}, {3, 1, 0}, Vec4(kGreen, 1), 3.0f}};
     }},
    {"wireframe", [](RenderFrame&, RenderSettings& how) { how.mode = ViewMode::Wireframe; }},
};

} // namespace

/// The references were drawn by Mesa's llvmpipe. With TUMBLE_UPDATE_PICTURES set, the test draws them again.
class ReferenceTest : public Studio {
    Q_OBJECT

private slots:
    void looksAsItDid_data()
    {
        QTest::addColumn<QString>("name");
        for (const auto& [name, change] : kCases) {
            QTest::newRow(qPrintable(name)) << name;
        }
    }

    void looksAsItDid()
    {
        QFETCH(QString, name);
        RenderFrame frame = stillLife();
        kCases.at(name)(frame, settings_);
        const QImage picture = draw(frame);
        const QString file = TUMBLE_REFERENCES "/" + name + ".png";
        if (qEnvironmentVariableIsSet("TUMBLE_UPDATE_PICTURES")) {
            QVERIFY(picture.save(file));
        }
        const QImage reference = QImage(file).convertToFormat(picture.format());
        QCOMPARE(reference.size(), picture.size());
        // Rounding and the edges of triangles differ between drivers. What is wrong in one spot shows in the blocks.
        VERIFY_NEAR(meanDifference(picture, reference), 0, 1.0);
        for (int y = 0; y < kSize.height(); y += 10) {
            for (int x = 0; x < kSize.width(); x += 10) {
                VERIFY_NEAR(meanDifference(picture.copy(x, y, 10, 10), reference.copy(x, y, 10, 10)), 0, 6.0);
            }
        }
    }
};

TUMBLE_TEST(ReferenceTest)

} // namespace tumble::test

#include "reference_test.moc"
