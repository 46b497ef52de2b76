#include "core/engine/measure/quantities.h"
#include "core/engine/report.h"
#include "core/engine/scene_check.h"
#include "core/scene/formula.h"
#include "core/scene/json.h"
#include "core/scene/property_path.h"
#include "core/scene/quantity.h"
#include "core/scene/scene_file.h"
#include "tests/fuzz/targets.h"

// What people type: scenes, property paths and expressions.

namespace tumble::fuzz {
namespace {

const engine::SimulationOptions kOptions{.threads = 1, .particles = engine::ParticleDevice::Cpu};

/// Whatever is accepted may fail to run, but must not crash.
void run(const scene::Scene& scene)
{
    engine::ShapeLibrary library;
    if (!isQuickToRun(scene) || !engine::checkScene(scene, library)) {
        return;
    }
    const auto simulation = engine::Simulation::start(scene, library, kOptions);
    if (simulation && (*simulation)->step() && (*simulation)->step()) {
        engine::reportOf(**simulation);
    }
}

Result<Verdict> feedScene(std::string_view bytes)
{
    const Result<scene::LoadedScene> loaded = scene::parseScene(bytes, "/scenes");
    if (!loaded) {
        return refusal(loaded.error());
    }
    run(loaded->document.scene());
    return survivesSaving(loaded->document.scene());
}

std::vector<std::string> sceneSeeds()
{
    return {
        sourceFile("tests/scene/versions/version1.tumble"), scene::sceneText(sample().scene()),
        sourceFile("resources/scenes/pendulum.tumble"),
        "\xEF\xBB\xBF/* a */{\"Format\": \"tumble-scene\", // b\r\n\"objects\": [{\"id\": \"\\u00e4\", \"x\": 1},]}"};
}

void lookUp(const std::string& path)
{
    static engine::ShapeLibrary library;
    static const auto kRun = engine::Simulation::start(sample().scene(), library, kOptions);
    std::ignore = scene::valueAt(sample().scene(), path);
    std::ignore = scene::unitAt(sample().scene(), path);
    std::ignore = engine::reportAt(**kRun, path);
    engine::captionOf(sample().scene(), path);
    engine::resetFor(path);
}

Result<Verdict> feedPath(std::string_view assignment)
{
    lookUp(std::string(assignment.substr(0, assignment.find('='))));
    scene::Document document = sample();
    const Result<scene::Edit> edit = scene::editFromAssignment(document.scene(), assignment);
    if (const auto applied = edit ? document.apply(*edit) : edit.error(); !applied) {
        return refusal(applied.error());
    }
    static const std::string kBefore = scene::sceneText(sample().scene());
    Result<Verdict> verdict = survivesSaving(document.scene());
    if (!document.apply(edit->inverse()) || scene::sceneText(document.scene()) != kBefore) {
        return Error{"undoing it does not give the scene back"};
    }
    return verdict;
}

std::vector<std::string> pathSeeds()
{
    return {"world.gravity.y=-1.62",
            "world.fluid.spacing=0.2",
            "world.materials.oak.friction=0.1",
            "ball.body.velocity.elevation=45",
            "ball.position=1,2,0",
            "ball.material=steel",
            "ball.material.friction=0.1",
            "handle.rotation.w=0.5",
            "hinge.joint.motor=null",
            "sheet.cloth.pins=[[0, 1], [2, 2, \"ball\"]]",
            R"(rock.animation={"position.x": "2*t"})",
            R"(drum.shape={"type": "box", "size": [1, 2, 1]})"};
}

Result<Verdict> feedExpression(std::string_view bytes)
{
    const std::string text(bytes);
    bool accepted = false;
    for (const std::string_view unit : {"", "m", "°", "kg/m³", "rad/s", "N·m", "m/s²"}) {
        const Result<double> quantity = scene::readQuantity(text, unit);
        if (quantity && !std::isfinite(*quantity)) {
            return Error{"a quantity is not finite"};
        }
        accepted = accepted || quantity;
    }
    if (const scene::Value typed = scene::parseTypedValue(text); !typed.text() && !scene::parseJson(typed.toJson())) {
        return Error{"a typed value cannot be written as JSON"};
    }
    const Result<double> first = scene::evaluate(text, 0.25);
    std::ignore = scene::evaluate(text, 3.0);
    const Result<double> again = scene::evaluate(text, 0.25);
    if (bool(first) != bool(again) || (first && !std::isnan(*first) && *first != *again)) {
        return Error{"a formula gives two values for one time"};
    }
    return accepted || first ? Verdict::Accepted : refusal(first.error());
}

std::vector<std::string> expressionSeeds()
{
    return {"0,5",
            "2*(3 cm - 1 mm)",
            "1 m + 4 in",
            "pi/2 rad",
            "30 rpm",
            "0.1*sin(2*pi*t)^2",
            "t < 2 ? 0 : 1",
            "clamp(x, 0, 1e-3)",
            "mod(t, 2) >= 1 && t != 3"};
}

} // namespace

const Target kScene{"scene", feedScene, sceneSeeds};
const Target kPaths{"paths", feedPath, pathSeeds};
const Target kExpressions{"expressions", feedExpression, expressionSeeds};

} // namespace tumble::fuzz
