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
const int kTriangle = 7;

const int kMaxNeighbours = 44; // 32 at rest
const int kNoSolid = 0x7FFFFFFF;
const float kMostSmoothing = 2.0f; // beyond which neighbours at rest density overshoot each other's speed
const float kMostPairSmoothing = 0.25f; // the same for those that are closer
const float kWallFirmness = 0.4f;  // the share of a particle's closing speed that pressure takes in a substep

const float kWetLayer = 0.03f;     // the density from a solid at which a particle wets it

// A body's freedom.
const int kUnmoved = 0; // by the fluid
const int kHeld = 1;    // it yields, but more than its weight acts on it
const int kLoose = 2;

// Lengths in spacings.
const float kSupport = 2.0f;     // of the kernel, and the side of a cell
const float kWallReach = 1.5f;   // within which a solid adds to a particle's density
const float kSolidMargin = 2.5f; // within which a solid is remembered as near

// The kernel is Wendland's C2, (1 - q)⁴ (1 + 4q), whose particles do not pair up under pressure (Dehnen and Aly, 2012).
// This is 1 ÷ its sum over a cubic lattice, so that a new block is exactly at rest.
const float kKernelScale = 0.404105f;
const float kSlopeScale = 5.0f * kKernelScale; // its gradient is -kSlopeScale (1 - q)³ × the offset in spacings

// What a step counts, in integers, whose sum does not depend on the order: the particles' extent, one count per zone,
// each owner and its drained particles, and the sums of each body.
const int kExtentTallies = 8;
const int kLiveTally = 7;   // the last of them, in which a GPU counts its particles
const int kBurdenTally = 6; // a body's come after its impulse and its angular impulse ÷ reach
const int kWetTally = 7;
const int kVolumeTally = 8; // ÷ reach
const int kTopTally = 9;
const int kGapTally = 10;
const int kLastLayerTally = 11;
const int kSlipTally = 12;
const int kHeightTally = 13; // 1 + height ÷ reach. This and the next keep the highest, not a sum
const int kFacingTally = 14; // a rank
const int kLayerMassTally = 15; // then its 3 first moments, 3 squares and 3 products, with lengths ÷ `layerReach`
const int kMeetingTally = 25;   // six, like the first: of the particles that close fast on a light body
const int kTalliesPerBody = 31;
const int kAboveOrBelow = 0x40000000; // added to a rank, so that a floor outranks any wall
const float kTallyScale = 16384.0f; // per particle's mass × spacing ÷ substep
const float kBurdenScale = 256.0f;
const float kLayerScale = 4096.0f; // per particle
const float kReachScale = 1024.0f; // for what is divided by the reach

// A zone is a box among the solids, after those that particles collide with. These are in the order of Zone::Kind.
const int kMeter = 8;
const int kDrain = 9;
const int kDamper = 10;

/// A solid at the end of the substep, with the std430 layout.
struct PackedSolid {
    vec3 toLocalX; // the rows of the map from world offsets to the shape's own frame; or a triangle's corners
    float voxel;
    vec3 toLocalY;
    int shape;
    vec3 toLocalZ;
    int field; // among the step's fields
    vec3 position;
    float spin; // rad/s
    vec3 velocity;
    float radius; // or a damper's speed
    vec3 spinAxis;
    float halfLength;
    vec3 corner; // a box's highest; a field's first voxel
    float shrinking; // no length in the shape's frame is more than this times its length in the world
    ivec3 voxels;
    int body; // or -1
    ivec3 atlasOrigin; // of the field in the GPU's texture
    int tallied; // the body, or else the gauge, or -1
};

/// A forecast of a rigid body through the step, and what the fluid has given it so far.
struct PackedBody {
    vec3 center; // as the substep begins
    float reach;
    vec3 velocity;
    float wetMass;
    vec3 spin;
    int rank; // from 1, by reach. Solids with no body rank above all
    vec3 inverseMass;
    float volume; // from here on, the scalars make its `Immersion`, and the floats are summed over the substeps
    vec3 inverseInertiaX;
    float topForce;
    vec3 inverseInertiaY;
    float gapForce;
    vec3 inverseInertiaZ;
    float layerForce;
    vec3 force;
    float slipMomentum; // `wetMass` × its mean speed over the body
    vec3 torque;
    int facing; // as in the tally
    vec3 impulse;
    int height; // the same
    vec3 angularImpulse;
    float burden; // in the last substep: the mass that pressed on it ÷ its own, summed over the ways that it can move
    vec3 moment;
    float layerShare; // the rest is its `WetLayer`
    vec3 angularMoment;
    float layerMass;
    vec3 layerCenter;
    float layerInertiaYZ;
    vec3 layerInertiaDiagonal;
    float layerInertiaZX;
    vec3 carry;
    float layerInertiaXY;
    vec3 carrySpin;
    float lastLayerMass; // with its share, in the last step
    float fineness; // its impulses are tallied at this times the scale
    float burdenUnit; // its burden is tallied in these
    int freedom;
    float timeUnforced; // s: the sum of each substep × the share of `force` that was held back
    vec3 spine;         // at the end of the substep
    float slenderness;  // 0 if it has no spine
};

struct Impulse {
    vec3 linear;
    vec3 angular;
};

/// The solids that add to a particle's density.
struct Walls {
    ivec4 solids;
    vec4 gaps;   // in spacings
    mat4 layers; // what each adds, as `densityOf` takes it
    vec4 total;
};

/// The part of a grain's stress that is not pressure, ÷ density, in m²/s².
struct Stress {
    vec4 normal; // xx, yy, zz
    vec4 shear;  // yz, zx, xy
};

/// A stress with no trace, and its twist: the axis of its antisymmetric part.
struct ActingStress {
    vec4 normal; // xx, yy, and the twist's x and y
    vec4 shear;  // yz, zx, xy, and the twist's z
};

struct GrainStresses {
    Stress kept; // for the next substep
    ActingStress acting;
};

// These are sums over a particle's neighbours. An arm leads to a neighbour, and a slope is the kernel's gradient.

struct Flow {
    mat3 gradient;  // of the relative velocity ⊗ the slope
    mat3 spread;    // of the arm ⊗ the slope: the identity, deep inside
    float slopes;   // the sum of their squares, plus their sum squared
    float pressure; // a mean around it, since a grain's own is too noisy to set its limit
};

struct Jam {
    mat3 virial; // of the two pressures × the arm ⊗ the slope
    vec3 slope;
};
