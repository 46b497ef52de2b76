#include "core/engine/stand_in_drawing.h"

#include <glm/gtc/matrix_transform.hpp>

namespace tumble::engine {
namespace {

/// Hues a golden angle apart never repeat, and those of close numbers differ most.
Vec3 hullColor(std::size_t number)
{
    const float hue = 0.58f + static_cast<float>(number) / std::numbers::phi_v<float>;
    const Vec3 pure =
        glm::clamp(glm::abs(6.0f * glm::fract(hue + Vec3(3.0f, 2.0f, 1.0f) / 3.0f) - 3.0f) - 1.0f, 0.0f, 1.0f);
    return 0.95f * glm::mix(Vec3(1.0f), pure, number % 2 == 0 ? 0.7f : 0.5f);
}

void addHull(StandInLook& look, const TriangleMesh& hull)
{
    look.pieces.push_back({.mesh = render::flatShadedMesh(hull), .color = hullColor(look.pieces.size())});
    const Outline edges = meshOutline(hull);
    look.outline.insert(look.outline.end(), edges.begin(), edges.end());
}

StandInLook lookOf(const FittedShape& fitted)
{
    const scene::Shape& shape = fitted.shape;
    Vec3 scale(shape.radius);
    render::MeshPtr mesh;
    if (shape.type == scene::ShapeType::Box) {
        mesh = render::boxMesh();
        scale = shape.size;
    } else if (shape.type == scene::ShapeType::Cylinder) {
        mesh = render::cylinderMesh();
        scale.y = shape.length;
    } else {
        mesh = shape.length > 0.0f ? render::capsuleMesh(shape.length / shape.radius) : render::sphereMesh();
    }
    StandInLook look{{{.mesh = mesh, .transform = glm::scale(fitted.pose.matrix(), scale), .color = hullColor(0)}},
                     primitiveOutline(shape)};
    for (Vec3& point : look.outline) {
        point = fitted.pose.toWorld(point);
    }
    return look;
}

} // namespace

StandInLook standInLookOf(const scene::Shape& shape, bool dynamic, ShapeLibrary& library)
{
    StandInLook look;
    const Result<assets::ModelPtr> model = shape.type == scene::ShapeType::Mesh ? library.model(shape) : Error{};
    if (!model) {
        return look;
    }
    if (isDecomposed(shape, dynamic)) {
        if (const Result<assets::DecompositionPtr> decomposition = library.hulls(shape)) {
            for (const TriangleMesh& hull : (*decomposition)->hulls) {
                addHull(look, hull);
            }
        }
    } else if (shape.collider == scene::MeshCollider::Hull) {
        if (const Result<physics::ShapePtr> hull = library.collider(shape, Mat3(1.0f), dynamic)) {
            addHull(look, physics::hullSurface(**hull));
        }
    } else if (const std::optional<FittedShape> fitted = fittedShapeOf(*(*model)->mesh, shape.collider)) {
        look = lookOf(*fitted);
    }
    return look;
}

} // namespace tumble::engine
