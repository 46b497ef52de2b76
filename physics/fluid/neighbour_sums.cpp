#include "physics/fluid/neighbour_sums.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/fluid/neighbour_sums.cpp"
#include <hwy/foreach_target.h> // must come before the headers that it repeats

#include "physics/fluid/lane_math-inl.h"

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

GroupSums density(const GroupInput& group, const Vec4* positions, Lanes& squaredSlopes)
{
    const float toSlope = -stages::kSlopeScale / group.constants.spacing;
    GroupSums sums;
    for (std::size_t lane = 0; lane < kGroupSize; lane += hn::Lanes(Tag())) {
        Real3 gradient(0.0f);
        Real slopes = 0.0f;
        Real weight = 1.0f;
        forNeighbours(group, positions, lane, [&](int, const Real3& offset, Real) HWY_ATTR {
            const Real squared = dot(offset, offset);
            const Real t = closeness(sqrt(squared), group);
            const Real t3 = cubed(t);
            weight += t3 * t * (5.0f - 4.0f * t);
            slopes += t3 * t3 * squared;
            gradient += t3 * offset;
        });
        store(gradient * toSlope, weight * stages::kKernelScale, sums, lane);
        hn::StoreU((slopes * (toSlope * toSlope)).wide, Tag(), &squaredSlopes[lane]);
    }
    return sums;
}

GroupSums push(const GroupInput& group, const Vec4* pressed)
{
    GroupSums sums;
    for (std::size_t lane = 0; lane < kGroupSize; lane += hn::Lanes(Tag())) {
        Real3 sum(0.0f);
        forNeighbours(group, pressed, lane, [&](int, const Real3& offset, Real pressures) HWY_ATTR {
            sum += pressures * cubed(closeness(length(offset), group)) * offset;
        });
        store(sum * (stages::kSlopeScale / group.constants.spacing), 0.0f, sums, lane);
    }
    return sums;
}

GroupSums smoothing(const GroupInput& group, const Vec4* positions, const Vec4* velocities)
{
    GroupSums sums;
    for (std::size_t lane = 0; lane < kGroupSize; lane += hn::Lanes(Tag())) {
        const Real3 own = load(velocities[group.first + lane]).v;
        Real3 sum(0.0f);
        Real total = 0.0f;
        forNeighbours(group, positions, lane, [&](int k, const Real3& offset, Real) HWY_ATTR {
            const Real distance = atLeast(length(offset), 1e-10f);
            const Real perLength = 1.0f / distance;
            const Real closing = perLength * dot(Real3(gather(velocities, group.neighbours, k, lane).v) - own, offset);
            const Real wanted = group.constants.smoothing + group.constants.eddySmoothing * Real(hn::Abs(closing.wide));
            const Real share = atMost(atMost(wanted, stages::kMostSmoothing) * cubed(closeness(distance, group)),
                                      stages::kMostPairSmoothing);
            sum += share * closing * perLength * offset;
            total += share;
        });
        // It must not overshoot, however crowded they are.
        store(sum / atLeast(0.5f * total, 1.0f), 0.0f, sums, lane);
    }
    return sums;
}

FlowSums flow(const GroupInput& group, const Vec4* positions, const Vec4* velocities)
{
    const float toSlope = stages::kSlopeScale / (group.constants.spacing * group.constants.spacing);
    FlowSums sums;
    for (std::size_t lane = 0; lane < kGroupSize; lane += hn::Lanes(Tag())) {
        const Real3 own = load(velocities[group.first + lane]).v;
        Real3 byX(0.0f), byY(0.0f), byZ(0.0f), squares(0.0f), products(0.0f), slopes(0.0f);
        Real squaredSlopes = 0.0f;
        forNeighbours(group, positions, lane, [&](int k, const Real3& offset, Real) HWY_ATTR {
            const Real3 relative = own - gather(velocities, group.neighbours, k, lane).v;
            const Real3 slope = toSlope * cubed(closeness(length(offset), group)) * offset;
            byX += relative * slope.x;
            byY += relative * slope.y;
            byZ += relative * slope.z;
            squares += offset * slope;
            slopes += slope;
            squaredSlopes += dot(slope, slope);
            products += Real3(offset.y, offset.z, offset.x) * Real3(slope.z, slope.x, slope.y);
        });
        store(byX, 0.0f, sums.gradient[0], lane);
        store(byY, 0.0f, sums.gradient[1], lane);
        store(byZ, 0.0f, sums.gradient[2], lane);
        store(squares, squaredSlopes + dot(slopes, slopes), sums.squares, lane);
        store(products, 0.0f, sums.products, lane);
    }
    return sums;
}

GroupSums thickening(const GroupInput& group, const Vec4* positions, const ViscousStress* stresses)
{
    GroupSums sums;
    for (std::size_t lane = 0; lane < kGroupSize; lane += hn::Lanes(Tag())) {
        const auto ownColumn = [&](int column) HWY_ATTR {
            return gatherQuads([&](int i) { return &stresses[group.first + lane + i][column]; });
        };
        const WideQuad ownX = ownColumn(0), ownY = ownColumn(1), ownZ = ownColumn(2);
        Real3 sum(0.0f);
        Real total = 0.0f;
        forNeighbours(group, positions, lane, [&](int k, const Real3& offset, Real) HWY_ATTR {
            const auto column = [&](int which) HWY_ATTR {
                return gatherQuads([&](int i) { return &stresses[group.neighbours.at(k, lane + i)][which]; });
            };
            const WideQuad x = column(0), y = column(1), z = column(2);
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

/// Appends the wanted lanes of `index`, and may write past them. Returns how many.
template <class D>
HWY_INLINE std::size_t append(D indices, hn::Vec<D> index, hn::Mask<D> wanted, std::int32_t* to)
{
#if HWY_TARGET == HWY_AVX2
    // Highway 1.0 copies its own table to the stack in every call of Compress.
    static constexpr auto kSetBits = [] {
        std::array<std::array<std::uint8_t, 8>, 256> table{};
        for (std::size_t bits = 0; bits < table.size(); ++bits) {
            for (std::size_t left = bits, at = 0; left != 0; left &= left - 1) {
                table[bits][at++] = static_cast<std::uint8_t>(std::countr_zero(left));
            }
        }
        return table;
    }();
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(indices, wanted, bits.data());
    const auto lanes = hn::PromoteTo(indices, hn::LoadU(hn::Rebind<std::uint8_t, D>(), kSetBits[bits[0]].data()));
    hn::StoreU(hn::TableLookupLanes(index, hn::IndicesFromVec(indices, lanes)), indices, to);
#else
    hn::StoreU(hn::Compress(index, wanted), indices, to);
#endif
    return hn::CountTrue(indices, wanted);
}

int search(const SearchArrays& positions, std::uint32_t self, float radius, std::span<const Run> runs, FoundList& found)
{
    const hn::CappedTag<float, SearchArrays::kSearchPadding> floats;
    const hn::RebindToSigned<decltype(floats)> indices;
    const auto x = hn::Set(floats, positions.x[self]);
    const auto y = hn::Set(floats, positions.y[self]);
    const auto z = hn::Set(floats, positions.z[self]);
    const auto limit = hn::Set(floats, radius * radius);
    const auto own = hn::Set(indices, static_cast<std::int32_t>(self));
    const auto lanes = hn::Iota(indices, 0);
    std::size_t count = 0;
    for (const Run& run : runs) {
        for (std::uint32_t j = run.begin; j < run.end && count < stages::kMaxNeighbours; j += hn::Lanes(floats)) {
            const auto dx = hn::Sub(x, hn::LoadU(floats, positions.x + j));
            const auto dy = hn::Sub(y, hn::LoadU(floats, positions.y + j));
            const auto dz = hn::Sub(z, hn::LoadU(floats, positions.z + j));
            const auto close = hn::Lt(hn::Add(hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy)), hn::Mul(dz, dz)), limit);
            const auto index = hn::Add(lanes, hn::Set(indices, static_cast<std::int32_t>(j)));
            const auto inRun = hn::Lt(index, hn::Set(indices, static_cast<std::int32_t>(run.end)));
            const auto wanted = hn::And(hn::RebindMask(indices, close), hn::AndNot(hn::Eq(index, own), inRun));
            count += append(indices, index, wanted, reinterpret_cast<std::int32_t*>(&found[count]));
        }
    }
    return std::min(static_cast<int>(count), stages::kMaxNeighbours);
}

const char* targetName()
{
    return hwy::TargetName(HWY_TARGET);
}

} // namespace tumble::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tumble::fluid {

HWY_EXPORT(search);
HWY_EXPORT(density);
HWY_EXPORT(push);
HWY_EXPORT(smoothing);
HWY_EXPORT(flow);
HWY_EXPORT(thickening);
HWY_EXPORT(targetName);

int findWithin(const SearchArrays& positions, std::uint32_t self, float radius, std::span<const Run> runs,
               FoundList& found)
{
    return HWY_DYNAMIC_DISPATCH(search)(positions, self, radius, runs, found);
}

GroupSums sumDensity(const GroupInput& group, const Vec4* positions, Lanes& squaredSlopes)
{
    return HWY_DYNAMIC_DISPATCH(density)(group, positions, squaredSlopes);
}

GroupSums sumPush(const GroupInput& group, const Vec4* pressed)
{
    return HWY_DYNAMIC_DISPATCH(push)(group, pressed);
}

GroupSums sumSmoothing(const GroupInput& group, const Vec4* positions, const Vec4* velocities)
{
    return HWY_DYNAMIC_DISPATCH(smoothing)(group, positions, velocities);
}

FlowSums sumFlow(const GroupInput& group, const Vec4* positions, const Vec4* velocities)
{
    return HWY_DYNAMIC_DISPATCH(flow)(group, positions, velocities);
}

GroupSums sumThickening(const GroupInput& group, const Vec4* positions, const ViscousStress* stresses)
{
    return HWY_DYNAMIC_DISPATCH(thickening)(group, positions, stresses);
}

std::string simdName()
{
    return HWY_DYNAMIC_DISPATCH(targetName)();
}

} // namespace tumble::fluid
#endif
