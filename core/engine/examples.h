#pragma once

#include "core/scene/scene_file.h"

#include <span>
#include <string_view>

namespace tumble::engine {

/// A scene that is built into the program.
struct Example {
    std::string_view name;  // of its file in resources/scenes, without the suffix
    std::string_view title; // for a menu
    std::string_view text;
};

/// The first is the one to open when no scene is given.
std::span<const Example> examples();

/// The models that it names are built in too. They are written under the folder, where a saved copy can refer to them.
Result<scene::LoadedScene> loadExample(const Example& example, const std::filesystem::path& folder);

} // namespace tumble::engine
