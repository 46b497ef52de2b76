#pragma once

#include "physics/joints/blow.h"
#include "physics/joints/joint_row.h"
#include "physics/joints/skyline.h"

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

    /// Marks the slots of its dynamic bodies, unless it is a piece.
    void claim(std::span<std::uint32_t> bySlot, std::uint32_t mark) const;

    /// Notes that other linkages share its bodies.
    void markAsPiece() { isPiece_ = true; }

    /// Sets up the substep's equations, and applies the last one's impulses as a first guess.
    void begin(Movers& movers, float h);
    /// Before `solve`: sets the changes of the blows that are on its bodies, as its joints let them move.
    /// A real passing adds the changes of its other bodies. False if a proof makes a joint give way; one that
    /// holds adds to the jolt.
    bool passOn(std::vector<Blow>& blows, Passing passing, float wholeDt, SpringJolt& jolt);
    /// `wholeDt` is that of the step, however that is sliced.
    void solve(Movers& movers, float h, float wholeDt);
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

    /// What a joint gives body a, at and about its anchor.
    struct Impulses {
        Vec3d linear{0.0};
        Vec3d angular{0.0};
        glm::dvec2 sizes{0.0};

        void add(const Impulses& more)
        {
            linear += more.linear;
            angular += more.angular;
            sizes += more.sizes;
        }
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
        Impulses borne; // sums over the step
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
    void move(const Member& member, const JointRow& row, double impulse);
    void apply(const Member& member, JointRow& row, double change);
    void readVelocities(const Movers& movers);
    void writeVelocities(Movers& movers) const;
    void solveWithinBounds();
    double correctForCurvature(const Movers& movers, float h);
    void snap(const Member& member);
    bool breakOverloaded(float wholeDt);
    void readyForBlows();
    void followSprings(Passing passing, SpringJolt& jolt);
    bool bearsBlows(float wholeDt);
    Impulses blowOn(const Member& member) const;

    template <class ImpulseOfRow>
    Impulses tally(const Member& member, const ImpulseOfRow& impulseOf) const
    {
        Impulses sum;
        for (int i = member.firstRow; i < member.firstRow + member.rows; ++i) {
            sum.linear += impulseOf(i) * rows_[i].linear;
            sum.angular += impulseOf(i) * rows_[i].angular[0];
        }
        sum.angular -= glm::cross(Vec3d(member.armA), sum.linear);
        sum.sizes = {glm::length(sum.linear), glm::length(sum.angular)};
        return sum;
    }

    Impulses presentImpulses(const Member& member) const
    {
        return tally(member, [this](int row) { return rows_[row].impulse; });
    }

    /// A joint gives way as soon as its mean load over the step would pass its strength, so that a weak joint does not
    /// first absorb the whole blow. None if all bear what `more` adds.
    template <class More>
    Member* mostOverloaded(const More& more, float wholeDt)
    {
        Member* weakest = nullptr;
        double worst = 1.0;
        for (Member& member : members_) {
            const Joint& joint = *member.joint;
            if (joint.broken || !std::isfinite(std::min(joint.def.breakForce, joint.def.breakTorque))) {
                continue;
            }
            const glm::dvec2 load = glm::dvec2(joint.earlierSizes) +
                                    (member.borne.sizes + more(member).sizes) / static_cast<double>(wholeDt);
            if (const double overload = std::max(load.x / joint.def.breakForce, load.y / joint.def.breakTorque);
                overload > worst) {
                worst = overload;
                weakest = &member;
            }
        }
        return weakest;
    }

    bool hasLoops_ = false;
    bool isPiece_ = false;
    bool factored_ = false;
    bool readyForBlows_ = false; // the matrix is factored for them
    std::vector<Part> parts_;
    std::vector<Member> members_;
    std::vector<JointRow> rows_;
    std::vector<std::uint8_t> clamped_;
    std::vector<double> changes_;
    std::vector<double> ratesForBlows_; // of the rows, as the blows so far have left them
    std::vector<double> offsets_;
    Skyline matrix_;
};

} // namespace tumble::physics
