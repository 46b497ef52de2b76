#include "render/passes/draw_list.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace tumble::render {
namespace {

const MeshPtr& levelOfDetail(const MeshPtr& finest, float pixels)
{
    // A round mesh with t triangles has about √t sides; it looks round while each spans a few pixels.
    constexpr float kPixelsPerSide = 2.5f;
    const MeshPtr* mesh = &finest;
    while ((*mesh)->coarser &&
           pixels < kPixelsPerSide * std::sqrt(static_cast<float>((*mesh)->coarser->indices.size()) / 3.0f)) {
        mesh = &(*mesh)->coarser;
    }
    return *mesh;
}

InstanceData pack(const Instance& instance)
{
    const Mat4 rows = glm::transpose(instance.transform);
    const bool showsSpin = instance.mesh->showsSpin && !instance.texture;
    return {{rows[0], rows[1], rows[2]},
            packColor(Vec4(instance.color, 1.0f)),
            {instance.texture ? 255 : 0, showsSpin ? 255 : 0, instance.selected ? 255 : 0, 0}};
}

} // namespace

glm::u8vec4 packColor(Vec4 color)
{
    return {glm::clamp(color, 0.0f, 1.0f) * 255.0f + 0.5f};
}

std::vector<Aabb> worldBoxes(const RenderFrame& frame)
{
    std::vector<Aabb> boxes;
    boxes.reserve(frame.instances.size() + 1);
    const auto add = [&boxes](const Aabb& box) { boxes.push_back(isFinite(box.size()) ? box : Aabb{}); };
    for (const Instance& instance : frame.instances) {
        const bool drawable = instance.mesh && !instance.mesh->indices.empty();
        add(drawable ? instance.mesh->bounds.transformed(Mat3(instance.transform), Vec3(instance.transform[3]))
                     : Aabb{});
    }
    add(frame.particles ? frame.particles->bounds : Aabb{});
    return boxes;
}

DrawList makeDrawList(std::span<const Instance> instances, std::span<const Aabb> boxes, const View& view)
{
    struct Placed {
        std::uint32_t instance;
        std::uint32_t batch;
        bool visible;
    };
    DrawList list;
    std::vector<Placed> placed;
    placed.reserve(instances.size());
    std::map<std::tuple<const Mesh*, const Texture*, bool, bool>, std::uint32_t> batchOf;
    for (std::uint32_t i = 0; i < instances.size(); ++i) {
        const bool visible = view.frustum.touches(boxes[i]);
        ++(visible ? list.visible : list.culled);
        if (!visible && !view.shadow.touches(boxes[i])) {
            continue;
        }
        const Instance& instance = instances[i];
        const Vec3 size = boxes[i].size();
        const float pixels = view.pixelsAcross(std::max({size.x, size.y, size.z}), boxes[i].center());
        const MeshPtr& mesh = levelOfDetail(instance.mesh, pixels);
        const bool mirrored = glm::determinant(Mat3(instance.transform)) < 0.0f;
        const bool outlined = instance.selected || instance.hovered;
        const auto [entry, isNew] =
            batchOf.try_emplace({mesh.get(), instance.texture.get(), mirrored, outlined}, list.batches.size());
        if (isNew) {
            list.batches.push_back({mesh, instance.texture, mirrored, outlined});
        }
        if (visible && outlined) {
            list.outlined.add(boxes[i]);
        }
        ++list.batches[entry->second].count;
        list.batches[entry->second].visible += visible ? 1 : 0;
        placed.push_back({i, entry->second, visible});
    }

    std::vector<std::array<std::uint32_t, 2>> next; // per batch: the next visible slot, the next hidden one
    std::uint32_t total = 0;
    for (Batch& batch : list.batches) {
        batch.first = total;
        next.push_back({total, total + batch.visible});
        total += batch.count;
    }
    list.instances.resize(total);
    for (const Placed& item : placed) {
        list.instances[next[item.batch][item.visible ? 0 : 1]++] = pack(instances[item.instance]);
    }
    return list;
}

} // namespace tumble::render
