#pragma once

#include "core/base/math.h"

#include <QImage>

#include <array>

namespace tumble::render {

/// The light from all around but for the sun: a blue sky with clouds, over grey ground. Colours are linear.
struct SkyImage {
    static constexpr Vec3 kHorizon{0.70f, 0.80f, 0.93f};
    static constexpr Vec3 kZenith{0.13f, 0.31f, 0.72f};

    /// In Lambert's equal-area projection, with the zenith in the middle. A texel holds the square root of half the
    /// radiance, and the cloud cover. Each level is what a rougher surface reflects.
    std::vector<QImage> levels;
    /// What a matt surface gets: the constant spherical harmonic, and those that go with its normal's x, y and z.
    std::array<Vec4, 4> irradiance{};

    /// Made once.
    static const SkyImage& get();
};

} // namespace tumble::render
