// A particle's stress from its sums over neighbours: in a thick liquid, in sand, and to loosen a liquid. Where neighbours
// are missing, a plain sum takes a rigid turn for shear, and its stress has a torque. So the turn that fits best is taken
// out, and the stress gets a twist that cancels its torque. Angular momentum is then kept.

/// `across` has yz, zx and xy.
mat3 symmetricOf(vec3 diagonal, vec3 across)
{
    return mat3(diagonal.x, across.z, across.y, across.z, diagonal.y, across.x, across.y, across.x, diagonal.z);
}

/// For a sum of outer products a ⊗ b, the sum of b × a.
vec3 crossedOf(mat3 m)
{
    return vec3(m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]);
}

/// The map from a vector to `axis` × it.
mat3 crossingWith(vec3 axis)
{
    return mat3(0.0f, axis.z, -axis.y, -axis.z, 0.0f, axis.x, axis.y, -axis.x, 0.0f);
}

float traceOf(mat3 tensor)
{
    return tensor[0][0] + tensor[1][1] + tensor[2][2];
}

mat3 withoutTrace(mat3 tensor)
{
    return tensor - mat3(traceOf(tensor) / 3.0f);
}

/// The map from `crossedOf` a gradient to the rigid turn that fits it best.
mat3 spinFitOf(mat3 spread)
{
    return inverse(mat3(traceOf(spread) + 1e-3f) - spread);
}

Stress stressOf(mat3 tensor)
{
    Stress result;
    result.normal = vec4(tensor[0][0], tensor[1][1], tensor[2][2], 0.0f);
    result.shear = vec4(tensor[1][2], tensor[2][0], tensor[0][1], 0.0f);
    return result;
}

/// The tensor must have no trace.
ActingStress actingOf(mat3 tensor, vec3 twist)
{
    ActingStress result;
    result.normal = vec4(tensor[0][0], tensor[1][1], twist.x, twist.y);
    result.shear = vec4(tensor[1][2], tensor[2][0], tensor[0][1], twist.z);
    return result;
}

/// What a thick liquid's stress adds to Brookshaw's Laplacian (1985), ÷ the viscosity. Deep inside, it is the gradient's
/// transpose, and has no force. Pressure only pushes, so a bulk viscosity resists being pulled apart.
mat3 viscousStressOf(Flow flow)
{
    const float mostBulk = 20.0f; // × the viscosity
    const float restSlopes = 0.6f;
    mat3 toSpin = spinFitOf(flow.spread);
    mat3 deforming = flow.gradient - crossingWith(toSpin * crossedOf(flow.gradient)) * flow.spread;
    float slopes = max(flow.slopes * constants.spacing * constants.spacing, restSlopes);
    float bulk = min(mostBulk, restSlopes / (constants.thickness * slopes)); // half of what would explode
    mat3 stress = withoutTrace(0.5f * (deforming + transpose(deforming))) + mat3(bulk * max(traceOf(deforming), 0.0f));
    return stress - crossingWith(toSpin * crossedOf(flow.gradient + stress * flow.spread));
}

/// Sand is elastic in shear up to Drucker and Prager's limit (Bui, Fukagawa, Sako and Ohno, 2008).
GrainStresses loadedStress(Stress kept, Flow flow)
{
    float h = constants.substep;
    mat3 toSpin = spinFitOf(flow.spread);
    mat3 turning = crossingWith(toSpin * crossedOf(flow.gradient));
    mat3 deforming = flow.gradient - turning * flow.spread;
    mat3 turn = h * turning;
    mat3 strain = withoutTrace(0.5f * h * (deforming + transpose(deforming)));
    mat3 old = symmetricOf(vec3(kept.normal), vec3(kept.shear));
    mat3 trial = old + turn * old - old * turn + 2.0f * constants.shearModulus * strain;

    float shear = sqrt(0.5f * (dot(trial[0], trial[0]) + dot(trial[1], trial[1]) + dot(trial[2], trial[2])));
    float limit = constants.shearLimit * flow.pressure * constants.spacing * constants.spacing / (h * h);
    mat3 borne = (shear > limit ? limit / shear : 1.0f) * trial;
    GrainStresses result;
    result.kept = stressOf(borne);
    result.acting = actingOf(borne, -(toSpin * crossedOf(borne * flow.spread)));
    return result;
}

/// Particles under pressure jam as grains do, and would hold a cork under water. This is the opposite of the shear
/// that they carry, which a liquid cannot, gathered for several substeps.
ActingStress looseningStress(Jam jam)
{
    const float share = 1.1f;
    // At a surface, the neighbours that are missing would pass for shear.
    float inside = clamp(2.0f - 5.0f * length(jam.slope) * constants.spacing, 0.0f, 1.0f);
    float speed = constants.spacing / constants.substep;
    return actingOf(0.5f * share * constants.loosening * inside * speed * speed * withoutTrace(jam.virial), vec3(0.0f));
}
