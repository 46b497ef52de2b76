// Signed distances to solids. Needs primitives.inl, `constants`, `voxelAt(solid, place)`, and
// `filteredAt(solid, place)` where the device filters.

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

vec3 offsetFromSide(vec3 p, vec3 from, vec3 to)
{
    vec3 side = to - from;
    return p - from - side * clamp(dot(p - from, side) / max(dot(side, side), 1e-30f), 0.0f, 1.0f);
}

Surface triangleSurface(int s, vec3 point)
{
    vec3 p = point - solids[s].position;
    vec3 a = solids[s].toLocalX;
    vec3 b = solids[s].toLocalY;
    vec3 c = solids[s].toLocalZ;
    float radius = solids[s].radius;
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
    if (solids[s].shape == kTriangle) {
        return triangleSurface(s, p);
    }
    vec3 local = inShape(s, p);
    return inWorld(s, solids[s].shape == kField ? fieldSurface(s, local, reach * solids[s].shrinking)
                                                : primitiveSurface(s, local));
}
