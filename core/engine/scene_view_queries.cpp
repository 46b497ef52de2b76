#include "core/engine/picking.h"
#include "core/engine/scene_view_parts.h"
#include "core/engine/signs.h"
#include "core/engine/soft_drawing.h"

#include <algorithm>

namespace tumble::engine {
namespace {

struct Found {
    RayHit hit{};
    const Drawable* drawable = nullptr;
    bool soft = false;

    bool canMove() const { return drawable != nullptr && (drawable->dynamic || soft); }
};

bool isFixedGlass(const Drawable& drawable)
{
    const auto isClear = [](const render::Instance& piece) { return piece.finish.opacity < 0.5f; };
    return !drawable.dynamic && !drawable.pieces.empty() && std::ranges::all_of(drawable.pieces, isClear);
}

} // namespace

void SceneView::Parts::drawAlone(const Drawable& drawable, const Moment& moment, render::RenderFrame& scratch) const
{
    scratch.instances.clear();
    scratch.planes.clear();
    draw(drawable, moment, scratch);
    if (drawable.fluidBox && !moment.frame && !drawable.hidden) {
        scratch.instances.push_back({unitBox, drawable.fluidBox->matrix(), Vec3(1.0f), nullptr});
    }
}

void SceneView::Parts::addMarker(const Drawable& drawable, const Moment& moment, render::RenderFrame& scratch) const
{
    if ((drawable.object->camera || drawable.object->light) && drawable.visible()) {
        const Pose pose = drawable.mount.poseAt(moment) * drawable.placement.pose;
        const scene::Placement box{pose * Pose{{0.0f, 0.0f, -0.15f}}, Mat3(0.4f)};
        scratch.instances.push_back({unitBox, box.matrix(), Vec3(1.0f), nullptr});
    }
    if (hasSign(*drawable.object) && !drawable.object->shape && !drawable.hidden) {
        const Pose pose = drawable.mount.poseAt(moment) * drawable.placement.pose;
        const scene::Placement box{pose, Mat3(0.4f * signOf(*drawable.object).size)};
        scratch.instances.push_back({unitBox, box.matrix(), Vec3(1.0f), nullptr});
    }
}

std::optional<Pick> SceneView::pick(const Moment& moment, Vec3 origin, Vec3 direction, Picking purpose,
                                    const std::set<std::string>& ignored)
{
    Found nearest;
    Found behindGlass;
    RayHit nearRod; // a near miss of a thin rod counts only against the ground and the sky
    const Drawable* rodsJoint = nullptr;
    const bool selects = purpose == Picking::Objects;
    parts_->forEachDrawn(moment, {}, [&](const Drawable& drawable, render::RenderFrame& drawn) {
        const bool takesSoft = drawable.soft && (selects || purpose == Picking::Matter);
        if (selects ? drawable.locked : !drawable.object->shape && !takesSoft) {
            return;
        }
        const auto consider = [&](const RayHit& hit, bool isSoft) {
            if (hit.distance < behindGlass.hit.distance && (takesSoft || !isSoft) &&
                !parts_->isWithin(*drawable.object, ignored)) {
                const Found found{hit, &drawable, isSoft};
                nearest = hit.distance < nearest.hit.distance ? found : nearest;
                behindGlass = isFixedGlass(drawable) ? behindGlass : found;
            }
        };
        if (selects) {
            parts_->addMarker(drawable, moment, drawn);
        }
        for (const render::Instance& instance : drawn.instances) {
            consider(castAt(instance, origin, direction), instance.mesh->fleeting);
        }
        if (selects && drawable.joint && !drawable.object->shape) {
            const RayHit hit = castNearAxes(drawn.instances, origin, direction);
            if (hit.distance < nearRod.distance && !parts_->isWithin(*drawable.object, ignored)) {
                nearRod = hit;
                rodsJoint = &drawable;
            }
        }
        for (const render::GroundPlane& plane : drawn.planes) {
            consider(castAt(plane, origin, direction), false);
        }
        if (takesSoft && drawable.visible()) {
            consider(drawable.soft->castNear(moment, origin, direction), true);
        }
        if (hasSign(*drawable.object) && selects && !drawable.hidden) {
            const Sign sign = signOf(*drawable.object);
            consider(castNearLines(drawable.placed(sign.symbol, moment), 0.25f * sign.size, origin, direction), false);
        }
    });
    const bool throughGlass =
        purpose != Picking::Surfaces && behindGlass.canMove() && behindGlass.drawable != nearest.drawable;
    if (throughGlass) {
        nearest = behindGlass;
    }
    if (nearRod.distance < nearest.hit.distance && (nearest.drawable == nullptr || nearest.drawable->plane)) {
        nearest = {nearRod, rodsJoint};
    }
    const auto& [hit, picked, soft] = nearest;
    if (picked == nullptr) {
        return std::nullopt;
    }
    const Vec3 position = origin + hit.distance * direction;
    return Pick{.id = picked->object->id,
                .bodyId = picked->hasBody && !soft ? picked->mount.carrier : std::string(),
                .dynamic = picked->dynamic && !soft,
                .ground = picked->plane.has_value(),
                .position = position,
                .normal = hit.normal,
                .localPoint = picked->mount.poseAt(moment).toLocal(position),
                .distance = hit.distance,
                .point = soft ? std::optional(picked->soft->nearestPoint(moment, position)) : std::nullopt,
                .throughGlass = throughGlass};
}

std::vector<std::string> SceneView::touching(const Moment& moment, std::span<const Vec4> sides)
{
    std::set<std::string> ids;
    parts_->forEachDrawn(moment, {}, [&](const Drawable& drawable, render::RenderFrame& drawn) {
        parts_->addMarker(drawable, moment, drawn);
        const auto inside = [&](const render::Instance& instance) { return touches(instance, sides); };
        if (!drawable.locked && std::any_of(drawn.instances.begin(), drawn.instances.end(), inside)) {
            ids.insert(drawable.hasBody && drawable.object->shape ? drawable.mount.carrier : drawable.object->id);
        }
    });
    return {ids.begin(), ids.end()};
}

Aabb SceneView::bounds(const Moment& moment, const std::set<std::string>& ids)
{
    Aabb box;
    parts_->forEachDrawn(moment, ids, [&](const Drawable& drawable, const render::RenderFrame& drawn) {
        for (const render::Instance& instance : drawn.instances) {
            box.add(boundsOf(instance));
        }
        // A sign counts only when it is asked for, since `tumble render` does not show it.
        if (hasSign(*drawable.object) && ids.contains(drawable.object->id)) {
            const Sign sign = signOf(*drawable.object);
            for (const Outline& lines : {sign.symbol, sign.region}) {
                for (const Vec3& point : drawable.placed(lines, moment)) {
                    box.add(point);
                }
            }
        }
        if (drawable.fluidBox && !drawable.hidden && moment.frame && moment.frame->particles) {
            box.add(moment.frame->particles->bounds);
        }
    });
    return box;
}

std::vector<Aabb> SceneView::bodiesNear(const Moment& moment, const Aabb& region)
{
    std::vector<Aabb> boxes;
    parts_->forEachDrawn(moment, {}, [&](const Drawable& drawable, const render::RenderFrame& drawn) {
        for (const render::Instance& instance : drawn.instances) {
            if (const Aabb box = boundsOf(instance); drawable.dynamic && box.overlaps(region)) {
                boxes.push_back(box);
            }
        }
    });
    return boxes;
}

std::vector<render::Instance> SceneView::instancesOf(const Moment& moment, const std::set<std::string>& ids)
{
    std::vector<render::Instance> instances;
    parts_->forEachDrawn(moment, ids, [&](const Drawable&, const render::RenderFrame& drawn) {
        instances.insert(instances.end(), drawn.instances.begin(), drawn.instances.end());
    });
    return instances;
}

std::vector<render::Instance> SceneView::instancesOf(const scene::Object& object)
{
    render::RenderFrame drawn;
    parts_->draw(parts_->makeAlone(object), {}, drawn);
    return std::move(drawn.instances);
}

std::vector<Vec3> SceneView::pointsOf(const Moment& moment, const std::string& id)
{
    const Drawable& drawable = parts_->drawables[parts_->places.at(id)];
    return drawable.soft ? drawable.soft->pointsAt(moment) : std::vector<Vec3>();
}

Pose SceneView::poseOf(const Moment& moment, const std::string& id)
{
    parts_->follow(moment);
    const Drawable& drawable = parts_->drawables[parts_->places.at(id)];
    const Pose pose = drawable.mount.poseAt(moment) * drawable.placement.pose;
    if (!drawable.joint || drawable.object->shape || drawable.object->body || !moment.frame) {
        return pose;
    }
    // A joint's object is not simulated, but it stands for a place on the second body.
    const JointEnd& end = drawable.joint->ends[1];
    const Pose built = drawable.mount.authored * drawable.placement.pose;
    return drawable.joint->frameAt(1, moment) * (end.mount.authored * end.frame).inverse() * built;
}

std::array<Pose, 2> SceneView::jointFrames(const Moment& moment, const std::string& id)
{
    parts_->follow(moment);
    const JointLook& joint = *parts_->drawables[parts_->places.at(id)].joint;
    return {joint.frameAt(0, moment), joint.frameAt(1, moment)};
}

} // namespace tumble::engine
