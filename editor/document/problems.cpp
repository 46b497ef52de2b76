#include "editor/document/problems.h"

#include <algorithm>
#include <unordered_set>

namespace tumble::editor {
namespace {

/// A message starts with its places, each followed by a colon: perhaps a file, then a path.
std::string pathIn(const scene::Scene& scene, const std::string& text)
{
    for (std::size_t start = 0, end = 0; (end = text.find(": ", start)) != std::string::npos; start = end + 2) {
        std::string place = text.substr(start, end - start);
        const std::string first = place.substr(0, place.find('.'));
        if (first == "world" || scene.find(first)) {
            return place;
        }
        if (first == "materials") {
            return "world." + place;
        }
    }
    return {};
}

} // namespace

bool Problems::add(const scene::Scene& scene, Severity severity, const std::string& text)
{
    constexpr std::size_t kMostKept = 1000;
    if (std::any_of(list_.begin(), list_.end(), [&](const Problem& problem) { return problem.text == text; })) {
        return false;
    }
    list_.push_front({severity, text, pathIn(scene, text)});
    list_.resize(std::min(list_.size(), kMostKept));
    return true;
}

bool Problems::settle(const scene::Scene& scene, const scene::ChangeSet& changes,
                      const std::vector<std::string>& saidAgain)
{
    if (list_.empty()) {
        return false;
    }
    std::unordered_set<std::string_view> changed(changes.affected.begin(), changes.affected.end());
    for (const scene::ObjectChange& change : changes.edit.objects) {
        changed.insert(change.id());
    }
    if (changes.edit.world || !changes.edit.materials.empty()) {
        changed.insert("world");
    }
    const std::unordered_set<std::string_view> standing(saidAgain.begin(), saidAgain.end());
    const auto settled = [&](const Problem& problem) {
        // An error that names no place is about a gesture, which is over.
        if (problem.severity == Severity::Error && problem.text.find(": ") == std::string::npos) {
            return true;
        }
        const std::string subject = problem.subject();
        // What was said of the file, such as a misspelt key, holds for as long as the object is there.
        const bool ofFile = !problem.text.starts_with(problem.path) && (subject == "world" || scene.find(subject));
        return changed.contains(subject) && !ofFile && !standing.contains(problem.text);
    };
    return std::erase_if(list_, settled) > 0;
}

} // namespace tumble::editor
