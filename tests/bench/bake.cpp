// One bake for scripts/bench, reported as JSON.
//   bench_bake exact MODEL RESOLUTION FILE                  writes the exact distances that the others are held against
//   bench_bake ENGINE MODEL RESOLUTION FILE THREADS         tumble, openvdb, or openvdb-narrow

#include "core/assets/bake.h"
#include "core/assets/model.h"
#include "core/base/file.h"
#include "tests/assets/exact_field.h"
#include "tests/bench/openvdb.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <fstream>
#include <iostream>

namespace tumble::bench {
namespace {

constexpr float kNarrowBand = 3.0f; // voxels; OpenVDB's default

struct Timed {
    std::vector<float> values;
    double seconds = 0.0;
};

template <class T>
T orExit(Result<T> result)
{
    if (!result) {
        std::cerr << "error: " << result.error().message << '\n';
        std::exit(1);
    }
    return std::move(*result);
}

Timed withTumble(const TriangleMesh& mesh, int resolution, int threads)
{
    Jobs jobs(threads);
    const auto begun = std::chrono::steady_clock::now();
    assets::Bake baked = orExit(assets::bake(mesh, {resolution}, jobs));
    return {std::move(baked.field.values),
            std::chrono::duration<double>(std::chrono::steady_clock::now() - begun).count()};
}

/// `band` is how far it must reach, inside and outside, in voxels.
Result<Timed> withOpenVdb([[maybe_unused]] const TriangleMesh& mesh, [[maybe_unused]] const DistanceField& grid,
                          [[maybe_unused]] Vec2 band, [[maybe_unused]] int threads)
{
#ifdef TUMBLE_HAS_OPENVDB
    OpenVdbJob job{{}, mesh.triangles, {grid.size.x, grid.size.y, grid.size.z}, band.y, band.x, threads};
    for (const Vec3& vertex : mesh.vertices) {
        const Vec3 place = (vertex - grid.origin) / grid.voxel;
        job.vertices.push_back({place.x, place.y, place.z});
    }
    OpenVdbField field = bakeWithOpenVdb(job);
    for (float& value : field.values) {
        value *= grid.voxel;
    }
    return Timed{std::move(field.values), field.seconds};
#else
    return Error{"OpenVDB was not found when this was configured"};
#endif
}

double peakMegabytes()
{
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    double kilobytes = 0.0;
    status >> kilobytes;
    return kilobytes / 1024.0;
}

/// Over the voxels within `reach` voxels of the surface.
void report(const Timed& timed, const std::vector<float>& exact, float voxel, float reach)
{
    double worst = 0.0;
    double sum = 0.0;
    std::size_t voxels = 0;
    std::size_t wrongSigns = 0;
    for (std::size_t i = 0; i < exact.size(); ++i) {
        if (std::abs(exact[i]) < reach * voxel) {
            const double error = std::abs(timed.values[i] - exact[i]) / voxel;
            worst = std::max(worst, error);
            sum += error;
            ++voxels;
            wrongSigns += timed.values[i] * exact[i] < 0.0f && std::abs(exact[i]) > 0.01f * voxel ? 1 : 0;
        }
    }
    std::cout << R"({"seconds": )" << timed.seconds << R"(, "megabytes": )" << peakMegabytes() << R"(, "voxels": )"
              << voxels << R"(, "worst": )" << worst << R"(, "mean": )" << sum / static_cast<double>(voxels)
              << R"(, "wrongSigns": )" << wrongSigns << "}\n";
}

Status run(const std::vector<std::string>& words)
{
    const int resolution = words.size() >= 4 ? std::stoi(words[2]) : 0;
    if (resolution < assets::kMinResolution || resolution > assets::kMaxResolution ||
        words.size() != (words[0] == "exact" ? 4 : 5)) {
        return Error{"usage: bench_bake ENGINE MODEL RESOLUTION FILE [THREADS], with a resolution from 8 to 512"};
    }
    const auto mesh = orExit(assets::loadModel({words[1]})).mesh;
    const DistanceField grid = assets::gridFor(mesh->bounds(), resolution);
    std::vector<float> exact(grid.index(0, 0, grid.size.z));
    const std::size_t bytes = exact.size() * sizeof(float);
    if (words[0] == "exact") {
        exact = test::exactDistances(*mesh, grid);
        return writeFileAtomically(words[3], {reinterpret_cast<const char*>(exact.data()), bytes});
    }
    const std::string stored = orExit(readFile(words[3], bytes));
    std::memcpy(exact.data(), stored.data(), stored.size());

    const int threads = std::stoi(words[4]);
    if (words[0] == "tumble") {
        report(withTumble(*mesh, resolution, threads), exact, grid.voxel, kInfinity);
    } else if (words[0] == "openvdb") {
        // The narrowest bands that fill the box.
        const auto [deepest, farthest] = std::minmax_element(exact.begin(), exact.end());
        const Vec2 band = glm::max(glm::ceil(Vec2(-*deepest, *farthest) / grid.voxel), kNarrowBand);
        report(orExit(withOpenVdb(*mesh, grid, band, threads)), exact, grid.voxel, kInfinity);
    } else {
        report(orExit(withOpenVdb(*mesh, grid, Vec2(kNarrowBand), threads)), exact, grid.voxel, kNarrowBand);
    }
    return Done{};
}

} // namespace
} // namespace tumble::bench

int main(int argc, char** argv)
{
    tumble::bench::orExit(tumble::bench::run({argv + 1, argv + argc}));
}
