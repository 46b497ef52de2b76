#include "physics/solver/contact_batch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/contact_rows.cpp"
#include <hwy/foreach_target.h> // must come before the headers that it repeats

#include "physics/solver/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tumble::physics::HWY_NAMESPACE {
namespace {

constexpr float kMostPushSpeed = 3.0f;      // m/s at which an overlap is undone
constexpr float kPushSizesPerSecond = 8.0f; // the same for small things

// A contact slowly stops yielding to most of a lasting load, so tall stacks keep their height and still damp.
constexpr float kSteadyShare = 0.9f;
constexpr float kFirmShare = 0.016f; // of the pair's size: a point deeper than this begins to stop yielding at once

// Members that are read together, as one WideQuad.
static_assert(offsetof(Manifold, count) == offsetof(Manifold, normal) + 12);
static_assert(offsetof(Manifold, rollingArm) == offsetof(Manifold, friction) + 8);
static_assert(offsetof(Manifold, size) == offsetof(Manifold, friction) + 12);
static_assert(offsetof(Manifold, twistTorque) == offsetof(Manifold, frictionForce) + 12);
static_assert(offsetof(Manifold::Point, anchorB) == 12 && offsetof(Manifold::Point, gap) == 24 &&
              offsetof(Manifold::Point, force) == 28);

/// Copies the manifolds of one slice of a batch into its rows.
class Filling {
public:
    HWY_INLINE Filling(Slice slice, const BatchView& view, ContactBatch& batch,
                       const Addresses<const Manifold>& manifolds)
        : in_(slice), view_(view), batch_(batch), rows_(view.rows + batch.firstRow), manifolds_(manifolds)
    {
        const WideQuad head = gatherQuad(manifolds, &Manifold::normal);
        const WideQuad material = gatherQuad(manifolds, &Manifold::friction);
        normal_ = head.v;
        count_ = hn::ConvertTo(Tag(), hn::BitCast(hn::RebindToSigned<Tag>(), head.w));
        size_ = material.w;
        in_.put(batch.normal, normal_);
        in_.put(batch.friction, material.v.x);
        in_.put(batch.rollingArm, material.v.z);
        in_.put(batch.pushSpeed, hn::Min(all(kMostPushSpeed), all(kPushSizesPerSecond) * size_));
    }

    HWY_INLINE void fill()
    {
        readPoints();
        findCenters();
        fillPoints();
        fillFriction();
    }

private:
    HWY_INLINE WideFlags uses(int point) const { return count_ > all(static_cast<float>(point)); }

    /// Leaves the anchors in place of the arms, and the forces in place of the impulses.
    HWY_INLINE void readPoints()
    {
        for (int i = 0; i < batch_.points; ++i) {
            const WideQuad front = gatherQuads([&](int lane) { return &manifolds_[lane]->storage[i].anchorA; });
            const WideQuad back = gatherQuads([&](int lane) { return &manifolds_[lane]->storage[i].anchorB.y; });
            in_.put(rows_[i].armA, choose(uses(i), front.v, zeroVector()));
            in_.put(rows_[i].armB, choose(uses(i), {front.w, back.v.x, back.v.y}, zeroVector()));
            in_.put(rows_[i].startGap, hn::IfThenElseZero(uses(i), back.v.z));
            in_.put(rows_[i].impulse, hn::IfThenElseZero(uses(i), back.w));
        }
    }

    /// Friction acts once per manifold, amid the points that touch first.
    HWY_INLINE void findCenters()
    {
        centerA_ = in_(rows_->armA);
        centerB_ = in_(rows_->armB);
        if (batch_.points == 1) {
            return;
        }
        Wide least = in_(rows_->startGap);
        for (int i = 1; i < batch_.points; ++i) {
            least = hn::IfThenElse(uses(i), hn::Min(least, in_(rows_[i].startGap)), least);
        }
        least = hn::Max(least, all(0.0f));
        const Wide fade = all(1.0f) / (all(kGrazeShare) * size_);
        centerA_ = centerB_ = zeroVector();
        Wide total = all(0.0f);
        for (int i = 0; i < batch_.points; ++i) {
            const Wide weight =
                hn::IfThenElseZero(uses(i), clampToUnit(all(1.0f) - (in_(rows_[i].startGap) - least) * fade));
            centerA_ = centerA_ + in_(rows_[i].armA) * weight;
            centerB_ = centerB_ + in_(rows_[i].armB) * weight;
            total = total + weight;
        }
        const Wide share = inverseOrZero(total);
        centerA_ = centerA_ * share;
        centerB_ = centerB_ * share;
    }

    HWY_INLINE void fillPoints()
    {
        const Wide zero = all(0.0f);
        const Wide one = all(1.0f);
        // Shared evenly: if each point followed its own load, the slow response would feed a tower's sway.
        Wide carrying = zero;
        for (int i = 0; i < batch_.points; ++i) {
            carrying = carrying + hn::IfThenElseZero(in_(rows_[i].impulse) > zero, one);
        }
        loaded_ = carrying > zero;
        const Wide evenShare = gather(manifolds_, &Manifold::steadyForce).x / hn::Max(carrying, one);
        const Wide firmness = all(-1.0f / kFirmShare) / size_;
        for (int i = 0; i < batch_.points; ++i) {
            BatchRow& row = rows_[i];
            const Wide force = in_(row.impulse);
            const Wide crush = clampToUnit(in_(row.startGap) * firmness - one);
            const WideVector offset = cross(in_(row.armA) - centerA_, normal_);
            setArms(row, cross(in_(row.armA), normal_), cross(in_(row.armB), normal_), force);
            in_.put(row.mass, hn::IfThenElseZero(uses(i), one));
            in_.put(row.steady, all(kSteadyShare * view_.h) * hn::Max(evenShare, crush * force));
            in_.put(row.lever, hn::Sqrt(dot(offset, offset)));
            in_.put(row.gap, in_(row.startGap));
            in_.put(row.total, zero);
        }
    }

    HWY_INLINE void fillFriction()
    {
        // As `perpendicular`.
        const Wide zero = all(0.0f);
        const WideVector across = choose(hn::Abs(normal_.x) > all(0.5f), {normal_.y, hn::Neg(normal_.x), zero},
                                         {zero, normal_.z, hn::Neg(normal_.y)});
        const WideVector u = across * (all(1.0f) / hn::Sqrt(dot(across, across)));
        const WideVector v = cross(normal_, u);
        const WideVector rate = slipRate();
        in_.put(batch_.tangent, u);
        in_.put(batch_.bitangent, v);
        in_.put(batch_.slipRateU, dot(rate, u));
        in_.put(batch_.slipRateV, dot(rate, v));

        const WideQuad friction = gatherQuad(manifolds_, &Manifold::frictionForce);
        setArms(rows_[batch_.points], cross(centerA_, u), cross(centerB_, u), dot(friction.v, u));
        setArms(rows_[batch_.points + 1], cross(centerA_, v), cross(centerB_, v), dot(friction.v, v));
        if (batch_.points > 1) {
            setArms(rows_[batch_.twistRow()], normal_, normal_, friction.w);
        }
        if (batch_.rolls) {
            const Wide one = all(1.0f);
            const WideVector torque = gather(manifolds_, &Manifold::rollingTorque);
            BatchRow* const rolling = rows_ + batch_.rollingRow();
            setArms(rolling[0], {one, zero, zero}, {one, zero, zero}, torque.x);
            setArms(rolling[1], {zero, one, zero}, {zero, one, zero}, torque.y);
            setArms(rolling[2], {zero, zero, one}, {zero, zero, one}, torque.z);
        }
    }

    /// As a small body moves over a wide one that turns, the ground under it changes velocity. Without this, a coin
    /// would creep outward on a turntable.
    HWY_INLINE WideVector slipRate() const
    {
        Addresses<const Motion> a;
        Addresses<const Motion> b;
        for (int lane = 0; lane < kWidth; ++lane) {
            a[lane] = &view_.movers->motion(batch_.a[in_.first + lane]);
            b[lane] = &view_.movers->motion(batch_.b[in_.first + lane]);
        }
        const WideVector spin = choose(isGround(centerB_, centerA_), gather(b, &Motion::spin),
                                       choose(isGround(centerA_, centerB_), gather(a, &Motion::spin), zeroVector()));
        return cross(normal_ * dot(normal_, spin), gather(a, &Motion::velocity) - gather(b, &Motion::velocity));
    }

    HWY_INLINE WideFlags isGround(const WideVector& own, const WideVector& other) const
    {
        const WideVector sideways = cross(own, normal_);
        return dot(sideways, sideways) > dot(other, other);
    }

    HWY_INLINE void setArms(BatchRow& row, const WideVector& armA, const WideVector& armB, Wide force) const
    {
        in_.put(row.armA, armA);
        in_.put(row.armB, armB);
        in_.put(row.impulse, hn::IfThenElseZero(loaded_, all(view_.h) * force));
    }

    Slice in_;
    const BatchView& view_;
    ContactBatch& batch_;
    BatchRow* rows_;
    const Addresses<const Manifold>& manifolds_;
    WideVector normal_, centerA_, centerB_;
    Wide count_, size_;
    WideFlags loaded_;
};

/// The inverse inertia tensors of a batch's bodies.
struct BatchInertia {
    WideMatrix a, b;
};

/// Returns the change of angular speed along the row per unit of impulse.
HWY_INLINE Wide setTurns(Slice in, BatchRow& row, const BatchInertia& inertia)
{
    const WideVector turnA = inertia.a * in(row.armA);
    const WideVector turnB = inertia.b * in(row.armB);
    in.put(row.turnA, turnA);
    in.put(row.turnB, turnB);
    return dot(in(row.armA), turnA) + dot(in(row.armB), turnB);
}

/// Finds how each row yields. A point with no mass is unused, and stays so.
void weigh(Slice in, const BatchView& view, ContactBatch& batch)
{
    BatchRow* const rows = view.rows + batch.firstRow;
    Addresses<const Weight> a;
    Addresses<const Weight> b;
    for (int lane = 0; lane < kWidth; ++lane) {
        a[lane] = &view.movers->weight(batch.a[in.first + lane]);
        b[lane] = &view.movers->weight(batch.b[in.first + lane]);
    }
    in.put(batch.inverseMassA, gather(a, &Weight::inverseMass));
    in.put(batch.inverseMassB, gather(b, &Weight::inverseMass));
    const BatchInertia inertia{gatherMatrix(a, &Weight::inverseInertia), gatherMatrix(b, &Weight::inverseInertia)};
    const WideVector inverseMass = in(batch.inverseMassA) + in(batch.inverseMassB);
    const Wide lightness = dot(inverseMass * in(batch.normal), in(batch.normal));
    for (int i = 0; i < batch.points; ++i) {
        const Wide mass = inverseOrZero(lightness + setTurns(in, rows[i], inertia));
        in.put(rows[i].mass, hn::IfThenElseZero(in(rows[i].mass) > all(0.0f), mass));
    }

    // Both directions share one mass, or the clamped impulse would not oppose the slip.
    BatchRow* const sliding = rows + batch.points;
    const WideVector u = in(batch.tangent);
    const WideVector v = in(batch.bitangent);
    const Wide alongU = dot(inverseMass * u, u) + setTurns(in, sliding[0], inertia);
    const Wide alongV = dot(inverseMass * v, v) + setTurns(in, sliding[1], inertia);
    const Wide coupled = dot(inverseMass * u, v) + dot(in(sliding[0].armA), in(sliding[1].turnA)) +
                         dot(in(sliding[0].armB), in(sliding[1].turnB));
    in.put(sliding->mass, inverseOrZero(hn::Max(alongU, alongV) + hn::Abs(coupled)));

    if (batch.points > 1) {
        BatchRow& twist = rows[batch.twistRow()];
        in.put(twist.mass, inverseOrZero(setTurns(in, twist, inertia)));
    }
    if (batch.rolls) {
        BatchRow* const rolling = rows + batch.rollingRow();
        const Wide trace =
            setTurns(in, rolling[0], inertia) + setTurns(in, rolling[1], inertia) + setTurns(in, rolling[2], inertia);
        in.put(rolling->mass, inverseOrZero(trace));
    }
}

void fillWide(const BatchView& view, std::size_t begin, std::size_t end)
{
    static const Manifold unused{.normal = {0.0f, 1.0f, 0.0f}, .size = 1.0f, .storage = {}};
    for (ContactBatch& batch : std::span(view.batches + begin, view.batches + end)) {
        std::array<Addresses<const Manifold>, kLanes / kWidth> manifolds;
        for (int lane = 0; lane < kLanes; ++lane) {
            const Link* const link = lane < batch.links ? &view.links[batch.firstLink + lane] : nullptr;
            manifolds[lane / kWidth][lane % kWidth] = link != nullptr ? link->manifold : &unused;
            batch.a[lane] = link != nullptr ? link->a : Movers::kFixed;
            batch.b[lane] = link != nullptr ? link->b : Movers::kFixed;
            const Link& ahead = prefetchLinkAfter(view, batch.firstLink + lane);
            __builtin_prefetch(&view.movers->weight(ahead.a));
            __builtin_prefetch(&view.movers->weight(ahead.b));
        }
        for (int first = 0; first < batch.links; first += kWidth) {
            Filling({first}, view, batch, manifolds[first / kWidth]).fill();
            weigh({first}, view, batch);
        }
    }
}

void reweighWide(const BatchView& view, std::size_t begin, std::size_t end)
{
    for (ContactBatch& batch : std::span(view.batches + begin, view.batches + end)) {
        const int links = hasReweighed(view, batch) ? batch.links : 0;
        for (int first = 0; first < links; first += kWidth) {
            weigh({first}, view, batch);
        }
    }
}

} // namespace
} // namespace tumble::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tumble::physics {

HWY_EXPORT(fillWide);
HWY_EXPORT(reweighWide);

void fillBatches(const BatchView& view, std::size_t begin, std::size_t end)
{
    HWY_DYNAMIC_DISPATCH(fillWide)(view, begin, end);
}

void reweighBatches(const BatchView& view, std::size_t begin, std::size_t end)
{
    HWY_DYNAMIC_DISPATCH(reweighWide)(view, begin, end);
}

} // namespace tumble::physics
#endif
