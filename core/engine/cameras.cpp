#include "core/engine/cameras.h"

#include "core/engine/drawable.h"
#include "core/engine/plan.h"

#include <algorithm>

namespace tumble::engine {

std::vector<scene::ObjectPtr> camerasOf(const scene::Scene& scene)
{
    std::vector<scene::ObjectPtr> cameras = scene.objects();
    std::erase_if(cameras, [](const scene::ObjectPtr& object) { return !object->camera; });
    return cameras;
}

std::optional<render::Camera> firstCamera(const scene::Scene& scene, const Moment& moment)
{
    const std::vector<scene::ObjectPtr> cameras = camerasOf(scene);
    return cameras.empty() ? std::nullopt : std::optional(Viewpoint{.through = cameras.front()->id}.at(scene, moment));
}

Pose drawnPose(const scene::Scene& scene, const Moment& moment, const std::string& id)
{
    const scene::ObjectPtr carrier = carrierOf(scene, id);
    if (!carrier || !moment.frame) {
        return scene.placement(id).pose;
    }
    const Mount mount{carrier->id, scene.placement(carrier->id).pose, moment.frame->roster->keyOf(carrier->id)};
    return mount.poseAt(moment) * placementInCarrier(scene, *scene.find(id), *carrier).pose;
}

render::Camera Viewpoint::at(const scene::Scene& scene, const Moment& moment) const
{
    render::Camera result = camera;
    if (!through.empty()) {
        const scene::Placement drawn{drawnPose(scene, moment, through), scene.placement(through).stretch};
        result = {drawn.facing(), scene.find(through)->camera->fov};
    }
    if (!followed.empty()) {
        result.pose.position += drawnPose(scene, moment, followed).position - scene.placement(followed).pose.position;
    }
    return result;
}

Moment momentAt(const SimFramePtr& frame, double time)
{
    const double behind = frame->dt > 0.0f ? (frame->time - time) / frame->dt : 0.0;
    return {frame, static_cast<float>(std::clamp(1.0 - behind, 0.0, 1.0))};
}

} // namespace tumble::engine
