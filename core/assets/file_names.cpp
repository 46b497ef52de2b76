#include "core/assets/file_names.h"

#include "core/assets/text_encoding.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace tumble::assets {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> findIgnoringCase(fs::path at, const fs::path& relative)
{
    std::error_code ignored;
    for (const fs::path& step : relative) {
        fs::path next = at / step;
        if (!fs::exists(next, ignored)) {
            for (fs::directory_iterator entry(at, ignored), end; entry != end; entry.increment(ignored)) {
                if (lowerCase(entry->path().filename().string()) == lowerCase(step.string())) {
                    next = entry->path();
                }
            }
        }
        at = next;
    }
    return fs::is_regular_file(at, ignored) ? std::optional(at) : std::nullopt;
}

/// A glTF or Collada file writes a space as %20.
std::string unescaped(const std::string& uri)
{
    std::string name;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned char byte = uri[at];
        if (byte == '%' && at + 2 < uri.size() &&
            std::from_chars(&uri[at + 1], &uri[at + 3], byte, 16).ptr == &uri[at + 3]) {
            at += 2;
        } else {
            byte = uri[at];
        }
        name += static_cast<char>(byte);
    }
    return name;
}

} // namespace

std::string suffixOf(const fs::path& file)
{
    return lowerCase(file.extension().string()).erase(0, 1);
}

std::optional<fs::path> findSideFile(const fs::path& folder, std::string name)
{
    std::replace(name.begin(), name.end(), '\\', '/');
    const std::array<fs::path, 3> spellings{name, unescaped(name), asUtf8(name)};
    for (const bool bare : {false, true}) {
        for (const fs::path& spelling : spellings) {
            if (std::optional<fs::path> file = findIgnoringCase(folder, bare ? spelling.filename() : spelling)) {
                return file;
            }
        }
    }
    return std::nullopt;
}

} // namespace tumble::assets
