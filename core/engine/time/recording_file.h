#pragma once

#include "core/engine/time/recording.h"

namespace tumble::engine {

inline constexpr std::string_view kRecordingSuffix = "tumblerec";

/// With every model and texture that the run used. Replaces the file in one step, or leaves it as it was.
Status saveRecording(const Recording& recording, const std::filesystem::path& file);

struct LoadedRecording {
    Recording recording;
    std::vector<std::string> warnings;
};

/// Its models and textures are unpacked into a folder of their own below `store`, which must stay while the recording
/// is in use. A file that is cut or damaged opens up to its last whole part, with a warning. Errors and warnings name
/// the file.
Result<LoadedRecording> loadRecording(const std::filesystem::path& file, const std::filesystem::path& store);

} // namespace tumble::engine
