#pragma once

#include "core/scene/scene.h"

namespace tumble::engine {

struct Measure;

/// An entry of the report, as people know it.
struct Quantity {
    std::string key; // its path within its owner
    std::string title;
    std::string_view unit;
    bool isVector = false; // it has x, y, z and length
};

/// What is worth plotting of an object, or of "world". Distances and angles to other objects are not listed.
std::vector<Quantity> quantitiesOf(const scene::Scene& scene, const std::string& owner);

struct Caption {
    std::string title; // such as "Ball: position y"
    std::string unit;
};

/// For the path of a number of the report or of the scene. Any other is its own title.
Caption captionOf(const scene::Scene& scene, const std::string& path);
Caption captionOf(const scene::Scene& scene, const Measure& measure);

} // namespace tumble::engine
