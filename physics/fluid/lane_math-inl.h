// As much of GLSL's arithmetic as the stages need, on one particle per SIMD lane. Each function rounds and breaks ties
// as CpuStages' does. Highway includes this once for each instruction set.
#if defined(TUMBLE_LANE_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TUMBLE_LANE_MATH_INL_H
#undef TUMBLE_LANE_MATH_INL_H
#else
#define TUMBLE_LANE_MATH_INL_H
#endif

#include "core/base/math.h"
#include "core/base/quads-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tumble::fluid::HWY_NAMESPACE::lanes {

using namespace simd::HWY_NAMESPACE;

struct Flag {
    hn::Mask<Tag> mask;

    HWY_INLINE Flag(hn::Mask<Tag> lanes) : mask(lanes) {}
    HWY_INLINE Flag(bool each) : mask(hn::FirstN(Tag(), each ? kWidth : 0)) {}

    HWY_INLINE Flag operator!() const { return hn::Not(mask); }
    HWY_INLINE Flag operator&&(Flag other) const { return hn::And(mask, other.mask); }
    HWY_INLINE Flag operator||(Flag other) const { return hn::Or(mask, other.mask); }
};

struct Real {
    Wide wide;

    Real() = default;
    HWY_INLINE Real(Wide lanes) : wide(lanes) {}
    HWY_INLINE Real(float each) : wide(all(each)) {}
};

struct Real3 {
    Real x, y, z;

    Real3() = default;
    HWY_INLINE Real3(Real xs, Real ys, Real zs) : x(xs), y(ys), z(zs) {}
    HWY_INLINE Real3(const WideVector& lanes) : x(lanes.x), y(lanes.y), z(lanes.z) {}
    HWY_INLINE Real3(Vec3 each) : x(each.x), y(each.y), z(each.z) {}
    HWY_INLINE explicit Real3(float each) : x(each), y(each), z(each) {}
};

// clang-format off
HWY_INLINE Real operator-(Real a) { return hn::Neg(a.wide); }
HWY_INLINE Real operator+(Real a, Real b) { return hn::Add(a.wide, b.wide); }
HWY_INLINE Real operator-(Real a, Real b) { return hn::Sub(a.wide, b.wide); }
HWY_INLINE Real operator*(Real a, Real b) { return hn::Mul(a.wide, b.wide); }
HWY_INLINE Real operator/(Real a, Real b) { return hn::Div(a.wide, b.wide); }
HWY_INLINE Flag operator<(Real a, Real b) { return hn::Lt(a.wide, b.wide); }
HWY_INLINE Flag operator>(Real a, Real b) { return hn::Gt(a.wide, b.wide); }
HWY_INLINE Flag operator==(Real a, Real b) { return hn::Eq(a.wide, b.wide); }
HWY_INLINE void operator+=(Real& a, Real b) { a = a + b; }

HWY_INLINE bool anyLane(Flag condition) { return !hn::AllFalse(Tag(), condition.mask); }
HWY_INLINE Real pick(Flag condition, Real yes, Real no) { return hn::IfThenElse(condition.mask, yes.wide, no.wide); }
HWY_INLINE Real sqrt(Real a) { return hn::Sqrt(a.wide); }
HWY_INLINE Real min(Real a, Real b) { return pick(b < a, b, a); }
HWY_INLINE Real max(Real a, Real b) { return pick(a < b, b, a); }
HWY_INLINE Real clamp(Real a, Real low, Real high) { return pick(hn::Ge(a.wide, low.wide), min(a, high), low); }

HWY_INLINE Real3 operator+(const Real3& a, const Real3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Real3 operator-(const Real3& a, const Real3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Real3 operator*(const Real3& a, const Real3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE Real3 operator*(const Real3& a, Real b) { return {a.x * b, a.y * b, a.z * b}; }
HWY_INLINE Real3 operator*(Real a, const Real3& b) { return b * a; }
HWY_INLINE Real3 operator/(const Real3& a, Real b) { return {a.x / b, a.y / b, a.z / b}; }
HWY_INLINE void operator+=(Real3& a, const Real3& b) { a = a + b; }
HWY_INLINE void operator-=(Real3& a, const Real3& b) { a = a - b; }

HWY_INLINE Real3 abs(const Real3& a) { return {hn::Abs(a.x.wide), hn::Abs(a.y.wide), hn::Abs(a.z.wide)}; }
HWY_INLINE Real3 max(const Real3& a, Real b) { return {max(a.x, b), max(a.y, b), max(a.z, b)}; }
HWY_INLINE Real dot(const Real3& a, const Real3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Real length(const Real3& a) { return sqrt(dot(a, a)); }
HWY_INLINE Real3 normalize(const Real3& a) { return a * (1.0f / length(a)); }
// clang-format on

HWY_INLINE Real3 cross(const Real3& a, const Real3& b)
{
    return {a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x, a.x * b.y - b.x * a.y};
}

HWY_INLINE Real3 pick(Flag condition, const Real3& yes, const Real3& no)
{
    return {pick(condition, yes.x, no.x), pick(condition, yes.y, no.y), pick(condition, yes.z, no.z)};
}

} // namespace tumble::fluid::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
