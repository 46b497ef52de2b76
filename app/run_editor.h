#pragma once

#include <filesystem>

namespace tumble::app {

/// Opens the editor on the scene, or on the first example when the path is empty. Returns the program's exit status.
int runEditor(int& argc, char** argv, const std::filesystem::path& scene);

} // namespace tumble::app
