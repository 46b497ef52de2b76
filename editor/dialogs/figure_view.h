#pragma once

#include "core/base/triangle_mesh.h"
#include "editor/dialogs/turntable.h"
#include "render/frame/render_frame.h"

namespace tumble::editor {

/// Instances as one mesh with a colour to each face, and no finer than a preview can show.
struct Figure {
    TriangleMesh mesh;
    std::vector<Vec3> colors;

    /// Slow for a large model. Any thread may call it.
    static std::shared_ptr<const Figure> of(const std::vector<render::Instance>& instances);
};

class FigureView : public Turntable {
public:
    explicit FigureView(QString caption) : caption_(std::move(caption)) {}

    /// Null shows nothing. `reading` goes beside the caption.
    void setFigure(std::shared_ptr<const Figure> figure, const Aabb& bounds, const QString& reading = {});

protected:
    QImage picture(QSize size, const Mat4& toPixels) const override;
    void paintEvent(QPaintEvent* event) override;

private:
    std::shared_ptr<const Figure> figure_;
    QString caption_;
    QString reading_;
};

} // namespace tumble::editor
