#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace tumble::bench {

/// Lengths are in voxels, and the first voxel's centre is the origin.
struct OpenVdbJob {
    std::vector<std::array<float, 3>> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    std::array<int, 3> size{};
    float outerBand = 3.0f;
    float innerBand = 3.0f;
    int threads = 1;
};

struct OpenVdbField {
    std::vector<float> values; // x runs fastest, then y
    double seconds = 0.0;      // in meshToSignedDistanceField alone
};

/// Apart from the rest of the benchmark, since OpenVDB's headers are slow to compile and need C++17.
OpenVdbField bakeWithOpenVdb(const OpenVdbJob& job);

} // namespace tumble::bench
