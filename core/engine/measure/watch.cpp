#include "core/engine/measure/watch.h"

#include "core/scene/spelling.h"

namespace tumble::engine {

std::vector<std::string> Watch::weighed() const
{
    std::set<std::string> ids = forces;
    for (const std::string& path : paths) {
        const std::size_t dot = path.find('.');
        const std::string rest = path.substr(dot + 1);
        const auto isKey = [key = rest.substr(0, rest.find('.'))](const char* word) {
            return scene::sameWord(key, word);
        };
        if (isKey("acceleration") || isKey("fluidForce") || isKey("fluidTorque")) {
            ids.insert(path.substr(0, dot));
        }
    }
    return {ids.begin(), ids.end()};
}

std::vector<std::string> plottedPaths(const scene::Scene& scene)
{
    std::vector<std::string> paths;
    const auto add = [&](const std::string& owner, const std::vector<std::string>& plots) {
        for (const std::string& plot : plots) {
            paths.push_back(std::string(owner).append(".").append(plot));
        }
    };
    for (const std::string& id : scene.probed()) {
        add(id, scene.find(id)->probe->plots);
    }
    add("world", scene.world().plots);
    return paths;
}

Watch watchOf(const scene::Scene& scene)
{
    const std::vector<std::string> plotted = plottedPaths(scene);
    Watch watch{{plotted.begin(), plotted.end()}};
    for (const std::string& id : scene.probed()) {
        const scene::Probe& probe = *scene.find(id)->probe;
        if (probe.trail || probe.strobe) {
            const std::array paths = posePaths(id);
            watch.paths.insert(paths.begin(), paths.end());
        }
        if (probe.forces) {
            watch.forces.insert(id);
        }
    }
    return watch;
}

std::array<std::string, 7> posePaths(const std::string& id)
{
    return {id + ".position.x", id + ".position.y", id + ".position.z", id + ".rotation.x",
            id + ".rotation.y", id + ".rotation.z", id + ".rotation.w"};
}

} // namespace tumble::engine
