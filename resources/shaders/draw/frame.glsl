// FrameUniforms in render/passes/canvas.cpp.
layout(std140, binding = 0) uniform Frame {
    mat4 viewProjection;
    mat4 toShadow;
    vec3 eye;
    float nearPlane;
    vec3 right;
    float slopeX;
    vec3 up;
    float slopeY;
    vec3 forward;
    float focus;
    vec3 toSun;
    float shadowTexel; // m; zero when there are no shadows
    vec3 sunlight;
    float ambient;
    vec2 pixels;
    float pixelRatio;
    float particleLag;
    float tileSide;
} frame;

// A corner of the triangle that covers the picture.
vec2 screenCorner(int index)
{
    return vec2(index == 1 ? 3.0 : -1.0, index == 2 ? 3.0 : -1.0);
}

// From the eye through a place on the screen, to a depth of one.
vec3 rayThrough(vec2 screen)
{
    return frame.forward + screen.x * frame.slopeX * frame.right + screen.y * frame.slopeY * frame.up;
}
