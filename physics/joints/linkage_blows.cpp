#include "physics/joints/linkage.h"

#include <algorithm>

namespace tumble::physics {

bool Linkage::passOn(std::vector<Blow>& blows, Passing passing, float wholeDt)
{
    if (!readyForBlows_) {
        // Springs and motors have no time to act, and a limit stops afterwards whatever reaches it.
        assemble();
        std::ranges::transform(rows_, clamped_.begin(), [](const JointRow& row) {
            return std::isfinite(row.low) || std::isfinite(row.high) || row.role == JointRow::Role::Spring ? 1 : 0;
        });
        matrix_.factor(clamped_);
        readyForBlows_ = true;
    }
    const auto struck = std::span(blows).first<2>();
    for (Part& part : parts_) {
        const auto blow = std::ranges::find(struck, part.slot, &Blow::slot);
        const Rates impulse = blow != struck.end() ? blow->impulse : Rates{};
        part.velocity = part.inverseMass * Vec3d(impulse.linear);
        part.spin = part.inverseInertia * Vec3d(impulse.angular);
    }
    for (const Member& member : members_) {
        for (int i = member.firstRow; i < member.firstRow + member.rows; ++i) {
            changes_[i] = -rateOf(member, rows_[i]);
        }
    }
    matrix_.solve(changes_);
    const auto blowOn = [this](const Member& member) {
        return tally(member, [this](int row) { return changes_[row]; });
    };
    if (Member* const weakest = passing == Passing::Proof ? mostOverloaded(blowOn, wholeDt) : nullptr) {
        weakest->joint->broken = true;
        for (JointRow& row : rowsOf(*weakest)) {
            row.low = 0.0;
            row.high = 0.0;
        }
        readyForBlows_ = false;
        return false;
    }
    for (Member& member : members_) {
        member.borne.add(passing == Passing::Real ? blowOn(member) : Impulses{});
        for (int i = member.firstRow; i < member.firstRow + member.rows; ++i) {
            move(member, rows_[i], changes_[i]);
        }
    }
    for (const Part& part : parts_) {
        const auto blow = std::ranges::find(blows.begin(), blows.begin() + 2, part.slot, &Blow::slot);
        if (part.body != nullptr && blow != blows.begin() + 2) {
            blow->change = {part.velocity, part.spin};
        } else if (part.body != nullptr && passing == Passing::Real) {
            blows.push_back({part.slot, {}, {part.velocity, part.spin}});
        }
    }
    return true;
}

} // namespace tumble::physics
