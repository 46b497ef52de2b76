#include "app/commands/inputs.h"
#include "app/commands/session.h"
#include "core/exchange/scene_export.h"

namespace tumble::app {

Exit exportScene(const SceneOptions& scene, const SolverOptions& solver, const ExportOptions& options,
                 const std::string& output, Console& console)
{
    if (!exchange::exportFormatOf(output)) {
        return console.fail(Error{"the name must end in .glb, .gltf, .ply or .vtk"}.at(output), Exit::Usage);
    }
    Session session(solver, console);
    for (const Status& ready : {checkOutput(output, scene.file), session.open(scene)}) {
        if (!ready) {
            return session.fail(ready.error());
        }
    }
    const auto start = [&session]() -> Result<engine::Simulation*> {
        const Status started = session.start();
        return started ? Result(&session.simulation()) : started.error();
    };
    const auto progress = [&console](float share) {
        console.progress("simulating", share);
        return true;
    };
    const Result<exchange::Exported> done = exchange::exportScene(
        session.scene(), session.library(), {output, options.seconds, options.framesPerSecond}, start, progress);
    if (!done) {
        return session.fail(done.error());
    }
    console.warn(done->warnings);
    return console.finish({{"frames", static_cast<double>(done->frames)},
                           {"files", static_cast<double>(done->files)},
                           {"bytes", static_cast<double>(done->bytes)}});
}

} // namespace tumble::app
