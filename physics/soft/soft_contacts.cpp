#include "physics/soft/soft_contacts.h"

#include "physics/collision/separation.h"

namespace tumble::physics {
namespace {

using Contact = SoftContacts::Contact;

constexpr std::size_t kPatchesPerJob = 64;
constexpr float kSurpriseSpeed = 0.3f; // m/s that a point may gain within a step

/// Finds the nearest places. Returns the distance, which is negative if the two have crossed since the last look.
float look(Contact& contact)
{
    const auto at = [&](int i) { return contact.way.points[i]->position; };
    bool inside = false;
    if (contact.crossing) {
        const Vec3 first = at(1) - at(0);
        const Vec3 second = at(3) - at(2);
        const auto [a, b] = nearestPoints(0.5f * first, 0.5f * first, at(2) - at(0) + 0.5f * second, 0.5f * second);
        const float s = glm::dot(a, first) / (lengthSquared(first) + 1e-30f);
        const float t = glm::dot(b + at(0) - at(2), second) / (lengthSquared(second) + 1e-30f);
        contact.way.weights = {1.0f - s, s, t - 1.0f, -t};
        inside = std::min(s, t) > 1e-3f && std::max(s, t) < 0.999f;
    } else {
        const Vec3 weights = nearestOnTriangle(at(0), at(1), at(2), at(3));
        contact.way.weights = {1.0f, -weights.x, -weights.y, -weights.z};
        inside = std::min({weights.x, weights.y, weights.z}) > 0.0f;
    }
    contact.seen = contact.way.sum(&SoftPoint::position);
    const Vec3 normal =
        normalizeOr(contact.seen, contact.normal == Vec3(0.0f) ? Vec3(0.0f, 1.0f, 0.0f) : contact.normal);
    const bool crossed = inside && glm::dot(normal, contact.normal) < -0.5f &&
                         lengthSquared(contact.seen) < contact.distance * contact.distance;
    contact.normal = crossed ? -normal : normal;
    const float distance = glm::dot(contact.seen, contact.normal);
    const float trust = std::max(0.5f * (distance - contact.distance), 0.3f * contact.distance);
    contact.trustSquared = trust * trust;
    return distance;
}

/// Where each part of a body may be during the step, seen from a frame that moves with the mean of all.
struct Sweep {
    SoftBody* soft = nullptr;
    std::vector<Aabb> points;
    std::vector<Aabb> pieces;

    Sweep(SoftBody& body, Vec3 drift, float dt) : soft(&body), points(body.size()), pieces(body.missing.size())
    {
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec3 move = dt * (body.points[i].velocity - drift);
            points[i].add(body.points[i].position);
            points[i].add(body.points[i].position + move);
            points[i] = points[i].expanded(body.settings.radius + 0.5f * dt * kSurpriseSpeed);
        }
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            for (const std::uint32_t corner : body.weave->pieces[i].corners) {
                pieces[i].add(body.missing[i] ? Aabb{} : points[corner]);
            }
        }
    }
};

struct SweptPatch {
    const Sweep* sweep;
    const Weave::Patch* patch;
    Aabb box;
};

/// The contacts of one patch's points and segments with another patch's pieces.
class Meeting {
public:
    Meeting(const SweptPatch& a, const SweptPatch& b, float dt, std::vector<Contact>& found)
        : a_(a), b_(b), first_(*a.sweep->soft), second_(*b.sweep->soft), dt_(dt), found_(found),
          distance_(first_.settings.radius + second_.settings.radius)
    {
    }

    void meetPoints() const
    {
        for (const std::uint32_t point : a_.patch->points) {
            const Aabb& box = a_.sweep->points[point];
            if (!overlapsWithoutBranches(box, b_.box)) {
                continue;
            }
            for (const std::uint32_t piece : b_.patch->pieces) {
                const auto& [x, y, z] = second_.weave->pieces[piece].corners;
                if (overlapsWithoutBranches(box, b_.sweep->pieces[piece]) && !areNeighbours(point, x) &&
                    !areNeighbours(point, y) && !areNeighbours(point, z)) {
                    offer({&first_.points[point], &second_.points[x], &second_.points[y], &second_.points[z]}, false);
                }
            }
        }
    }

    void meetSegments() const
    {
        const bool ropes = second_.weave->layout.isRope();
        for (const std::uint32_t segment : a_.patch->pieces) {
            for (const std::uint32_t piece : b_.patch->pieces) {
                const bool once = !ropes || std::pair(a_.sweep, segment) < std::pair(b_.sweep, piece);
                if (!once || !overlapsWithoutBranches(a_.sweep->pieces[segment], b_.sweep->pieces[piece]) ||
                    areNeighbours(segment + 1, piece)) {
                    continue;
                }
                const TriangleMesh::Triangle& corners = second_.weave->pieces[piece].corners;
                for (int side = 0; side < (ropes ? 1 : 3); ++side) {
                    offer({&first_.points[segment], &first_.points[segment + 1], &second_.points[corners[side]],
                           &second_.points[corners[(side + 1) % 3]]},
                          true);
                }
            }
        }
    }

private:
    /// Points this near each other in the material are kept apart by its links alone.
    bool areNeighbours(std::uint32_t a, std::uint32_t b) const
    {
        if (&first_ != &second_) {
            return false;
        }
        const Weave& weave = *first_.weave;
        if (weave.layout.isRope()) {
            return static_cast<float>(b - a) * first_.paidOut <
                   2.0f * distance_ * static_cast<float>(weave.links.size());
        }
        const float near = std::max(1.1f * weave.spacing, 2.0f * distance_);
        return lengthSquared(weave.layout.points[a] - weave.layout.points[b]) < near * near;
    }

    void offer(const std::array<SoftPoint*, 4>& points, bool crossing) const
    {
        Contact contact{
            {points, {}, 4}, crossing, distance_, std::sqrt(first_.settings.friction * second_.settings.friction)};
        const float gap = look(contact) - distance_;
        const Vec3 velocity = contact.way.sum(&SoftPoint::velocity);
        const float closing = std::max(-glm::dot(velocity, contact.normal), 0.0f);
        if (gap < dt_ * (closing + 0.3f * glm::length(velocity) + kSurpriseSpeed)) {
            contact.overlap = std::max(-gap, 0.0f);
            found_.push_back(contact);
        }
    }

    const SweptPatch& a_;
    const SweptPatch& b_;
    SoftBody& first_;
    SoftBody& second_;
    float dt_;
    std::vector<Contact>& found_;
    float distance_;
};

Vec3 meanVelocity(std::span<SoftBody* const> softs)
{
    Vec3 total(0.0f);
    std::size_t count = 0;
    for (const SoftBody* soft : softs) {
        for (const SoftPoint& point : soft->points) {
            total += point.velocity;
        }
        count += soft->size();
    }
    return total / static_cast<float>(count);
}

} // namespace

SoftContacts::SoftContacts(std::span<SoftBody* const> softs, float dt, Jobs& jobs)
{
    if (softs.size() == 1 && !softs[0]->settings.selfCollision) {
        return;
    }
    const Vec3 drift = meanVelocity(softs);
    std::vector<Sweep> sweeps;
    sweeps.reserve(softs.size());
    std::vector<SweptPatch> patches;
    BoxTree tree;
    for (SoftBody* soft : softs) {
        const Sweep& sweep = sweeps.emplace_back(*soft, drift, dt);
        for (const Weave::Patch& patch : soft->weave->patches) {
            Aabb box;
            for (const std::uint32_t piece : patch.pieces) {
                box.add(sweep.pieces[piece]);
            }
            if (!box.empty()) {
                tree.add(box, static_cast<std::uint32_t>(patches.size()));
                patches.push_back({&sweep, &patch, box});
            }
        }
    }
    tree.build();
    std::vector<std::vector<Contact>> found((patches.size() + kPatchesPerJob - 1) / kPatchesPerJob);
    jobs.forEach(patches.size(), kPatchesPerJob, [&](std::size_t i) {
        const SweptPatch& a = patches[i];
        tree.overlapping(a.box, [&](std::uint32_t other) {
            const SweptPatch& b = patches[other];
            if (a.sweep == b.sweep && !a.sweep->soft->settings.selfCollision) {
                return;
            }
            const Meeting meeting(a, b, dt, found[i / kPatchesPerJob]);
            if (!b.sweep->soft->weave->layout.isRope()) {
                meeting.meetPoints();
            }
            if (a.sweep->soft->weave->layout.isRope()) {
                meeting.meetSegments();
            }
        });
    });
    for (const std::vector<Contact>& some : found) {
        contacts_.insert(contacts_.end(), some.begin(), some.end());
    }
}

void SoftContacts::solve(float h, float left)
{
    for (Contact& contact : contacts_) {
        const Vec3 way = contact.way.sum(&SoftPoint::position);
        const float distance =
            lengthSquared(way - contact.seen) > contact.trustSquared ? look(contact) : glm::dot(way, contact.normal);
        const float give = giveOf(0.5f * contact.distance);
        const float gap = std::max(distance - contact.distance + left * contact.overlap, -4.0f * give);
        const Vec3 velocity = contact.way.sum(&SoftPoint::velocity);
        const float parting = glm::dot(velocity, contact.normal);
        const float lacking = -gap / h - parting;
        const float lightness = lacking > 0.0f ? contact.way.lightness() : 0.0f;
        if (lightness <= 0.0f) {
            contact.impulse = 0.0f;
            continue;
        }
        const Vec3 sliding = velocity - parting * contact.normal;
        const float braked = std::min(contact.friction * lacking / (glm::length(sliding) + 1e-12f), 1.0f);
        contact.way.push((lacking * contact.normal - braked * sliding) / lightness);
        contact.way.bear(std::min(std::exchange(contact.impulse, lacking / lightness), lacking / lightness), give, h);
    }
}

} // namespace tumble::physics
