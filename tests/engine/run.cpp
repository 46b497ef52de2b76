#include "tests/engine/run.h"

#include "core/engine/report.h"
#include "core/scene/property_path.h"
#include "core/scene/scene_file.h"

#include <QtGlobal>

#include <cstdlib>

namespace tumble::test {

void giveUp(const Error& error)
{
    qCritical("%s", error.message.c_str());
    std::exit(EXIT_FAILURE);
}

scene::Document documentOf(const std::string& objects, const std::string& world, const std::filesystem::path& folder)
{
    const std::string text =
        R"({"format": "tumble-scene", "version": 1, "world": {)" + world + R"(}, "objects": [)" + objects + "]}";
    return must(scene::parseScene(text, folder)).document;
}

Run::Run(const scene::Document& document, engine::SimulationOptions options)
    : simulation_(must(engine::Simulation::start(document.scene(), library_, std::move(options))))
{
}

void Run::advance(double seconds)
{
    for (long steps = std::lround(seconds * simulation_->scene().world().stepRate); steps > 0; --steps) {
        must(simulation_->step());
    }
}

std::pair<std::string, std::string> Run::advanceTwice(double seconds)
{
    const engine::Simulation::Keyframe keyframe = simulation_->keyframe();
    advance(seconds);
    const std::string first = simulation_->hash();
    must(simulation_->restore(keyframe));
    advance(seconds);
    return {first, simulation_->hash()};
}

void Run::set(const std::string& assignment)
{
    apply(must(scene::editFromAssignment(simulation_->scene(), assignment)));
}

scene::Edit Run::remove(const std::string& id)
{
    scene::Edit edit = scene::removeObjects(simulation_->scene(), {id});
    apply(edit);
    return edit;
}

double Run::number(const std::string& path) const
{
    const scene::Value value = must(engine::reportAt(*simulation_, path));
    if (value.flag() == nullptr && value.number() == nullptr) {
        qFatal("%s is not a number", path.c_str());
    }
    return value.flag() != nullptr ? static_cast<double>(*value.flag()) : *value.number();
}

} // namespace tumble::test
