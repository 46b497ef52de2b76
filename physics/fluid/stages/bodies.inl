// What the fluid does to bodies and zones, and how they move on. Needs primitives.inl, tallies.inl, layers.inl and
// spines.inl.

vec3 turnOfBody(int b, vec3 angularImpulse)
{
    return angularImpulse.x * bodies[b].inverseInertiaX + angularImpulse.y * bodies[b].inverseInertiaY +
           angularImpulse.z * bodies[b].inverseInertiaZ;
}

/// A solid has changed a particle's velocity at p. `firmness` is the share of their closing speed that it takes, or would.
void tallyPush(int s, vec3 p, vec3 change, vec3 direction, float firmness)
{
    int b = solids[s].tallied;
    if (b < 0) {
        return;
    }
    int first = bodyTallies(b);
    tallyImpulse(b, first, p, change);
    vec3 way = unitOr(direction, vec3(0.0f));
    vec3 lever = cross(armOn(b, p), way);
    float lightness = dot(way * way, bodies[b].inverseMass) + dot(lever, turnOfBody(b, lever));
    float burden = constants.particleMass * lightness / bodies[b].burdenUnit;
    addRounded(first + kBurdenTally, kBurdenScale * firmness * min(burden, 1000.0f));
}

/// Takes the body through the substep whose pushes have just been tallied.
PackedBody pushedBody(int b)
{
    PackedBody wet = withWetLayer(b);
    // The step reports its heaviest layer, since a body that bounces on the water may end it dry.
    PackedBody body = bodies[b];
    if (wet.layerShare * wet.layerMass > body.layerShare * body.layerMass) {
        body = wet;
    }
    body.burden = wet.burden;
    float h = constants.substep;
    int first = bodyTallies(b);
    float unit = constants.particleMass * constants.spacing / (h * kTallyScale);
    Impulse kept = impulseAt(b, first);
    float forced = h * forcedShare(wet);
    body.timeUnforced += h - forced;
    kept.linear += forced * body.force;
    kept.angular += forced * body.torque;
    kept = keptBy(wet, kept);
    body.carry = wet.layerShare * body.inverseMass * kept.linear;
    body.carrySpin = wet.layerShare * turnOfBody(b, kept.angular);
    Impulse met = meetingOf(b, wet);
    body.carry -= met.linear / wet.layerMass;
    kept.linear += met.linear;
    kept.angular += met.angular;
    body.center += h * body.velocity;
    body.velocity += body.inverseMass * kept.linear;
    body.spin = precessedSpin(body) + turnOfBody(b, kept.angular);

    vec3 linear = kept.linear - h * body.force;
    vec3 angular = kept.angular - h * body.torque;
    body.impulse += linear;
    body.angularImpulse += angular;
    body.moment += (constants.timeLeft + 0.5f * h) * linear;
    body.angularMoment += (constants.timeLeft + 0.5f * h) * angular;
    body.wetMass += constants.particleMass * float(tallyAt(first + kWetTally));
    float volumeUnit = body.reach * constants.spacing * constants.spacing / kReachScale;
    body.volume += volumeUnit * float(tallyAt(first + kVolumeTally));
    body.topForce += unit / h * float(tallyAt(first + kTopTally));
    body.gapForce += unit / h * float(tallyAt(first + kGapTally));
    body.layerForce += unit / h * float(tallyAt(first + kLastLayerTally));
    body.slipMomentum += unit * float(tallyAt(first + kSlipTally));
    body.height = max(body.height, tallyAt(first + kHeightTally));
    body.facing = max(body.facing, tallyAt(first + kFacingTally));
    return turnedAhead(body);
}

/// Takes the solid to the end of the substep that is about to begin.
PackedSolid carriedSolid(int s)
{
    PackedSolid solid = solids[s];
    vec3 center = solid.position;
    vec3 velocity = solid.velocity;
    if (solid.body >= 0) {
        center = bodies[solid.body].center;
        velocity = bodies[solid.body].velocity;
        solid.spin = length(bodies[solid.body].spin);
        solid.spinAxis = unitOr(bodies[solid.body].spin, solid.spinAxis);
    }
    float angle = solid.spin * constants.substep;
    vec3 arm = turned(solid.position - center, solid.spinAxis, angle);
    solid.position = center + constants.substep * velocity + arm;
    solid.velocity = velocity + solid.spin * cross(solid.spinAxis, arm);
    solid.toLocalX = turned(solid.toLocalX, solid.spinAxis, angle);
    solid.toLocalY = turned(solid.toLocalY, solid.spinAxis, angle);
    solid.toLocalZ = turned(solid.toLocalZ, solid.spinAxis, angle);
    return solid;
}

/// Counts a particle's move in the meters that it crosses, or that cross it. Returns whether a drain takes it.
bool passZones(vec3 from, vec3 to, uint owner)
{
    for (int zone = 0; zone < constants.zoneCount; ++zone) {
        int s = constants.solidCount + zone;
        if (solids[s].shape == kDamper) {
            continue;
        }
        vec3 start = alongShape(s, offsetBefore(s, from));
        vec3 end = inShape(s, to);
        // A path that crosses the zone's middle plane is judged there, so that a thin drain misses nothing.
        bool crosses = (start.y > 0.0f) != (end.y > 0.0f);
        vec3 place = crosses ? mix(start, end, start.y / (start.y - end.y)) : end;
        vec3 beyond = abs(place) - solids[s].corner;
        if (max(beyond.x, beyond.z) > 0.0f) {
            continue;
        }
        if (solids[s].shape == kMeter && crosses) {
            addToTally(kExtentTallies + zone, start.y > 0.0f ? 1 : -1);
        } else if (solids[s].shape == kDrain && (crosses || beyond.y <= 0.0f)) {
            addToTally(kExtentTallies + zone, 1);
            for (int i = ownerTallies(); i < bodyTallies(0); i += 2) {
                if (uint(tallyAt(i)) == owner) {
                    addToTally(i + 1, 1);
                }
            }
            return true;
        }
    }
    return false;
}

/// A particle's velocity once the dampers that it is in have cut what pressure gave it. `unpushed` is where it would be
/// without pressure.
vec3 dampedVelocity(Motion particle, vec3 unpushed)
{
    const float stream = 1.2f; // × the limit: what comes in faster is a stream of its own, whose jostling would brake it
    vec3 velocity = particle.velocity;
    for (int s = constants.solidCount; s < constants.solidCount + constants.zoneCount; ++s) {
        if (solids[s].shape != kDamper) {
            continue;
        }
        vec3 beyond = abs(inShape(s, particle.position)) - solids[s].corner;
        if (max(beyond.x, max(beyond.y, beyond.z)) > 0.0f) {
            continue;
        }
        vec3 relative = velocity - solids[s].velocity;
        float most = max(solids[s].radius, length(relative - (particle.position - unpushed) / constants.substep));
        if (most < min(length(relative), stream * solids[s].radius)) {
            velocity = solids[s].velocity + most / length(relative) * relative;
        }
    }
    return velocity;
}
