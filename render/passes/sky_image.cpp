#include "render/passes/sky_image.h"

#include <glm/gtc/noise.hpp>

namespace tumble::render {
namespace {

constexpr int kSide = 256;
constexpr int kFirstBlurredSide = 32;

struct Ray {
    Vec3 direction;
    Vec4 light;
};

Vec3 directionOf(int x, int y, int side)
{
    const Vec2 place = (Vec2(x, y) + 0.5f) * (2.0f / static_cast<float>(side)) - 1.0f;
    const float squared = std::min(glm::dot(place, place), 1.0f);
    const Vec2 level = 2.0f * std::sqrt(1.0f - squared) * place;
    return {level.x, 1.0f - 2.0f * squared, level.y};
}

/// Radiance, and cloud cover.
Vec4 skyToward(Vec3 direction)
{
    const float away = 1.0f - std::abs(direction.y);
    const float haze = away * away * away * away * away * away;
    if (direction.y < 0.0f) {
        return {glm::mix(Vec3(0.44f, 0.42f, 0.38f), SkyImage::kHorizon, haze * haze * haze), 0.0f};
    }
    const Vec2 place = Vec2(direction.x, direction.z) / (direction.y + 0.35f);
    const float noise = glm::simplex(1.1f * place) + 0.45f * glm::simplex(2.9f * place + 5.0f);
    const float cloud = 0.9f * glm::smoothstep(-0.1f, 1.1f, noise) * glm::smoothstep(0.0f, 0.2f, direction.y);
    // Paler than the sky that is drawn, or shade would be blue and gold green.
    const Vec3 blue = glm::mix(SkyImage::kZenith, SkyImage::kHorizon, haze);
    return {glm::mix(glm::mix(blue, Vec3(blue.b), 0.4f), Vec3(1.0f), cloud), cloud};
}

/// The mean over a lobe that is as wide as a few texels of a level.
Vec4 blurred(const std::vector<Ray>& rays, Vec3 direction, int side)
{
    const float sharpness = 0.04f * static_cast<float>(side * side);
    Vec4 sum(0.0f);
    float weights = 0.0f;
    for (const Ray& ray : rays) {
        const float root = std::max(1.0f - 0.5f * sharpness * (1.0f - glm::dot(ray.direction, direction)), 0.0f);
        sum += root * root * ray.light;
        weights += root * root;
    }
    return sum / weights;
}

SkyImage bake()
{
    SkyImage sky;
    std::vector<Ray> rays; // evenly over the sphere, along Fibonacci's spiral
    constexpr int kRays = 600;
    for (int i = 0; i < kRays; ++i) {
        const auto n = static_cast<float>(i);
        const float y = 1.0f - (2.0f * n + 1.0f) / kRays;
        const Vec2 level = std::sqrt(1.0f - y * y) * Vec2(std::cos(2.39996f * n), std::sin(2.39996f * n));
        const Vec3 direction(level.x, y, level.y);
        rays.push_back({direction, skyToward(direction)});
        // Ramamoorthi and Hanrahan's convolution (2001), to first order.
        const Vec4 share(0.62f * Vec3(rays.back().light) / float{kRays}, 0.0f);
        sky.irradiance[0] += share;
        for (int axis = 0; axis < 3; ++axis) {
            sky.irradiance[axis + 1] += 2.0f * direction[axis] * share;
        }
    }
    for (int side = kSide; side > 0; side /= 2) {
        QImage level(side, side, QImage::Format_RGBA8888);
        auto* texel = reinterpret_cast<glm::vec<4, std::uint8_t>*>(level.bits());
        for (int i = 0; i < side * side; ++i) {
            const Vec3 direction = directionOf(i % side, i / side, side);
            const Vec4 light = side > kFirstBlurredSide ? skyToward(direction) : blurred(rays, direction, side);
            texel[i] = 255.0f * Vec4(glm::sqrt(0.5f * Vec3(light)), light.a) + 0.5f;
        }
        sky.levels.push_back(level);
    }
    return sky;
}

} // namespace

const SkyImage& SkyImage::get()
{
    static const SkyImage kSky = bake();
    return kSky;
}

} // namespace tumble::render
