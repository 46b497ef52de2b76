#pragma once

#include <span>
#include <string_view>

namespace tumble::engine {

/// A scene that is built into the program. It names no other file, so scene::parseScene needs no folder.
struct Example {
    std::string_view name;  // of its file in resources/scenes, without the suffix
    std::string_view title; // for a menu
    std::string_view text;
};

/// The first is the one to open when no scene is given.
std::span<const Example> examples();

} // namespace tumble::engine
