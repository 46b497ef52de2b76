#include "physics/fluid/wide_stages.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/fluid/wide_stages.cpp"
#include <hwy/foreach_target.h> // must come before the headers that it repeats

#include "physics/fluid/lane_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tumble::fluid::HWY_NAMESPACE::lanes {

using stages::kBox, stages::kCapsule, stages::kCone, stages::kPlane, stages::kSphere, stages::kTriangle;
using stages::kNoSolid, stages::kSupport, stages::kWallReach;
using std::cos, std::sin;

using real = Real;
using vec3 = Real3;
using flag = Flag;

#include "physics/fluid/stages/values.inl"

struct WideStages {
    const stages::Constants& constants;
    std::span<const stages::PackedSolid> solids;

#include "physics/fluid/stages/primitives.inl"
#include "physics/fluid/stages/walls.inl"

    Surface solidSurface(int s, vec3 p, float /*reach*/) { return inWorld(s, primitiveSurface(s, inShape(s, p))); }
};

/// Fields and triangles have no wide form, and a body or a gauge needs its tallies.
HWY_INLINE bool canServe(const stages::PackedSolid& solid)
{
    return solid.tallied < 0 && solid.shape != stages::kField && solid.shape != stages::kTriangle;
}

/// Goes through the solids that are near any lane's particle, in their order, and drops the lanes that it cannot serve.
class NearSolids {
public:
    HWY_INLINE NearSolids(const WideGroup& group, std::size_t lane) : solids_(group.solids)
    {
        const WideQuad lists = gatherQuads([&](int i) { return group.nearSolids + lane + i; });
        first_ = hn::BitCast(kInts, lists.v.x);
        second_ = hn::BitCast(kInts, lists.v.y);
        third_ = hn::BitCast(kInts, lists.v.z);
        fourth_ = hn::BitCast(kInts, lists.w);
    }

    int solid = kNoSolid;
    Flag isNear = false;
    Flag served = true;

    HWY_INLINE bool next()
    {
        const auto none = hn::Set(kInts, kNoSolid);
        while (!hn::AllTrue(kInts, hn::Eq(first_, none))) {
            const auto least = hn::MinOfLanes(kInts, first_);
            const auto have = hn::Eq(first_, least);
            solid = hn::GetLane(least);
            isNear = hn::RebindMask(Tag(), have);
            if (canServe(solids_[solid])) {
                first_ = hn::IfThenElse(have, second_, first_);
                second_ = hn::IfThenElse(have, third_, second_);
                third_ = hn::IfThenElse(have, fourth_, third_);
                fourth_ = hn::IfThenElse(have, none, fourth_);
                return true;
            }
            first_ = hn::IfThenElse(have, none, first_);
            served = served && !isNear;
        }
        return false;
    }

private:
    static constexpr hn::RebindToSigned<Tag> kInts{};

    std::span<const stages::PackedSolid> solids_;
    hn::Vec<hn::RebindToSigned<Tag>> first_, second_, third_, fourth_;
};

HWY_INLINE Real load(const Lanes& values, std::size_t lane)
{
    return hn::LoadU(Tag(), &values[lane]);
}

HWY_INLINE Real3 load(const GroupSums& sums, std::size_t lane)
{
    return {load(sums.x, lane), load(sums.y, lane), load(sums.z, lane)};
}

HWY_INLINE Real3 load(const Vec4* first)
{
    return gatherQuads([&](int i) { return first + i; }).v;
}

HWY_INLINE WideQuad quadOf(const Real3& v, Real w)
{
    return {{v.x.wide, v.y.wide, v.z.wide}, w.wide};
}

HWY_INLINE void store(const Real3& v, Real w, Vec4* first)
{
    scatterQuads([&](int i) { return first + i; }, quadOf(v, w));
}

HWY_INLINE LaneSet setOf(Flag lanes)
{
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(Tag(), lanes.mask, bits.data());
    return bits[0];
}

HWY_FLATTEN LaneSet press(const WideGroup& group, const GroupSums& density, const Lanes& squaredSlopes)
{
    WideStages stages{group.constants, group.solids};
    LaneSet done;
    for (std::size_t lane = 0; lane < kGroupSize; lane += kWidth) {
        const Real3 position = load(group.predicted + lane);
        Density walls{Real3(0.0f), 0.0f};
        NearSolids near(group, lane);
        while (near.next()) {
            const Density more = stages.withLayer(walls, stages.layerAt(stages.wallSurface(near.solid, position)));
            walls = {pick(near.isNear, more.gradient, walls.gradient), pick(near.isNear, more.value, walls.value)};
        }
        const Real pressure =
            stages.pressureOf({load(density, lane), load(density.w, lane)}, load(squaredSlopes, lane), walls);
        store(-pressure * walls.gradient, pressure, group.wallPushes + lane);
        store(position, pressure, group.pressed + lane);
        done |= setOf(near.served) << lane;
    }
    return done;
}

HWY_FLATTEN LaneSet move(const WideGroup& group, const GroupSums& pushes)
{
    WideStages stages{group.constants, group.solids};
    LaneSet done;
    for (std::size_t lane = 0; lane < kGroupSize; lane += kWidth) {
        const auto positionAt = [&](int i) { return &group.particles[lane + i].position; };
        const auto velocityAt = [&](int i) { return &group.particles[lane + i].velocity; };
        const WideQuad positionAndRadius = gatherQuads(positionAt);
        const WideQuad velocityAndMass = gatherQuads(velocityAt);
        const Motion start{positionAndRadius.v, velocityAndMass.v};
        const Real3 wallPush = load(group.wallPushes + lane);

        Motion end = stages.pushed(start.position, stages.fallenVelocity(start), load(pushes, lane) + wallPush);
        NearSolids near(group, lane);
        while (near.next()) {
            Motion after = stages.collideWith(near.solid, start.position, end, wallPush);
            if (group.constants.wallDrag > 0.0f) {
                after = stages.draggedBy(near.solid, after, wallPush);
            }
            end = {pick(near.isNear, after.position, end.position), pick(near.isNear, after.velocity, end.velocity)};
        }
        scatterQuads(positionAt, quadOf(pick(near.served, end.position, start.position), positionAndRadius.w));
        scatterQuads(velocityAt, quadOf(pick(near.served, end.velocity, start.velocity), velocityAndMass.w));
        store(stages.fallenPosition(end), 0.0f, group.predicted + lane);
        done |= setOf(near.served) << lane;
    }
    return done;
}

} // namespace tumble::fluid::HWY_NAMESPACE::lanes

namespace tumble::fluid::HWY_NAMESPACE {
using lanes::move, lanes::press;
}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tumble::fluid {

HWY_EXPORT(press);
HWY_EXPORT(move);

LaneSet pressGroup(const WideGroup& group, const GroupSums& density, const Lanes& squaredSlopes)
{
    return HWY_DYNAMIC_DISPATCH(press)(group, density, squaredSlopes);
}

LaneSet moveGroup(const WideGroup& group, const GroupSums& pushes)
{
    return group.constants.forceFieldCount > 0 ? LaneSet() : HWY_DYNAMIC_DISPATCH(move)(group, pushes);
}

} // namespace tumble::fluid
#endif
