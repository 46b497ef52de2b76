#pragma once

#include "physics/joints/joints.h"

namespace tumble::physics {

/// One end of a joint, in world axes.
struct JointEnd {
    Vec3 arm; // from the body's centre of mass to the anchor
    Mat3 axes;
};

/// A quantity that a joint controls. It changes at linear·(va − vb) + angularA·ωa + angularB·ωb.
struct Measure {
    Vec3 linear;
    Vec3 angularA;
    Vec3 angularB;
    float value;
};

/// First the measures that the joint holds at zero, then a cone's swing, then the coordinate if it has one.
using Measures = std::array<Measure, 6>;

struct JointLayout {
    int held = 0;
    int swing = -1; // indices into the measures
    int coordinate = -1;
};

JointLayout layoutOf(JointType type);

/// `between` runs from b's centre of mass to a's. For the world, the anchor is the centre.
void measureJoint(const Joint& joint, const JointEnd& a, const JointEnd& b, Vec3 between, Measures& measures);

JointState stateOf(const Joint& joint, const Bodies& bodies);

/// One end of a joint as a step begins. An end that does not move is its own centre, in world axes.
struct JointAnchor {
    std::uint32_t slot;
    const Body* dynamic; // or none
    Vec3 center;
    Vec3 carry;
    Pose frame; // from the centre, in the body's axes
};

JointAnchor anchorOf(const JointDef& def, bool isA, const Bodies& bodies, std::span<const std::uint32_t> slotOf);

/// Finds each joint's leverage.
void weighJoints(Joints& joints, const Bodies& bodies);

/// The inverse moment of inertia with which the joint's bodies swing about each other, roughly, 1/(kg·m²).
float swingLightness(const Joint& joint);

/// The quickest vibration that the joint's spring or its tension can cause, rad/s.
float naturalFrequency(const Joint& joint, float leastTension);

} // namespace tumble::physics
