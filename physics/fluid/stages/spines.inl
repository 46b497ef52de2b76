// A slender body's inertia, and the torques that it keeps, follow its `Spine` through the step. Needs primitives.inl.

/// v, after the least turn that takes one unit vector to the other.
vec3 swung(vec3 v, vec3 from, vec3 to)
{
    vec3 between = from + to;
    return v - dot(v, between) / max(1.0f + dot(from, to), 1e-6f) * between + 2.0f * dot(v, from) * to;
}

/// By Euler's equations, the spin of a slender body circles its spine.
vec3 precessedSpin(PackedBody body)
{
    return turned(body.spin, body.spine, -body.slenderness * dot(body.spin, body.spine) * constants.substep);
}

/// Turns a slender body as `carriedSolid` is about to turn its solids.
PackedBody turnedAhead(PackedBody body)
{
    if (body.slenderness == 0.0f) {
        return body;
    }
    vec3 axis = unitOr(body.spin, body.spine);
    float angle = length(body.spin) * constants.substep;
    mat3 turn = mat3(1.0f);
    for (int i = 0; i < 3; ++i) {
        turn[i] = turned(turn[i], axis, angle);
    }
    mat3 inverseInertia = turn * mat3(body.inverseInertiaX, body.inverseInertiaY, body.inverseInertiaZ) * transpose(turn);
    body.inverseInertiaX = inverseInertia[0];
    body.inverseInertiaY = inverseInertia[1];
    body.inverseInertiaZ = inverseInertia[2];
    vec3 spine = normalize(turn * body.spine);
    body.torque = swung(body.torque, body.spine, spine);
    body.angularImpulse = swung(body.angularImpulse, body.spine, spine);
    body.angularMoment = swung(body.angularMoment, body.spine, spine);
    body.spine = spine;
    return body;
}
