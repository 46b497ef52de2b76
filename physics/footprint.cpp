#include "physics/footprint.h"

#include "physics/coupling.h"
#include "physics/world_parts.h"

#include <bit>

namespace tumble::physics {

std::size_t bytesOf(const World& world)
{
    constexpr std::size_t kBroadPhaseBytes = 160; // for each collider: its boxes, and its share of cells and trees
    const WorldState& state = Coupling::stateOf(world);
    std::size_t bytes = sizeof(WorldState) + state.bodies.size() * sizeof(Body) +
                        state.bodies.colliders().size() * (sizeof(Collider) + kBroadPhaseBytes) +
                        state.joints.all().size() * sizeof(Joint) + state.contacts.apart().size_bytes();
    for (const Pair& pair : state.contacts.touching()) {
        bytes += sizeof(Pair) + sizeof(Contact) + std::max(pair.manifolds - 1, 0) * sizeof(Manifold);
    }
    return bytes;
}

std::uint64_t fingerprintOf(const World& world)
{
    constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;
    const Bodies& bodies = Coupling::stateOf(world).bodies;
    const std::span<const std::uint32_t> moving = bodies.moving();
    std::uint64_t mixed = moving.size();
    for (std::size_t i = 0; i < moving.size(); ++i) {
        bodies.prefetchAhead(moving, i, 128);
        const Body& body = bodies[moving[i]];
        std::uint64_t sum = 0;
        for (const Vec3& vector : {body.center, body.velocity, body.spin}) {
            for (int axis = 0; axis < 3; ++axis) {
                // Adding zero turns -0 into 0: instruction sets differ in which of the two a minimum gives.
                sum = std::rotl(sum, 7) + std::bit_cast<std::uint32_t>(vector[axis] + 0.0f);
            }
        }
        mixed = (std::rotl(mixed, 29) ^ sum) * kGolden;
    }
    return mixed;
}

} // namespace tumble::physics
