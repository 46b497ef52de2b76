// Vorticity and surface tension, which plain water does without. Needs `neighbourAt(i, k)`, which gives i past the last,
// and for any particle `pressedAt`, `velocityAt` and `vectorAt`.

/// Of the kernel, with respect to the place of i, per metre.
vec3 slopeBetween(uint i, uint j)
{
    vec3 offset = vec3(pressedAt(i)) - vec3(pressedAt(j));
    float t = max(1.0f - length(offset) / (kSupport * constants.spacing), 0.0f);
    return -kSlopeScale * t * t * t / (constants.spacing * constants.spacing) * offset;
}

// --- Vorticity confinement (Fedkiw, Stam and Jensen, 2001)

vec4 curlOf(uint i)
{
    vec3 curl = vec3(0.0f);
    for (int k = 0; k < kMaxNeighbours && neighbourAt(i, k) != i; ++k) {
        uint j = neighbourAt(i, k);
        curl += cross(slopeBetween(i, j), velocityAt(j) - velocityAt(i));
    }
    return vec4(curl, length(curl));
}

/// The change of velocity while the lists last. Like the eddy viscosity that it offsets, it grows with the square of
/// the curl, so it cannot stir up still water.
vec3 swirlOf(uint i)
{
    vec4 own = vectorAt(i);
    vec3 uphill = vec3(0.0f);
    for (int k = 0; k < kMaxNeighbours && neighbourAt(i, k) != i; ++k) {
        uint j = neighbourAt(i, k);
        uphill += (vectorAt(j).w - own.w) * slopeBetween(i, j);
    }
    uphill *= constants.spacing / max(constants.spacing * length(uphill) + 0.1f * own.w, 1e-20f);
    return constants.spacing * min(constants.swirl * constants.listLife * own.w, 0.1f) * cross(uphill, vec3(own));
}

// --- Surface tension

/// The change of velocity in the substep, from what `freeSurfaceOf` gave.
vec3 tensionPullOf(uint i)
{
    vec4 own = vectorAt(i);
    vec3 sum = vec3(0.0f);
    for (int k = 0; k < kMaxNeighbours && neighbourAt(i, k) != i; ++k) {
        uint j = neighbourAt(i, k);
        vec3 offset = (vec3(pressedAt(i)) - vec3(pressedAt(j))) / constants.spacing;
        float r = max(length(offset), 1e-6f);
        float t = max(1.0f - r / kSupport, 0.0f);
        vec3 bend = vec3(own) - vec3(vectorAt(j));
        // The kernel's second derivative on the difference of the normals, and its first on the lacks.
        sum += t * t * (t * bend - (1.5f / r * dot(offset, bend) + t * (own.w + vectorAt(j).w)) * offset);
    }
    return kSlopeScale * constants.substep * constants.tension / (constants.spacing * constants.spacing) * sum;
}
