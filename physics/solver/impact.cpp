#include "physics/solver/impact.h"

#include "physics/shapes/mass.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr std::size_t kMostPoints = 64;
constexpr float kSmoothShare = 0.2f; // of its speed, that a swing or a spring can change in a substep
constexpr int kMostSweeps = 32;
constexpr float kSettledShare = 1e-6f; // of the impulses, that a last sweep changes

Vec3 across(Vec3 anchorA, Vec3 anchorB, const Rates& a, const Rates& b)
{
    return b.linear + glm::cross(b.angular, anchorB) - a.linear - glm::cross(a.angular, anchorA);
}

void add(Rates& sum, const Rates& more, float times)
{
    sum = {sum.linear + times * more.linear, sum.angular + times * more.angular};
}

/// The change of a body's velocities from the last substep to this one. A held body's includes a guess at its contacts
/// and joints, which is wild after a blow and is taken back later. To bounce off that would make energy.
Rates changeOf(const Movers& movers, std::uint32_t slot)
{
    const Motion& motion = movers.motion(slot);
    const Mover& mover = movers[slot];
    const Weight& weight = movers.weight(slot);
    const Rates change{motion.velocity - mover.before.linear, motion.spin - mover.before.angular};
    const float gyration =
        std::min((glm::length(weight.inverseMass) + 1e-30f) / (trace(weight.inverseInertia) + 1e-20f), 1e12f); // m²
    const auto sizeOf = [gyration](const Rates& rates) {
        return std::sqrt(lengthSquared(rates.linear) + gyration * lengthSquared(rates.angular));
    };
    return sizeOf(change) <= 2.0f * sizeOf(mover.kick) + kSmoothShare * sizeOf(mover.before) ? change : Rates{};
}

/// Leapfrog velocities are those of the substep's middle.
Rates motionOf(const Movers& movers, std::uint32_t slot)
{
    Rates motion = movers[slot].before;
    add(motion, changeOf(movers, slot), 1.0f);
    return motion;
}

/// Its velocities at a share of the substep. Joints keep the directions of the substep's start, so for a jointed body
/// only the speed goes on from there.
Rates motionAt(float share, std::uint32_t slot, const Impact::Setting& setting)
{
    Rates motion = setting.movers[slot].before;
    const Rates change = changeOf(setting.movers, slot);
    if (setting.joints.linkageOf(slot) == kNoIndex) {
        return {motion.linear + (0.5f + share) * change.linear, motion.angular + change.angular};
    }
    add(motion, change, 0.5f);
    const auto along = [](Vec3 more, Vec3 way) { return way * (glm::dot(more, way) / (lengthSquared(way) + 1e-30f)); };
    add(motion, {along(change.linear, motion.linear), along(change.angular, motion.angular)}, share);
    return motion;
}

/// Calls `visit(point, gap, speed)` for each point of the link, as the substep begins.
template <class Visit>
void forPoints(const Link& link, const Impact::Setting& setting, const Visit& visit)
{
    const Motion& a = setting.movers.motion(link.a);
    const Motion& b = setting.movers.motion(link.b);
    const Rates ofA = motionOf(setting.movers, link.a);
    const Rates ofB = motionOf(setting.movers, link.b);
    const Manifold& manifold = *link.manifold;
    for (int i = 0; i < manifold.count; ++i) {
        const Manifold::Point& point = manifold.storage[i];
        const Vec3 moved = across(point.anchorA, point.anchorB, {a.moved, a.turned}, {b.moved, b.turned});
        visit(i, point.gap + glm::dot(manifold.normal, moved),
              glm::dot(manifold.normal, across(point.anchorA, point.anchorB, ofA, ofB)));
    }
}

/// The new velocity will move the body for the whole substep, so its start is set back by the time before.
void commit(Movers& movers, const Blow& blow, float time)
{
    const Rates& change = blow.change;
    if (change.linear == Vec3(0.0f) && change.angular == Vec3(0.0f)) {
        return;
    }
    movers.push(blow.slot, change.linear, change.angular);
    Mover& mover = movers[blow.slot];
    add(mover.before, change, 1.0f);
    mover.rotation = turnedBy(mover.rotation, -time * change.angular);
    movers.motion(blow.slot).moved -= time * change.linear;
    movers.motion(blow.slot).turned -= time * change.angular;
}

} // namespace

bool Impact::resolve(std::span<Bouncy> among, const Setting& setting)
{
    if (!find(among, setting)) {
        return false;
    }
    do {
        solve(setting);
    } while (!pass(given_, Passing::Proof, setting));
    repaySprings(setting);
    pass(given_, Passing::Real, setting);
    for (const Push& push : pushes_) {
        push.bouncy->impulses[push.point] += push.impulse;
    }
    for (const Blow& blow : blows_) {
        commit(setting.movers, blow, time_);
    }
    return true;
}

/// Finds when it happens, and which points take part.
bool Impact::find(std::span<Bouncy> among, const Setting& setting)
{
    time_ = kInfinity;
    for (const Bouncy& bouncy : among) {
        forPoints(bouncy.link, setting, [&](int /*point*/, float gap, float speed) {
            time_ = speed < -setting.leastSpeed ? std::min(time_, std::max(gap, 0.0f) / -speed) : time_;
        });
    }
    if (time_ > setting.h) {
        return false;
    }
    pushes_.clear();
    struck_.clear();
    start_.clear();
    for (Bouncy& bouncy : among) {
        const Manifold& manifold = *bouncy.link.manifold;
        const std::size_t before = pushes_.size();
        bool closes = false;
        forPoints(bouncy.link, setting, [&](int i, float gap, float speed) {
            if (gap + speed * time_ <= 0.1f * kGrazeShare * manifold.size && before < kMostPoints) {
                closes = closes || speed < -setting.leastSpeed;
                pushes_.push_back({enlist(bouncy.link.a, setting), enlist(bouncy.link.b, setting),
                                   manifold.storage[i].anchorA, manifold.storage[i].anchorB, manifold.normal, &bouncy,
                                   i});
            }
        });
        // One that only touches waits its turn, as a cradle's next ball does.
        pushes_.resize(closes ? pushes_.size() : before);
    }
    return !pushes_.empty();
}

std::size_t Impact::enlist(std::uint32_t slot, const Setting& setting)
{
    const auto index = static_cast<std::size_t>(std::ranges::find(struck_, slot) - struck_.begin());
    if (index == struck_.size()) {
        struck_.push_back(slot);
        start_.push_back(motionAt(time_ / setting.h, slot, setting));
    }
    return index;
}

void Impact::solve(const Setting& setting)
{
    now_ = start_;
    given_.assign(struck_.size(), {});
    changes_.clear();
    for (Push& push : pushes_) {
        weigh(push, setting);
        push.impulse = 0.0f;
    }
    if (pushes_.size() > 1) {
        shareEvenly();
    }
    compress();
    for (Push& push : pushes_) {
        const float rebound = push.bouncy->link.manifold->restitution * push.impulse;
        apply(push, rebound);
        push.impulse += rebound;
    }
    for (auto first = pushes_.begin(); first != pushes_.end();) {
        const auto end =
            std::find_if(first, pushes_.end(), [&](const Push& push) { return push.bouncy != first->bouncy; });
        rub({first, end}, setting);
        first = end;
    }
}

/// Setting the bodies back strains their springs, whose force in this substep is already fixed. That adds a little
/// energy to each bounce, which the rebound gives up here.
void Impact::repaySprings(const Setting& setting)
{
    constexpr double kMostShare = 0.05;
    const double gain = 0.5 * time_ * (time_ * jolt_.squared - setting.h * jolt_.onward);
    double perShare = 0.0; // how the energy grows with the impulses
    for (const Push& push : pushes_) {
        perShare += push.impulse * speedOf(push, now_);
    }
    if (gain == 0.0 || !(std::abs(gain) < kMostShare * perShare)) {
        return;
    }
    const auto share = static_cast<float>(-gain / perShare);
    for (Rates& impulse : given_) {
        add(impulse, impulse, share);
    }
    for (Push& push : pushes_) {
        push.impulse += share * push.impulse;
    }
}

/// A first guess that presses on each point by its speed. Sweeps alone would give a flat landing to the first few feet,
/// and load the joints between them.
void Impact::shareEvenly()
{
    scratch_.assign(struck_.size(), {});
    float wanted = 0.0f;
    for (Push& push : pushes_) {
        push.trial = push.mass > 0.0f ? std::max(-speedOf(push, now_), 0.0f) : 0.0f;
        wanted += push.trial * push.trial;
        for (std::size_t i = 0; i < struck_.size(); ++i) {
            add(scratch_[i], changes_[push.firstChange + i], push.trial);
        }
    }
    float yielded = 0.0f;
    for (const Push& push : pushes_) {
        yielded += push.trial * speedOf(push, scratch_);
    }
    for (Push& push : pushes_) {
        push.impulse = yielded > 0.0f ? push.trial * wanted / yielded : 0.0f;
        apply(push, push.impulse);
    }
}

void Impact::compress()
{
    for (int sweep = 0; sweep < (pushes_.size() == 1 ? 1 : kMostSweeps); ++sweep) {
        float changed = 0.0f;
        float total = 0.0f;
        for (Push& push : pushes_) {
            const float change = std::max(-push.mass * speedOf(push, now_), -push.impulse);
            push.impulse += change;
            apply(push, change);
            changed += std::abs(change);
            total += push.impulse;
        }
        if (changed <= kSettledShare * total) {
            return;
        }
    }
}

/// Friction acts once for a manifold, where its impulse does.
void Impact::rub(std::span<const Push> ofManifold, const Setting& setting)
{
    Push middle{ofManifold[0].a, ofManifold[0].b};
    for (const Push& push : ofManifold) {
        middle.anchorA += push.impulse * push.anchorA;
        middle.anchorB += push.impulse * push.anchorB;
        middle.impulse += push.impulse;
    }
    const float most = ofManifold[0].bouncy->link.manifold->friction * middle.impulse;
    if (!(most > 0.0f)) {
        return;
    }
    middle.anchorA /= middle.impulse;
    middle.anchorB /= middle.impulse;
    const Vec3 normal = ofManifold[0].direction;
    const Vec3 velocity = across(middle.anchorA, middle.anchorB, now_[middle.a], now_[middle.b]);
    middle.direction = normalizeOr(normal * glm::dot(normal, velocity) - velocity, Vec3(0.0f));
    weigh(middle, setting);
    apply(middle, std::clamp(-middle.mass * speedOf(middle, now_), 0.0f, most));
}

/// Finds how the struck bodies yield to the push.
void Impact::weigh(Push& push, const Setting& setting)
{
    scratch_.assign(struck_.size(), {});
    give(push, 1.0f, scratch_);
    pass(scratch_, Passing::Trial, setting);
    push.firstChange = changes_.size();
    for (std::size_t i = 0; i < struck_.size(); ++i) {
        changes_.push_back(blows_[i].change);
    }
    const float lightness = speedOf(push, std::span(changes_).subspan(push.firstChange));
    // What is left of a blow that joints wholly take is rounding.
    const float least = 1e-6f * glm::length(setting.movers.weight(struck_[push.a]).inverseMass +
                                            setting.movers.weight(struck_[push.b]).inverseMass);
    push.mass = lightness > least ? 1.0f / lightness : 0.0f;
}

/// Works out what impulses on the struck do to them, and through joints to others. False if a joint gave way instead.
bool Impact::pass(std::span<const Rates> impulses, Passing passing, const Setting& setting)
{
    blows_.clear();
    jolt_ = {};
    for (std::size_t i = 0; i < struck_.size(); ++i) {
        const Weight& weight = setting.movers.weight(struck_[i]);
        blows_.push_back({struck_[i],
                          impulses[i],
                          {weight.inverseMass * impulses[i].linear, weight.inverseInertia * impulses[i].angular}});
    }
    return setting.joints.passOn(blows_, passing, setting.wholeDt, jolt_);
}

void Impact::apply(const Push& push, float impulse)
{
    for (std::size_t i = 0; i < struck_.size(); ++i) {
        add(now_[i], changes_[push.firstChange + i], impulse);
    }
    give(push, impulse, given_);
}

float Impact::speedOf(const Push& push, std::span<const Rates> rates)
{
    return glm::dot(push.direction, across(push.anchorA, push.anchorB, rates[push.a], rates[push.b]));
}

void Impact::give(const Push& push, float impulse, std::span<Rates> impulses)
{
    add(impulses[push.a], {push.direction, glm::cross(push.anchorA, push.direction)}, -impulse);
    add(impulses[push.b], {push.direction, glm::cross(push.anchorB, push.direction)}, impulse);
}

} // namespace tumble::physics
