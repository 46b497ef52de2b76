#pragma once

#include "core/assets/bake.h"
#include "core/scene/document.h"

namespace tumble::engine {

struct Packed {
    std::size_t files = 0;                      // beside the scene's own
    std::vector<std::filesystem::path> missing; // the scene still names them where they were
};

/// Writes the scene to `file`, with copies of its models, their side files and its pictures in folders beside it. No
/// other file is ever replaced, and the scene is written last, so a failure leaves none that lacks its files.
Result<Packed> packScene(const scene::Scene& scene, const std::filesystem::path& file,
                         const assets::Progress& progress = {});

} // namespace tumble::engine
