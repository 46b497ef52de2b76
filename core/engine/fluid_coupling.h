#pragma once

#include "core/engine/gap_reliefs.h"
#include "core/engine/soft_binding.h"
#include "core/engine/wet_layers.h"

namespace tumble::engine {

/// Shows the fluid what moves in it through a step, and hands its loads back. Cloth is stepped before the fluid, and
/// bodies after it. A copy between steps is a keyframe.
class FluidCoupling {
public:
    /// Where a solid is on its body.
    struct Seat {
        physics::BodyId body;
        Pose pose;
    };

    /// Before cloth and rope are stepped: they should expect the bodies to be loaded as in the last step.
    void anticipate(physics::World& world, const SoftBinding& softs);

    /// Poses the seated solids, which come first, and adds the cloth's triangles after them. A fixed body gets a gauge
    /// if it is among the `weighed`.
    std::vector<fluid::Body> gather(std::span<const Seat> seats, std::vector<fluid::Solid>& solids,
                                    std::span<const physics::BodyId> weighed, physics::World& world,
                                    const SoftBinding& softs, float dt);
    /// `standIns` is what `gather` gave, and `loads` goes with it.
    void scatter(std::span<const fluid::Body> standIns, std::span<const fluid::Load> loads,
                 const fluid::ParticleSolver& solver, physics::World& world, SoftBinding& softs, float dt);

    /// The mean force of the last step on a weighed body, and the torque about its centre of mass.
    physics::Push loadOn(physics::BodyId body) const;

    WetLayers& wetLayers() { return layers_; }

private:
    struct Loaded {
        physics::BodyId body;
        physics::Push push;
    };

    struct Sheet {
        physics::SoftId id;
        float radius;
        physics::SoftState before;
    };

    physics::Push expectedOn(physics::BodyId body) const;

    std::map<std::uint32_t, Loaded> expected_;   // by the body's index
    std::map<std::uint32_t, float> recentLoads_; // the same
    std::vector<GapReliefs::Share> gathered_;
    std::vector<Loaded> weighed_;
    GapReliefs reliefs_;
    WetLayers layers_;
    std::vector<Sheet> sheets_;
};

} // namespace tumble::engine
