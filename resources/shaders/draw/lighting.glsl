#include "variant.glsl"
#include "color.glsl"
#include "frame.glsl"
#include "shadow.glsl"
#include "sky.glsl"

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 toEye;
    vec3 albedo;
    float metalness;
    float roughness;
    float open; // the share of the sky that reaches it
    float sun;  // likewise
    vec3 glow;
};

struct Shading {
    vec3 diffuse;
    vec3 specular;
};

float fifthPower(float x)
{
    return x * x * (x * x) * x;
}

// Lambert's term and GGX's, with Schlick's Fresnel factor and Hammon's fit to Smith's masking.
void addLight(Surface s, vec3 mirrored, vec3 toLight, vec3 light, inout Shading sum)
{
    float facing = max(dot(s.normal, toLight), 0.0);
    float seen = max(dot(s.normal, s.toEye), 1e-3);
    vec3 between = (toLight + s.toEye) * inversesqrt(2.0001 + 2.0 * dot(toLight, s.toEye));
    float aligned = dot(s.normal, between);
    float width = max(s.roughness * s.roughness, 0.02); // the sun is no point
    float peak = width / (1.0 + aligned * aligned * (width * width - 1.0));
    float masking = 0.5 / mix(2.0 * facing * seen, facing + seen, width);
    vec3 fresnel = mix(mirrored, vec3(1.0), fifthPower(1.0 - dot(between, s.toEye)));
    sum.diffuse += light * facing;
    sum.specular += light * fresnel * (facing * peak * peak * masking);
}

Shading shade(Surface s)
{
    vec3 mirrored = mix(vec3(0.04), s.albedo, s.metalness);
    float seen = clamp(dot(s.normal, s.toEye), 0.0, 1.0);
    float gloss = 1.0 - s.roughness;
    vec3 fresnel = mix(mirrored, max(vec3(gloss * gloss), mirrored), fifthPower(1.0 - seen));
    // A little light from the viewer's side tells the faces of a shaded box apart.
    Shading sum = Shading(s.open * (skylightOn(s.normal) + 0.1 * frame.ambient * seen), s.open * fresnel);
#if defined(MATT) && !FINE
    sum.specular *= frame.skylight[0].rgb;
#else
    sum.specular *= skyReflected(reflect(-s.toEye, s.normal), s.roughness);
#endif
    addLight(s, mirrored, frame.toSun, frame.sunlight * s.sun * (0.7 + 0.3 * s.open), sum);
#if LAMPS
    for (int i = 0; i < 3 * int(frame.lampCount); i += 3) {
        vec3 toLamp = frame.lamps[i].xyz - s.position;
        float share = max(dot(toLamp, toLamp) * frame.lamps[i].w, 1e-5); // of the range, squared
        toLamp = normalize(toLamp);
        float fade = max(1.0 - share * share, 0.0) *
                     clamp(frame.lamps[i + 2].w - dot(toLamp, frame.lamps[i + 2].xyz) * frame.lamps[i + 1].w, 0.0, 1.0);
        addLight(s, mirrored, toLamp, frame.lamps[i + 1].rgb * (fade * fade / (16.0 * share)), sum);
    }
#endif
    sum.diffuse = sum.diffuse * s.albedo * (1.0 - s.metalness) + s.glow;
    return sum;
}
