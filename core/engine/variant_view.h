#pragma once

#include "core/engine/scene_view.h"

namespace tumble::engine {

/// Draws frames that bring a scene of their own: the past, a ghost, or objects that curves have changed.
class VariantView {
public:
    explicit VariantView(ShapeLibrary& library) : view_(library) {}

    /// Whether each of these objects is hidden now, whatever it was then.
    void setHidden(std::unordered_map<std::string, bool> hidden);
    /// The moment's frame must have a `runScene`.
    render::RenderFrame frame(const Moment& moment, const ViewOptions& options);

private:
    void apply(const scene::Edit& edit);

    SceneView view_;
    scene::Document document_;
    std::shared_ptr<const scene::Scene> base_; // that the document was last made like
    std::unordered_map<std::string, bool> hidden_;
};

/// Adds pale copies of what the ghost has somewhere else than the frame does.
void addGhost(std::vector<render::Instance> ghost, render::RenderFrame& frame);

} // namespace tumble::engine
