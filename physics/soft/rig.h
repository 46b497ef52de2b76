#pragma once

#include "physics/coupling.h"
#include "physics/joints/joint_row.h"
#include "physics/world_parts.h"

#include <unordered_map>

namespace tumble::physics {

/// Stands in for a rigid body during the substeps of cloth and rope.
struct Proxy {
    std::uint32_t body = kNoIndex;
    bool yields = false;
    bool moves = false;
    Vec3 center{0.0f};
    Quat turn = kNoRotation; // since the step began
    Vec3 velocity{0.0f};
    Vec3 spin{0.0f};
    Vec3 inverseMass{0.0f};
    Mat3 inverseInertia{0.0f};
    Vec3 acceleration{0.0f};
    Vec3 angularAcceleration{0.0f};
    std::array<Vec3, 2> received{}; // linear and angular impulse from cloth and rope so far
    std::array<Vec3, 2> moments{};  // those summed over time

    Vec3 velocityAt(Vec3 point) const { return velocity + glm::cross(spin, point - center); }

    float lightnessAt(Vec3 point, Vec3 direction) const
    {
        const Vec3 lever = glm::cross(point - center, direction);
        return glm::dot(direction * direction, inverseMass) + glm::dot(lever, inverseInertia * lever);
    }

    void receive(Vec3 impulse, Vec3 point)
    {
        const Vec3 angular = glm::cross(point - center, impulse);
        velocity += inverseMass * impulse;
        spin += inverseInertia * angular;
        received[0] += impulse;
        received[1] += angular;
    }
};

/// A forecast of the bodies near cloth and rope through one step, with their joints and contacts frozen in direction.
/// The rigid world then takes the real step under the pushes that the forecast received. Without those joints and
/// contacts, a light pulley would seem to give way under its load.
class Rig {
public:
    Rig(const WorldState& world, Vec3 origin, float dt) : world_(world), origin_(origin), dt_(dt), proxies_(1) {}

    /// The slot of the body's proxy. kNoIndex stands for the world.
    std::uint32_t add(std::uint32_t body) { return add(body, true); }
    /// Adds the joints and contacts that hold the bodies, and the bodies behind those.
    void complete();

    Proxy& operator[](std::uint32_t slot) { return proxies_[slot]; }
    bool anyYields() const { return std::ranges::any_of(proxies_, &Proxy::yields); }
    void kick(float h);
    void hold(int sweeps);
    void drift(float h);
    /// `h` is the substep.
    void report(float h, std::vector<std::pair<BodyId, Push>>& pushes);

private:
    struct Row {
        std::uint32_t a = 0;
        std::uint32_t b = 0;
        Measure measure{};
        const JointDef* joint = nullptr;
        JointRow::Role role = JointRow::Role::Hold;
        std::uint32_t normalRow = kNoIndex; // of a friction row
        float friction = 0.0f;
        float lightness = 0.0f;
        float offset = 0.0f;
        float compliance = 0.0f;
        float low = 0.0f;
        float high = 0.0f;
        float impulse = 0.0f;
        float total = 0.0f;  // of the impulses so far
        float moment = 0.0f; // that, summed over time
    };

    /// A contact between two bodies that yield.
    struct Touch {
        std::size_t firstRow = 0;
        std::size_t endRow = 0;
        float lastForce = 0.0f; // in the rigid world
    };

    std::uint32_t add(std::uint32_t body, bool mayYield);
    bool yields(std::uint32_t body) const;
    void addRow(Row row);
    void addJoint(const Joint& joint);
    void addContact(const Pair& pair, const Manifold& manifold);
    void aim(Row& row, float h) const;
    void forecastGrab(float h);
    void passOn(const Touch& touch);
    float rateOf(const Row& row) const;
    void apply(const Row& row, float impulse);

    const WorldState& world_;
    Vec3 origin_;
    float dt_;
    std::vector<Proxy> proxies_;
    std::unordered_map<std::uint32_t, std::uint32_t> slots_;
    std::vector<Row> rows_;
    std::vector<Touch> touches_;
};

} // namespace tumble::physics
