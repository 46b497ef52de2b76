#pragma once

#include "core/base/particle.h"
#include "render/frame/camera.h"
#include "render/frame/mesh.h"

#include <optional>
#include <vector>

namespace tumble::render {

// Colours are sRGB, from 0 to 1.

struct Light {
    Vec3 direction{0.45f, -0.75f, -0.5f}; // the way that the sun's light travels; any length
    Vec3 color{1.0f, 0.97f, 0.92f};
    float intensity = 1.0f;
    float ambient = 1.0f; // scales the light from the sky
    bool shadows = true;
};

/// A point light, or with an angle a spot. It casts no shadow.
struct Lamp {
    Vec3 position{0.0f};
    Vec3 color{1.0f};
    float intensity = 1.0f; // 1 is as bright as the default sun, at a quarter of the range
    float range = 10.0f;
    Vec3 direction{0.0f, -1.0f, 0.0f};
    std::optional<float> angle{}; // degrees, the beam's full width
};

/// A surface's pictures but for its colour, with their meanings in glTF. Instances batch only when they share them.
struct SurfaceMaps {
    TexturePtr normal{};
    TexturePtr metalRough{}; // blue multiplies metalness, and green roughness
    TexturePtr glow{};
    TexturePtr occlusion{}; // red
    float normalScale = 1.0f;
    float cutoff = 0.0f; // the surface has holes where its texture's alpha is less
    bool blends = false; // its texture's alpha multiplies its opacity

    bool operator==(const SurfaceMaps&) const = default;
};

using MapsPtr = std::shared_ptr<const SurfaceMaps>;

/// How a surface takes light.
struct Finish {
    float metalness = 0.0f;
    float roughness = 0.5f;
    float opacity = 1.0f;
    Vec3 glow{0.0f}; // linear
    MapsPtr maps{};

    bool isSeenThrough() const { return opacity < 1.0f || (maps && maps->blends); }
};

struct Instance {
    MeshPtr mesh{};
    Mat4 transform{1.0f}; // may scale unevenly, shear and mirror
    Vec3 color{0.8f};     // multiplies the texture
    TexturePtr texture{};
    Finish finish{};
    bool isStatic = false; // it seldom moves, so it may be merged with its neighbours
    bool selected = false;
    bool hovered = false; // a fainter outline
};

/// The endless plane y = 0 of a pose, seen from above only.
struct GroundPlane {
    Pose pose;
    Vec3 color{0.79f, 0.77f, 0.73f};
    TexturePtr texture;               // repeats every metre; without one the plane has faint tiles
    Finish finish{.roughness = 0.8f}; // a plane is never seen through
    bool selected = false;
};

struct Line {
    Vec3 from{0.0f};
    Vec3 to{0.0f};
    Vec4 color{1.0f};
    float width = 1.5f; // in logical pixels
    bool onTop = false; // drawn with no depth test
};

struct Point {
    Vec3 position{0.0f};
    Vec4 color{1.0f};
    float size = 6.0f; // in logical pixels
    bool onTop = false;
};

/// All that one picture shows.
struct RenderFrame {
    Camera camera;
    Light light;
    std::vector<Lamp> lamps;
    std::vector<Instance> instances;
    std::vector<GroundPlane> planes;
    std::vector<Line> lines;
    std::vector<Point> points;
    bool grid = false; // on the world's y = 0, or in a level orthographic picture on the upright plane that faces it
    float gridScale = 0.0f; // m; the grid's lines are the powers of ten around this. Zero: to suit what is in view

    ParticleViewPtr particles;
    /// Seconds by which the picture is behind the particles' step; they are drawn that far back along their velocity.
    float particleLag = 0.0f;
    float particleRadius = 0.025f;  // m
    std::optional<Vec3> fluidColor; // none: that of water or sand
    // The tops of the scales of colours.
    float redSpeed = 5.0f;         // m/s
    float redPressure = 10'000.0f; // Pa
};

} // namespace tumble::render
