#include "core/assets/model_wire.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>

namespace tumble::assets {
namespace {

/// Raised whenever a struct below changes, so that a reader from another build is refused.
constexpr std::uint32_t kVersion = 1;

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

// Each list of members serves both directions.

auto membersOf(auto& finish, const ModelFinish* /*type*/)
{
    return std::tie(finish.metalness, finish.roughness, finish.opacity, finish.glow, finish.cutoff, finish.blends,
                    finish.normalScale, finish.normalTexture, finish.metalRoughTexture, finish.glowTexture,
                    finish.occlusionTexture);
}

auto membersOf(auto& part, const ModelPart* /*type*/)
{
    return std::tie(part.vertices, part.indices, part.color, part.plain, part.texture, part.finish);
}

auto membersOf(auto& mesh, const TriangleMesh* /*type*/)
{
    return std::tie(mesh.vertices, mesh.triangles);
}

auto membersOf(auto& model, const Model* /*type*/)
{
    return std::tie(model.parts, model.mesh, model.bounds, model.health, model.warnings, model.divisible);
}

auto membersOf(auto& node, const ModelNode* /*type*/)
{
    return std::tie(node.name, node.pose, node.scale, node.part, node.children);
}

auto membersOf(auto& tree, const ModelTree* /*type*/)
{
    return std::tie(tree.nodes, tree.roots, tree.parts, tree.sheared, tree.gltf, tree.gltfParts, tree.warnings,
                    tree.files);
}

class Packer {
public:
    template <class T>
    void put(const T& item)
    {
        if constexpr (Plain<T>) {
            bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
        } else {
            std::apply([&](const auto&... members) { (put(members), ...); }, membersOf(item, &item));
        }
    }

    template <class T>
    void put(const std::vector<T>& items)
    {
        put(items.size());
        if constexpr (Plain<T>) {
            bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
        } else {
            std::for_each(items.begin(), items.end(), [this](const T& item) { put(item); });
        }
    }

    void put(const std::string& text)
    {
        put(text.size());
        bytes += text;
    }

    void put(const std::filesystem::path& file) { put(file.string()); }

    void put(const std::map<std::string, ModelPtr>& parts)
    {
        put(parts.size());
        for (const auto& [name, model] : parts) {
            put(name);
            put(*model);
        }
    }

    void put(const std::shared_ptr<const TriangleMesh>& mesh) { put(*mesh); }

    void put(const std::optional<ModelFinish>& finish)
    {
        put(finish.has_value());
        put(finish.value_or(ModelFinish{}));
    }

    /// A picture's bytes follow only its first mention, so that it stays shared.
    void put(const ImageBytes& image)
    {
        const auto [entry, added] = images_.try_emplace(image, images_.size());
        put(entry->second);
        if (added) {
            put(*image);
        }
    }

    std::string bytes;

private:
    std::map<ImageBytes, std::size_t> images_{{nullptr, 0}};
};

class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

    bool usedAllAndNoMore() const { return !overran_ && rest_.empty(); }

    template <class T>
    T take()
    {
        T item{};
        get(item);
        return item;
    }

private:
    void copy(void* to, std::size_t size)
    {
        overran_ = overran_ || size > rest_.size();
        if (!overran_ && size > 0) {
            std::memcpy(to, rest_.data(), size);
            rest_.remove_prefix(size);
        }
    }

    /// No more items than the bytes that are left could hold.
    std::size_t count(std::size_t leastBytesEach)
    {
        const auto stated = take<std::size_t>();
        overran_ = overran_ || stated > rest_.size() / leastBytesEach;
        return overran_ ? 0 : stated;
    }

    template <class T>
    void get(T& item)
    {
        if constexpr (Plain<T>) {
            copy(&item, sizeof item);
        } else {
            std::apply([&](auto&... members) { (get(members), ...); }, membersOf(item, &item));
        }
    }

    template <class T>
    void get(std::vector<T>& items)
    {
        items.resize(count(Plain<T> ? sizeof(T) : sizeof(std::size_t)));
        if constexpr (Plain<T>) {
            copy(items.data(), items.size() * sizeof(T));
        } else {
            std::for_each(items.begin(), items.end(), [this](T& item) { get(item); });
        }
    }

    void get(bool& flag) { flag = take<std::uint8_t>() != 0; }

    void get(std::string& text)
    {
        text.resize(count(1));
        copy(text.data(), text.size());
    }

    void get(std::filesystem::path& file) { file = take<std::string>(); }

    void get(std::map<std::string, ModelPtr>& parts)
    {
        for (std::size_t left = count(sizeof(std::size_t)); left > 0 && !overran_; --left) {
            ModelPtr& model = parts[take<std::string>()];
            model = std::make_shared<Model>(take<Model>());
        }
    }

    void get(std::shared_ptr<const TriangleMesh>& mesh) { mesh = std::make_shared<TriangleMesh>(take<TriangleMesh>()); }

    void get(std::optional<ModelFinish>& finish)
    {
        const bool given = take<bool>();
        get(finish.emplace());
        finish = given ? finish : std::nullopt;
    }

    void get(ImageBytes& image)
    {
        const auto number = take<std::size_t>();
        if (number == images_.size()) {
            images_.push_back(std::make_shared<const std::string>(take<std::string>()));
        }
        overran_ = overran_ || number >= images_.size();
        image = overran_ ? nullptr : images_[number];
    }

    std::string_view rest_;
    bool overran_ = false;
    std::vector<ImageBytes> images_{nullptr};
};

bool allBelow(const auto& indices, std::size_t count)
{
    return std::ranges::all_of(indices, [count](std::uint32_t index) { return index < count; });
}

bool isSound(const Model& model)
{
    const TriangleMesh& mesh = *model.mesh;
    return !mesh.triangles.empty() && std::ranges::all_of(mesh.vertices, isFinite) &&
           std::ranges::all_of(mesh.triangles,
                               [&](const auto& face) { return allBelow(face, mesh.vertices.size()); }) &&
           std::ranges::all_of(model.parts,
                               [](const auto& part) { return allBelow(part.indices, part.vertices.size()); });
}

/// A reader that a bad file has made overwrite its own memory may still answer.
bool isSound(const ModelTree& tree)
{
    const auto isKnown = [&](const std::string& part) { return part.empty() || tree.parts.contains(part); };
    std::vector<std::uint32_t> mentioned = tree.roots;
    for (const ModelNode& node : tree.nodes) {
        mentioned.insert(mentioned.end(), node.children.begin(), node.children.end());
    }
    std::ranges::sort(mentioned);
    return allBelow(mentioned, tree.nodes.size()) && std::ranges::adjacent_find(mentioned) == mentioned.end() &&
           std::ranges::all_of(tree.nodes, isKnown, &ModelNode::part) && std::ranges::all_of(tree.gltfParts, isKnown) &&
           std::ranges::all_of(tree.parts, [](const auto& entry) { return isSound(*entry.second); });
}

} // namespace

std::vector<std::string> argumentsOf(const ReaderRequest& request)
{
    const ModelSource& source = request.source;
    return {source.file.string(), std::to_string(std::bit_cast<std::uint32_t>(source.unit.value_or(0.0f))),
            source.zUp ? "z" : "y", request.reading == Reading::Tree ? "tree" : "whole",
            std::to_string(request.memoryBytes)};
}

std::optional<ReaderRequest> requestOf(const std::vector<std::string>& arguments)
{
    if (arguments.size() != argumentsOf({}).size()) {
        return std::nullopt;
    }
    const auto number = [](const std::string& text) {
        std::uint64_t value = 0;
        std::from_chars(text.data(), text.data() + text.size(), value);
        return value;
    };
    const auto unit = std::bit_cast<float>(static_cast<std::uint32_t>(number(arguments[1])));
    return ReaderRequest{{arguments[0], unit == 0.0f ? std::nullopt : std::optional(unit), arguments[2] == "z"},
                         arguments[3] == "tree" ? Reading::Tree : Reading::Whole,
                         number(arguments[4])};
}

std::string pack(const Result<ModelTree>& result)
{
    Packer packer;
    packer.put(kVersion);
    packer.put(static_cast<bool>(result));
    if (result) {
        packer.put(*result);
    } else {
        packer.put(result.error().message);
    }
    return std::move(packer.bytes);
}

std::optional<Result<ModelTree>> unpack(std::string_view bytes)
{
    Unpacker unpacker(bytes);
    if (unpacker.take<std::uint32_t>() != kVersion) {
        return std::nullopt;
    }
    Result<ModelTree> result =
        unpacker.take<bool>() ? Result<ModelTree>(unpacker.take<ModelTree>()) : Error{unpacker.take<std::string>()};
    if (!unpacker.usedAllAndNoMore() || (result && !isSound(*result))) {
        return std::nullopt;
    }
    return result;
}

} // namespace tumble::assets
