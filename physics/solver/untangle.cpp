#include "physics/solver/untangle.h"

#include <algorithm>

namespace tumble::physics {

void Untangle::apply(Bodies& bodies, const Contacts& contacts, float dt)
{
    constexpr float kSizesPerSecond = 4.0f;
    shifts_.clear();
    for (std::size_t index = 0; index < contacts.touching().size(); ++index) {
        const Pair& pair = contacts.touching()[index];
        for (int i = 0; pair.tangled && i < pair.manifolds; ++i) {
            const Manifold& manifold = contacts[index][i];
            const float lightness = bodies[pair.bodyA].inverseMass + bodies[pair.bodyB].inverseMass;
            if (manifold.tangle == 0.0f || lightness == 0.0f) {
                continue;
            }
            shifts_.resize(bodies.size());
            const Vec3 push =
                manifold.normal * (std::min(manifold.tangle, kSizesPerSecond * manifold.size * dt) / lightness);
            for (const auto& [body, sign] : {std::pair(pair.bodyA, -1.0f), std::pair(pair.bodyB, 1.0f)}) {
                shifts_[body].sum += sign * bodies[body].inverseMassAlongAxes() * push;
                shifts_[body].count += 1.0f;
            }
        }
    }
    for (std::uint32_t index = 0; index < shifts_.size(); ++index) {
        if (shifts_[index].count > 0.0f && bodies.activity(index) == Activity::Awake) {
            // The mean would stall in a crowd, and the sum would fling out those at its edge.
            const Vec3 shift = shifts_[index].sum / std::sqrt(shifts_[index].count);
            bodies[index].center += shift;
            bodies[index].moved += shift;
            bodies[index].restTime = 0.0f;
            bodies.placeColliders(index);
        }
    }
}

} // namespace tumble::physics
