#pragma once

#include "render/passes/backdrop_pass.h"
#include "render/passes/fluid_pass.h"
#include "render/passes/instance_table.h"
#include "render/passes/mesh_pass.h"

namespace tumble::render {

/// Everything that lives on the device, and the order in which a frame is drawn.
class Passes {
public:
    explicit Passes(Device& device) : canvas_(device) {}

    /// Draws a tile of a picture: its lower left corner and its size.
    Result<FrameStatistics> draw(const RenderFrame& frame, const RenderSettings& settings, QSize size, glm::ivec4 tile,
                                 float pixelRatio);

    /// Null unless the last frame was drawn.
    QRhiTexture* picture() const { return picture_; }
    std::vector<std::string> takeWarnings() { return textures_.takeWarnings(); }

private:
    /// One frame's.
    struct Calls {
        MeshCalls meshes;
        BackdropCalls backdrop;
        std::vector<DrawCall> overlays; // the selection's outline, and lines
    };

    Calls prepare(const RenderFrame& frame, const View& view, const DrawList& list);
    void drawShadows(const View& view, const Calls& calls);
    Sampled drawDepths(const View& view, const Calls& calls);
    DrawCall drawSelection(const View& view, const Calls& calls, Area area);
    void drawPicture(const View& view, const Calls& calls, Sampled depths);

    Canvas canvas_;
    InstanceTable table_;
    StaticBatches statics_;
    Lighting lighting_{canvas_};
    TextureCache textures_{canvas_};
    MeshPass meshes_{canvas_, lighting_, textures_};
    FluidPass fluid_{canvas_, lighting_};
    QRhiTexture* picture_ = nullptr;
};

} // namespace tumble::render
