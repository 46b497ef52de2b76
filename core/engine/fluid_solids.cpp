#include "core/engine/fluid_solids.h"

#include "core/engine/mount.h"

#include <algorithm>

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

Mat3 without(Vec3 scale, const Mat3& stretch)
{
    return {stretch[0] / scale.x, stretch[1] / scale.y, stretch[2] / scale.z};
}

} // namespace

Result<fluid::Solid> FluidSolids::solidOf(const ShapePart& part, const Context& context)
{
    const scene::Object& object = *part.object;
    const scene::Shape& shape = *object.shape;
    const Mat3& stretch = part.placement.stretch;
    fluid::Solid solid;
    solid.shape = solidShapeOf(shape.type);
    solid.size = shape.size;
    solid.radius = shape.radius;
    solid.length = shape.length;
    solid.stretch = stretch;
    if (solid.shape == fluid::SolidShape::Box) {
        solid.size *= axisLengths(stretch);
        solid.stretch = without(axisLengths(stretch), stretch);
    } else if (solid.shape == fluid::SolidShape::Field) {
        const FieldFrame frame(stretch);
        const Recipe recipe{shape, object.sdf, object.sdf ? 0.0f : frame.spacingWithin(context.spacing), frame.aspect,
                            context.library.assets().loadedModel(modelSourceOf(shape))};
        const Result<std::shared_ptr<const DistanceField>> field = fieldOf(recipe, object.id, frame, context);
        if (!field) {
            return Error{object.id + "." + field.error().message};
        }
        solid.field = *field;
        solid.stretch = without(recipe.aspect, stretch);
    }
    return solid;
}

Result<std::shared_ptr<const DistanceField>> FluidSolids::fieldOf(const Recipe& recipe, const std::string& id,
                                                                  const FieldFrame& frame, const Context& context)
{
    if (const auto found = std::ranges::find(baked_, recipe, &Baked::recipe); found != baked_.end()) {
        return found->field;
    }
    if (const auto found = std::ranges::find(earlier_, recipe, &Baked::recipe); found != earlier_.end()) {
        return baked_.emplace_back(*found).field;
    }
    const Result<assets::BakePtr> bake =
        context.library.field(recipe.shape, recipe.sdf, recipe.spacing, context.jobs, context.baking, recipe.aspect);
    if (!bake) {
        return bake.error();
    }
    const std::string place = id + ".sdf: ";
    for (const std::string& remark : frame.remarksOn(**bake, context.spacing)) {
        context.warnings.push_back(place + remark);
    }
    baked_.push_back({recipe, {*bake, &(*bake)->field}});
    return baked_.back().field;
}

} // namespace tumble::engine
