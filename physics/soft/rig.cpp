#include "physics/soft/rig.h"

#include <algorithm>

namespace tumble::physics {
namespace {

// Bodies farther off, or past this many more, are taken to keep their velocities.
constexpr int kMostHops = 6;
constexpr std::size_t kMostNeighbours = 48;

Mat3 inertiaAt(const Body& body, Quat rotation)
{
    const Mat3 axes = glm::mat3_cast(rotation);
    return axes * body.inertia * glm::transpose(axes);
}

bool inertiaTurns(const Body& body)
{
    return !body.isotropic && !glm::any(body.settings.lockRotation);
}

/// A rod that tumbles must not be spun freely about where its axis once was, or it would gain energy.
Mat3 meanInverseInertia(const Body& body, float dt)
{
    if (!inertiaTurns(body)) {
        return body.worldInverseInertia(body.rotation);
    }
    const Vec3 turn = dt * body.spin / std::max(dt * glm::length(body.spin), 1.0f);
    const glm::dmat3 sum(inertiaAt(body, body.rotation) + inertiaAt(body, turnedBy(body.rotation, turn)));
    return 2.0 * glm::inverse(sum);
}

} // namespace

std::uint32_t Rig::add(std::uint32_t body, bool mayYield)
{
    if (body == kNoIndex) {
        return 0;
    }
    const auto [entry, added] = slots_.try_emplace(body, static_cast<std::uint32_t>(proxies_.size()));
    if (!added) {
        return entry->second;
    }
    const Body& real = world_.bodies[body];
    const Activity activity = world_.bodies.activity(body);
    Proxy& proxy = proxies_.emplace_back(Proxy{body, mayYield && isDynamic(activity), activity != Activity::Fixed});
    proxy.center = real.center - origin_ + real.carry;
    proxy.velocity = proxy.moves ? real.velocity : Vec3(0.0f);
    proxy.spin = proxy.moves ? real.spin : Vec3(0.0f);
    if (proxy.yields) {
        proxy.inverseMass = real.inverseMassAlongAxes();
        proxy.inverseInertia = meanInverseInertia(real, dt_);
        proxy.acceleration = proxy.inverseMass * real.force + glm::sign(proxy.inverseMass) * world_.settings.gravity;
        proxy.angularAcceleration = real.worldInverseInertia(real.rotation) * real.torque;
    }
    return entry->second;
}

bool Rig::yields(std::uint32_t body) const
{
    const auto found = slots_.find(body);
    return found != slots_.end() && proxies_[found->second].yields;
}

void Rig::complete()
{
    if (!anyYields()) {
        return;
    }
    const std::span<const Pair> pairs = world_.contacts.touching();
    const std::size_t most = proxies_.size() + kMostNeighbours;
    const auto spread = [&](std::uint32_t a, std::uint32_t b) {
        if (proxies_.size() < most && yields(a) != yields(b)) {
            add(yields(a) ? b : a);
        }
    };
    for (std::size_t hop = 0, before = 0; hop < kMostHops && before < proxies_.size(); ++hop) {
        before = proxies_.size();
        for (const Joint& joint : world_.joints.all()) {
            if (joint.holds()) {
                spread(joint.def.a.index, joint.def.b.index);
            }
        }
        for (const Pair& pair : pairs) {
            if (!pair.isVoid(world_.bodies)) {
                spread(pair.bodyA, pair.bodyB);
            }
        }
    }
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const bool held = !pairs[i].isVoid(world_.bodies) && (yields(pairs[i].bodyA) || yields(pairs[i].bodyB));
        for (int manifold = 0; held && manifold < pairs[i].manifolds; ++manifold) {
            addContact(pairs[i], world_.contacts[i][manifold]);
        }
    }
    for (const Joint& joint : world_.joints.all()) {
        if (joint.holds() && (yields(joint.def.a.index) || yields(joint.def.b.index))) {
            addJoint(joint);
        }
    }
}

void Rig::addRow(Row row)
{
    const Proxy& a = proxies_[row.a];
    const Proxy& b = proxies_[row.b];
    const Measure& measure = row.measure;
    row.lightness = glm::dot(measure.linear * measure.linear, a.inverseMass + b.inverseMass) +
                    glm::dot(measure.angularA, a.inverseInertia * measure.angularA) +
                    glm::dot(measure.angularB, b.inverseInertia * measure.angularB);
    rows_.push_back(row);
}

void Rig::addJoint(const Joint& joint)
{
    const JointDef& def = joint.def;
    const std::uint32_t a = add(def.a.index, false);
    const std::uint32_t b = add(def.b.index, false);
    const JointState state = stateOf(joint, world_.bodies);
    const auto endOf = [&](std::uint32_t slot, const Pose& frame) {
        return JointEnd{frame.position - origin_ - proxies_[slot].center, glm::mat3_cast(frame.rotation)};
    };
    Measures measures;
    measureJoint(joint, endOf(a, state.frameA), endOf(b, state.frameB), proxies_[a].center - proxies_[b].center,
                 measures);
    std::array<JointRow, kMostJointRows> listed;
    for (const JointRow& row : std::span(listed).first(listRows(def, listed))) {
        addRow({a, b, measures[row.measure], &def, row.role});
    }
}

void Rig::addContact(const Pair& pair, const Manifold& manifold)
{
    const Body& first = world_.bodies[pair.bodyA];
    const Body& second = world_.bodies[pair.bodyB];
    const std::uint32_t a = add(pair.bodyA, false);
    const std::uint32_t b = add(pair.bodyB, false);
    const Vec3 across = perpendicular(manifold.normal);
    const std::size_t firstRow = rows_.size();
    for (const Manifold::Point& point : manifold.points()) {
        const auto along = [&](Vec3 axis, float value) {
            return Measure{-axis, glm::cross(axis, point.anchorA), glm::cross(point.anchorB, axis), value};
        };
        const auto normalRow = static_cast<std::uint32_t>(rows_.size());
        addRow({a, b, along(manifold.normal, point.gap + wideningOf(point, manifold.normal, first, second))});
        for (const Vec3 axis : {across, glm::cross(manifold.normal, across)}) {
            addRow(
                {.a = a, .b = b, .measure = along(axis, 0.0f), .normalRow = normalRow, .friction = manifold.friction});
        }
    }
    if (proxies_[a].yields && proxies_[b].yields) {
        touches_.push_back({firstRow, rows_.size(), manifold.totalForce()});
    }
}

float Rig::rateOf(const Row& row) const
{
    const Proxy& a = proxies_[row.a];
    const Proxy& b = proxies_[row.b];
    return glm::dot(row.measure.linear, a.velocity - b.velocity) + glm::dot(row.measure.angularA, a.spin) +
           glm::dot(row.measure.angularB, b.spin);
}

void Rig::apply(const Row& row, float impulse)
{
    if (impulse != 0.0f) {
        Proxy& a = proxies_[row.a];
        Proxy& b = proxies_[row.b];
        a.velocity += a.inverseMass * (impulse * row.measure.linear);
        b.velocity -= b.inverseMass * (impulse * row.measure.linear);
        a.spin += a.inverseInertia * (impulse * row.measure.angularA);
        b.spin += b.inverseInertia * (impulse * row.measure.angularB);
    }
}

/// Errors that a row already has are the rigid world's to mend.
void Rig::aim(Row& row, float h) const
{
    const float value = row.measure.value;
    if (row.joint == nullptr) {
        row.offset = row.normalRow == kNoIndex ? std::max(value, 0.0f) / h : 0.0f;
        row.high = kInfinity;
        return;
    }
    JointRow aimed{.role = row.role};
    aimRow(aimed, *row.joint, {h, value, value + h * rateOf(row), row.lightness, 0.0, 1.0f, 0.0f});
    row.offset = aimed.hasTarget() ? (value - aimed.target) / h : static_cast<float>(aimed.offset);
    row.compliance = static_cast<float>(aimed.compliance);
    row.low = static_cast<float>(aimed.low);
    row.high = static_cast<float>(aimed.high);
}

void Rig::kick(float h)
{
    for (Row& row : rows_) {
        aim(row, h);
    }
    for (Proxy& proxy : proxies_) {
        proxy.velocity += h * proxy.acceleration;
        proxy.spin += h * proxy.angularAcceleration;
    }
    for (const Row& row : rows_) {
        apply(row, row.impulse);
    }
    forecastGrab(h);
}

/// Unforeseen, the hand would pull a body off its rope.
void Rig::forecastGrab(float h)
{
    const Grab& grab = world_.grab;
    if (!world_.bodies.contains(grab.body) || !yields(grab.body.index)) {
        return;
    }
    const Body& real = world_.bodies[grab.body.index];
    Proxy& proxy = proxies_[slots_.at(grab.body.index)];
    const Grab::Change change = grab.changeOf(real,
                                              {origin_ + proxy.center, proxy.turn * real.rotation, proxy.velocity,
                                               proxy.spin, proxy.inverseMass, proxy.inverseInertia},
                                              h);
    proxy.velocity += change.velocity;
    proxy.spin += change.spin;
}

void Rig::hold(int sweeps)
{
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (Row& row : rows_) {
            if (row.normalRow != kNoIndex) {
                row.high = row.friction * rows_[row.normalRow].impulse;
                row.low = -row.high;
            }
            if (row.lightness <= 0.0f || (row.low == row.high && row.impulse == row.low)) {
                continue;
            }
            const float excess = rateOf(row) + row.offset + row.compliance * row.impulse;
            const float impulse =
                std::clamp(row.impulse - excess / (row.lightness + row.compliance), row.low, row.high);
            apply(row, impulse - std::exchange(row.impulse, impulse));
        }
    }
}

void Rig::drift(float h)
{
    for (Row& row : rows_) {
        row.measure.value += row.normalRow == kNoIndex ? h * rateOf(row) : 0.0f;
        row.total += row.impulse;
        row.moment += h * row.total;
    }
    for (Proxy& proxy : proxies_) {
        if (proxy.moves) {
            proxy.center += h * proxy.velocity;
            proxy.turn = turnedBy(proxy.turn, h * proxy.spin);
            proxy.moments[0] += h * proxy.received[0];
            proxy.moments[1] += h * proxy.received[1];
        }
    }
}

/// A rope that stops a heavy body through a light one gives the light one all of the impulse. If their real contact
/// then differed from the forecast, it would be shot away. So what a contact carries beyond its last force is passed on
/// here.
void Rig::passOn(const Touch& touch)
{
    constexpr float kGrowth = 1.5f; // in a step, of the force that is left to the real contact
    const std::span<const Row> rows = std::span(rows_).subspan(touch.firstRow, touch.endRow - touch.firstRow);
    Proxy& a = proxies_[rows[0].a];
    Proxy& b = proxies_[rows[0].b];
    const float massA = world_.bodies[a.body].mass;
    const float massB = world_.bodies[b.body].mass;
    float pressed = 0.0f;
    for (const Row& row : rows) {
        pressed += row.normalRow == kNoIndex ? row.total : 0.0f;
    }
    // A blow that cloth and rope have no part in stays with the rigid world, which knows how things bounce.
    const auto [light, heavy] = std::minmax(massA, massB);
    const Proxy& lighter = massA < massB ? a : b;
    const float pulled = std::min(glm::length(lighter.received[0]),
                                  glm::length(lighter.received[0] + light * dt_ * lighter.acceleration));
    const float passed = std::min(pressed - kGrowth * touch.lastForce * dt_, 2.0f * pulled * (1.0f - light / heavy));
    if (passed <= 0.0f) {
        return;
    }
    const float share = passed / pressed;
    for (const Row& row : rows) {
        const auto give = [&](Proxy& proxy, Vec3 linear, Vec3 angular) {
            proxy.received[0] += share * row.total * linear;
            proxy.received[1] += share * row.total * angular;
            proxy.moments[0] += share * row.moment * linear;
            proxy.moments[1] += share * row.moment * angular;
        };
        give(a, row.measure.linear, row.measure.angularA);
        give(b, -row.measure.linear, row.measure.angularB);
    }
}

void Rig::report(float h, std::vector<std::pair<BodyId, Push>>& pushes)
{
    for (const Touch& touch : touches_) {
        passOn(touch);
    }
    for (const Proxy& proxy : proxies_) {
        const auto& [linear, angular] = proxy.received;
        if (proxy.yields && (linear != Vec3(0.0f) || angular != Vec3(0.0f))) {
            // An impulse stands for a force through its substep, so it acts half a substep later than it was given.
            const Body& real = world_.bodies[proxy.body];
            const Mat3 toReal = inertiaTurns(real) ? inertiaAt(real, real.rotation) * proxy.inverseInertia : Mat3(1.0f);
            // That lag would pump up a swing. A body that nothing else holds can go just where its proxy went.
            const Vec3 lead = real.alone ? real.mass * (proxy.velocity - real.velocity) : Vec3(0.0f);
            pushes.emplace_back(world_.bodies.idOf(proxy.body),
                                Push::matching(linear, proxy.moments[0] + 0.5f * h * (lead - linear), toReal * angular,
                                               toReal * (proxy.moments[1] - 0.5f * h * angular), dt_));
            pushes.back().second.swings = true;
        }
    }
}

} // namespace tumble::physics
