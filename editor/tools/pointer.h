#pragma once

#include "core/base/math.h"

#include <optional>

namespace tumble::editor {

struct Ray {
    Vec3 origin{0.0f};
    Vec3 direction{0.0f, 0.0f, -1.0f}; // a unit vector

    /// Where it meets a plane, if that is ahead.
    std::optional<Vec3> meet(Vec3 point, Vec3 normal) const
    {
        const float distance = glm::dot(point - origin, normal) / glm::dot(direction, normal);
        return distance > 0.0f && distance < 1e6f ? std::optional(origin + distance * direction) : std::nullopt;
    }
};

/// The mouse as a tool sees it.
struct Pointer {
    Ray ray{};
    float siteSize = 1.0f; // see Site
    bool toggles = false;  // Ctrl
    bool vertical = false; // Shift
};

/// One gesture in progress. It ends when it is destroyed.
class Drag {
public:
    virtual ~Drag() = default;
    virtual void update(const Pointer& pointer) = 0;
    /// Takes back what can be taken back.
    virtual void cancel() {}
};

} // namespace tumble::editor
