// What the sums over neighbours share. Highway includes this once for each instruction set.
#if defined(TUMBLE_NEIGHBOUR_LOOP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TUMBLE_NEIGHBOUR_LOOP_INL_H
#undef TUMBLE_NEIGHBOUR_LOOP_INL_H
#else
#define TUMBLE_NEIGHBOUR_LOOP_INL_H
#endif

#include "physics/fluid/lane_math-inl.h"
#include "physics/fluid/neighbour_sums.h"

HWY_BEFORE_NAMESPACE();
namespace tumble::fluid::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;
using lanes::Real, lanes::Real3;
static_assert(kGroupSize % kWidth == 0);

HWY_INLINE WideQuad load(const Vec4& first)
{
    WideQuad quad;
    hn::LoadInterleaved4(Tag(), &first.x, quad.v.x, quad.v.y, quad.v.z, quad.w);
    return quad;
}

/// The `k`th neighbours' values.
HWY_INLINE WideQuad gather(const Vec4* source, const NeighbourGroup& neighbours, int k, std::size_t lane)
{
    return gatherQuads([&](int i) { return &source[neighbours.at(k, lane + i)]; });
}

HWY_INLINE void store(const Real3& vector, Real w, GroupSums& sums, std::size_t lane)
{
    hn::StoreU(vector.x.wide, Tag(), &sums.x[lane]);
    hn::StoreU(vector.y.wide, Tag(), &sums.y[lane]);
    hn::StoreU(vector.z.wide, Tag(), &sums.z[lane]);
    hn::StoreU(w.wide, Tag(), &sums.w[lane]);
}

// These are quicker than `min` and `max`, which break ties as GLM's do.
HWY_INLINE Real atMost(Real value, float most)
{
    return hn::Min(value.wide, all(most));
}

HWY_INLINE Real atLeast(Real value, float least)
{
    return hn::Max(value.wide, all(least));
}

HWY_INLINE Real cubed(Real t)
{
    return t * t * t;
}

/// The kernel's 1 - q, and zero beyond its support.
HWY_INLINE Real closeness(Real distance, const GroupInput& group)
{
    return atLeast(1.0f - distance * (1.0f / (stages::kSupport * group.constants.spacing)), 0.0f);
}

/// Calls `add(k, offset, w)` for each neighbour, with the offset from it and the two particles' summed w.
template <class Add>
HWY_INLINE void forNeighbours(const GroupInput& group, const Vec4* values, std::size_t lane, const Add& add)
{
    const WideQuad own = load(values[group.first + lane]);
    for (int k = 0; k < group.neighbours.longest; ++k) {
        const WideQuad other = gather(values, group.neighbours, k, lane);
        add(k, Real3(own.v) - other.v, Real(own.w) + other.w);
    }
}

} // namespace tumble::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
