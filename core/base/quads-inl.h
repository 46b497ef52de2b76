// Moves groups of four floats between memory and SIMD lanes. Highway includes this once for each instruction set.
#if defined(TUMBLE_QUADS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TUMBLE_QUADS_INL_H
#undef TUMBLE_QUADS_INL_H
#else
#define TUMBLE_QUADS_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace tumble::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 8>;
using Wide = hn::Vec<Tag>;
constexpr int kWidth = static_cast<int>(hn::MaxLanes(Tag()));

struct WideVector {
    Wide x, y, z;
};

HWY_INLINE Wide all(float value)
{
    return hn::Set(Tag(), value);
}

/// Four floats that follow each other in memory, from a different place for each lane.
struct WideQuad {
    WideVector v;
    Wide w;
};

#if HWY_TARGET == HWY_SCALAR

template <class Place>
HWY_INLINE WideQuad gatherQuads(const Place& place)
{
    std::array<float, 4> quad;
    std::memcpy(quad.data(), place(0), sizeof(quad));
    return {{all(quad[0]), all(quad[1]), all(quad[2])}, all(quad[3])};
}

template <class Place>
HWY_INLINE void scatterQuads(const Place& place, const WideQuad& q)
{
    const std::array quad{hn::GetLane(q.v.x), hn::GetLane(q.v.y), hn::GetLane(q.v.z), hn::GetLane(q.w)};
    std::memcpy(static_cast<void*>(place(0)), quad.data(), sizeof(quad));
}

#else

// Each lane's floats are one 16-byte block, and shuffles within blocks transpose them, which beats four
// gather instructions.
constexpr hn::FixedTag<float, 4> kBlock;

template <class Place, class D = Tag>
HWY_INLINE hn::Vec<D> loadBlocks(const Place& place, int i)
{
    const auto low = hn::LoadU(kBlock, reinterpret_cast<const float*>(place(i)));
    if constexpr (hn::MaxLanes(D()) == 8) {
        return hn::Combine(D(), hn::LoadU(kBlock, reinterpret_cast<const float*>(place(i + 4))), low);
    } else {
        return low;
    }
}

template <class Place, class V>
HWY_INLINE void storeBlocks(const Place& place, int i, V blocks)
{
    if constexpr (hn::MaxLanes(hn::DFromV<V>()) == 8) {
        hn::StoreU(hn::LowerHalf(kBlock, blocks), kBlock, reinterpret_cast<float*>(place(i)));
        hn::StoreU(hn::UpperHalf(kBlock, blocks), kBlock, reinterpret_cast<float*>(place(i + 4)));
    } else {
        hn::StoreU(blocks, kBlock, reinterpret_cast<float*>(place(i)));
    }
}

HWY_INLINE WideQuad transposed(const WideQuad& q)
{
    const Tag d;
    const Wide lowEven = hn::InterleaveLower(d, q.v.x, q.v.z);
    const Wide lowOdd = hn::InterleaveLower(d, q.v.y, q.w);
    const Wide highEven = hn::InterleaveUpper(d, q.v.x, q.v.z);
    const Wide highOdd = hn::InterleaveUpper(d, q.v.y, q.w);
    return {{hn::InterleaveLower(d, lowEven, lowOdd), hn::InterleaveUpper(d, lowEven, lowOdd),
             hn::InterleaveLower(d, highEven, highOdd)},
            hn::InterleaveUpper(d, highEven, highOdd)};
}

/// `place(lane)` gives the address of a lane's floats.
template <class Place>
HWY_INLINE WideQuad gatherQuads(const Place& place)
{
    return transposed(
        WideQuad{{loadBlocks(place, 0), loadBlocks(place, 1), loadBlocks(place, 2)}, loadBlocks(place, 3)});
}

template <class Place>
HWY_INLINE void scatterQuads(const Place& place, const WideQuad& q)
{
    const WideQuad blocks = transposed(q);
    storeBlocks(place, 0, blocks.v.x);
    storeBlocks(place, 1, blocks.v.y);
    storeBlocks(place, 2, blocks.v.z);
    storeBlocks(place, 3, blocks.w);
}

#endif

} // namespace tumble::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
