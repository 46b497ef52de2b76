#pragma once

#include "core/scene/edit.h"

#include <unordered_map>

namespace tumble::engine {

/// An edit that is worked out one object at a time, and the scene as it would leave it. The scene stays as it is.
class Draft {
public:
    explicit Draft(const scene::Scene& scene, scene::Edit edit = {});

    scene::ObjectPtr find(const std::string& id) const;
    /// The world's, if there is no such object.
    scene::Placement placement(const std::string& id) const;
    bool hasMoved(const std::string& id) const { return placement(id) != scene_.placement(id); }
    const scene::Edit& edit() const { return edit_; }

    /// Adds the object, or replaces the one of its id.
    void put(scene::Object object);
    void remove(const std::string& id) { change(id, nullptr); }

private:
    void change(const std::string& id, scene::ObjectPtr after);

    const scene::Scene& scene_;
    scene::Edit edit_;
    std::unordered_map<std::string, std::size_t> places_; // in the edit
};

} // namespace tumble::engine
