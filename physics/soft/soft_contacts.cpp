#include "physics/soft/soft_contacts.h"

#include "physics/collision/separation.h"

#include <atomic>

namespace tumble::physics {
namespace {

using Contact = SoftContacts::Contact;

constexpr std::size_t kPatchesPerJob = 64;
constexpr float kSurpriseSpeed = 0.3f;    // m/s that a point may gain within a step
constexpr float kLeastInterval = 0.0025f; // s between searches

// The points of a crushed heap gain inertia, and would throw what crushes them if they undid an overlap at once. Any
// slower, and sheets would pass through each other under a blow.
constexpr float kMostMendingSpeed = 5.0f; // m/s
constexpr float kMostOpeningSpeed = 1.0f; // the same, once the overlap is shrinking

// Far above what a tight heap needs. Where all meets all, as in copies laid in one place, they keep the time and
// memory of a step from growing with the square of its points.
constexpr std::size_t kMostContactsPerPiece = 128;
constexpr std::size_t kMostContacts = 8'000'000; // nearly a gigabyte, which very many pieces must share
constexpr std::size_t kLeastSharePerPiece = 12;
constexpr int kMostMeetingsPerPatch = 1024;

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
        inside = smallestOf(weights) > 0.0f;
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
    std::vector<std::uint8_t> folded; // by point: whether it is on a crease
    std::vector<bool> pinned;

    Sweep(SoftBody& body, Vec3 drift, float dt)
        : soft(&body), points(body.size()), pieces(body.missing.size()), folded(body.size()), pinned(body.size())
    {
        for (const SoftPin& pin : body.pins) {
            pinned[pin.point] = true;
        }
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

/// By link: whether it is a border, or a fold sharp enough that another could slip in between its points.
std::vector<bool> findCreases(const SoftBody& soft)
{
    const Weave& weave = *soft.weave;
    std::vector<Vec3> turns(weave.links.size(), Vec3(0.0f)); // one side's normal less the other's
    for (std::size_t i = 0; i < weave.pieces.size() && !weave.layout.isRope(); ++i) {
        const auto& [corners, links] = weave.pieces[i];
        const auto at = [&](std::uint32_t point) { return soft.points[point].position; };
        const Vec3 normal =
            normalizeOr(glm::cross(at(corners[1]) - at(corners[0]), at(corners[2]) - at(corners[0])), Vec3(0.0f));
        for (int side = 0; side < 3 && !soft.missing[i]; ++side) {
            turns[links[side]] += corners[side] < corners[(side + 1) % 3] ? normal : -normal;
        }
    }
    const float least = 3.0f * soft.settings.radius / weave.spacing;
    std::vector<bool> creases(turns.size());
    for (std::size_t i = 0; i < turns.size(); ++i) {
        creases[i] = lengthSquared(turns[i]) > least * least;
    }
    return creases;
}

struct SweptPatch {
    struct Crease {
        std::array<std::uint32_t, 2> ends;
        Aabb box;
    };

    Sweep* sweep;
    const Weave::Patch* patch;
    Aabb box{};
    std::vector<Crease> creases{};

    /// Takes its creases out of `unclaimed`.
    SweptPatch(Sweep& whole, const Weave::Patch& own, std::vector<bool>& unclaimed) : sweep(&whole), patch(&own)
    {
        const Weave& weave = *whole.soft->weave;
        for (const std::uint32_t piece : own.pieces) {
            box.add(whole.pieces[piece]);
            for (const std::uint32_t link : weave.pieces[piece].links) {
                if (unclaimed[link] && !whole.soft->missing[piece]) {
                    unclaimed[link] = false;
                    const std::array<std::uint32_t, 2>& ends = weave.links[link].ends;
                    creases.emplace_back(Crease{ends, whole.points[ends[0]]}).box.add(whole.points[ends[1]]);
                    whole.folded[ends[0]] = whole.folded[ends[1]] = 1;
                }
            }
        }
    }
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

    void meetCreases() const
    {
        for (const SweptPatch::Crease& a : a_.creases) {
            for (const SweptPatch::Crease& b : b_.creases) {
                const auto [p, q] = a.ends;
                const auto [r, s] = b.ends;
                if ((&a_ != &b_ || &a < &b) && overlapsWithoutBranches(a.box, b.box) && !areNeighbours(p, r) &&
                    !areNeighbours(p, s) && !areNeighbours(q, r) && !areNeighbours(q, s)) {
                    offer({&first_.points[p], &first_.points[q], &second_.points[r], &second_.points[s]}, true);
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
        const bool folded = (a_.sweep->folded[a] | a_.sweep->folded[b]) != 0;
        const float near = std::max(folded ? 0.0f : 1.1f * weave.spacing, 2.0f * distance_);
        return lengthSquared(weave.layout.points[a] - weave.layout.points[b]) < near * near;
    }

    /// Two pieces that are pinned to the same place cannot be parted.
    bool isKnot(const Contact& contact, float gap) const
    {
        const auto holdsPin = [&](const SweptPatch& side, int from, int to) {
            return std::any_of(
                contact.way.points.begin() + from, contact.way.points.begin() + to,
                [&](const SoftPoint* point) { return side.sweep->pinned[point - side.sweep->soft->points.data()]; });
        };
        const int split = contact.crossing ? 2 : 1;
        return gap < 0.0f && holdsPin(a_, 0, split) && holdsPin(b_, split, 4);
    }

    void offer(const std::array<SoftPoint*, 4>& points, bool crossing) const
    {
        Contact contact{
            {points, {}, 4}, crossing, distance_, std::sqrt(first_.settings.friction * second_.settings.friction)};
        const float gap = look(contact) - distance_;
        const Vec3 velocity = contact.way.sum(&SoftPoint::velocity);
        const float closing = std::max(-glm::dot(velocity, contact.normal), 0.0f);
        if (gap < dt_ * (closing + 0.3f * glm::length(velocity) + kSurpriseSpeed) && !isKnot(contact, gap)) {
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

SoftContacts::SoftContacts(std::span<SoftBody* const> softs, std::function<bool()> goesOn)
    : softs_(softs.size() > 1 || softs[0]->settings.selfCollision ? softs : softs.first(0)), goesOn_(std::move(goesOn)),
      searched_(softs_.size())
{
}

bool SoftContacts::hasStrayed(float elapsed) const
{
    Aabb strays; // only their differences matter
    float thinnest = kInfinity;
    for (std::size_t body = 0; body < softs_.size(); ++body) {
        thinnest = std::min(thinnest, softs_[body]->settings.radius);
        for (std::size_t i = 0; i < softs_[body]->size(); ++i) {
            const SoftPoint& then = searched_[body][i];
            const SoftPoint& now = softs_[body]->points[i];
            strays.add(now.position + kLeastInterval * now.velocity - then.position -
                       (elapsed + kLeastInterval) * then.velocity);
        }
    }
    return glm::any(glm::greaterThan(strays.size(), Vec3(horizon_ * kSurpriseSpeed + 2.0f * thinnest)));
}

void SoftContacts::search(float dt, Jobs& jobs)
{
    horizon_ = dt;
    for (std::size_t body = 0; body < softs_.size(); ++body) {
        searched_[body] = softs_[body]->points;
    }
    const Vec3 drift = meanVelocity(softs_);
    std::vector<Sweep> sweeps;
    sweeps.reserve(softs_.size());
    std::vector<SweptPatch> patches;
    BoxTree tree;
    std::size_t pieces = 1;
    for (SoftBody* soft : softs_) {
        pieces += soft->weave->pieces.size();
        Sweep& sweep = sweeps.emplace_back(*soft, drift, dt);
        std::vector<bool> creases = findCreases(*soft);
        for (const Weave::Patch& patch : soft->weave->patches) {
            if (SweptPatch swept(sweep, patch, creases); !swept.box.empty()) {
                tree.add(swept.box, static_cast<std::uint32_t>(patches.size()));
                patches.push_back(std::move(swept));
            }
        }
    }
    tree.build();
    const std::size_t share = std::clamp(kMostContacts / pieces, kLeastSharePerPiece, kMostContactsPerPiece);
    std::vector<std::vector<Contact>> found((patches.size() + kPatchesPerJob - 1) / kPatchesPerJob);
    std::atomic<bool> cancelled = false;
    jobs.forEach(patches.size(), kPatchesPerJob, [&](std::size_t i) {
        if (cancelled || ((i + 1) % kPatchesPerJob == 0 && goesOn_ && !goesOn_())) {
            cancelled = true;
            return;
        }
        const SweptPatch& a = patches[i];
        std::vector<Contact>& own = found[i / kPatchesPerJob];
        const std::size_t most = own.size() + share * a.patch->pieces.size();
        int meetings = 0;
        tree.overlapping(a.box, [&](std::uint32_t other) {
            const SweptPatch& b = patches[other];
            if ((a.sweep == b.sweep && !a.sweep->soft->settings.selfCollision) || own.size() >= most ||
                ++meetings > kMostMeetingsPerPatch) {
                return;
            }
            const Meeting meeting(a, b, dt, own);
            if (!b.sweep->soft->weave->layout.isRope()) {
                meeting.meetPoints();
            }
            if (a.sweep->soft->weave->layout.isRope()) {
                meeting.meetSegments();
            }
            if (i <= other) {
                meeting.meetCreases();
            }
        });
    });
    contacts_.clear();
    if (cancelled) {
        return;
    }
    for (const std::vector<Contact>& some : found) {
        contacts_.insert(contacts_.end(), some.begin(), some.end());
    }
}

void SoftContacts::solve(float h, float remaining, bool crushable, Jobs& jobs)
{
    if (softs_.empty()) {
        return;
    }
    const float elapsed = horizon_ - remaining;
    if (horizon_ == 0.0f || (elapsed >= kLeastInterval && hasStrayed(elapsed))) {
        search(remaining, jobs);
    }
    const float left = (remaining - h) / horizon_;
    for (Contact& contact : contacts_) {
        const Vec3 way = contact.way.sum(&SoftPoint::position);
        const float distance =
            lengthSquared(way - contact.seen) > contact.trustSquared ? look(contact) : glm::dot(way, contact.normal);
        const float give = giveOf(0.5f * contact.distance);
        const float gap = std::max(distance - contact.distance + left * contact.overlap, -4.0f * give);
        const Vec3 velocity = contact.way.sum(&SoftPoint::velocity);
        const float parting = glm::dot(velocity, contact.normal);
        const bool opening = distance > std::exchange(contact.lastDistance, distance);
        const float most = !crushable ? kInfinity : opening ? kMostOpeningSpeed : kMostMendingSpeed;
        const float lacking = std::min(-gap / h, most) - parting;
        const float lightness = lacking > 0.0f ? contact.way.lightness() + contact.way.leverGuard() : 0.0f;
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
