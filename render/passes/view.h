#pragma once

#include "render/frame/render_frame.h"
#include "render/frame/settings.h"

#include <array>
#include <span>

namespace tumble::render {

/// What a level of quality stands for.
struct Preset {
    int samples;
    int cascades;
    int shadowSide;     // texels
    bool fine;          // soft shadows, ambient occlusion and bevels
    int coarseness;     // pixels on a side of a texel of ambient occlusion or fluid
    float allowedError; // of a level of detail, in pixels

    static Preset of(Quality quality);
};

/// Around something that is drawn. With nothing to draw, the radius is negative.
struct Sphere {
    Vec3 center{0.0f};
    float radius = -1.0f;
};

/// What the camera sees: a pyramid with no far plane, or an endless prism.
class Frustum {
public:
    Frustum(const Camera& camera, float aspect);

    bool touches(const Sphere& sphere) const
    {
        const Vec3 seen = toCamera_ * (sphere.center - eye_);
        const Vec2 outside = glm::abs(Vec2(seen)) - slopes_ * (flatDepth_ > 0.0f ? flatDepth_ : -seen.z);
        return sphere.radius >= 0.0f && seen.z <= sphere.radius + Camera::kOrthographicReach * flatDepth_ &&
               outside.x <= sphere.radius * secants_.x && outside.y <= sphere.radius * secants_.y;
    }
    /// Half the picture's width and height at a distance of one.
    Vec2 slopes() const { return slopes_; }
    /// In turn around the picture.
    std::array<Vec3, 4> cornersAt(float depth) const;
    /// Roughly how many heights of the picture a metre spans, where the sphere is nearest.
    float magnification(const Sphere& sphere) const
    {
        const float depth = flatDepth_ > 0.0f ? flatDepth_ : glm::distance(sphere.center, eye_) - sphere.radius;
        return 0.5f / (slopes_.y * std::max(depth, 1e-9f));
    }

private:
    Vec3 eye_;
    Mat3 toCamera_;
    float flatDepth_;
    Vec2 slopes_;
    Vec2 secants_;
};

/// A square of the sun's view that has a shadow map.
struct Cascade {
    Vec2 center;
    float half;
};

/// The camera and the sun, fitted to one frame's contents so that a centimetre and a kilometre draw equally well.
struct View {
    /// `spheres` are around everything that is drawn. `part` is a tile of the picture, with y up.
    View(const RenderFrame& frame, const RenderSettings& how, std::span<const Sphere> spheres, Vec2 pixels,
         glm::ivec4 part, bool floatDepth);

    RenderSettings settings;
    Preset preset;
    Camera camera;
    Frustum frustum;
    Frustum culling; // another while the frustum is frozen
    float height;    // of the whole picture, in pixels
    glm::ivec2 size; // of the tile
    Vec2 slopes;     // likewise
    Vec2 skew;       // the slopes of its middle
    float focus;     // the typical distance to what is in view
    float nearPlane;

    Mat3 toLight;                  // +Z points at the sun
    Aabb casters;                  // in the light's axes
    std::vector<Cascade> cascades; // the finest first

    /// From positions relative to the eye. Depth is reversed.
    Mat4 viewProjection() const;
    /// The part of the picture around a box and so many pixels more: two corners, from −1 to 1.
    Vec4 areaOf(const Aabb& box, float margin) const;
    /// A bit for each cascade that it casts a shadow in.
    unsigned cascadesOf(const Sphere& sphere) const
    {
        const Vec2 lit = toLight * sphere.center;
        unsigned bits = 0;
        for (std::size_t i = 0; i < cascades.size(); ++i) {
            const Vec2 away = glm::abs(lit - cascades[i].center);
            const float reach = std::max(away.x, away.y);
            bits |= reach < cascades[i].half + sphere.radius ? 1U << i : 0U;
            if (reach + sphere.radius < 0.9f * cascades[i].half) {
                break; // the coarser ones are not looked at here
            }
        }
        return bits;
    }
};

} // namespace tumble::render
