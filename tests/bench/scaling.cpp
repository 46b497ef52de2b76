// Prints how time, memory and allocations grow with the number of bodies, as a Markdown table.

#include "physics/world.h"
#include "tests/bench/cpu_time.h"
#include "tests/bench/heap_bytes.h"
#include "tests/support/allocations.h"

#include <cstdio>
#include <random>

using namespace tumble;
using namespace tumble::physics;

namespace {

constexpr int kLayers = 16;
constexpr int kFallSteps = 90;
constexpr int kSteadySteps = 20;

void addWall(World& world, Vec3 center, Vec3 size)
{
    world.addBody({.pose = {center}, .settings = {.type = BodyType::Static}, .colliders = {{*makeShape(Box{size})}}});
}

/// Solids 1 m across on a lattice in a bin. With jitter they tumble into a pile; without, they stand in columns.
World pile(const Geometry& solid, int columns, int rows, float jitter, bool sleep)
{
    World world({.sleep = sleep});
    const float pitch = 1.0f + 2.0f * jitter;
    const Vec3 room = pitch * Vec3(columns, kLayers, rows);
    addWall(world, {0.5f * room.x, -0.5f, 0.5f * room.z}, {room.x + 2.0f, 1.0f, room.z + 2.0f});
    for (const float side : {-1.0f, 1.0f}) {
        addWall(world, 0.5f * (room + Vec3(side * (room.x + 1.0f), 0.0f, 0.0f)), {1.0f, room.y, room.z});
        addWall(world, 0.5f * (room + Vec3(0.0f, 0.0f, side * (room.z + 1.0f))), {room.x, room.y, 1.0f});
    }
    const ShapePtr shape = *makeShape(solid);
    std::mt19937 random(1);
    const auto offset = [&] { return jitter * (static_cast<float>(random() % 2001) / 1000.0f - 1.0f); };
    for (int i = 0; i < columns * rows * kLayers; ++i) {
        const glm::ivec3 cell(i % columns, i / (columns * rows), i / columns % rows);
        const Vec3 position = pitch * (Vec3(cell) + 0.5f) + Vec3{offset(), 0.0f, offset()};
        world.addBody({.pose = {position}, .colliders = {{shape}}});
    }
    return world;
}

double msPerStep(World& world, int steps, Jobs& jobs)
{
    const auto run = [&] {
        for (int i = 0; i < steps; ++i) {
            world.step(1.0f / 60.0f, jobs);
        }
    };
    return bench::cpuMilliseconds(run) / steps;
}

struct Cost {
    double milliseconds = 0.0;
    double bytes = 0.0;
};

Cost costOfPile(int columns, int rows)
{
    Jobs jobs(1);
    const double before = bench::heapBytes();
    World world = pile(Sphere{}, columns, rows, 0.1f, false);
    const double milliseconds = msPerStep(world, kFallSteps, jobs);
    const Cost cost{milliseconds, bench::heapBytes() - before};
    const int count = columns * rows * kLayers;
    std::printf("| %d spheres, ms per step | %.1f | |\n", count, cost.milliseconds);
    const double beforeCopy = bench::heapBytes();
    const World keyframe = world;
    std::printf("| %d spheres, bytes of state per body with its %.1f contacts | %.0f | at most 2048 |\n", count,
                static_cast<double>(keyframe.statistics().contacts) / count, (bench::heapBytes() - beforeCopy) / count);
    std::printf("| the same with the step's working memory | %.0f | |\n", cost.bytes / count);
    return cost;
}

void printAllocations(int threads)
{
    Jobs jobs(threads);
    World world = pile(Sphere{}, 25, 25, 0.0f, false);
    msPerStep(world, kSteadySteps, jobs);
    const std::size_t before = test::allocationCount();
    msPerStep(world, kSteadySteps, jobs);
    std::printf("| allocations in %d steady steps, %s | %zu | 0 |\n", kSteadySteps,
                threads == 1 ? "one thread" : "two threads", test::allocationCount() - before);
}

void printSleep()
{
    Jobs jobs(1);
    World world = pile(Box{{0.9f, 1.0f, 0.9f}}, 25, 25, 0.0f, true);
    msPerStep(world, 2, jobs);
    const double awake = msPerStep(world, 5, jobs);
    for (int i = 0; i < 300 && world.statistics().awakeBodies > 0; ++i) {
        msPerStep(world, 1, jobs);
    }
    std::printf("| a sleeping pile's step ÷ a waking one's (%d still awake) | %.2f%% | under 2%% |\n",
                world.statistics().awakeBodies, 100.0 * msPerStep(world, kSteadySteps, jobs) / awake);
    world.addBody({.pose = {{-10.0f, 0.0f, 0.0f}}, .velocity = {0, 20, 0}, .colliders = {{*makeShape(Sphere{})}}});
    msPerStep(world, 2, jobs);
    std::printf("| the same, with one body in flight beside it | %.2f%% | |\n",
                100.0 * msPerStep(world, kSteadySteps, jobs) / awake);
}

} // namespace

int main()
{
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    std::printf("| figure | measured | target |\n|---|---|---|\n");
    printAllocations(1);
    printAllocations(2);
    printSleep();
    const Cost small = costOfPile(25, 25);
    const Cost large = costOfPile(50, 125);
    std::printf("| ten times the bodies: time | %.1f times | at most 13 |\n", large.milliseconds / small.milliseconds);
    std::printf("| ten times the bodies: memory | %.1f times | at most 11 |\n", large.bytes / small.bytes);
}
