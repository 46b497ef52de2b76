#include "extras.glsl"

#include "../../../physics/fluid/stages/stresses.inl"

Flow flowAround(uint i)
{
    mat3 gradient = mat3(0.0);
    vec3 squares = vec3(0.0);
    vec3 products = vec3(0.0);
    vec4 slopes = vec4(0.0);
    vec2 pressure = vec2(pressed[i].w, 1.0);
    for (Walk walk = walkAround(i); goesOn(walk);) {
        uvec4 others = nextQuad(walk);
        for (int k = 0; k < 4; ++k) {
            uint j = others[k];
            vec3 slope = slopeBetween(i, j);
            vec3 arm = pressed[j].xyz - pressed[i].xyz;
            gradient += outerProduct(velocityAt(j) - velocityAt(i), slope);
            squares += arm * slope;
            products += arm.yzx * slope.zxy;
            slopes += vec4(slope, dot(slope, slope));
            pressure += 2.0 * constants.spacing * length(slope) * vec2(pressed[j].w, 1.0);
        }
    }
    return Flow(gradient, symmetricOf(squares, products), slopes.w + dot(slopes.xyz, slopes.xyz),
                pressure.x / pressure.y);
}

void putActingStress(uint i, ActingStress stress)
{
    extras[spareHalf(i, 0u)] = stress.normal;
    extras[spareHalf(i, 1u)] = stress.shear;
}

ActingStress actingStressAt(uint i)
{
    return ActingStress(extras[spareHalf(i, 0u)], extras[spareHalf(i, 1u)]);
}

// Between the search for neighbours and that for solids, three buffers are free. They hold the columns of a particle's
// viscous stress, each with one part of its velocity.
void putViscousStress(uint i, mat3 stress, vec3 velocity)
{
    predicted[i] = vec4(stress[0], velocity.x);
    wallPushes[i] = vec4(stress[1], velocity.y);
    nearSolids[i] = floatBitsToInt(vec4(stress[2], velocity.z));
}

mat3x4 viscousStressAt(uint i)
{
    return mat3x4(predicted[i], wallPushes[i], intBitsToFloat(nearSolids[i]));
}
