#pragma once

#include "core/scene/document.h"

#include <deque>

namespace tumble::editor {

enum class Severity : std::uint8_t { Warning, Error };

struct Problem {
    Severity severity = Severity::Warning;
    std::string text{};
    std::string path{}; // the object or field that the text names; may be empty

    /// The id of the object, or "world".
    std::string subject() const { return path.substr(0, path.find('.')); }
};

/// The warnings and errors that still stand, newest first, each once.
class Problems {
public:
    const std::deque<Problem>& all() const { return list_; }

    /// False when it is listed already.
    bool add(const scene::Scene& scene, Severity severity, const std::string& text);
    /// Drops what was said of the things that an edit changed, unless its checks said it again. True if any went.
    bool settle(const scene::Scene& scene, const scene::ChangeSet& changes, const std::vector<std::string>& saidAgain);
    void clear() { list_.clear(); }

private:
    std::deque<Problem> list_;
};

} // namespace tumble::editor
