// Prints the time that each spatial structure takes to find the same pairs, as a Markdown table.

#include "physics/collision/box_index.h"
#include "tests/bench/cpu_time.h"

#include <cstdio>
#include <random>

using namespace tumble;
using namespace tumble::physics;

namespace {

using Items = std::vector<BoxTree::Item>;
using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

// Each structure has `build(items)` and `overlapping(box, found)`.

struct Hash : SpatialHash {
    void build(const Items& items)
    {
        Vec3 largest(1e-6f);
        for (const BoxTree::Item& item : items) {
            largest = glm::max(largest, item.box.size());
        }
        SpatialHash::build(items, 1.001f * largestOf(largest));
    }
};

struct Tree : BoxTree {
    void build(const Items& items)
    {
        *this = {};
        for (const Item& item : items) {
            add(item.box, item.id);
        }
        BoxTree::build();
    }
};

struct Scene {
    const char* name = "";
    Items movers;
    Items level;
};

struct Outcome {
    double milliseconds = 0.0;
    Pairs pairs;
};

/// The best of several steps. The level is built once, outside the time; the movers are filed afresh in each.
template <class ForMovers, class ForLevel = ForMovers>
Outcome measure(const Scene& scene)
{
    ForLevel level;
    level.build(scene.level);
    ForMovers movers;
    Outcome outcome{kInfinity, {}};
    const auto step = [&] {
        outcome.pairs.clear();
        movers.build(scene.movers);
        for (const BoxTree::Item& item : scene.movers) {
            const auto found = [&](std::uint32_t other) {
                if (other > item.id) {
                    outcome.pairs.emplace_back(item.id, other);
                }
            };
            movers.overlapping(item.box, found);
            level.overlapping(item.box, found);
        }
    };
    for (double spent = 0.0; spent < 400.0;) {
        const double taken = bench::cpuMilliseconds(step);
        outcome.milliseconds = std::min(outcome.milliseconds, taken);
        spent += taken;
    }
    std::sort(outcome.pairs.begin(), outcome.pairs.end());
    return outcome;
}

class Builder {
public:
    float between(float low, float high)
    {
        return low + (high - low) * static_cast<float>(random_() >> 8) / 16777216.0f;
    }
    Vec3 within(Vec3 size) { return size * Vec3{between(0, 1), between(0, 1), between(0, 1)}; }
    void add(Items& items, Vec3 center, Vec3 size)
    {
        items.push_back({{center - 0.5f * size, center + 0.5f * size}, next_++});
    }

private:
    std::mt19937 random_{1};
    std::uint32_t next_ = 0;
};

Scene equalSpheres(const char* name, int columns, int rows)
{
    Builder builder;
    Scene scene{name, {}, {}};
    for (int i = 0; i < 16 * columns * rows; ++i) {
        const glm::ivec3 cell(i % columns, i / (columns * rows), i / columns % rows);
        builder.add(scene.movers, Vec3(cell) + builder.within(Vec3(0.4f)), Vec3(1.14f));
    }
    return scene;
}

Scene mixedSizes(const char* name, float room, const std::function<float(float)>& widthAtShare)
{
    Builder builder;
    Scene scene{name, {}, {}};
    for (int i = 0; i < 10000; ++i) {
        const float width = widthAtShare(builder.between(0, 1));
        builder.add(scene.movers, builder.within(Vec3(room)), Vec3(width));
    }
    return scene;
}

/// Long boxes side by side, which a plain loose octree would all keep at its root.
Scene planks()
{
    Builder builder;
    Scene scene{"5,000 planks 30 m long, and a body far below", {}, {}};
    for (int i = 0; i < 5000; ++i) {
        builder.add(scene.movers, builder.within({1, 20, 20}), {30.0f, 0.1f, 0.4f});
    }
    builder.add(scene.movers, {0.0f, -1e7f, 0.0f}, Vec3(20.0f));
    return scene;
}

Scene level()
{
    Builder builder;
    Scene scene{"2,000 movers in a level of 50,000 pieces", {}, {}};
    for (int i = 0; i < 2000; ++i) {
        builder.add(scene.movers, builder.within({200, 10, 200}), Vec3(0.5f) + builder.within(Vec3(0.7f)));
    }
    for (int i = 0; i < 50000; ++i) {
        const Vec3 size = i % 100 == 0 ? Vec3(40, 0.5f, 40) : (i % 10 == 0 ? Vec3(10, 4, 0.3f) : Vec3(1.5f));
        builder.add(scene.level, builder.within({500, 20, 500}), size);
    }
    return scene;
}

} // namespace

int main()
{
    const std::array scenes{
        equalSpheres("10,000 equal spheres", 25, 25),
        equalSpheres("100,000 equal spheres", 50, 125),
        mixedSizes("10,000 of 1 m, and a few of 30 m", 30, [](float share) { return share < 0.001f ? 30.0f : 1.0f; }),
        mixedSizes("10,000 of 0.2 to 20 m", 20, [](float share) { return 0.2f / std::sqrt(std::max(share, 1e-4f)); }),
        mixedSizes("6,000 of 0.02 m among 4,000 of 1 m", 20, [](float share) { return share < 0.6f ? 0.02f : 1.0f; }),
        planks(),
        level(),
    };
    std::printf("| scene | pairs | hash | octree | BVH | Tumble |\n|---|--:|--:|--:|--:|--:|\n");
    for (const Scene& scene : scenes) {
        const std::array outcomes{measure<Hash>(scene), measure<LooseOctree>(scene), measure<Tree>(scene),
                                  measure<BoxIndex, LooseOctree>(scene)};
        std::printf("| %s | %zu |", scene.name, outcomes[0].pairs.size());
        for (const Outcome& outcome : outcomes) {
            if (outcome.pairs != outcomes[0].pairs) {
                std::fprintf(stderr, "\nerror: the structures found different pairs\n");
                return 1;
            }
            std::printf(" %.1f |", outcome.milliseconds);
        }
        std::printf("\n");
    }
}
