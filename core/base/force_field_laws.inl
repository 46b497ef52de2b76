// What each kind of field does. Needs force_field_types.inl.

uint scrambled(uint bits)
{
    bits = (bits ^ (bits >> 16u)) * 0x85EBCA6Bu;
    bits = (bits ^ (bits >> 13u)) * 0xC2B2AE35u;
    return bits ^ (bits >> 16u);
}

/// Three smooth random numbers from -1 to 1, which change over a distance of about 1. It is made of integers, sums and
/// products alone, so that every processor gives the same bits.
vec3 valueNoise(vec3 p, uint seed)
{
    vec3 bounded = clamp(p, -1e9f, 1e9f);
    ivec3 cell = ivec3(floor(bounded));
    vec3 t = bounded - floor(bounded);
    t = t * t * (3.0f - 2.0f * t);
    vec3 sum = vec3(0.0f);
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 side = ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
        ivec3 at = cell + side;
        uint bits = scrambled(seed + uint(at.x) * 0x9E3779B1u + uint(at.y) * 0x7FEB352Du + uint(at.z) * 0x846CA68Bu);
        vec3 weight = mix(1.0f - t, t, vec3(side));
        sum += weight.x * weight.y * weight.z *
               vec3(float(bits & 1023u), float((bits >> 10u) & 1023u), float((bits >> 20u) & 1023u));
    }
    return sum / 511.5f - 1.0f;
}

/// Gusts are a frozen pattern that the wind carries along (Taylor's hypothesis), in two sizes.
vec3 windAt(ForceField field, vec3 offset, float ahead)
{
    const float gustSeconds = 1.5f;
    const float crosswind = 0.5f;
    if (field.gusts == 0.0f) {
        return field.strength * field.axis;
    }
    vec3 p = (offset / max(field.strength, 0.01f) - (field.time + ahead) * field.axis) / gustSeconds;
    uint seed = scrambled(field.seed);
    vec3 gust = valueNoise(p, seed) + 0.5f * valueNoise(3.3f * p + 0.37f, scrambled(seed + 1u));
    gust = mix(dot(gust, field.axis) * field.axis, gust, crosswind);
    return field.strength * (field.axis + field.gusts * gust);
}

/// Rankine's vortex turns as a solid in its core, and at a speed of 1 ÷ r outside. The inward pull is that of the
/// pressure in it, which is just what keeps a thing that has taken up the swirl on its circle.
vec3 swirlAt(ForceField field, vec3 offset, vec3 velocity)
{
    vec3 outward = offset - dot(offset, field.axis) * field.axis;
    vec3 across = velocity - dot(velocity, field.axis) * field.axis;
    float spin = field.strength * field.radius / max(dot(outward, outward), field.radius * field.radius);
    return field.grip * (spin * cross(field.axis, outward) - across) - spin * spin * outward;
}

bool isInRegion(ForceField field, vec3 offset)
{
    vec3 p = abs(vec3(dot(field.toRegionX, offset), dot(field.toRegionY, offset), dot(field.toRegionZ, offset)));
    return field.region == kRegionEverywhere ||
           (field.region == kRegionSphere ? dot(p, p) : max(p.x, max(p.y, p.z))) <= 1.0f;
}

/// Adds one field's part, `ahead` seconds into the step.
FieldEffect withField(FieldEffect effect, ForceField field, vec3 position, vec3 velocity, float ahead)
{
    vec3 offset = position - field.position - ahead * field.velocity;
    if (!isInRegion(field, offset)) {
        return effect;
    }
    float away = length(offset);
    float beyond = max(away, field.radius);
    if (field.type == kWindField) {
        effect.wind += windAt(field, offset, ahead);
        effect.inWind = true;
    } else if (field.type == kAttractorField) {
        effect.acceleration -= field.strength / (beyond * beyond) * (offset / beyond);
    } else if (field.type == kVortexField) {
        effect.acceleration += swirlAt(field, offset, velocity - field.velocity);
    } else if (away > 0.0f) {
        float fade = field.radius / beyond;
        effect.acceleration += field.strength * fade * fade * (offset / away);
    }
    return effect;
}
