// Software rasterisers run both sides of a branch, so what a surface does not need is left out when it is compiled.
// LitVariant in render/passes/lighting.h.
#define FINE ((VARIANT & 1) != 0)
#define LAMPS ((VARIANT & 2) != 0)
#define OVERLAID ((VARIANT & 4) != 0) // a mesh is glass, or a plane bears the grid
#define TEXTURED (VARIANT >= 8)
#define MAPPED (VARIANT >= 16)
