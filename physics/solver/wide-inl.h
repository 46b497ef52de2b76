// Vectors and bodies across SIMD lanes. Highway includes this once for each instruction set.
#if defined(TUMBLE_WIDE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TUMBLE_WIDE_INL_H
#undef TUMBLE_WIDE_INL_H
#else
#define TUMBLE_WIDE_INL_H
#endif

#include "physics/solver/lanes.h"
#include "physics/solver/movers.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tumble::physics::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, kLanes>;
using Wide = hn::Vec<Tag>;
constexpr int kWidth = static_cast<int>(hn::MaxLanes(Tag()));

struct WideVector {
    Wide x, y, z;
};

HWY_INLINE Wide all(float value)
{
    return hn::Set(Tag(), value);
}

HWY_INLINE WideVector operator+(const WideVector& a, const WideVector& b)
{
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

HWY_INLINE WideVector operator-(const WideVector& a, const WideVector& b)
{
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE WideVector operator*(const WideVector& a, const WideVector& b)
{
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

HWY_INLINE WideVector operator*(const WideVector& a, Wide scale)
{
    return {a.x * scale, a.y * scale, a.z * scale};
}

HWY_INLINE Wide dot(const WideVector& a, const WideVector& b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE WideVector cross(const WideVector& a, const WideVector& b)
{
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Wide inverseOrZero(Wide value)
{
    return hn::IfThenElseZero(value > all(1e-30f), all(1.0f) / hn::Max(value, all(1e-30f)));
}

HWY_INLINE WideVector zeroVector()
{
    return {all(0.0f), all(0.0f), all(0.0f)};
}

/// By column.
struct WideMatrix {
    WideVector x, y, z;
};

HWY_INLINE WideMatrix operator+(const WideMatrix& a, const WideMatrix& b)
{
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

HWY_INLINE WideMatrix operator-(const WideMatrix& a, const WideMatrix& b)
{
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE WideVector operator*(const WideMatrix& m, const WideVector& v)
{
    return m.x * v.x + m.y * v.y + m.z * v.z;
}

HWY_INLINE WideMatrix operator*(const WideMatrix& a, const WideMatrix& b)
{
    return {a * b.x, a * b.y, a * b.z};
}

HWY_INLINE WideMatrix transposed(const WideMatrix& m)
{
    return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

/// Of a positive definite matrix. It is scaled first, or its determinant could leave the range of a float.
HWY_INLINE WideMatrix inverseOfSymmetric(const WideMatrix& m)
{
    const Wide scale = inverseOrZero(m.x.x + m.y.y + m.z.z);
    const WideMatrix unit{m.x * scale, m.y * scale, m.z * scale};
    const WideVector first = cross(unit.y, unit.z);
    const Wide factor = scale * inverseOrZero(dot(unit.x, first));
    return {first * factor, cross(unit.z, unit.x) * factor, cross(unit.x, unit.y) * factor};
}

/// The lanes of a batch that fit in one register, starting at `first`.
struct Slice {
    int first;

    HWY_INLINE Wide operator()(const Lanes& lanes) const { return hn::Load(Tag(), lanes.data() + first); }
    HWY_INLINE WideVector operator()(const LaneVectors& v) const { return {(*this)(v.x), (*this)(v.y), (*this)(v.z)}; }
    HWY_INLINE WideMatrix operator()(const LaneMatrices& m) const
    {
        return {(*this)(m[0]), (*this)(m[1]), (*this)(m[2])};
    }
    HWY_INLINE void put(Lanes& lanes, Wide value) const { hn::Store(value, Tag(), lanes.data() + first); }

    HWY_INLINE void put(LaneVectors& lanes, const WideVector& value) const
    {
        put(lanes.x, value.x);
        put(lanes.y, value.y);
        put(lanes.z, value.z);
    }

    HWY_INLINE void put(LaneMatrices& lanes, const WideMatrix& value) const
    {
        put(lanes[0], value.x);
        put(lanes[1], value.y);
        put(lanes[2], value.z);
    }
};

using Addresses = std::array<Motion*, kWidth>;

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE WideVector gather(const Addresses& from, Vec3 Motion::*member)
{
    const Vec3 v = from[0]->*member;
    return {all(v.x), all(v.y), all(v.z)};
}

HWY_INLINE void scatter(const Addresses& to, Vec3 Motion::*member, const WideVector& v)
{
    to[0]->*member = {hn::GetLane(v.x), hn::GetLane(v.y), hn::GetLane(v.z)};
}

#else

// Each body's vector is one 16-byte block, and shuffles within blocks transpose them into lanes.
constexpr hn::FixedTag<float, 4> kBlock;

template <class D = Tag>
HWY_INLINE hn::Vec<D> loadBlocks(const Addresses& from, Vec3 Motion::*member, int i)
{
    const auto low = hn::Load(kBlock, &(from[i]->*member).x);
    if constexpr (hn::MaxLanes(D()) == 8) {
        return hn::Combine(D(), hn::Load(kBlock, &(from[i + 4]->*member).x), low);
    } else {
        return low;
    }
}

template <class V>
HWY_INLINE void storeBlocks(const Addresses& to, Vec3 Motion::*member, int i, V blocks)
{
    if constexpr (hn::MaxLanes(hn::DFromV<V>()) == 8) {
        hn::Store(hn::LowerHalf(kBlock, blocks), kBlock, &(to[i]->*member).x);
        hn::Store(hn::UpperHalf(kBlock, blocks), kBlock, &(to[i + 4]->*member).x);
    } else {
        hn::Store(blocks, kBlock, &(to[i]->*member).x);
    }
}

HWY_INLINE WideVector gather(const Addresses& from, Vec3 Motion::*member)
{
    const Tag d;
    const Wide v0 = loadBlocks(from, member, 0);
    const Wide v1 = loadBlocks(from, member, 1);
    const Wide v2 = loadBlocks(from, member, 2);
    const Wide v3 = loadBlocks(from, member, 3);
    const Wide evenXy = hn::InterleaveLower(d, v0, v2);
    const Wide oddXy = hn::InterleaveLower(d, v1, v3);
    return {hn::InterleaveLower(d, evenXy, oddXy), hn::InterleaveUpper(d, evenXy, oddXy),
            hn::InterleaveLower(d, hn::InterleaveUpper(d, v0, v2), hn::InterleaveUpper(d, v1, v3))};
}

HWY_INLINE void scatter(const Addresses& to, Vec3 Motion::*member, const WideVector& v)
{
    const Tag d;
    const Wide lowXz = hn::InterleaveLower(d, v.x, v.z);
    const Wide lowY = hn::InterleaveLower(d, v.y, v.y);
    const Wide highXz = hn::InterleaveUpper(d, v.x, v.z);
    const Wide highY = hn::InterleaveUpper(d, v.y, v.y);
    storeBlocks(to, member, 0, hn::InterleaveLower(d, lowXz, lowY));
    storeBlocks(to, member, 1, hn::InterleaveUpper(d, lowXz, lowY));
    storeBlocks(to, member, 2, hn::InterleaveLower(d, highXz, highY));
    storeBlocks(to, member, 3, hn::InterleaveUpper(d, highXz, highY));
}

#endif

} // namespace tumble::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
