#include "tests/physics/lab.h"

#include <algorithm>

namespace tumble::test {

ShapePtr shapeOf(const Geometry& geometry, const Mat3& stretch)
{
    const Result<ShapePtr> shape = makeShape(geometry, stretch);
    if (!shape) {
        qFatal("%s", shape.error().message.c_str());
    }
    return *shape;
}

Mat3 scaling(Vec3 scale)
{
    return {scale.x * kX, scale.y * kY, scale.z * kZ};
}

Mesh terrain(float side, int cells, const std::function<float(float, float)>& height)
{
    TriangleMesh mesh;
    const auto points = static_cast<std::uint32_t>(cells + 1);
    for (std::uint32_t row = 0; row < points; ++row) {
        for (std::uint32_t column = 0; column < points; ++column) {
            const Vec2 place = side * (Vec2(column, row) / static_cast<float>(cells) - 0.5f);
            mesh.vertices.emplace_back(place.x, height ? height(place.x, place.y) : 0.0f, place.y);
            if (const std::uint32_t i = row * points + column; row > 0 && column > 0) {
                mesh.triangles.push_back({i - points - 1, i - 1, i - points});
                mesh.triangles.push_back({i - points, i - 1, i});
            }
        }
    }
    return {std::make_shared<const TriangleMesh>(std::move(mesh))};
}

Mesh boxMesh(Vec3 size)
{
    Hull corners;
    for (int bits = 0; bits < 8; ++bits) {
        corners.points.push_back(size * (Vec3(bits & 1, (bits >> 1) & 1, bits >> 2) - 0.5f));
    }
    return {std::make_shared<const TriangleMesh>(hullSurface(*shapeOf(corners)))};
}

std::vector<ShapePtr> convexShapes(float size)
{
    Dice dice(7);
    Hull rock;
    Hull boulder;
    std::generate_n(std::back_inserter(rock.points), 12, [&] { return 0.6f * dice.direction(); });
    std::generate_n(std::back_inserter(boulder.points), 60, [&] { return Vec3(0.6f, 0.3f, 0.5f) * dice.direction(); });
    const Mat3 even(size);
    return {shapeOf(Sphere{0.5f}, even),
            shapeOf(Capsule{0.25f, 0.6f}, even),
            shapeOf(Box{{1.0f, 0.5f, 0.7f}}, even),
            shapeOf(Cylinder{0.4f, 0.7f}, even),
            shapeOf(Cone{0.5f, 0.8f}, even),
            shapeOf(Sphere{0.5f}, scaling(size * Vec3(-1.2f, 0.6f, 0.9f))),
            shapeOf(rock, even),
            shapeOf(boulder, even)};
}

BodyId Lab::add(const ShapePtr& shape, const Pose& pose, const BodySettings& settings, Vec3 velocity, Vec3 spin)
{
    return world.addBody({pose, velocity, spin, settings, {{.shape = shape, .material = material}}});
}

BodyId Lab::add(const Geometry& geometry, const Pose& pose, const BodySettings& settings, Vec3 velocity, Vec3 spin)
{
    return add(shapeOf(geometry), pose, settings, velocity, spin);
}

JointDef Lab::placed(JointDef def, const Pose& frame) const
{
    def.frameA = world.state(def.a).pose.inverse() * frame;
    def.frameB = world.state(def.b).pose.inverse() * frame;
    return def;
}

void Lab::run(float seconds, const std::function<void()>& afterEachStep)
{
    for (long i = 0; i < std::lround(seconds / kStep); ++i) {
        world.step(kStep, jobs);
        events.insert(events.end(), world.events().begin(), world.events().end());
        if (afterEachStep) {
            afterEachStep();
        }
    }
}

double Lab::period(float seconds, const std::function<float()>& quantity)
{
    std::vector<double> crossings;
    double steps = 0.0;
    float before = quantity();
    run(seconds, [&] {
        const float now = quantity();
        if (before < 0.0f && now >= 0.0f) {
            crossings.push_back(kStep * (steps + before / (before - now)));
        }
        before = now;
        steps += 1.0;
    });
    return crossings.size() < 2 ? 0.0
                                : (crossings.back() - crossings.front()) / static_cast<double>(crossings.size() - 1);
}

int Lab::count(Event::Kind kind) const
{
    return static_cast<int>(
        std::count_if(events.begin(), events.end(), [kind](const Event& e) { return e.kind == kind; }));
}

} // namespace tumble::test
