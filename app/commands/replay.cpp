#include "app/commands/session.h"
#include "core/engine/report.h"
#include "core/engine/time/recording_file.h"

#include <QTemporaryDir>

namespace tumble::app {

Exit replay(const ReplayOptions& options, const SolverOptions& solver, Console& console)
{
    const QTemporaryDir store;
    if (!store.isValid()) {
        return console.fail({"there is no temporary folder for its models: " + store.errorString().toStdString()});
    }
    const Result<engine::LoadedRecording> loaded = engine::loadRecording(options.file, store.path().toStdString());
    if (!loaded) {
        return console.fail(loaded.error());
    }
    console.warn(loaded->warnings);
    const engine::Recording& recording = loaded->recording;
    const std::int64_t wanted = options.seek ? recording.stepNear(*options.seek) : recording.lastStep();
    const double end = recording.timeAt(recording.lastStep());
    if (options.seek && *options.seek > end + 0.5 * (end - recording.timeAt(recording.lastStep() - 1))) {
        console.warn("--seek " + scene::Value(*options.seek).toJson() + " comes after the end, at " +
                     scene::Value(std::round(end * 1000.0) / 1000.0).toJson() + " s");
    }

    SolverOptions chosen = solver;
    if (solver.particles == "auto" && recording.particleDevice == engine::kCpuDevice) {
        chosen.particles = "cpu";
    }
    Session session(chosen, console);
    Status done = session.replay(recording, options.file);
    while (done && session.simulation().steps() < wanted) {
        done = session.step();
        console.progress("replaying", static_cast<double>(session.simulation().steps()) / static_cast<double>(wanted));
    }
    if (done = done ? session.finishRun() : done; !done) {
        return session.fail(done.error());
    }
    scene::Value::Record report = engine::reportOf(session.simulation());
    if (const std::optional<std::int64_t> step = session.timeline()->departure()) {
        report.push_back({"departedAtStep", static_cast<double>(*step)});
    }
    return console.finish(std::move(report));
}

} // namespace tumble::app
