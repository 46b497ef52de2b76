#pragma once

#include "physics/body.h"
#include "physics/shapes/four.h"

namespace tumble::physics {

/// The change of spin by Euler's equations, for up to four bodies at once: alone, each would only wait on its own
/// long chain of divisions.
class Precession {
public:
    void add(std::size_t lane, const Body& body, Quat rotation, Vec3 spin, float oblateness)
    {
        w_[lane] = rotation.w;
        q_.set(lane, {rotation.x, rotation.y, rotation.z});
        spin_.set(lane, spin);
        oblateness_[lane] = oblateness;
        general_[lane] = oblateness == 0.0f ? &body : nullptr;
        (oblateness == 0.0f ? anyGeneral_ : anySymmetric_) = true;
    }

    /// Over a time h, in the lanes that were added.
    FourVectors changes(float h) const;

private:
    FourVectors ofSymmetric(float h) const;
    FourVectors ofGeneral(float h) const;

    Four w_{};
    FourVectors q_{};
    FourVectors spin_{};
    Four oblateness_{};
    std::array<const Body*, 4> general_{};
    bool anySymmetric_ = false;
    bool anyGeneral_ = false;
};

} // namespace tumble::physics
