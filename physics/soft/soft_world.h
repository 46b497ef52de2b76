#pragma once

#include "core/base/hash.h"
#include "core/base/jobs.h"
#include "physics/soft/soft_def.h"
#include "physics/world.h"

#include <functional>

namespace tumble::physics {

/// What acts at a place, beside gravity.
struct Ambient {
    Vec3 acceleration{0.0f};
    Vec3 wind{0.0f};
};

struct Surroundings {
    float airDensity = 1.2f; // kg/m³
    /// Called from any thread, once per point and step. May be empty.
    std::function<Ambient(Vec3 position, Vec3 velocity)> at{};
    /// Called from any thread, at least once in each substep. Once it returns false the step ends part way, and the
    /// cloth is fit only to be dropped. May be empty.
    std::function<bool()> goesOn{};
};

struct SoftState {
    std::vector<Vec3> positions;
    std::vector<Vec3> velocities;
    std::vector<float> strains; // the greatest at each point
    std::shared_ptr<const SoftPieces> pieces;
    float tension = 0.0f; // the greatest in any thread, N
    bool torn = false;
};

struct SoftBody;

/// Cloth and rope beside a World. A copy of both is a keyframe. A stale id is treated as the World treats one.
class SoftWorld {
public:
    SoftWorld();
    SoftWorld(const SoftWorld& other);
    SoftWorld(SoftWorld&& other) noexcept;
    SoftWorld& operator=(const SoftWorld& other);
    SoftWorld& operator=(SoftWorld&& other) noexcept;
    ~SoftWorld();

    /// Call it just before the world's own step, and after other forces are applied: it pushes bodies through that
    /// step. Returns those whose state turned NaN or infinite; they are left at rest where they were.
    std::vector<SoftId> step(World& world, const Surroundings& surroundings, float dt, Jobs& jobs);

    /// Gives no id for a layout with nothing to join, or one that names a point that it does not have.
    SoftId add(const SoftDef& def);
    void remove(SoftId soft);
    bool contains(SoftId soft) const;
    void setSettings(SoftId soft, const SoftSettings& settings);
    /// A point that is far from its new anchor travels there. A pin on a body that is gone holds nothing.
    void setPins(SoftId soft, std::span<const SoftPin> pins);
    /// One per point, or none. They last until others are set.
    void setWettings(SoftId soft, std::vector<Wetting> wettings);

    /// Pulls a point toward a target with limited force, until released. Call again to move the target.
    void grab(SoftId soft, std::uint32_t point, Vec3 target);
    void release();
    /// Changes the velocity of a point, and less and less that of those around it.
    void poke(SoftId soft, std::uint32_t point, Vec3 change);
    /// Tears every link that crosses the triangle.
    void cut(const std::array<Vec3, 3>& blade);

    SoftState state(SoftId soft) const;
    bool isTorn(SoftId soft) const;
    /// About how much memory a copy takes.
    std::size_t bytes() const;
    /// The potential is that of gravity and of stretch.
    Energy energy(Vec3 gravity) const;
    void addTo(Hasher& hasher) const;

    struct Hand {
        SoftId soft{};
        std::uint32_t point = 0;
        Vec3 target{0.0f};
    };

private:
    struct Slot;
    std::vector<Slot> slots_;
    Hand hand_;
};

} // namespace tumble::physics
