#include "app/commands/inputs.h"
#include "app/commands/session.h"
#include "core/base/file.h"
#include "core/engine/report.h"
#include "core/engine/time/recording_file.h"
#include "core/scene/csv.h"
#include "core/scene/property_path.h"

#include <algorithm>

namespace tumble::app {
namespace {

using scene::Value;

struct Cue {
    TimedEdit given;
    scene::Edit edit;
};

/// The edits in order of time. They are tried on a copy of the scene, so that a mistake shows before the run.
Result<std::vector<Cue>> planCues(const std::vector<std::string>& texts, Session& session, Console& console)
{
    std::vector<Cue> cues;
    cues.reserve(texts.size());
    for (const std::string& text : texts) {
        cues.push_back({*parseTimedEdit(text), {}});
    }
    std::stable_sort(cues.begin(), cues.end(),
                     [](const Cue& a, const Cue& b) { return a.given.seconds < b.given.seconds; });
    scene::Document trial = cues.empty() ? scene::Document() : scene::Document(session.scene());
    engine::Warnings warnings;
    for (Cue& cue : cues) {
        const Result<scene::Edit> edit = scene::editFromAssignment(trial.scene(), cue.given.assignment);
        const auto applied = edit ? engine::applyChecked(trial, *edit, session.library(), &warnings) : edit.error();
        if (!applied) {
            return applied.error().at("--at");
        }
        cue.edit = *edit;
    }
    console.warn(warnings);
    return cues;
}

Status perform(const Cue& cue, Session& session)
{
    const std::string_view assignment = cue.given.assignment;
    const Status applied = session.apply(cue.edit);
    const std::optional<engine::ResetMotion> reset = engine::resetFor(assignment.substr(0, assignment.find('=')));
    return applied && reset ? session.apply(*reset) : applied;
}

/// A path that is wrong at the start is an error. One that an edit takes away later leaves its cells empty.
Status appendTracks(std::string& csv, const std::vector<std::string>& paths, const engine::Simulation& simulation)
{
    Value::List row{Value(simulation.time())};
    for (const std::string& path : paths) {
        const Result<Value> value = engine::reportAt(simulation, path);
        if (!value && simulation.steps() == 0) {
            return value.error().at("--track");
        }
        row.push_back(value ? *value : Value());
    }
    scene::appendRow(csv, row);
    return Done{};
}

std::string pointsCsv(const engine::Simulation& simulation)
{
    std::string csv = "id,x,y,z,vx,vy,vz\n";
    const fluid::ParticleState state =
        simulation.particles() != nullptr ? simulation.particles()->read() : fluid::ParticleState{};
    const auto addRow = [&](const std::string& id, Vec3 at, Vec3 velocity) {
        scene::appendRow(csv, {id, at.x, at.y, at.z, velocity.x, velocity.y, velocity.z});
    };
    for (std::size_t i = 0; i < state.particles.size(); ++i) {
        addRow(simulation.binding().roster().ids[state.owners[i]], state.particles[i].position,
               state.particles[i].velocity);
    }
    for (const std::string& id : simulation.scene().softs()) {
        const physics::SoftState soft = simulation.softState(id);
        for (std::size_t i = 0; i < soft.positions.size(); ++i) {
            addRow(id, soft.positions[i], soft.velocities[i]);
        }
    }
    return csv;
}

/// Gives the text of the tracked paths' CSV.
Result<std::string> simulate(Session& session, const RunOptions& options, std::span<const Cue> cues, Console& console)
{
    engine::Simulation& simulation = session.simulation();
    simulation.weigh(engine::Watch{{options.tracks.begin(), options.tracks.end()}}.weighed());
    std::string csv;
    Value::List header{Value("time")};
    header.insert(header.end(), options.tracks.begin(), options.tracks.end());
    scene::appendRow(csv, header);
    while (true) {
        Status status = options.tracks.empty() ? Done{} : appendTracks(csv, options.tracks, simulation);
        for (; status && !cues.empty() && session.reached(cues.front().given.seconds); cues = cues.subspan(1)) {
            status = perform(cues.front(), session);
        }
        const bool done = simulation.steps() >= options.steps && session.reached(options.seconds);
        if (status) {
            status = done ? session.finishRun() : session.step();
        }
        if (!status) {
            return status.error();
        }
        if (done) {
            break;
        }
        console.progress("simulating", options.steps > 0 ? static_cast<double>(simulation.steps()) /
                                                               static_cast<double>(options.steps)
                                                         : simulation.time() / options.seconds);
    }
    for (const Cue& late : cues) {
        console.warn("--at " + Value(late.given.seconds).toJson() + ":" + late.given.assignment +
                     " comes after the end");
    }
    return csv;
}

} // namespace

Exit run(const SceneOptions& scene, const SolverOptions& solver, const RunOptions& options, Console& console)
{
    Session session(solver, console);
    for (const Status& ready : {checkOutput(options.csv, scene.file), checkOutput(options.points, scene.file),
                                checkOutput(options.record, scene.file), session.open(scene)}) {
        if (!ready) {
            return session.fail(ready.error());
        }
    }
    const Result<std::vector<Cue>> cues = planCues(options.timedEdits, session, console);
    const Status started = !cues                    ? cues.error().at(scene.file)
                           : options.record.empty() ? session.start()
                                                    : session.startRecording();
    const Result<std::string> csv = started ? simulate(session, options, *cues, console) : started.error();
    if (!csv) {
        return session.fail(csv.error());
    }
    Status written = options.csv.empty() ? Done{} : writeFileAtomically(options.csv, *csv);
    if (written && !options.points.empty()) {
        written = writeFileAtomically(options.points, pointsCsv(session.simulation()));
    }
    if (written && !options.record.empty()) {
        written = engine::saveRecording(session.timeline()->recording(), options.record);
    }
    return written ? console.finish(engine::reportOf(session.simulation())) : console.fail(written.error());
}

} // namespace tumble::app
