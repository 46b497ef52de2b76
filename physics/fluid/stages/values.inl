// This file, primitives.inl and walls.inl are compiled a third time, for one particle in each SIMD lane. In them, a
// number that differs between particles is a `real` and such a truth is a `flag`. Choose by a flag with `pick`, and
// branch only on `anyLane` of it.

/// The nearest part of a solid's surface.
struct Surface {
    vec3 normal;
    real gap; // negative inside
};

/// A particle's density ÷ the rest density, and its gradient per spacing that the particle moves.
struct Density {
    vec3 gradient;
    real value;
};

struct Motion {
    vec3 position;
    vec3 velocity;
};
