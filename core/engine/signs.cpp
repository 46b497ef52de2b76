#include "core/engine/signs.h"

#include <algorithm>

namespace tumble::engine {
namespace {

using scene::FieldRegion;
using scene::FieldType;

const Vec3 kX{1.0f, 0.0f, 0.0f};
const Vec3 kY{0.0f, 1.0f, 0.0f};
const Vec3 kZ{0.0f, 0.0f, 1.0f};

void addArrow(Outline& outline, Vec3 from, Vec3 to, float head)
{
    const Vec3 along = normalizeOr(to - from, kY);
    const Vec3 u = glm::normalize(perpendicular(along));
    const Vec3 v = glm::cross(along, u);
    outline.insert(outline.end(), {from, to});
    for (const Vec3& side : {u, v, -u, -v}) {
        outline.insert(outline.end(), {to, to + head * (0.4f * side - along)});
    }
}

Outline windSymbol(Vec3 along)
{
    Outline outline;
    const Vec3 u = 0.4f * normalizeOr(kY - along.y * along, kX);
    for (const Vec3& offset : {0.15f * along, u - 0.15f * along, -u - 0.15f * along}) {
        addArrow(outline, offset - 0.85f * along, offset + 0.85f * along, 0.25f);
    }
    return outline;
}

Outline attractorSymbol(bool repels)
{
    Outline outline = ballOutline(Vec3(1.0f));
    for (const Vec3& side : {kX, kY, kZ, -kX, -kY, -kZ}) {
        addArrow(outline, (repels ? 1.1f : 1.9f) * side, (repels ? 1.9f : 1.1f) * side, 0.3f);
    }
    return outline;
}

Outline vortexSymbol(float turn)
{
    Outline outline{-kY, kY};
    const Vec3 v = turn * glm::cross(kY, kX);
    for (const float height : {-0.6f, 0.0f, 0.6f}) {
        addArc(outline, height * kY, kX, v, 0.0f, 1.5f * kPi);
        addArrow(outline, height * kY - v, height * kY - v + 0.4f * kX, 0.3f);
    }
    return outline;
}

Outline explosionSymbol()
{
    Outline outline;
    for (int cell = 0; cell < 27; ++cell) {
        const glm::ivec3 step = glm::ivec3(cell % 3, cell / 3 % 3, cell / 9) - 1;
        if ((step.x + step.y + step.z) % 2 != 0) { // the faces and corners of a cube
            addArrow(outline, 0.2f * glm::normalize(Vec3(step)), glm::normalize(Vec3(step)), 0.15f);
        }
    }
    return outline;
}

/// A nozzle, and the force that it gives.
Outline thrusterSymbol(Vec3 along)
{
    Outline outline;
    const Vec3 u = 0.35f * glm::normalize(perpendicular(along));
    const Vec3 v = glm::cross(along, u);
    addArrow(outline, Vec3(0.0f), 2.0f * along, 0.35f);
    addArc(outline, -0.8f * along, u, v);
    for (const Vec3& side : {u, v, -u, -v}) {
        outline.insert(outline.end(), {Vec3(0.0f), side - 0.8f * along});
    }
    return outline;
}

bool isBounded(const scene::Field& field)
{
    return field.type != FieldType::Thruster && field.region != FieldRegion::Everywhere;
}

float symbolSize(const scene::Field& field)
{
    if (field.type != FieldType::Wind && field.type != FieldType::Thruster) {
        return field.radius;
    }
    return isBounded(field) ? 0.25f * smallestOf(field.size) : 0.5f;
}

Outline fieldSymbol(const scene::Field& field)
{
    Outline outline;
    switch (field.type) {
    case FieldType::Wind: outline = windSymbol(normalizeOr(field.velocity, kX)); break;
    case FieldType::Attractor: outline = attractorSymbol(field.strength < 0.0f); break;
    case FieldType::Vortex: outline = vortexSymbol(field.speed < 0.0f ? -1.0f : 1.0f); break;
    case FieldType::Explosion: outline = explosionSymbol(); break;
    case FieldType::Thruster: outline = thrusterSymbol(normalizeOr(field.force, kY)); break;
    }
    const float size = symbolSize(field);
    for (Vec3& point : outline) {
        point *= size;
    }
    return outline;
}

Outline fieldRegion(const scene::Field& field)
{
    if (!isBounded(field)) {
        return {};
    }
    return field.region == FieldRegion::Box ? boxOutline(field.size) : ballOutline(0.5f * field.size);
}

/// A short pipe that ends at the origin, and the stream.
Sign emitterSign(float radius)
{
    Sign sign{{}, {}, 2.0f * radius};
    for (const float height : {0.0f, 2.0f * radius}) {
        addArc(sign.symbol, height * kY, radius * kX, radius * kZ);
    }
    for (const Vec3& side : {kX, kZ, -kX, -kZ}) {
        sign.symbol.insert(sign.symbol.end(), {radius * side, radius * (side + 2.0f * kY)});
    }
    addArrow(sign.symbol, Vec3(0.0f), -3.0f * radius * kY, 0.8f * radius);
    return sign;
}

/// A grating.
Sign drainSign(Vec3 box)
{
    // It grows ever more slowly past a metre, since a drain may be as wide as the scene.
    const float side = std::min(box.x, box.z);
    Sign sign{{}, boxOutline(box), 0.25f * std::min(side, std::cbrt(side))};
    const Vec3 top = 0.5f * box.y * kY;
    addArc(sign.symbol, top, sign.size * kX, sign.size * kZ);
    for (const float x : {-0.6f, -0.2f, 0.2f, 0.6f}) {
        const Vec3 half = std::sqrt(1.0f - x * x) * kZ;
        sign.symbol.insert(sign.symbol.end(), {top + sign.size * (x * kX - half), top + sign.size * (x * kX + half)});
    }
    return sign;
}

/// The way that counts as forward.
Sign meterSign(Vec2 rectangle)
{
    Sign sign{{}, boxOutline({rectangle.x, 0.0f, rectangle.y}), 0.4f * std::min(rectangle.x, rectangle.y)};
    addArc(sign.symbol, Vec3(0.0f), 0.5f * sign.size * kX, 0.5f * sign.size * kZ);
    addArrow(sign.symbol, sign.size * kY, -sign.size * kY, 0.4f * sign.size);
    return sign;
}

} // namespace

Sign signOf(const scene::Object& object)
{
    if (object.field) {
        return {fieldSymbol(*object.field), fieldRegion(*object.field), symbolSize(*object.field)};
    }
    return object.emitter ? emitterSign(object.emitter->radius)
           : object.drain ? drainSign(object.drain->size)
                          : meterSign(object.meter.value_or(scene::Meter{}).size);
}

} // namespace tumble::engine
