layout(binding = 3) uniform sampler2D occlusion;
layout(binding = 5) uniform sampler2D picture;
layout(binding = 6) uniform sampler2D normalMap;
layout(binding = 7) uniform sampler2D metalRoughMap;
layout(binding = 8) uniform sampler2D glowMap;
layout(binding = 9) uniform sampler2D occlusionMap;

float openness()
{
#if FINE
    return textureLod(occlusion, gl_FragCoord.xy / frame.pixels, 0.0).r;
#else
    return 1.0;
#endif
}

// Gives the picture's alpha.
float applyMaps(inout Surface s, vec2 uv, float normalScale)
{
#if MAPPED
    s.metalness *= texture(metalRoughMap, uv).b;
    s.roughness *= texture(metalRoughMap, uv).g;
    s.glow *= toLinear(texture(glowMap, uv).rgb);
    s.open *= texture(occlusionMap, uv).r;
    // Christian Schüler's tangents from derivatives, which need none from the model and survive any scale.
    vec3 alongX = dFdx(s.position);
    vec3 alongY = dFdy(s.position);
    float side = dot(cross(alongX, alongY), s.normal) < 0.0 ? -1.0 : 1.0;
    mat2x3 dual = mat2x3(cross(alongY, s.normal), cross(s.normal, alongX));
    vec3 u = dual * vec2(dFdx(uv.x), dFdy(uv.x));
    vec3 v = dual * vec2(dFdx(uv.y), dFdy(uv.y));
    vec3 bump = 2.0 * texture(normalMap, uv).xyz - 1.0;
    vec2 lean = side * normalScale * bump.xy * inversesqrt(max(vec2(dot(u, u), dot(v, v)), 1e-36));
    s.normal = normalize(lean.x * u - lean.y * v + max(bump.z, 0.01) * s.normal);
#endif
#if TEXTURED
    vec4 texel = texture(picture, uv);
    s.albedo *= toLinear(texel.rgb);
    return texel.a;
#else
    return 1.0;
#endif
}
