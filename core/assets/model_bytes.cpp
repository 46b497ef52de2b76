#include "core/assets/model_bytes.h"

#include "core/base/file.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <map>
#include <sstream>
#include <vector>

namespace tumble::assets {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{1} << 30;
constexpr const char* kCutShort = "the file is cut short";

std::string lowerCase(std::string text)
{
    for (char& letter : text) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return text;
}

/// Characters beyond ASCII occur only in names, which Tumble does not use, so UTF-16 is simply narrowed.
std::string plainText(std::string text)
{
    if (text.starts_with("\xEF\xBB\xBF")) {
        text.erase(0, 3);
    } else if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        std::string narrow;
        for (std::size_t at = text[0] == '\xFF' ? 2 : 3; at < text.size(); at += 2) {
            narrow += text[at ^ 1U] == '\0' && text[at] > '\0' ? text[at] : '_';
        }
        text = std::move(narrow);
    }
    if (text.find('\n') == std::string::npos) {
        std::replace(text.begin(), text.end(), '\r', '\n');
    }
    std::erase(text, '\r');
    return text + '\n';
}

Result<std::string> plainStl(std::string bytes)
{
    constexpr std::size_t kHeader = 84;
    constexpr std::size_t kFacet = 50;
    std::uint32_t facets = 0;
    if (bytes.size() >= kHeader) {
        std::memcpy(&facets, &bytes[kHeader - sizeof facets], sizeof facets);
    }
    const bool wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (!wide && bytes.find('\0') != std::string::npos) {
        if (bytes.size() < kHeader + kFacet * facets) {
            return Error{kCutShort};
        }
        bytes.resize(kHeader + kFacet * facets);
        return bytes;
    }
    bytes = lowerCase(plainText(std::move(bytes)));
    std::replace(bytes.begin(), bytes.end(), ',', '.');
    if (bytes.find("endsolid") == std::string::npos) {
        return Error{bytes.find("solid") == std::string::npos ? "this is not an STL file" : kCutShort};
    }
    return bytes;
}

std::size_t plySize(const std::string& type)
{
    static const std::map<std::string, std::size_t> kSizes{{"char", 1},   {"uchar", 1},  {"int8", 1},  {"uint8", 1},
                                                           {"short", 2},  {"ushort", 2}, {"int16", 2}, {"uint16", 2},
                                                           {"double", 8}, {"float64", 8}};
    const auto found = kSizes.find(type);
    return found == kSizes.end() ? 4 : found->second;
}

struct PlyElement {
    struct Property {
        std::size_t countSize = 0; // zero unless it is a list
        std::size_t itemSize = 0;
    };

    std::size_t count = 0;
    std::vector<Property> properties;
};

std::vector<PlyElement> plyElements(const std::string& header)
{
    std::vector<PlyElement> elements;
    std::istringstream lines(header);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string keyword;
        std::string type;
        words >> keyword >> type;
        if (keyword == "element") {
            words >> elements.emplace_back().count;
        } else if (keyword == "property" && !elements.empty()) {
            std::string countType;
            if (type == "list") {
                words >> countType >> type;
            }
            elements.back().properties.push_back({countType.empty() ? 0 : plySize(countType), plySize(type)});
        }
    }
    return elements;
}

bool holdsBinaryPly(const std::vector<PlyElement>& elements, std::string_view body, bool bigEndian)
{
    std::size_t at = 0;
    for (const PlyElement& element : elements) {
        for (std::size_t row = 0; row < element.count && !element.properties.empty(); ++row) {
            for (const PlyElement::Property& property : element.properties) {
                std::size_t items = property.countSize == 0 ? 1 : 0;
                for (std::size_t i = 0; i < property.countSize && at < body.size(); ++i, ++at) {
                    const std::size_t byte = static_cast<unsigned char>(body[at]);
                    items |= byte << 8 * (bigEndian ? property.countSize - 1 - i : i);
                }
                if (at >= body.size() || items > (body.size() - at) / property.itemSize) {
                    return false;
                }
                at += items * property.itemSize;
            }
        }
    }
    return true;
}

bool holdsTextPly(const std::vector<PlyElement>& elements, const std::string& body)
{
    std::istringstream words(body);
    std::string word;
    for (const PlyElement& element : elements) {
        for (std::size_t row = 0; row < element.count && !element.properties.empty() && words; ++row) {
            for (const PlyElement::Property& property : element.properties) {
                std::size_t items = 1;
                if (property.countSize > 0) {
                    words >> items;
                }
                while (items-- > 0 && words >> word) {
                }
            }
        }
    }
    return !words.fail();
}

Result<std::string> plainPly(std::string bytes)
{
    const bool binary = bytes.find("format binary") != std::string::npos;
    if (!binary) {
        bytes = plainText(std::move(bytes));
    }
    const std::size_t headerEnd = bytes.find('\n', bytes.find("end_header"));
    if (headerEnd == std::string::npos) {
        return Error{kCutShort};
    }
    const std::string header = bytes.substr(0, headerEnd);
    const std::vector<PlyElement> elements = plyElements(header);
    const bool bigEndian = header.find("binary_big_endian") != std::string::npos;
    if (binary ? !holdsBinaryPly(elements, std::string_view(bytes).substr(headerEnd + 1), bigEndian)
               : !holdsTextPly(elements, bytes.substr(headerEnd))) {
        return Error{kCutShort};
    }
    return bytes;
}

std::optional<fs::path> findIgnoringCase(fs::path at, const fs::path& relative)
{
    std::error_code ignored;
    for (const fs::path& step : relative) {
        fs::path next = at / step;
        if (!fs::exists(next, ignored)) {
            for (const fs::directory_entry& entry : fs::directory_iterator(at, ignored)) {
                if (lowerCase(entry.path().filename().string()) == lowerCase(step.string())) {
                    next = entry.path();
                }
            }
        }
        at = next;
    }
    return fs::is_regular_file(at, ignored) ? std::optional(at) : std::nullopt;
}

} // namespace

std::string suffixOf(const fs::path& file)
{
    return lowerCase(file.extension().string()).erase(0, 1);
}

Result<std::string> readModelBytes(const fs::path& file)
{
    Result<std::string> read = readFile(file, kMaxFileBytes);
    if (!read) {
        return read;
    }
    const std::string suffix = suffixOf(file);
    if (read->empty()) {
        read = Error{"the file is empty"};
    } else if (suffix == "stl") {
        read = plainStl(std::move(*read));
    } else if (suffix == "ply") {
        read = plainPly(std::move(*read));
    } else if (suffix == "obj" || suffix == "mtl" || suffix == "gltf") {
        read = plainText(std::move(*read));
    }
    return read ? read : read.error().at(file.string());
}

std::optional<fs::path> findSideFile(const fs::path& folder, std::string name)
{
    std::replace(name.begin(), name.end(), '\\', '/');
    const std::optional<fs::path> asWritten = findIgnoringCase(folder, name);
    return asWritten ? asWritten : findIgnoringCase(folder, fs::path(name).filename());
}

} // namespace tumble::assets
