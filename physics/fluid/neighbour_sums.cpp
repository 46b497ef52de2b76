#include "physics/fluid/neighbour_sums.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/fluid/neighbour_sums.cpp"
#include <hwy/foreach_target.h> // must come before the headers that it repeats

#include "physics/fluid/neighbour_loop-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tumble::fluid::HWY_NAMESPACE {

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

std::string simdName()
{
    return HWY_DYNAMIC_DISPATCH(targetName)();
}

} // namespace tumble::fluid
#endif
