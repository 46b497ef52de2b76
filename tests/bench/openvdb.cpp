#include "tests/bench/openvdb.h"

#include <openvdb/tools/MeshToVolume.h>
#include <tbb/global_control.h>

#include <chrono>

namespace tumble::bench {

OpenVdbField bakeWithOpenVdb(const OpenVdbJob& job)
{
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, job.threads);
    std::vector<openvdb::Vec3s> points;
    points.reserve(job.vertices.size());
    for (const auto& [x, y, z] : job.vertices) {
        points.emplace_back(x, y, z);
    }
    std::vector<openvdb::Vec3I> triangles;
    triangles.reserve(job.triangles.size());
    for (const auto& [a, b, c] : job.triangles) {
        triangles.emplace_back(a, b, c);
    }
    const openvdb::math::Transform::Ptr identity = openvdb::math::Transform::createLinearTransform(1.0);

    const auto begun = std::chrono::steady_clock::now();
    const openvdb::FloatGrid::Ptr grid = openvdb::tools::meshToSignedDistanceField<openvdb::FloatGrid>(
        *identity, points, triangles, {}, job.outerBand, job.innerBand);
    OpenVdbField field{{}, std::chrono::duration<double>(std::chrono::steady_clock::now() - begun).count()};

    const openvdb::FloatGrid::ConstAccessor voxels = grid->getConstAccessor();
    for (int z = 0; z < job.size[2]; ++z) {
        for (int y = 0; y < job.size[1]; ++y) {
            for (int x = 0; x < job.size[0]; ++x) {
                field.values.push_back(voxels.getValue({x, y, z}));
            }
        }
    }
    return field;
}

} // namespace tumble::bench
