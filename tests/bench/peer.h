#pragma once

#include "core/base/triangle_mesh.h"

#include <functional>
#include <optional>
#include <string>

/// What the programs that run a benchmark scene on another engine have in common.
namespace tumble::bench {

inline constexpr float kFriction = 0.6f;

inline constexpr float kStep = 1.0f / 60.0f;

struct Solid {
    std::string id;
    std::string type; // sphere, box, capsule, hull or mesh
    Pose pose;
    bool dynamic = false;
    float mass = 0.0f; // kg
    float radius = 0.0f;
    float length = 0.0f;
    Vec3 size{0.0f};
    TriangleMesh mesh; // a hull has only vertices
};

struct BallJoint {
    int a = 0;
    int b = -1; // the world
    Vec3 position{0.0f};
};

/// A level rectangle.
struct Cloth {
    Vec3 center{0.0f};
    Vec2 size{0.0f};
    glm::uvec2 resolution{0};
    float mass = 0.0f; // kg
};

/// A flat scene, as the benchmark generator writes them.
struct Job {
    std::vector<Solid> solids;
    std::vector<BallJoint> joints;
    int steps = 0;
    int threads = 1;
    std::optional<Cloth> cloth{};
    int iterations = 0; // of the cloth's solver
};

/// From the arguments SCENE STEPS THREADS ITERATIONS.
Job readJob(int argc, char** argv);

/// Times the steps, and prints a report in the form of `tumble run --json`. `poseOf` takes the index of a solid.
void runJob(const Job& job, const std::function<void()>& step, const std::function<Pose(int)>& poseOf,
            const std::function<float()>& deepestContact, const std::function<std::vector<Vec3>()>& clothPoints = {});

} // namespace tumble::bench
