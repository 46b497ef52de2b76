#pragma once

#include "core/engine/scene_binding.h"
#include "core/engine/scene_check.h"
#include "core/engine/simulation_options.h"

namespace tumble::engine {

/// The box of particles that an object with a fluid asks for. Its owner is left for the caller.
fluid::Block fluidBlockOf(const scene::Scene& scene, const scene::Object& object);

/// Keeps a particle solver in step with a scene, and hands it the rigid world's shapes as solids. The solver is made,
/// and fields are baked, only once there is fluid.
class FluidBinding {
public:
    /// Everything here must outlive this.
    struct Context {
        const scene::Document& document;
        SceneBinding& binding;
        const physics::World& world;
        ShapeLibrary& library;
        Jobs& jobs;
        const SimulationOptions& options;
        Warnings& warnings;
    };

    struct Keyframe {
        std::map<Key, fluid::Block> blocks;
        fluid::ParticleState particles;
    };

    explicit FluidBinding(const Context& context) : context_(context) {}

    /// Follows any change to the scene. A block is poured afresh when it, or the particle spacing, has changed.
    Status update();
    /// Follows the rigid world's step.
    Status step(float dt, std::span<const ForceField> fields = {});

    /// Null until there has been fluid.
    fluid::ParticleSolver* solver() const { return solver_.get(); }

    Keyframe keyframe() const;
    /// The scene and the rigid world must have been restored already.
    Status restore(const Keyframe& keyframe);

private:
    struct Mount {
        physics::BodyId body;
        Pose pose; // in the body's frame
    };

    struct BakedShape {
        scene::Shape shape;
        std::optional<scene::Sdf> sdf;
        float spacing = 0.0f;
        std::shared_ptr<const DistanceField> field;
    };

    Status prepare();
    Status makeSolver();
    Status gatherSolids();
    Result<std::shared_ptr<const DistanceField>> fieldOf(const ShapePart& part, std::vector<BakedShape>& earlier);
    void moveSolids();
    Status pourBlocks(bool afresh);

    Context context_;
    std::unique_ptr<fluid::ParticleSolver> solver_;
    std::map<Key, fluid::Block> blocks_;
    std::vector<fluid::Solid> solids_;
    std::vector<Mount> mounts_; // one per solid
    std::vector<BakedShape> baked_;
};

} // namespace tumble::engine
