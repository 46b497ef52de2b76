#pragma once

#include "core/engine/simulation.h"

namespace tumble::exchange {

enum class ExportFormat : std::uint8_t { Glb, Gltf, Ply, Vtk };

/// By the suffix, in any letter case.
std::optional<ExportFormat> exportFormatOf(const std::filesystem::path& file);

struct ExportRequest {
    std::filesystem::path file{}; // a sequence puts _0000, _0001 and so on before its suffix
    double seconds = 0.0;         // zero: the scene as it is placed
    int framesPerSecond = 0;      // zero: a key at every step, or 30 files a second; never more than the steps
};

struct Exported {
    std::size_t frames = 0;
    std::size_t files = 0;
    std::size_t bytes = 0;
    std::vector<std::string> warnings;
};

/// Gives a run of the scene at its start, which must last until the export is over. It is asked only for motion or
/// particles.
using StartRun = std::function<Result<engine::Simulation*>()>;

/// Writes a glTF with physics and motion, or the fluid's particles as a sequence of files. The scene must have passed
/// its checks. Nothing is replaced unless all could be made. The error names the file, unless it is that of `start`.
Result<Exported> exportScene(const scene::Scene& scene, engine::ShapeLibrary& library, const ExportRequest& request,
                             const StartRun& start, const assets::Progress& progress = {});

} // namespace tumble::exchange
