#include "core/engine/debug_drawing.h"

#include "core/engine/signs.h"
#include "core/engine/soft_drawing.h"
#include "core/engine/stand_in_drawing.h"

#include <algorithm>
#include <span>

namespace tumble::engine {
namespace {

using physics::JointType;

const Vec4 kRed{0.95f, 0.2f, 0.2f, 1.0f};
const Vec4 kGreen{0.15f, 0.9f, 0.35f, 1.0f};
const Vec4 kBlue{0.25f, 0.45f, 1.0f, 1.0f};
const Vec4 kYellow{1.0f, 0.85f, 0.1f, 1.0f};
const Vec4 kCyan{0.1f, 0.8f, 0.9f, 1.0f};
const Vec4 kMagenta{0.95f, 0.25f, 0.9f, 1.0f};
const Vec4 kOrange{1.0f, 0.55f, 0.1f, 1.0f};
const Vec4 kViolet{0.5f, 0.3f, 0.9f, 1.0f};
const Vec4 kGrey{0.3f, 0.32f, 0.36f, 1.0f};

void addLines(const Outline& outline, const Pose& pose, Vec4 color, bool onTop, render::RenderFrame& frame)
{
    for (std::size_t i = 0; i + 1 < outline.size(); i += 2) {
        frame.lines.push_back({pose.toWorld(outline[i]), pose.toWorld(outline[i + 1]), color, 1.5f, onTop});
    }
}

const physics::ShapePtr& colliderOf(Drawable& drawable, ShapeLibrary& library)
{
    if (!drawable.collider) {
        const auto made = library.collider(*drawable.object->shape, drawable.placement.stretch, drawable.dynamic);
        drawable.collider = made ? *made : nullptr;
    }
    return drawable.collider;
}

/// False while a model waits for its hulls, which drawing must not do.
bool prepareCollider(Drawable& drawable, ShapeLibrary& library)
{
    const scene::Shape& shape = *drawable.object->shape;
    if (drawable.standIns || library.lacksHulls(shape, drawable.dynamic)) {
        return drawable.standIns.has_value();
    }
    StandInLook look = standInLookOf(shape, drawable.dynamic, library);
    for (render::Instance& piece : look.pieces) {
        piece.transform = drawable.placement.matrix() * piece.transform;
    }
    for (const Vec3& point : look.outline) {
        drawable.outline.push_back(drawable.placement.toWorld(point));
    }
    drawable.standIns = std::move(look.pieces);
    return true;
}

const Outline& outlineOf(Drawable& drawable, ShapeLibrary& library)
{
    if (!prepareCollider(drawable, library) || !drawable.outline.empty()) {
        return drawable.outline;
    }
    const scene::Shape& shape = *drawable.object->shape;
    scene::Placement placement = drawable.placement;
    if (shape.type == scene::ShapeType::Hull) {
        const physics::ShapePtr& collider = colliderOf(drawable, library);
        drawable.outline = collider ? meshOutline(physics::hullSurface(*collider)) : Outline();
        placement.stretch = Mat3(1.0f); // the collider has it already
    } else if (shape.type == scene::ShapeType::Mesh) {
        const assets::ModelPtr model = library.assets().loadedModel(modelSourceOf(shape));
        drawable.outline = model ? meshOutline(*model->mesh) : Outline();
    } else {
        drawable.outline = primitiveOutline(shape);
    }
    for (Vec3& point : drawable.outline) {
        point = placement.toWorld(point);
    }
    return drawable.outline;
}

/// A camera's pyramid, or a light's rays, along −Z.
Outline gizmoOf(const scene::Object& object)
{
    Outline outline;
    if (object.camera) {
        const float half = 0.4f * std::tan(0.5f * glm::radians(std::min(object.camera->fov, 120.0f)));
        const std::array corners{Vec2(-1.5f, -1), Vec2(1.5f, -1), Vec2(1.5f, 1), Vec2(-1.5f, 1), Vec2(-1.5f, -1)};
        for (std::size_t i = 0; i < 4; ++i) {
            const Vec3 corner(half * corners[i], -0.4f);
            outline.insert(outline.end(), {Vec3(0.0f), corner, corner, Vec3(half * corners[i + 1], -0.4f)});
        }
    }
    if (!object.light) {
        return outline;
    }
    const scene::Light& light = *object.light;
    const Vec3 x(0.2f, 0.0f, 0.0f);
    const Vec3 y(0.0f, 0.2f, 0.0f);
    if (light.type == scene::LightType::Point) {
        addArc(outline, Vec3(0.0f), x, y);
        addArc(outline, Vec3(0.0f), x, {0.0f, 0.0f, 0.2f});
        addArc(outline, Vec3(0.0f), y, {0.0f, 0.0f, 0.2f});
        return outline;
    }
    const bool spot = light.type == scene::LightType::Spot;
    const float half = 0.5f * glm::radians(light.angle);
    const float width = spot ? 3.0f * std::sin(half) : 1.0f;
    const Vec3 end(0.0f, 0.0f, spot ? -0.6f * std::cos(half) : -0.6f);
    addArc(outline, spot ? end : Vec3(0.0f), width * x, width * y);
    for (const Vec3& side : {x, -x, y, -y}) {
        outline.insert(outline.end(), {spot ? Vec3(0.0f) : side, end + width * side});
    }
    return outline;
}

void drawSign(const Drawable& drawable, const Moment& moment, const ViewOptions& options, render::RenderFrame& frame)
{
    const std::string& id = drawable.object->id;
    const bool selected = options.selection.contains(id);
    const Vec4 usual = drawable.object->field ? kViolet : kCyan;
    const Vec4 color = selected ? kOrange : options.hovered.contains(id) ? Vec4(1.0f) : usual;
    const Sign sign = signOf(*drawable.object);
    const Outline symbol = drawable.placed(sign.symbol, moment);
    for (std::size_t i = 0; i + 1 < symbol.size(); i += 2) {
        frame.lines.push_back({symbol[i], symbol[i + 1], color, 2.5f, selected});
    }
    addLines(drawable.placed(sign.region, moment), {}, Vec4(Vec3(color), 0.6f), false, frame);
}

float peakOf(BodyColors colors, const SimFrame& frame)
{
    if (colors != BodyColors::Strain) {
        return colors == BodyColors::Speed ? std::max(frame.topSpeed, 0.1f)
                                           : std::max(frame.statistics.maxPenetration, 0.002f);
    }
    float peak = 0.001f;
    for (const SoftFrame& soft : frame.softs) {
        for (const float strain : soft.strain) {
            peak = std::max(peak, strain);
        }
    }
    return peak;
}

/// In frame B. `reach` is the size to draw at, and `toA` points at frame A.
Outline limitsOf(const physics::JointDef& def, float reach, Vec3 toA)
{
    const Vec3 x(reach, 0.0f, 0.0f);
    const Vec3 y(0.0f, reach, 0.0f);
    const Vec3 z(0.0f, 0.0f, reach);
    Outline outline;
    if (def.type == JointType::Cone) {
        const float width = std::sin(def.swing);
        addArc(outline, std::cos(def.swing) * z, width * x, width * y);
        for (const Vec3& side : {x, y, -x, -y}) {
            outline.insert(outline.end(), {Vec3(0.0f), std::cos(def.swing) * z + width * side});
        }
    }
    if (!def.limits) {
        return outline;
    }
    const auto [low, high] = *def.limits;
    if (def.type == JointType::Hinge || def.type == JointType::Cone) {
        addArc(outline, Vec3(0.0f), x, y, low, high);
        for (const float angle : {low, high}) {
            outline.insert(outline.end(), {Vec3(0.0f), std::cos(angle) * x + std::sin(angle) * y});
        }
        return outline;
    }
    const Vec3 axis = normalizeOr(def.type == JointType::Slider ? z : toA, z / reach);
    const Vec3 across = 0.3f * reach * perpendicular(axis);
    outline.insert(outline.end(), {low * axis, high * axis});
    addArc(outline, low * axis, across, glm::cross(axis, across));
    addArc(outline, high * axis, across, glm::cross(axis, across));
    return outline;
}

void drawJointFrames(const JointLook& joint, const Moment& moment, render::RenderFrame& frame)
{
    const Pose a = joint.frameAt(0, moment);
    const Pose b = joint.frameAt(1, moment);
    const float reach = 16.0f * joint.thickness;
    const std::array colors{kRed, kGreen, kBlue};
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 tip = Mat3(reach)[axis];
        frame.lines.push_back({a.position, a.toWorld(tip), colors[axis], 1.5f, true});
        frame.lines.push_back({b.position, b.toWorld(0.5f * tip), colors[axis], 3.5f, true});
    }
    frame.lines.push_back({a.position, b.position, kGrey, 1.0f, true});
    addLines(limitsOf(joint.def, reach, b.toLocal(a.position)), b, kYellow, true, frame);
}

void drawContacts(std::span<const physics::ContactPoint> contacts, const DebugDrawing& debug,
                  render::RenderFrame& frame)
{
    constexpr float kNormalLength = 0.25f; // m
    for (const physics::ContactPoint& contact : contacts) {
        if (debug.contacts) {
            frame.points.push_back({contact.position, kRed, 6.0f, true});
        }
        if (debug.normals) {
            frame.lines.push_back(
                {contact.position, contact.position + kNormalLength * contact.normal, kYellow, 1.5f, true});
        }
    }
}

void drawBoxes(const std::vector<Aabb>& boxes, Vec4 color, render::RenderFrame& frame)
{
    const Outline unit = boxOutline(Vec3(1.0f));
    for (const Aabb& box : boxes) {
        for (std::size_t i = 0; i + 1 < unit.size(); i += 2) {
            frame.lines.push_back(
                {box.center() + box.size() * unit[i], box.center() + box.size() * unit[i + 1], color, 1.0f, false});
        }
    }
}

void drawCentersOfMass(std::vector<Drawable>& drawables, const Moment& moment, ShapeLibrary& library,
                       render::RenderFrame& frame)
{
    std::map<std::string_view, Vec4> moments; // of mass about the origin, with the mass
    for (Drawable& drawable : drawables) {
        if (drawable.dynamic && drawable.object->shape && !drawable.object->shape->isOnlyDrawn() &&
            !drawable.isSensor() && colliderOf(drawable, library)) {
            const physics::MassProperties solid = physics::massProperties(*drawable.collider);
            const Vec3 center = (drawable.mount.poseAt(moment) * drawable.placement.pose).toWorld(solid.center);
            moments.try_emplace(drawable.mount.carrier, 0.0f).first->second +=
                drawable.density * solid.volume * Vec4(center, 1.0f);
        }
    }
    for (const auto& [carrier, sum] : moments) {
        frame.points.push_back({Vec3(sum) / sum.w, kMagenta, 9.0f, true});
    }
}

} // namespace

void drawDebug(std::vector<Drawable>& drawables, const Moment& moment, const ViewOptions& options,
               ShapeLibrary& library, render::RenderFrame& frame)
{
    const DebugDrawing& debug = options.debug;
    for (Drawable& drawable : drawables) {
        if (drawable.plain && !debug.colliders) {
            continue;
        }
        const scene::Object& object = *drawable.object;
        const auto colorOr = [&](Vec4 usual) { return options.selection.contains(object.id) ? kOrange : usual; };
        if (object.shape && !object.shape->isOnlyDrawn() &&
            (debug.colliders || (options.gizmos && drawable.isSensor()))) {
            const Vec4 color = drawable.isSensor() ? kCyan : (drawable.dynamic ? kGreen : kBlue);
            addLines(outlineOf(drawable, library), drawable.mount.poseAt(moment), colorOr(color), false, frame);
        }
        if (options.gizmos && (object.camera || object.light)) {
            const Pose pose = drawable.mount.poseAt(moment) * drawable.placement.facing();
            addLines(gizmoOf(object), pose, colorOr(object.light ? kYellow : kGrey), false, frame);
        }
        if (drawable.fluidBox && options.selection.contains(object.id)) {
            addLines(boxOutline(drawable.fluidBox->stretch * Vec3(1.0f)), drawable.fluidBox->pose, kOrange, false,
                     frame);
        }
        if (options.gizmos && hasSign(object) && !drawable.hidden) {
            drawSign(drawable, moment, options, frame);
        }
        if (drawable.soft && drawable.visible() &&
            (options.selection.contains(object.id) || options.hovered.contains(object.id))) {
            drawable.soft->drawPins(moment, frame);
        }
        if (drawable.joint && debug.jointFrames) {
            drawJointFrames(*drawable.joint, moment, frame);
        }
    }
    if (moment.frame) {
        drawContacts(moment.frame->movingContacts, debug, frame);
        if (moment.frame->stillContacts) {
            drawContacts(*moment.frame->stillContacts, debug, frame);
        }
        if (debug.cells) {
            drawBoxes(moment.frame->cells.hash, kCyan, frame);
            drawBoxes(moment.frame->cells.trees, kMagenta, frame);
        }
    }
    if (debug.centersOfMass) {
        drawCentersOfMass(drawables, moment, library, frame);
    }
}

void drawCollider(Drawable& drawable, const Moment& moment, ShapeLibrary& library, render::RenderFrame& frame)
{
    if (!drawable.object->shape || drawable.object->shape->isOnlyDrawn()) {
        return;
    }
    const Pose pose = drawable.mount.poseAt(moment);
    if (drawable.plane) {
        frame.planes.push_back({pose * drawable.plane->pose, {0.55f, 0.62f, 0.75f}, nullptr});
        return;
    }
    const Vec3 hue = drawable.isSensor() ? kCyan : (drawable.dynamic ? kGreen : kBlue);
    render::Instance solid{.color = glm::mix(hue, Vec3(0.8f), 0.4f),
                           .finish = {.opacity = drawable.isSensor() ? 0.3f : 1.0f}};
    const bool standsIn = prepareCollider(drawable, library) && !drawable.standIns->empty();
    const std::vector<render::Instance>& pieces = standsIn ? *drawable.standIns : drawable.pieces;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        solid.mesh = pieces[i].mesh;
        solid.transform = pose.matrix() * pieces[i].transform;
        solid.color = standsIn && pieces.size() > 1 ? pieces[i].color : solid.color;
        frame.instances.push_back(solid);
    }
}

float roundedUp(float value)
{
    const float decade = std::pow(10.0f, std::floor(std::log10(value)));
    const std::array factors{1.0f, 2.0f, 5.0f, 10.0f};
    return decade * *std::lower_bound(factors.begin(), factors.end() - 1, 0.999f * value / decade);
}

Vec3 heatColor(float share)
{
    const std::array stops{Vec3(0.16f, 0.3f, 0.85f), Vec3(0.1f, 0.75f, 0.7f), Vec3(0.98f, 0.85f, 0.2f),
                           Vec3(0.92f, 0.16f, 0.14f)};
    const float place = std::clamp(share, 0.0f, 1.0f) * 3.0f;
    const auto below = std::min<std::size_t>(static_cast<std::size_t>(place), 2);
    return glm::mix(stops.at(below), stops.at(below + 1), place - static_cast<float>(below));
}

float heatScale(BodyColors colors, const SimFrame& frame)
{
    // Round numbers with a floor, so that the colours hold still and a resting scene is not shown as hot.
    return roundedUp(peakOf(colors, frame));
}

Vec3 debugColor(Vec3 color, const physics::BodyState& body, const SimFrame& frame, BodyColors colors)
{
    switch (colors) {
    case BodyColors::Own:
    case BodyColors::Strain: break;
    case BodyColors::Penetration:
        return heatColor(body.tag < frame.depths.size() ? frame.depths[body.tag] / heatScale(colors, frame) : 0.0f);
    case BodyColors::Speed: return heatColor(glm::length(body.velocity) / heatScale(colors, frame));
    case BodyColors::Island: return body.island != kNoIndex ? paletteColor(body.island % 13 + body.island / 13) : color;
    case BodyColors::Sleep: return body.asleep ? Vec3(kGrey) : Vec3(kOrange);
    }
    return color;
}

} // namespace tumble::engine
