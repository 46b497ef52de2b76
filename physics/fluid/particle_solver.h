#pragma once

#include "core/base/force_field.h"
#include "core/base/particle.h"
#include "core/base/result.h"
#include "physics/fluid/solid.h"

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace tumble {
class Jobs;
}

namespace tumble::fluid {

/// The most particles that one solver holds.
inline constexpr std::size_t kParticleLimit = 4'000'000;

/// Everything here may change between steps. A new spacing or density resizes the particles that exist.
struct Settings {
    Vec3 gravity{0.0f, -9.81f, 0.0f}; // m/s²
    float spacing = 0.05f;            // m, between particles at rest
    float density = 1000.0f;          // kg/m³
    float viscosity = 0.001f;         // Pa·s: water 0.001, olive oil 0.08, honey 10
    float friction = 0.0f;            // Coulomb coefficient against solids
    float restitution = 0.0f;         // against solids
    int substeps = 0;                 // per step; 0 chooses them from the fluid's depth and speed
    float airDensity = 1.2f;          // kg/m³, inside winds
    float surfaceTension = 0.0f;      // N/m: water 0.072
    float vorticity = 0.0f;           // from 0 to 1: how much of the swirl that the coarse spacing damps is put back
    std::optional<float> grainFriction{}; // makes it sand: the tangent of its angle of repose

    bool swirls() const { return vorticity > 0.0f && !grainFriction; }
    bool operator==(const Settings&) const = default;
};

/// Pa·s. More has no further effect in steps of this length.
float mostViscosity(const Settings& settings, float dt);

/// The caller's number for the object that a particle came from.
using Owner = std::uint32_t;

/// A centred box of fluid.
struct Block {
    Owner owner = 0;
    Pose pose{};
    Vec3 size{1.0f}; // m
    Vec3 velocity{0.0f};
};

/// How many particles a block holds when no solid is in the way. It allocates nothing, so validation can use it.
double particlesIn(Vec3 blockSize, float spacing);

/// All that a solver needs to go on bit for bit. The order of the particles changes from step to step.
struct ParticleState {
    std::vector<Particle> particles;
    std::vector<Owner> owners;                   // one per particle
    std::vector<std::array<Vec4, 2>> stresses{}; // the same for sand; else none

    void append(const ParticleState& more);
    void keepIf(const std::function<bool(std::size_t)>& wanted);
    /// Around the centres of one owner's particles.
    Aabb bounds(Owner owner) const;
    std::uint64_t hash() const;
    bool operator==(const ParticleState&) const = default;
};

/// Where the particles are and how fast the fastest is.
struct Extent {
    Aabb bounds;
    float speed = 0.0f;

    void add(const Particle& particle);
};

struct StepPlan;

/// Position Based Fluids. Use and destroy a solver on the thread that made it.
class ParticleSolver {
public:
    virtual ~ParticleSolver() = default;

    const Settings& settings() const { return settings_; }
    Status setSettings(const Settings& settings);

    /// Adds one particle per cell of the spacing, but none inside a solid or where there is fluid already. Past the
    /// limit, it adds none and fails.
    Status addBlock(const Block& block, std::span<const Solid> solids);
    /// The same for each in turn, in one reading and writing of the particles. `name` places a block's error.
    Status addBlocks(std::span<const Block> blocks, std::span<const Solid> solids,
                     const std::function<std::string(Owner)>& name = {});
    /// Reads nothing back. Their sizes and masses are set here. Past the limit, it adds none and fails.
    Status add(ParticleState fresh);
    Status removeOwners(const std::set<Owner>& owners);

    /// They act in every step until others are set.
    void setForceFields(std::span<const ForceField> fields) { forceFields_.assign(fields.begin(), fields.end()); }
    std::span<const ForceField> forceFields() const { return forceFields_; }

    /// Advances by `dt` seconds and returns when the work is done. The surroundings may change from step to step.
    /// The CPU solver asks `goesOn` before each substep, and fails there if it returns false.
    Result<Effects> step(float dt, const Surroundings& surroundings, const std::function<bool()>& goesOn = {});

    /// These never wait for a device.
    std::size_t count() const { return count_; }
    std::size_t count(Owner owner) const;
    const Extent& extent() const { return extent_; }

    /// Reads the state back: for reports, hashes and keyframes, not for every frame.
    virtual ParticleState read() = 0;
    /// Fetches the state from a device, so that until it next changes, no failure can keep `read` from giving it.
    Status hold() { return noted(fetch()); }
    Status restore(ParticleState state);

    /// The particles as they are now, for drawing. An OpenGL solver leaves them on the GPU.
    virtual ParticleViewPtr view() = 0;

    virtual bool onGpu() const = 0;
    /// Such as "OpenGL on NVIDIA H100" or "CPU, AVX2".
    virtual std::string deviceName() const = 0;
    /// Whether its device has been lost or has run out of room, or a step was given up. Refusing bad input is no
    /// failure.
    bool failed() const { return failed_; }

protected:
    /// Replaces every particle. A drained one is kept, with no radius, until the next step's first sort.
    virtual Status write(ParticleState state) = 0;
    virtual Status append(const ParticleState& fresh) = 0;
    virtual Status fetch() { return Done{}; }
    /// Leaves its results in the plan.
    virtual Status run(StepPlan& plan, std::span<const Solid> all) = 0;

    /// Pa per unit of the pressure that the last step left.
    float pressureScale() const { return pressureScale_; }

private:
    Status noted(Status status);

    bool failed_ = false;
    Extent extent_;
    float pressureScale_ = 0.0f;
    Settings settings_;
    std::vector<ForceField> forceFields_;
    std::size_t count_ = 0;
    std::map<Owner, std::size_t> countsByOwner_;
};

/// How the engine gets a GPU solver without knowing of any graphics API. It may be called on any thread.
using SolverFactory = std::function<Result<std::unique_ptr<ParticleSolver>>()>;

/// `jobs` must outlive the solver.
std::unique_ptr<ParticleSolver> makeCpuSolver(Jobs& jobs);

} // namespace tumble::fluid
