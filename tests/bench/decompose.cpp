// bench_decompose mesh MODEL MESH        writes a model's triangles as text, which both sides then read
// bench_decompose tumble MESH HULLS N    decomposes into at most N hulls on one thread, and writes each one's corners
// bench_decompose score MESH HULLS       measures the hulls of either side against the mesh
// The last two report as JSON.

#include "core/assets/decomposition.h"
#include "core/assets/model.h"
#include "core/assets/quick_hull.h"
#include "tests/bench/cpu_time.h"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <sstream>

namespace tumble::bench {
namespace {

constexpr int kRays = 400; // along each side of the bounds

bool writeMesh(const std::string& model, const std::string& name)
{
    const Result<assets::Model> loaded = assets::loadModel({model});
    if (!loaded) {
        std::cerr << "error: " << loaded.error().message << '\n';
        return false;
    }
    std::ofstream file(name);
    file.precision(9);
    for (const Vec3& vertex : loaded->mesh->vertices) {
        file << "v " << vertex.x << ' ' << vertex.y << ' ' << vertex.z << '\n';
    }
    for (const auto& [a, b, c] : loaded->mesh->triangles) {
        file << "f " << a << ' ' << b << ' ' << c << '\n';
    }
    return file.flush().good();
}

TriangleMesh readMesh(const std::string& name)
{
    TriangleMesh mesh;
    std::ifstream file(name);
    for (char kind = 0; file >> kind;) {
        if (kind == 'v') {
            Vec3& vertex = mesh.vertices.emplace_back();
            file >> vertex.x >> vertex.y >> vertex.z;
        } else {
            auto& [a, b, c] = mesh.triangles.emplace_back();
            file >> a >> b >> c;
        }
    }
    return mesh;
}

bool writeHulls(const TriangleMesh& mesh, const std::string& name, int most)
{
    Jobs jobs(1);
    Result<assets::Decomposition> made = Error{};
    const double milliseconds = cpuMilliseconds([&] { made = assets::decompose(mesh, {.maxHulls = most}, jobs); });
    if (!made) {
        std::cerr << "error: " << made.error().message << '\n';
        return false;
    }
    std::ofstream file(name);
    file.precision(9);
    for (const TriangleMesh& hull : made->hulls) {
        for (const Vec3& vertex : hull.vertices) {
            file << vertex.x << ' ' << vertex.y << ' ' << vertex.z << ' ';
        }
        file << '\n';
    }
    std::cout << R"({"seconds": )" << milliseconds / 1000.0 << R"(, "gap": )" << made->gap << "}\n";
    return file.flush().good();
}

/// Where a ray along Z passes a face of the mesh (0) or of a hull (1).
struct Passage {
    double z;
    std::size_t kind;
    int inward;
};

void addPassages(const TriangleMesh& mesh, std::size_t kind, const Aabb& bounds,
                 std::vector<std::vector<Passage>>& rays)
{
    const auto place = [&](std::uint32_t vertex) { // in rays, and off any round number
        const glm::dvec3 at = glm::dvec3(mesh.vertices[vertex] - bounds.min) / glm::dvec3(bounds.size());
        return glm::dvec3(at.x * kRays - 0.4871, at.y * kRays - 0.5213, at.z);
    };
    for (const auto& [first, second, third] : mesh.triangles) {
        const glm::dvec3 a = place(first);
        const glm::dvec3 b = place(second);
        const glm::dvec3 c = place(third);
        const glm::ivec3 low = glm::max(glm::ivec3(glm::ceil(glm::min(a, glm::min(b, c)))), 0);
        const glm::ivec3 high = glm::min(glm::ivec3(glm::floor(glm::max(a, glm::max(b, c)))), kRays - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const auto side = [&](glm::dvec3 p, glm::dvec3 q) {
                    return (p.x - x) * (q.y - y) - (p.y - y) * (q.x - x);
                };
                const glm::dvec3 weights(side(b, c), side(c, a), side(a, b));
                const double area = weights.x + weights.y + weights.z;
                if (glm::all(glm::greaterThan(weights * area, glm::dvec3(0.0)))) {
                    const double z = glm::dot(weights, glm::dvec3(a.z, b.z, c.z)) / area;
                    rays[y * kRays + x].push_back({z, kind, area < 0.0 ? 1 : -1});
                }
            }
        }
    }
}

/// Volumes are summed along rays, as shares of the mesh's. Where hulls overlap, they count once.
bool score(const TriangleMesh& mesh, const std::string& name)
{
    const Aabb bounds = mesh.bounds().expanded(0.03f * glm::length(mesh.bounds().size()));
    std::vector<std::vector<Passage>> rays(std::size_t{kRays} * kRays);
    addPassages(mesh, 0, bounds, rays);
    std::size_t hulls = 0;
    std::size_t corners = 0;
    std::ifstream file(name);
    for (std::string line; std::getline(file, line); ++hulls) {
        std::vector<Vec3> points;
        std::istringstream numbers(line);
        for (Vec3 point; numbers >> point.x >> point.y >> point.z;) {
            points.push_back(point);
        }
        addPassages(assets::quickHull(points, 0.0f, 0.0f).surface, 1, bounds, rays);
        corners += points.size();
    }
    double solid = 0.0;
    double added = 0.0;
    double missed = 0.0;
    for (std::vector<Passage>& ray : rays) {
        std::ranges::sort(ray, {}, &Passage::z);
        std::array<int, 2> depths{};
        for (std::size_t i = 0; i + 1 < ray.size(); ++i) {
            depths.at(ray[i].kind) += ray[i].inward;
            const double length = ray[i + 1].z - ray[i].z;
            solid += depths[0] > 0 ? length : 0.0;
            added += depths[0] <= 0 && depths[1] > 0 ? length : 0.0;
            missed += depths[0] > 0 && depths[1] <= 0 ? length : 0.0;
        }
    }
    std::cout << R"({"hulls": )" << hulls << R"(, "corners": )" << corners << R"(, "added": )" << added / solid
              << R"(, "missed": )" << missed / solid << "}\n";
    return hulls > 0;
}

} // namespace
} // namespace tumble::bench

int main(int argc, char** argv)
{
    using namespace tumble::bench;
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() == 3 && words[0] == "mesh") {
        return writeMesh(words[1], words[2]) ? 0 : 1;
    }
    if (words.size() == 4 && words[0] == "tumble") {
        return writeHulls(readMesh(words[1]), words[2], std::stoi(words[3])) ? 0 : 1;
    }
    if (words.size() == 3 && words[0] == "score") {
        return score(readMesh(words[1]), words[2]) ? 0 : 1;
    }
    std::cerr << "usage: bench_decompose mesh MODEL MESH | tumble MESH HULLS N | score MESH HULLS\n";
    return 2;
}
