// The stages that plain water does without. Needs turning.inl, `neighbourAt(i, k)`, which gives i past the last, and for
// any particle `pressedAt`, `velocityAt`, `vectorAt`, `stressAt` and `keptStressAt`.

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

// --- Sand: elastic in shear up to Drucker and Prager's limit (Bui, Fukagawa, Sako and Ohno, 2008)

mat3 tensorOf(Stress s)
{
    return symmetricOf(vec3(s.normal), vec3(s.shear));
}

Stress stressOf(mat3 tensor)
{
    Stress result;
    result.normal = vec4(tensor[0][0], tensor[1][1], tensor[2][2], 0.0f);
    result.shear = vec4(tensor[1][2], tensor[2][0], tensor[0][1], 0.0f);
    return result;
}

/// Where neighbours are missing, a plain sum takes a rigid turn for shear, and its stress has a torque. So the turn that
/// fits best is taken out, and the stress gets a twist that cancels its torque. Sand then keeps its angular momentum.
GrainStresses loadedStress(uint i)
{
    mat3 gradient = mat3(0.0f);
    vec3 squares = vec3(0.0f);
    vec3 products = vec3(0.0f);
    float weights = 1.0f;
    float pressure = pressedAt(i).w;
    for (int k = 0; k < kMaxNeighbours && neighbourAt(i, k) != i; ++k) {
        uint j = neighbourAt(i, k);
        vec3 slope = slopeBetween(i, j);
        gradient += outerProduct(velocityAt(j) - velocityAt(i), slope);
        vec3 arm = vec3(pressedAt(j)) - vec3(pressedAt(i));
        squares += arm * slope;
        products += vec3(arm.y * slope.z, arm.z * slope.x, arm.x * slope.y);
        // A grain's own pressure is too noisy to set its limit.
        float weight = length(slope) * constants.spacing * 2.0f;
        weights += weight;
        pressure += weight * pressedAt(j).w;
    }
    float h = constants.substep;
    mat3 spread = symmetricOf(squares, products);
    mat3 toSpin = spinFitOf(spread);
    mat3 turning = crossingWith(toSpin * crossedOf(gradient));
    gradient -= turning * spread;
    mat3 turn = h * turning;
    mat3 strain = withoutTrace(0.5f * h * (gradient + transpose(gradient)));
    mat3 old = tensorOf(keptStressAt(i));
    mat3 trial = old + turn * old - old * turn + 2.0f * constants.shearModulus * strain;

    float shear = sqrt(0.5f * (dot(trial[0], trial[0]) + dot(trial[1], trial[1]) + dot(trial[2], trial[2])));
    float limit = constants.shearLimit * pressure / weights * constants.spacing * constants.spacing / (h * h);
    mat3 borne = (shear > limit ? limit / shear : 1.0f) * trial;
    vec3 twist = -(toSpin * crossedOf(borne * spread));
    GrainStresses result;
    result.kept = stressOf(borne);
    result.acting = result.kept;
    result.acting.normal = vec4(borne[0][0], borne[1][1], twist.x, twist.y);
    result.acting.shear.w = twist.z;
    return result;
}

/// Particles under pressure jam as grains do, and would hold a cork under water. This is the opposite of the shear
/// that they carry, which a liquid cannot, gathered for several substeps.
Stress looseningStress(uint i)
{
    const float share = 1.1f;
    mat3 virial = mat3(0.0f);
    vec3 gradient = vec3(0.0f);
    for (int k = 0; k < kMaxNeighbours && neighbourAt(i, k) != i; ++k) {
        uint j = neighbourAt(i, k);
        vec3 slope = slopeBetween(i, j);
        virial += (pressedAt(i).w + pressedAt(j).w) * outerProduct(vec3(pressedAt(i)) - vec3(pressedAt(j)), slope);
        gradient += slope;
    }
    // At a surface, the neighbours that are missing would pass for shear.
    float inside = clamp(2.0f - 5.0f * length(gradient) * constants.spacing, 0.0f, 1.0f);
    float speed = constants.spacing / constants.substep;
    return stressOf(-0.5f * share * constants.loosening * inside * speed * speed * withoutTrace(virial));
}

/// The change of velocity in the substep.
vec3 shearPushOf(uint i)
{
    Stress own = stressAt(i);
    vec3 sum = vec3(0.0f);
    for (int k = 0; k < kMaxNeighbours && neighbourAt(i, k) != i; ++k) {
        uint j = neighbourAt(i, k);
        vec3 slope = slopeBetween(i, j);
        Stress both = stressAt(j);
        both.normal += own.normal;
        both.shear += own.shear;
        if (constants.shearModulus > 0.0f) {
            sum += cross(vec3(both.normal.z, both.normal.w, both.shear.w), slope);
            both.normal.z = -both.normal.x - both.normal.y;
        }
        sum += tensorOf(both) * slope;
    }
    return constants.substep * sum;
}
