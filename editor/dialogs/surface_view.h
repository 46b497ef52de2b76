#pragma once

#include "core/base/triangle_mesh.h"
#include "editor/dialogs/turntable.h"

#include <memory>

namespace tumble::editor {

/// Shows a mesh with a field's zero surface over it.
class SurfaceView : public Turntable {
    Q_OBJECT

public:
    using MeshPtr = std::shared_ptr<const TriangleMesh>;
    enum class Shown : std::uint8_t { Both, Mesh, Surface };

    explicit SurfaceView(MeshPtr mesh);

    /// Null clears it. Where it is no more than `depth` under the mesh, it still counts as covering it.
    void setSurface(MeshPtr surface, float depth);
    void setShown(Shown shown);
    /// Outlines the plane across an axis at this coordinate, while there is a surface.
    void markSlice(int axis, float coordinate);

protected:
    void paintEvent(QPaintEvent* event) override;
    QImage picture(QSize size, const Mat4& toPixels) const override;

private:
    MeshPtr mesh_;
    MeshPtr surface_;
    float depth_ = 0.0f;
    Shown shown_ = Shown::Both;
    int sliceAxis_ = 0;
    float sliceAt_ = 0.0f;
};

} // namespace tumble::editor
