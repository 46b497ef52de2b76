#pragma once

#include "render/passes/static_batches.h"

#include <unordered_map>

namespace tumble::render {

/// An instance's number, and what a pass needs to know of it: a cascade, a side of glass, or an outline's strength.
using Entry = Vec2;

/// Instances that one draw call can take.
struct Batch {
    const MeshPtr* mesh = nullptr;
    const Instance* sample = nullptr; // has its textures
    bool mirrored = false;
    std::vector<Entry> seen{};
    std::vector<Entry> casting{};
    std::vector<Entry> outlined{};
};

/// A frame's instances, culled and grouped. It points into the frame.
class DrawList {
public:
    DrawList(std::span<const Instance> instances, std::span<const Sphere> spheres, const StaticBatches& statics,
             const View& view);

    std::vector<Batch> batches;
    std::vector<Batch> glass; // from back to front
    int visible = 0;
    int culled = 0;
    int merged = 0;
    Aabb outlined; // around the selected and hovered instances that are in view

private:
    struct Key {
        const Mesh* mesh;
        const Texture* texture;
        const SurfaceMaps* maps;
        bool mirrored;

        bool operator==(const Key&) const = default;
    };

    struct Hash {
        std::size_t operator()(const Key& key) const
        {
            const auto bits = [](const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); };
            return ((bits(key.mesh) + 3 * bits(key.texture) + (key.mirrored ? 1 : 0)) * 0x9e3779b97f4a7c15U) >> 32;
        }
    };

    struct Pane {
        float distance;
        std::uint32_t number;
        const MeshPtr* mesh;
    };

    Batch& batchFor(const MeshPtr& mesh, const Instance& instance);
    void addGlass(std::span<const Instance> instances, std::vector<Pane>& panes);

    std::unordered_map<Key, std::size_t, Hash> places_;
    std::array<std::pair<Key, std::size_t>, 64> recent_{}; // by hash; it spares most searches of `places_`
};

} // namespace tumble::render
