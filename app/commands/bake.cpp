#include "app/commands/inputs.h"
#include "core/assets/nrrd.h"
#include "core/base/file.h"

namespace tumble::app {

Exit bake(const ModelOptions& model, const BakeOptions& options, const std::string& output, Console& console)
{
    engine::ShapeLibrary library;
    const Status writable = checkOutput(output, model.file);
    const Result<assets::ModelPtr> loaded = writable ? openModel(model, library, console) : writable.error();
    if (!loaded) {
        return console.fail(loaded.error());
    }
    assets::BakeOptions settings{options.resolution};
    if (options.mode != "auto") {
        settings.mode = options.mode == "solid" ? assets::BakeMode::Solid : assets::BakeMode::Shell;
    }
    Jobs jobs(options.threads);
    const auto begun = std::chrono::steady_clock::now();
    const Result<assets::Bake> baked = assets::bake(*(*loaded)->mesh, settings, jobs, [&console](float share) {
        console.progress("baking", share);
        return true;
    });
    const std::chrono::duration<float> taken = std::chrono::steady_clock::now() - begun;
    if (!baked) {
        return console.fail(baked.error().at(model.file));
    }
    console.warn(baked->warnings, model.file + ": ");
    const DistanceField& field = baked->field;
    if (const Status written = writeFileAtomically(output, assets::encodeNrrd(field)); !written) {
        return console.fail(written.error());
    }
    return console.finish({{"seconds", taken.count()},
                           {"voxels", Vec3(field.size)},
                           {"voxelSize", field.voxel},
                           {"mode", baked->mode == assets::BakeMode::Solid ? "solid" : "shell"},
                           {"watertight", (*loaded)->health.watertight()}});
}

} // namespace tumble::app
