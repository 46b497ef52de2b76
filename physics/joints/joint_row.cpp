#include "physics/joints/joint_row.h"

#include <algorithm>

namespace tumble::physics {
namespace {

using Role = JointRow::Role;

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

constexpr float kLimitMendRate = 20.0f; // 1/s

float mended(const RowSetting& setting, float wanted, float share)
{
    return setting.value +
           std::clamp(share * (wanted - setting.value), -kMendSpeed * setting.h, kMendSpeed * setting.h);
}

void aimLimit(JointRow& row, Limits limits, const RowSetting& setting)
{
    const bool atLow = setting.heading - limits.low < limits.high - setting.heading;
    const float bound = atLow ? limits.low : limits.high;
    const float beyond = atLow ? bound - setting.value : setting.value - bound;
    row.target =
        beyond > 0.0f ? mended(setting, bound, std::min(kLimitMendRate * setting.h, setting.mendShare)) : bound;
    // From well outside, it is led back ever more slowly and held from both sides, so that it does not shoot out.
    if (beyond < 2e-4f && limits.low < limits.high) {
        (atLow ? row.low : row.high) = 0.0;
    }
}

void aimSpring(JointRow& row, const JointDef& def, const RowSetting& setting)
{
    // The force at the present length keeps the energy. What a substep cannot follow is taken at the next length,
    // which is stable at any stiffness.
    const double h = setting.h;
    const double pull = -h * setting.share * def.stiffness * (setting.value - def.length);
    const double tooStiff = std::max(0.0, def.stiffness - 0.5 / (h * h * setting.lightness));
    const double drag = h * (setting.share * def.damping + h * tooStiff);
    if (drag * setting.lightness < 1e-12) {
        row.low = pull;
        row.high = pull;
    } else {
        row.compliance = 1.0 / drag;
        row.offset = -pull / drag;
    }
}

} // namespace

int listRows(const JointDef& def, std::span<JointRow, kMostJointRows> rows)
{
    const JointLayout layout = layoutOf(def.type);
    int count = 0;
    const auto add = [&](Role role, int measure) {
        rows[count].role = role;
        rows[count++].measure = static_cast<std::uint8_t>(measure);
    };
    for (int measure = 0; measure < layout.held; ++measure) {
        add(Role::Hold, measure);
    }
    if (layout.swing >= 0) {
        add(Role::Swing, layout.swing);
    }
    if (def.type == JointType::Gear) {
        add(Role::Gear, 0);
        return count;
    }
    if (def.type == JointType::Spring) {
        add(Role::Spring, 0);
    } else if (def.type == JointType::Distance && !def.limits && !def.motor) {
        add(Role::Hold, 0);
    }
    if (layout.coordinate >= 0 && def.limits) {
        add(Role::Limit, layout.coordinate);
    }
    if (layout.coordinate >= 0 && def.motor) {
        add(Role::Motor, layout.coordinate);
    }
    return count;
}

void aimRow(JointRow& row, const JointDef& def, const RowSetting& setting)
{
    row.low = -kUnbounded;
    row.high = kUnbounded;
    row.offset = 0.0;
    row.compliance = setting.give;
    switch (row.role) {
    case Role::Hold:
        row.target = mended(setting, def.type == JointType::Distance ? def.length : 0.0f, setting.mendShare);
        break;
    case Role::Swing: aimLimit(row, {-kInfinity, def.swing}, setting); break;
    case Role::Limit: aimLimit(row, *def.limits, setting); break;
    case Role::Spring: aimSpring(row, def, setting); break;
    case Role::Gear: row.offset = (setting.value - mended(setting, 0.0f, setting.mendShare)) / setting.h; break;
    case Role::Motor:
        row.offset = -def.motor->speed;
        row.compliance = 1e-9 * setting.lightness;
        row.high = std::max(0.0f, def.motor->maxForce) * setting.h * setting.share;
        row.low = -row.high;
        break;
    }
}

} // namespace tumble::physics
