#include "physics/fluid/stress_sums.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/fluid/stress_sums.cpp"
#include <hwy/foreach_target.h> // must come before the headers that it repeats

#include "physics/fluid/neighbour_loop-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tumble::fluid::HWY_NAMESPACE {

/// The kernel's slope toward a neighbour ÷ the arm.
HWY_INLINE Real steepness(Real distance, const GroupInput& group)
{
    return stages::kSlopeScale / (group.constants.spacing * group.constants.spacing) *
           cubed(closeness(distance, group));
}

/// Of a ⊗ b, the yz, zx and xy.
HWY_INLINE Real3 productsOf(const Real3& a, const Real3& b)
{
    return Real3(a.y, a.z, a.x) * Real3(b.z, b.x, b.y);
}

template <class Stress>
HWY_INLINE WideQuad ownPart(const Stress* stresses, int part, std::size_t first)
{
    return gatherQuads([&](int i) { return &stresses[first + i][part]; });
}

template <class Stress>
HWY_INLINE WideQuad neighboursPart(const Stress* stresses, int part, const GroupInput& group, int k, std::size_t lane)
{
    return gatherQuads([&](int i) { return &stresses[group.neighbours.at(k, lane + i)][part]; });
}

FlowSums flow(const GroupInput& group, const Vec4* pressed, const Vec4* velocities)
{
    FlowSums sums;
    for (std::size_t lane = 0; lane < kGroupSize; lane += hn::Lanes(Tag())) {
        const Real3 own = load(velocities[group.first + lane]).v;
        const Real ownPressure = load(pressed[group.first + lane]).w;
        Real3 byX(0.0f), byY(0.0f), byZ(0.0f), squares(0.0f), products(0.0f), slopes(0.0f);
        Real squaredSlopes = 0.0f;
        Real pressure = ownPressure;
        Real weights = 1.0f;
        forNeighbours(group, pressed, lane, [&](int k, const Real3& offset, Real pressures) HWY_ATTR {
            // The offset is the arm's opposite, so each of these is too.
            const Real3 relative = own - gather(velocities, group.neighbours, k, lane).v;
            const Real distance = length(offset);
            const Real steep = steepness(distance, group);
            const Real3 slope = steep * offset;
            byX += relative * slope.x;
            byY += relative * slope.y;
            byZ += relative * slope.z;
            squares += offset * slope;
            products += productsOf(offset, slope);
            slopes += slope;
            const Real size = steep * distance;
            squaredSlopes += size * size;
            const Real weight = 2.0f * group.constants.spacing * size;
            pressure += weight * (pressures - ownPressure);
            weights += weight;
        });
        store(byX, 0.0f, sums.gradient[0], lane);
        store(byY, 0.0f, sums.gradient[1], lane);
        store(byZ, 0.0f, sums.gradient[2], lane);
        store(squares, squaredSlopes + dot(slopes, slopes), sums.squares, lane);
        store(products, pressure / weights, sums.products, lane);
    }
    return sums;
}

JamSums jam(const GroupInput& group, const Vec4* pressed)
{
    JamSums sums;
    for (std::size_t lane = 0; lane < kGroupSize; lane += hn::Lanes(Tag())) {
        Real3 squares(0.0f), products(0.0f), slopes(0.0f);
        forNeighbours(group, pressed, lane, [&](int, const Real3& offset, Real pressures) HWY_ATTR {
            const Real3 away = steepness(length(offset), group) * offset;
            squares += offset * (pressures * away);
            products += productsOf(offset, pressures * away);
            slopes -= away;
        });
        store(squares, 0.0f, sums.squares, lane);
        store(products, 0.0f, sums.products, lane);
        store(slopes, 0.0f, sums.slope, lane);
    }
    return sums;
}

GroupSums shear(const GroupInput& group, const Vec4* pressed, const ShearStress* stresses)
{
    GroupSums sums;
    for (std::size_t lane = 0; lane < kGroupSize; lane += hn::Lanes(Tag())) {
        const WideQuad ownNormal = ownPart(stresses, 0, group.first + lane);
        const WideQuad ownShear = ownPart(stresses, 1, group.first + lane);
        Real3 sum(0.0f);
        forNeighbours(group, pressed, lane, [&](int k, const Real3& offset, Real) HWY_ATTR {
            const WideQuad otherNormal = neighboursPart(stresses, 0, group, k, lane);
            const WideQuad otherShear = neighboursPart(stresses, 1, group, k, lane);
            const Real3 normal = Real3(ownNormal.v) + otherNormal.v;
            const Real3 across = Real3(ownShear.v) + otherShear.v;
            const Real3 twist(normal.z, Real(ownNormal.w) + otherNormal.w, Real(ownShear.w) + otherShear.w);
            const Real3 away = steepness(length(offset), group) * offset;
            sum -= Real3(normal.x, normal.y, -normal.x - normal.y) * away + productsOf(across, away) +
                   productsOf(away, across) + cross(twist, away);
        });
        store(sum * group.constants.substep, 0.0f, sums, lane);
    }
    return sums;
}

GroupSums thickening(const GroupInput& group, const Vec4* pressed, const ViscousStress* stresses)
{
    GroupSums sums;
    for (std::size_t lane = 0; lane < kGroupSize; lane += hn::Lanes(Tag())) {
        const WideQuad ownX = ownPart(stresses, 0, group.first + lane);
        const WideQuad ownY = ownPart(stresses, 1, group.first + lane);
        const WideQuad ownZ = ownPart(stresses, 2, group.first + lane);
        Real3 sum(0.0f);
        Real total = 0.0f;
        forNeighbours(group, pressed, lane, [&](int k, const Real3& offset, Real) HWY_ATTR {
            const WideQuad x = neighboursPart(stresses, 0, group, k, lane);
            const WideQuad y = neighboursPart(stresses, 1, group, k, lane);
            const WideQuad z = neighboursPart(stresses, 2, group, k, lane);
            const Real3 relative = Real3(x.w, y.w, z.w) - Real3(ownX.w, ownY.w, ownZ.w);
            const Real3 traction =
                (Real3(x.v) + ownX.v) * offset.x + (Real3(y.v) + ownY.v) * offset.y + (Real3(z.v) + ownZ.v) * offset.z;
            const Real t3 = cubed(closeness(length(offset), group));
            sum += t3 * (relative + relative - traction);
            total += t3;
        });
        // Never past the neighbours' mean, however crowded they are.
        store(sum / atLeast(2.0f * total, 1.0f / (stages::kSlopeScale * group.constants.thickness)), 0.0f, sums, lane);
    }
    return sums;
}

} // namespace tumble::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tumble::fluid {

HWY_EXPORT(flow);
HWY_EXPORT(jam);
HWY_EXPORT(shear);
HWY_EXPORT(thickening);

FlowSums sumFlow(const GroupInput& group, const Vec4* pressed, const Vec4* velocities)
{
    return HWY_DYNAMIC_DISPATCH(flow)(group, pressed, velocities);
}

JamSums sumJam(const GroupInput& group, const Vec4* pressed)
{
    return HWY_DYNAMIC_DISPATCH(jam)(group, pressed);
}

GroupSums sumShear(const GroupInput& group, const Vec4* pressed, const ShearStress* stresses)
{
    return HWY_DYNAMIC_DISPATCH(shear)(group, pressed, stresses);
}

GroupSums sumThickening(const GroupInput& group, const Vec4* pressed, const ViscousStress* stresses)
{
    return HWY_DYNAMIC_DISPATCH(thickening)(group, pressed, stresses);
}

} // namespace tumble::fluid
#endif
