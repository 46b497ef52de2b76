// Signed distances to primitive shapes, and how solids move. Needs `solids[]` and `constants`. See values.inl.

vec3 unitOr(vec3 v, vec3 fallback)
{
    real squared = dot(v, v);
    return pick(squared > 1e-30f, v / sqrt(squared), fallback);
}

vec3 shorter(vec3 a, vec3 b)
{
    return pick(dot(a, a) < dot(b, b), a, b);
}

Surface surfaceOf(vec3 normal, real gap)
{
    Surface result;
    result.normal = normal;
    result.gap = gap;
    return result;
}

Surface ballSurface(vec3 offset, float radius)
{
    return surfaceOf(unitOr(offset, vec3(0.0f, 1.0f, 0.0f)), length(offset) - radius);
}

Surface boxSurface(vec3 p, vec3 corner)
{
    vec3 beyond = abs(p) - corner;
    real most = max(beyond.x, max(beyond.y, beyond.z));
    vec3 face = pick(beyond.y == most, vec3(0, 1, 0), pick(beyond.x == most, vec3(1, 0, 0), vec3(0, 0, 1)));
    vec3 outside = max(beyond, 0.0f);
    vec3 side = vec3(pick(p.x < 0.0f, -1.0f, 1.0f), pick(p.y < 0.0f, -1.0f, 1.0f), pick(p.z < 0.0f, -1.0f, 1.0f));
    return surfaceOf(side * unitOr(outside, face), length(outside) + min(most, 0.0f));
}

/// In the half plane through the axis: p is (distance from the axis, height, 0).
Surface coneSection(vec3 p, float radius, float halfLength)
{
    vec3 fromTip = p - vec3(0.0f, halfLength, 0.0f);
    vec3 slant = vec3(radius, -2.0f * halfLength, 0.0f);
    vec3 slantNormal = normalize(vec3(-slant.y, slant.x, 0.0f));
    real overSlant = dot(fromTip, slantNormal);
    real underBase = -halfLength - p.y;
    Surface face = surfaceOf(pick(overSlant > underBase, slantNormal, vec3(0, -1, 0)), max(overSlant, underBase));
    vec3 offSlant = fromTip - slant * clamp(dot(fromTip, slant) / dot(slant, slant), 0.0f, 1.0f);
    vec3 offBase = vec3(max(p.x - radius, 0.0f), -underBase, 0.0f);
    vec3 offset = shorter(offSlant, offBase);
    flag outside = face.gap > 0.0f;
    return surfaceOf(pick(outside, unitOr(offset, face.normal), face.normal), pick(outside, length(offset), face.gap));
}

Surface revolvedSurface(int s, vec3 p)
{
    vec3 outward = unitOr(vec3(p.x, 0.0f, p.z), vec3(1.0f, 0.0f, 0.0f));
    vec3 inSection = vec3(dot(p, outward), p.y, 0.0f);
    Surface section = solids[s].shape == kCone
                          ? coneSection(inSection, solids[s].radius, solids[s].halfLength)
                          : boxSurface(inSection, vec3(solids[s].radius, solids[s].halfLength, 1e30f));
    return surfaceOf(section.normal.x * outward + vec3(0.0f, section.normal.y, 0.0f), section.gap);
}

Surface primitiveSurface(int s, vec3 p)
{
    int shape = solids[s].shape;
    if (shape == kBox) {
        return boxSurface(p, solids[s].corner);
    }
    if (shape == kPlane) {
        return surfaceOf(vec3(0.0f, 1.0f, 0.0f), p.y);
    }
    if (shape == kSphere || shape == kCapsule) {
        return ballSurface(p - vec3(0.0f, clamp(p.y, -solids[s].halfLength, solids[s].halfLength), 0.0f),
                           solids[s].radius);
    }
    return revolvedSurface(s, p);
}

vec3 turned(vec3 v, vec3 axis, float angle)
{
    if (angle == 0.0f) {
        return v;
    }
    vec3 sideways = cross(axis, v);
    return v + sin(angle) * sideways + (1.0f - cos(angle)) * cross(axis, sideways);
}

vec3 solidVelocity(int s, vec3 p)
{
    return solids[s].velocity + solids[s].spin * cross(solids[s].spinAxis, p - solids[s].position);
}

vec3 alongShape(int s, vec3 offset)
{
    return vec3(dot(solids[s].toLocalX, offset), dot(solids[s].toLocalY, offset), dot(solids[s].toLocalZ, offset));
}

/// A point of the world, in the shape's own frame.
vec3 inShape(int s, vec3 p)
{
    return alongShape(s, p - solids[s].position);
}

/// Under a stretch, this is the distance to the tangent plane: exact at the surface, and never too much if convex.
Surface inWorld(int s, Surface own)
{
    vec3 gradient =
        own.normal.x * solids[s].toLocalX + own.normal.y * solids[s].toLocalY + own.normal.z * solids[s].toLocalZ;
    real steepness = length(gradient);
    flag level = steepness == 0.0f;
    return surfaceOf(pick(level, vec3(0.0f, 1.0f, 0.0f), gradient / steepness),
                     own.gap / pick(level, solids[s].shrinking, steepness));
}

/// Where a point lay on the solid as the substep began, as an offset from its position at the end.
vec3 offsetBefore(int s, vec3 p)
{
    vec3 offset = p - (solids[s].position - constants.substep * solids[s].velocity);
    return solids[s].spin == 0.0f ? offset : turned(offset, solids[s].spinAxis, solids[s].spin * constants.substep);
}
