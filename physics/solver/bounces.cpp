#include "physics/solver/bounces.h"

#include <algorithm>

namespace tumble::physics {
namespace {

using PerPoint = std::array<float, Patch::kMostKept>;

/// One manifold's impact: compression, restitution by Poisson's rule, then friction.
class Impact {
public:
    Impact(const Link& link, Movers& movers) : link_(link), manifold_(*link.manifold), movers_(movers) {}

    /// Finds when it happens, and which points take part. False if it does not happen in this substep.
    bool find(float leastSpeed, float h)
    {
        const Motion& a = movers_.motion(link_.a);
        const Motion& b = movers_.motion(link_.b);
        PerPoint gaps;
        PerPoint speeds;
        time_ = kInfinity;
        for (int i = 0; i < manifold_.count; ++i) {
            const Manifold::Point& point = manifold_.storage[i];
            gaps[i] = point.gap + glm::dot(manifold_.normal, across(point, {a.moved, a.turned}, {b.moved, b.turned}));
            speeds[i] = glm::dot(manifold_.normal, across(point, {a.velocity, a.spin}, {b.velocity, b.spin}));
            if (speeds[i] < -leastSpeed) {
                time_ = std::min(time_, std::max(gaps[i], 0.0f) / -speeds[i]);
            }
        }
        if (time_ > h) {
            return false;
        }
        for (int i = 0; i < manifold_.count; ++i) {
            if (gaps[i] + speeds[i] * time_ <= 0.1f * kGrazeShare * manifold_.size) {
                points_[count_++] = i;
            }
        }
        // Leapfrog velocities are those of the substep's middle; gravity has changed them by the time of the impact.
        const float late = time_ / h - 0.5f;
        a_ = {a.velocity + late * fallOf(link_.a), a.spin};
        b_ = {b.velocity + late * fallOf(link_.b), b.spin};
        return count_ > 0;
    }

    void strike(PerPoint& reported)
    {
        const Rates startA = a_;
        const Rates startB = b_;
        PerPoint impulses{};
        for (int iteration = 0; iteration < (count_ == 1 ? 1 : 32); ++iteration) {
            for (int k = 0; k < count_; ++k) {
                const Manifold::Point& point = manifold_.storage[points_[k]];
                const float change = std::max(impulseToStop(point, manifold_.normal), -impulses[k]);
                impulses[k] += change;
                apply(point, change * manifold_.normal);
            }
        }
        Manifold::Point middle{Vec3(0.0f), Vec3(0.0f), 0.0f, 0.0f, 0.0f};
        for (int k = 0; k < count_; ++k) {
            const Manifold::Point& point = manifold_.storage[points_[k]];
            apply(point, manifold_.restitution * impulses[k] * manifold_.normal);
            const float whole = (1.0f + manifold_.restitution) * impulses[k];
            reported[points_[k]] += whole;
            middle.anchorA += whole * point.anchorA;
            middle.anchorB += whole * point.anchorB;
            middle.impulse += whole;
        }
        if (middle.impulse > 0.0f) {
            middle.anchorA /= middle.impulse;
            middle.anchorB /= middle.impulse;
            rub(middle);
        }
        commit(link_.a, {a_.linear - startA.linear, a_.angular - startA.angular});
        commit(link_.b, {b_.linear - startB.linear, b_.angular - startB.angular});
    }

private:
    static Vec3 across(const Manifold::Point& point, const Rates& a, const Rates& b)
    {
        return b.linear + glm::cross(b.angular, point.anchorB) - a.linear - glm::cross(a.angular, point.anchorA);
    }

    /// The part of a substep's fall that the body really takes: none of it, if something holds it up.
    Vec3 fallOf(std::uint32_t slot) const
    {
        const Mover& mover = movers_[slot];
        const float squared = lengthSquared(mover.kick.linear);
        const float taken = glm::dot(movers_.motion(slot).velocity - mover.before.linear, mover.kick.linear);
        return squared > 0.0f ? mover.kick.linear * std::clamp(taken / squared, 0.0f, 1.0f) : Vec3(0.0f);
    }

    float impulseToStop(const Manifold::Point& point, Vec3 direction) const
    {
        const auto lightness = [&](const Weight& weight, Vec3 anchor) {
            const Vec3 arm = glm::cross(anchor, direction);
            return glm::dot(weight.inverseMass * direction, direction) + glm::dot(arm, weight.inverseInertia * arm);
        };
        const float total =
            lightness(movers_.weight(link_.a), point.anchorA) + lightness(movers_.weight(link_.b), point.anchorB);
        return total > 0.0f ? -glm::dot(direction, across(point, a_, b_)) / total : 0.0f;
    }

    void apply(const Manifold::Point& point, Vec3 impulse)
    {
        a_.linear -= movers_.weight(link_.a).inverseMass * impulse;
        a_.angular -= movers_.weight(link_.a).inverseInertia * glm::cross(point.anchorA, impulse);
        b_.linear += movers_.weight(link_.b).inverseMass * impulse;
        b_.angular += movers_.weight(link_.b).inverseInertia * glm::cross(point.anchorB, impulse);
    }

    void rub(const Manifold::Point& middle)
    {
        const Vec3 velocity = across(middle, a_, b_);
        const Vec3 against =
            normalizeOr(manifold_.normal * glm::dot(manifold_.normal, velocity) - velocity, Vec3(0.0f));
        apply(middle, against * std::clamp(impulseToStop(middle, against), 0.0f, manifold_.friction * middle.impulse));
    }

    /// The new velocity will move the body for the whole substep, so its start is set back by the time before.
    void commit(std::uint32_t slot, const Rates& change)
    {
        if (change.linear == Vec3(0.0f) && change.angular == Vec3(0.0f)) {
            return;
        }
        movers_.push(slot, change.linear, change.angular);
        Mover& mover = movers_[slot];
        mover.before.linear += change.linear;
        mover.before.angular += change.angular;
        mover.rotation = turnedBy(mover.rotation, -time_ * change.angular);
        movers_.motion(slot).moved -= time_ * change.linear;
        movers_.motion(slot).turned -= time_ * change.angular;
    }

    const Link& link_;
    const Manifold& manifold_;
    Movers& movers_;
    float time_ = 0.0f;
    std::array<int, Patch::kMostKept> points_{};
    int count_ = 0;
    Rates a_;
    Rates b_;
};

} // namespace

void Bounces::resolve(Movers& movers, float leastSpeed, float h)
{
    if (bouncy_.empty()) {
        return;
    }
    // A small scene may take many rounds: a long cradle, or a light ball trapped by a heavy one.
    const std::size_t rounds = std::clamp<std::size_t>(16384 / bouncy_.size(), 4, 1024);
    struckAt_.assign(movers.size(), 0);
    std::uint32_t impacts = 0;
    for (std::size_t round = 0; round < rounds; ++round) {
        const std::uint32_t before = impacts;
        for (Bouncy& bouncy : bouncy_) {
            const Link& link = bouncy.link;
            if (round > 0 && std::max(struckAt_[link.a], struckAt_[link.b]) <= bouncy.lookedAt) {
                continue;
            }
            bouncy.lookedAt = impacts;
            if (Impact impact(link, movers); impact.find(leastSpeed, h)) {
                impact.strike(bouncy.impulses);
                struckAt_[link.a] = struckAt_[link.b] = ++impacts;
                struckAt_[Movers::kFixed] = 0;
            }
        }
        if (impacts == before) {
            return;
        }
    }
}

void Bounces::store() const
{
    for (const Bouncy& bouncy : bouncy_) {
        for (int i = 0; i < bouncy.link.manifold->count; ++i) {
            bouncy.link.manifold->storage[i].impulse += bouncy.impulses[i];
        }
    }
}

} // namespace tumble::physics
