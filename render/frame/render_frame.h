#pragma once

#include "core/base/particle.h"
#include "render/frame/camera.h"
#include "render/frame/mesh.h"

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

struct Instance {
    MeshPtr mesh;
    Mat4 transform{1.0f}; // may scale unevenly, shear and mirror
    Vec3 color{0.8f};     // multiplies the texture
    TexturePtr texture;
    bool selected = false;
    bool hovered = false; // a fainter outline
};

/// The endless plane y = 0 of a pose, seen from above only.
struct GroundPlane {
    Pose pose;
    Vec3 color{0.62f, 0.64f, 0.66f};
    TexturePtr texture; // repeats every metre; without one the plane has faint tiles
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
    std::vector<Instance> instances;
    std::vector<GroundPlane> planes;
    std::vector<Line> lines;
    std::vector<Point> points;
    bool grid = false; // on the world's y = 0, or in a level orthographic picture on the upright plane that faces it
    float gridScale = 0.0f; // m; the grid's lines are the powers of ten around this. Zero: to suit what is in view

    ParticleViewPtr particles;
    /// Seconds by which the picture is behind the particles' step; they are drawn that far back along their velocity.
    float particleLag = 0.0f;
};

/// What one frame cost with all its passes, counted where the calls are issued.
struct FrameStatistics {
    int drawCalls = 0;
    int uniformUploads = 0;
    std::int64_t triangles = 0;
    int visible = 0; // instances in the camera's view
    int culled = 0;  // instances outside it
};

} // namespace tumble::render
