#version 440

layout(binding = 5) uniform sampler2D picture;

layout(location = 0) in vec4 place;
layout(location = 1) flat in float mark;

layout(location = 0) out vec4 pixel;

void main()
{
#if VARIANT >= 2
    if (texture(picture, place.xy).a < place.z) {
        discard;
    }
#endif
#if (VARIANT & 1) != 0
    // One call draws into all the cascades, which lie side by side.
    if (abs(place.w) > 1.0) {
        discard;
    }
#endif
    pixel = vec4(mark);
}
