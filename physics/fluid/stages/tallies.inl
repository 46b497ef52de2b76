// Where a step's sums are, and how a particle adds to a body's. Needs `bodies[]`, `tallyAt(index)` and
// `addToTally(index, amount)`.

int ownerTallies()
{
    return kExtentTallies + constants.zoneCount;
}

int bodyTallies(int b)
{
    return ownerTallies() + 2 * constants.ownerCount + kTalliesPerBody * b;
}

vec3 talliesAt(int first)
{
    return vec3(tallyAt(first), tallyAt(first + 1), tallyAt(first + 2));
}

void addRounded(int index, float amount)
{
    int whole = int(floor(clamp(amount, -1e8f, 1e8f) + 0.5f));
    if (whole != 0) {
        addToTally(index, whole);
    }
}

/// From the body's centre at the end of the substep.
vec3 armOn(int b, vec3 p)
{
    return p - bodies[b].center - constants.substep * bodies[b].velocity;
}

/// Adds the opposite of a particle's change of velocity at p to six of a body's tallies.
void tallyImpulse(int b, int first, vec3 p, vec3 change)
{
    vec3 impulse = -kTallyScale * bodies[b].fineness * constants.substep / constants.spacing * change;
    vec3 angular = cross(armOn(b, p), impulse) / bodies[b].reach;
    for (int axis = 0; axis < 3; ++axis) {
        addRounded(first + axis, impulse[axis]);
        addRounded(first + 3 + axis, angular[axis]);
    }
}

Impulse impulseAt(int b, int first)
{
    float unit = constants.particleMass * constants.spacing / (constants.substep * kTallyScale) / bodies[b].fineness;
    Impulse sum;
    sum.linear = unit * talliesAt(first);
    sum.angular = unit * bodies[b].reach * talliesAt(first + 3);
    return sum;
}

/// 1 for a particle that lies on a solid, and less as the density that it has from it falls.
float touchOf(float density)
{
    return min(8.0f * density, 1.0f);
}
