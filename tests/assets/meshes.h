#pragma once

#include "core/base/triangle_mesh.h"

#include <QTemporaryDir>

#include <filesystem>
#include <string>

// Meshes whose exact geometry is known, and files to keep them in.

namespace tumble::test {

TriangleMesh ballMesh(float radius, Vec3 center = Vec3(0.0f));
TriangleMesh torusMesh(float major, float minor);
/// Open at the top, with its inside floor at y = 0.
TriangleMesh cupMesh(float radius, float height, float wall);
TriangleMesh brickMesh(Vec3 size);
/// A square at y = 0 that faces up.
TriangleMesh sheetMesh(float side);

TriangleMesh moved(TriangleMesh mesh, const Pose& pose);
TriangleMesh joined(TriangleMesh first, const TriangleMesh& second);
/// With every n-th face wound the other way.
TriangleMesh flipped(TriangleMesh mesh, std::size_t every = 1);

std::string objText(const TriangleMesh& mesh);

/// A folder that goes when the test does.
class Scratch {
public:
    std::filesystem::path path(const std::string& name = {}) const;
    std::filesystem::path write(const std::string& name, std::string_view bytes) const;
    /// Empty if there is no such file.
    std::string read(const std::string& name) const;

private:
    QTemporaryDir folder_;
};

} // namespace tumble::test
