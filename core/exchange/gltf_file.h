#pragma once

#include "core/base/result.h"
#include "core/scene/value.h"

#include <deque>
#include <map>
#include <optional>
#include <span>

namespace tumble::exchange {

using Record = scene::Value::Record;
using List = scene::Value::List;

scene::Value valueOf(const Quat& rotation);

/// A glTF 2.0 file as it is put together, with one buffer. Whatever adds something returns its index.
class GltfFile {
public:
    struct Node {
        std::string name{};
        Pose pose{};
        Vec3 scale{1.0f};
        std::optional<int> mesh{};
        std::optional<int> camera{};
        std::optional<int> light{};
        Record physics{}; // the members of KHR_physics_rigid_bodies
        List children{};
    };

    static constexpr int kTop = -1;     // as a parent
    static constexpr int kUnshown = -2; // likewise: the node is in no scene
    int addNode(Node node, int parent);
    Node& node(int number) { return nodes_[number]; }

    /// To a list at the top of the file, or of one of its extensions. An item that is there already is shared.
    int add(const std::string& list, const Record& item, const std::string& extension = {});

    /// What numbers are for. The format wants to know, and to have the bounds of some.
    enum class Use : std::uint8_t { Positions, Attributes, Times, Keys };
    int addFloats(std::span<const float> numbers, int width, Use use);
    template <class Vector>
    int addVectors(const std::vector<Vector>& vectors, Use use)
    {
        return addFloats({&vectors.front().x, vectors.size() * Vector::length()}, Vector::length(), use);
    }
    int addIndices(const std::vector<std::uint32_t>& indices);
    /// Gives a buffer view.
    int addBytes(std::string_view bytes, std::optional<int> target = {});

    /// A GLB, or JSON with the buffer in it. The error does not name the file.
    Result<std::string> bytes(bool binary) const;

private:
    struct Table {
        List items;
        std::map<std::string, int> numbers; // by an item's JSON
    };

    Record document(Record buffer) const;

    std::deque<Node> nodes_;
    List roots_;
    std::map<std::string, std::map<std::string, Table>> tables_; // by extension, then name
    std::string buffer_;
};

} // namespace tumble::exchange
