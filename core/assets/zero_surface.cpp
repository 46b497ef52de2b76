#include "core/assets/zero_surface.h"

#include <unordered_map>

namespace tumble::assets {

Vec3 Crossing::point(const DistanceField& field) const
{
    Vec3 place(voxel);
    place[axis] += share;
    return field.origin + field.voxel * place;
}

std::vector<Crossing> crossingsOf(const DistanceField& field)
{
    std::vector<Crossing> crossings;
    const std::array strides{field.index(1, 0, 0), field.index(0, 1, 0), field.index(0, 0, 1)};
    const auto look = [&](glm::ivec3 voxel, int axis) {
        const std::size_t index = field.index(voxel.x, voxel.y, voxel.z);
        const float here = field.values[index];
        const float next = voxel[axis] + 1 < field.size[axis] ? field.values[index + strides[axis]] : here;
        if ((here < 0.0f) != (next < 0.0f)) {
            crossings.push_back({voxel, axis, here / (here - next)});
        }
    };
    for (int z = 0; z < field.size.z; ++z) {
        for (int y = 0; y < field.size.y; ++y) {
            for (int x = 0; x < field.size.x; ++x) {
                look({x, y, z}, 0);
                look({x, y, z}, 1);
                look({x, y, z}, 2);
            }
        }
    }
    return crossings;
}

TriangleMesh surfaceThrough(const DistanceField& field, const std::vector<Crossing>& crossings)
{
    constexpr std::array<std::array<int, 2>, 4> kAround{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    const DistanceField cells{field.size + 1, {}, 0.0f, {}};
    TriangleMesh mesh;
    std::vector<float> counts;
    std::unordered_map<std::size_t, std::uint32_t> vertexOfCell(2 * crossings.size());
    for (const Crossing& crossing : crossings) {
        std::array<std::uint32_t, 4> quad{};
        for (std::size_t corner = 0; corner < quad.size(); ++corner) {
            glm::ivec3 cell = crossing.voxel;
            cell[crossing.axis] += 1;
            cell[(crossing.axis + 1) % 3] += kAround[corner][0];
            cell[(crossing.axis + 2) % 3] += kAround[corner][1];
            const auto [entry, added] = vertexOfCell.try_emplace(cells.index(cell.x, cell.y, cell.z), counts.size());
            if (added) {
                mesh.vertices.emplace_back(0.0f);
                counts.push_back(0.0f);
            }
            quad[corner] = entry->second;
            Vec3& mean = mesh.vertices[entry->second];
            mean += (crossing.point(field) - mean) / ++counts[entry->second];
        }
        if (field.at(crossing.voxel.x, crossing.voxel.y, crossing.voxel.z) >= 0.0f) {
            std::swap(quad[1], quad[3]);
        }
        mesh.triangles.push_back({quad[0], quad[1], quad[2]});
        mesh.triangles.push_back({quad[0], quad[2], quad[3]});
    }
    return mesh;
}

} // namespace tumble::assets
