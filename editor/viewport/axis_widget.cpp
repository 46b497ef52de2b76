#include "editor/viewport/axis_widget.h"

#include "editor/tools/aiming.h"

#include <QMouseEvent>
#include <QPainter>

namespace tumble::editor {
namespace {

constexpr int kSide = 96;
constexpr int kCaptionHeight = 20;
constexpr double kArm = 33.0;
constexpr double kKnob = 9.0;
const QPointF kCenter(kSide / 2.0, kSide / 2.0);

} // namespace

AxisWidget::AxisWidget(OrbitCamera& camera, QWidget* parent) : QWidget(parent), camera_(camera)
{
    setObjectName("axes");
    setAccessibleName(tr("View direction"));
    setToolTip(tr("Click an axis to look along it, or the caption to switch perspective. Drag to orbit."));
    setFixedSize(kSide, kSide + kCaptionHeight);
    setMouseTracking(true);
    setCursor(Qt::ArrowCursor);
}

QPointF AxisWidget::positionOf(Vec3 axis) const
{
    const Vec3 seen = glm::conjugate(camera_.camera().pose.rotation) * axis;
    return kCenter + kArm * QPointF(seen.x, -seen.y);
}

QString AxisWidget::caption() const
{
    const Lens lens{camera_.camera()};
    const Vec3 side = nearestAxis(lens.back());
    if (!lens.camera.isOrthographic() || glm::distance(side, lens.back()) > 1e-4f) {
        return lens.camera.isOrthographic() ? tr("Orthographic") : tr("Perspective");
    }
    const std::array names{tr("Right"), tr("Top"), tr("Front"), tr("Left"), tr("Bottom"), tr("Back")};
    return names.at(static_cast<std::size_t>(glm::dot(glm::abs(side), Vec3(0, 1, 2))) +
                    (side == glm::abs(side) ? 0 : 3));
}

std::vector<Vec3> AxisWidget::axesByDepth() const
{
    std::vector<Vec3> axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    const Vec3 back = Lens{camera_.camera()}.back();
    std::sort(axes.begin(), axes.end(), [back](Vec3 a, Vec3 b) { return glm::dot(a, back) < glm::dot(b, back); });
    return axes;
}

std::optional<Vec3> AxisWidget::axisAt(QPointF position) const
{
    std::optional<Vec3> found;
    for (const Vec3& axis : axesByDepth()) {
        found = QLineF(position, positionOf(axis)).length() <= kKnob + 2.0 ? axis : found;
    }
    return found;
}

void AxisWidget::paintEvent(QPaintEvent* /*event*/)
{
    // These lie on the scene, so their colours do not follow the theme.
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(20, 24, 32, pointer_ ? 70 : 28));
    painter.drawEllipse(kCenter, kArm + kKnob + 3.0, kArm + kKnob + 3.0);
    const QRectF plate(2.0, kSide, kSide - 4.0, kCaptionHeight - 1.0);
    painter.setBrush(QColor(20, 24, 32, pointer_ && plate.contains(*pointer_) ? 220 : 150));
    painter.drawRoundedRect(plate, 9.0, 9.0);

    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    painter.setPen(Qt::white);
    painter.drawText(plate, Qt::AlignCenter, caption());
    small.setBold(true);
    painter.setFont(small);

    const std::optional<Vec3> hovered = pointer_ ? axisAt(*pointer_) : std::nullopt;
    for (const Vec3& axis : axesByDepth()) {
        const auto index = static_cast<std::size_t>(glm::dot(glm::abs(axis), Vec3(0, 1, 2)));
        const bool positive = axis == glm::abs(axis);
        const QColor color =
            QColor::fromRgbF(kAxisColors.at(index).r, kAxisColors.at(index).g, kAxisColors.at(index).b);
        const QPointF at = positionOf(axis);
        if (positive) {
            painter.setPen(QPen(color, 2.0));
            painter.drawLine(kCenter, at);
        }
        painter.setPen(QPen(axis == hovered ? QColor(Qt::white) : color, 1.5));
        painter.setBrush(QColor(color.red(), color.green(), color.blue(), positive ? 255 : 80));
        painter.drawEllipse(at, positive ? kKnob : kKnob - 2.0, positive ? kKnob : kKnob - 2.0);
        if (positive) {
            painter.setPen(QColor(16, 20, 28));
            painter.drawText(QRectF(at.x() - kKnob, at.y() - kKnob, 2 * kKnob, 2 * kKnob), Qt::AlignCenter,
                             QString(QChar("XYZ"[index])));
        }
    }
}

void AxisWidget::mousePressEvent(QMouseEvent* event)
{
    pointer_ = press_ = event->position();
    dragged_ = false;
}

void AxisWidget::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF moved = event->position() - pointer_.value_or(event->position());
    pointer_ = event->position();
    if (event->buttons() != Qt::NoButton && (dragged_ || (*pointer_ - press_).manhattanLength() > 4.0)) {
        dragged_ = true;
        camera_.orbit(Vec2(moved.x(), -moved.y()) / 200.0f);
        emit cameraChanged();
    }
    update();
}

void AxisWidget::mouseReleaseEvent(QMouseEvent* event)
{
    if (dragged_ || event->button() != Qt::LeftButton) {
        return;
    }
    const Lens lens{camera_.camera()};
    if (const std::optional<Vec3> axis = axisAt(event->position())) {
        // The knob in front hides the one behind, so a second click goes to the other side.
        const bool there = lens.camera.isOrthographic() && glm::distance(lens.back(), *axis) < 1e-4f;
        camera_.lookFrom(there ? -*axis : *axis);
    } else if (event->position().y() >= kSide) {
        camera_.setOrthographic(!lens.camera.isOrthographic());
    }
    emit cameraChanged();
}

void AxisWidget::leaveEvent(QEvent* /*event*/)
{
    pointer_.reset();
    update();
}

} // namespace tumble::editor
