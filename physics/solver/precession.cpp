#include "physics/solver/precession.h"

namespace tumble::physics {
namespace {

/// The change of a vector under the rotation by twice `half`, in Cayley's form, which keeps its length.
inline FourVectors turnOf(const FourVectors& v, const FourVectors& half)
{
    const FourVectors across = cross(half, v);
    return (across + cross(half, across)) * (2.0f / (1.0f + dot(half, half)));
}

/// Turns by the unit quaternion (w, q).
inline FourVectors rotated(Four w, const FourVectors& q, const FourVectors& v)
{
    const FourVectors across = cross(q, v);
    const FourVectors twice = across + across;
    return v + twice * w + cross(q, twice);
}

struct FourSymmetric {
    Four xx, yy, zz, xy, xz, yz;

    FourSymmetric(const std::array<const Body*, 4>& bodies, Mat3 Body::*member)
    {
        static const Mat3 unit(1.0f);
        const auto of = [&](int lane) -> const Mat3& { return bodies[lane] != nullptr ? bodies[lane]->*member : unit; };
        const Mat3& a = of(0);
        const Mat3& b = of(1);
        const Mat3& c = of(2);
        const Mat3& d = of(3);
        const auto at = [&](int i, int j) { return Four{a[i][j], b[i][j], c[i][j], d[i][j]}; };
        xx = at(0, 0);
        yy = at(1, 1);
        zz = at(2, 2);
        xy = at(0, 1);
        xz = at(0, 2);
        yz = at(1, 2);
    }

    FourVectors operator*(const FourVectors& v) const
    {
        return {xx * v.x + xy * v.y + xz * v.z, xy * v.x + yy * v.y + yz * v.z, xz * v.x + yz * v.y + zz * v.z};
    }
};

} // namespace

FourVectors Precession::changes(float h) const
{
    const FourVectors symmetric = anySymmetric_ ? ofSymmetric(h) : FourVectors{};
    if (!anyGeneral_) {
        return symmetric;
    }
    const FourVectors general = ofGeneral(h);
    const FourFlags chosen = oblateness_ == 0.0f;
    return {chosen ? general.x : symmetric.x, chosen ? general.y : symmetric.y, chosen ? general.z : symmetric.z};
}

/// The spin of a symmetric body simply circles its axis.
FourVectors Precession::ofSymmetric(float h) const
{
    const FourVectors axis{2.0f * (q_.x * q_.y - w_ * q_.z), 1.0f - 2.0f * (q_.x * q_.x + q_.z * q_.z),
                           2.0f * (q_.y * q_.z + w_ * q_.x)};
    return turnOf(spin_, axis * (0.5f * h * oblateness_ * dot(axis, spin_)));
}

/// The implicit midpoint rule keeps both the energy and the size of the angular momentum.
FourVectors Precession::ofGeneral(float h) const
{
    const FourSymmetric inertia(general_, &Body::inertia);
    const FourSymmetric inverseInertia(general_, &Body::inverseInertia);
    const FourVectors start = rotated(-w_, q_, spin_);
    const FourVectors momentum = inertia * start;
    const Four angleSquared = h * h * dot(start, start);
    FourVectors end = start;
    FourVectors endMomentum = momentum;
    FourFlags going = ~FourFlags{};
    for (int i = 1; i <= 8 && anyOf(going); ++i) {
        const FourVectors next = momentum + turnOf(momentum, (start + end) * (Four{} - 0.25f * h));
        endMomentum = {going ? next.x : endMomentum.x, going ? next.y : endMomentum.y, going ? next.z : endMomentum.z};
        end = inverseInertia * endMomentum;
        going = angleSquared >= (i < 2 ? 0.0f : (i < 4 ? 1e-4f : 4e-3f));
    }
    const Four energy = dot(start, momentum);
    const Four gain = energy > 0.0f ? dot(end, endMomentum) / energy : Four{} + 1.0f;
    if (const FourFlags off = (gain > 1.0f + 1e-6f) | (gain < 1.0f - 1e-6f); anyOf(off)) {
        const Four root{std::sqrt(gain[0]), std::sqrt(gain[1]), std::sqrt(gain[2]), std::sqrt(gain[3])};
        end = end * (off ? 1.0f / root : Four{} + 1.0f);
    }
    // Only the change goes back through the rotation, whose rounding would otherwise scale the spin at each substep.
    return rotated(w_, q_, end - start);
}

} // namespace tumble::physics
