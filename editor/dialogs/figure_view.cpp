#include "editor/dialogs/figure_view.h"

#include "editor/dialogs/relief.h"

#include <QPainter>

#include <map>

namespace tumble::editor {
namespace {

constexpr float kVisibleError = 1.0f / 1500.0f; // of the whole figure's diagonal

/// White for a picture that is missing.
Vec3 colorAt(const QImage& picture, Vec2 uv)
{
    if (picture.isNull() || !isFinite(Vec3(uv, 0.0f))) {
        return Vec3(1.0f);
    }
    const glm::ivec2 size(picture.width(), picture.height());
    const glm::ivec2 at = glm::min(glm::ivec2(glm::fract(uv) * Vec2(size)), size - 1);
    const QRgb color = picture.pixel(at.x, at.y);
    return Vec3(qRed(color), qGreen(color), qBlue(color)) / 255.0f;
}

void add(Figure& figure, const render::Instance& instance, const render::Mesh& mesh, const QImage& picture)
{
    const auto first = static_cast<std::uint32_t>(figure.mesh.vertices.size());
    for (const render::Vertex& vertex : mesh.vertices) {
        figure.mesh.vertices.emplace_back(instance.transform * Vec4(vertex.position, 1.0f));
    }
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        const TriangleMesh::Triangle corners{mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]};
        Vec2 uv(0.0f);
        Vec3 tint(0.0f);
        for (const std::uint32_t corner : corners) {
            uv += mesh.vertices[corner].uv / 3.0f;
            tint += Vec3(mesh.vertices[corner].color) / (3.0f * 255.0f);
        }
        figure.mesh.triangles.push_back({first + corners[0], first + corners[1], first + corners[2]});
        figure.colors.push_back(glm::clamp(instance.color * tint * colorAt(picture, uv), 0.0f, 1.0f));
    }
}

} // namespace

std::shared_ptr<const Figure> Figure::of(const std::vector<render::Instance>& instances)
{
    Aabb bounds;
    for (const render::Instance& instance : instances) {
        bounds.add(instance.mesh->bounds.transformed(Mat3(instance.transform), instance.transform[3]));
    }
    auto figure = std::make_shared<Figure>();
    std::map<render::TexturePtr, QImage> pictures;
    for (const render::Instance& instance : instances) {
        const auto [entry, isNew] = pictures.try_emplace(instance.texture);
        if (isNew && instance.texture) {
            const QImage whole = QImage::fromData(QByteArrayView(instance.texture->bytes));
            entry->second = whole.width() > 512 ? whole.scaledToWidth(512) : whole;
        }
        const Mat3 linear(instance.transform);
        const float scale = std::max({glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2])});
        const render::Mesh* mesh = instance.mesh.get();
        while (mesh->coarser && scale * mesh->coarser->error < kVisibleError * glm::length(bounds.size())) {
            mesh = mesh->coarser.get();
        }
        add(*figure, instance, *mesh, entry->second);
    }
    return figure;
}

void FigureView::setFigure(std::shared_ptr<const Figure> figure, const Aabb& bounds, const QString& reading)
{
    figure_ = bounds.empty() || bounds.min == bounds.max ? nullptr : std::move(figure);
    reading_ = reading;
    setBounds(bounds);
}

QImage FigureView::picture(QSize size, const Mat4& toPixels) const
{
    const Relief relief(figure_ ? &figure_->mesh : nullptr, toPixels, {size.width(), size.height()});
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < size.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < size.width(); ++x) {
            const Relief::Pixel& pixel = relief.at(x, y);
            const glm::ivec3 color(pixel.covered() ? 255.0f * pixel.brightness() * figure_->colors[pixel.face]
                                                   : Vec3(0.0f));
            row[x] = pixel.covered() ? qRgb(color.r, color.g, color.b) : 0;
        }
    }
    return image;
}

void FigureView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    paintPicture(painter, caption_, reading_);
}

} // namespace tumble::editor
