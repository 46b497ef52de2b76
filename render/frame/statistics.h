#pragma once

#include <array>
#include <cstdint>

namespace tumble::render {

/// In the order in which they first draw.
enum class Pass : std::uint8_t { Upload, Shadows, Depth, Occlusion, Fluid, Selection, Meshes, Backdrop, Glass, Lines };
inline constexpr std::array kPassNames{"upload",    "shadows", "depth",    "occlusion", "fluid",
                                       "selection", "meshes",  "backdrop", "glass",     "lines"};

/// Counted where the calls are issued.
struct Cost {
    int drawCalls = 0;
    int uniformUploads = 0; // times that a shader was sent the uniforms
    std::int64_t bytes = 0; // sent to buffers and textures
    std::int64_t triangles = 0;
    float cpuMs = 0.0f;
    float gpuMs = 0.0f;
};

/// What one frame cost with all its passes.
struct FrameStatistics : Cost {
    std::array<Cost, kPassNames.size()> passes{};
    float planMs = 0.0f;     // the part of `cpuMs` for culling, batching and finding what moved
    int visible = 0;         // instances in the camera's view
    int culled = 0;          // instances outside it
    int merged = 0;          // instances that are part of a static batch
    int moved = 0;           // instances whose transform or look was sent again
    int buffersMade = 0;     // because the pool had none to fit
    std::int64_t memory = 0; // bytes of the renderer's buffers and textures

    Cost& of(Pass pass) { return passes[static_cast<std::size_t>(pass)]; }
    const Cost& of(Pass pass) const { return passes[static_cast<std::size_t>(pass)]; }
};

} // namespace tumble::render
