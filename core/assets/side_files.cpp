#include "core/assets/side_files.h"

#include "core/assets/file_names.h"
#include "core/assets/model_bytes.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>

namespace tumble::assets {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLongestName = 4096;
constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::size_t kNowhere = std::string_view::npos;

std::string_view trimmed(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
    return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string_view afterFirstWord(std::string_view text)
{
    return trimmed(text.substr(std::min(text.find_first_of(kBlanks), text.size())));
}

/// `start` is in lower case.
bool startsInAnyCase(std::string_view text, std::string_view start)
{
    return text.size() >= start.size() && std::equal(start.begin(), start.end(), text.begin(), [](char a, char b) {
               return a == (b >= 'A' && b <= 'Z' ? b - 'A' + 'a' : b);
           });
}

template <class Visit>
void forLines(std::string_view text, const Visit& visit)
{
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
        visit(trimmed(text.substr(0, end)));
        text.remove_prefix(end);
    }
}

/// Calls `visit` with all that follows each occurrence of the mark.
template <class Visit>
void forMarks(std::string_view text, std::string_view mark, const Visit& visit)
{
    for (std::size_t at = text.find(mark); at != kNowhere; at = text.find(mark, at + 1)) {
        visit(text.substr(at + mark.size(), kLongestName));
    }
}

/// The bytes that follow a 32-bit count of them, which is `gap` bytes before them.
std::string_view counted(std::string_view bytes, std::size_t gap = 0)
{
    std::uint32_t count = 0;
    if (bytes.size() < sizeof(count) + gap) {
        return {};
    }
    std::memcpy(&count, bytes.data(), sizeof(count));
    return bytes.substr(sizeof(count) + gap, count);
}

class Search {
public:
    explicit Search(const fs::path& model) : model_(model), folder_(model.parent_path()) {}

    std::vector<SideFile> take() { return std::move(found_); }

    void inObj(std::string_view text)
    {
        forLines(text, [this](std::string_view line) {
            if (!startsInAnyCase(line, "mtllib")) {
                return;
            }
            // Assimp falls back on a library that is named as the model is.
            std::optional<fs::path> library = add(afterFirstWord(line));
            library = library ? library : add(model_.stem().string() + ".mtl");
            if (const Result<std::string> materials = library ? readModelBytes(*library) : Error{}) {
                inMtl(*materials);
            }
        });
    }

    void inGltf(std::string_view json)
    {
        const nlohmann::json root = nlohmann::json::parse(json, nullptr, false);
        for (const char* table : {"buffers", "images"}) {
            if (!root.contains(table)) {
                continue;
            }
            for (const nlohmann::json& entry : root[table]) {
                if (entry.contains("uri") && entry["uri"].is_string()) {
                    addUri(entry["uri"].get_ref<const std::string&>());
                }
            }
        }
    }

    void inCollada(std::string_view text)
    {
        for (const std::string_view tag : {"<init_from>", "<ref>"}) {
            forMarks(text, tag, [this](std::string_view rest) { addUri(trimmed(rest.substr(0, rest.find('<')))); });
        }
    }

    void inFbx(std::string_view bytes)
    {
        // In a binary file a node's name is followed by its properties, and S marks a string.
        forMarks(bytes, "RelativeFilenameS", [this](std::string_view rest) { add(counted(rest)); });
        forMarks(bytes, "RelativeFilename: \"", [this](std::string_view rest) { add(rest.substr(0, rest.find('"'))); });
    }

    void inPly(std::string_view bytes)
    {
        forMarks(bytes.substr(0, bytes.find("end_header")), "TextureFile",
                 [this](std::string_view rest) { add(trimmed(rest.substr(0, rest.find('\n')))); });
    }

private:
    void inMtl(std::string_view text)
    {
        forLines(text, [this](std::string_view line) {
            const auto starts = [line](std::string_view keyword) { return startsInAnyCase(line, keyword); };
            if (starts("map_") || starts("bump") || starts("norm") || starts("disp") || starts("refl")) {
                // Options come before the name, which may hold blanks.
                for (line = afterFirstWord(line); !line.empty() && !add(line); line = afterFirstWord(line)) {
                }
            }
        });
    }

    void addUri(std::string_view uri)
    {
        uri.remove_prefix(uri.starts_with("file://") ? std::strlen("file://") : 0);
        if (!uri.starts_with("data:")) {
            add(uri);
        }
    }

    std::optional<fs::path> add(std::string_view name)
    {
        if (name.empty() || name.size() > kLongestName) {
            return std::nullopt;
        }
        const std::optional<fs::path> found = findSideFile(folder_, std::string(name));
        if (!found) {
            return std::nullopt;
        }
        fs::path file = found->lexically_normal();
        if (file != model_ && std::ranges::find(found_, file, &SideFile::file) == found_.end()) {
            // A file that is not where its name says is looked for beside the model.
            const fs::path inside = file.lexically_relative(folder_);
            const bool keepsPlace =
                !inside.empty() && *inside.begin() != ".." && !name.starts_with('/') && name.find("..") == kNowhere;
            found_.push_back({file, keepsPlace ? inside : file.filename()});
        }
        return file;
    }

    fs::path model_;
    fs::path folder_;
    std::vector<SideFile> found_;
};

} // namespace

std::vector<SideFile> placedSideFilesOf(const fs::path& model)
{
    constexpr std::array<std::string_view, 6> kWithSideFiles{"obj", "gltf", "glb", "dae", "fbx", "ply"};
    const std::string suffix = suffixOf(model);
    const Result<std::string> bytes =
        std::ranges::find(kWithSideFiles, suffix) != kWithSideFiles.end() ? readModelBytes(model) : Error{};
    if (!bytes) {
        return {};
    }
    Search search(fs::absolute(model).lexically_normal());
    if (suffix == "obj") {
        search.inObj(*bytes);
    } else if (suffix == "gltf") {
        search.inGltf(*bytes);
    } else if (suffix == "glb") {
        constexpr std::size_t kHeader = 12; // then the first chunk: its length, its type, and the JSON
        search.inGltf(counted(std::string_view(*bytes).substr(std::min(kHeader, bytes->size())), 4));
    } else if (suffix == "dae") {
        search.inCollada(*bytes);
    } else if (suffix == "fbx") {
        search.inFbx(*bytes);
    } else {
        search.inPly(*bytes);
    }
    return search.take();
}

std::vector<fs::path> sideFilesOf(const fs::path& model)
{
    std::vector<fs::path> files;
    for (SideFile& side : placedSideFilesOf(model)) {
        files.push_back(std::move(side.file));
    }
    return files;
}

} // namespace tumble::assets
