#pragma once

#include "app/commands/console.h"

#include <cstdint>
#include <optional>

// Each command takes its options as the user spelled them, and returns the program's exit status.

namespace tumble::app {

struct SceneOptions {
    std::string file;
    std::vector<std::string> sets; // PATH=VALUE
};

struct SolverOptions {
    int threads = 0;
    std::string particles = "auto";
    std::string rhi = "opengl";
};

struct ModelOptions {
    std::string file;
    std::string unit; // empty: as the file states
    std::string up = "y";
    bool merge = false; // for an import
};

struct ExportOptions {
    double seconds = 0.0;
    int framesPerSecond = 0; // zero: as suits the format
};

struct RunOptions {
    double seconds = 0.0;
    std::int64_t steps = 0;
    std::vector<std::string> timedEdits; // SECONDS:PATH=VALUE
    std::vector<std::string> tracks;
    std::string csv;
    std::string points;
    std::string record;
};

struct ReplayOptions {
    std::string file;
    std::optional<double> seek;
};

struct SweepOptions {
    std::vector<std::string> axes; // PATH=FROM:TO:COUNT
    double seconds = 0.0;
    std::vector<std::string> tracks;
    std::string csv;
    double from = 0.0;
    std::string until; // PATH<LEVEL or PATH>LEVEL
    std::string find;  // max, min or a number
};

struct BakeOptions {
    int resolution = 64;
    std::string mode = "auto";
    int threads = 0;
};

struct RenderOptions {
    std::string size = "1280x720";
    double seconds = 0.0;
    int frames = 1;
    std::string camera; // ids
    std::string follow;
    std::string quality = "high";
    std::string view = "shaded";
    std::string fluid = "surface";
    // For a video.
    int framesPerSecond = 0; // zero: a still, or 30 for a file that can only be a video
    double from = 0.0;
    double speed = 1.0;
};

struct TimedEdit {
    double seconds = 0.0;
    std::string assignment;
};

inline constexpr int kMaxPictureSide = 16384;

// In the order of the renderer's enums.
inline const std::vector<std::string> kQualities{"low", "medium", "high"};
inline const std::vector<std::string> kViews{"shaded", "wireframe", "normals", "overdraw", "colliders"};
inline const std::vector<std::string> kFluidLooks{"surface", "speed", "pressure"};

// Each gives none for text that is not in its form.
std::optional<double> parseSeconds(const std::string& text);
std::optional<TimedEdit> parseTimedEdit(const std::string& text);
std::optional<glm::ivec2> parseSize(const std::string& text);
bool isAxis(const std::string& text);
bool isCondition(const std::string& text);
bool isGoal(const std::string& text);

Exit check(const SceneOptions& scene, Console& console);
Exit save(const SceneOptions& scene, const std::string& output, Console& console);
Exit run(const SceneOptions& scene, const SolverOptions& solver, const RunOptions& options, Console& console);
Exit replay(const ReplayOptions& options, const SolverOptions& solver, Console& console);
Exit sweep(const SceneOptions& scene, const SolverOptions& solver, const SweepOptions& options, Console& console);
Exit bake(const ModelOptions& model, const BakeOptions& options, const std::string& output, Console& console);
Exit importModel(const ModelOptions& model, bool dynamic, const std::string& output, Console& console);
Exit exportScene(const SceneOptions& scene, const SolverOptions& solver, const ExportOptions& options,
                 const std::string& output, Console& console);
Exit renderPicture(const SceneOptions& scene, const SolverOptions& solver, const RenderOptions& options,
                   const std::string& output, Console& console);

} // namespace tumble::app
