#pragma once

#include "core/base/file.h"
#include "core/engine/shape_library.h"
#include "core/scene/scene.h"

#include <QFileSystemWatcher>
#include <QTimer>

#include <set>

namespace tumble::editor {

/// Finds out which of a scene's models and pictures have changed, and loads them again. It asks the disk each time,
/// since notifications are lost when a folder is replaced or is on another machine. One thread at a time may use it.
class FileWatch {
public:
    using Files = std::set<std::filesystem::path>;

    /// What a scene needs.
    struct Needs {
        std::set<assets::ModelSource> models;
        Files pictures;
        std::map<std::pair<assets::ModelSource, assets::DecomposeOptions>, scene::Shape> decomposed;

        static Needs of(const scene::Scene& scene);
    };

    struct News {
        Files changed; // and loaded
        Files missing; // of the models
        bool newHulls = false;
    };

    /// Also makes the hulls that are lacking, so that a run need not wait for them.
    News look(const std::shared_ptr<const Needs>& needs, engine::ShapeLibrary& library,
              const assets::Progress& progress);

private:
    using Stamps = std::map<std::filesystem::path, FileStamp>;

    struct Watched {
        Stamps loaded; // of the file and its side files
        Stamps seen;   // at the last look
        std::filesystem::file_time_type folderWritten{};
    };

    /// `incomplete`: a side file may be missing, so new files in its folder matter. `first`: the file as it was loaded,
    /// which may be before the first look.
    bool hasChanged(const std::filesystem::path& file, bool incomplete, std::optional<FileStamp> first = {});

    std::map<std::filesystem::path, Watched> watched_; // also those no longer needed, which the library may still hold
    std::shared_ptr<const Needs> prepared_;            // whose hulls have all been made
};

} // namespace tumble::editor
