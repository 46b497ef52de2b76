#include "core/exchange/gltf_file.h"

#include "core/exchange/gltf_entry.h"

#include <algorithm>
#include <array>
#include <bit>
#include <set>

namespace tumble::exchange {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's buffers are little-endian");

// OpenGL's numbers.
constexpr int kUnsignedShort = 5123;
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;
constexpr int kArrayBuffer = 34962;
constexpr int kElementArrayBuffer = 34963;

template <class T>
std::string_view bytesOf(std::span<const T> items)
{
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

std::size_t padded(std::size_t size)
{
    return (size + 3) / 4 * 4;
}

std::string word(std::size_t number)
{
    const auto narrow = static_cast<std::uint32_t>(number);
    return std::string(bytesOf(std::span(&narrow, 1)));
}

std::string base64(std::string_view bytes)
{
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(bytes.size() - at, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            bits = bits << 8 | (i < count ? static_cast<unsigned char>(bytes[at + i]) : 0U);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            text += i <= count ? kDigits[bits >> 6 * (3 - i) & 63] : '=';
        }
    }
    return text;
}

Record recordOf(const GltfFile::Node& node)
{
    Record record;
    const auto addIf = [](Record& to, bool wanted, const char* key, scene::Value value) {
        if (wanted) {
            to.push_back({key, std::move(value)});
        }
    };
    addIf(record, !node.name.empty(), "name", node.name);
    addIf(record, node.pose.position != Vec3(0.0f), "translation", node.pose.position);
    addIf(record, node.pose.rotation != kNoRotation, "rotation", valueOf(glm::normalize(node.pose.rotation)));
    addIf(record, node.scale != Vec3(1.0f), "scale", node.scale);
    addIf(record, node.mesh.has_value(), "mesh", node.mesh.value_or(0));
    addIf(record, node.camera.has_value(), "camera", node.camera.value_or(0));
    addIf(record, !node.children.empty(), "children", node.children);
    Record extensions;
    addIf(extensions, !node.physics.empty(), kRigidBodies, node.physics);
    addIf(extensions, node.light.has_value(), kLights, Record{{"light", node.light.value_or(0)}});
    addIf(record, !extensions.empty(), "extensions", extensions);
    return record;
}

} // namespace

scene::Value valueOf(const Quat& rotation)
{
    return List{rotation.x, rotation.y, rotation.z, rotation.w};
}

int GltfFile::addNode(Node node, int parent)
{
    const auto number = static_cast<int>(nodes_.size());
    nodes_.push_back(std::move(node));
    if (parent != kUnshown) {
        (parent == kTop ? roots_ : nodes_[parent].children).emplace_back(number);
    }
    return number;
}

int GltfFile::add(const std::string& list, const Record& item, const std::string& extension)
{
    Table& table = tables_[extension][list];
    const auto [entry, added] = table.numbers.try_emplace(scene::Value(item).toJson(), table.items.size());
    if (added) {
        table.items.emplace_back(item);
    }
    return entry->second;
}

int GltfFile::addBytes(std::string_view bytes, std::optional<int> target)
{
    Record view{{"buffer", 0},
                {"byteOffset", static_cast<double>(buffer_.size())},
                {"byteLength", static_cast<double>(bytes.size())}};
    if (target) {
        view.push_back({"target", *target});
    }
    buffer_ += bytes;
    buffer_.resize(padded(buffer_.size()));
    return add("bufferViews", view);
}

int GltfFile::addFloats(std::span<const float> numbers, int width, Use use)
{
    const bool ofVertices = use == Use::Positions || use == Use::Attributes;
    const std::size_t count = numbers.size() / width;
    Record accessor{{"bufferView", addBytes(bytesOf(numbers), ofVertices ? std::optional(kArrayBuffer) : std::nullopt)},
                    {"componentType", kFloat},
                    {"count", static_cast<double>(count)},
                    {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)}};
    if (use == Use::Positions || use == Use::Times) {
        std::vector<float> low(width, kInfinity);
        std::vector<float> high(width, -kInfinity);
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            low[i % width] = std::min(low[i % width], numbers[i]);
            high[i % width] = std::max(high[i % width], numbers[i]);
        }
        accessor.push_back({"min", List(low.begin(), low.end())});
        accessor.push_back({"max", List(high.begin(), high.end())});
    }
    return add("accessors", accessor);
}

int GltfFile::addIndices(const std::vector<std::uint32_t>& indices)
{
    const bool small = std::ranges::max(indices) < 0xFFFF; // which itself would restart a strip
    const std::vector<std::uint16_t> shorts(indices.begin(), small ? indices.end() : indices.begin());
    const std::string_view bytes = small ? bytesOf(std::span(shorts)) : bytesOf(std::span(indices));
    return add("accessors", {{"bufferView", addBytes(bytes, kElementArrayBuffer)},
                             {"componentType", small ? kUnsignedShort : kUnsignedInt},
                             {"count", static_cast<double>(indices.size())},
                             {"type", "SCALAR"}});
}

Record GltfFile::document(Record buffer) const
{
    Record top{{"asset", Record{{"version", "2.0"}, {"generator", "Tumble"}}},
               {"scene", 0},
               {"scenes", List{roots_.empty() ? Record{} : Record{{"nodes", roots_}}}}};
    std::set<std::string> used;
    List nodes;
    for (const Node& node : nodes_) {
        nodes.emplace_back(recordOf(node));
        if (!node.physics.empty()) {
            used.insert(kRigidBodies);
        }
    }
    if (!nodes.empty()) {
        top.push_back({"nodes", std::move(nodes)});
    }
    Record extensions;
    for (const auto& [extension, tables] : tables_) {
        Record lists;
        for (const auto& [name, table] : tables) {
            (extension.empty() ? top : lists).push_back({name, table.items});
        }
        if (!extension.empty()) {
            used.insert(extension);
            extensions.push_back({extension, std::move(lists)});
        }
    }
    if (!extensions.empty()) {
        top.push_back({"extensions", std::move(extensions)});
    }
    if (!used.empty()) {
        top.push_back({"extensionsUsed", List(used.begin(), used.end())});
    }
    if (!buffer_.empty()) {
        buffer.push_back({"byteLength", static_cast<double>(buffer_.size())});
        top.push_back({"buffers", List{std::move(buffer)}});
    }
    return top;
}

Result<std::string> GltfFile::bytes(bool binary) const
{
    if (!binary) {
        return scene::Value(document({{"uri", "data:application/octet-stream;base64," + base64(buffer_)}})).toJson();
    }
    std::string json = scene::Value(document({})).toJson();
    json.resize(padded(json.size()), ' ');
    const std::size_t length = 20 + json.size() + (buffer_.empty() ? 0 : 8 + buffer_.size());
    if (length > std::numeric_limits<std::uint32_t>::max()) {
        return Error{"it would be larger than the 4 GiB that a GLB can hold"};
    }
    std::string glb = "glTF" + word(2) + word(length) + word(json.size()) + "JSON" + json;
    if (!buffer_.empty()) {
        glb += word(buffer_.size()) + "BIN" + '\0';
        glb += buffer_;
    }
    return glb;
}

} // namespace tumble::exchange
