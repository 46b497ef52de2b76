#pragma once

#include "core/base/result.h"
#include "core/scene/edit.h"
#include "physics/world_settings.h"

#include <array>
#include <string_view>

namespace tumble::engine {

/// Pulls a point of a body toward a target with a damped spring. Send it again to move the target.
struct Grab {
    static constexpr float kFrequency = physics::kGrabFrequency;

    std::string id;        // the body's object, or one of its parts
    Vec3 localPoint{0.0f}; // in the body's frame, as Pick gives it
    Vec3 target{0.0f};     // world space
};

/// Pulls a point of a cloth or rope toward a target. Send it again to move the target.
struct GrabPoint {
    std::string id;
    std::uint32_t point = 0;
    Vec3 target{0.0f}; // world space
};

/// Ends a Grab or a GrabPoint.
struct Release {};

/// Cuts all cloth and rope that crosses a triangle in world space.
struct Cut {
    std::array<Vec3, 3> blade{};
};

/// Gives a dynamic body a velocity, and leaves its spin.
struct Throw {
    std::string id; // as in Grab
    Vec3 velocity{0.0f};
};

/// Strikes a dynamic body at a point.
struct Poke {
    std::string id; // as in Grab
    Vec3 localPoint{0.0f};
    Vec3 change{0.0f}; // in the velocity of its centre of mass, m/s
};

/// Strikes a cloth or rope. The change is that of the point, and fades away around it.
struct PokePoint {
    std::string id;
    std::uint32_t point = 0;
    Vec3 change{0.0f}; // m/s
};

/// Adds a body to the run but not to the scene that the user made. Past a count, the oldest is taken away.
struct Shoot {
    static constexpr std::size_t kMostKept = 100;

    scene::ObjectPtr shot;
};

/// Makes bodies static until they have been let go as often as they were held.
struct Hold {
    std::vector<std::string> ids;
};

/// Held bodies go on with the velocities that they had.
struct LetGo {
    std::vector<std::string> ids;
    bool putBack = false; // to where they were when they were held
};

/// Puts a running body at a pose in world space.
struct Place {
    std::string id;
    Pose pose;
};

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
using Command = std::variant<scene::Edit, Grab, Release, Throw, Poke, Shoot, Hold, LetGo, Place, ResetMotion, GrabPoint,
                             Cut, PokePoint>;

struct LoggedCommand {
    std::int64_t step = 0; // how many steps came before it
    Command command;
};

/// An edit cannot say that `ball.body.velocity` was set to the zero that it already had in the scene. For a path that
/// names a body's pose or velocity, this is the command to send after the edit.
std::optional<ResetMotion> resetFor(std::string_view path);

} // namespace tumble::engine
