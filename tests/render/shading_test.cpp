#include "tests/render/studio.h"

namespace tumble::test {
namespace {

/// It gives off its own light and takes none.
Instance glowing(Instance instance, Vec3 light)
{
    instance.color = Vec3(0.0f);
    instance.finish.metalness = 1.0f;
    instance.finish.roughness = 1.0f;
    instance.finish.glow = light;
    return instance;
}

RenderFrame whiteWallAtNight()
{
    RenderFrame frame = frontView();
    frame.light = {.direction = {0, 0, -1}, .color = Vec3(1.0f), .intensity = 0.0f, .ambient = 0.0f};
    frame.instances = {placed(square(false), Vec3(0.0f), Vec3(50.0f), Vec3(1.0f))};
    frame.instances[0].finish.roughness = 1.0f;
    return frame;
}

/// Undoes sRGB, and the 0.02 that tone mapping takes off what is neither dark nor bright.
double lightOf(QRgb pixel)
{
    return std::pow((qGreen(pixel) / 255.0 + 0.055) / 1.055, 2.4) + 0.02;
}

} // namespace

class ShadingTest : public Studio {
    Q_OBJECT

private slots:
    void lightFollowsLambertsLawAndBrightLightRollsOff()
    {
        RenderFrame frame = whiteWallAtNight();
        frame.light.intensity = 0.6f;
        const double head = lightOf(at(draw(frame), 0, 0));
        frame.light.direction = {std::sqrt(3.0f), 0, -1};
        VERIFY_NEAR(lightOf(at(draw(frame), 0, 0)) / head, 0.5, 0.02);
        frame.light.intensity = 2.2f;
        const int bright = qGreen(at(draw(frame), 0, 0));
        frame.light.intensity = 4.4f;
        const int brighter = qGreen(at(draw(frame), 0, 0));
        QVERIFY(bright + 5 < brighter && brighter < 255);
    }

    void aLampFollowsTheInverseSquareAndASpotHasItsAngle()
    {
        RenderFrame frame = whiteWallAtNight();
        frame.lamps = {{.position = {0, 0, 2}, .intensity = 0.02f, .range = 40.0f}};
        const double close = lightOf(at(draw(frame), 0, 0));
        VERIFY_NEAR(close, 0.95 * 0.02 * 25, 0.02);
        frame.lamps[0].position.z = 4;
        VERIFY_NEAR(lightOf(at(draw(frame), 0, 0)) / close, 0.25, 0.02);
        frame.lamps = {{{0, 0, 4}, Vec3(1.0f), 1.0f, 40.0f, {0, 0, -1}, 90.0f}};
        const QImage picture = draw(frame);
        QVERIFY(qGray(at(picture, 3, 0)) > 200 && qGray(at(picture, 4.2f, 0)) == 0);
    }

    void aSmoothMetalMirrorsTheSkyAboveAndTheGroundBelow()
    {
        RenderFrame frame = frontView();
        frame.light.intensity = 0.0f;
        frame.instances = {placed(sphereMesh(), Vec3(0.0f), Vec3(5.0f), Vec3(1.0f))};
        frame.instances[0].finish = {.metalness = 1.0f, .roughness = 0.0f};
        const QImage picture = draw(frame);
        QVERIFY(qBlue(at(picture, 0.3f, 3)) > 190 && qBlue(at(picture, 0.3f, 3)) > qRed(at(picture, 0.3f, 3)));
        QVERIFY(qBlue(at(picture, 0.3f, -3)) < 175 && qBlue(at(picture, 0.3f, -3)) <= qRed(at(picture, 0.3f, -3)));
    }

    void aNormalMapLeansRedToTheRightAndGreenUpEvenWhenMirrored()
    {
        RenderFrame frame = whiteWallAtNight();
        frame.light.intensity = 0.6f;
        const auto isLit = [&](QRgb bump, float width, Vec3 toSun) {
            frame.instances = {placed(boxMesh(), Vec3(0.0f), {width, 8, 0.1f}, Vec3(1.0f))};
            frame.instances[0].finish.maps =
                std::make_shared<SurfaceMaps>(SurfaceMaps{.normal = textureOf([=](int, int) { return bump; })});
            frame.light.direction = -toSun;
            return qGray(at(draw(frame), 0, 0)) > 100;
        };
        QVERIFY(isLit(qRgb(218, 128, 218), 8, {1, 0, 0.5f}) && !isLit(qRgb(218, 128, 218), 8, {-1, 0, 0.5f}));
        QVERIFY(isLit(qRgb(128, 218, 218), 8, {0, 1, 0.5f}) && !isLit(qRgb(128, 218, 218), 8, {0, -1, 0.5f}));
        QVERIFY(isLit(qRgb(218, 128, 218), -8, {-1, 0, 0.5f}) && isLit(qRgb(128, 218, 218), -8, {0, 1, 0.5f}));
    }

    void aFineTextureBlendsInsteadOfFlickering()
    {
        Instance crate = placed(boxMesh(), Vec3(0.0f), {0.7f, 0.7f, 0.1f}, Vec3(1.0f));
        crate.texture = textureOf([](int x, int y) { return (x + y) % 2 == 0 ? qRgb(255, 0, 0) : qRgb(0, 255, 0); });
        const QImage picture = draw({crate});
        QCOMPARE(countPixels(picture, isRed) + countPixels(picture, isGreen), 0);
    }

    void aCutoffMakesHoles()
    {
        Instance fence = placed(boxMesh(), Vec3(0.0f), {8, 8, 0.1f});
        fence.texture = textureOf([](int x, int) { return qRgba(255, 255, 255, x < 8 ? 255 : 100); });
        QVERIFY(isRed(at(draw({fence}), 2, 0)));
        fence.finish.maps = std::make_shared<SurfaceMaps>(SurfaceMaps{.cutoff = 0.5f});
        const QImage picture = draw({fence, placed(square(false), {0, 0, -1}, Vec3(9.0f), kGreen)});
        QVERIFY(isRed(at(picture, -2, 0)) && isGreen(at(picture, 2, 0)));
    }

    void aFloorWithMapsButNoNormalsIsLitAsWithout()
    {
        RenderFrame frame = stillLife();
        frame.planes[0].texture = textureOf([](int, int) { return qRgb(200, 200, 200); });
        const QImage plain = draw(frame);
        frame.planes[0].finish.maps = std::make_shared<SurfaceMaps>(SurfaceMaps{.cutoff = 0.5f});
        QCOMPARE(draw(frame), plain);
    }

    void aCornerGetsLessOfTheSky()
    {
        RenderFrame frame = frontView();
        frame.light.intensity = 0.0f;
        frame.instances = {placed(square(false), Vec3(0.0f), Vec3(50.0f), Vec3(1.0f)),
                           placed(boxMesh(), {-4, 0, 0.3f}, {8, 30, 0.6f}, Vec3(1.0f))};
        const auto shade = [&] {
            const QImage picture = draw(frame);
            return qGray(at(picture, 2, 0)) - qGray(at(picture, 0.15f, 0));
        };
        QVERIFY(shade() > 10);
        settings_.quality = Quality::Low;
        VERIFY_NEAR(shade(), 0, 1);
    }

    void shadowsAreCastNearAndFarAtOnce()
    {
        RenderFrame frame = frontView();
        frame.light.direction = {1, 0, -1};
        // Three scenes that look alike, each five times as far as the last: a tile half as far again from its wall.
        float height = -6.0f;
        for (const float scale : {1.0f, 5.0f, 25.0f}) {
            const auto scaled = [&](Vec3 place) { return Vec3(0, 0, 10) + scale * (place - Vec3(0, 0, 10)); };
            frame.instances.push_back(placed(square(false), scaled({0, height, 0}), scale * Vec3(6, 2, 1), Vec3(1.0f)));
            frame.instances.push_back(placed(square(false), scaled({0, height, 2}), Vec3(scale)));
            height += 6.0f;
        }
        const QImage picture = draw(frame);
        for (const float y : {-6.0f, 0.0f, 6.0f}) {
            QVERIFY(qGray(at(picture, 2.2f, y)) < 0.85 * qGray(at(picture, 4.5f, y)));
        }
    }

    void glassIsLayeredFromBackToFrontInAnyOrder()
    {
        RenderFrame frame = whiteWallAtNight();
        for (const auto& [z, color] : {std::pair{2.0f, kRed}, std::pair{1.0f, kGreen}}) {
            frame.instances.push_back(glowing(placed(boxMesh(), {0, 0, z}, {4, 4, 0.1f}), 0.7f * color));
            frame.instances.back().finish.opacity = 0.5f;
        }
        const QImage picture = draw(frame);
        VERIFY_NEAR(qRed(at(picture, 0, 0)), 218 / 2.0, 3); // 0.7 is 218 in sRGB
        VERIFY_NEAR(qGreen(at(picture, 0, 0)), 218 / 4.0, 3);
        std::swap(frame.instances[1], frame.instances[2]);
        QCOMPARE(draw(frame), picture);
    }

    void waterAbsorbsWithDepthAndShowsThroughGlassButNotThroughAWall()
    {
        RenderFrame frame = frontView();
        frame.instances = {placed(square(false), {0, 0, -4}, Vec3(50.0f), Vec3(1.0f))};
        std::vector<Particle> water = blockOf({-6, -2, -0.5f}, {10, 10, 1}, 0.2f);
        std::ranges::copy(blockOf({2, -2, -3}, {10, 10, 8}, 0.2f), std::back_inserter(water));
        frame.redSpeed = 100.0f;
        addParticles(frame, water);
        const QImage open = draw(frame);
        QVERIFY(qRed(at(open, 0, 0)) > qRed(at(open, -4, 0)) + 20 && qRed(at(open, -4, 0)) > qRed(at(open, 4, 0)) + 20);
        QVERIFY(qBlue(at(open, 4, 0)) > qRed(at(open, 4, 0)) + 60);

        frame.instances.push_back(placed(boxMesh(), {0, 0, 0.3f}, {20, 8, 0.1f}));
        QVERIFY(isRed(at(draw(frame), 4, 0)));
        frame.instances.back().finish.opacity = 0.15f;
        const QRgb tinted = at(draw(frame), 4, 0);
        QVERIFY(qBlue(tinted) > qRed(tinted) && qRed(tinted) > qRed(at(open, 4, 0)));
    }

    void anEyeUnderWaterSeesWhatIsNearby()
    {
        RenderFrame frame = frontView();
        frame.camera.pose.position = Vec3(0.0f);
        frame.instances = {glowing(placed(square(false), {0, 0, -0.6f}, Vec3(0.3f)), kGreen)};
        const int inAir = countPixels(draw(frame), isGreen);
        addParticles(frame, blockOf(Vec3(-1.0f), glm::ivec3(20), 0.05f));
        const auto isSeaGreen = [](QRgb pixel) { return qGreen(pixel) + 20 > qBlue(pixel); };
        VERIFY_NEAR(countPixels(draw(frame), isSeaGreen), inAir, 0.05 * inAir);
    }

    void aBallOfWaterBendsWhatIsBehindIt()
    {
        RenderFrame frame = frontView();
        frame.instances = {glowing(placed(square(false), {0, 0, -4}, Vec3(50.0f)), kGreen),
                           glowing(placed(square(false), {-48, 0, -3.9f}, Vec3(50.0f)), kRed)};
        const auto redInRow = [&] { return countPixels(draw(frame, 2 * kSize).copy(0, 150, 400, 1), isRed); };
        const int straight = redInRow();
        std::vector<Particle> ball = blockOf(Vec3(-3.0f), glm::ivec3(15), 0.2f);
        std::erase_if(ball, [](const Particle& one) { return glm::length(one.position) > 3.0f; });
        addParticles(frame, ball);
        frame.fluidColor = Vec3(1.0f, 0.97f, 0.97f);
        frame.light = {.intensity = 0.0f, .ambient = 0.0f};
        QVERIFY(redInRow() > straight + 1); // it magnifies
    }

    void viewModesShowNormalsLayersAndEdges()
    {
        const MeshPtr sheet = square(false);
        const std::vector layers{placed(sheet, Vec3(0.0f), Vec3(6.0f)), placed(sheet, {0, 0, -1}, Vec3(2.0f))};
        settings_.mode = ViewMode::Normals;
        const QRgb facing = at(draw(layers), 0, 0);
        VERIFY_NEAR(Vec3(qRed(facing), qGreen(facing), qBlue(facing)), Vec3(127.5f, 127.5f, 255), 1);
        settings_.mode = ViewMode::Overdraw;
        const QImage counted = draw(layers);
        QVERIFY(qRed(at(counted, 4, 1)) > 0 && qRed(at(counted, 1, 0)) == 2 * qRed(at(counted, 4, 1)));
        settings_.mode = ViewMode::Wireframe;
        QVERIFY(!isRed(at(draw(layers), 4, 1)));
        QVERIFY(countPixels(draw(layers), isRed) > 200);
    }
};

TUMBLE_TEST(ShadingTest)

} // namespace tumble::test

#include "shading_test.moc"
