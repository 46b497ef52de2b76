#pragma once

#include "core/engine/drawable.h"

namespace tumble::engine {

JointLook jointLookOf(const scene::Scene& scene, const scene::Object& object, ShapeLibrary& library);

/// Draws joints as the pins, rods and coils that they stand for.
class JointHardware {
public:
    JointHardware(render::MeshPtr sphere, render::MeshPtr cylinder);

    void draw(const JointLook& joint, const Moment& moment, std::vector<render::Instance>& instances) const;

private:
    render::MeshPtr sphere_;
    render::MeshPtr cylinder_;
    render::MeshPtr coil_;
};

} // namespace tumble::engine
