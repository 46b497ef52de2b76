#include "core/engine/report.h"

#include "core/engine/measure/derived.h"
#include "core/scene/property.h"
#include "core/scene/property_path.h"
#include "core/scene/spelling.h"
#include "physics/field_pushes.h"

namespace tumble::engine {
namespace {

using scene::Value;

/// Collects the entries of one record: all of them, or only the wanted one.
class Entries {
public:
    explicit Entries(std::optional<std::string_view> wanted = std::nullopt) : wanted_(wanted) {}

    template <class Make>
    void add(std::string_view key, const Make& make)
    {
        keys.push_back(key);
        if (!wanted_ || scene::sameWord(*wanted_, key)) {
            record.push_back({std::string(key), Value(make())});
        }
    }

    /// For what the whole report leaves out.
    template <class Make>
    void offer(std::string_view key, const Make& make)
    {
        if (wanted_) {
            add(key, make);
        }
    }

    std::vector<std::string_view> keys;
    Value::Record record;

private:
    std::optional<std::string_view> wanted_;
};

Value::Record energyRecord(const physics::Energy& sum)
{
    return {{"kinetic", sum.kinetic}, {"potential", sum.potential}, {"total", sum.kinetic + sum.potential}};
}

/// Works out each thing that visits the whole world at most once.
class Reporter {
public:
    explicit Reporter(const Simulation& simulation) : simulation_(simulation) {}

    void addWorld(Entries& entries)
    {
        const fluid::ParticleSolver* solver = simulation_.particles();
        entries.add("steps", [&] { return static_cast<double>(simulation_.steps()); });
        entries.add("time", [&] { return simulation_.time(); });
        entries.add("hash", [&] { return simulation_.hash(); });
        entries.add("msPerStep", [&] { return static_cast<float>(simulation_.msPerStep()); });
        entries.add("msPerStage", [&] { return stages(); });
        entries.add("particles", [&] { return solver != nullptr && solver->onGpu() ? "gpu" : "cpu"; });
        entries.add("pairs", [&] { return statistics().pairs; });
        entries.add("contacts", [&] { return statistics().contacts; });
        entries.add("maxPenetration", [&] { return statistics().maxPenetration; });
        entries.add("energy", [&] { return energy(); });
        entries.offer("momentum", [&] { return totalMomentum(simulation_); });
    }

    void addObject(const scene::Object& object, Entries& entries)
    {
        addMotion(object, entries);
        if (object.joint) {
            addJoint(object, entries);
        }
        const Key key = simulation_.binding().roster().keyOf(object.id);
        if (object.shape && object.shape->sensor) {
            entries.add("overlaps", [&] { return static_cast<int>(visitorsOf(key).size()); });
            entries.add("visitors", [&] { return Value::List(visitorsOf(key).begin(), visitorsOf(key).end()); });
        }
        if (object.isSoft()) {
            addSoft(object, entries);
        } else if (object.fluid || object.emitter) {
            const std::size_t count = simulation_.particles()->count(key);
            entries.add("count", [&] { return static_cast<double>(count); });
            entries.add("min", [&] { return count > 0 ? particles().bounds(key).min : Vec3(0.0f); });
            entries.add("max", [&] { return count > 0 ? particles().bounds(key).max : Vec3(0.0f); });
        }
        if (object.isPlumbing()) {
            entries.add("flow", [&] { return simulation_.plumbing().readingOf(key).flow; });
            entries.add("volume", [&] { return simulation_.plumbing().readingOf(key).volume; });
        }
    }

private:
    void addMotion(const scene::Object& object, Entries& entries) const
    {
        const Motion motion = simulation_.motion(object.id);
        const Quat rotation = motion.pose.rotation;
        entries.add("position", [&] { return motion.pose.position; });
        entries.add("rotation", [&] { return Value::List{rotation.x, rotation.y, rotation.z, rotation.w}; });
        if (object.shape || object.body) {
            entries.add("velocity", [&] { return motion.velocity; });
            entries.add("angularVelocity", [&] { return motion.angularVelocity; });
            entries.add("mass", [&] { return motion.mass; });
            entries.add("asleep", [&] { return motion.asleep; });
            entries.add("frozen", [&] { return motion.frozen; });
            const physics::World& world = simulation_.world();
            const physics::BodyId body = simulation_.bodyOf(object.id);
            const std::optional<Vec3> acceleration = simulation_.accelerationOf(object.id);
            entries.offer("speed", [&] { return glm::length(motion.velocity); });
            entries.offer("acceleration", [&] { return acceleration ? Value(*acceleration) : Value::List(3); });
            entries.offer("momentum", [&] { return motion.mass * world.state(body).velocity; });
            entries.offer("angularMomentum", [&] { return physics::angularMomentum(world, body); });
            entries.offer("energy", [&] { return energyRecord(energyOf(world, body)); });
            entries.offer("contactForce", [&] { return contactForceOn(simulation_, body); });
            const auto ofFluid = [&](Vec3 physics::Push::*part) {
                const std::optional<physics::Push> load = simulation_.fluidLoadOn(object.id);
                return load ? Value((*load).*part) : Value::List(3);
            };
            entries.offer("fluidForce", [&] { return ofFluid(&physics::Push::force); });
            if (!object.isPlane()) {
                entries.offer("fluidTorque", [&] { return ofFluid(&physics::Push::torque); });
            }
        }
    }

    void addJoint(const scene::Object& object, Entries& entries) const
    {
        const SceneBinding& binding = simulation_.binding();
        const SceneBinding::Joint& joint = binding.joints().at(binding.roster().keyOf(object.id));
        const physics::JointState state = SceneBinding::stateOf(joint, simulation_.world());
        const auto rate = [&] { return rateOf(joint.def, state, simulation_.world()); };
        entries.add("force", [&] { return state.forceSize; });
        entries.add("torque", [&] { return state.torqueSize; });
        entries.add("motorForce", [&] { return state.motorForce; });
        entries.add("separation", [&] { return state.separation; });
        if (object.joint->isLinear()) {
            entries.add("distance", [&] { return state.coordinate; });
        } else {
            entries.add("angle", [&] { return glm::degrees(state.coordinate); });
        }
        entries.add("broken", [&] { return state.broken; });
        entries.offer("rate", rate);
        if (joint.def.type == physics::JointType::Spring) {
            const float stretch = state.broken ? 0.0f : state.coordinate - joint.def.length;
            entries.offer("elasticEnergy", [&] { return 0.5f * joint.def.stiffness * stretch * stretch; });
        }
        entries.offer("motorPower", [&] { return state.motorForce * rate(); });
    }

    void addSoft(const scene::Object& object, Entries& entries) const
    {
        const physics::SoftState state = simulation_.softState(object.id);
        Aabb bounds;
        float strain = 0.0f;
        for (std::size_t i = 0; i < state.positions.size(); ++i) {
            bounds.add(state.positions[i]);
            strain = std::max(strain, state.strains[i]);
        }
        entries.add("count", [&] { return static_cast<double>(state.positions.size()); });
        entries.add("min", [&] { return bounds.min; });
        entries.add("max", [&] { return bounds.max; });
        entries.add("strain", [&] { return strain; });
        entries.add("tension", [&] { return state.tension; });
        entries.add("torn", [&] { return state.torn; });
    }

    Value::Record stages() const
    {
        const physics::StageTimes& mean = simulation_.meanStages();
        return {{"broadPhase", mean.broadPhase},
                {"narrowPhase", mean.narrowPhase},
                {"islands", mean.islands},
                {"solver", mean.solver},
                {"sweeps", mean.sweeps},
                {"soft", simulation_.meanSoftMs()},
                {"fluid", simulation_.meanParticleMs()}};
    }

    Value::Record energy()
    {
        physics::Energy sum = simulation_.world().energy();
        const Vec3 gravity = simulation_.scene().world().gravity;
        const std::vector<ForceField> fields =
            lastingFields(simulation_.scene(), simulation_.binding(), simulation_.world(), simulation_.time());
        sum.potential += physics::potentialIn(simulation_.world(), fields);
        const physics::Energy ofSofts = simulation_.softWorld().energy(gravity);
        sum.kinetic += ofSofts.kinetic;
        sum.potential += ofSofts.potential;
        for (const Particle& particle : particles().particles) {
            for (const ForceField& field : fields) {
                sum.potential += particle.mass * potentialOf(field, particle.position);
            }
            sum.kinetic += 0.5 * particle.mass * lengthSquared(particle.velocity);
            sum.potential -= static_cast<double>(particle.mass) * glm::dot(gravity, particle.position);
        }
        return energyRecord(sum);
    }

    const physics::Statistics& statistics()
    {
        return statistics_ ? *statistics_ : statistics_.emplace(simulation_.world().statistics());
    }

    const fluid::ParticleState& particles()
    {
        if (!particles_) {
            particles_ = simulation_.particles() != nullptr ? simulation_.particles()->read() : fluid::ParticleState{};
        }
        return *particles_;
    }

    const std::set<std::string>& visitorsOf(Key sensor)
    {
        if (!visitors_) {
            visitors_.emplace();
            for (const physics::SensorOverlap& overlap : simulation_.world().sensorOverlaps()) {
                const std::uint64_t visitor = simulation_.world().state(overlap.visitor).tag;
                (*visitors_)[overlap.sensorTag].insert(simulation_.binding().roster().ids[visitor]);
            }
        }
        return (*visitors_)[sensor];
    }

    const Simulation& simulation_;
    std::optional<physics::Statistics> statistics_;
    std::optional<fluid::ParticleState> particles_;
    std::optional<std::map<std::uint64_t, std::set<std::string>>> visitors_;
};

std::string_view takeWord(std::string_view& path)
{
    const std::string_view word = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(word.size() + 1, path.size()));
    return word;
}

Value lengthOf(const Value::List& v)
{
    return v[0].number() ? Value(static_cast<float>(std::hypot(*v[0].number(), *v[1].number(), *v[2].number())))
                         : Value();
}

/// The rest of the path leads from a value to one of its numbers.
Result<Value> pickFrom(const Value& value, std::string_view rest)
{
    std::vector<std::string_view> keys;
    if (const Value::Record* record = value.record()) {
        for (const Value::Member& member : *record) {
            keys.push_back(member.key);
        }
    } else if (const Value::List* list = value.list(); list != nullptr && !list->empty() && !list->front().text()) {
        keys = {"x", "y", "z", "w"};
        keys.resize(list->size());
        if (keys.size() == 3) {
            keys.emplace_back("length");
        }
    } else if (list != nullptr || !rest.empty()) {
        return Error{list != nullptr ? "a list of names cannot be tracked" : "this entry has no parts"};
    } else {
        return value;
    }
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (scene::sameWord(keys[i], rest)) {
            return value.record() != nullptr  ? (*value.record())[i].value
                   : i < value.list()->size() ? (*value.list())[i]
                                              : lengthOf(*value.list());
        }
    }
    const std::string nearest = rest.size() > 1 ? scene::suggestion(rest, keys) : "";
    return Error{"choose one part: " + scene::alternatives(keys) + nearest};
}

Error noSuchObject(const Simulation& simulation, const std::string& id)
{
    const std::vector<std::string>& ids = simulation.binding().roster().ids;
    std::vector<std::string_view> known{"world"};
    std::ranges::copy_if(ids, std::back_inserter(known), [&](const std::string& other) { return other != id; });
    return {"there is no object " + scene::inQuotes(id) + scene::suggestion(id, known)};
}

Result<Value> between(const Simulation& simulation, const std::string& id, const std::string& other, bool distance)
{
    if (!simulation.scene().find(other)) {
        return noSuchObject(simulation, other);
    }
    const Pose a = simulation.motion(id).pose;
    const Pose b = simulation.motion(other).pose;
    return Value(distance ? glm::distance(a.position, b.position) : degreesBetween(a.rotation, b.rotation));
}

Result<Value> findInReport(const Simulation& simulation, std::string_view path)
{
    const std::string_view whole = path;
    const std::string id(takeWord(path));
    const std::string_view key = takeWord(path);
    const scene::ObjectPtr object = simulation.scene().find(id);
    Reporter reporter(simulation);
    Entries entries(key);
    if (id == "world") {
        reporter.addWorld(entries);
    } else if (!object) {
        return noSuchObject(simulation, id);
    } else if (const bool distance = scene::sameWord(key, "distanceTo"); distance || scene::sameWord(key, "angleTo")) {
        return between(simulation, id, std::string(path), distance);
    } else {
        reporter.addObject(*object, entries);
        entries.keys.insert(entries.keys.end(), {"distanceTo", "angleTo"});
    }
    if (entries.record.empty() && (object ? scene::objectTable() : scene::worldTable()).find(key)) {
        const Result<std::string_view> unit = scene::unitAt(simulation.scene(), whole);
        // That error starts with the path already.
        return unit ? scene::valueAt(simulation.scene(), whole) : Error{unit.error().message.substr(whole.size() + 2)};
    }
    if (entries.record.empty()) {
        const std::string nearest = scene::suggestion(key, entries.keys);
        return Error{"the report has no " + scene::inQuotes(key) + " there" +
                     (nearest.empty() ? ", only " + scene::alternatives(entries.keys) : nearest)};
    }
    return pickFrom(entries.record.front().value, path);
}

} // namespace

Value::Record reportOf(const Simulation& simulation)
{
    Reporter reporter(simulation);
    Entries world;
    reporter.addWorld(world);
    Value::Record objects;
    for (const scene::ObjectPtr& object : simulation.scene().objects()) {
        Entries entries;
        reporter.addObject(*object, entries);
        objects.push_back({object->id, std::move(entries.record)});
    }
    Value::Record report;
    report.push_back({"world", std::move(world.record)});
    report.push_back({"objects", std::move(objects)});
    return report;
}

Result<Value> reportAt(const Simulation& simulation, std::string_view path)
{
    Result<Value> value = findInReport(simulation, path);
    return value ? value : value.error().at(std::string(path));
}

double numberAt(const Simulation& simulation, std::string_view path)
{
    const Result<Value> value = findInReport(simulation, path);
    if (value && value->flag()) {
        return *value->flag() ? 1.0 : 0.0;
    }
    return value && value->number() ? *value->number() : std::nan("");
}

} // namespace tumble::engine
