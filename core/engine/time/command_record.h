#pragma once

#include "core/engine/command.h"
#include "core/scene/document.h"
#include "core/scene/value.h"

namespace tumble::engine {

/// Turns a run's commands into values and back. Give it them in order: it follows the scene through their edits.
class CommandRecords {
public:
    /// File paths are kept relative to the folder.
    CommandRecords(const scene::Scene& start, std::filesystem::path folder);

    scene::Value write(const Command& command);
    Result<Command> read(const scene::Value& record);

private:
    Result<Command> readEdit(const scene::Value& record);
    void number(const scene::ObjectPtr& object);

    std::filesystem::path folder_;
    scene::Document document_; // follows the edits that are read
    // Undo brings back the very same object, and a run can tell. So each is numbered as it first appears.
    std::vector<scene::ObjectPtr> objects_;
    std::unordered_map<scene::ObjectPtr, std::size_t> numbers_;
};

} // namespace tumble::engine
