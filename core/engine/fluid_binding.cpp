#include "core/engine/fluid_binding.h"

#include <algorithm>
#include <utility>

namespace tumble::engine {
namespace {

using scene::ShapeType;

fluid::SolidShape solidShapeOf(ShapeType type)
{
    switch (type) {
    case ShapeType::Sphere: return fluid::SolidShape::Sphere;
    case ShapeType::Box: return fluid::SolidShape::Box;
    case ShapeType::Capsule: return fluid::SolidShape::Capsule;
    case ShapeType::Cylinder: return fluid::SolidShape::Cylinder;
    case ShapeType::Cone: return fluid::SolidShape::Cone;
    case ShapeType::Plane: return fluid::SolidShape::Plane;
    default: return fluid::SolidShape::Field;
    }
}

fluid::Settings settingsOf(const scene::WorldSettings& world)
{
    return {.gravity = world.gravity,
            .spacing = world.fluid.spacing,
            .density = world.fluid.density,
            .viscosity = world.fluid.viscosity,
            .friction = world.fluid.friction,
            .restitution = world.fluid.restitution,
            .substeps = world.fluid.substeps.value_or(0),
            .airDensity = world.airDensity};
}

Vec3 axisLengths(const Mat3& stretch)
{
    return {glm::length(stretch[0]), glm::length(stretch[1]), glm::length(stretch[2])};
}

bool sameBlock(const fluid::Block& a, const fluid::Block& b)
{
    return a.pose == b.pose && a.size == b.size && a.velocity == b.velocity;
}

} // namespace

fluid::Block fluidBlockOf(const scene::Scene& scene, const scene::Object& object)
{
    const scene::Placement placement = scene.placement(object.id);
    return {0, placement.pose, object.fluid->size * axisLengths(placement.stretch), object.fluid->velocity};
}

Status FluidBinding::update()
{
    if (!solver_ && context_.document.scene().fluids().empty()) {
        return Done{};
    }
    const bool respaced = solver_ && solver_->settings().spacing != context_.document.scene().world().fluid.spacing;
    const Status prepared = prepare();
    return prepared ? pourBlocks(respaced) : prepared;
}

Status FluidBinding::prepare()
{
    if (Status made = solver_ ? Done{} : makeSolver(); !made) {
        return made;
    }
    const fluid::Settings settings = settingsOf(context_.document.scene().world());
    if (const Status set = settings == solver_->settings() ? Done{} : solver_->setSettings(settings); !set) {
        return set.error().at("world.fluid");
    }
    return gatherSolids();
}

Status FluidBinding::makeSolver()
{
    const SimulationOptions& options = context_.options;
    if (options.particles != ParticleDevice::Cpu) {
        Result<std::unique_ptr<fluid::ParticleSolver>> gpu =
            options.gpuSolver ? options.gpuSolver() : Error{"no GPU was offered"};
        if (gpu) {
            solver_ = std::move(*gpu);
            return Done{};
        }
        if (options.particles == ParticleDevice::Gpu) {
            return gpu.error();
        }
        context_.warnings.push_back("particles run on the CPU: " + gpu.error().message);
    }
    solver_ = fluid::makeCpuSolver(context_.jobs);
    return Done{};
}

Status FluidBinding::gatherSolids()
{
    std::vector<BakedShape> earlier = std::exchange(baked_, {});
    solids_.clear();
    mounts_.clear();
    for (const auto& [key, body] : context_.binding.bodies()) {
        for (const ShapePart& part : body.parts) {
            const scene::Shape& shape = *part.object->shape;
            if (shape.sensor) {
                continue;
            }
            fluid::Solid solid;
            solid.shape = solidShapeOf(shape.type);
            solid.size = shape.size;
            solid.radius = shape.radius;
            solid.length = shape.length;
            solid.stretch = part.placement.stretch;
            if (solid.shape == fluid::SolidShape::Field) {
                const Result<std::shared_ptr<const DistanceField>> field = fieldOf(part, earlier);
                if (!field) {
                    return Error{part.object->id + "." + field.error().message};
                }
                solid.field = *field;
            }
            solids_.push_back(std::move(solid));
            mounts_.push_back({body.id, part.placement.pose});
        }
    }
    moveSolids();
    return Done{};
}

Result<std::shared_ptr<const DistanceField>> FluidBinding::fieldOf(const ShapePart& part,
                                                                   std::vector<BakedShape>& earlier)
{
    const scene::Object& object = *part.object;
    // A stretch is rounded up to a power of two, so that dragging a scale does not bake again and again.
    const Vec3 lengths = axisLengths(part.placement.stretch);
    const float stretch = std::exp2(std::ceil(std::log2(std::max({lengths.x, lengths.y, lengths.z})) - 0.01f));
    const float spacing = object.sdf ? 0.0f : context_.document.scene().world().fluid.spacing / stretch;
    const auto same = [&](const BakedShape& baked) {
        return baked.spacing == spacing && baked.sdf == object.sdf && baked.shape == *object.shape;
    };
    if (const auto found = std::find_if(baked_.begin(), baked_.end(), same); found != baked_.end()) {
        return found->field;
    }
    if (const auto found = std::find_if(earlier.begin(), earlier.end(), same); found != earlier.end()) {
        return baked_.emplace_back(*found).field;
    }
    const Result<assets::BakePtr> bake =
        context_.library.field(*object.shape, object.sdf, spacing, context_.jobs, context_.options.baking);
    if (!bake) {
        return bake.error();
    }
    for (const std::string& warning : (*bake)->warnings) {
        context_.warnings.push_back(object.id + ".sdf: " + warning);
    }
    baked_.push_back({*object.shape, object.sdf, spacing, {*bake, &(*bake)->field}});
    return baked_.back().field;
}

void FluidBinding::moveSolids()
{
    for (std::size_t i = 0; i < solids_.size(); ++i) {
        const physics::BodyState body = context_.world.state(mounts_[i].body);
        fluid::Solid& solid = solids_[i];
        solid.pose = body.pose * mounts_[i].pose;
        solid.velocity = body.velocity + glm::cross(body.angularVelocity, solid.pose.position - body.centerOfMass);
        solid.angularVelocity = body.angularVelocity;
    }
}

Status FluidBinding::pourBlocks(bool afresh)
{
    const scene::Scene& scene = context_.document.scene();
    std::map<Key, fluid::Block> wanted;
    for (const std::string& id : scene.fluids()) {
        const Key key = context_.binding.enrol(id);
        wanted[key] = fluidBlockOf(scene, *scene.find(id));
        wanted[key].owner = key;
    }
    for (auto poured = blocks_.begin(); poured != blocks_.end();) {
        const auto kept = wanted.find(poured->first);
        if (!afresh && kept != wanted.end() && sameBlock(kept->second, poured->second)) {
            ++poured;
            continue;
        }
        if (Status removed = solver_->removeOwner(poured->first); !removed) {
            return removed;
        }
        poured = blocks_.erase(poured);
    }
    for (const auto& [key, block] : wanted) {
        if (const Status added = blocks_.emplace(key, block).second ? solver_->addBlock(block, solids_) : Done{};
            !added) {
            return added.error().at(context_.binding.roster().ids[key] + ".fluid.size");
        }
    }
    return Done{};
}

Status FluidBinding::step(float dt, std::span<const ForceField> fields)
{
    if (!solver_ || solver_->count() == 0) {
        return Done{};
    }
    moveSolids();
    solver_->setForceFields(fields);
    return solver_->step(dt, solids_);
}

FluidBinding::Keyframe FluidBinding::keyframe() const
{
    return {blocks_, solver_ ? solver_->read() : fluid::ParticleState{}};
}

Status FluidBinding::restore(const Keyframe& keyframe)
{
    blocks_ = keyframe.blocks;
    if (!solver_ && blocks_.empty()) {
        return Done{};
    }
    const Status prepared = prepare();
    return prepared ? solver_->restore(keyframe.particles) : prepared;
}

} // namespace tumble::engine
