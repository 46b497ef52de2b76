// The numbers of one substep: the members of a C++ struct and of a std140 uniform block.

vec3 gravity;
float substep; // s

vec3 gridOrigin; // of the grid of solids
float gridCellsPerMetre;
ivec3 gridSize;
int planeCount; // the last solids, which are near everywhere and so are not in the grid

int solidCount;
uint particleCount;
uint cellMask; // the particles' hash table has cellMask + 1 cells
uint cellStrideY;

uint cellStrideZ;
float spacing;   // m
float stiffness; // the share of a density error that one substep corrects
float timeLeft;  // s, from the end of this substep to the end of the step

float listLife;  // s for which the neighbour lists will be used
float smoothing; // the share of their closing speed that two particles in one place would lose in listLife
float wallDrag;  // the rate at which viscosity takes its slip from a particle on a solid, × the substep
float friction;

float restitution;
float eddySmoothing; // more smoothing between two particles, per m/s that they close or part
float bounceSpeed; // m/s, below which nothing bounces
int forceFieldCount;

float airDrag; // a particle's acceleration in a wind, ÷ the square of its speed through the air
uint storedCount; // before the sort: in the step's first, drained particles are among them
int dropsDrained;
int bodyCount; // gauges too

int zoneCount;
int ownerCount;
float particleMass; // kg
float tension;      // surface tension ÷ density, m³/s²

float swirl;        // vorticity confinement
float shearModulus; // of sand, ÷ density, m²/s²
float shearLimit;   // of sand: the most shear stress per pressure
int filtersFloats;  // whether the device interpolates the fields

float loosening; // for how many substeps this one takes the shear out of a liquid
int gaugeCount;
float thickness; // of a thick liquid: kinematic viscosity × listLife ÷ spacing². Else 0
