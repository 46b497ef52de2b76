// What each stage does for one particle, apart from its sums over neighbours. Needs walls.inl, bodies.inl, gaps.inl,
// layers.inl, `solidGrid[]` and `forceFieldsOn`.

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
    vec3 velocity = fallenVelocity(particle);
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

/// Triangles that lie together are one wall, so only the nearest counts.
ivec4 wallsAmong(ivec4 nearSolids, vec3 p)
{
    ivec4 walls = nearSolids;
    int nearest = -1;
    float least = 1e30f;
    for (int k = 0; k < 4 && nearSolids[k] != kNoSolid; ++k) {
        if (solids[nearSolids[k]].shape == kTriangle) {
            float gap = triangleSurface(nearSolids[k], p).gap;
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

/// The floor under a thin tub is within reach of the water in it, but must not bear its weight. Among fixed solids it
/// matters only to a gauge which does.
bool mayHide(int front, int s)
{
    return formsGap(s, front) && solids[s].shape != kTriangle;
}

/// How much of a wall is left in view by one that is `nearer` spacings nearer. The ways are their normals, of any length.
float exposureBehind(float nearer, vec3 frontWay, vec3 way)
{
    return nearer > 0.05f ? clamp(10.0f * (0.95f - dot(unitOr(frontWay, vec3(0.0f)), unitOr(way, vec3(0.0f)))), 0.0f, 1.0f)
                          : 1.0f;
}

/// How much of wall k the others leave in view.
float exposureOf(Walls walls, int k)
{
    float exposed = 1.0f;
    for (int j = 0; j < 4 && walls.solids[j] != kNoSolid; ++j) {
        if (mayHide(walls.solids[j], walls.solids[k])) {
            float nearer = walls.gaps[k] - walls.gaps[j];
            exposed = min(exposed, exposureBehind(nearer, vec3(walls.layers[j]), vec3(walls.layers[k])));
        }
    }
    return exposed;
}

Walls wallsAround(vec3 p, ivec4 nearSolids)
{
    Walls walls;
    walls.solids = wallsAmong(nearSolids, p);
    walls.layers = mat4(0.0f);
    walls.gaps = vec4(0.0f);
    for (int k = 0; k < 4 && walls.solids[k] != kNoSolid; ++k) {
        Surface surface = wallSurface(walls.solids[k], p);
        Density layer = layerAt(surface);
        walls.layers[k] = vec4(layer.gradient, layer.value);
        walls.gaps[k] = surface.gap / constants.spacing;
    }
    Density total = densityOf(vec4(0.0f));
    for (int k = 0; k < 4 && walls.solids[k] != kNoSolid; ++k) {
        walls.layers[k] *= exposureOf(walls, k);
        total = withLayer(total, densityOf(walls.layers[k]));
    }
    walls.total = vec4(total.gradient, total.value);
    return walls;
}

/// The solid of wall k, or the fixed one that hides it if it is fixed too.
int bearerOf(Walls walls, int k)
{
    int front = k;
    for (int j = 0; j < 4 && walls.solids[j] != kNoSolid && solids[walls.solids[k]].body < 0; ++j) {
        bool hides = exposureBehind(walls.gaps[front] - walls.gaps[j], vec3(walls.layers[j]), vec3(walls.layers[k])) < 0.5f;
        front = hides && solids[walls.solids[j]].body < 0 ? j : front;
    }
    return walls.solids[front];
}

/// The push of the walls on a particle, in spacings, and its pressure. Bodies get the opposite push.
vec4 pressAgainstWalls(Motion particle, Density fluid, float squaredSlopes, Walls walls)
{
    Density total = densityOf(walls.total);
    float pressure = pressureOf(fluid, squaredSlopes, total);
    vec3 wallPush = -pressure * total.gradient;
    bool mayTally = constants.bodyCount > 0 && total.value > 0.0f;
    for (int k = 0; k < 4 && walls.solids[k] != kNoSolid && mayTally; ++k) {
        int s = constants.gaugeCount > 0 ? bearerOf(walls, k) : walls.solids[k];
        if (solids[s].tallied < 0) {
            continue;
        }
        Density layer = densityOf(walls.layers[k]);
        float push = -pressure * (1.0f - total.value) / (1.0f - layer.value);
        tallyPush(s, particle.position, push * constants.spacing / constants.substep * layer.gradient, layer.gradient,
                  kWallFirmness * touchOf(layer.value));
        if (solids[s].body < 0) {
            continue;
        }
        if (layer.value > 0.0f && bodies[solids[s].body].freedom != kUnmoved) {
            wallPush += constants.substep / constants.spacing * joinLayer(walls, k, particle);
        }
        if (layer.value > kWetLayer) {
            addToTally(bodyTallies(solids[s].body) + kWetTally, 1);
        }
        if (layer.value > 0.0f && solids[s].shape != kTriangle && constants.shearModulus == 0.0f) {
            tallyGaps(walls, k, particle, pressure);
        }
    }
    return vec4(wallPush, pressure);
}

/// Surface tension is the force of an energy, so that it cannot make a surface boil. One part of that energy grows with
/// the density's gradient, whose integral is the area; the other with the density that a particle lacks, which keeps
/// spray from leaving. These are its rates of change with each, fitted to Rayleigh's period for drops of 700 particles.
/// A wetted wall is not a free surface.
vec4 freeSurfaceOf(Density fluid, vec4 walls)
{
    const float disorder = 0.04f; // the gradient that particles deep inside may have
    const float fullGradient = 0.25f;
    vec3 gradient = fluid.gradient + vec3(walls);
    float share = clamp((length(gradient) - disorder) / (fullGradient - disorder), 0.0f, 1.0f);
    return vec4(1.3f * share * unitOr(gradient, vec3(0.0f)), 15.0f * max(1.0f - fluid.value - walls.w, 0.0f));
}

// --- Move

/// Whether another of the solids lies between this one and the point.
bool isHidden(int s, ivec4 nearSolids, vec3 p)
{
    bool hidden = false;
    bool measured = false; // most particles have no second solid, and are spared it
    Surface own = surfaceOf(vec3(0.0f), 0.0f);
    for (int j = 0; j < 4 && nearSolids[j] != kNoSolid; ++j) {
        if (mayHide(nearSolids[j], s)) {
            own = measured ? own : wallSurface(s, p);
            measured = true;
            Surface front = wallSurface(nearSolids[j], p);
            hidden = hidden || exposureBehind((own.gap - front.gap) / constants.spacing, front.normal, own.normal) < 0.5f;
        }
    }
    return hidden;
}

/// Ends a substep. The pushes are in spacings.
Motion moved(Motion particle, vec3 fluidPush, vec3 wallPush, ivec4 nearSolids)
{
    Motion result = pushed(particle.position, freeVelocity(particle), fluidPush + wallPush);
    for (int k = 0; k < 4 && nearSolids[k] != kNoSolid; ++k) {
        vec3 incoming = result.velocity;
        result = collideWith(nearSolids[k], particle.position, result, wallPush);
        if (constants.wallDrag > 0.0f && !isHidden(nearSolids[k], nearSolids, result.position)) {
            result = draggedBy(nearSolids[k], result, wallPush);
        }
        if (result.velocity != incoming) {
            vec3 change = result.velocity - incoming;
            tallyPush(nearSolids[k], result.position, change, change, 1.0f);
        }
    }
    return result;
}
