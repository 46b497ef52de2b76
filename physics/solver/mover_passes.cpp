#include "physics/solver/movers.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/mover_passes.cpp"
#include <hwy/foreach_target.h> // must come before the headers that it repeats

#include "physics/solver/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tumble::physics::HWY_NAMESPACE {
namespace {

/// The change of spin by Euler's equations over a time h. That of a symmetric body simply circles its axis.
HWY_INLINE WideVector precessSymmetric(const WideQuad& rotation, const WideVector& spin, Wide oblateness, float h)
{
    const auto& [q, w] = rotation;
    const Wide two = all(2.0f);
    const WideVector axis{two * (q.x * q.y - w * q.z), all(1.0f) - two * (q.x * q.x + q.z * q.z),
                          two * (q.y * q.z + w * q.x)};
    return turnOf(spin, axis * (all(0.5f * h) * oblateness * dot(axis, spin)));
}

/// The same for any body. The implicit midpoint rule keeps both the energy and the size of the angular momentum.
HWY_INLINE WideVector precessGeneral(const Addresses<const Body>& bodies, WideFlags going, const WideQuad& rotation,
                                     const WideVector& spin, float h)
{
    const WideMatrix inverseInertia = gatherMatrix(bodies, &Body::inverseInertia);
    const WideVector start = rotated({rotation.v, hn::Neg(rotation.w)}, spin);
    const WideVector momentum = gatherMatrix(bodies, &Body::inertia) * start;
    const Wide angleSquared = all(h * h) * dot(start, start);
    WideVector end = start;
    WideVector endMomentum = momentum;
    for (int i = 1; i <= 8 && !hn::AllFalse(Tag(), going); ++i) {
        endMomentum = choose(going, momentum + turnOf(momentum, (start + end) * all(-0.25f * h)), endMomentum);
        end = inverseInertia * endMomentum;
        going = hn::And(going, angleSquared >= all(i < 2 ? 0.0f : (i < 4 ? 1e-4f : 4e-3f)));
    }
    const Wide one = all(1.0f);
    const Wide energy = dot(start, momentum);
    const Wide gain = hn::IfThenElse(energy > all(0.0f), dot(end, endMomentum) / energy, one);
    if (const WideFlags off = hn::Or(gain > all(1.0f + 1e-6f), gain < all(1.0f - 1e-6f)); !hn::AllFalse(Tag(), off)) {
        end = end * hn::IfThenElse(off, one / hn::Sqrt(gain), one);
    }
    // Only the change goes back through the rotation, whose rounding would otherwise scale the spin at each substep.
    return rotated(rotation, end - start);
}

/// Kicks the linear or the angular velocities. `kept` is what they would be with no force.
HWY_INLINE void kickRates(Run<Mover> movers, Vec3 Rates::*part, Run<Motion> motions, Vec3 Motion::*member,
                          const WideVector& now, const WideVector& kept, Wide keep)
{
    // Contacts keep their directions through a step, so their warm start is one sum per body.
    const WideVector held = now - gather(movers, &Mover::unheld, part);
    const WideVector unheld = kept * keep + gather(movers, &Mover::kick, part) * (all(0.5f) * (all(1.0f) + keep));
    scatter(now - gather(movers, &Mover::before, part), movers, &Mover::lastChange, part);
    scatter(now, movers, &Mover::before, part);
    scatter(unheld, movers, &Mover::unheld, part);
    scatter(unheld + held, motions, member);
}

void kickWide(Movers& store, std::size_t begin, std::size_t end, const Bodies& bodies, float h)
{
    const Wide zero = all(0.0f);
    for (auto first = static_cast<std::uint32_t>(begin); first < end; first += kWidth) {
        const Run<Mover> movers{&store[first]};
        const Run<Motion> motions{&store.motion(first)};
        const WideQuad traits = gatherQuad(movers, &Mover::linearKeep);
        const WideFlags precesses = traits.v.z > zero;
        const WideVector spin = gather(motions, &Motion::spin);
        WideVector precessed = spin;
        if (!hn::AllFalse(Tag(), precesses)) {
            // Precession is taken halfway through the other torques, or a gyroscope would droop.
            const WideVector halfway =
                spin + (spin - gather(movers, &Mover::unheld, &Rates::angular) +
                        gather(movers, &Mover::kick, &Rates::angular) + gather(movers, &Mover::jointTurn)) *
                           all(0.5f);
            const WideQuad rotation = gatherQuad(movers, &Mover::rotation);
            WideVector change = precessSymmetric(rotation, halfway, traits.w, h);
            if (const WideFlags general = hn::And(precesses, traits.w == zero); !hn::AllFalse(Tag(), general)) {
                Addresses<const Body> owners;
                for (std::uint32_t lane = 0; lane < kWidth; ++lane) {
                    owners[lane] = &bodies[store.bodyOf(std::clamp<std::size_t>(first + lane, 1, store.size() - 1))];
                }
                change = choose(general, precessGeneral(owners, general, rotation, halfway, h), change);
            }
            precessed = choose(precesses, spin + change, spin);
        }
        const WideVector velocity = gather(motions, &Motion::velocity);
        kickRates(movers, &Rates::linear, motions, &Motion::velocity, velocity, velocity, traits.v.x);
        kickRates(movers, &Rates::angular, motions, &Motion::spin, spin, precessed, traits.v.y);
        scatter(zeroVector(), movers, &Mover::jointTurn);
    }
}

void driftWide(Movers& store, std::size_t begin, std::size_t end, float h)
{
    for (auto first = static_cast<std::uint32_t>(begin); first < end; first += kWidth) {
        const Run<Mover> movers{&store[first]};
        const Run<Motion> motions{&store.motion(first)};
        const WideVector turn = gather(motions, &Motion::spin) * all(h);
        addTo(gather(motions, &Motion::velocity) * all(h), motions, &Motion::moved);
        addTo(turn, motions, &Motion::turned);

        // As `turnedBy`.
        const WideVector p = halfOf(turn);
        const WideQuad rotation = gatherQuad(movers, &Mover::rotation);
        const WideVector& q = rotation.v;
        const Wide w = rotation.w - p.x * q.x - p.y * q.y - p.z * q.z;
        const WideVector v = q + p * rotation.w + WideVector{p.y * q.z, p.z * q.x, p.x * q.y} -
                             WideVector{p.z * q.y, p.x * q.z, p.y * q.x};
        const Wide scale = all(1.0f) / hn::Sqrt((w * w + v.x * v.x) + (v.y * v.y + v.z * v.z));
        scatterQuads([&](int lane) { return &movers[lane]->rotation; }, {v * scale, w * scale});
    }
}

} // namespace
} // namespace tumble::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tumble::physics {

HWY_EXPORT(kickWide);
HWY_EXPORT(driftWide);

void Movers::kick(std::size_t firstBlock, std::size_t endBlock, const Bodies& bodies, float h)
{
    HWY_DYNAMIC_DISPATCH(kickWide)(*this, firstBlock * kLanes, endBlock * kLanes, bodies, h);
}

void Movers::drift(std::size_t firstBlock, std::size_t endBlock, float h)
{
    HWY_DYNAMIC_DISPATCH(driftWide)(*this, firstBlock * kLanes, endBlock * kLanes, h);
}

} // namespace tumble::physics
#endif
