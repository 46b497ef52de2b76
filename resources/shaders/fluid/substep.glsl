// How the two halves of a substep end. The code for solids needs several times the registers of a sum over neighbours,
// and in one kernel would leave room for too few threads to hide the wait for memory. So a sum's kernel finishes only
// the particles in open water, and leaves its sums for a second kernel to finish the rest. Those are the troubled ones,
// which are listed so that no thread of that kernel idles beside a busy one.

#include "common.glsl"

bool isInOpenWater(uint i)
{
    return nearSolids[i].x == kNoSolid;
}

void putPressure(uint i, vec3 position, float pressure, Density fluid, vec4 walls)
{
    pressed[i] = vec4(position, pressure);
    if (constants.tension > 0.0) {
        extras[i] = freeSurfaceOf(fluid, walls);
    }
}

// Force fields need as many registers as solids do.
bool isTroubled(uint i)
{
    return constants.forceFieldCount > 0 || !isInOpenWater(i);
}

Motion damped(uint i, Motion next)
{
    return constants.zoneCount > 0 ? Motion(next.position, dampedVelocity(next, pressed[i].xyz)) : next;
}

// The zones come last, when the fewest registers are taken.
void putMotion(uint i, Particle particle, Motion next, vec3 prediction)
{
    predicted[i] = vec4(prediction, 0.0);
    particles[i] = Particle(vec4(next.position, particle.positionAndRadius.w),
                            vec4(next.velocity, particle.velocityAndMass.w));
    if (constants.zoneCount > 0 && particle.positionAndRadius.w > 0.0 &&
        passZones(particle.positionAndRadius.xyz, next.position, owners[i])) {
        particles[i].positionAndRadius.w = 0.0;
    }
}
