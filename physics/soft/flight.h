#pragma once

#include "physics/soft/soft_body.h"
#include "physics/soft/soft_world.h"

namespace tumble::physics {

/// What moves the points of one cloth or rope through a step, apart from threads, pins and contacts: gravity, fields,
/// and the air around and inside it.
class Flight {
public:
    Flight(SoftBody& soft, Vec3 gravity, const Surroundings& surroundings, float h, Jobs& jobs);

    /// Gives each point the inertia that it needs, and the substep's outside forces. Added inertia starts out at
    /// `frame`.
    void kick(Vec3 frame, Jobs& jobs);
    /// Comes after the threads, which have by then undone the last substep's swelling.
    void inflate();
    void drift(Jobs& jobs);

private:
    /// The force at a velocity v is `force` + `rubbing` × u + `facing` × (`normal` · u), where u = `wind` − v.
    struct Exposure {
        Vec3 force{0.0f};
        float rubbing = 0.0f;
        Vec3 wind{0.0f};
        float inertia = 0.0f;
        Vec3 normal{0.0f};
        float mass = 0.0f;
        Vec3 facing{0.0f};
    };

    void measureSurface();
    void expose(std::size_t point, Vec3 gravity, const Surroundings& surroundings, bool closed);

    SoftBody& soft_;
    float h_;
    std::vector<Exposure> exposures_;
    std::vector<Vec3> gradients_;
};

} // namespace tumble::physics
