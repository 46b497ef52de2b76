// What sand and thick liquid share, so that their stress has no torque. Over a particle's neighbours, `gradient` sums the
// relative velocity ⊗ the kernel's slope, and `spread` the arm ⊗ the slope, which deep inside is the identity.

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

/// What a thick liquid's stress adds to Brookshaw's Laplacian (1985), ÷ the viscosity. Deep inside, it is the gradient's
/// transpose, and has no force. At a surface, the Laplacian alone would brake a rigid turn. Pressure only pushes, so a
/// bulk viscosity resists being pulled apart. `slopes` is the sum of the slopes' squares, plus their sum squared.
mat3 viscousStressOf(mat3 gradient, mat3 spread, float slopes)
{
    const float mostBulk = 20.0f; // × the viscosity
    const float restSlopes = 0.6f;
    mat3 toSpin = spinFitOf(spread);
    mat3 deforming = gradient - crossingWith(toSpin * crossedOf(gradient)) * spread;
    // Half of what would explode.
    float stable = restSlopes / (constants.thickness * max(slopes * constants.spacing * constants.spacing, restSlopes));
    float tension = min(mostBulk, stable) * max(traceOf(deforming), 0.0f);
    mat3 stress = withoutTrace(0.5f * (deforming + transpose(deforming))) + mat3(tension);
    return stress - crossingWith(toSpin * crossedOf(gradient + stress * spread));
}
