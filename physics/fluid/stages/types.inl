// The .inl files here are compiled twice, as GLSL for the GPU and as C++ with GLM for the CPU, so that the two solvers
// cannot drift apart. Keep to what both languages accept: no swizzles, no references, and an f on every float.

// SolidShape's values.
const int kSphere = 0;
const int kBox = 1;
const int kCapsule = 2;
const int kCylinder = 3;
const int kCone = 4;
const int kPlane = 5;
const int kField = 6;

const int kMaxNeighbours = 56; // 32 at rest
const int kNoSolid = 0x7FFFFFFF;
const float kMostSmoothing = 0.2f; // beyond which explicit viscosity overshoots

// Lengths in spacings.
const float kSupport = 2.0f;     // of the kernel, and the side of a cell
const float kWallReach = 1.5f;   // within which a solid adds to a particle's density
const float kSolidMargin = 2.5f; // within which a solid is remembered as near

// The kernel is Wendland's C2, (1 - q)⁴ (1 + 4q), whose particles do not pair up under pressure (Dehnen and Aly, 2012).
// This is 1 ÷ its sum over a cubic lattice, so that a new block is exactly at rest.
const float kKernelScale = 0.404105f;
const float kSlopeScale = 5.0f * kKernelScale; // its gradient is -kSlopeScale (1 - q)³ × the offset in spacings

/// A solid at the end of the step, with the std430 layout.
struct PackedSolid {
    vec3 toLocalX; // the rows of the map from world offsets to the shape's own frame
    float voxel;
    vec3 toLocalY;
    int shape;
    vec3 toLocalZ;
    int field; // among the step's fields
    vec3 position;
    float spin; // rad/s
    vec3 velocity;
    float radius;
    vec3 spinAxis;
    float halfLength;
    vec3 corner; // a box's highest; a field's first voxel
    float shrinking; // no length in the shape's frame is more than this times its length in the world
    ivec3 voxels;
    int unused0;
    ivec3 atlasOrigin; // of the field in the GPU's texture
    int unused1;
};

/// The nearest part of a solid's surface.
struct Surface {
    vec3 normal;
    float gap; // negative inside
};

/// A particle's density ÷ the rest density, and its gradient per spacing that the particle moves.
struct Density {
    vec3 gradient;
    float value;
};

struct Motion {
    vec3 position;
    vec3 velocity;
};
