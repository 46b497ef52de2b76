#pragma once

#include "editor/tools/pointer.h"

namespace tumble::editor {

inline const std::array kAxisColors{Vec3(0.93f, 0.27f, 0.27f), Vec3(0.33f, 0.8f, 0.3f), Vec3(0.24f, 0.52f, 1.0f)};
inline const Vec3 kActiveColor(1.0f, 0.85f, 0.2f);
inline const Vec3 kPlainColor(1.0f);

/// What a tool shows over the scene, as plain data. Points are given in the world, and kept in pixels.
class Overlay {
public:
    struct Mark {
        enum class Kind : std::uint8_t { Line, Dashes, Area, Solid, Knob, Ring, Label, Caption };

        Kind kind = Kind::Line;
        std::vector<Vec2> points{};
        Vec3 color{1.0f};
        float size = 2.0f; // a line's width, or a knob's radius
        QString text{};
    };

    explicit Overlay(const Lens& lens = {}) : lens_(lens) {}

    void line(const std::vector<Vec3>& points, Vec3 color, float width = 2.0f, bool dashed = false);
    void arrow(Vec3 from, Vec3 to, Vec3 color, float width = 2.5f);
    /// Shows through.
    void area(const std::vector<Vec3>& corners, Vec3 color);
    void knob(Vec3 point, Vec3 color, float radius = 5.0f, bool hollow = false);
    void label(Vec3 point, const QString& text);
    /// A small label just beyond the tip of an arrow.
    void caption(Vec3 from, Vec3 to, const QString& text, Vec3 color);

    std::vector<Mark> marks;
    std::vector<render::Instance> ghosts; // what would be added; drawn with the scene
    std::set<std::string> hovered;

private:
    Lens lens_;
};

/// center + cos(t) × u + sin(t) × v for t between two angles, in radians.
std::vector<Vec3> arcPoints(Vec3 center, Vec3 u, Vec3 v, float from = 0.0f, float to = 2.0f * kPi);

/// From the pointer to a line through points of the world, in pixels.
float distanceTo(const Pointer& pointer, const std::vector<Vec3>& line);

/// In the unit that suits it, from millimetres to metres.
QString lengthText(float metres);
QString angleText(float radians);

} // namespace tumble::editor
