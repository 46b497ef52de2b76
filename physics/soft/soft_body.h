#pragma once

#include "physics/soft/threads.h"
#include "physics/soft/weave.h"

namespace tumble::physics {

/// What a contact with a solid brings to the next step.
struct SoftTouch {
    std::uint64_t key = 0;  // the point or piece, and then the collider
    float gap = 0.0f;       // m
    float allowance = 0.0f; // the depth that is left alone for now, since no push of the solid's caused it, m
    float impulse = 0.0f;   // in the last substep
    Vec3 slip{0.0f};        // since friction took hold, m

    /// The point, or the count of points plus the piece.
    std::uint32_t element() const { return static_cast<std::uint32_t>(key >> 32); }
};

/// One cloth or rope.
struct SoftBody {
    explicit SoftBody(const SoftDef& def);

    std::shared_ptr<const Weave> weave;
    SoftSettings settings;
    std::vector<SoftPin> pins;
    std::vector<Vec3> pinGives; // how far its load has drawn each point from its anchor

    Vec3 origin{0.0f};             // positions are measured from here, so that they round finely
    std::vector<SoftPoint> points; // the weave's, then one per batch for its idle lanes
    std::vector<Stitch> stitches;
    std::vector<bool> torn;    // by link
    std::vector<bool> missing; // by piece
    std::shared_ptr<const SoftPieces> pieces;
    float paidOut = 0.0f; // a rope's length at rest, on its way to that of the settings
    float payingSpeed = 0.0f;
    float restVolume = 0.0f;
    std::vector<Wetting> wettings;                  // by point, or none
    std::vector<SoftTouch> touches;                 // in order of key
    std::optional<std::vector<std::uint64_t>> sunk; // keys of the points inside a solid that a pin is in; none: unknown

    std::size_t size() const { return weave->shares.size(); }
    float massOf(std::size_t point) const { return settings.mass * weave->shares[point]; }
    bool holdsAir() const
    {
        return settings.pressure && restVolume > 0.0f && pieces->triangles.size() == missing.size();
    }
    float longestLink() const;
    float buckling() const;
    float strainOf(const Weave::Link& link) const;
    /// Zero for a diagonal.
    float tensionOf(const Weave::Link& link) const;
    /// Of a closed cloth. `gradients` get its growth per metre that each point moves.
    float volume(std::vector<Vec3>& gradients) const;

    void moveOrigin(Vec3 to);
    /// Brings the stitches into line with the settings and the tears.
    void tune();
    void reel(float h);
    /// Tears each thread at its weakest link, if that is overstretched.
    void tearOverstretched();
    void poke(std::uint32_t point, Vec3 change);
    void cut(const std::array<Vec3, 3>& blade);

private:
    void tuneThread(const Weave::Thread& thread, std::uint32_t firstStitch, std::size_t lane);
    void removeTorn();
};

} // namespace tumble::physics
