#include "physics/soft/soft_body.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr float kReelSpeed = 2.0f;        // m/s
constexpr float kReelAcceleration = 3.0f; // m/s²: well under gravity, so that a hanging load stays taut
constexpr float kPokeReach = 0.4f;        // of the width: one point alone would have no momentum to show

bool crosses(Vec3 from, Vec3 to, const std::array<Vec3, 3>& triangle)
{
    const auto side = [](Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
        const glm::dvec3 base(a);
        return glm::dot(glm::cross(glm::dvec3(b) - base, glm::dvec3(c) - base), glm::dvec3(d) - base);
    };
    const auto& [a, b, c] = triangle;
    const std::array around{side(from, to, a, b), side(from, to, b, c), side(from, to, c, a)};
    const auto [least, most] = std::minmax_element(around.begin(), around.end());
    return (side(a, b, c, from) < 0.0) != (side(a, b, c, to) < 0.0) && (*least >= 0.0 || *most <= 0.0);
}

} // namespace

SoftBody::SoftBody(const SoftDef& def)
    : weave(std::make_shared<const Weave>(def.layout)), settings(def.settings),
      origin(glm::round(def.layout.points.front())), points(size() + weave->batches.size()),
      stitches(weave->batches.back().firstStitch + weave->batches.back().stitches), torn(weave->links.size()),
      missing(weave->pieces.size()), paidOut(std::max(weave->extent, settings.length))
{
    for (std::size_t i = 0; i < size(); ++i) {
        points[i].position = def.layout.points[i] - origin;
    }
    removeTorn();
    std::vector<Vec3> gradients;
    restVolume = volume(gradients);
}

float SoftBody::longestLink() const
{
    return weave->layout.isRope() ? std::max(weave->longestLink, paidOut / static_cast<float>(torn.size()))
                                  : weave->longestLink;
}

/// Enough to stand up under its own weight until it folds, and more if it is stiff (Euler's load).
float SoftBody::buckling() const
{
    const bool rope = weave->layout.isRope();
    const float width = rope ? 1.0f : weave->spacing;
    const float mass = rope ? settings.mass : settings.mass * width / std::sqrt(weave->extent + 1e-30f);
    return 10.0f * (mass + settings.bending * width / (weave->spacing * weave->spacing));
}

float SoftBody::strainOf(const Weave::Link& link) const
{
    const auto [stitch, lane] = link.place;
    return link.diagonal ? 0.0f : stitches[stitch].stretch[lane] / stitches[stitch].rest[lane];
}

float SoftBody::tensionOf(const Weave::Link& link) const
{
    return strainOf(link) * settings.stiffness * link.width;
}

float SoftBody::volume(std::vector<Vec3>& gradients) const
{
    gradients.assign(size(), Vec3(0.0f));
    double total = 0.0;
    for (const auto& [a, b, c] : pieces->triangles) {
        const Vec3 corner = points[a].position;
        const Vec3 third = glm::cross(points[b].position - corner, points[c].position - corner) / 6.0f;
        gradients[a] += third;
        gradients[b] += third;
        gradients[c] += third;
        total += glm::dot(corner - points[0].position, third);
    }
    return static_cast<float>(total);
}

void SoftBody::moveOrigin(Vec3 to)
{
    for (std::size_t i = 0; i < size() && to != origin; ++i) {
        points[i].position += origin - to;
    }
    origin = to;
}

void SoftBody::tune()
{
    for (std::uint32_t i = 0; i < weave->batches.size(); ++i) {
        const Weave::Batch& batch = weave->batches[i];
        for (Stitch& stitch : std::span(stitches).subspan(batch.firstStitch, batch.stitches)) {
            stitch = {.stretch = stitch.stretch, .forgiven = stitch.forgiven, .lightness = stitch.lightness};
            stitch.points.fill(static_cast<std::uint32_t>(size()) + i);
            stitch.rest.fill(1.0f);
        }
        for (std::size_t lane = 0; lane < batch.threads.size(); ++lane) {
            tuneThread(batch.threads[lane], batch.firstStitch, lane);
        }
    }
}

void SoftBody::tuneThread(const Weave::Thread& thread, std::uint32_t firstStitch, std::size_t lane)
{
    const SoftLayout& layout = weave->layout;
    const bool reeled = layout.isRope() && paidOut != weave->extent;
    for (std::size_t j = 0; j < thread.points.size(); ++j) {
        Stitch& stitch = stitches[firstStitch + j];
        stitch.points[lane] = thread.points[j];
        if (j == thread.links.size() || torn[thread.links[j]]) {
            stitch.stretch[lane] = 0.0f;
            continue;
        }
        const Weave::Link& link = weave->links[thread.links[j]];
        const float rest = stitch.rest[lane] = reeled ? paidOut / static_cast<float>(torn.size()) : link.rest;
        // Each square has one diagonal, which does the work of two on half of their width.
        const float stiffness = (link.diagonal ? 4.0f * settings.shear : settings.stiffness) * link.width / rest;
        stitch.compliance[lane] = stiffness > 1e-9f ? 1.0f / stiffness : 0.0f;
        if (j == 0 || torn[thread.links[j - 1]] || link.diagonal) {
            continue;
        }
        const float restBefore = stitches[firstStitch + j - 1].rest[lane];
        stitch.bending[lane] = std::max(2.0f * settings.bending * link.width / (restBefore + rest), 1e-15f);
        if (!layout.isRope() && layout.columns == 0) {
            const auto at = [&](std::size_t place) { return layout.points[thread.points[place]]; };
            stitch.restBend[lane] = glm::length((at(j + 1) - at(j)) / rest - (at(j) - at(j - 1)) / restBefore);
        }
    }
}

void SoftBody::reel(float h)
{
    const float wanted = settings.length > 0.0f ? settings.length : weave->extent;
    if (!weave->layout.isRope() || paidOut == wanted) {
        return;
    }
    const float left = wanted - paidOut;
    // It plans to brake at half the limit, which leaves room to catch up.
    const float speed = std::copysign(std::min(kReelSpeed, std::sqrt(kReelAcceleration * std::abs(left))), left);
    payingSpeed = std::clamp(speed, payingSpeed - kReelAcceleration * h, payingSpeed + kReelAcceleration * h);
    const bool arrives = std::abs(left) <= std::max(std::abs(payingSpeed) * h, 1e-4f * wanted);
    paidOut = arrives ? wanted : std::max(paidOut + payingSpeed * h, 0.5f * std::min(paidOut, wanted));
    payingSpeed = arrives ? 0.0f : payingSpeed;
    tune();
}

void SoftBody::tearOverstretched()
{
    if (settings.tearStrain == kInfinity) {
        return;
    }
    bool tore = false;
    for (const Weave::Batch& batch : weave->batches) {
        for (const Weave::Thread& thread : batch.threads) {
            const auto strain = [&](std::uint32_t link) { return strainOf(weave->links[link]); };
            const std::uint32_t weakest = *std::max_element(thread.links.begin(), thread.links.end(),
                                                            [&](auto a, auto b) { return strain(a) < strain(b); });
            if (strain(weakest) <= settings.tearStrain) {
                continue;
            }
            torn[weakest] = tore = true;
            // The rest of the thread springs back, or its damper would keep it overstretched for the next step.
            for (const std::uint32_t link : thread.links) {
                const auto [stitch, lane] = weave->links[link].place;
                stitches[stitch].stretch[lane] = 0.0f;
            }
        }
    }
    if (tore) {
        removeTorn();
    }
}

void SoftBody::poke(std::uint32_t point, Vec3 change)
{
    const float width = weave->layout.isRope() ? paidOut : std::sqrt(weave->extent);
    const float reach = kPokeReach * width;
    const Vec3 centre = points[point].position;
    for (std::size_t i = 0; i < size(); ++i) {
        const float distance = glm::distance(points[i].position, centre);
        points[i].velocity += distance < reach ? (1.0f - glm::smoothstep(0.0f, reach, distance)) * change : Vec3(0.0f);
    }
}

void SoftBody::cut(const std::array<Vec3, 3>& blade)
{
    const std::array local{blade[0] - origin, blade[1] - origin, blade[2] - origin};
    bool tore = false;
    for (std::size_t i = 0; i < torn.size(); ++i) {
        const auto [a, b] = weave->links[i].ends;
        if (!torn[i] && crosses(points[a].position, points[b].position, local)) {
            torn[i] = tore = true;
        }
    }
    if (tore) {
        removeTorn();
    }
}

/// A piece goes with any of its links, and a link with the last of its pieces.
void SoftBody::removeTorn()
{
    SoftPieces left;
    std::vector<bool> orphaned(torn.size(), true);
    for (std::size_t i = 0; i < missing.size(); ++i) {
        const auto& [corners, links] = weave->pieces[i];
        missing[i] = torn[links[0]] || torn[links[1]] || torn[links[2]];
        if (missing[i]) {
            continue;
        }
        orphaned[links[0]] = orphaned[links[1]] = orphaned[links[2]] = false;
        if (weave->layout.isRope()) {
            left.segments.push_back({corners[0], corners[1]});
        } else {
            left.triangles.push_back(corners);
        }
    }
    torn = std::move(orphaned);
    pieces = std::make_shared<const SoftPieces>(std::move(left));
    tune();
}

} // namespace tumble::physics
