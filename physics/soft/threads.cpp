#include "physics/soft/threads.h"

#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/soft/threads.cpp"
#include <hwy/foreach_target.h> // must come before the headers that it repeats

#include "physics/solver/wide-inl.h"

// XPBD (Macklin, Müller and Chentanez, 2016) on velocities, which round better than positions. All the links of a
// thread are solved at once: their equations are tridiagonal, so a pull reaches the far end within the substep.

HWY_BEFORE_NAMESPACE();
namespace tumble::physics::HWY_NAMESPACE {
namespace {

constexpr float kKinkRate = 100.0f;  // 1/s at which a kink between two links stops moving
constexpr float kWildKink = 0.1f;    // rad per substep: a whip this quick would outrun the equations, so it is braked
constexpr float kSlackShare = 0.02f; // a link pushes hardest once it is this much too short
// A taut thread's sideways vibration is stable while tension × h² ÷ (length × inertia) stays under the first of these.
constexpr float kMostLoad = 0.6f;
constexpr float kEasyLoad = 0.2f;
constexpr float kMendRate = 5.0f; // 1/s
constexpr int kMostAttempts = 3;  // at finding which links are slack

/// A point, and the link after it. Pulls are tension × h².
struct Node {
    WideVector velocity;
    Wide lightness;
    Wide need;
    WideVector along; // the link, and later its direction
    Wide perLength;
    Wide excess; // the length that it would have too much after the substep
    Wide slack;  // 1 or 0
    Wide give;   // stretch per pull
    Wide pull;
    Wide follow; // pull per pull of the next link
};

class Threads {
public:
    Threads(Slice in, std::span<Stitch> stitches, Node* nodes, const ThreadStep& step)
        : in_(in), stitches_(stitches), nodes_(nodes), step_(step), keep_(step.creepTime / (step.creepTime + step.h))
    {
    }

    void read(const SoftPoint* points) const
    {
        WideVector before = zeroVector();
        for (std::size_t j = stitches_.size(); j-- > 0;) {
            const std::uint32_t* indices = stitches_[j].points.data() + in_.first;
            const WideQuad place = gatherQuads([&](int lane) { return &points[indices[lane]].position; });
            const WideQuad motion = gatherQuads([&](int lane) { return &points[indices[lane]].velocity; });
            nodes_[j].velocity = motion.v;
            nodes_[j].lightness = place.w;
            nodes_[j].need = motion.w;
            nodes_[j].along = before - place.v;
            before = place.v;
        }
    }

    /// Every other point at a time, since neighbours would wait for each other's results.
    void bend(std::size_t first) const
    {
        const Wide h = all(step_.h);
        const Wide damping = all(std::min(kKinkRate * step_.h, 0.25f));
        const Wide brake = all(step_.h * step_.h / (kWildKink * kWildKink));
        for (std::size_t j = first; j + 1 < stitches_.size(); j += 2) {
            Node& a = nodes_[j - 1];
            Node& b = nodes_[j];
            Node& c = nodes_[j + 1];
            const Wide ofA = all(1.0f) / in_(stitches_[j - 1].rest);
            const Wide ofC = all(1.0f) / in_(stitches_[j].rest);
            const Wide ofB = ofA + ofC;
            const WideVector kink = b.along * ofC - a.along * ofA;
            const WideVector rate = a.velocity * ofA + c.velocity * ofC - b.velocity * ofB;
            const Wide excess = all(1.0f) - in_(stitches_[j].restBend) / hn::Sqrt(dot(kink, kink) + all(1e-6f));
            const Wide lightness = a.lightness * ofA * ofA + b.lightness * ofB * ofB + c.lightness * ofC * ofC;
            const Wide spring = h * in_(stitches_[j].bending) * lightness;
            const Wide drag = h * spring + damping + dot(rate, rate) * brake;
            const Wide share = hn::IfThenElseZero(spring > all(0.0f), inverseOrZero(lightness * (all(1.0f) + drag)));
            const WideVector impulse = (kink * (spring * excess) + rate * drag) * share;
            a.velocity = a.velocity - impulse * (a.lightness * ofA);
            b.velocity = b.velocity + impulse * (b.lightness * ofB);
            c.velocity = c.velocity - impulse * (c.lightness * ofC);
        }
    }

    void measure() const
    {
        const Wide h = all(step_.h);
        for (std::size_t j = 0; j + 1 < stitches_.size(); ++j) {
            Node& node = nodes_[j];
            const Wide rest = in_(stitches_[j].rest);
            const Wide length = hn::Sqrt(dot(node.along, node.along));
            const Wide perLength = all(1.0f) / (length + all(1e-12f));
            node.along = node.along * perLength;
            node.perLength = hn::Min(perLength, all(2.0f) / rest);
            const WideVector shift = (nodes_[j + 1].velocity - node.velocity) * h;
            const Wide ahead = dot(shift, node.along);
            const Wide stretch = in_(stitches_[j].stretch);
            const Wide swing = all(0.5f) * (dot(shift, shift) - ahead * ahead) * node.perLength;
            const Wide forgiven = step_.bends ? forgive(j, length - rest - stretch) : all(0.0f);
            node.excess = (length - rest - forgiven) + ahead + swing - stretch * all(keep_);
            const Wide shortest = hn::IfThenElse(stretch > all(0.0f), all(-kSlackShare), all(-1e-4f)) * rest;
            node.slack = hn::IfThenElseZero(node.excess < shortest, all(1.0f));
        }
    }

    /// A fibre buckles rather than shortens, so a slack link is a weak spring.
    void eliminate() const
    {
        const Wide perSquare = all(1.0f / (step_.h * step_.h));
        const Wide weakness = all(kSlackShare / step_.buckling);
        Wide coupling = all(0.0f); // of the last link and this one
        Wide lastPull = all(0.0f);
        Wide lastFollow = all(0.0f);
        for (std::size_t j = 0; j + 1 < stitches_.size(); ++j) {
            Node& node = nodes_[j];
            const Node& next = nodes_[j + 1];
            const Wide rest = in_(stitches_[j].rest);
            const Wide compliance = in_(stitches_[j].compliance);
            const auto slack = node.slack > all(0.0f);
            const Wide error = hn::IfThenElse(slack, hn::Max(node.excess, all(-kSlackShare) * rest), node.excess);
            node.give =
                hn::IfThenElse(slack, hn::Max(compliance, rest * weakness), compliance * all(1.0f - keep_)) * perSquare;
            // A straight thread between two pins would leave only rounding in its last pivot.
            const Wide pivot = (node.lightness + next.lightness) * all(1.00005f) + node.give - coupling * lastFollow;
            const Wide share = hn::IfThenElseZero(compliance > all(0.0f), all(1.0f) / pivot);
            lastPull = node.pull = (error + coupling * lastPull) * share;
            coupling = j + 2 < stitches_.size() ? next.lightness * dot(node.along, next.along) : all(0.0f);
            lastFollow = node.follow = coupling * share;
        }
    }

    /// Finds the pulls, and the share of them that is stable. Returns whether a link proved to be wrongly taut or
    /// slack, and has been changed for another attempt.
    bool substitute(bool mayChange, Wide& share) const
    {
        const Wide mostPush = all(2.0f * step_.buckling * step_.h * step_.h);
        Wide pull = all(0.0f);
        Wide worst = all(kMostLoad);
        Wide hardestPush = mostPush;
        Wide changes = all(0.0f);
        for (std::size_t j = stitches_.size() - 1; j-- > 0;) {
            Node& node = nodes_[j];
            node.pull = pull = node.pull + node.follow * pull;
            worst = hn::Max(worst, hn::Abs(pull) * node.perLength * hn::Max(node.lightness, nodes_[j + 1].lightness));
            hardestPush = hn::Max(hardestPush, (node.slack - all(1.0f)) * pull);
            if (mayChange) {
                const Wide rest = in_(stitches_[j].rest);
                const Wide overshoot = hn::Min(node.excess + all(kSlackShare) * rest, all(0.0f)) + node.give * pull;
                const Wide wrong =
                    hn::IfThenElse(node.slack > all(0.0f), overshoot - all(1e-3f) * rest, hn::Neg(pull) - mostPush);
                node.slack = hn::IfThenElse(wrong > all(0.0f), all(1.0f) - node.slack, node.slack);
                changes = hn::Max(changes, wrong);
            }
        }
        share = hn::Min(all(kMostLoad) / worst, mostPush / hardestPush);
        return !hn::AllFalse(Tag(), changes > all(0.0f));
    }

    void write(SoftPoint* points, Wide share) const
    {
        const Wide toImpulse = share * all(1.0f / step_.h);
        const Wide toNeed = share * all(1.0f / (kEasyLoad * step_.h * step_.h));
        WideVector before = zeroVector();
        Wide needBefore = all(0.0f);
        for (std::size_t j = 0; j < stitches_.size(); ++j) {
            const Node& node = nodes_[j];
            const bool last = j + 1 == stitches_.size();
            const WideVector after = last ? zeroVector() : node.along * (node.pull * toImpulse);
            const Wide needAfter = last ? all(0.0f) : node.pull * node.perLength * toNeed;
            const std::uint32_t* indices = stitches_[j].points.data() + in_.first;
            scatterQuads([&](int lane) { return &points[indices[lane]].velocity; },
                         {node.velocity + (after - before) * node.lightness,
                          hn::Max(node.need, hn::Max(needBefore, needAfter))});
            if (!last) {
                const Wide stretch =
                    in_(stitches_[j].stretch) * all(keep_) + (all(1.0f) - node.slack) * node.give * node.pull;
                in_.put(stitches_[j].stretch,
                        hn::IfThenElseZero(stretch > all(1e-7f) * in_(stitches_[j].rest), stretch));
            }
            before = after;
            needBefore = needAfter;
        }
    }

private:
    /// Points that have gained inertia would mend an old error harder than it was made, and throw their load.
    HWY_INLINE Wide forgive(std::size_t j, Wide error) const
    {
        Stitch& stitch = stitches_[j];
        const Wide lightness = nodes_[j].lightness + nodes_[j + 1].lightness;
        const Wide kept = hn::Min(lightness / (in_(stitch.lightness) + all(1e-20f)), all(1.0f));
        const Wide old = in_(stitch.forgiven) * all(1.0f - kMendRate * step_.h);
        const Wide forgiven = hn::Min(error - kept * (error - old), error);
        in_.put(stitch.lightness, lightness);
        in_.put(stitch.forgiven, hn::IfThenElseZero(forgiven > all(1e-8f), forgiven));
        return in_(stitch.forgiven);
    }

    Slice in_;
    std::span<Stitch> stitches_;
    Node* nodes_;
    ThreadStep step_;
    float keep_; // the share of a fibre's stretch that its damper keeps through a substep
};

void pullWide(std::span<Stitch> batch, SoftPoint* points, const ThreadStep& step, Lanes* scratch)
{
    for (int first = 0; first < kLanes; first += kWidth) {
        const Threads threads({first}, batch, reinterpret_cast<Node*>(scratch), step);
        threads.read(points);
        if (step.bends) {
            threads.bend(1);
            threads.bend(2);
        }
        threads.measure();
        Wide share = all(1.0f);
        bool again = true;
        for (int attempt = 1; again; ++attempt) {
            threads.eliminate();
            again = threads.substitute(step.bends && attempt < kMostAttempts, share);
        }
        threads.write(points, share);
    }
}

} // namespace
} // namespace tumble::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tumble::physics {

HWY_EXPORT(pullWide);

void pullThreads(std::span<Stitch> batch, SoftPoint* points, const ThreadStep& step)
{
    constexpr std::size_t kNumbersPerNode = sizeof(HWY_NAMESPACE::Node) / sizeof(HWY_NAMESPACE::Wide);
    thread_local std::vector<Lanes> scratch;
    scratch.resize(std::max(scratch.size(), kNumbersPerNode * batch.size()));
    HWY_DYNAMIC_DISPATCH(pullWide)(batch, points, step, scratch.data());
}

} // namespace tumble::physics
#endif
