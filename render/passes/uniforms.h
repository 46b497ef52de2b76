#pragma once

#include "render/passes/view.h"

namespace tumble::render {

/// The block that all shaders share. frame.glsl describes it.
struct FrameUniforms {
    static constexpr std::size_t kMostLamps = 16;

    FrameUniforms(const RenderFrame& frame, const View& view, float ratio, float floor);

    Mat4 viewProjection;
    Vec3 eye;
    float nearPlane;
    Vec3 right;
    float slopeX;
    Vec3 up;
    float slopeY;
    Vec3 forward;
    float focus;
    Vec3 toSun;
    float shadowSide;
    Vec3 sunRight;
    float cascadeCount;
    Vec3 sunUp;
    float softness;
    Vec3 sunlight;
    float ambient;
    Vec3 horizon;
    float depthFloor;
    Vec3 zenith;
    float lampCount = 0.0f;
    Vec3 fluidColor;
    float particleRadius;
    Vec2 pixels;
    Vec2 skew;
    Vec2 sunDepth{0.0f};
    float pixelRatio;
    float particleLag;
    float tileSide; // the power of ten that suits the scene: a metre in a room-sized one
    float gridUnit;
    float gridFade;
    float orthographicReach;
    float redSpeed;
    float redPressure;
    float occlusionSlope;
    float fluidSight = 0.0f;
    alignas(16) std::array<Vec4, 4> cascades{};
    std::array<Vec4, 4> skylight{};
    std::array<Vec4, 3 * kMostLamps> lamps{};

private:
    void addShadows(const View& view);
    void addLamps(std::vector<Lamp> all, const View& view);
};

} // namespace tumble::render
