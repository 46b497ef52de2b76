#pragma once

#include "physics/joints/joint_row.h"
#include "physics/joints/skyline.h"
#include "physics/solver/movers.h"

namespace tumble::physics {

/// Joints that are solved together and exactly, whatever their mass ratios. Each substep finds the impulses with which
/// they are closed after the bodies have moved: SHAKE (Ryckaert, Ciccotti and Berendsen, 1977), which keeps energy.
class Linkage {
public:
    void clear(bool hasLoops);
    /// False, with nothing added, if this would make the matrix too wide. `parts` is scratch space per slot, which
    /// starts as kNoIndex and is so again after `close`.
    bool add(Joint& joint, const Bodies& bodies, std::span<const std::uint32_t> slotOf,
             std::vector<std::uint32_t>& parts);
    void close(std::vector<std::uint32_t>& parts, float h);

    /// Notes that other linkages share its bodies.
    void markAsPiece() { isPiece_ = true; }

    /// Sets up the substep's equations, and applies the last one's impulses as a first guess.
    void begin(Movers& movers, float h);
    void solve(Movers& movers, float h, float dt);
    void store(float h, float dt);

private:
    using Vec3d = glm::dvec3;

    /// A body as the linkage sees it.
    struct Part {
        std::uint32_t slot;
        const Body* body; // none unless it is dynamic
        int lastMember;   // the latest joint on it
        int firstRow;
        float swingStiffness; // angular acceleration per radian with which its joints' tension turns it back
        Vec3d inverseMass;
        glm::dmat3 inverseInertia;
        Vec3d velocity;
        Vec3d spin;
        Vec3 moved; // at the pose being measured
        Mat3 axes;
    };

    struct Member {
        Joint* joint;
        std::array<int, 2> parts;
        std::array<int, 2> earlier;   // the previous joint on each end's body, or -1
        std::array<JointEnd, 2> ends; // in the bodies' frames; in world axes for an end that does not move
        std::array<float, 2> swingPerTension;
        Vec3 between;
        int firstRow;
        int rows;
        Vec3 armA;
        Vec3d impulse; // sums over the step, on a
        Vec3d angularImpulse;
        double motorImpulse;
    };

    std::span<JointRow> rowsOf(const Member& member)
    {
        return {&rows_[member.firstRow], static_cast<std::size_t>(member.rows)};
    }
    void pose(const Movers& movers, float ahead);
    Vec3 measure(const Member& member, Measures& measures) const;
    void setUpRows(Member& member, float h);
    void assemble();
    double rateOf(const Member& member, const JointRow& row) const;
    void apply(const Member& member, JointRow& row, double change);
    void readVelocities(const Movers& movers);
    void writeVelocities(Movers& movers) const;
    void solveWithinBounds();
    double correctForCurvature(const Movers& movers, float h);
    bool breakOverloaded(float dt);
    void tally(const Member& member, Vec3d& impulse, Vec3d& angularImpulse) const;

    bool hasLoops_ = false;
    bool isPiece_ = false;
    bool factored_ = false;
    std::vector<Part> parts_;
    std::vector<Member> members_;
    std::vector<JointRow> rows_;
    std::vector<std::uint8_t> clamped_;
    std::vector<double> changes_;
    std::vector<double> offsets_;
    Skyline matrix_;
};

} // namespace tumble::physics
