#include "render/frame/soft_mesh.h"
#include "tests/render/studio.h"

#include <QBuffer>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QTemporaryDir>

#include <fstream>
#include <random>
#include <set>

namespace tumble::test {

class RendererTest : public Studio {
    Q_OBJECT

private slots:
    void nearHidesFarAndUpIsUpAtAnyScale()
    {
        for (const float unit : {1e-3f, 1.0f, 1e4f}) {
            RenderFrame frame = frontView();
            frame.camera.pose.position *= unit;
            frame.instances = {placed(boxMesh(), unit * Vec3(0, 0, 1), Vec3(2 * unit)),
                               placed(boxMesh(), unit * Vec3(2, 2, -1), unit * Vec3(8, 8, 1), kGreen)};
            const QImage picture = draw(frame);
            QVERIFY(isRed(at(picture, 0, 0)));
            QVERIFY(isGreen(at(picture, 4, 4)));
            QVERIFY(!isGreen(at(picture, 4, -4)) && !isGreen(at(picture, -4, 4)));
        }
    }

    void depthTellsApartAThousandthFromACentimetreToAKilometre()
    {
        RenderFrame frame = frontView();
        frame.camera.pose.position = Vec3(0.0f);
        float across = -0.75f;
        for (const float depth : {0.01f, 1.0f, 30.0f, 1000.0f}) {
            // The farther one is drawn last, so it would win a tie.
            for (const auto& [share, color] : {std::pair{1.0f, kRed}, std::pair{1.001f, kGreen}}) {
                frame.instances.push_back(
                    placed(square(false), share * depth * Vec3(across, 0, -1), Vec3(0.2f * share * depth), color));
            }
            across += 0.5f;
        }
        for (const Quality quality : {Quality::Low, Quality::High}) {
            settings_.quality = quality;
            const QImage picture = draw(frame);
            VERIFY_NEAR(countPixels(picture, isRed), 4 * 30 * 30, 150);
            QCOMPARE(countPixels(picture, isGreen), 0);
        }
    }

    void tilesAddUpToTheWholePicture()
    {
        RenderFrame frame = stillLife();
        for (const float flatDepth : {0.0f, 6.0f}) {
            frame.camera.orthographicDepth = flatDepth;
            const QImage whole = draw(frame);
            const QImage tiled = renderer_->picture(frame, kSize, {}, 80)->image.convertToFormat(whole.format());
            VERIFY_NEAR(meanDifference(whole, tiled), 0, 0.1);
        }
        QCOMPARE(renderer_->picture(frontView(), {16384, 2})->image.size(), QSize(16384, 2));
    }

    void aFloorSeenFromItsEdgeIsALineBehindWhatStandsThere()
    {
        RenderFrame frame = frontView();
        frame.camera.orthographicDepth = 10.0f;
        frame.planes = {{.pose = {Vec3(0, -2, 0)}, .color = kGreen, .texture = {}}};
        frame.instances = {placed(boxMesh(), Vec3(0, -2, -3), Vec3(2.0f))};
        const QImage picture = draw(frame);
        for (const float x : {-13.0f, 13.0f}) {
            QVERIFY(isGreen(at(picture, x, -2)) && !isGreen(at(picture, x, -1.5f)) && !isGreen(at(picture, x, -2.5f)));
        }
        QVERIFY(isRed(at(picture, 0, -2)));
    }

    void sphereCoversItsOutline()
    {
        const float radius = 10.0f * std::tan(std::asin(0.5f)) * kPixelsPerMetre;
        const int covered = countPixels(draw({placed(sphereMesh(), Vec3(0.0f), Vec3(5.0f))}), isRed);
        VERIFY_NEAR(covered / (kPi * radius * radius), 1.0, 0.04);
    }

    void stretchedAndMirroredLooksAsIfModelledSo()
    {
        const Vec3 stretch(-6, 2, 3);
        Mesh egg = *sphereMesh();
        egg.coarser = nullptr;
        const QImage scaled = draw({placed(std::make_shared<Mesh>(egg), Vec3(0.0f), stretch)});
        for (Vertex& vertex : egg.vertices) {
            vertex = {vertex.position * glm::abs(stretch), glm::normalize(vertex.normal / glm::abs(stretch)), {}};
        }
        egg.bounds = {-glm::abs(stretch), glm::abs(stretch)};
        QVERIFY(countPixels(scaled, isRed) > 2000);
        VERIFY_NEAR(meanDifference(scaled, draw({placed(std::make_shared<Mesh>(egg), Vec3(0.0f), Vec3(1.0f))})), 0,
                    0.05);
    }

    void backFacesShowOnlyOnTwoSidedMeshes()
    {
        const Vec3 turnedAway(-2, 2, -2);
        QVERIFY(!isRed(at(draw({placed(square(false), Vec3(0.0f), turnedAway)}), 0, 0)));
        QCOMPARE(at(draw({placed(square(true), Vec3(0.0f), turnedAway)}), 0, 0),
                 at(draw({placed(square(false), Vec3(0.0f), Vec3(2.0f))}), 0, 0));
    }

    void fleetingMeshesShowTheirNewestShapeAsTheyComeAndGo()
    {
        // Strips of so many squares of 2 m, to the right from x = −8, which face away.
        const auto strip = [](std::uint32_t squares, float y, Vec3 color) {
            std::vector<Vec3> points;
            std::vector<TriangleMesh::Triangle> triangles;
            for (std::uint32_t i = 0; i <= 2 * squares; i += 2) {
                points.insert(points.end(), {{i - 8.0f, y - 1, 0}, {i - 8.0f, y + 1, 0}});
                triangles.insert(triangles.end(), {{i, i + 1, i + 2}, {i + 1, i + 3, i + 2}});
            }
            triangles.resize(2 * squares);
            return placed(sheetMesh(points, std::vector<Vec2>(points.size()), triangles), Vec3(0.0f), Vec3(1.0f),
                          color);
        };
        const Instance kept = strip(4, -4, kGreen);
        for (const std::uint32_t squares : {1, 8, 0, 2}) {
            const QImage picture = draw(squares > 0 ? std::vector{strip(squares, 4, kRed), kept} : std::vector{kept});
            VERIFY_NEAR(countPixels(picture, isRed), 225.0 * squares, 30.0 * squares);
            VERIFY_NEAR(countPixels(picture, isGreen), 900, 120);
        }
    }

    void selectionIsOutlinedEvenWhenHidden()
    {
        std::vector instances{placed(square(false), Vec3(0.0f), Vec3(4.0f)),
                              placed(square(false), {0, 0, 1}, Vec3(50.0f), kGreen)};
        const auto isOrange = [](QRgb pixel) { return qRed(pixel) > 200 && qBlue(pixel) < 100; };
        QCOMPARE(countPixels(draw(instances), isOrange), 0);
        instances[0].selected = true;
        const QImage picture = draw(instances);
        QVERIFY(isOrange(at(picture, 4.2f, 0)) && isOrange(at(picture, 0, -4.2f)));
        QVERIFY(isGreen(at(picture, 3.5f, 0)) && isGreen(at(picture, 5, 0)));
    }

    void edgesAreSmoothed()
    {
        RenderFrame frame = frontView();
        frame.instances = {placed(square(false), Vec3(0.0f), Vec3(50.0f), Vec3(0.0f)),
                           placed(square(false), Vec3(0, 0, 1), Vec3(3.0f))};
        frame.instances[1].transform = glm::rotate(frame.instances[1].transform, 0.3f, Vec3(0, 0, 1));
        frame.light.intensity = 0.0f;
        const QImage picture = draw(frame);
        const int full = qRed(at(picture, 0, 0));
        QVERIFY(countPixels(picture, [=](QRgb p) { return qRed(p) > 0.2 * full && qRed(p) < 0.8 * full; }) > 100);
    }

    void sunCastsAShadowFromOutsideTheView()
    {
        RenderFrame frame;
        frame.camera = Camera::lookingAt({0, 10, 0}, Vec3(0.0f), 90.0f);
        frame.light.direction = {1, -10, 0};
        frame.planes.emplace_back();
        frame.instances = {placed(boxMesh(), {0, 40, 0}, Vec3(3.0f))};
        const QImage picture = draw(frame);
        QCOMPARE(statistics_.culled, 1);
        QVERIFY(qGray(at(picture, 4, 0)) < 0.75 * qGray(at(picture, -4, 0)));
        VERIFY_NEAR(qGray(at(picture, 4, 4)), qGray(at(picture, -4, 4)), 12);
    }

    void groundHidesWhatIsUnderItAndEndsAtTheHorizon()
    {
        RenderFrame frame = frontView();
        frame.planes.push_back({{Vec3(0, -3, 0)}, kGreen, {}});
        frame.instances = {placed(square(false), {0, -3, 0}, Vec3(2.0f))};
        const QImage picture = draw(frame);
        QVERIFY(isRed(at(picture, 0, -2.7f)));
        QVERIFY(isGreen(at(picture, 0, -3.3f)));
        QVERIFY(!isGreen(at(picture, 5, 0.2f)));
    }

    void textureIsUprightAndADamagedOneWarnsOnce()
    {
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(Qt::green);
        for (int i = 0; i < 16; ++i) {
            image.setPixel(i % 4, i / 4, qRgb(255, 0, 0));
        }
        QBuffer png;
        QVERIFY(image.save(&png, "PNG"));
        Texture texture{"crate.png", {png.data().begin(), png.data().end()}};
        Instance crate = placed(boxMesh(), Vec3(0.0f), {8, 8, 0.1f}, Vec3(1.0f));
        crate.texture = std::make_shared<Texture>(texture);
        const QImage picture = draw({crate});
        QVERIFY(isRed(at(picture, -2, 2)) && isGreen(at(picture, 2, 2)) && isGreen(at(picture, -2, -2)));
        QVERIFY(renderer_->takeWarnings().empty());

        texture.bytes.resize(30);
        crate.texture = std::make_shared<Texture>(texture);
        draw({crate});
        const QImage checkered = draw({crate});
        QVERIFY(std::abs(qRed(at(checkered, 0.5f, 0.5f)) - qRed(at(checkered, 1.5f, 0.5f))) > 100);
        const std::vector<std::string> warnings = renderer_->takeWarnings();
        QCOMPARE(warnings.size(), 1U);
        QVERIFY(warnings[0].starts_with("crate.png"));
    }

    void aPhotographIsUprightAndAnUnknownFormatSaysWhatToDo()
    {
        const QTemporaryDir folder;
        const auto drawWith = [&](const QString& name) {
            Instance crate = placed(boxMesh(), Vec3(0.0f), {8, 8, 0.1f}, Vec3(1.0f));
            crate.texture = std::make_shared<Texture>(Texture{folder.filePath(name).toStdString(), {}});
            return draw({crate});
        };
        QImage image(32, 32, QImage::Format_RGB32);
        image.fill(Qt::green);
        std::fill_n(reinterpret_cast<QRgb*>(image.bits()), 32 * 16, qRgb(255, 0, 0));
        QBuffer jpeg;
        QVERIFY(image.save(&jpeg, "JPEG"));
        // An Exif segment with one entry: orientation 3, which is a half turn.
        jpeg.buffer().insert(2, QByteArray::fromHex("ffe1 0022 457869660000 4d4d002a00000008 0001"
                                                    "0112 0003 00000001 00030000 00000000"));
        std::ofstream(folder.filePath("photo.jpg").toStdString()) << jpeg.data().toStdString();
        const QImage upright = drawWith("photo.jpg");
        QVERIFY(isGreen(at(upright, 0, 2)) && isRed(at(upright, 0, -2)));

        std::ofstream(folder.filePath("wood.exr").toStdString()) << "v/1 and so on";
        drawWith("wood.exr");
        QVERIFY(renderer_->takeWarnings().at(0).find("PNG or JPEG") != std::string::npos);
    }

    void linesHaveTheirWidthAndMayIgnoreDepth()
    {
        RenderFrame frame = frontView();
        frame.instances = {placed(boxMesh(), {0, 0, 1}, {4, 12, 1}, kGreen)};
        frame.lines = {{{-5, 2, 0}, {5, 2, 0}, Vec4(kRed, 1), 3.0f, false},
                       {{-5, -2, 0}, {5, -2, 0}, Vec4(kRed, 1), 3.0f, true}};
        const QImage picture = draw(frame);
        QVERIFY(isGreen(at(picture, 0, 2)) && isRed(at(picture, 4, 2)) && isRed(at(picture, 0, -2)));

        frame = frontView();
        frame.points = {{Vec3(0.0f), Vec4(kRed, 1), 20.0f}};
        VERIFY_NEAR(countPixels(draw(frame, kSize * 2, 2.0f), isRed), kPi * 20 * 20, 60);
        frame.points.clear();
        frame.lines = {{{0, -1, 0}, {0, -1, 30}, Vec4(kRed, 1), 4.0f}}; // passes under the camera
        QVERIFY(isRed(at(draw(frame), 0, -9)) && !isRed(at(draw(frame), 0, 1)));
    }

    void spheresLagAlongTheirVelocityAndShowSpeedOrPressure()
    {
        std::vector<Particle> drops(ParticleView::kRowLength + 1, {{-5, 0, 0}, 1.0f, Vec3(0.0f), 2000.0f});
        drops.back() = {{8, 0, 0}, 1.0f, {100, 0, 0}, 0.0f};
        RenderFrame frame = frontView();
        frame.instances = {placed(square(false), {0, 0, -3}, Vec3(50.0f), kGreen)};
        addParticles(frame, drops);
        frame.particleLag = 0.04f;
        frame.redSpeed = 100.0f;
        frame.redPressure = 2000.0f;
        for (const FluidLook look : {FluidLook::Speed, FluidLook::Pressure}) {
            settings_.fluid = look;
            const QImage picture = draw(frame);
            const float hot = look == FluidLook::Speed ? 4.0f : -5.0f;
            const QRgb cold = at(picture, -1.0f - hot, 0);
            QVERIFY(isRed(at(picture, hot, 0)) && qBlue(cold) > 2 * qRed(cold));
            QVERIFY(isGreen(at(picture, 8, 0)));
        }
    }

    void aGrainCastsARoundShadow()
    {
        RenderFrame frame;
        frame.camera = Camera::lookingAt({0, 10, 0}, Vec3(0.0f), 90.0f);
        frame.light.direction = {1, -20, 0};
        frame.planes.emplace_back();
        const QImage lit = draw(frame);
        addParticles(frame, {{{0, 20, 0}, 2.5f, Vec3(0.0f), 1.0f}}, true);
        const QImage picture = draw(frame);
        // It is drawn 1.2 times its radius, and the sun puts its shadow 1 m aside.
        for (int degrees = 0; degrees < 360; degrees += 30) {
            const Vec2 way(std::cos(glm::radians<float>(degrees)), std::sin(glm::radians<float>(degrees)));
            const auto light = [&](float radius) {
                const Vec2 place = Vec2(1, 0) + radius * way;
                return 1.0 * qGray(at(picture, place.x, place.y)) / qGray(at(lit, place.x, place.y));
            };
            QVERIFY(light(2.6f) < 0.8);
            QVERIFY(light(3.4f) > 0.95);
        }
    }

    void costDoesNotGrowWithTheCount()
    {
        const MeshPtr box = boxMesh();
        std::mt19937 random(1);
        std::uniform_real_distribution<float> within(-4.0f, 4.0f);
        std::set<int> drawCalls;
        settings_.quality = Quality::Low;
        for (const int count : {10, 3000}) {
            RenderFrame frame = frontView();
            frame.light.shadows = false;
            for (int i = 0; i < 2 * count; ++i) {
                const Vec3 position{within(random), within(random), i < count ? 0.0f : 30.0f};
                frame.instances.push_back(placed(box, position, Vec3(0.1f)));
            }
            draw(frame);
            QCOMPARE(statistics_.visible, count);
            QCOMPARE(statistics_.culled, count);
            QCOMPARE(statistics_.triangles, 12 * count + 1); // and the sky
            QCOMPARE(statistics_.uniformUploads, 2);
            drawCalls.insert(statistics_.drawCalls);
        }
        QCOMPARE(drawCalls, std::set{2});
    }

    void badSizesAndInstancesDoNoHarm()
    {
        const Instance good = placed(boxMesh(), Vec3(0.0f), Vec3(2.0f));
        const QImage expected = draw({good});
        QVERIFY(!renderer_->render(frontView(), {0, 10}));
        QVERIFY(!renderer_->render(frontView(), {1000000, 10}));
        QCOMPARE(draw(frontView(), {1, 333}).size(), QSize(1, 333));
        QCOMPARE(draw({{},
                       placed(makeMesh({}, {}), Vec3(0.0f), Vec3(1.0f)),
                       good,
                       placed(boxMesh(), Vec3(std::nanf("")), Vec3(1.0f))}),
                 expected);
    }

    void blitCopiesThePictureIntoAnotherContext()
    {
        const QImage expected = draw({placed(coneMesh(), {2, 1, 0}, Vec3(4.0f))});
        QOffscreenSurface surface;
        surface.create();
        QOpenGLContext context;
        context.setShareContext(QOpenGLContext::globalShareContext());
        QVERIFY(context.create() && context.makeCurrent(&surface));
        const QOpenGLFramebufferObject window(kSize);
        renderer_->blit(window.handle());
        QCOMPARE(window.toImage().convertToFormat(expected.format()), expected);
    }
};

TUMBLE_TEST(RendererTest)

} // namespace tumble::test

#include "renderer_test.moc"
