// Vectors and bodies across SIMD lanes. Highway includes this once for each instruction set.
#if defined(TUMBLE_WIDE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TUMBLE_WIDE_INL_H
#undef TUMBLE_WIDE_INL_H
#else
#define TUMBLE_WIDE_INL_H
#endif

#include "core/base/quads-inl.h"
#include "physics/solver/lanes.h"
#include "physics/solver/movers.h"

#include <hwy/highway.h>

#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace tumble::physics::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;
using WideFlags = hn::Mask<Tag>;
static_assert(kLanes % kWidth == 0);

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

HWY_INLINE WideVector choose(WideFlags first, const WideVector& a, const WideVector& b)
{
    return {hn::IfThenElse(first, a.x, b.x), hn::IfThenElse(first, a.y, b.y), hn::IfThenElse(first, a.z, b.z)};
}

HWY_INLINE Wide clampToUnit(Wide value)
{
    return hn::Min(hn::Max(value, all(0.0f)), all(1.0f));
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

/// One item for each lane: anywhere, or side by side.
template <class Item>
using Addresses = std::array<Item*, kWidth>;

template <class Item>
struct Run {
    Item* first;

    HWY_INLINE Item* operator[](int lane) const { return first + lane; }
};

/// The address of a member, or of a member's member, of each lane's item.
template <class Items, class... Members>
struct MemberPlace;

template <class Items, class Member>
struct MemberPlace<Items, Member> {
    const Items& items;
    Member member;

    HWY_INLINE auto* operator()(int lane) const { return &(items[lane]->*member); }
};

template <class Items, class Outer, class Inner>
struct MemberPlace<Items, Outer, Inner> {
    const Items& items;
    Outer outer;
    Inner inner;

    HWY_INLINE auto* operator()(int lane) const { return &(items[lane]->*outer.*inner); }
};

/// Reads a member and what follows it, 16 bytes in all.
template <class Items, class... Members>
HWY_INLINE WideQuad gatherQuad(const Items& from, Members... members)
{
    return gatherQuads(MemberPlace<Items, Members...>{from, members...});
}

template <class Items, class... Members>
HWY_INLINE WideVector gather(const Items& from, Members... members)
{
    return gatherQuad(from, members...).v;
}

/// The member must be padded to 16 bytes.
template <class Items, class... Members>
HWY_INLINE void scatter(const WideVector& v, const Items& to, Members... members)
{
    scatterQuads(MemberPlace<Items, Members...>{to, members...}, {v, all(0.0f)});
}

template <class Items, class... Members>
HWY_INLINE void addTo(const WideVector& v, const Items& to, Members... members)
{
    scatter(gather(to, members...) + v, to, members...);
}

template <class Items, class Item>
HWY_INLINE WideMatrix gatherMatrix(const Items& from, Mat3 Item::*member)
{
    // The last column is read with the float before it, since nothing need follow it.
    const WideQuad last = gatherQuads([&](int lane) { return &(from[lane]->*member)[1].z; });
    return {gather(from, member),
            gatherQuads([&](int lane) { return &(from[lane]->*member)[1]; }).v,
            {last.v.y, last.v.z, last.w}};
}

static_assert(offsetof(Quat, w) == 3 * sizeof(float), "a quaternion is read as a WideQuad");

/// Turns by a unit quaternion.
HWY_INLINE WideVector rotated(const WideQuad& rotation, const WideVector& point)
{
    const WideVector across = cross(rotation.v, point);
    const WideVector twice = across + across;
    return point + twice * rotation.w + cross(rotation.v, twice);
}

/// The vector part of the quaternion by which `turnedBy` turns, whose scalar part is 1.
HWY_INLINE WideVector halfOf(const WideVector& turn)
{
    const Wide squared = dot(turn, turn);
    return turn * (all(0.5f) +
                   squared * (all(1.0f / 24.0f) + squared * (all(1.0f / 240.0f) + squared * all(17.0f / 40320.0f))));
}

/// The change of a vector under the rotation by twice `half`, in Cayley's form, which keeps its length.
HWY_INLINE WideVector turnOf(const WideVector& v, const WideVector& half)
{
    const WideVector across = cross(half, v);
    return (across + cross(half, across)) * (all(2.0f) / (all(1.0f) + dot(half, half)));
}

} // namespace tumble::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
