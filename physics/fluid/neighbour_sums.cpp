#include "physics/fluid/neighbour_sums.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/fluid/neighbour_sums.cpp"
#include <hwy/foreach_target.h> // must come before the headers that it repeats

#include "core/base/quads-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tumble::fluid::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;
static_assert(kGroupSize % kWidth == 0);

HWY_INLINE void load(const Vec4& first, Wide& x, Wide& y, Wide& z, Wide& w)
{
    hn::LoadInterleaved4(Tag(), &first.x, x, y, z, w);
}

/// The `k`th neighbours' values.
HWY_INLINE WideQuad gather(const Vec4* source, const NeighbourGroup& neighbours, int k, std::size_t lane)
{
    return gatherQuads([&](int i) { return &source[neighbours.at(k, lane + i)]; });
}

HWY_INLINE void store(Wide x, Wide y, Wide z, Wide w, GroupSums& sums, std::size_t lane)
{
    hn::StoreU(x, Tag(), &sums.x[lane]);
    hn::StoreU(y, Tag(), &sums.y[lane]);
    hn::StoreU(z, Tag(), &sums.z[lane]);
    hn::StoreU(w, Tag(), &sums.w[lane]);
}

HWY_INLINE Wide squared(Wide x, Wide y, Wide z)
{
    return hn::Add(hn::Add(hn::Mul(x, x), hn::Mul(y, y)), hn::Mul(z, z));
}

HWY_INLINE Wide cubed(Wide t)
{
    return hn::Mul(hn::Mul(t, t), t);
}

/// Not fused, since not every target can.
HWY_INLINE Wide addProduct(Wide sum, Wide a, Wide b)
{
    return hn::Add(sum, hn::Mul(a, b));
}

/// The kernel's 1 - q, and zero beyond its support.
HWY_INLINE Wide closeness(Wide squaredDistance, float spacing)
{
    const Wide q = hn::Mul(hn::Sqrt(squaredDistance), all(1.0f / (stages::kSupport * spacing)));
    return hn::Max(hn::Sub(all(1.0f), q), all(0.0f));
}

/// Calls `add(k, dx, dy, dz, w)` for each neighbour, with the offset from it and the two particles' summed w.
template <class Add>
HWY_INLINE void forNeighbours(const GroupInput& group, const Vec4* values, std::size_t lane, const Add& add)
{
    Wide x, y, z, w;
    load(values[group.first + lane], x, y, z, w);
    for (int k = 0; k < group.neighbours.longest; ++k) {
        const WideQuad other = gather(values, group.neighbours, k, lane);
        add(k, hn::Sub(x, other.v.x), hn::Sub(y, other.v.y), hn::Sub(z, other.v.z), hn::Add(w, other.w));
    }
}

GroupSums density(const GroupInput& group, const Vec4* positions, Lanes& squaredSlopes)
{
    const Wide toSlope = all(-stages::kSlopeScale / group.constants.spacing);
    GroupSums sums;
    for (std::size_t lane = 0; lane < kGroupSize; lane += hn::Lanes(Tag())) {
        Wide x = all(0.0f), y = x, z = x, slopes = x, weight = all(1.0f);
        forNeighbours(group, positions, lane, [&](int, Wide dx, Wide dy, Wide dz, Wide) HWY_ATTR {
            const Wide distance2 = squared(dx, dy, dz);
            const Wide t = closeness(distance2, group.constants.spacing);
            const Wide t3 = cubed(t);
            weight = addProduct(weight, hn::Mul(t3, t), addProduct(all(5.0f), all(-4.0f), t));
            slopes = addProduct(slopes, hn::Mul(t3, t3), distance2);
            x = addProduct(x, t3, dx);
            y = addProduct(y, t3, dy);
            z = addProduct(z, t3, dz);
        });
        store(hn::Mul(x, toSlope), hn::Mul(y, toSlope), hn::Mul(z, toSlope), hn::Mul(weight, all(stages::kKernelScale)),
              sums, lane);
        hn::StoreU(hn::Mul(slopes, hn::Mul(toSlope, toSlope)), Tag(), &squaredSlopes[lane]);
    }
    return sums;
}

GroupSums push(const GroupInput& group, const Vec4* pressed)
{
    const Wide scale = all(stages::kSlopeScale / group.constants.spacing);
    GroupSums sums;
    for (std::size_t lane = 0; lane < kGroupSize; lane += hn::Lanes(Tag())) {
        Wide x = all(0.0f), y = x, z = x;
        forNeighbours(group, pressed, lane, [&](int, Wide dx, Wide dy, Wide dz, Wide pressures) HWY_ATTR {
            const Wide strength = hn::Mul(pressures, cubed(closeness(squared(dx, dy, dz), group.constants.spacing)));
            x = addProduct(x, strength, dx);
            y = addProduct(y, strength, dy);
            z = addProduct(z, strength, dz);
        });
        store(hn::Mul(x, scale), hn::Mul(y, scale), hn::Mul(z, scale), all(0.0f), sums, lane);
    }
    return sums;
}

GroupSums viscosity(const GroupInput& group, const Vec4* positions, const Vec4* velocities)
{
    GroupSums sums;
    for (std::size_t lane = 0; lane < kGroupSize; lane += hn::Lanes(Tag())) {
        Wide x = all(0.0f), y = x, z = x, total = x, ownX, ownY, ownZ, unused;
        load(velocities[group.first + lane], ownX, ownY, ownZ, unused);
        forNeighbours(group, positions, lane, [&](int k, Wide dx, Wide dy, Wide dz, Wide) HWY_ATTR {
            const WideQuad other = gather(velocities, group.neighbours, k, lane);
            const Wide u = hn::Sub(other.v.x, ownX), v = hn::Sub(other.v.y, ownY), w = hn::Sub(other.v.z, ownZ);
            const Wide smoothing = addProduct(all(group.constants.smoothing), all(group.constants.eddySmoothing),
                                              hn::Sqrt(squared(u, v, w)));
            const Wide weight = hn::Mul(hn::Min(smoothing, all(stages::kMostSmoothing)),
                                        cubed(closeness(squared(dx, dy, dz), group.constants.spacing)));
            x = addProduct(x, weight, u);
            y = addProduct(y, weight, v);
            z = addProduct(z, weight, w);
            total = hn::Add(total, weight);
        });
        // Never past the neighbours' mean, however crowded they are.
        const Wide scale = hn::Div(all(1.0f), hn::Max(total, all(0.5f / stages::kSlopeScale)));
        store(hn::Mul(x, scale), hn::Mul(y, scale), hn::Mul(z, scale), all(0.0f), sums, lane);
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
HWY_EXPORT(viscosity);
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

GroupSums sumViscosity(const GroupInput& group, const Vec4* positions, const Vec4* velocities)
{
    return HWY_DYNAMIC_DISPATCH(viscosity)(group, positions, velocities);
}

std::string simdName()
{
    return HWY_DYNAMIC_DISPATCH(targetName)();
}

} // namespace tumble::fluid
#endif
