#include "editor/tools/aiming.h"

namespace tumble::editor {

std::optional<engine::Pick> pickAt(Workspace& workspace, const Pointer& pointer, engine::Picking purpose,
                                   const std::set<std::string>& ignored)
{
    const Ray ray = pointer.ray();
    const auto pickFor = [&](engine::Picking use) {
        return pointer.inside ? workspace.view().pick(pointer.moment, ray.origin, ray.direction, use, ignored)
                              : std::nullopt;
    };
    std::optional<engine::Pick> pick = pickFor(purpose);
    // Glass that is selected does not give way, or it could not be dragged.
    if (pick && pick->throughGlass && purpose == engine::Picking::Objects) {
        std::optional<engine::Pick> glass = pickFor(engine::Picking::Surfaces);
        if (glass && std::ranges::count(workspace.selection(), wholeOf(*glass)) > 0 &&
            !workspace.scene().isLocked(glass->id)) {
            return glass;
        }
    }
    return pick;
}

const std::string& wholeOf(const engine::Pick& pick)
{
    return pick.bodyId.empty() ? pick.id : pick.bodyId;
}

Surface surfaceAt(Workspace& workspace, const Pointer& pointer, const std::set<std::string>& ignored)
{
    // Near the horizon a floor is too far away to build on.
    const float farthest = 20.0f * pointer.lens.depthOf(pointer.site.center);
    const auto inReach = [&](Vec3 point) { return pointer.lens.depthOf(point) < farthest; };
    const std::optional<engine::Pick> pick = pickAt(workspace, pointer, engine::Picking::Surfaces, ignored);
    if (pick && (!pick->ground || inReach(pick->position))) {
        return {pick->position, pick->normal};
    }
    const Ray ray = pointer.ray();
    if (const std::optional<Vec3> point = ray.meet(Vec3(0.0f), kUp); point && inReach(*point)) {
        return {*point, kUp};
    }
    const Vec3 normal = nearestAxis(pointer.lens.back());
    const Vec3 middle = glm::round(pointer.site.center / pointer.site.size) * pointer.site.size;
    return {ray.meet(middle, normal).value_or(middle), normal, false};
}

std::optional<Vec3> Spot::at(Workspace& workspace, const engine::Moment& moment) const
{
    if (carrier.empty()) {
        return local;
    }
    return workspace.scene().find(carrier) ? std::optional(workspace.view().poseOf(moment, carrier).toWorld(local))
                                           : std::nullopt;
}

Vec3 nearestAxis(Vec3 direction)
{
    const Vec3 size = glm::abs(direction);
    const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    return Mat3(direction[axis] < 0.0f ? -1.0f : 1.0f)[axis];
}

Vec3 drawnToAxis(Vec3 direction)
{
    const Vec3 axis = nearestAxis(direction);
    return glm::dot(axis, direction) > std::cos(glm::radians(7.0f)) ? axis : direction;
}

Quat turnBetween(Vec3 from, Vec3 to)
{
    return glm::normalize(Quat(from, to));
}

float roundTo(float value, float step)
{
    return static_cast<float>(std::round(double{value} / step) * step) + 0.0f;
}

Vec3 snappedOn(const Surface& surface, const Pointer& pointer, const ToolSettings& settings)
{
    Vec3 point = surface.point;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(surface.normal[axis]) < 1e-4f) {
            point[axis] = settings.snaps(pointer) ? roundTo(point[axis], settings.step(pointer))
                                                  : tidy(point, pointer.site.size)[axis];
        } else {
            point[axis] = tidy(point, pointer.site.size / 100.0f)[axis];
        }
    }
    return point;
}

Vec2 spanAlong(const std::vector<render::Instance>& instances, Vec3 direction)
{
    Vec2 span(kInfinity, -kInfinity);
    for (const render::Instance& instance : instances) {
        const Vec4 local = Vec4(direction, 0.0f) * instance.transform;
        for (const render::Vertex& vertex : instance.mesh->vertices) {
            const float height = glm::dot(local, Vec4(vertex.position, 1.0f));
            span = {std::min(span.x, height), std::max(span.y, height)};
        }
    }
    return span;
}

Dial::Dial(Vec3 center, Vec3 axis, const Pointer& press)
    : center_(center), axis_(axis), press_(press.at), edgeOn_(std::abs(glm::dot(axis, press.lens.toEye(center))) < 0.2f)
{
    const Vec3 toward = edgeOn_ ? press.lens.toEye(center) : press.ray().meet(center, axis).value_or(center) - center;
    grip_ = normalizeOr(toward - glm::dot(toward, axis) * axis, perpendicular(axis));
}

float Dial::follow(const Pointer& pointer)
{
    const Vec3 ahead = glm::cross(axis_, grip_);
    if (edgeOn_) {
        constexpr float kPixelsPerRadian = 80.0f;
        const Vec2 pixel = pointer.lens.project(center_ + pointer.lens.pixelAt(center_) * ahead);
        angle_ = glm::dot(pointer.at - press_, pixel - pointer.lens.project(center_)) / kPixelsPerRadian;
    } else if (const std::optional<Vec3> point = pointer.ray().meet(center_, axis_)) {
        const float angle = std::atan2(glm::dot(*point - center_, ahead), glm::dot(*point - center_, grip_));
        angle_ += std::remainder(angle - angle_, 2.0f * kPi);
    }
    return angle_;
}

std::optional<float> alongLine(const Pointer& pointer, Vec3 point, Vec3 direction)
{
    const Vec3 toEye = pointer.lens.toEye(point);
    const Vec3 normal = normalizeOr(toEye - glm::dot(toEye, direction) * direction, Vec3(0.0f));
    const std::optional<Vec3> met = pointer.ray().meet(point, normal);
    return met ? std::optional(glm::dot(*met - point, direction)) : std::nullopt;
}

} // namespace tumble::editor
