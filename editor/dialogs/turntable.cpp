#include "editor/dialogs/turntable.h"

#include "editor/dialogs/preview_frame.h"

#include <QMouseEvent>
#include <QPainter>

#include <glm/gtc/matrix_transform.hpp>

namespace tumble::editor {
namespace {

constexpr float kOversampling = 1.5f;

} // namespace

Turntable::Turntable()
{
    setMinimumSize(kPreviewSize);
    setCursor(Qt::OpenHandCursor);
    setToolTip(tr("Drag to turn, and scroll to zoom"));
}

void Turntable::turnWith(Turntable& other)
{
    partner_ = &other;
    other.partner_ = this;
}

void Turntable::setBounds(const Aabb& bounds)
{
    bounds_ = bounds;
    redraw();
}

void Turntable::redraw()
{
    picture_ = {};
    update();
}

void Turntable::turned()
{
    redraw();
    if (partner_) {
        partner_->view_ = view_;
        partner_->redraw();
    }
}

Mat4 Turntable::projection() const
{
    const Vec2 room(width(), height() - kCaptionHeight);
    const float scale = view_.zoom * std::min(room.x, room.y) / glm::length(bounds_.size());
    Mat4 matrix = glm::translate(Mat4(1.0f), Vec3(0.5f * room + view_.shift, 0.0f));
    matrix = glm::scale(matrix, {scale, -scale, scale});
    matrix = glm::rotate(glm::rotate(matrix, view_.pitch, {1.0f, 0.0f, 0.0f}), view_.yaw, {0.0f, 1.0f, 0.0f});
    return glm::translate(matrix, -bounds_.center());
}

void Turntable::paintPicture(QPainter& painter, const QString& caption, const QString& reading)
{
    const QRect area = rect().adjusted(0, 0, 0, -kCaptionHeight);
    if (const QSize size = area.size() * std::max<qreal>(devicePixelRatioF(), kOversampling); picture_.size() != size) {
        picture_ =
            picture(size, glm::scale(Mat4(1.0f), Vec3(static_cast<float>(size.width()) / width())) * projection());
    }
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    paintPreviewFrame(painter, rect(), caption, reading);
    painter.setClipRect(area);
    painter.drawImage(area, picture_);
}

void Turntable::mousePressEvent(QMouseEvent* event)
{
    pointer_ = event->position();
}

void Turntable::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF drag = 0.01 * (event->position() - std::exchange(pointer_, event->position()));
    view_.yaw += static_cast<float>(drag.x());
    view_.pitch = std::clamp(view_.pitch + static_cast<float>(drag.y()), -0.5f * kPi, 0.5f * kPi);
    turned();
}

void Turntable::wheelEvent(QWheelEvent* event)
{
    const float was = view_.zoom;
    const float zoom = std::clamp(was * std::exp2(static_cast<float>(event->angleDelta().y()) / 360.0f), 1.0f, 16.0f);
    // Going in, what is under the pointer stays there. Going out, the model returns to the middle.
    const Vec2 pointer =
        Vec2(event->position().x(), event->position().y()) - 0.5f * Vec2(width(), height() - kCaptionHeight);
    view_.shift =
        zoom >= was ? pointer + (view_.shift - pointer) * zoom / was : view_.shift * (zoom - 1.0f) / (was - 1.0f);
    view_.zoom = zoom;
    turned();
}

} // namespace tumble::editor
