#pragma once

#include "core/assets/piece.h"
#include "core/base/jobs.h"

namespace tumble::assets {

/// A piece with its hull, and the cuts that made it.
struct Chunk {
    Piece piece;
    Hull hull;
    Excess excess;
    std::vector<Plane> cuts; // it lies below them
};

struct Cut {
    Plane plane;
    float volume = kInfinity; // of the hulls on both sides; infinite if a side is empty
};

/// Finds planes that leave small hulls on their two sides.
class CutSearch {
public:
    /// Hulls are rough by a small share of `tolerance`.
    CutSearch(const Solid& solid, float tolerance, Jobs& jobs) : solid_(solid), tolerance_(tolerance), jobs_(jobs) {}

    float tolerance() const { return tolerance_; }
    Jobs& jobs() const { return jobs_; }

    Hull hullOf(std::span<const Vec3> points) const;
    Chunk chunkOf(Piece piece, std::vector<Plane> cuts) const;
    std::array<Chunk, 2> split(const Piece& piece, const std::vector<Plane>& cuts, const Plane& plane) const;

    Cut bestCut(const Chunk& chunk) const;
    /// Shifts and tilts a cut while that helps, in steps that start at `step` times the piece's size.
    Cut refined(const Piece& piece, Cut cut, float step) const;
    Cut tried(const Piece& piece, const Plane& plane) const;

private:
    /// The volume of the hulls if each side is then cut once more.
    float outlookOf(const Piece& piece, const Plane& plane) const;

    const Solid& solid_;
    float tolerance_;
    Jobs& jobs_;
};

} // namespace tumble::assets
