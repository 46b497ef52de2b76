#pragma once

#include "core/base/result.h"
#include "core/scene/edit.h"

#include <string_view>

namespace tumble::engine {

/// Pulls a point of a body toward a target with a damped spring. Send it again to move the target.
struct Grab {
    std::string id;        // the body's object, or one of its parts
    Vec3 localPoint{0.0f}; // in the body's frame, as Pick gives it
    Vec3 target{0.0f};     // world space
};

struct Release {};

/// Gives a running body its authored values again, along the chosen world axes.
struct ResetMotion {
    std::string id;
    glm::bvec3 position{false};
    bool rotation = false;
    glm::bvec3 velocity{false};
    glm::bvec3 angularVelocity{false};
};

/// The only way to touch a run. An Edit acts through the numbers that it changes and no others: a new friction leaves
/// the pose alone, and a new `position.y` leaves x and z. What undoes a deletion brings a body back as it was then.
using Command = std::variant<scene::Edit, Grab, Release, ResetMotion>;

struct LoggedCommand {
    std::int64_t step = 0; // how many steps came before it
    Command command;
};

/// An edit cannot say that `ball.body.velocity` was set to the zero that it already had in the scene. For a path that
/// names a body's pose or velocity, this is the command to send after the edit.
std::optional<ResetMotion> resetFor(std::string_view path);

} // namespace tumble::engine
