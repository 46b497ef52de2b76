#include "physics/joints/linkage.h"

#include <algorithm>

namespace tumble::physics {

void Linkage::solve(Movers& movers, float h, float wholeDt)
{
    readVelocities(movers);
    assemble();
    do {
        solveWithinBounds();
        // Newton's method with the matrix kept. If it does not converge, the last good answer stands.
        double previous = kLargestCurvature;
        for (int i = 0; i < kMostCorrections; ++i) {
            const double error = correctForCurvature(movers, h);
            if (error < kCloseEnough || !(error < previous)) {
                break;
            }
            previous = error;
            for (std::size_t row = 0; row < rows_.size(); ++row) {
                rows_[row].offset = offsets_[row];
            }
            solveWithinBounds();
        }
    } while (breakOverloaded(wholeDt));
    writeVelocities(movers);

    for (Member& member : members_) {
        const Impulses present = presentImpulses(member);
        member.borne.add(present);
        const auto tension = static_cast<float>(present.sizes.x) / h;
        for (int end = 0; end < 2; ++end) {
            parts_[member.parts[end]].swingStiffness += tension * member.swingPerTension[end];
        }
        const JointRow& last = rowsOf(member).back();
        if (last.role == JointRow::Role::Motor) {
            member.motorImpulse += last.impulse;
        } else if (last.role == JointRow::Role::Gear) {
            member.joint->coordinate += h * static_cast<float>(rateOf(member, last));
        }
    }
}

/// An active-set method. It moves toward the unbounded answer until a row meets its bound, clamps that row, and at the
/// end frees the clamped rows that pull the wrong way.
void Linkage::solveWithinBounds()
{
    constexpr int kMostChanges = 12;
    const bool bounded = std::any_of(rows_.begin(), rows_.end(), [](const JointRow& row) {
        return std::isfinite(row.low) || std::isfinite(row.high);
    });
    bool settled = false;
    for (int change = 0;; ++change) {
        bool freed = false;
        for (const Member& member : members_) {
            for (int i = member.firstRow; i < member.firstRow + member.rows; ++i) {
                const JointRow& row = rows_[i];
                changes_[i] = -(rateOf(member, row) + row.offset + row.compliance * row.impulse);
                const bool pullsAway =
                    changes_[i] > 1e-9 ? row.impulse < row.high : changes_[i] < -1e-9 && row.impulse > row.low;
                if (settled && clamped_[i] != 0 && pullsAway && change < kMostChanges) {
                    clamped_[i] = 0;
                    freed = true;
                }
            }
        }
        if (settled && !freed) {
            return;
        }
        if (freed || !factored_) {
            matrix_.factor(clamped_);
            factored_ = true;
        }
        matrix_.solve(changes_);

        // Short of time, it goes all the way and clamps every row that overshoots at once.
        double share = 1.0;
        for (std::size_t i = 0; bounded && change < kMostChanges && i < rows_.size(); ++i) {
            const double room = (changes_[i] > 0.0 ? rows_[i].high : rows_[i].low) - rows_[i].impulse;
            share = changes_[i] != 0.0 ? std::min(share, room / changes_[i]) : share;
        }
        settled = true;
        for (const Member& member : members_) {
            for (int i = member.firstRow; i < member.firstRow + member.rows; ++i) {
                JointRow& row = rows_[i];
                const double bound = changes_[i] > 0.0 ? row.high : row.low;
                if (bounded && changes_[i] != 0.0 && (bound - row.impulse) / changes_[i] <= share) {
                    apply(member, row, bound - row.impulse);
                    row.impulse = bound;
                    clamped_[i] = 1;
                    settled = false;
                    factored_ = false;
                } else {
                    apply(member, row, share * changes_[i]);
                }
            }
        }
        if (!bounded) {
            return;
        }
    }
}

/// Works out, into `offsets_`, how far each row's linear model is from the pose that the velocities really lead to.
/// Returns the largest error that the present offsets leave.
double Linkage::correctForCurvature(const Movers& movers, float h)
{
    pose(movers, h);
    const double rate = 1.0 / h;
    double worst = 0.0;
    for (const Member& member : members_) {
        Measures measures;
        measure(member, measures);
        for (int i = member.firstRow; i < member.firstRow + member.rows; ++i) {
            const JointRow& row = rows_[i];
            offsets_[i] =
                row.hasTarget() ? (measures[row.measure].value - row.target) * rate - rateOf(member, row) : row.offset;
            worst = clamped_[i] != 0 ? worst : std::max(worst, std::abs(offsets_[i] - row.offset));
        }
    }
    return worst * h;
}

/// Breaks the joint. The matrix must then be factored again.
void Linkage::snap(const Member& member)
{
    member.joint->broken = true;
    for (int i = member.firstRow; i < member.firstRow + member.rows; ++i) {
        rows_[i].low = 0.0;
        rows_[i].high = 0.0;
        clamped_[i] = 1;
    }
}

bool Linkage::breakOverloaded(float wholeDt)
{
    Member* const weakest = mostOverloaded([this](const Member& member) { return presentImpulses(member); }, wholeDt);
    if (weakest == nullptr) {
        return false;
    }
    for (JointRow& row : rowsOf(*weakest)) {
        apply(*weakest, row, -row.impulse);
    }
    snap(*weakest);
    factored_ = false;
    return true;
}

void Linkage::store(float h, float dt)
{
    for (const Member& member : members_) {
        Joint& joint = *member.joint;
        const bool sound = !joint.broken && isFinite(member.borne.linear + member.borne.angular);
        for (int i = 0; i < member.rows; ++i) {
            joint.rowForces[i] = sound ? static_cast<float>(rowsOf(member)[i].impulse) / h : 0.0f;
        }
        joint.loads = {};
        if (sound) {
            joint.loads.add({member.borne.linear, member.borne.angular, member.borne.sizes,
                             static_cast<float>(member.motorImpulse)},
                            1.0f / dt);
        }
        joint.coordinate = std::isfinite(joint.coordinate) ? joint.coordinate : 0.0f;
    }
}

} // namespace tumble::physics
