#include "physics/joints/chain_batch.h"
#include "physics/joints/joint_row.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/joints/chain_passes.cpp"
#include <hwy/foreach_target.h> // must come before the headers that it repeats

#include "physics/solver/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tumble::physics::HWY_NAMESPACE {
namespace {

using Node = ChainBatch::Node;
using Span = ChainBatch::Span;

/// The change of velocity at one arm of a node per unit of impulse at another.
HWY_INLINE WideMatrix response(Slice in, const Node& node, const WideVector& felt, const WideVector& pushed)
{
    const WideMatrix inverse = in(node.inverseInertia);
    WideMatrix result{cross(inverse.y * pushed.z - inverse.z * pushed.y, felt),
                      cross(inverse.z * pushed.x - inverse.x * pushed.z, felt),
                      cross(inverse.x * pushed.y - inverse.y * pushed.x, felt)};
    result.x.x = result.x.x + in(node.inverseMass);
    result.y.y = result.y.y + in(node.inverseMass);
    result.z.z = result.z.z + in(node.inverseMass);
    return result;
}

/// One register's worth of a batch's chains.
class Chains {
public:
    Chains(Slice slice, ChainBatch& batch, Movers& movers, float h)
        : in_(slice), nodes_(batch.nodes), spans_(batch.spans), movers_(movers), h_(h)
    {
    }

    void begin()
    {
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            place(i);
        }
        for (std::size_t i = 0; i < spans_.size(); ++i) {
            const WideVector gap = gapOf(i, in_(nodes_[i].front), in_(nodes_[i + 1].back));
            const auto closing = [&](Wide value) {
                return hn::Min(hn::Max(value, all(-kMendSpeed * h_)), all(kMendSpeed * h_));
            };
            in_.put(spans_[i].target, gap - WideVector{closing(gap.x), closing(gap.y), closing(gap.z)});
            in_.put(spans_[i].offset, curvatureOf(i));
            in_.put(spans_[i].change, in_(spans_[i].impulse));
            in_.put(spans_[i].impulse, zeroVector());
        }
        applyChanges();
        pushBodies();
    }

    void solve()
    {
        for (Node& node : nodes_) {
            const Addresses<Motion> motions = itemsOf(node, movers_.motions());
            in_.put(node.moved, gather(motions, &Motion::moved));
            in_.put(node.velocity, gather(motions, &Motion::velocity));
            in_.put(node.spin, gather(motions, &Motion::spin));
            in_.put(node.addedVelocity, zeroVector());
            in_.put(node.addedSpin, zeroVector());
        }
        factor();
        // Newton's method, as in Linkage::solve. A lane that has finished changes no more.
        Wide going = all(1.0f);
        Wide previous = all(kLargestCurvature * kLargestCurvature);
        for (int correction = 0;; ++correction) {
            substitute(going);
            applyChanges();
            if (correction == kMostCorrections) {
                break;
            }
            Wide error = all(0.0f);
            for (std::size_t i = 0; i < spans_.size(); ++i) {
                const WideVector offset = curvatureOf(i);
                const WideVector miss = (offset - in_(spans_[i].offset)) * (all(h_) * in_(spans_[i].used));
                error = hn::Max(error, dot(miss, miss));
                in_.put(spans_[i].offset, offset);
            }
            going =
                hn::IfThenElseZero(hn::And(error > all(4.0f * kCloseEnough * kCloseEnough), error < previous), going);
            previous = error;
            if (hn::AllTrue(Tag(), going == all(0.0f))) {
                break;
            }
        }
        for (Span& span : spans_) {
            in_.put(span.total, in_(span.total) + in_(span.impulse));
            in_.put(span.totalSize, in_(span.totalSize) + hn::Sqrt(dot(in_(span.impulse), in_(span.impulse))));
        }
        pushBodies();
    }

private:
    template <class Item>
    HWY_INLINE Addresses<Item> itemsOf(const Node& node, Item* bySlot) const
    {
        Addresses<Item> items;
        for (int lane = 0; lane < kWidth; ++lane) {
            items[lane] = bySlot + node.slots[in_.first + lane];
        }
        return items;
    }

    /// As Movers::pushByJoint.
    HWY_NOINLINE void pushBodies() const
    {
        // Other threads read the same fixed and kinematic bodies, so their lanes are written elsewhere.
        Motion discardedMotion;
        Mover discardedMover;
        for (const Node& node : nodes_) {
            Addresses<Motion> motions;
            Addresses<Mover> movers;
            for (int lane = 0; lane < kWidth; ++lane) {
                const bool dynamic = node.inverseMass[in_.first + lane] > 0.0f;
                motions[lane] = dynamic ? &movers_.motion(node.slots[in_.first + lane]) : &discardedMotion;
                movers[lane] = dynamic ? &movers_[node.slots[in_.first + lane]] : &discardedMover;
            }
            const WideVector velocity = in_(node.addedVelocity);
            const WideVector spin = in_(node.addedSpin);
            addTo(velocity, motions, &Motion::velocity);
            addTo(spin, motions, &Motion::spin);
            addTo(velocity, movers, &Mover::unheld, &Rates::linear);
            addTo(spin, movers, &Mover::unheld, &Rates::angular);
            addTo(spin, movers, &Mover::jointTurn);
        }
    }

    HWY_INLINE void place(std::size_t i)
    {
        Node& node = nodes_[i];
        const Addresses<Mover> movers = itemsOf(node, &movers_[Movers::kFixed]);
        in_.put(node.moved, gather(itemsOf(node, movers_.motions()), &Motion::moved));
        in_.put(node.velocity, gather(movers, &Mover::before, &Rates::linear));
        in_.put(node.spin, gather(movers, &Mover::before, &Rates::angular));
        const WideQuad rotation = gatherQuad(movers, &Mover::rotation);
        const Wide one = all(1.0f);
        const Wide zero = all(0.0f);
        const WideMatrix axes{rotated(rotation, {one, zero, zero}), rotated(rotation, {zero, one, zero}),
                              rotated(rotation, {zero, zero, one})};
        in_.put(node.back, axes * in_(node.localBack));
        in_.put(node.front, axes * in_(node.localFront));

        const auto pull = [&](std::size_t span) {
            return span < spans_.size() ? hn::Sqrt(dot(in_(spans_[span].impulse), in_(spans_[span].impulse))) : zero;
        };
        const Wide strain = all(h_) * (pull(i - 1) * in_(node.backSwing) + pull(i) * in_(node.frontSwing));
        const Wide share = one / hn::Max(one, strain);
        const WideMatrix inverse = axes * in_(node.localInverseInertia) * transposed(axes);
        in_.put(node.inverseInertia, {inverse.x * share, inverse.y * share, inverse.z * share});
        in_.put(node.addedVelocity, zeroVector());
        in_.put(node.addedSpin, zeroVector());
    }

    HWY_INLINE WideVector gapOf(std::size_t i, const WideVector& front, const WideVector& back) const
    {
        return in_(spans_[i].between) + (in_(nodes_[i + 1].moved) - in_(nodes_[i].moved)) + (back - front);
    }

    /// The rate at which the joint would miss its target, beyond what its anchors' present velocities give.
    HWY_INLINE WideVector curvatureOf(std::size_t i) const
    {
        const auto ahead = [&](const Node& node, const WideVector& arm) {
            const WideVector turn = in_(node.spin) * all(h_);
            return arm + turnOf(arm, halfOf(turn)) - cross(turn, arm);
        };
        const WideVector gap =
            gapOf(i, ahead(nodes_[i], in_(nodes_[i].front)), ahead(nodes_[i + 1], in_(nodes_[i + 1].back)));
        return (gap - in_(spans_[i].target)) * all(1.0f / h_);
    }

    /// Block LDLᵀ.
    HWY_INLINE void factor()
    {
        WideMatrix inversePivot{zeroVector(), zeroVector(), zeroVector()};
        for (std::size_t i = 0; i < spans_.size(); ++i) {
            const Node& earlier = nodes_[i];
            const Node& later = nodes_[i + 1];
            const Wide used = in_(spans_[i].used);
            const WideMatrix felt = response(in_, earlier, in_(earlier.front), in_(earlier.back));
            const WideMatrix coupling{felt.x * hn::Neg(used), felt.y * hn::Neg(used), felt.z * hn::Neg(used)};
            const WideMatrix lower = coupling * inversePivot;
            WideMatrix pivot = response(in_, earlier, in_(earlier.front), in_(earlier.front)) +
                               response(in_, later, in_(later.back), in_(later.back)) - lower * transposed(coupling);
            const Wide padding = all(1.0f) - used;
            pivot.x.x = pivot.x.x + padding;
            pivot.y.y = pivot.y.y + padding;
            pivot.z.z = pivot.z.z + padding;
            inversePivot = inverseOfSymmetric(pivot);
            in_.put(spans_[i].lower, lower);
            in_.put(spans_[i].inversePivot, inversePivot);
        }
    }

    HWY_INLINE void substitute(Wide going)
    {
        WideVector carried = zeroVector();
        for (std::size_t i = 0; i < spans_.size(); ++i) {
            const Node& earlier = nodes_[i];
            const Node& later = nodes_[i + 1];
            const WideVector rate = in_(later.velocity) + cross(in_(later.spin), in_(later.back)) -
                                    in_(earlier.velocity) - cross(in_(earlier.spin), in_(earlier.front));
            carried =
                (rate + in_(spans_[i].offset)) * hn::Neg(going * in_(spans_[i].used)) - in_(spans_[i].lower) * carried;
            in_.put(spans_[i].change, carried);
        }
        carried = zeroVector();
        for (std::size_t i = spans_.size(); i-- > 0;) {
            const WideVector change = in_(spans_[i].inversePivot) * in_(spans_[i].change) - carried;
            in_.put(spans_[i].change, change);
            carried = transposed(in_(spans_[i].lower)) * change;
        }
    }

    HWY_INLINE void applyChanges()
    {
        WideVector behind = zeroVector();
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            Node& node = nodes_[i];
            WideVector ahead = zeroVector();
            if (i < spans_.size()) {
                ahead = in_(spans_[i].change);
                in_.put(spans_[i].impulse, in_(spans_[i].impulse) + ahead);
            }
            const WideVector velocity = (behind - ahead) * in_(node.inverseMass);
            const WideVector spin =
                in_(node.inverseInertia) * (cross(in_(node.back), behind) - cross(in_(node.front), ahead));
            in_.put(node.velocity, in_(node.velocity) + velocity);
            in_.put(node.spin, in_(node.spin) + spin);
            in_.put(node.addedVelocity, in_(node.addedVelocity) + velocity);
            in_.put(node.addedSpin, in_(node.addedSpin) + spin);
            behind = ahead;
        }
    }

    Slice in_;
    std::span<Node> nodes_;
    std::span<Span> spans_;
    Movers& movers_;
    float h_;
};

void beginWide(ChainBatch& batch, Movers& movers, float h)
{
    for (int first = 0; first < batch.chains; first += kWidth) {
        Chains({first}, batch, movers, h).begin();
    }
}

void solveWide(ChainBatch& batch, Movers& movers, float h)
{
    for (int first = 0; first < batch.chains; first += kWidth) {
        Chains({first}, batch, movers, h).solve();
    }
}

} // namespace
} // namespace tumble::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tumble::physics {

HWY_EXPORT(beginWide);
HWY_EXPORT(solveWide);

void ChainBatch::begin(Movers& movers, float h)
{
    HWY_DYNAMIC_DISPATCH(beginWide)(*this, movers, h);
}

void ChainBatch::solve(Movers& movers, float h)
{
    HWY_DYNAMIC_DISPATCH(solveWide)(*this, movers, h);
}

} // namespace tumble::physics
#endif
