#pragma once

#include "physics/joints/joint_geometry.h"

namespace tumble::physics {

inline constexpr float kMendSpeed = 4.0f; // m/s or rad/s at which an open joint closes

// Newton's method corrects for the curving of the bodies' paths, where that is neither negligible nor wild.
inline constexpr int kMostCorrections = 4;
inline constexpr float kCloseEnough = 2e-6f; // m or rad
inline constexpr float kLargestCurvature = 0.05f;

/// One equation of a joint. Its impulse stays between `low` and `high`, and within them it makes
/// rate + offset + compliance × impulse zero, where the rate is that of its measure.
struct JointRow {
    enum class Role : std::uint8_t { Hold, Swing, Limit, Motor, Spring, Gear };

    Role role = Role::Hold;
    std::uint8_t measure = 0;
    float target = 0.0f; // the measure's value after the substep, for the roles that have one
    glm::dvec3 linear{0.0};
    std::array<glm::dvec3, 2> angular{}; // for ends a and b
    std::array<glm::dvec3, 2> turn{};    // their change of spin per unit of impulse
    double offset = 0.0;
    double compliance = 0.0;
    double low = 0.0;
    double high = 0.0;
    double impulse = 0.0;

    bool hasTarget() const { return role <= Role::Limit; }
};

/// The rows of a joint, with only their role and measure set. Returns how many.
int listRows(const JointDef& def, std::span<JointRow, kMostJointRows> rows);

/// What a row needs to know for one substep, beside its joint.
struct RowSetting {
    float h;
    float value;      // of the measure now
    float heading;    // where the measure would be after the substep, at the last one's rate
    double lightness; // change of rate per unit of impulse
    double give;      // the compliance that keeps repeated rows solvable
    float share;      // of a substep that outside forces act for: half, on a joint's very first
    float mendShare;  // of an error, to close in the substep
};

/// Sets the row's target or offset, its compliance and its bounds.
void aimRow(JointRow& row, const JointDef& def, const RowSetting& setting);

} // namespace tumble::physics
