#include "physics/shapes/mass.h"

#include "physics/shapes/overlaps.h"

namespace tumble::physics {
namespace {

/// From the second moment ∫ x xᵀ dV, which unlike inertia follows a linear map in a simple way.
Mat3 inertiaFromMoment(const Mat3& m)
{
    Mat3 inertia = -m;
    inertia[0][0] = m[1][1] + m[2][2];
    inertia[1][1] = m[0][0] + m[2][2];
    inertia[2][2] = m[0][0] + m[1][1];
    return inertia;
}

} // namespace

MassProperties massOf(const Round& round)
{
    const float r = round.radius;
    const float h = round.halfLength;
    float volume = 2.0f * kPi * r * r * h;
    float across = volume * r * r / 4.0f; // ∫ x² dV
    float along = volume * h * h / 3.0f;  // ∫ y² dV about the centre
    float centerY = 0.0f;
    if (round.profile == Round::Profile::Capsule) {
        const float caps = 4.0f / 3.0f * kPi * r * r * r;
        volume += caps;
        across += caps * r * r / 5.0f;
        along += caps * (r * r / 5.0f + 0.75f * r * h + h * h);
    } else if (round.profile == Round::Profile::Cone) {
        volume /= 3.0f;
        across = volume * 0.15f * r * r;
        along = volume * 0.15f * h * h;
        centerY = -0.5f * h;
    }
    const Mat3& map = round.stretch;
    const float growth = std::abs(glm::determinant(map));
    return {growth * volume, map[1] * centerY,
            inertiaFromMoment(growth * map * diagonal({across, along, across}) * glm::transpose(map))};
}

MassProperties massOf(const TriangleMesh& surface, Overlaps overlaps)
{
    // Sums signed tetrahedra from an apex (Blow and Binstock, "How to find the inertia tensor", 2004).
    const glm::dvec3 apex = surface.bounds().center();
    double volume = 0.0;
    double area = 0.0;
    glm::dvec3 opening(0.0);
    glm::dvec3 first(0.0);
    glm::dmat3 second(0.0);
    for (const auto& triangle : surface.triangles) {
        const glm::dvec3 a = glm::dvec3(surface.vertices[triangle[0]]) - apex;
        const glm::dvec3 b = glm::dvec3(surface.vertices[triangle[1]]) - apex;
        const glm::dvec3 c = glm::dvec3(surface.vertices[triangle[2]]) - apex;
        const glm::dvec3 sum = a + b + c;
        const glm::dvec3 normal = glm::cross(b - a, c - a);
        const double piece = glm::dot(a, normal) / 6.0;
        area += glm::length(normal);
        opening += normal;
        volume += piece;
        first += piece / 4.0 * sum;
        second +=
            piece / 20.0 *
            (glm::outerProduct(a, a) + glm::outerProduct(b, b) + glm::outerProduct(c, c) + glm::outerProduct(sum, sum));
    }
    if (glm::length(opening) > 0.05 * area || std::abs(volume) <= 1e-9 * area * std::sqrt(area)) {
        return {};
    }
    if (overlaps == Overlaps::Possible) {
        const int outward = volume < 0.0 ? -1 : 1;
        const Moments excess = overlapsOf(surface, apex, outward);
        volume -= outward * excess.volume;
        first -= static_cast<double>(outward) * excess.first;
        second -= static_cast<double>(outward) * excess.second;
    }
    const glm::dvec3 center = first / volume;
    const glm::dmat3 central = (second - volume * glm::outerProduct(center, center)) * (volume < 0.0 ? -1.0 : 1.0);
    return {static_cast<float>(std::abs(volume)), apex + center, inertiaFromMoment(central)};
}

} // namespace tumble::physics
