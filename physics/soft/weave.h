#pragma once

#include "physics/soft/soft_def.h"

namespace tumble::physics {

/// How the points of a cloth or rope hang together. It never changes, so copies of a world share it.
struct Weave {
    struct Link {
        std::array<std::uint32_t, 2> ends{};
        float rest = 0.0f;  // m
        float width = 1.0f; // of the cloth that it stands for, m; 1 in a rope
        bool diagonal = false;
        std::array<std::uint32_t, 2> place{}; // its stitch and lane
    };

    /// A triangle, or a rope's segment with its last corner repeated.
    struct Piece {
        TriangleMesh::Triangle corners{};
        std::array<std::uint32_t, 3> links{};
    };

    /// A few pieces that lie together, and the points that no earlier patch has.
    struct Patch {
        std::vector<std::uint32_t> pieces;
        std::vector<std::uint32_t> points;
    };

    /// A run of links that is nearly straight at rest.
    struct Thread {
        std::vector<std::uint32_t> points;
        std::vector<std::uint32_t> links;
    };

    /// Threads that share no point, one per lane. Each takes a stitch per point.
    struct Batch {
        std::vector<Thread> threads;
        std::uint32_t firstStitch = 0;
        std::uint32_t stitches = 0;
    };

    explicit Weave(SoftLayout source);

    SoftLayout layout;
    std::vector<float> shares; // of the mass, by point
    std::vector<Link> links;
    std::vector<Piece> pieces;
    std::vector<Patch> patches;
    std::vector<Batch> batches;
    std::vector<std::uint32_t> colors; // where each run of batches that share no point ends
    float extent = 0.0f;               // a cloth's area, or a rope's length as laid
    float spacing = 0.0f;              // the mean link, without diagonals
    float longestLink = 0.0f;
};

} // namespace tumble::physics
