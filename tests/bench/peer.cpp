#include "tests/bench/peer.h"

#include "core/assets/model.h"

#include <nlohmann/json.hpp>

#include <chrono>
#include <fstream>
#include <iostream>
#include <map>

namespace tumble::bench {
namespace {

using Json = nlohmann::json;

Vec3 vectorOf(const Json& numbers)
{
    return {numbers.at(0).get<float>(), numbers.at(1).get<float>(), numbers.at(2).get<float>()};
}

Solid solidOf(const Json& object, const std::filesystem::path& folder)
{
    const Json& shape = object.at("shape");
    const Json turn = object.value("rotation", Json{0, 0, 0, 1});
    Solid solid;
    solid.id = object.at("id");
    solid.type = shape.at("type");
    solid.pose = {vectorOf(object.at("position")), Quat(turn.at(3).get<float>(), vectorOf(turn))};
    solid.dynamic = object.contains("body");
    solid.mass = object.value("body", Json::object()).value("mass", 0.0f);
    solid.radius = shape.value("radius", 0.0f);
    solid.length = shape.value("length", 0.0f);
    solid.size = vectorOf(shape.value("size", Json{0, 0, 0}));
    for (const Json& point : shape.value("points", Json::array())) {
        solid.mesh.vertices.push_back(vectorOf(point));
    }
    if (shape.contains("file")) {
        const Result<assets::Model> model = assets::loadModel({folder / shape.at("file").get<std::string>()});
        if (!model) {
            throw std::runtime_error(model.error().message);
        }
        solid.mesh = *model->mesh;
    }
    return solid;
}

} // namespace

Job readJob(int argc, char** argv)
{
    if (argc != 5) {
        throw std::invalid_argument("the arguments are SCENE STEPS THREADS ITERATIONS");
    }
    Job job{{}, {}, std::stoi(argv[2]), std::stoi(argv[3]), {}, std::stoi(argv[4])};
    std::map<std::string, int> indexOf{{"", -1}};
    const Json scene = Json::parse(std::ifstream(argv[1]));
    for (const Json& object : scene.at("objects")) {
        if (object.contains("shape")) {
            indexOf[object.at("id")] = static_cast<int>(job.solids.size());
            job.solids.push_back(solidOf(object, std::filesystem::path(argv[1]).parent_path()));
        } else if (object.contains("joint")) {
            const Json& joint = object.at("joint");
            job.joints.push_back(
                {indexOf.at(joint.at("a")), indexOf.at(joint.value("b", "")), vectorOf(object.at("position"))});
        } else if (object.contains("cloth")) {
            const Json& cloth = object.at("cloth");
            job.cloth = {vectorOf(object.at("position")),
                         {cloth.at("size").at(0).get<float>(), cloth.at("size").at(1).get<float>()},
                         {cloth.at("resolution").at(0).get<unsigned>(), cloth.at("resolution").at(1).get<unsigned>()},
                         cloth.at("mass")};
        }
    }
    return job;
}

void runJob(const Job& job, const std::function<void()>& step, const std::function<Pose(int)>& poseOf,
            const std::function<float()>& deepestContact, const std::function<std::vector<Vec3>()>& clothPoints)
{
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < job.steps; ++i) {
        step();
    }
    const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
    Json report;
    for (int i = 0; i < static_cast<int>(job.solids.size()); ++i) {
        const auto [p, q] = poseOf(i);
        report["objects"][job.solids[i].id] = {{"position", {p.x, p.y, p.z}}, {"rotation", {q.x, q.y, q.z, q.w}}};
    }
    for (const Vec3 point : job.cloth&& clothPoints ? clothPoints() : std::vector<Vec3>()) {
        report["points"].push_back({point.x, point.y, point.z});
    }
    report["world"] = {{"msPerStep", elapsed.count() / job.steps}, {"maxPenetration", deepestContact()}};
    std::cout << report << '\n' << std::flush;
}

} // namespace tumble::bench
