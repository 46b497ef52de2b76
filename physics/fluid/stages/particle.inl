// What each stage does for one particle, apart from its sums over neighbours. Needs distance.inl, bodies.inl,
// `solidGrid[]` and `forceFieldsOn`.

// --- Cells

ivec3 cellOf(vec3 p)
{
    return ivec3(floor(clamp(p / (kSupport * constants.spacing), -1e9f, 1e9f)));
}

/// Cells that follow each other along X follow each other in the table, so a neighbourhood is nine runs of particles.
uint cellKey(ivec3 cell)
{
    return (uint(cell.x) + uint(cell.y) * constants.cellStrideY + uint(cell.z) * constants.cellStrideZ) &
           constants.cellMask;
}

// --- Solids nearby

/// The range of solidGrid that lists the solids around a point.
ivec2 solidsAround(vec3 p)
{
    vec3 place = (p - constants.gridOrigin) * constants.gridCellsPerMetre;
    ivec3 cell = ivec3(clamp(place, vec3(0.0f), vec3(constants.gridSize - 1)));
    int index = cell.x + constants.gridSize.x * (cell.y + constants.gridSize.y * cell.z);
    return ivec2(solidGrid[index], solidGrid[index + 1]);
}

int listedSolid(ivec2 range, int entry)
{
    return entry < range.y ? solidGrid[entry] : constants.solidCount - constants.planeCount + entry - range.y;
}

ivec4 ascending(ivec4 v)
{
    ivec4 pairs = ivec4(min(v.x, v.y), max(v.x, v.y), min(v.z, v.w), max(v.z, v.w));
    int second = max(pairs.x, pairs.z);
    int third = min(pairs.y, pairs.w);
    return ivec4(min(pairs.x, pairs.z), min(second, third), max(second, third), max(pairs.y, pairs.w));
}

/// The four solids that the particle could come closest to while the lists last, in the solids' order.
ivec4 findNearSolids(Motion particle)
{
    ivec4 found = ivec4(kNoSolid);
    vec4 gaps = vec4(kSolidMargin * constants.spacing);
    ivec2 range = solidsAround(particle.position);
    for (int entry = range.x; entry < range.y + constants.planeCount; ++entry) {
        int s = listedSolid(range, entry);
        float travel = constants.listLife * length(particle.velocity - solidVelocity(s, particle.position));
        // A triangle keeps the radius of a ball around it in `halfLength`.
        if (solids[s].shape == kTriangle &&
            length(particle.position - solids[s].position) - solids[s].halfLength - travel > gaps.w) {
            continue;
        }
        float gap = solidSurface(s, particle.position, -1e30f).gap - travel;
        if (gap < gaps.x) {
            found = ivec4(s, found.x, found.y, found.z);
            gaps = vec4(gap, gaps.x, gaps.y, gaps.z);
        } else if (gap < gaps.y) {
            found = ivec4(found.x, s, found.y, found.z);
            gaps = vec4(gaps.x, gap, gaps.y, gaps.z);
        } else if (gap < gaps.z) {
            found = ivec4(found.x, found.y, s, found.z);
            gaps = vec4(gaps.x, gaps.y, gap, gaps.z);
        } else if (gap < gaps.w) {
            found.w = s;
            gaps.w = gap;
        }
    }
    return ascending(found);
}

// --- Predict

/// After a substep of gravity and force fields.
vec3 freeVelocity(Motion particle)
{
    vec3 velocity = particle.velocity + constants.substep * constants.gravity;
    if (constants.forceFieldCount == 0) {
        return velocity;
    }
    FieldEffect effect = forceFieldsOn(particle);
    velocity += constants.substep * effect.acceleration;
    vec3 air = effect.wind - velocity;
    float drag = effect.inWind ? constants.airDrag * constants.substep * length(air) : 0.0f;
    return velocity + drag / (1.0f + drag) * air;
}

vec3 predictedPosition(Motion particle)
{
    return particle.position + constants.substep * freeVelocity(particle);
}

// --- Density

/// Each solid counts as one more layer of fluid just under its surface. Without it, particles crowd against walls to
/// make up their density, and a tank loses volume.
Density layerOf(int s, vec3 p)
{
    // The kernel's integral over a plane at q is (1 - q)⁵ (1 + 5q + 8q²) times this, which matches it to the lattice.
    const float layerScale = 0.719f;
    Surface surface = solidSurface(s, p, kWallReach * constants.spacing);
    float q = clamp((surface.gap / constants.spacing + 0.5f) / kSupport, 0.5f, 1.0f);
    float t = 1.0f - q;
    Density layer;
    layer.value = layerScale * t * t * t * t * t * (1.0f + q * (5.0f + 8.0f * q));
    layer.gradient = -layerScale * 14.0f / kSupport * t * t * t * t * q * (1.0f + 4.0f * q) * surface.normal;
    return layer;
}

/// Triangles that lie together are one wall, so only the nearest counts.
ivec4 wallsAmong(ivec4 nearSolids, vec3 p)
{
    ivec4 walls = nearSolids;
    int nearest = -1;
    float least = 1e30f;
    for (int k = 0; k < 4 && nearSolids[k] != kNoSolid; ++k) {
        if (solids[nearSolids[k]].shape == kTriangle) {
            float gap = solidSurface(nearSolids[k], p, 0.0f).gap;
            nearest = gap < least ? k : nearest;
            least = min(gap, least);
            walls[k] = kNoSolid;
        }
    }
    if (nearest < 0) {
        return walls;
    }
    walls[nearest] = nearSolids[nearest];
    return ascending(walls);
}

/// Where walls meet, they overlap: they combine as independent chances.
Density wallDensity(vec3 p, ivec4 walls)
{
    Density total;
    total.gradient = vec3(0.0f);
    total.value = 0.0f;
    for (int k = 0; k < 4 && walls[k] != kNoSolid; ++k) {
        Density layer = layerOf(walls[k], p);
        total.gradient = total.gradient * (1.0f - layer.value) + (1.0f - total.value) * layer.gradient;
        total.value += (1.0f - total.value) * layer.value;
    }
    return total;
}

/// The multiplier of the density constraint (Macklin and Müller, 2013), which only ever pushes. `squaredSlopes` sums
/// the squared gradients with respect to each neighbour.
float pressureOf(Density fluid, float squaredSlopes, Density walls)
{
    const float mostError = 0.2f; // an overlap is undone at a limited speed
    const float restSlopes = 0.6f; // dividing by less would make the surface stiffer than the depths
    vec3 gradient = fluid.gradient + walls.gradient;
    float error = clamp(fluid.value + walls.value - 1.0f, 0.0f, mostError);
    return constants.stiffness * error * restSlopes / max(squaredSlopes + dot(gradient, gradient), restSlopes);
}

/// No particle fits under a crate on the floor, yet water seeps in and lifts it. A particle in the corner between the two
/// stands for one spacing of the rim of that hidden face, and presses on its sector of it. `s` is the smaller solid.
void tallySeepage(int s, int other, vec3 p, float pressure)
{
    const float touching = 0.15f; // a layer's density at a particle that lies on it
    Density side = layerOf(s, p);
    Density ground = layerOf(other, p);
    vec3 up = -unitOr(ground.gradient, vec3(0.0f));
    vec3 arm = p - (solids[s].shape == kField ? bodies[solids[s].body].center : solids[s].position);
    arm -= dot(arm, up) * up;
    float rim = min(side.value / touching, 1.0f) * min(ground.value / touching, 1.0f);
    float area = -0.5f * rim * dot(arm, unitOr(side.gradient, vec3(0.0f))) / constants.spacing;
    const float cornerRelief = 1.25f; // the two walls bear some of the pressure on a particle in a corner
    vec3 change = cornerRelief * pressure * area * constants.spacing / constants.substep * up;
    tallyPush(s, p - arm / 3.0f, -change, kWallFirmness * abs(area));
    tallyPush(other, p - arm / 3.0f, change, kWallFirmness * abs(area));
}

bool seepsUnder(int s, int other)
{
    int b = solids[s].body;
    int under = solids[other].body;
    bool sheets = solids[s].shape == kTriangle || solids[other].shape == kTriangle;
    return !sheets && constants.shearModulus == 0.0f && (under < 0 || bodies[b].reach < bodies[under].reach);
}

/// The push of the walls on a particle, in spacings, and its pressure. Bodies get the opposite push.
vec4 pressAgainstWalls(vec3 p, Density fluid, float squaredSlopes, ivec4 nearSolids)
{
    ivec4 walls = wallsAmong(nearSolids, p);
    Density total = wallDensity(p, walls);
    float pressure = pressureOf(fluid, squaredSlopes, total);
    for (int k = 0; k < 4 && walls[k] != kNoSolid && total.value > 0.0f; ++k) {
        if (solids[walls[k]].body < 0) {
            continue;
        }
        Density layer = layerOf(walls[k], p);
        float push = -pressure * (1.0f - total.value) / (1.0f - layer.value);
        tallyPush(walls[k], p, push * constants.spacing / constants.substep * layer.gradient,
                  kWallFirmness * min(8.0f * layer.value, 1.0f));
        if (layer.value > 0.03f) {
            addToTally(bodyTallies(solids[walls[k]].body) + 7, 1);
        }
        for (int other = 0; other < 4 && walls[other] != kNoSolid && pressure * layer.value > 0.0f; ++other) {
            if (seepsUnder(walls[k], walls[other])) {
                tallySeepage(walls[k], walls[other], p, pressure);
            }
        }
    }
    return vec4(-pressure * total.gradient, pressure);
}

/// Surface tension is the force of an energy, so that it cannot make a surface boil. One part of that energy grows with
/// the density's gradient, whose integral is the area; the other with the density that a particle lacks, which keeps
/// spray from leaving. These are its rates of change with each, fitted to Rayleigh's period for drops of 700 particles.
/// A wetted wall is not a free surface.
vec4 freeSurfaceAt(vec3 p, Density fluid, ivec4 nearSolids)
{
    const float disorder = 0.04f; // the gradient that particles deep inside may have
    const float fullGradient = 0.25f;
    Density walls = wallDensity(p, wallsAmong(nearSolids, p));
    vec3 gradient = fluid.gradient + walls.gradient;
    float share = clamp((length(gradient) - disorder) / (fullGradient - disorder), 0.0f, 1.0f);
    return vec4(1.3f * share * unitOr(gradient, vec3(0.0f)), 15.0f * max(1.0f - fluid.value - walls.value, 0.0f));
}

// --- Collide

/// `load` is the speed that pressure has already given the particle away from the walls.
Motion rebound(Motion particle, vec3 normal, vec3 wallVelocity, vec3 load)
{
    vec3 relative = particle.velocity - wallVelocity;
    float approach = max(-dot(relative, normal), 0.0f);
    float impulse = approach * (approach > constants.bounceSpeed ? 1.0f + constants.restitution : 1.0f);
    vec3 slip = relative - dot(relative, normal) * normal;
    float grip = constants.friction * (impulse + max(dot(load, normal), 0.0f));
    vec3 braking = slip * min(grip / max(length(slip), 1e-20f) + constants.wallDrag, 1.0f);
    particle.velocity += impulse * normal - braking;
    return particle;
}

/// Walks the particle's path as the solid sees it, in strides too short to cross a surface, sliding along what it
/// meets. Being pushed out adds no speed, so a particle that starts inside is not shot away.
Motion collideWith(int s, vec3 start, Motion particle, vec3 load)
{
    const int mostStrides = 32;
    float radius = 0.5f * constants.spacing;
    vec3 before = solids[s].position - constants.substep * solids[s].velocity;
    vec3 p = solids[s].position + turned(start - before, solids[s].spinAxis, solids[s].spin * constants.substep);
    vec3 rest = particle.position - p;
    float stride = 0.6f * radius;
    bool touched = false;
    for (int i = 0; i < mostStrides; ++i) {
        float share = stride / max(length(rest), stride);
        p += share * rest;
        rest -= share * rest;
        Surface surface = solidSurface(s, p, radius);
        if (surface.gap < radius) {
            vec3 wallVelocity = solidVelocity(s, p);
            vec3 incoming = particle.velocity;
            particle = rebound(particle, surface.normal, wallVelocity, touched ? vec3(0.0f) : load);
            // Friction takes back the substep's sliding too, or nothing would hold on a slope.
            vec3 change = particle.velocity - incoming;
            p += (radius - surface.gap) * surface.normal;
            rest -= min(dot(rest, surface.normal), 0.0f) * surface.normal;
            rest += constants.substep * (change - dot(change, surface.normal) * surface.normal);
            touched = true;
        }
        if (dot(rest, rest) < 1e-10f * radius * radius) {
            particle.position = touched ? p : particle.position;
            return particle;
        }
        stride = max(surface.gap, radius) - 0.4f * radius;
    }
    particle.position = p;
    return particle;
}

// --- Move

/// Ends a substep. The pushes are in spacings.
Motion moved(Motion particle, vec3 fluidPush, vec3 wallPush, ivec4 nearSolids)
{
    const float mostPush = 0.4f;
    vec3 push = fluidPush + wallPush;
    push *= constants.spacing * mostPush / max(length(push), mostPush);

    Motion result;
    vec3 unpushed = freeVelocity(particle);
    result.position = particle.position + constants.substep * unpushed + push;
    // Not the difference of two positions, which far from the origin has few digits left.
    result.velocity = unpushed + push / constants.substep;
    vec3 load = wallPush * (constants.spacing / constants.substep);
    for (int k = 0; k < 4 && nearSolids[k] != kNoSolid; ++k) {
        vec3 incoming = result.velocity;
        result = collideWith(nearSolids[k], particle.position, result, load);
        if (result.velocity != incoming) {
            tallyPush(nearSolids[k], result.position, result.velocity - incoming, 1.0f);
        }
    }
    return result;
}
