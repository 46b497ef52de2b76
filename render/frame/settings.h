#pragma once

#include "render/frame/camera.h"

#include <cstdint>
#include <optional>

namespace tumble::render {

enum class Quality : std::uint8_t { Low, Medium, High };
enum class ViewMode : std::uint8_t { Shaded, Wireframe, Normals, Overdraw };
/// Speed and Pressure draw a sphere for each particle. Sand is always drawn as grains.
enum class FluidLook : std::uint8_t { Surface, Speed, Pressure };

/// How a frame is drawn.
struct RenderSettings {
    Quality quality = Quality::High;
    ViewMode mode = ViewMode::Shaded;
    FluidLook fluid = FluidLook::Surface;

    // These save work. They can be turned off to see how much.
    bool culling = true;
    bool instancing = true;
    bool merging = true;
    bool levelsOfDetail = true;

    /// Culls and picks levels of detail for this camera, whichever one takes the picture, and shows its frustum.
    std::optional<Camera> frozenCamera{};
};

} // namespace tumble::render
