#pragma once

#include "core/scene/document.h"

namespace tumble::scene {

inline constexpr std::string_view kFormatName = "tumble-scene";
inline constexpr int kFormatVersion = 1;

struct LoadedScene {
    Document document{};
    std::vector<std::string> warnings{}; // each starts with its place; loadScene puts the file before that
};

/// The error names the file, the place and the cause. The files that the scene names are not opened.
Result<LoadedScene> loadScene(const std::filesystem::path& file);
/// Relative paths in the text start from the folder.
Result<LoadedScene> parseScene(std::string_view bytes, const std::filesystem::path& folder);

/// Replaces the file in one step, or leaves it as it was.
Status saveScene(const Scene& scene, const std::filesystem::path& file);
/// The text of a scene file that is to lie in the folder.
std::string sceneText(const Scene& scene, const std::filesystem::path& folder);
/// The text with absolute paths, which means the same wherever it is read.
std::string sceneText(const Scene& scene);

} // namespace tumble::scene
