// Where a body lies close to another solid, particles are too coarse to carry the liquid's pressure between the two.
// Needs primitives.inl, layers.inl, bodies.inl and `raiseTally(index, value)`.

Density densityOf(vec4 gradientAndValue)
{
    Density density;
    density.gradient = vec3(gradientAndValue);
    density.value = gradientAndValue.w;
    return density;
}

/// No particle fits under a crate on the floor, yet water seeps in and lifts it. A particle in the corner between the two
/// stands for one spacing of the rim of that hidden face, and presses on its sector of it. `s` is the smaller solid.
void tallySeepage(int s, Density side, int other, Density ground, vec3 p, float pressure)
{
    const float touching = 0.15f; // a layer's density at a particle that lies on it
    vec3 up = -unitOr(ground.gradient, vec3(0.0f));
    vec3 arm = p - (solids[s].shape == kField ? bodies[solids[s].body].center : solids[s].position);
    arm -= dot(arm, up) * up;
    float rim = min(side.value / touching, 1.0f) * min(ground.value / touching, 1.0f);
    float area = -0.5f * rim * dot(arm, unitOr(side.gradient, vec3(0.0f))) / constants.spacing;
    const float cornerRelief = 1.25f; // the two walls bear some of the pressure on a particle in a corner
    vec3 change = cornerRelief * pressure * area * constants.spacing / constants.substep * up;
    tallyPush(s, p - arm / 3.0f, -change, up, kWallFirmness * abs(area));
    tallyPush(other, p - arm / 3.0f, change, up, kWallFirmness * abs(area));
    tallyLayer(solids[s].body, p - arm / 3.0f, kWallFirmness * abs(area));
}

int rankOf(int s)
{
    return solids[s].body < 0 ? constants.bodyCount + 1 : bodies[solids[s].body].rank;
}

/// Whether a solid may take the opposite of a body's `GapRelief`. Two bodies never may for each other, or they would
/// drive each other's to its limit.
bool canBear(int s, int b, vec3 up)
{
    int other = solids[s].body;
    if (other < 0 || bodies[other].reach > 1.5f * bodies[b].reach) {
        return true;
    }
    return bodies[other].reach > 0.7f * bodies[b].reach && dot(unitOr(bodies[b].center - bodies[other].center, vec3(0.0f)), up) > 0.7f;
}

bool formsGap(int s, int other)
{
    return solids[other].body != solids[s].body && solids[other].shape != kTriangle;
}

/// For a particle that wets wall k, which is on a body: its part of the body's `Immersion`. Lengths are in spacings, and a
/// particle that touches the body stands for one square spacing of its surface.
void tallyImmersion(Walls walls, int k, Motion particle, float pressure)
{
    int s = walls.solids[k];
    int b = solids[s].body;
    int first = bodyTallies(b);
    Density side = densityOf(walls.layers[k]);
    vec3 normal = -unitOr(side.gradient, vec3(0.0f));
    vec3 up = -unitOr(constants.gravity, vec3(0.0f));
    float area = clamp(2.5f - 2.0f * walls.gaps[k], 0.0f, 1.0f);
    float narrow = 0.0f;
    float lastLayer = 0.0f;
    for (int j = 0; j < 4 && walls.solids[j] != kNoSolid; ++j) {
        int other = walls.solids[j];
        if (solids[other].body == b) {
            // Of a compound, only the nearest part counts.
            area = walls.gaps[j] < walls.gaps[k] || (walls.gaps[j] == walls.gaps[k] && j < k) ? 0.0f : area;
        }
        if (pressure != 0.0f && formsGap(s, other) && canBear(other, b, up)) {
            vec3 toOther = unitOr(vec3(walls.layers[j]), vec3(0.0f));
            bool aboveOrBelow = abs(dot(toOther, up)) > 0.7f;
            raiseTally(first + kFacingTally, rankOf(other) + (aboveOrBelow ? kAboveOrBelow : 0));
            narrow = max(narrow, clamp(kSolidMargin - walls.gaps[j], 0.0f, 1.0f));
            float width = dot(normal, toOther) > 0.9f ? walls.gaps[k] + walls.gaps[j] : 0.0f;
            lastLayer = max(lastLayer, min(min(1.3f - width, width - 0.3f) / 0.3f, 1.0f));
        }
    }
    vec3 arm = (particle.position - bodies[b].center) / constants.spacing;
    float perReach = constants.spacing / bodies[b].reach;
    // The divergence theorem, across gravity so that a hidden base adds nothing, less the particles' standoff.
    float volume = 0.5f * (dot(normal, arm) - dot(normal, up) * dot(arm, up)) - walls.gaps[k];
    addRounded(first + kVolumeTally, kReachScale * area * volume * perReach);
    float force = kTallyScale * area * pressure;
    addRounded(first + kTopTally, force * max(dot(normal, up), 0.0f));
    addRounded(first + kGapTally, force * narrow);
    addRounded(first + kLastLayerTally, -force * lastLayer * dot(normal, up));
    if (side.value > kWetLayer) {
        float slip = length(particle.velocity - solidVelocity(s, particle.position));
        addRounded(first + kSlipTally, kTallyScale * slip * constants.substep / constants.spacing);
        raiseTally(first + kHeightTally, int(kReachScale * clamp(1.0f + dot(arm, up) * perReach, 0.0f, 4.0f)));
    }
}

/// For a particle that wets wall k, which is on a body.
void tallyGaps(Walls walls, int k, Motion particle, float pressure)
{
    int s = walls.solids[k];
    for (int j = 0; j < 4 && walls.solids[j] != kNoSolid && pressure != 0.0f; ++j) {
        int other = walls.solids[j];
        if (formsGap(s, other) && rankOf(s) < rankOf(other)) {
            tallySeepage(s, densityOf(walls.layers[k]), other, densityOf(walls.layers[j]), particle.position, pressure);
        }
    }
    // Every wet particle adds to the same few numbers, so a wheel or a carried cup is spared them.
    if (bodies[solids[s].body].inverseMass * constants.gravity != vec3(0.0f)) {
        tallyImmersion(walls, k, particle, pressure);
    }
}
