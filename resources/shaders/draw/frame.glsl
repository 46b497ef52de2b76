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
    float gridUnit;          // m between the finest lines
    float gridFade;          // from 1 when these are far apart to 0 when they give way to the next
    float orthographicReach; // m ahead and behind; zero in perspective
} frame;

// A corner of the triangle that covers the picture.
vec2 screenCorner(int index)
{
    return vec2(index == 1 ? 3.0 : -1.0, index == 2 ? 3.0 : -1.0);
}

bool isOrthographic()
{
    return frame.orthographicReach > 0.0;
}

vec3 sideways(vec2 screen)
{
    return screen.x * frame.slopeX * frame.right + screen.y * frame.slopeY * frame.up;
}

// Where the ray through a place on the screen starts, from the eye.
vec3 rayStart(vec2 screen)
{
    return isOrthographic() ? frame.focus * sideways(screen) : vec3(0.0);
}

// The ray through a place on the screen, to a depth of one.
vec3 rayThrough(vec2 screen)
{
    return frame.forward + (isOrthographic() ? vec3(0.0) : sideways(screen));
}

vec3 toEyeFrom(vec3 position)
{
    return isOrthographic() ? -frame.forward : normalize(frame.eye - position);
}
