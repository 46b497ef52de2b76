#include "core/engine/measure/quantities.h"

#include "core/engine/measure/trial.h"
#include "core/scene/property_path.h"
#include "core/scene/spelling.h"

#include <algorithm>

namespace tumble::engine {
namespace {

using Quantities = std::vector<Quantity>;

const Quantities kEnergies{{"energy.kinetic", "kinetic energy", "J"},
                           {"energy.potential", "potential energy", "J"},
                           {"energy.total", "total energy", "J"}};

Quantities jointQuantities(const scene::Joint& joint)
{
    const bool linear = joint.isLinear();
    Quantities found{linear ? Quantity{"distance", "length", "m"} : Quantity{"angle", "angle", "°"},
                     {"rate", linear ? "speed" : "angular speed", linear ? "m/s" : "rad/s"},
                     {"force", "force", "N"},
                     {"torque", "torque", "N·m"}};
    if (joint.motor) {
        found.push_back({"motorForce", linear ? "motor force" : "motor torque", linear ? "N" : "N·m"});
        found.push_back({"motorPower", "motor power", "W"});
    }
    if (joint.type == scene::JointType::Spring) {
        found.push_back({"elasticEnergy", "elastic energy", "J"});
    }
    found.push_back({"separation", "separation", "m"});
    return found;
}

} // namespace

std::vector<Quantity> quantitiesOf(const scene::Scene& scene, const std::string& owner)
{
    Quantities found;
    const auto add = [&](bool wanted, const Quantities& more) {
        found.insert(found.end(), more.begin(), wanted ? more.end() : more.begin());
    };
    const scene::ObjectPtr object = scene.find(owner);
    if (!object) {
        add(owner == "world", kEnergies);
        add(owner == "world", {{"momentum", "momentum", "kg·m/s", true},
                               {"pairs", "pairs", ""},
                               {"contacts", "contacts", ""},
                               {"maxPenetration", "deepest contact", "m"}});
        return found;
    }
    const bool moves = object->body || (object->shape && scene.bodyOf(owner));
    add(scene.bodyOf(owner) != nullptr, {{"position", "position", "m", true}});
    add(moves, {{"speed", "speed", "m/s"},
                {"velocity", "velocity", "m/s", true},
                {"acceleration", "acceleration", "m/s²", true},
                {"angularVelocity", "angular velocity", "rad/s", true},
                {"momentum", "momentum", "kg·m/s", true},
                {"angularMomentum", "angular momentum", "kg·m²/s", true}});
    add(moves, kEnergies);
    add(object->shape || object->body, {{"contactForce", "contact force", "N", true}});
    const bool wetted = (object->shape ? !object->shape->sensor : object->body.has_value()) && scene.hasParticles();
    add(wetted, {{"fluidForce", "fluid force", "N", true}});
    add(wetted && !object->isPlane(), {{"fluidTorque", "fluid torque", "N·m", true}});
    add(object->shape && object->shape->sensor, {{"overlaps", "bodies inside", ""}});
    add(true, object->joint ? jointQuantities(*object->joint) : Quantities());
    add(object->isSoft(), {{"strain", "most strain", ""}, {"tension", "tension", "N"}});
    add(object->isPlumbing(), {{"flow", "flow, smoothed", "m³/s"}, {"volume", "volume so far", "m³"}});
    add(object->fluid || object->emitter, {{"count", "particles", ""}});
    add(object->isSoft() || object->fluid || object->emitter,
        {{"min", "least", "m", true}, {"max", "greatest", "m", true}});
    return found;
}

Caption captionOf(const scene::Scene& scene, const Measure& measure)
{
    constexpr std::array kStarts{"", "Greatest of ", "Least of ", "Mean of ", "Period of "};
    const Caption plain = captionOf(scene, measure.path);
    return {kStarts.at(static_cast<std::size_t>(measure.over)) + plain.title,
            measure.over == Measure::Over::Period ? "s" : plain.unit};
}

Caption captionOf(const scene::Scene& scene, const std::string& path)
{
    const auto labelOf = [&](const std::string& id) {
        const scene::ObjectPtr object = scene.find(id);
        return object ? object->label() : id == "world" ? "World" : id;
    };
    if (path == "world.time") {
        return {"Time", "s"};
    }
    const std::string owner = path.substr(0, path.find('.'));
    std::string rest = path.substr(std::min(owner.size() + 1, path.size()));
    const std::string start = labelOf(owner) + ": ";
    for (const Quantity& quantity : quantitiesOf(scene, owner)) {
        if (rest == quantity.key || rest.starts_with(quantity.key + '.')) {
            const std::string part = rest.substr(std::min(quantity.key.size() + 1, rest.size()));
            return {start + quantity.title +
                        (part.empty()       ? ""
                         : part == "length" ? ", size"
                                            : " " + part),
                    std::string(quantity.unit)};
        }
    }
    if (const bool distance = rest.starts_with("distanceTo."); distance || rest.starts_with("angleTo.")) {
        return {start + (distance ? "distance to " : "turn relative to ") + labelOf(rest.substr(rest.find('.') + 1)),
                distance ? "m" : "°"};
    }
    const Result<std::string_view> unit = scene::unitAt(scene, path);
    for (const std::string_view component : {"body.", "joint.", "material.", "shape."}) {
        rest.erase(0, rest.starts_with(component) ? component.size() : 0);
    }
    std::string words;
    for (const char letter : scene::spokenKey(rest, unit ? *unit : "")) {
        const bool capital = letter >= 'A' && letter <= 'Z';
        words += capital ? std::string{' ', static_cast<char>(letter - 'A' + 'a')}
                         : std::string{letter == '.' ? ' ' : letter};
    }
    return unit ? Caption{start + words, std::string(*unit)} : Caption{path, ""};
}

} // namespace tumble::engine
