#pragma once

#include "physics/soft/soft_world.h"
#include "tests/physics/lab.h"

namespace tumble::test {

/// A Lab with cloth and rope, in still air.
struct SoftLab {
    Lab rigid;
    SoftWorld softs;
    Surroundings surroundings;
    float step = kStep;
    int failures = 0;

    explicit SoftLab(float gravity = kGravity) : rigid(gravity) {}

    static SoftDef cloth(const Pose& pose, float side, unsigned points, const SoftSettings& settings = {})
    {
        SoftDef def{wovenRectangle(Vec2(side), glm::uvec2(points)), settings};
        for (Vec3& point : def.layout.points) {
            point = pose.toWorld(point);
        }
        return def;
    }

    static SoftDef rope(const std::vector<Vec3>& path, unsigned segments, float mass, float length = 0.0f)
    {
        return {laidRope(path, segments, length, -kY),
                {.mass = mass, .radius = 0.01f, .length = length, .stiffness = 2e6f, .bending = 0.001f}};
    }

    void pin(SoftDef& def, std::size_t point, BodyId body = {}) const
    {
        def.pins.push_back(
            {static_cast<std::uint32_t>(point), body, rigid[body].pose.toLocal(def.layout.points[point])});
    }

    SoftId tie(SoftDef def, BodyId first, BodyId last)
    {
        pin(def, 0, first);
        pin(def, def.layout.points.size() - 1, last);
        return softs.add(def);
    }

    void blow(Vec3 wind)
    {
        surroundings.at = [wind](Vec3, Vec3) { return Ambient{.wind = wind}; };
    }

    void run(float seconds, const std::function<void()>& afterEachStep = {})
    {
        for (long i = std::lround(seconds / step); i > 0; --i) {
            failures += static_cast<int>(softs.step(rigid.world, surroundings, step, rigid.jobs).size());
            rigid.world.step(step, rigid.jobs);
            if (afterEachStep) {
                afterEachStep();
            }
        }
    }

    Aabb bounds(SoftId soft) const { return TriangleMesh{softs.state(soft).positions, {}}.bounds(); }

    float topSpeed(SoftId soft) const
    {
        float most = 0.0f;
        for (const Vec3 velocity : softs.state(soft).velocities) {
            most = std::max(most, glm::length(velocity));
        }
        return most;
    }

    double energy() const
    {
        const Energy own = softs.energy(rigid.world.settings().gravity);
        return rigid.energy() + own.kinetic + own.potential;
    }
};

} // namespace tumble::test
