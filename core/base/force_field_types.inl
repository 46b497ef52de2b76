// This and force_field_laws.inl are compiled both as C++ with GLM and as GLSL, for particles on the GPU. Keep to what
// both languages accept: no swizzles, no references, and an f on every float.

const int kWindField = 0;
const int kAttractorField = 1;
const int kVortexField = 2;
const int kExplosionField = 3;

const int kRegionEverywhere = 0;
const int kRegionSphere = 1;
const int kRegionBox = 2;

const uint kNoCarrier = 0xFFFFFFFFu;

/// A field as one step begins, in world space, with the std430 layout.
struct ForceField {
    vec3 position;
    int type;
    vec3 velocity; // of the field itself
    uint carrier;  // the index of the body that it rides on and spares
    vec3 toRegionX; // the rows of the map from world offsets to the region, which spans -1 to 1
    int region;
    vec3 toRegionY;
    float radius; // of the core, m
    vec3 toRegionZ;
    // A wind's speed, an attractor's G M, a vortex's speed at the core's edge, or an explosion's there ÷ the step.
    float strength;
    vec3 axis;   // a unit vector: along a wind, or through a vortex
    float reach; // m; no part of the region is farther away
    float grip;  // 1/s, at most 1 ÷ the step
    float gusts;
    uint seed;
    float time; // s
};

/// What fields do at one place.
struct FieldEffect {
    vec3 acceleration;
    vec3 wind;   // the air's velocity
    bool inWind; // a wind's region may hold still air, which drags too
};
