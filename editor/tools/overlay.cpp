#include "editor/tools/overlay.h"

#include "editor/document/text.h"

namespace tumble::editor {

using Kind = Overlay::Mark::Kind;

void Overlay::line(const std::vector<Vec3>& points, Vec3 color, float width, bool dashed)
{
    bool joined = false;
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const float first = lens_.depthOf(points[i]);
        const float second = lens_.depthOf(points[i + 1]);
        // What is behind the camera would be projected upside down.
        const float nearest = 0.02f * std::max(first, second);
        if (nearest <= 0.0f) {
            joined = false;
            continue;
        }
        const auto cut = [&] { return glm::mix(points[i], points[i + 1], (nearest - first) / (second - first)); };
        if (!joined || first < nearest) {
            const Vec2 start = lens_.project(first < nearest ? cut() : points[i]);
            marks.push_back({dashed ? Kind::Dashes : Kind::Line, {start}, color, width});
        }
        marks.back().points.push_back(lens_.project(second < nearest ? cut() : points[i + 1]));
        joined = second >= nearest;
    }
}

void Overlay::arrow(Vec3 from, Vec3 to, Vec3 color, float width)
{
    if (lens_.depthOf(from) <= 0.0f || lens_.depthOf(to) <= 0.0f) {
        return;
    }
    const Vec2 start = lens_.project(from);
    const Vec2 tip = lens_.project(to);
    const float length = glm::distance(start, tip);
    if (length < 1.0f) {
        return;
    }
    const Vec2 head = (tip - start) * std::min(16.0f / length, 1.0f);
    const Vec2 wing = 0.38f * Vec2(-head.y, head.x);
    marks.push_back({Kind::Line, {start, tip - head}, color, width});
    marks.push_back({Kind::Solid, {tip, tip - head + wing, tip - head - wing}, color});
}

void Overlay::area(const std::vector<Vec3>& corners, Vec3 color)
{
    Mark mark{.kind = Kind::Area, .color = color};
    for (const Vec3& corner : corners) {
        if (lens_.depthOf(corner) <= 0.0f) {
            return;
        }
        mark.points.push_back(lens_.project(corner));
    }
    marks.push_back(std::move(mark));
}

void Overlay::knob(Vec3 point, Vec3 color, float radius, bool hollow)
{
    if (lens_.depthOf(point) > 0.0f) {
        marks.push_back({hollow ? Kind::Ring : Kind::Knob, {lens_.project(point)}, color, radius});
    }
}

void Overlay::label(Vec3 point, const QString& text)
{
    if (lens_.depthOf(point) > 0.0f) {
        marks.push_back({.kind = Kind::Label, .points = {lens_.project(point)}, .text = text});
    }
}

void Overlay::caption(Vec3 from, Vec3 to, const QString& text, Vec3 color)
{
    const Vec2 start = lens_.project(from);
    if (lens_.depthOf(from) > 0.0f && lens_.depthOf(to) > 0.0f && start == glm::clamp(start, Vec2(0.0f), lens_.size)) {
        marks.push_back({.kind = Kind::Caption, .points = {lens_.project(to), start}, .color = color, .text = text});
    }
}

std::vector<Vec3> arcPoints(Vec3 center, Vec3 u, Vec3 v, float from, float to)
{
    constexpr float kStep = kPi / 32.0f;
    const float span = std::clamp(to - from, -2.0f * kPi, 2.0f * kPi);
    const int steps = std::max(static_cast<int>(std::ceil(std::abs(span) / kStep)), 1);
    std::vector<Vec3> points;
    for (int i = 0; i <= steps; ++i) {
        const float angle = from + span * static_cast<float>(i) / static_cast<float>(steps);
        points.push_back(center + std::cos(angle) * u + std::sin(angle) * v);
    }
    return points;
}

float distanceTo(const Pointer& pointer, const std::vector<Vec3>& line)
{
    Overlay seen(pointer.lens);
    seen.line(line, kPlainColor);
    float nearest = kInfinity;
    for (const Overlay::Mark& mark : seen.marks) {
        for (std::size_t i = 0; i + 1 < mark.points.size(); ++i) {
            const Vec2 run = mark.points[i + 1] - mark.points[i];
            const Vec2 offset = pointer.at - mark.points[i];
            const float along = std::clamp(glm::dot(offset, run) / std::max(glm::dot(run, run), 1e-6f), 0.0f, 1.0f);
            nearest = std::min(nearest, glm::distance(offset, along * run));
        }
    }
    return nearest;
}

QString lengthText(float metres)
{
    const double rounded = std::round(double{metres} * 1e5) / 1e5;
    return rounded != 0.0 && std::abs(rounded) < 0.1 ? measure(1000.0 * rounded, "mm") : measure(rounded, "m");
}

QString angleText(float radians)
{
    return QString::number(std::round(10.0f * glm::degrees(radians)) / 10.0 + 0.0) + "°";
}

} // namespace tumble::editor
