// A body that is lighter than the particles on it would be thrown about by them. So in each substep it moves as one with
// a share of that wet layer, whose particles get their part of the change in the next. Needs walls.inl and
// tallies.inl.

/// A body that was wet and heavy in the last substep is spared the layer's tallies.
bool mayBeLight(int b)
{
    return (bodies[b].burden == 0.0f || bodies[b].burden > 0.25f) && bodies[b].freedom != kUnmoved;
}

float layerReach(int b)
{
    return bodies[b].reach + constants.spacing;
}

/// `weight` is in particles.
void tallyLayer(int b, vec3 p, float weight)
{
    int first = bodyTallies(b) + kLayerMassTally;
    vec3 arm = armOn(b, p) / layerReach(b);
    vec3 moment = kLayerScale * weight * arm;
    addRounded(first, kLayerScale * weight);
    for (int axis = 0; axis < 3; ++axis) {
        addRounded(first + 1 + axis, moment[axis]);
        addRounded(first + 4 + axis, moment[axis] * arm[axis]);
        addRounded(first + 7 + axis, moment[(axis + 1) % 3] * arm[(axis + 2) % 3]);
    }
}

/// For a particle that touches wall k, which is on a body: the change of velocity that it is owed.
vec3 joinLayer(Walls walls, int k, Motion particle)
{
    int s = walls.solids[k];
    int b = solids[s].body;
    vec3 p = particle.position;
    float others = 0.0f;
    for (int j = 0; j < 4 && walls.solids[j] != kNoSolid; ++j) {
        others += j != k && solids[walls.solids[j]].body == b ? touchOf(walls.layers[j].w) : 0.0f;
    }
    float touch = touchOf(walls.layers[k].w);
    float weight = touch / max(touch + others, 1.0f);
    vec3 normal = -unitOr(vec3(walls.layers[k]), vec3(0.0f));
    float closing = dot(solidVelocity(s, p) - particle.velocity, normal);
    if (mayBeLight(b)) {
        tallyLayer(b, p, weight);
        if (closing > constants.bounceSpeed && bodies[b].freedom == kLoose) {
            tallyImpulse(b, bodyTallies(b) + kMeetingTally, p, weight * (closing - constants.bounceSpeed) * normal);
        }
    }
    // It is owed by where it lay a substep ago. A body that was struck has moved off since.
    float gapBefore = walls.gaps[k] * constants.spacing + constants.substep * closing;
    float touched = touchOf(layerAt(surfaceOf(normal, gapBefore)).value);
    return touched / max(touched + others, 1.0f) * (bodies[b].carry + cross(bodies[b].carrySpin, armOn(b, p)));
}

/// A layer of a few particles changes too much from one substep to the next.
float trustIn(float particles)
{
    return clamp((particles - 4.0f) / 12.0f, 0.0f, 1.0f);
}

/// The body with the layer that has just been tallied.
PackedBody withWetLayer(int b)
{
    // A particle's own, and more than rounding takes, so that the inertia can be inverted.
    float leastSpread = 0.1f * constants.spacing * constants.spacing / (layerReach(b) * layerReach(b)) + 1e-3f;
    PackedBody body = bodies[b];
    int first = bodyTallies(b) + kLayerMassTally;
    float total = max(float(tallyAt(first)), 1.0f);
    vec3 mean = talliesAt(first + 1) / total;
    vec3 squares = max(talliesAt(first + 4) / total - mean * mean, 0.0f) + leastSpread;
    vec3 products = talliesAt(first + 7) / total - vec3(mean.y * mean.z, mean.z * mean.x, mean.x * mean.y);
    body.burden = float(uint(tallyAt(bodyTallies(b) + kBurdenTally))) / kBurdenScale * body.burdenUnit;
    body.layerShare = trustIn(total / kLayerScale) * (1.0f - 1.0f / max(body.burden, 1.0f));
    body.layerMass = constants.particleMass * total / kLayerScale;
    body.layerCenter = layerReach(b) * mean;
    float unit = body.layerMass * layerReach(b) * layerReach(b);
    body.layerInertiaDiagonal = unit * (squares.x + squares.y + squares.z - squares);
    body.layerInertiaYZ = -unit * products.x;
    body.layerInertiaZX = -unit * products.y;
    body.layerInertiaXY = -unit * products.z;
    return body;
}

/// A force that held the water on a light body would fling it once that water is gone. So it fades with the layer, when
/// that has halved.
float forcedShare(PackedBody body)
{
    float lightness = max(body.inverseMass.x, max(body.inverseMass.y, body.inverseMass.z));
    return min((1.0f + lightness * body.layerShare * body.layerMass) / (1.0f + 0.5f * lightness * body.lastLayerMass), 1.0f);
}

/// x, where m x = v and m is symmetric and positive definite. Cofactors would lose all their digits on a hinge's.
vec3 solved(mat3 m, vec3 v)
{
    vec3 first = m[0] / m[0].x;
    vec3 second = m[1] - m[1].x * first;
    float slope = second.z / second.y;
    vec3 rest = v - v.x * first;
    float z = (rest.z - slope * rest.y) / (m[2].z - m[2].x * first.z - slope * second.z);
    float y = rest.y / second.y - slope * z;
    return vec3(v.x / m[0].x - first.y * y - first.z * z, y, z);
}

/// The body's own part of an impulse that it shares with its layer. So far as that is not trusted, it is only slowed to
/// the pace of the particles, and the rest of the impulse is lost.
Impulse keptBy(PackedBody body, Impulse given)
{
    float pace = 1.0f / mix(max(body.burden, 1.0f), 1.0f, trustIn(body.layerMass / constants.particleMass));
    Impulse part;
    if (body.layerShare == 0.0f) {
        part.linear = pace * given.linear;
        part.angular = pace * given.angular;
        return part;
    }
    float mass = body.layerShare * body.layerMass;
    vec3 c = body.layerCenter;
    vec3 kept = 1.0f / (1.0f + mass * pace * body.inverseMass);
    vec3 own = body.layerInertiaDiagonal;
    // What resists turning, once the two have yielded along each axis.
    mat3 inertia = body.layerShare * mat3(own.x, body.layerInertiaXY, body.layerInertiaZX, body.layerInertiaXY, own.y,
                                          body.layerInertiaYZ, body.layerInertiaZX, body.layerInertiaYZ, own.z);
    mat3 axes = mat3(1.0f);
    for (int axis = 0; axis < 3; ++axis) {
        inertia[axis] += mass * cross(c, kept * cross(axes[axis], c));
    }
    mat3 layerYield = mat3(solved(inertia, axes[0]), solved(inertia, axes[1]), solved(inertia, axes[2]));
    mat3 bodyYield = pace * mat3(body.inverseInertiaX, body.inverseInertiaY, body.inverseInertiaZ);
    vec3 twist = given.angular - cross(c, (1.0f - kept) * given.linear);
    vec3 angular = layerYield * solved(layerYield + bodyYield, twist);
    part.linear = pace * kept * (given.linear - mass * cross(bodyYield * angular, c));
    part.angular = pace * angular;
    return part;
}

/// A layer is taken to move with its body already, so a light body that runs into water would strike as if it were as
/// heavy as the layer. This impulse brings it to the water's pace as they meet, and the layer gets the opposite.
/// A body that is held is left alone: its stand-in would give way to a jet, and let it through.
Impulse meetingOf(int b, PackedBody wet)
{
    Impulse given = impulseAt(b, bodyTallies(b) + kMeetingTally);
    // Where the layer is not trusted, more than the burden's own firmness would overshoot.
    float firmness = mix(kWallFirmness, 1.0f, trustIn(wet.layerMass / constants.particleMass));
    float share = firmness * (1.0f - 1.0f / max(wet.burden, 1.0f));
    given.linear *= share;
    given.angular *= share;
    return keptBy(wet, given);
}
