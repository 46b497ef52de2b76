#include "render/passes/view.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace tumble::render {
namespace {

/// The median distance to a sample of the spheres in view.
float focusDistance(const Frustum& frustum, Vec3 eye, std::span<const Sphere> spheres)
{
    constexpr std::size_t kSamples = 256;
    std::vector<float> distances;
    for (std::size_t i = 0; i < spheres.size(); i += spheres.size() / kSamples + 1) {
        if (frustum.touches(spheres[i])) {
            distances.push_back(std::max(glm::distance(eye, spheres[i].center), 0.4f * spheres[i].radius));
        }
    }
    if (distances.empty()) {
        return std::max(4.0f * std::abs(eye.y), 1.0f);
    }
    const auto middle = distances.begin() + static_cast<std::ptrdiff_t>(distances.size() / 2);
    std::nth_element(distances.begin(), middle, distances.end());
    return std::max(*middle, 1e-4f);
}

/// Each holds what casts a shadow into the view, up to a depth.
std::vector<Cascade> fitCascades(const View& view)
{
    constexpr std::array<std::array<float, 4>, 3> kDepths{
        {{1.5f, 8.0f}, {1.2f, 3.0f, 15.0f}, {0.6f, 1.5f, 5.0f, 30.0f}}};
    std::vector<Cascade> cascades;
    for (int i = 0; i < view.preset.cascades; ++i) {
        const float depth = kDepths[view.preset.cascades - 2][i] * view.focus;
        Aabb seen;
        for (const float end : {view.camera.isOrthographic() ? 2.0f * view.focus - depth : 0.0f, depth}) {
            for (const Vec3& corner : view.frustum.cornersAt(end)) {
                seen.add(view.toLight * corner);
            }
        }
        const Vec2 low = glm::max(seen.min, view.casters.min);
        const Vec2 high = glm::min(seen.max, view.casters.max);
        if (low.x >= high.x || low.y >= high.y) {
            continue;
        }
        // The size moves in steps and the centre by whole texels, or shadows' edges would crawl whenever anything
        // moved.
        const float needed = 1.06f * std::max({high.x - low.x, high.y - low.y, 0.3f * view.focus});
        const float side = std::exp2(std::ceil(3.0f * std::log2(needed)) / 3.0f);
        const float texel = side / static_cast<float>(view.preset.shadowSide);
        if (!cascades.empty() && side < 2.8f * cascades.back().half) {
            cascades.pop_back(); // hardly finer than this one
        }
        cascades.push_back({glm::round(0.5f * (low + high) / texel) * texel, 0.5f * side});
    }
    return cascades;
}

} // namespace

Preset Preset::of(Quality quality)
{
    constexpr std::array<Preset, 3> kPresets{
        {{1, 2, 1024, false, 2, 1.0f}, {4, 3, 1536, true, 2, 0.6f}, {4, 4, 2048, true, 1, 0.4f}}};
    return kPresets[static_cast<std::size_t>(quality)];
}

Frustum::Frustum(const Camera& camera, float aspect)
    : eye_(camera.pose.position), toCamera_(glm::mat3_cast(glm::conjugate(camera.pose.rotation))),
      flatDepth_(camera.orthographicDepth),
      slopes_(Vec2(aspect, 1.0f) * std::tan(0.5f * glm::radians(std::clamp(camera.fov, 0.01f, 179.0f)))),
      secants_(camera.isOrthographic() ? Vec2(1.0f) : glm::sqrt(1.0f + slopes_ * slopes_))
{
}

std::array<Vec3, 4> Frustum::cornersAt(float depth) const
{
    const Vec2 half = slopes_ * (flatDepth_ > 0.0f ? flatDepth_ : depth);
    const auto corner = [&](float x, float y) { return eye_ + Vec3(x * half.x, y * half.y, -depth) * toCamera_; };
    return {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
}

View::View(const RenderFrame& frame, const RenderSettings& how, std::span<const Sphere> spheres, Vec2 pixels,
           glm::ivec4 part, bool floatDepth)
    : settings(how), preset(Preset::of(how.quality)), camera(frame.camera), frustum(camera, pixels.x / pixels.y),
      culling(how.frozenCamera.value_or(camera), pixels.x / pixels.y), height(pixels.y), size(part.z, part.w),
      slopes(frustum.slopes() * Vec2(size) / pixels),
      skew(frustum.slopes() * (Vec2(2 * glm::ivec2(part) + size) / pixels - 1.0f)),
      focus(camera.isOrthographic() ? camera.orthographicDepth : focusDistance(frustum, camera.pose.position, spheres)),
      nearPlane(std::min(0.002f * focus, floatDepth ? 0.002f : kInfinity))
{
    const Vec3 toSun = normalizeOr(-frame.light.direction, Vec3(0.0f, 1.0f, 0.0f));
    const Vec3 across = perpendicular(toSun);
    toLight = glm::transpose(Mat3(across, glm::cross(toSun, across), toSun));
    if (frame.light.shadows && frame.light.intensity > 0.0f && settings.mode == ViewMode::Shaded) {
        for (const Sphere& sphere : spheres) {
            if (sphere.radius >= 0.0f) {
                const Vec3 lit = toLight * sphere.center;
                casters.add(Aabb{lit - sphere.radius, lit + sphere.radius});
            }
        }
        cascades = fitCascades(*this);
    }
}

Mat4 View::viewProjection() const
{
    const Mat4 turn = glm::mat4_cast(glm::conjugate(camera.pose.rotation));
    const Vec2 zoom = 1.0f / slopes;
    if (camera.isOrthographic()) {
        const float reach = Camera::kOrthographicReach * focus;
        return Mat4({zoom.x / focus, 0, 0, 0}, {0, zoom.y / focus, 0, 0}, {0, 0, 0.5f / reach, 0},
                    {-skew * zoom, 0.5f, 1}) *
               turn;
    }
    return Mat4({zoom.x, 0, 0, 0}, {0, zoom.y, 0, 0}, {skew * zoom, 0, -1}, {0, 0, nearPlane, 0}) * turn;
}

Vec4 View::areaOf(const Aabb& box, float margin) const
{
    Vec2 low(1.0f);
    Vec2 high(-1.0f);
    const Mat4 toClip = viewProjection();
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 point = box.min + Vec3(corner & 1, (corner >> 1) & 1, corner >> 2) * box.size();
        const Vec4 clip = toClip * Vec4(point - camera.pose.position, 1.0f);
        const bool inFront = camera.isOrthographic() || clip.w > nearPlane;
        low = inFront ? glm::min(low, Vec2(clip) / clip.w) : Vec2(-1.0f);
        high = inFront ? glm::max(high, Vec2(clip) / clip.w) : Vec2(1.0f);
    }
    const Vec2 more = 2.0f * margin / Vec2(size);
    return {glm::max(low - more, -1.0f), glm::min(high + more, 1.0f)};
}

} // namespace tumble::render
