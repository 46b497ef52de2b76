#include "render/passes/uniforms.h"

#include "render/passes/sky_image.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace tumble::render {

FrameUniforms::FrameUniforms(const RenderFrame& frame, const View& view, float ratio, float floor)
    : viewProjection(view.viewProjection()), eye(view.camera.pose.position), nearPlane(view.nearPlane),
      slopeX(view.slopes.x), slopeY(view.slopes.y), focus(view.focus),
      sunlight(0.95f * frame.light.intensity * glm::convertSRGBToLinear(frame.light.color)),
      ambient(frame.light.ambient), horizon(ambient * SkyImage::kHorizon), depthFloor(floor),
      zenith(ambient * SkyImage::kZenith), particleRadius(frame.particleRadius), pixels(view.size), skew(view.skew),
      pixelRatio(ratio), particleLag(frame.particleLag),
      tileSide(std::pow(10.0f, std::floor(std::log10(0.45f * focus)))),
      orthographicReach(Camera::kOrthographicReach * view.camera.orthographicDepth), redSpeed(frame.redSpeed),
      redPressure(frame.redPressure), occlusionSlope(0.12f * view.frustum.slopes().y)
{
    const Mat3 axes = glm::mat3_cast(view.camera.pose.rotation);
    right = axes[0];
    up = axes[1];
    forward = -axes[2];

    const float gridLevel = std::log10(frame.gridScale > 0.0f ? frame.gridScale : 0.045f * focus);
    gridUnit = std::pow(10.0f, std::floor(gridLevel));
    gridFade = 1.0f - glm::fract(gridLevel);

    constexpr Vec3 kSand(0.89f, 0.74f, 0.48f);
    constexpr Vec3 kWater(0.12f, 0.6f, 0.8f);
    const bool sand = frame.particles && frame.particles->granular;
    fluidColor = glm::convertSRGBToLinear(frame.fluidColor.value_or(sand ? kSand : kWater));
    // A cup is as blue as a pool, and neither darkens when the eye comes close or dives in.
    const float count = frame.particles ? static_cast<float>(frame.particles->count) : 0.0f;
    fluidSight = 0.16f * std::max(focus, 6.0f * particleRadius * std::cbrt(count));

    for (std::size_t i = 0; i < skylight.size(); ++i) {
        skylight[i] = ambient * SkyImage::get().irradiance[i];
    }
    addShadows(view);
    addLamps(frame.lamps, view);
}

void FrameUniforms::addShadows(const View& view)
{
    const Mat3 axes = glm::transpose(view.toLight);
    sunRight = axes[0];
    sunUp = axes[1];
    toSun = axes[2];
    shadowSide = static_cast<float>(view.preset.shadowSide);
    softness = 0.003f * focus;
    cascadeCount = static_cast<float>(std::max<std::size_t>(view.cascades.size(), 1));
    cascades.fill({0.0f, 0.0f, 1.0f, 0.0f});
    if (view.cascades.empty()) {
        return;
    }
    const Vec3 origin = view.toLight * eye;
    const Aabb range = view.casters.expanded(0.05f * view.casters.size().z + 1e-6f);
    sunDepth = Vec2(1.0f, origin.z - range.min.z) / range.size().z;
    for (std::size_t i = 0; i < cascades.size(); ++i) {
        const std::size_t index = std::min(i, view.cascades.size() - 1);
        const Cascade& cascade = view.cascades[index];
        cascades[i] = {cascade.center - Vec2(origin), 1.0f / cascade.half, static_cast<float>(index)};
    }
}

void FrameUniforms::addLamps(std::vector<Lamp> all, const View& view)
{
    std::erase_if(all, [&](const Lamp& lamp) { return !view.frustum.touches({lamp.position, lamp.range}); });
    std::stable_sort(all.begin(), all.end(), [this](const Lamp& a, const Lamp& b) {
        return glm::distance(a.position, eye) * b.range < glm::distance(b.position, eye) * a.range;
    });
    all.resize(std::min(all.size(), kMostLamps));
    lampCount = static_cast<float>(all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Lamp& lamp = all[i];
        // A spot fades over the outer quarter of its angle, linearly in the cosine.
        const float half = 0.5f * glm::radians(lamp.angle.value_or(0.0f));
        const float scale = lamp.angle ? 1.0f / (std::cos(0.75f * half) - std::cos(half)) : 0.0f;
        lamps[3 * i] = {lamp.position - eye, 1.0f / (lamp.range * lamp.range)};
        lamps[3 * i + 1] = {0.95f * lamp.intensity * glm::convertSRGBToLinear(lamp.color), scale};
        lamps[3 * i + 2] = {lamp.direction, lamp.angle ? -scale * std::cos(half) : 1.0f};
    }
}

} // namespace tumble::render
