// Vorticity and surface tension, which plain water does without. Needs `pressedAt`, `velocityAt` and `vectorAt` for any
// particle. What is between i and j is summed over the neighbours of i, and is zero between a particle and itself.

/// Of the kernel, with respect to the place of i, per metre.
vec3 slopeBetween(uint i, uint j)
{
    vec3 offset = vec3(pressedAt(i)) - vec3(pressedAt(j));
    float t = max(1.0f - length(offset) / (kSupport * constants.spacing), 0.0f);
    return -kSlopeScale * t * t * t / (constants.spacing * constants.spacing) * offset;
}

// --- Vorticity confinement (Fedkiw, Stam and Jensen, 2001)

vec3 curlBetween(uint i, uint j)
{
    return cross(slopeBetween(i, j), velocityAt(j) - velocityAt(i));
}

/// Towards more curl, whose length is the vector's w.
vec3 uphillBetween(uint i, uint j)
{
    return (vectorAt(j).w - vectorAt(i).w) * slopeBetween(i, j);
}

/// The change of velocity while the lists last. Like the eddy viscosity that it offsets, it grows with the square of
/// the curl, so it cannot stir up still water.
vec3 swirlOf(vec4 curl, vec3 uphill)
{
    uphill *= constants.spacing / max(constants.spacing * length(uphill) + 0.1f * curl.w, 1e-20f);
    return constants.spacing * min(constants.swirl * constants.listLife * curl.w, 0.1f) * cross(uphill, vec3(curl));
}

// --- Surface tension

/// From what `freeSurfaceOf` gave.
vec3 pullBetween(uint i, uint j)
{
    vec4 own = vectorAt(i);
    vec3 offset = (vec3(pressedAt(i)) - vec3(pressedAt(j))) / constants.spacing;
    float r = max(length(offset), 1e-6f);
    float t = max(1.0f - r / kSupport, 0.0f);
    vec3 bend = vec3(own) - vec3(vectorAt(j));
    // The kernel's second derivative on the difference of the normals, and its first on the lacks.
    return t * t * (t * bend - (1.5f / r * dot(offset, bend) + t * (own.w + vectorAt(j).w)) * offset);
}

/// Makes the sum of the pulls a change of velocity in the substep.
float tensionScale()
{
    return kSlopeScale * constants.substep * constants.tension / (constants.spacing * constants.spacing);
}
