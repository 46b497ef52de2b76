#pragma once

#include <cstddef>

namespace tumble::scene {

inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20;
inline constexpr std::size_t kMaxObjects = 1'000'000;
inline constexpr int kMaxTreeDepth = 100;
inline constexpr std::size_t kMaxHullPoints = 100'000;
inline constexpr std::size_t kMaxParticles = 4'000'000;
inline constexpr int kMaxClothSide = 1000;
inline constexpr int kMaxRopeSegments = 10'000;
inline constexpr std::size_t kMaxSoftPoints = 1'000'000; // of all cloth and rope together
inline constexpr std::size_t kMaxCurveKeys = 100'000;
inline constexpr int kMinSdfResolution = 8;
inline constexpr int kMaxSdfResolution = 512;

} // namespace tumble::scene
