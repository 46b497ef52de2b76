#include "core/assets/model_bytes.h"

#include "core/assets/file_names.h"
#include "core/assets/text_encoding.h"
#include "core/base/file.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <map>
#include <set>
#include <sstream>
#include <vector>

namespace tumble::assets {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{1} << 30;
constexpr const char* kCutShort = "the file is cut short";

std::string plainText(std::string text)
{
    if (text.starts_with("\xEF\xBB\xBF")) {
        text.erase(0, 3);
    } else if (isUtf16(text)) {
        text = fromUtf16(text);
    }
    if (text.find('\n') == std::string::npos) {
        std::replace(text.begin(), text.end(), '\r', '\n');
    }
    std::erase(text, '\r');
    return text + '\n';
}

/// Spells the first word of each line of an OBJ or MTL as Assimp knows it.
std::string plainKeywords(std::string text)
{
    static const std::set<std::string> kCapitalised{"ka", "kd", "ke", "ks", "ni", "ns", "pm", "pr", "tf", "tr"};
    for (std::size_t at = text.find_first_not_of(" \t\n"); at != std::string::npos;
         at = text.find_first_not_of(" \t\n", text.find('\n', at))) {
        std::string word = lowerCase(text.substr(at, text.find_first_of(" \t\n", at) - at));
        if (word.size() == 2 && word[0] != 'v' && kCapitalised.contains(word)) {
            word[0] = static_cast<char>(word[0] - 'a' + 'A');
        }
        text.replace(at, word.size(), word);
    }
    return text;
}

/// An OBJ states no length, so a cut shows only in a last line that has no end and lacks a part.
bool endsInHalfALine(const std::string& obj)
{
    std::istringstream line(obj.substr(obj.rfind('\n', obj.size() - 2) + 1));
    const std::vector<std::string> words{std::istream_iterator<std::string>(line), {}};
    if (words.empty() || (words[0] != "f" && words[0] != "v" && words[0] != "vn")) {
        return false;
    }
    return words.size() < 4 || words.back().ends_with('/') ||
           std::ranges::count(words.back(), '/') < std::ranges::count(words[1], '/');
}

Result<std::string> plainObj(std::string bytes)
{
    bytes = plainKeywords(plainText(std::move(bytes)));
    if (!bytes.ends_with("\n\n") && endsInHalfALine(bytes)) {
        return Error{kCutShort};
    }
    return bytes;
}

/// Assimp cannot read a colour that has blanks before it.
std::string plainCollada(std::string bytes)
{
    std::string text;
    for (const char letter : plainText(std::move(bytes))) {
        if (!text.ends_with('>') || (letter != ' ' && letter != '\t' && letter != '\n')) {
            text += letter;
        }
    }
    return text;
}

/// Assimp refuses a whole file for one solid that has no facets.
std::string withoutEmptySolids(const std::string& stl)
{
    std::string kept;
    for (std::size_t at = 0; at < stl.size();) {
        const std::size_t end = std::min(stl.find('\n', stl.find("endsolid", at)), stl.size() - 1) + 1;
        const std::string_view solid = std::string_view(stl).substr(at, end - at);
        kept += solid.find("vertex") != std::string_view::npos ? solid : "";
        at = end;
    }
    return kept.empty() ? stl : kept;
}

Result<std::string> plainStl(std::string bytes)
{
    constexpr std::size_t kHeader = 84;
    constexpr std::size_t kFacet = 50;
    std::uint32_t facets = 0;
    if (bytes.size() >= kHeader) {
        std::memcpy(&facets, &bytes[kHeader - sizeof facets], sizeof facets);
    }
    if (!isUtf16(bytes) && bytes.find('\0') != std::string::npos) {
        if (bytes.size() < kHeader + kFacet * facets) {
            return Error{kCutShort};
        }
        bytes.resize(kHeader + kFacet * facets);
        return bytes;
    }
    bytes = lowerCase(plainText(std::move(bytes)));
    std::replace(bytes.begin(), bytes.end(), ',', '.');
    const std::size_t lastEnd = bytes.rfind("endsolid");
    if (lastEnd == std::string::npos || bytes.find("vertex", bytes.find('\n', lastEnd)) != std::string::npos) {
        return Error{bytes.find("solid") == std::string::npos ? "this is not an STL file" : kCutShort};
    }
    return withoutEmptySolids(bytes);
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
    constexpr std::size_t kLongestHeader = 1 << 20;
    const bool binary = lowerCase(bytes.substr(0, kLongestHeader)).find("format binary") != std::string::npos;
    if (!binary) {
        bytes = plainText(std::move(bytes));
    }
    std::string header = lowerCase(bytes.substr(0, kLongestHeader));
    const std::size_t headerEnd = header.find('\n', header.find("end_header"));
    if (headerEnd == std::string::npos) {
        return Error{kCutShort};
    }
    header.resize(headerEnd);
    // Comments keep their case, since one may name a texture.
    for (std::size_t at = 0; at < headerEnd; at = bytes.find('\n', at) + 1) {
        const std::size_t length = header.compare(at, 7, "comment") == 0 ? 7 : bytes.find('\n', at) - at;
        bytes.replace(at, length, header, at, length);
    }
    const std::vector<PlyElement> elements = plyElements(header);
    const bool bigEndian = header.find("binary_big_endian") != std::string::npos;
    if (binary ? !holdsBinaryPly(elements, std::string_view(bytes).substr(headerEnd + 1), bigEndian)
               : !holdsTextPly(elements, bytes.substr(headerEnd))) {
        return Error{kCutShort};
    }
    return bytes;
}

} // namespace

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
    } else if (suffix == "obj") {
        read = plainObj(std::move(*read));
    } else if (suffix == "dae") {
        read = plainCollada(std::move(*read));
    } else if (suffix == "mtl") {
        read = plainKeywords(plainText(std::move(*read)));
    } else if (suffix == "gltf" || (suffix == "fbx" && !read->starts_with("Kaydara"))) {
        read = plainText(std::move(*read));
    }
    return read ? read : read.error().at(file.string());
}

} // namespace tumble::assets
