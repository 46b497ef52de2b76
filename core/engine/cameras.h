#pragma once

#include "core/engine/sim_frame.h"
#include "render/frame/camera.h"

namespace tumble::engine {

/// In the order of the scene. It visits every object.
std::vector<scene::ObjectPtr> camerasOf(const scene::Scene& scene);

/// What the scene's first camera sees, if it has one. A camera under a body rides on it.
std::optional<render::Camera> firstCamera(const scene::Scene& scene, const Moment& moment = {});

/// Where an object is drawn at a moment.
Pose drawnPose(const scene::Scene& scene, const Moment& moment, const std::string& id);

/// Where the pictures of a run are taken from.
struct Viewpoint {
    render::Camera camera{};
    std::string through{}; // the id of a camera of the scene, which replaces `camera`
    std::string
        followed{}; // the id of an object; the camera moves as far as that has since the start, and does not turn

    /// The ids must be in the scene.
    render::Camera at(const scene::Scene& scene, const Moment& moment) const;
};

/// The moment at a time within the frame's step.
Moment momentAt(const SimFramePtr& frame, double time);

} // namespace tumble::engine
