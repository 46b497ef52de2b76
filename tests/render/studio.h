#pragma once

#include "render/passes/renderer.h"
#include "tests/support/suite.h"

#include <glm/gtc/matrix_transform.hpp>

#include <QBuffer>

namespace tumble::test {

using namespace render;

inline constexpr Vec3 kRed(1, 0, 0);
inline constexpr Vec3 kGreen(0, 1, 0);
inline constexpr QSize kSize(200, 150);
inline constexpr float kPixelsPerMetre = 7.5f; // at the origin: the camera is 10 m away with a field of 90°

inline RenderFrame frontView()
{
    RenderFrame frame;
    frame.camera = {{Vec3(0, 0, 10)}, 90.0f};
    return frame;
}

inline Instance placed(MeshPtr mesh, Vec3 position, Vec3 scale, Vec3 color = kRed)
{
    return {std::move(mesh), glm::scale(glm::translate(Mat4(1.0f), position), scale), color, {}};
}

inline bool isRed(QRgb pixel)
{
    return qRed(pixel) > 40 && qRed(pixel) > 2 * std::max(qGreen(pixel), qBlue(pixel));
}

inline bool isGreen(QRgb pixel)
{
    return isRed(qRgb(qGreen(pixel), qRed(pixel), qBlue(pixel)));
}

/// The pixel that shows a point of the plane z = 0.
inline QRgb at(const QImage& picture, float x, float y)
{
    return picture.pixel(static_cast<int>(100 + x * kPixelsPerMetre), static_cast<int>(75 - y * kPixelsPerMetre));
}

template <class Test>
int countPixels(const QImage& picture, const Test& test)
{
    const auto* pixels = reinterpret_cast<const QRgb*>(picture.constBits());
    return static_cast<int>(std::count_if(pixels, pixels + qsizetype{picture.width()} * picture.height(), test));
}

inline double meanDifference(const QImage& a, const QImage& b)
{
    const int sum = std::inner_product(a.constBits(), a.constBits() + a.sizeInBytes(), b.constBits(), 0, std::plus(),
                                       [](int x, int y) { return std::abs(x - y); });
    return sum / static_cast<double>(a.sizeInBytes());
}

inline MeshPtr square(bool twoSided)
{
    return flatShadedMesh({{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}, {{0, 1, 2}, {0, 2, 3}}}, twoSided);
}

/// A picture of 16 × 16 pixels.
inline TexturePtr textureOf(const std::function<QRgb(int, int)>& pixel)
{
    QImage image(16, 16, QImage::Format_ARGB32);
    for (int i = 0; i < 256; ++i) {
        image.setPixel(i % 16, i / 16, pixel(i % 16, i / 16));
    }
    QBuffer png;
    image.save(&png, "PNG");
    return std::make_shared<const Texture>(Texture{"test.png", {png.data().begin(), png.data().end()}});
}

inline void addParticles(RenderFrame& frame, const std::vector<Particle>& particles, bool granular = false)
{
    ParticleView view;
    view.count = particles.size();
    view.inMemory = particles;
    view.granular = granular;
    for (const Particle& particle : particles) {
        view.bounds.add(particle.position);
    }
    frame.particles = std::make_shared<const ParticleView>(std::move(view));
    frame.particleRadius = particles.front().radius;
}

/// Touching particles that fill a box, faster to the right and under more pressure lower down.
inline std::vector<Particle> blockOf(Vec3 corner, glm::ivec3 counts, float radius)
{
    std::vector<Particle> particles;
    for (int i = 0; i < counts.x * counts.y * counts.z; ++i) {
        const Vec3 cell(glm::ivec3(i % counts.x, i / counts.x % counts.y, i / counts.x / counts.y));
        const Vec3 share = cell / Vec3(counts);
        particles.push_back(
            {corner + radius * (2.0f * cell + 1.0f), radius, {5.0f * share.x, 0, 0}, 1e4f * (1 - share.y)});
    }
    return particles;
}

/// A box, a metal ball, a mirrored cone and a far pillar on the ground.
inline RenderFrame stillLife()
{
    RenderFrame frame;
    frame.camera = Camera::lookingAt({2.5f, 2.2f, 5.0f}, {0.0f, 0.7f, 0.0f});
    frame.planes.emplace_back();
    frame.instances = {placed(boxMesh(), {-1.4f, 0.6f, 0}, Vec3(1.2f), {0.9f, 0.35f, 0.3f}),
                       placed(sphereMesh(), {0, 0.7f, 0}, Vec3(0.7f), {0.95f, 0.8f, 0.45f}),
                       placed(coneMesh(), {1.5f, 0.7f, 0}, {-0.6f, 1.4f, 0.4f}, {0.2f, 0.55f, 0.9f}),
                       placed(cylinderMesh(), {-6, 2, -20}, {1, 4, 1}, Vec3(0.9f))};
    frame.instances[1].finish = {.metalness = 1.0f, .roughness = 0.15f};
    return frame;
}

/// What the classes that test pictures share. They have one renderer, since compiling its shaders takes the most time.
class Studio : public QObject {
    Q_OBJECT

public:
    /// Before the application goes.
    static void close() { renderer_.reset(); }

protected:
    QImage draw(const RenderFrame& frame, QSize size = kSize, float pixelRatio = 1.0f)
    {
        const Result<FrameStatistics> drawn = renderer_->render(frame, size, pixelRatio, settings_);
        if (!drawn) {
            qFatal("%s", drawn.error().message.c_str());
        }
        statistics_ = *drawn;
        return *renderer_->image();
    }

    QImage draw(std::vector<Instance> instances)
    {
        RenderFrame frame = frontView();
        frame.instances = std::move(instances);
        return draw(frame);
    }

    static inline std::unique_ptr<Renderer> renderer_;
    RenderSettings settings_;
    FrameStatistics statistics_;

private slots:
    void init()
    {
        settings_ = {};
        if (!renderer_) {
            auto made = Renderer::create();
            QVERIFY2(made, made ? "" : made.error().message.c_str());
            renderer_ = std::move(*made);
        }
    }
};

} // namespace tumble::test
