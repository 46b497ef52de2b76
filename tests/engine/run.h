#pragma once

#include "core/engine/simulation.h"
#include "core/scene/value.h"

namespace tumble::test {

inline constexpr float kGravity = 9.81f;

[[noreturn]] void giveUp(const Error& error);

/// The value, or the end of the tests with the reason why there is none.
template <class T>
T must(Result<T> result)
{
    if (!result) {
        giveUp(result.error());
    }
    return std::move(*result);
}

/// `objects` and `world` are the contents of those parts of a scene file.
scene::Document documentOf(const std::string& objects, const std::string& world = {},
                           const std::filesystem::path& folder = {});

/// A simulation, with the moves that tests make on it.
class Run {
public:
    explicit Run(const scene::Document& document, engine::SimulationOptions options = {.threads = 1});
    explicit Run(const std::string& objects, const std::string& world = {}) : Run(documentOf(objects, world)) {}

    engine::Simulation* operator->() { return simulation_.get(); }
    engine::Simulation& operator*() { return *simulation_; }
    void advance(double seconds);
    /// Advances, goes back to a keyframe of the start, and advances again. Gives the hash after each.
    std::pair<std::string, std::string> advanceTwice(double seconds);
    void apply(const engine::Command& command) { must(simulation_->apply(command)); }
    /// As PATH=VALUE.
    void set(const std::string& assignment);
    /// Gives the edit, for undoing.
    scene::Edit remove(const std::string& id);

    /// From the report. A flag is 0 or 1.
    double number(const std::string& path) const;
    Vec3 position(const std::string& id) const { return simulation_->motion(id).pose.position; }
    Vec3 velocity(const std::string& id) const { return simulation_->motion(id).velocity; }
    /// Where the object's local Y points.
    Vec3 up(const std::string& id) const { return simulation_->motion(id).pose.rotation * Vec3(0.0f, 1.0f, 0.0f); }

private:
    engine::ShapeLibrary library_;
    std::unique_ptr<engine::Simulation> simulation_;
};

} // namespace tumble::test
