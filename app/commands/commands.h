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
};

struct RunOptions {
    double seconds = 0.0;
    std::int64_t steps = 0;
    std::vector<std::string> timedEdits; // SECONDS:PATH=VALUE
    std::vector<std::string> tracks;
    std::string csv;
    std::string points;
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
};

struct TimedEdit {
    double seconds = 0.0;
    std::string assignment;
};

inline constexpr int kMaxPictureSide = 8192;

// Each gives none for text that is not in its form.
std::optional<double> parseSeconds(const std::string& text);
std::optional<TimedEdit> parseTimedEdit(const std::string& text);
std::optional<glm::ivec2> parseSize(const std::string& text);

Exit check(const SceneOptions& scene, Console& console);
Exit save(const SceneOptions& scene, const std::string& output, Console& console);
Exit run(const SceneOptions& scene, const SolverOptions& solver, const RunOptions& options, Console& console);
Exit bake(const ModelOptions& model, const BakeOptions& options, const std::string& output, Console& console);
Exit importModel(const ModelOptions& model, bool dynamic, const std::string& output, Console& console);
Exit renderPicture(const SceneOptions& scene, const SolverOptions& solver, const RenderOptions& options,
                   const std::string& output, Console& console);

} // namespace tumble::app
