#include "physics/joints/linkage.h"

#include "physics/shapes/mass.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr int kWidestRow = 256;

// Compliance as a share of the joined bodies' lightness. A loop can hold the same thing twice, or be pulled straight,
// and then only some give decides how the load is shared.
constexpr double kTreeGive = 1e-9;
constexpr double kLoopGive = 3e-3;

// Pieces that are solved one after another overshoot if each closes its joints at once, so they are soft.
constexpr double kPieceGive = 0.1;
constexpr float kPieceMendShare = 0.04f;

} // namespace

void Linkage::clear(bool hasLoops)
{
    hasLoops_ = hasLoops;
    isPiece_ = false;
    parts_.clear();
    members_.clear();
    rows_.clear();
    matrix_.clear();
}

bool Linkage::add(Joint& joint, const Bodies& bodies, std::span<const std::uint32_t> slotOf,
                  std::vector<std::uint32_t>& parts)
{
    const std::array anchors{anchorOf(joint.def, true, bodies, slotOf), anchorOf(joint.def, false, bodies, slotOf)};
    Member member{};
    member.joint = &joint;
    member.firstRow = static_cast<int>(rows_.size());
    int firstColumn = member.firstRow;
    for (const JointAnchor& anchor : anchors) {
        if (anchor.dynamic != nullptr && parts[anchor.slot] != kNoIndex) {
            firstColumn = std::min(firstColumn, parts_[parts[anchor.slot]].firstRow);
        }
    }
    if (member.firstRow - firstColumn > kWidestRow) {
        return false;
    }

    for (int end = 0; end < 2; ++end) {
        const JointAnchor& anchor = anchors[end];
        if (parts[anchor.slot] == kNoIndex) {
            parts[anchor.slot] = static_cast<std::uint32_t>(parts_.size());
            Part& added = parts_.emplace_back();
            added.slot = anchor.slot;
            added.body = anchor.dynamic;
            added.lastMember = -1;
            added.firstRow = member.firstRow;
        }
        member.parts[end] = static_cast<int>(parts[anchor.slot]);
        member.earlier[end] = -1;
        member.ends[end] = {anchor.frame.position, glm::mat3_cast(anchor.frame.rotation)};
        if (anchor.dynamic != nullptr) {
            member.earlier[end] =
                std::exchange(parts_[member.parts[end]].lastMember, static_cast<int>(members_.size()));
            member.swingPerTension[end] = joint.leverage.swingPerTension[end];
        }
    }
    member.between = anchors[0].center - anchors[1].center + (anchors[0].carry - anchors[1].carry);

    rows_.resize(rows_.size() + kMostJointRows);
    member.rows = listRows(joint.def, std::span(rows_).last<kMostJointRows>());
    rows_.resize(member.firstRow + member.rows);
    for (int i = 0; i < member.rows; ++i) {
        matrix_.addRow(firstColumn);
    }
    members_.push_back(member);
    return true;
}

void Linkage::close(std::vector<std::uint32_t>& parts, float h)
{
    for (const Part& part : parts_) {
        parts[part.slot] = kNoIndex;
    }
    for (const Member& member : members_) {
        for (int i = 0; i < member.rows; ++i) {
            rowsOf(member)[i].impulse = h * member.joint->rowForces[i];
        }
    }
    clamped_.resize(rows_.size());
    changes_.resize(rows_.size());
    offsets_.resize(rows_.size());
}

void Linkage::claim(std::span<std::uint32_t> bySlot, std::uint32_t mark) const
{
    for (const Part& part : parts_) {
        bySlot[part.slot] = part.body != nullptr && !isPiece_ ? mark : kNoIndex;
    }
}

void Linkage::pose(const Movers& movers, float ahead)
{
    for (Part& part : parts_) {
        const Quat rotation = movers[part.slot].rotation;
        part.moved = movers.motion(part.slot).moved + ahead * Vec3(part.velocity);
        part.axes = glm::mat3_cast(ahead > 0.0f ? turnedBy(rotation, ahead * Vec3(part.spin)) : rotation);
    }
}

Vec3 Linkage::measure(const Member& member, Measures& measures) const
{
    const Part& a = parts_[member.parts[0]];
    const Part& b = parts_[member.parts[1]];
    const bool turnsFreely = member.joint->def.type == JointType::Ball;
    const auto place = [turnsFreely](const Part& part, const JointEnd& end) {
        return JointEnd{part.axes * end.arm, turnsFreely ? end.axes : part.axes * end.axes};
    };
    const JointEnd endA = place(a, member.ends[0]);
    measureJoint(*member.joint, endA, place(b, member.ends[1]), member.between + (a.moved - b.moved), measures);
    return endA.arm;
}

void Linkage::begin(Movers& movers, float h)
{
    readyForBlows_ = false;
    for (Part& part : parts_) {
        const Mover& mover = movers[part.slot];
        part.velocity = mover.before.linear;
        part.spin = mover.before.angular;
        part.inverseMass = movers.weight(part.slot).inverseMass;
        part.inverseInertia = glm::dmat3(0.0);
        if (part.body != nullptr) {
            // Tension can swing a light link faster than any substep follows. Extra inertia, only then, keeps it
            // stable (Andrews, Teichmann and Kry, "Geometric stiffness for real-time constrained multibody dynamics").
            part.inverseInertia =
                part.body->worldInverseInertia(mover.rotation) / std::max(1.0f, h * h * part.swingStiffness);
        }
        part.swingStiffness = 0.0f;
    }
    pose(movers, 0.0f);
    for (Member& member : members_) {
        setUpRows(member, h);
    }
    // The last substep's velocities are smooth, so they give the best first guess of how the paths curve.
    correctForCurvature(movers, h);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        rows_[i].offset = offsets_[i];
    }

    readVelocities(movers);
    for (const Member& member : members_) {
        for (JointRow& row : rowsOf(member)) {
            apply(member, row, std::clamp(std::exchange(row.impulse, 0.0), row.low, row.high));
        }
    }
    writeVelocities(movers);
}

void Linkage::setUpRows(Member& member, float h)
{
    Joint& joint = *member.joint;
    Measures measures;
    member.armA = measure(member, measures);
    if (const int coordinate = layoutOf(joint.def.type).coordinate; coordinate >= 0) {
        joint.coordinate = measures[coordinate].value;
    }
    const Part& a = parts_[member.parts[0]];
    const Part& b = parts_[member.parts[1]];
    double linearLightness = 0.0;
    double angularLightness = 0.0;
    for (const Body* body : {a.body, b.body}) {
        if (body != nullptr) {
            linearLightness += body->inverseMass;
            angularLightness += 2.0f / trace(body->inertia);
        }
    }
    for (JointRow& row : rowsOf(member)) {
        const Measure& own = measures[row.measure];
        row.linear = own.linear;
        row.angular = {own.angularA, own.angularB};
        row.turn = {a.inverseInertia * row.angular[0], b.inverseInertia * row.angular[1]};
        const double lightness = glm::dot((a.inverseMass + b.inverseMass) * row.linear, row.linear) +
                                 glm::dot(row.angular[0], row.turn[0]) + glm::dot(row.angular[1], row.turn[1]);
        const double plain = own.linear == Vec3(0.0f) ? angularLightness : linearLightness;
        const double give =
            isPiece_ ? kPieceGive * std::max(plain, lightness) : (hasLoops_ ? kLoopGive : kTreeGive) * plain;
        const float heading =
            row.role == JointRow::Role::Hold ? own.value : own.value + h * static_cast<float>(rateOf(member, row));
        aimRow(row, joint.def,
               {h, own.value, heading, lightness, give, joint.fresh ? 0.5f : 1.0f, isPiece_ ? kPieceMendShare : 1.0f});
        if (joint.broken) {
            row.low = 0.0;
            row.high = 0.0;
        }
    }
    joint.fresh = false;
}

void Linkage::assemble()
{
    matrix_.setZero();
    for (int m = 0; m < static_cast<int>(members_.size()); ++m) {
        const Member& member = members_[m];
        for (int end = 0; end < 2; ++end) {
            const Part& part = parts_[member.parts[end]];
            // Through each dynamic body, a joint couples with itself and with the earlier joints on that body.
            for (int o = part.body != nullptr ? m : -1; o >= 0;) {
                const Member& other = members_[o];
                const int otherEnd = other.parts[0] == member.parts[end] ? 0 : 1;
                for (int i = member.firstRow; i < member.firstRow + member.rows; ++i) {
                    const Vec3d shift = (end == otherEnd ? 1.0 : -1.0) * part.inverseMass * rows_[i].linear;
                    const Vec3d turn = rows_[i].turn[end];
                    double* const entries = matrix_.row(i);
                    for (int j = other.firstRow; j < std::min(other.firstRow + other.rows, i + 1); ++j) {
                        entries[j] += glm::dot(shift, rows_[j].linear) + glm::dot(turn, rows_[j].angular[otherEnd]);
                    }
                }
                o = other.earlier[otherEnd];
            }
        }
    }
    for (int i = 0; i < static_cast<int>(rows_.size()); ++i) {
        matrix_.row(i)[i] += rows_[i].compliance;
        clamped_[i] = rows_[i].impulse <= rows_[i].low || rows_[i].impulse >= rows_[i].high ? 1 : 0;
    }
    factored_ = false;
}

double Linkage::rateOf(const Member& member, const JointRow& row) const
{
    const Part& a = parts_[member.parts[0]];
    const Part& b = parts_[member.parts[1]];
    return glm::dot(row.linear, a.velocity - b.velocity) + glm::dot(row.angular[0], a.spin) +
           glm::dot(row.angular[1], b.spin);
}

void Linkage::move(const Member& member, const JointRow& row, double impulse)
{
    Part& a = parts_[member.parts[0]];
    Part& b = parts_[member.parts[1]];
    const Vec3d linear = impulse * row.linear;
    a.velocity += a.inverseMass * linear;
    b.velocity -= b.inverseMass * linear;
    a.spin += impulse * row.turn[0];
    b.spin += impulse * row.turn[1];
}

void Linkage::apply(const Member& member, JointRow& row, double change)
{
    row.impulse += change;
    move(member, row, change);
}

void Linkage::readVelocities(const Movers& movers)
{
    for (Part& part : parts_) {
        part.velocity = movers.motion(part.slot).velocity;
        part.spin = movers.motion(part.slot).spin;
    }
}

void Linkage::writeVelocities(Movers& movers) const
{
    for (const Part& part : parts_) {
        if (part.body != nullptr) {
            const Motion& motion = movers.motion(part.slot);
            movers.pushByJoint(part.slot, part.velocity - Vec3d(motion.velocity), part.spin - Vec3d(motion.spin));
        }
    }
}

} // namespace tumble::physics
