// How pressure moves a particle, and what one solid does to it. Needs primitives.inl, `constants` and
// `solidSurface(solid, point, reach)`. See values.inl.

// --- Density

Surface wallSurface(int s, vec3 p)
{
    return solidSurface(s, p, kWallReach * constants.spacing);
}

/// Each solid counts as one more layer of fluid just under its surface. Without it, particles crowd against walls to
/// make up their density, and a tank loses volume.
Density layerAt(Surface surface)
{
    // The kernel's integral over a plane at q is (1 - q)⁵ (1 + 5q + 8q²) times this, which matches it to the lattice.
    const float layerScale = 0.719f;
    real q = clamp((surface.gap / constants.spacing + 0.5f) / kSupport, 0.5f, 1.0f);
    real t = 1.0f - q;
    Density layer;
    layer.value = layerScale * t * t * t * t * t * (1.0f + q * (5.0f + 8.0f * q));
    layer.gradient = -layerScale * 14.0f / kSupport * t * t * t * t * q * (1.0f + 4.0f * q) * surface.normal;
    return layer;
}

/// Where walls meet, they overlap: they combine as independent chances.
Density withLayer(Density total, Density layer)
{
    total.gradient = total.gradient * (1.0f - layer.value) + (1.0f - total.value) * layer.gradient;
    total.value += (1.0f - total.value) * layer.value;
    return total;
}

/// The multiplier of the density constraint (Macklin and Müller, 2013), which only ever pushes. `squaredSlopes` sums
/// the squared gradients with respect to each neighbour.
real pressureOf(Density fluid, real squaredSlopes, Density walls)
{
    const float mostError = 0.2f; // an overlap is undone at a limited speed
    const float restSlopes = 0.6f; // dividing by less would make the surface stiffer than the depths
    vec3 gradient = fluid.gradient + walls.gradient;
    real error = clamp(fluid.value + walls.value - 1.0f, 0.0f, mostError);
    return constants.stiffness * error * restSlopes / max(squaredSlopes + dot(gradient, gradient), restSlopes);
}

// --- Move

vec3 fallenVelocity(Motion particle)
{
    return particle.velocity + constants.substep * constants.gravity;
}

/// The prediction while no force field is on.
vec3 fallenPosition(Motion particle)
{
    return particle.position + constants.substep * fallenVelocity(particle);
}

/// Where a substep takes a particle that meets nothing. The push is in spacings.
Motion pushed(vec3 start, vec3 velocity, vec3 push)
{
    const float mostPush = 0.4f;
    vec3 shift = push * (constants.spacing * mostPush / max(length(push), mostPush));
    Motion result;
    result.position = start + constants.substep * velocity + shift;
    // Not the difference of two positions, which far from the origin has few digits left.
    result.velocity = velocity + shift / constants.substep;
    return result;
}

// --- Collide

/// The velocity after a blow. `load` is the speed that pressure has already given the particle away from the walls.
vec3 rebound(vec3 velocity, vec3 normal, vec3 wallVelocity, vec3 load)
{
    vec3 relative = velocity - wallVelocity;
    real approach = max(-dot(relative, normal), 0.0f);
    real impulse = approach * pick(approach > constants.bounceSpeed, 1.0f + constants.restitution, 1.0f);
    vec3 slip = relative - dot(relative, normal) * normal;
    real grip = constants.friction * (impulse + max(dot(load, normal), 0.0f));
    vec3 braking = slip * min(grip / max(length(slip), 1e-20f), 1.0f);
    return velocity + (impulse * normal - braking);
}

/// A viscous liquid does not slip on a solid, whether or not pressure holds it there. The layer next to the solid is
/// sheared across half a spacing, and the next layer is beyond its reach. Where no pressure would fill its place, it is
/// harder to pull off than to slide. Cloth answers a step late, and would be thrown about by that.
Motion draggedBy(int s, Motion particle, vec3 wallPush)
{
    real suction = pick(dot(wallPush, wallPush) > 0.0f, 0.0f, solids[s].shape == kTriangle ? 0.0f : 6.0f);
    Surface surface = wallSurface(s, particle.position);
    real drag = constants.wallDrag * clamp((1.2f - surface.gap / constants.spacing) / 0.7f, 0.0f, 1.0f);
    vec3 relative = particle.velocity - solidVelocity(s, particle.position);
    real leaving = dot(relative, surface.normal);
    vec3 braking = (relative - leaving * surface.normal) * (drag / (1.0f + drag)) +
                   surface.normal * (max(leaving, 0.0f) * (suction * drag / (1.0f + suction * drag)));
    particle.position -= constants.substep * braking;
    particle.velocity -= braking;
    return particle;
}

/// Walks the particle's path as the solid sees it, in strides too short to cross a surface, sliding along what it
/// meets. Being pushed out adds no speed, so a particle that starts inside is not shot away.
Motion collideWith(int s, vec3 start, Motion particle, vec3 wallPush)
{
    const int mostStrides = 32;
    float radius = 0.5f * constants.spacing;
    vec3 load = wallPush * (constants.spacing / constants.substep);
    vec3 p = solids[s].position + offsetBefore(s, start);
    vec3 rest = particle.position - p;
    real stride = 0.6f * radius;
    flag walking = true;
    flag touched = false;
    for (int i = 0; i < mostStrides && anyLane(walking); ++i) {
        real share = stride / max(length(rest), stride);
        p += share * rest;
        rest -= share * rest;
        Surface surface = solidSurface(s, p, radius);
        flag touches = walking && surface.gap < radius;
        if (anyLane(touches)) {
            vec3 normal = surface.normal;
            vec3 velocity = rebound(particle.velocity, normal, solidVelocity(s, p), pick(touched, vec3(0.0f), load));
            vec3 change = velocity - particle.velocity;
            vec3 along = rest - min(dot(rest, normal), 0.0f) * normal;
            // Friction takes back the substep's sliding too, or nothing would hold on a slope.
            rest = pick(touches, along + constants.substep * (change - dot(change, normal) * normal), rest);
            p = pick(touches, p + (radius - surface.gap) * normal, p);
            particle.velocity = pick(touches, velocity, particle.velocity);
            touched = touched || touches;
        }
        flag arrives = walking && dot(rest, rest) < 1e-10f * radius * radius;
        particle.position = pick(arrives && touched, p, particle.position);
        walking = walking && !arrives;
        stride = max(surface.gap, radius) - 0.4f * radius;
    }
    particle.position = pick(walking, p, particle.position);
    return particle;
}
