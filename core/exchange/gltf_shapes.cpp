#include "core/exchange/gltf_shapes.h"

namespace tumble::exchange {
namespace {

using scene::ShapeType;
using Record = scene::Value::Record;

void addCircle(float radius, float y, std::vector<Vec3>& points)
{
    const int corners = radius > 0.0f ? 24 : 1;
    for (int corner = 0; corner < corners; ++corner) {
        const float angle = 2.0f * kPi * static_cast<float>(corner) / static_cast<float>(corners);
        points.emplace_back(radius * std::cos(angle), y, radius * std::sin(angle));
    }
}

void addBall(float radius, float y, std::vector<Vec3>& points)
{
    constexpr int kRings = 8;
    for (int ring = 0; ring <= kRings; ++ring) {
        const float angle = kPi * static_cast<float>(ring) / kRings;
        addCircle(ring % kRings == 0 ? 0.0f : radius * std::sin(angle), y + radius * std::cos(angle), points);
    }
}

float extent(const Entry& entry, float fallback)
{
    const float stated = entry.number().value_or(fallback);
    if (stated <= 0.0f) {
        entry.refuse("must be more than 0");
    }
    return stated;
}

scene::Shape readRound(const Entry& sizes, bool capsule, bool upsideDown)
{
    const float length = capsule ? sizes["height"].amount().value_or(0.5f) : extent(sizes["height"], 0.5f);
    float top = sizes["radiusTop"].amount().value_or(0.25f);
    float bottom = sizes["radiusBottom"].amount().value_or(0.25f);
    if (top == 0.0f && bottom == 0.0f) {
        sizes.refuse("one of the radii must be more than 0");
    }
    if (upsideDown) {
        std::swap(top, bottom);
    }
    if (top == bottom) {
        return {.type = capsule ? ShapeType::Capsule : ShapeType::Cylinder, .radius = top, .length = length};
    }
    if (top == 0.0f && !capsule) {
        return {.type = ShapeType::Cone, .radius = bottom, .length = length};
    }
    scene::Shape hull{.type = ShapeType::Hull};
    const auto addEnd = capsule ? addBall : addCircle;
    addEnd(top, 0.5f * length, hull.points);
    addEnd(bottom, -0.5f * length, hull.points);
    return hull;
}

/// A slab under a plane that ends.
scene::Shape readBoundedPlane(const Entry& sizes, bool upsideDown)
{
    constexpr float kEndless = 2000.0f;
    const Vec2 half = 0.5f * Vec2(extent(sizes["sizeX"], kEndless), extent(sizes["sizeZ"], kEndless));
    const float depth = std::min(0.2f * std::min(half.x, half.y), 0.05f);
    scene::Shape hull{.type = ShapeType::Hull};
    for (const Vec2 corner : {half, -half, Vec2(half.x, -half.y), Vec2(-half.x, half.y)}) {
        hull.points.emplace_back(corner.x, 0.0f, corner.y);
        hull.points.emplace_back(corner.x, upsideDown ? depth : -depth, corner.y);
    }
    return hull;
}

} // namespace

std::optional<scene::Shape> readImplicitShape(const Entry& entry, bool upsideDown, const std::string& id,
                                              Omissions& omissions)
{
    const std::string type = entry["type"].required().text();
    const Entry sizes = entry[type];
    if (type == "sphere") {
        return scene::Shape{.type = ShapeType::Sphere, .radius = extent(sizes["radius"], 0.5f)};
    }
    if (type == "box") {
        const Vec3 size = sizes["size"].vector().value_or(Vec3(1.0f));
        if (glm::any(glm::lessThanEqual(size, Vec3(0.0f)))) {
            sizes["size"].refuse("must be more than 0");
        }
        return scene::Shape{.type = ShapeType::Box, .size = size};
    }
    if (type == "capsule" || type == "cylinder") {
        return readRound(sizes, type == "capsule", upsideDown);
    }
    if (type != "plane") {
        omissions.add("shapes of the type \"" + type + '"', id);
        return std::nullopt;
    }
    if (sizes["sizeX"] || sizes["sizeZ"]) {
        omissions.add("planes with edges, which became thin slabs", id);
        return readBoundedPlane(sizes, upsideDown);
    }
    if (sizes["doubleSided"].flag() || upsideDown) {
        omissions.add("the other side of a two-sided or mirrored plane", id);
    }
    return scene::Shape{.type = ShapeType::Plane};
}

scene::Value implicitShapeOf(const scene::Shape& shape, bool upsideDown)
{
    const auto typed = [](const char* type, Record sizes) { return Record{{"type", type}, {type, std::move(sizes)}}; };
    const auto round = [&](const char* type, float top) {
        return typed(type, {{"height", shape.length},
                            {"radiusTop", upsideDown ? shape.radius : top},
                            {"radiusBottom", upsideDown ? top : shape.radius}});
    };
    switch (shape.type) {
    case ShapeType::Capsule:
        if (shape.length > 0.0f) {
            return round("capsule", shape.radius);
        }
        [[fallthrough]]; // glTF's must have a height
    case ShapeType::Sphere: return typed("sphere", {{"radius", shape.radius}});
    case ShapeType::Box: return typed("box", {{"size", shape.size}});
    case ShapeType::Cylinder: return round("cylinder", shape.radius);
    case ShapeType::Cone: return round("cylinder", 0.0f);
    case ShapeType::Plane: return typed("plane", {});
    default: return {};
    }
}

} // namespace tumble::exchange
