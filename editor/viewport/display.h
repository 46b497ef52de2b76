#pragma once

#include "render/frame/settings.h"

#include <optional>

namespace tumble::editor {

/// How the user wants the viewport drawn. None of it is in the scene.
struct Display {
    std::optional<render::Quality> quality{}; // none: automatic
    render::ViewMode mode = render::ViewMode::Shaded;
    render::FluidLook fluid = render::FluidLook::Surface;
    bool collidersOnly = false;
    bool frozenFrustum = false;
    bool culling = true;
    bool instancing = true;
    bool merging = true;
    bool levelsOfDetail = true;
    bool overlay = false;
};

/// The automatic quality. It starts at the highest, or on a software rasteriser the lowest, and steps down when frames
/// stay slow.
class QualityGovernor {
public:
    explicit QualityGovernor(bool software) : quality_(software ? render::Quality::Low : render::Quality::High) {}

    render::Quality quality() const { return quality_; }

    void note(double milliseconds)
    {
        constexpr double kSlowMilliseconds = 33.0;
        constexpr int kPatience = 20; // frames, so that a new shader or a large upload changes nothing
        slowFrames_ = milliseconds > kSlowMilliseconds ? slowFrames_ + 1 : 0;
        if (slowFrames_ >= kPatience && quality_ != render::Quality::Low) {
            quality_ = static_cast<render::Quality>(static_cast<int>(quality_) - 1);
            slowFrames_ = 0;
        }
    }

private:
    render::Quality quality_;
    int slowFrames_ = 0;
};

} // namespace tumble::editor
