#version 440

layout(location = 0) in vec3 place;

void main()
{
    // With VARIANT 1 it covers half the texels, which the shadows' filter blurs into the light shade of water.
    bool open = VARIANT == 1 && (int(gl_FragCoord.x + gl_FragCoord.y) & 1) == 0;
    if (open || dot(place.xy, place.xy) > 1.0 || abs(place.z) > 1.0) {
        discard;
    }
}
