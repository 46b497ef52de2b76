#pragma once

#include "render/frame/render_frame.h"

#include <array>
#include <span>

namespace tumble::render {

/// What the camera sees: a pyramid with no far plane, or an endless prism.
class Frustum {
public:
    Frustum(const Camera& camera, float aspect);

    bool touches(const Aabb& box) const;
    /// Half the picture's width and height at a distance of one.
    Vec2 slopes() const { return slopes_; }

private:
    Vec3 eye_;
    Vec2 slopes_;
    std::array<Vec4, 5> sides_; // an inward normal, and how far inside the eye is
};

/// The part of the world that the shadow map covers.
struct ShadowVolume {
    Mat3 toLight{1.0f}; // +Z points at the sun
    Aabb box;           // in the light's axes; empty when nothing casts a shadow

    bool touches(const Aabb& worldBox) const { return box.overlaps(worldBox.transformed(toLight, Vec3(0.0f))); }
    /// To OpenGL's clip space.
    Mat4 matrix() const;
};

/// The camera and the sun, fitted to one frame's contents so that a centimetre and a kilometre draw equally well.
struct View {
    static constexpr int kShadowMapSize = 2048;

    /// `boxes` are around everything that is drawn, in world space.
    View(const RenderFrame& frame, std::span<const Aabb> boxes, Vec2 pixels);

    Camera camera;
    Vec2 size; // pixels
    Frustum frustum;
    float focus = 1.0f; // the typical distance to what is in view
    float nearPlane = 0.01f;
    Vec3 toSun;
    ShadowVolume shadow;

    Mat4 viewProjection() const;
    /// Roughly how many pixels a length spans at a place.
    float pixelsAcross(float length, Vec3 place) const;
};

} // namespace tumble::render
