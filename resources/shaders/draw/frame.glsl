// FrameUniforms in render/passes/uniforms.h. Positions in the shaders are from the eye, along the world's axes.
layout(std140, binding = 0) uniform Frame {
    mat4 viewProjection;
    vec3 eye;
    float nearPlane;
    vec3 right;
    float slopeX;
    vec3 up;
    float slopeY;
    vec3 forward;
    float focus;
    vec3 toSun;
    float shadowSide; // texels
    vec3 sunRight;
    float cascadeCount;
    vec3 sunUp;
    float softness; // m
    vec3 sunlight;
    float ambient;
    vec3 horizon;
    float depthFloor; // what a depth buffer holds for what is endlessly far
    vec3 zenith;
    float lampCount;
    vec3 fluidColor;
    float particleRadius;
    vec2 pixels;
    vec2 skew;     // the slopes of the middle of a tile of a larger picture
    vec2 sunDepth; // scale and offset from a height toward the sun to 0..1
    float pixelRatio;
    float particleLag;
    float tileSide;
    float gridUnit;          // m between the finest lines
    float gridFade;          // from 1 when these are far apart to 0 when they give way to the next
    float orthographicReach; // m ahead and behind; zero in perspective
    float redSpeed;
    float redPressure;
    float occlusionSlope; // the farthest that ambient occlusion looks, at a depth of one
    float fluidSight;     // m through which a liquid dims light by a factor of e
    vec4 cascades[4]; // centre, 1 ÷ half the side, place in the atlas
    vec4 skylight[4]; // on a surface: the constant part, and those that go with its normal's x, y and z
    vec4 lamps[48];   // position and 1 ÷ range², colour and cone scale, direction and cone offset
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
    return (screen.x * frame.slopeX + frame.skew.x) * frame.right + (screen.y * frame.slopeY + frame.skew.y) * frame.up;
}

// Where the ray through a place on the screen starts.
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
    return isOrthographic() ? -frame.forward : -normalize(position);
}

// What a slope of one spans at a depth.
float spanAt(float depth)
{
    return isOrthographic() ? frame.focus : depth;
}

// `place` runs from 0 to 1 across the picture.
vec3 positionAt(vec2 place, float depth)
{
    return depth * frame.forward + spanAt(depth) * sideways(2.0 * place - 1.0);
}

// Depth is reversed: 1 at the near plane and 0 endlessly far, where floats are densest.
float nearnessOf(float depth)
{
    return isOrthographic() ? 0.5 - 0.5 * depth / frame.orthographicReach : frame.nearPlane / depth;
}

float depthOf(float nearness)
{
    return isOrthographic() ? (1.0 - 2.0 * nearness) * frame.orthographicReach
                            : frame.nearPlane / max(nearness, 1e-12);
}

float toDepthBuffer(float nearness)
{
    return frame.depthFloor + (1.0 - frame.depthFloor) * nearness;
}

float fromDepthBuffer(float stored)
{
    return (stored - frame.depthFloor) / (1.0 - frame.depthFloor);
}

vec3 inSunAxes(vec3 v)
{
    return v * mat3(frame.sunRight, frame.sunUp, frame.toSun);
}

// From the sun's axes into a cascade's part of the shadow atlas. `across` runs from -1 to 1 over that part.
vec4 shadowClip(vec3 lit, int index, out float across)
{
    vec4 cascade = frame.cascades[index];
    vec2 place = (lit.xy - cascade.xy) * cascade.z;
    across = place.x;
    return vec4((place.x + 1.0 + 2.0 * cascade.w) / frame.cascadeCount - 1.0, place.y,
                lit.z * frame.sunDepth.x + frame.sunDepth.y, 1.0);
}
