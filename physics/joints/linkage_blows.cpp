#include "physics/joints/linkage.h"

#include <algorithm>

namespace tumble::physics {

/// Springs and motors have no time to act. A limit holds if it bears a load, and else stops what reaches it afterwards.
void Linkage::readyForBlows()
{
    assemble();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const bool yields = rows_[i].role == JointRow::Role::Spring || rows_[i].role == JointRow::Role::Motor;
        clamped_[i] = yields || rows_[i].low == rows_[i].high ? 1 : clamped_[i];
    }
    matrix_.factor(clamped_);
    ratesForBlows_.resize(rows_.size());
    for (const Member& member : members_) {
        for (int i = member.firstRow; i < member.firstRow + member.rows; ++i) {
            ratesForBlows_[i] = rateOf(member, rows_[i]);
        }
    }
    readyForBlows_ = true;
}

/// Of the impulses in `changes_`.
Linkage::Impulses Linkage::blowOn(const Member& member) const
{
    return tally(member, [this](int row) { return changes_[row]; });
}

bool Linkage::bearsBlows(float wholeDt)
{
    bool pulled = false;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        if (clamped_[i] == 0 && (changes_[i] < rows_[i].low || changes_[i] > rows_[i].high)) {
            clamped_[i] = 1;
            pulled = true;
        }
    }
    Member* const weakest =
        pulled ? nullptr : mostOverloaded([this](const Member& member) { return blowOn(member); }, wholeDt);
    if (weakest != nullptr) {
        snap(*weakest);
    }
    if (pulled || weakest != nullptr) {
        matrix_.factor(clamped_);
    }
    return !pulled && weakest == nullptr;
}

/// The parts' velocities are the changes that the blows make.
void Linkage::followSprings(Passing passing, SpringJolt& jolt)
{
    for (const Member& member : members_) {
        for (int i = member.firstRow; i < member.firstRow + member.rows; ++i) {
            if (rows_[i].role != JointRow::Role::Spring || member.joint->broken) {
                continue;
            }
            const double change = rateOf(member, rows_[i]);
            if (passing == Passing::Real) {
                ratesForBlows_[i] += change;
            } else {
                jolt.squared += member.joint->def.stiffness * change * change;
                jolt.onward += member.joint->def.stiffness * change * (ratesForBlows_[i] + change);
            }
        }
    }
}

bool Linkage::passOn(std::vector<Blow>& blows, Passing passing, float wholeDt, SpringJolt& jolt)
{
    if (!readyForBlows_) {
        readyForBlows();
    }
    const auto given = static_cast<std::ptrdiff_t>(blows.size());
    const auto blowAt = [&](const Part& part) {
        const auto found = std::ranges::find(blows.begin(), blows.begin() + given, part.slot, &Blow::slot);
        return found != blows.begin() + given ? &*found : nullptr;
    };
    for (Part& part : parts_) {
        const Blow* const blow = blowAt(part);
        const Rates impulse = blow != nullptr ? blow->impulse : Rates{};
        part.velocity = part.inverseMass * Vec3d(impulse.linear);
        part.spin = part.inverseInertia * Vec3d(impulse.angular);
    }
    for (const Member& member : members_) {
        for (int i = member.firstRow; i < member.firstRow + member.rows; ++i) {
            changes_[i] = -rateOf(member, rows_[i]);
        }
    }
    matrix_.solve(changes_);
    if (passing == Passing::Proof && !bearsBlows(wholeDt)) {
        return false;
    }
    for (Member& member : members_) {
        member.borne.add(passing == Passing::Real ? blowOn(member) : Impulses{});
        for (int i = member.firstRow; i < member.firstRow + member.rows; ++i) {
            move(member, rows_[i], changes_[i]);
        }
    }
    if (passing != Passing::Trial) {
        followSprings(passing, jolt);
    }
    for (const Part& part : parts_) {
        Blow* const blow = blowAt(part);
        if (part.body != nullptr && blow != nullptr) {
            blow->change = {part.velocity, part.spin};
        } else if (part.body != nullptr && passing == Passing::Real) {
            blows.push_back({part.slot, {}, {part.velocity, part.spin}});
        }
    }
    return true;
}

} // namespace tumble::physics
