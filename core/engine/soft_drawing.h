#pragma once

#include "core/engine/picking.h"
#include "core/engine/sim_frame.h"
#include "core/engine/soft_plan.h"

namespace tumble::engine {

/// The surface of one cloth or rope: as authored, or as a moment of the run has it. Everything is in world space.
class SoftLook {
public:
    SoftLook(std::string id, SoftPlan plan, const scene::Placement& placement);

    std::vector<Vec3> pointsAt(const Moment& moment) const;
    std::uint32_t nearestPoint(const Moment& moment, Vec3 position) const;
    /// A rope is often thinner than a pixel, so this also hits one that the ray only passes near. It misses cloth.
    RayHit castNear(const Moment& moment, Vec3 origin, Vec3 direction) const;
    /// Marks the pins and the tied ends.
    void drawPins(const Moment& moment, render::RenderFrame& frame) const;

    /// With a `redStrain` above zero, it is coloured by strain. The last mesh is kept, since picking asks for it too.
    render::Instance instanceAt(const Moment& moment, float redStrain);

    render::Instance appearance; // with no mesh

private:
    const SoftFrame* stateAt(const Moment& moment) const;
    render::MeshPtr makeMesh(const Moment& moment, float redStrain) const;

    std::string id_;
    SoftPlan plan_;
    physics::SoftPieces whole_;
    std::vector<Vec2> uvs_; // by point
    float length_ = 0.0f;   // of a rope as laid

    render::MeshPtr mesh_;
    // What the mesh shows.
    std::weak_ptr<const SimFrame> frame_;
    std::optional<float> blend_; // none: as authored
    float redStrain_ = 0.0f;
};

} // namespace tumble::engine
