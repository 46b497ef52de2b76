#include "physics/solver/contact_batch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/contact_passes.cpp"
#include <hwy/foreach_target.h> // must come before the headers that it repeats

#include "physics/solver/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tumble::physics::HWY_NAMESPACE {
namespace {

constexpr float kDamped = 2.0f * kContactDampingRatio + kContactRadiansPerSubstep;
constexpr float kPushShare = kContactRadiansPerSubstep / kDamped; // of an overlap, per substep
constexpr float kYield = 1.0f / (1.0f + kContactRadiansPerSubstep * kDamped);

/// The factor that brings a vector with this squared length within a limit.
HWY_INLINE Wide shrinkTo(Wide limit, Wide squared)
{
    return hn::IfThenElse(squared >= limit * limit, limit / hn::Sqrt(hn::Max(squared, all(1e-37f))), all(1.0f));
}

/// The bodies of one slice of a batch, held in registers while its rows are solved. A slice is skipped only where
/// solving it would change nothing, so every width of slice gives the same result.
class Solving {
public:
    HWY_INLINE Solving(Slice slice, const BatchView& view, const ContactBatch& batch)
        : in_(slice), batch_(batch), rows_(view.rows + batch.firstRow)
    {
        for (int lane = 0; lane < kWidth; ++lane) {
            a_[lane] = view.movers->motions() + batch.a[slice.first + lane];
            b_[lane] = view.movers->motions() + batch.b[slice.first + lane];
        }
    }

    HWY_INLINE void read()
    {
        velocityA_ = gather(a_, &Motion::velocity);
        velocityB_ = gather(b_, &Motion::velocity);
        spinA_ = gather(a_, &Motion::spin);
        spinB_ = gather(b_, &Motion::spin);
    }

    HWY_INLINE void writeBack(const BatchView& view)
    {
        // Other threads read the same fixed and kinematic bodies, so their lanes are written elsewhere.
        static thread_local Motion discarded;
        Motion* const bin = &discarded;
        for (int lane = 0; lane < kWidth; ++lane) {
            a_[lane] = batch_.a[in_.first + lane] - 1 < view.firstUnmoved - 1 ? a_[lane] : bin;
            b_[lane] = batch_.b[in_.first + lane] - 1 < view.firstUnmoved - 1 ? b_[lane] : bin;
        }
        scatter(velocityA_, a_, &Motion::velocity);
        scatter(velocityB_, b_, &Motion::velocity);
        scatter(spinA_, a_, &Motion::spin);
        scatter(spinB_, b_, &Motion::spin);
    }

    HWY_INLINE void warmStart()
    {
        Wide pressing = all(0.0f);
        for (int i = 0; i < batch_.rows(); ++i) {
            turn(rows_[i], in_(rows_[i].impulse));
            pressing = i < batch_.points ? pressing + in_(rows_[i].impulse) : pressing;
        }
        const BatchRow* const sliding = rows_ + batch_.points;
        push(in_(batch_.normal) * pressing + in_(batch_.tangent) * in_(sliding[0].impulse) +
             in_(batch_.bitangent) * in_(sliding[1].impulse));
    }

    /// Gaps follow the same linear model as the rows, which is exact for anything that rolls.
    HWY_INLINE void updateGaps()
    {
        const Wide parted = dot(in_(batch_.normal), gather(b_, &Motion::moved) - gather(a_, &Motion::moved));
        const WideVector turnedA = gather(a_, &Motion::turned);
        const WideVector turnedB = gather(b_, &Motion::turned);
        for (int i = 0; i < batch_.points; ++i) {
            BatchRow& row = rows_[i];
            in_.put(row.gap, in_(row.startGap) + (parted + dot(in_(row.armB), turnedB) - dot(in_(row.armA), turnedA)));
        }
    }

    /// Whether no point pushed in the last pass, so that no friction is left over either.
    HWY_INLINE bool isUnloaded() const
    {
        Wide most = in_(rows_[0].impulse);
        for (int i = 1; i < batch_.points; ++i) {
            most = hn::Max(most, in_(rows_[i].impulse));
        }
        return hn::AllTrue(Tag(), most <= all(0.0f));
    }

    HWY_INLINE bool isOpen() const
    {
        Wide least = all(1.0f);
        for (int i = 0; i < batch_.points; ++i) {
            least = hn::IfThenElse(in_(rows_[i].mass) > all(0.0f), hn::Min(least, in_(rows_[i].gap)), least);
        }
        return hn::AllTrue(Tag(), least > all(0.0f));
    }

    /// Whether every point is open, and will stay so through the substep.
    HWY_INLINE bool staysOpen(float rate) const
    {
        const Wide parting = dot(in_(batch_.normal), velocityB_ - velocityA_);
        Wide least = all(0.0f);
        for (int i = 0; i < batch_.points; ++i) {
            const BatchRow& row = rows_[i];
            least = hn::Min(least, in_(row.mass) * (parting + turning(row) + in_(row.gap) * all(rate)));
        }
        return hn::AllTrue(Tag(), least >= all(0.0f)) && isOpen();
    }

    template <bool kRelax>
    HWY_INLINE void solve(float rate, float time)
    {
        const Wide zero = all(0.0f);
        const WideVector normal = in_(batch_.normal);
        const Wide lightness = dot((in_(batch_.inverseMassA) + in_(batch_.inverseMassB)) * normal, normal);
        const Wide parting = dot(normal, velocityB_ - velocityA_);
        Wide added = zero;
        Wide pressing = zero;
        Wide gripping = zero;
        for (int i = 0; i < batch_.points; ++i) {
            BatchRow& row = rows_[i];
            const Wide gap = in_(row.gap);
            const Wide old = in_(row.impulse);
            const Wide speed = parting + lightness * added + turning(row);
            const auto open = gap > zero;
            Wide wanted;
            if constexpr (kRelax) {
                // A gap that nothing has hit yet is left for the next substep, where it may bounce.
                wanted = old - in_(row.mass) * (speed + hn::IfThenElseZero(open, gap * all(rate)));
                wanted = hn::IfThenZeroElse(hn::And(open, old == zero), wanted);
            } else {
                const Wide push = hn::Max(gap * all(kPushShare * rate), hn::Neg(in_(batch_.pushSpeed)));
                wanted = old - in_(row.mass) * (speed + hn::IfThenElse(open, gap * all(rate), push));
                wanted = wanted - hn::IfThenZeroElse(open, all(kYield) * (wanted - hn::Min(in_(row.steady), old)));
            }
            const Wide impulse = hn::IfThenElseZero(wanted > zero, wanted);
            in_.put(row.impulse, impulse);
            if constexpr (kRelax) {
                in_.put(row.total, in_(row.total) + impulse);
            }
            turn(row, impulse - old);
            added = added + (impulse - old);
            pressing = pressing + impulse;
            gripping = gripping + impulse * in_(row.lever);
        }
        push(normal * added);
        if (batch_.points > 1) {
            resistTwisting(in_(batch_.friction) * gripping);
        }
        if (batch_.rolls) {
            resistRolling(in_(batch_.rollingArm) * pressing);
        }
        resistSliding(in_(batch_.friction) * pressing, all(time));
    }

private:
    HWY_INLINE Wide turning(const BatchRow& row) const
    {
        return dot(in_(row.armB), spinB_) - dot(in_(row.armA), spinA_);
    }

    HWY_INLINE void turn(const BatchRow& row, Wide impulse)
    {
        spinA_ = spinA_ - in_(row.turnA) * impulse;
        spinB_ = spinB_ + in_(row.turnB) * impulse;
    }

    HWY_INLINE void push(const WideVector& impulse)
    {
        velocityA_ = velocityA_ - in_(batch_.inverseMassA) * impulse;
        velocityB_ = velocityB_ + in_(batch_.inverseMassB) * impulse;
    }

    /// Returns the change.
    HWY_INLINE Wide setImpulse(BatchRow& row, Wide impulse)
    {
        const Wide change = impulse - in_(row.impulse);
        in_.put(row.impulse, impulse);
        turn(row, change);
        return change;
    }

    HWY_INLINE void resistSliding(Wide limit, Wide time)
    {
        BatchRow* const rows = rows_ + batch_.points;
        const WideVector slip = velocityB_ - velocityA_;
        const Wide u = in_(rows[0].impulse) - in_(rows->mass) * (dot(in_(batch_.tangent), slip) + turning(rows[0]) +
                                                                 time * in_(batch_.slipRateU));
        const Wide v = in_(rows[1].impulse) - in_(rows->mass) * (dot(in_(batch_.bitangent), slip) + turning(rows[1]) +
                                                                 time * in_(batch_.slipRateV));
        const Wide share = shrinkTo(limit, u * u + v * v);
        const Wide alongU = setImpulse(rows[0], u * share);
        const Wide alongV = setImpulse(rows[1], v * share);
        push(in_(batch_.tangent) * alongU + in_(batch_.bitangent) * alongV);
    }

    HWY_INLINE void resistTwisting(Wide limit)
    {
        BatchRow& row = rows_[batch_.twistRow()];
        const Wide wanted = in_(row.impulse) - in_(row.mass) * dot(in_(batch_.normal), spinB_ - spinA_);
        setImpulse(row, hn::Min(hn::Max(wanted, hn::Neg(limit)), limit));
    }

    HWY_INLINE void resistRolling(Wide limit)
    {
        BatchRow* const rows = rows_ + batch_.rollingRow();
        const WideVector wanted = WideVector{in_(rows[0].impulse), in_(rows[1].impulse), in_(rows[2].impulse)} -
                                  (spinB_ - spinA_) * in_(rows->mass);
        const Wide share = shrinkTo(limit, dot(wanted, wanted));
        setImpulse(rows[0], wanted.x * share);
        setImpulse(rows[1], wanted.y * share);
        setImpulse(rows[2], wanted.z * share);
    }

    Slice in_;
    const ContactBatch& batch_;
    BatchRow* rows_;
    Addresses<Motion> a_, b_;
    WideVector velocityA_, velocityB_, spinA_, spinB_;
};

template <BatchPass kPass>
HWY_NOINLINE void runPass(const BatchView& view, std::size_t begin, std::size_t end)
{
    const float rate = 1.0f / view.h;
    for (std::size_t i = begin; i < end; ++i) {
        const ContactBatch& batch = view.batches[i];
        for (int first = 0; first < batch.links; first += kWidth) {
            Solving solving({first}, view, batch);
            if constexpr (kPass == BatchPass::WarmStart) {
                if (batch.idle && solving.isUnloaded()) {
                    continue;
                }
                solving.read();
                solving.warmStart();
            } else if constexpr (kPass == BatchPass::Measure) {
                solving.updateGaps();
                continue;
            } else if constexpr (kPass == BatchPass::Solve) {
                solving.read();
                if (batch.idle && solving.isUnloaded() && solving.staysOpen(rate)) {
                    continue;
                }
                solving.solve<false>(rate, view.time);
            } else {
                solving.updateGaps();
                if (batch.idle && solving.isUnloaded() && solving.isOpen()) {
                    continue;
                }
                solving.read();
                solving.solve<true>(rate, view.time);
            }
            solving.writeBack(view);
        }
    }
}

void runWide(BatchPass pass, const BatchView& view, std::size_t begin, std::size_t end)
{
    switch (pass) {
    case BatchPass::WarmStart: return runPass<BatchPass::WarmStart>(view, begin, end);
    case BatchPass::Measure: return runPass<BatchPass::Measure>(view, begin, end);
    case BatchPass::Solve: return runPass<BatchPass::Solve>(view, begin, end);
    case BatchPass::Relax: return runPass<BatchPass::Relax>(view, begin, end);
    }
}

} // namespace
} // namespace tumble::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tumble::physics {

HWY_EXPORT(runWide);

void runBatches(BatchPass pass, const BatchView& view, std::size_t begin, std::size_t end)
{
    HWY_DYNAMIC_DISPATCH(runWide)(pass, view, begin, end);
}

} // namespace tumble::physics
#endif
