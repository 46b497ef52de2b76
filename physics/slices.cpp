#include "physics/slices.h"

#include <algorithm>
#include <bit>

namespace tumble::physics {
namespace {

constexpr float kLeastTurnPerSlice = 0.1f;      // rad, and less than twice this
constexpr float kLeastBatTurnPerSlice = 0.025f; // a kinematic body, which sets the direction of all that it strikes
constexpr float kLeastPhasePerSlice = 0.35f;    // rad, of a spring's vibration
constexpr std::size_t kMostSlices = 64;
constexpr std::size_t kWorkBudget = 1024; // the slices × the moving bodies, their contacts and the joints
constexpr std::size_t kIdlePerWork = 32;  // colliders and pairs that are only looked at

/// A lunge falls with the square of the time, and one within the margin of contacts does no harm. A quick spring that
/// is at rest may be struck, and be back within the step.
float wantedBySprings(const Collider& a, const Collider& b, float closing)
{
    const float phase = std::max(a.lunge.phase, b.lunge.phase);
    if (phase == 0.0f) {
        return 0.0f;
    }
    const float margin = kMarginShare * pairSize(a.placed, b.placed);
    return std::max(std::sqrt((a.lunge.distance + b.lunge.distance) / margin),
                    closing > 2.0f * margin ? phase / kLeastPhasePerSlice : 0.0f);
}

std::pair<std::uint32_t, std::uint32_t> keyOf(const Pair& pair)
{
    return {pair.colliderA, pair.colliderB};
}

float impulseOf(const Manifold& manifold)
{
    float sum = 0.0f;
    for (const Manifold::Point& point : manifold.points()) {
        sum += point.impulse;
    }
    return sum;
}

float impulseOf(const Pair& pair, const Contact& contact)
{
    float sum = 0.0f;
    for (int i = 0; i < pair.manifolds; ++i) {
        sum += impulseOf(contact[i]);
    }
    return sum;
}

void scaleImpulses(Manifold& manifold, float factor)
{
    for (Manifold::Point& point : manifold.points()) {
        point.impulse *= factor;
    }
}

} // namespace

int SubstepFloor::follow(int wanted, int slices, int affordable, float dt)
{
    constexpr float kKeptSeconds = 10.0f;
    // From one substep alone, a body cannot tell a lasting force from a blow.
    const int needed = slices > 1 ? 2 * slices : 1;
    age = 2 * needed > substeps ? 0.0f : age + dt;
    substeps = age > kKeptSeconds || substeps > 8 * affordable ? 0 : substeps;
    const int least = (std::max({wanted, substeps, needed}) + slices - 1) / slices * slices;
    substeps = least > wanted ? least : 0;
    return least;
}

Slices::Need Slices::needOf(const Bodies& bodies, const Contacts& contacts, const Joints& joints,
                            std::span<const Stride> strides, float dt)
{
    const std::size_t idle = bodies.colliders().size() + contacts.touching().size() + contacts.apart().size();
    std::size_t work = 1 + bodies.moving().size() + joints.all().size() + idle / kIdlePerWork;
    if (2 * work > kWorkBudget) {
        return {};
    }
    const auto wantedBy = [&](const Collider& collider) {
        const float least =
            bodies.activity(collider.body) == Activity::Driven ? kLeastBatTurnPerSlice : kLeastTurnPerSlice;
        const bool ball = collider.spinRadius < kGrazeShare * collider.placed.shape->innerRadius;
        return ball ? 0.0f : dt * glm::length(bodies[collider.body].spin) / least;
    };
    float wanted = 1.0f;
    for (const std::span<const Pair> pairs : {contacts.touching(), contacts.apart()}) {
        for (const Pair& pair : pairs) {
            const Collider& a = bodies.colliders()[pair.colliderA];
            const Collider& b = bodies.colliders()[pair.colliderB];
            const Stride ofA = strides[pair.colliderA];
            const Stride ofB = strides[pair.colliderB];
            const float closing = ofA.last + ofA.next + ofB.last + ofB.next;
            if (closing > std::max(pair.clearance, 0.0f) && a.swept.overlaps(b.swept) && !a.def.sensor &&
                !b.def.sensor) {
                ++work;
                wanted = std::max({wanted, wantedBy(a), wantedBy(b), wantedBySprings(a, b, closing)});
            }
        }
    }
    const std::size_t most = std::clamp<std::size_t>(kWorkBudget / work, 1, kMostSlices);
    return {static_cast<int>(std::bit_floor(static_cast<unsigned>(std::min(wanted, static_cast<float>(most))))),
            static_cast<int>(most)};
}

void Slices::open(int count, const Bodies& bodies, const Joints& joints)
{
    count_ = count;
    done_ = 0;
    if (count == 1) {
        return;
    }
    applied_.clear();
    for (const std::uint32_t index : bodies.moving()) {
        const Body& body = bodies[index];
        applied_.push_back(
            {index, body.force, body.torque, body.rotation, body.torqueFollows ? body.spine().axis : Vec3(0.0f)});
    }
    jointLoads_.assign(joints.all().size(), {});
    borne_.clear();
}

void Slices::follow(Bodies& bodies, Contacts& contacts, Joints& joints)
{
    if (count_ == 1) {
        return;
    }
    const bool last = ++done_ == count_;
    for (const Applied& each : last ? std::span<Applied>() : applied_) {
        if (bodies.activity(each.body) == Activity::Awake) {
            Body& body = bodies[each.body];
            body.force = each.force;
            body.torque = each.torque;
            body.torqueFollows = each.spine != Vec3(0.0f);
            if (body.torqueFollows) {
                const Vec3 spine = body.rotation * (glm::conjugate(each.rotation) * each.spine);
                body.torque = Quat(each.spine, spine) * each.torque;
            }
        }
    }
    for (std::size_t i = 0; i < jointLoads_.size(); ++i) {
        Joint& joint = joints.all()[i];
        jointLoads_[i].add(joint.loads, 1.0f / static_cast<float>(count_));
        joint.earlierSizes = last ? Vec2(0.0f) : jointLoads_[i].sizes;
        joint.loads = last && !joint.broken ? jointLoads_[i] : joint.loads;
    }
    noteContacts(contacts, bodies);
    if (last) {
        settleContacts(contacts);
    }
}

std::vector<Slices::Borne>::iterator Slices::placeOf(const Pair& pair)
{
    return std::ranges::lower_bound(borne_, keyOf(pair), {}, [](const Borne& each) { return keyOf(each.pair); });
}

void Slices::noteContacts(const Contacts& contacts, const Bodies& bodies)
{
    for (std::size_t i = 0; i < contacts.touching().size(); ++i) {
        const Pair& pair = contacts.touching()[i];
        const float impulse = impulseOf(pair, contacts[i]);
        if (!(impulse > 0.0f) || !(isMoving(bodies.activity(pair.bodyA)) || isMoving(bodies.activity(pair.bodyB)))) {
            continue;
        }
        auto at = placeOf(pair);
        if (at == borne_.end() || keyOf(at->pair) != keyOf(pair)) {
            at = borne_.insert(at, {pair});
        }
        int strongest = 0;
        for (int k = 1; k < pair.manifolds; ++k) {
            strongest = impulseOf(contacts[i][k]) > impulseOf(contacts[i][strongest]) ? k : strongest;
        }
        *at = {pair, contacts[i][strongest], at->impulse + impulse};
    }
}

/// A pair's points share all that it has borne as they shared its last load.
void Slices::settleContacts(Contacts& contacts)
{
    for (std::size_t i = 0; i < contacts.touching().size(); ++i) {
        const Pair& pair = contacts.touching()[i];
        const auto at = placeOf(pair);
        const float own = impulseOf(pair, contacts[i]);
        if (at == borne_.end() || keyOf(at->pair) != keyOf(pair) || !(own > 0.0f)) {
            continue;
        }
        for (int k = 0; k < pair.manifolds; ++k) {
            scaleImpulses(contacts[i][k], at->impulse / own);
        }
        at->impulse = 0.0f;
    }
    for (Borne& each : borne_) {
        if (each.impulse > 0.0f) {
            scaleImpulses(each.manifold, each.impulse / impulseOf(each.manifold));
            each.manifold.frictionForce /= static_cast<float>(count_);
            contacts.noteParted({each.pair, each.manifold});
        }
    }
}

} // namespace tumble::physics
