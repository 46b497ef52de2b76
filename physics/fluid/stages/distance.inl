// Signed distances to solids. Needs `constants`, `solids[]`, `voxelAt(solid, place)`, and
// `filteredAt(solid, place)` where the device filters.

vec3 unitOr(vec3 v, vec3 fallback)
{
    float squared = dot(v, v);
    return squared > 1e-30f ? v / sqrt(squared) : fallback;
}

Surface surfaceOf(vec3 normal, float gap)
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
    float most = max(beyond.x, max(beyond.y, beyond.z));
    vec3 face = beyond.y == most ? vec3(0, 1, 0) : (beyond.x == most ? vec3(1, 0, 0) : vec3(0, 0, 1));
    vec3 outside = max(beyond, 0.0f);
    vec3 side = vec3(p.x < 0.0f ? -1.0f : 1.0f, p.y < 0.0f ? -1.0f : 1.0f, p.z < 0.0f ? -1.0f : 1.0f);
    return surfaceOf(side * unitOr(outside, face), length(outside) + min(most, 0.0f));
}

/// In the half plane through the axis: p is (distance from the axis, height, 0).
Surface coneSection(vec3 p, float radius, float halfLength)
{
    vec3 fromTip = p - vec3(0.0f, halfLength, 0.0f);
    vec3 slant = vec3(radius, -2.0f * halfLength, 0.0f);
    vec3 slantNormal = normalize(vec3(-slant.y, slant.x, 0.0f));
    float overSlant = dot(fromTip, slantNormal);
    float underBase = -halfLength - p.y;
    Surface face = surfaceOf(overSlant > underBase ? slantNormal : vec3(0, -1, 0), max(overSlant, underBase));
    if (face.gap <= 0.0f) {
        return face;
    }
    vec3 offSlant = fromTip - slant * clamp(dot(fromTip, slant) / dot(slant, slant), 0.0f, 1.0f);
    vec3 offBase = vec3(max(p.x - radius, 0.0f), -underBase, 0.0f);
    vec3 offset = dot(offSlant, offSlant) < dot(offBase, offBase) ? offSlant : offBase;
    return surfaceOf(unitOr(offset, face.normal), length(offset));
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

float blendedAt(int s, vec3 place)
{
    ivec3 low = min(ivec3(place), solids[s].voxels - 2);
    vec3 t = place - vec3(low);
    vec4 left = vec4(voxelAt(s, low), voxelAt(s, low + ivec3(0, 1, 0)), voxelAt(s, low + ivec3(0, 0, 1)),
                     voxelAt(s, low + ivec3(0, 1, 1)));
    vec4 right = vec4(voxelAt(s, low + ivec3(1, 0, 0)), voxelAt(s, low + ivec3(1, 1, 0)),
                      voxelAt(s, low + ivec3(1, 0, 1)), voxelAt(s, low + ivec3(1, 1, 1)));
    vec4 edges = mix(left, right, t.x);
    return mix(mix(edges.x, edges.y, t.y), mix(edges.z, edges.w, t.y), t.z);
}

float fieldDistance(int s, vec3 p)
{
    vec3 place = (p - solids[s].corner) / solids[s].voxel;
    vec3 inside = clamp(place, vec3(0.0f), vec3(solids[s].voxels - 1));
    float value = constants.filtersFloats != 0 ? filteredAt(s, inside) : blendedAt(s, inside);
    // Beyond the grid, the least distance that the value at its edge allows.
    float beyond = length(place - inside) * solids[s].voxel;
    return value > 0.0f ? sqrt(value * value + beyond * beyond) : value + beyond;
}

/// The normal is a central difference, which is only worked out within `reach` of the surface.
Surface fieldSurface(int s, vec3 p, float reach)
{
    float gap = fieldDistance(s, p);
    vec3 slope = vec3(0.0f);
    for (int axis = 0; axis < 3 && gap < reach; ++axis) {
        vec3 along = vec3(axis == 0, axis == 1, axis == 2);
        vec3 apart = 0.5f * solids[s].voxel * along;
        slope += along * (fieldDistance(s, p + apart) - fieldDistance(s, p - apart));
    }
    return surfaceOf(unitOr(slope, vec3(0.0f)), gap);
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

vec3 offsetFromSide(vec3 p, vec3 from, vec3 to)
{
    vec3 side = to - from;
    return p - from - side * clamp(dot(p - from, side) / max(dot(side, side), 1e-30f), 0.0f, 1.0f);
}

vec3 shorter(vec3 a, vec3 b)
{
    return dot(a, a) < dot(b, b) ? a : b;
}

Surface triangleSurface(vec3 p, vec3 a, vec3 b, vec3 c, float radius)
{
    vec3 normal = cross(b - a, c - a);
    float inward = min(dot(cross(b - a, p - a), normal), dot(cross(c - b, p - b), normal));
    if (min(inward, dot(cross(a - c, p - c), normal)) > 0.0f) {
        return ballSurface(normal * (dot(p - a, normal) / dot(normal, normal)), radius);
    }
    return ballSurface(shorter(shorter(offsetFromSide(p, a, b), offsetFromSide(p, b, c)), offsetFromSide(p, c, a)),
                       radius);
}

/// For a point in the world. Beyond `reach` the normal means nothing.
Surface solidSurface(int s, vec3 p, float reach)
{
    vec3 offset = p - solids[s].position;
    vec3 x = solids[s].toLocalX;
    vec3 y = solids[s].toLocalY;
    vec3 z = solids[s].toLocalZ;
    if (solids[s].shape == kTriangle) {
        return triangleSurface(offset, x, y, z, solids[s].radius);
    }
    vec3 local = vec3(dot(x, offset), dot(y, offset), dot(z, offset));
    float shrinking = solids[s].shrinking;

    Surface own = solids[s].shape == kField ? fieldSurface(s, local, reach * shrinking) : primitiveSurface(s, local);
    // Under a stretch, this is the distance to the tangent plane: exact at the surface, and never too much if convex.
    vec3 gradient = own.normal.x * x + own.normal.y * y + own.normal.z * z;
    float steepness = length(gradient);
    if (steepness == 0.0f) {
        return surfaceOf(vec3(0.0f, 1.0f, 0.0f), own.gap / shrinking);
    }
    return surfaceOf(gradient / steepness, own.gap / steepness);
}
