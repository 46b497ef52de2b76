#include "physics/solver/bounces.h"

#include <algorithm>

namespace tumble::physics {
namespace {

using PerPoint = std::array<float, Patch::kMostKept>;

/// Velocities or impulses of a link's two bodies.
struct Both {
    Rates a{};
    Rates b{};

    void add(const Both& more, float times)
    {
        a = {a.linear + times * more.a.linear, a.angular + times * more.a.angular};
        b = {b.linear + times * more.b.linear, b.angular + times * more.b.angular};
    }
};

/// A unit impulse on b at a point, and the opposite on a.
struct Push {
    Manifold::Point point{};
    Vec3 direction{0.0f};
    Both impulses{};
    Both changes{};
    float mass = 0.0f;
};

/// One manifold's impact: compression, restitution by Poisson's rule, then friction.
class Impact {
public:
    Impact(const Link& link, Movers& movers, JointSolver& joints, std::vector<Blow>& blows, float wholeDt)
        : link_(link), manifold_(*link.manifold), movers_(movers), joints_(joints), blows_(blows), wholeDt_(wholeDt)
    {
    }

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
            gaps[i] = point.gap + glm::dot(manifold_.normal, across(point, {{a.moved, a.turned}, {b.moved, b.turned}}));
            speeds[i] = glm::dot(manifold_.normal, across(point, {{a.velocity, a.spin}, {b.velocity, b.spin}}));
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
        start_ = {{a.velocity + late * fallOf(link_.a), a.spin}, {b.velocity + late * fallOf(link_.b), b.spin}};
        return count_ > 0;
    }

    /// Leaves in the blows every slot that it has moved.
    void strike(PerPoint& reported)
    {
        PerPoint impulses = solve();
        while (!pass(given_, Passing::Proof)) {
            impulses = solve();
        }
        pass(given_, Passing::Real);
        for (int k = 0; k < count_; ++k) {
            reported[points_[k]] += impulses[k];
        }
        for (const Blow& blow : blows_) {
            commit(blow.slot, blow.change);
        }
    }

private:
    static Vec3 across(const Manifold::Point& point, const Both& rates)
    {
        const auto& [a, b] = rates;
        return b.linear + glm::cross(b.angular, point.anchorB) - a.linear - glm::cross(a.angular, point.anchorA);
    }

    PerPoint solve()
    {
        now_ = start_;
        given_ = {};
        std::array<Push, Patch::kMostKept> pushes;
        for (int k = 0; k < count_; ++k) {
            pushes[k] = pushAt(manifold_.storage[points_[k]], manifold_.normal);
        }
        PerPoint impulses{};
        for (int iteration = 0; iteration < (count_ == 1 ? 1 : 32); ++iteration) {
            for (int k = 0; k < count_; ++k) {
                const float change = std::max(impulseToStop(pushes[k]), -impulses[k]);
                impulses[k] += change;
                apply(pushes[k], change);
            }
        }
        Manifold::Point middle{Vec3(0.0f), Vec3(0.0f), 0.0f, 0.0f, 0.0f};
        for (int k = 0; k < count_; ++k) {
            apply(pushes[k], manifold_.restitution * impulses[k]);
            impulses[k] *= 1.0f + manifold_.restitution;
            middle.anchorA += impulses[k] * pushes[k].point.anchorA;
            middle.anchorB += impulses[k] * pushes[k].point.anchorB;
            middle.impulse += impulses[k];
        }
        if (middle.impulse > 0.0f && manifold_.friction > 0.0f) {
            middle.anchorA /= middle.impulse;
            middle.anchorB /= middle.impulse;
            rub(middle);
        }
        return impulses;
    }

    /// The part of a substep's fall that the body really takes: none of it, if something holds it up.
    Vec3 fallOf(std::uint32_t slot) const
    {
        const Mover& mover = movers_[slot];
        const float squared = lengthSquared(mover.kick.linear);
        const float taken = glm::dot(movers_.motion(slot).velocity - mover.before.linear, mover.kick.linear);
        return squared > 0.0f ? mover.kick.linear * std::clamp(taken / squared, 0.0f, 1.0f) : Vec3(0.0f);
    }

    /// Works out what these impulses do to the two bodies, and through joints to others. False if one broke instead.
    bool pass(const Both& impulses, Passing passing)
    {
        const auto freely = [this](std::uint32_t slot, const Rates& impulse) {
            const Weight& weight = movers_.weight(slot);
            return Blow{slot, impulse, {weight.inverseMass * impulse.linear, weight.inverseInertia * impulse.angular}};
        };
        blows_ = {freely(link_.a, impulses.a), freely(link_.b, impulses.b)};
        return joints_.passOn(blows_, passing, wholeDt_);
    }

    Push pushAt(const Manifold::Point& point, Vec3 direction)
    {
        Push push{point, direction};
        push.impulses = {{-direction, glm::cross(direction, point.anchorA)},
                         {direction, glm::cross(point.anchorB, direction)}};
        pass(push.impulses, Passing::Trial);
        push.changes = {blows_[0].change, blows_[1].change};
        const float lightness = glm::dot(direction, across(point, push.changes));
        // What is left of a blow that joints wholly take is rounding.
        const float least =
            1e-6f * glm::length(movers_.weight(link_.a).inverseMass + movers_.weight(link_.b).inverseMass);
        push.mass = lightness > least ? 1.0f / lightness : 0.0f;
        return push;
    }

    float impulseToStop(const Push& push) const
    {
        return -push.mass * glm::dot(push.direction, across(push.point, now_));
    }

    void apply(const Push& push, float impulse)
    {
        now_.add(push.changes, impulse);
        given_.add(push.impulses, impulse);
    }

    void rub(const Manifold::Point& middle)
    {
        const Vec3 velocity = across(middle, now_);
        const Push against =
            pushAt(middle, normalizeOr(manifold_.normal * glm::dot(manifold_.normal, velocity) - velocity, Vec3(0.0f)));
        apply(against, std::clamp(impulseToStop(against), 0.0f, manifold_.friction * middle.impulse));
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
    JointSolver& joints_;
    std::vector<Blow>& blows_;
    float wholeDt_;
    float time_ = 0.0f;
    std::array<int, Patch::kMostKept> points_{};
    int count_ = 0;
    Both start_;
    Both now_;
    Both given_;
};

} // namespace

std::span<const std::uint8_t> Bounces::flagSlots(std::size_t slots, std::uint32_t firstUnmoved)
{
    flags_.assign(slots, 0);
    for (const Bouncy& bouncy : bouncy_) {
        for (const std::uint32_t slot : {bouncy.link.a, bouncy.link.b}) {
            flags_[slot] = slot != Movers::kFixed && slot < firstUnmoved ? 1 : 0;
        }
    }
    return flags_;
}

bool Bounces::resolve(Movers& movers, JointSolver& joints, float leastSpeed, float h, float wholeDt)
{
    if (bouncy_.empty()) {
        return false;
    }
    // A small scene may take many rounds: a long cradle, or a light ball trapped by a heavy one.
    const std::size_t rounds = std::clamp<std::size_t>(16384 / bouncy_.size(), 4, 1024);
    struckAt_.assign(movers.size(), 0);
    for (Bouncy& bouncy : bouncy_) {
        bouncy.lookedAt = 0;
    }
    std::uint32_t impacts = 0;
    for (std::size_t round = 0; round < rounds; ++round) {
        const std::uint32_t before = impacts;
        for (Bouncy& bouncy : bouncy_) {
            const Link& link = bouncy.link;
            // A dead contact that bears a load only passes on what strikes it.
            const bool waits = round > 0 || (link.loaded && link.manifold->restitution == 0.0f);
            if (waits && std::max(struckAt_[link.a], struckAt_[link.b]) <= bouncy.lookedAt) {
                continue;
            }
            bouncy.lookedAt = impacts;
            if (Impact impact(link, movers, joints, blows_, wholeDt); impact.find(leastSpeed, h)) {
                impact.strike(bouncy.impulses);
                ++impacts;
                for (const Blow& blow : blows_) {
                    struckAt_[blow.slot] = impacts;
                }
                struckAt_[Movers::kFixed] = 0;
            }
        }
        if (impacts == before) {
            break;
        }
    }
    return impacts > 0;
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
