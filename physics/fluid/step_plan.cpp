#include "physics/fluid/step_plan.h"

#include "physics/fluid/cpu_stages.h"

#include <algorithm>
#include <bit>

namespace tumble::fluid {
namespace {

// One pass over the density constraint carries pressure about one spacing, so the substep sets the speed of sound.
constexpr float kSpacingsPerSubstep = 1.0f;
constexpr float kSoundOverWaveSpeed = 9.0f; // squeezes the deepest water by 1 ÷ this²
constexpr float kSoundOverLoadSpeed = 6.0f; // the same under a piston, where it is seen less and costs more
constexpr float kSoundOverFlowSpeed = 2.5f;
constexpr float kNumericalViscosity = 0.0007f; // × spacing × the speed of sound
// Eddies smaller than the spacing take energy from the flow (after Smagorinsky, 1963).
constexpr float kEddyViscosity = 0.3f; // × spacing × the speed at which two neighbours close or part
// Between pairs that lie every way, a fifth of what acts along their lines is shear viscosity.
const float kSmoothingScale = 5.0f * 2.0f * stages::kSlopeScale;
constexpr float kMostThickness = 0.2f;    // beyond which explicit viscosity overshoots
constexpr float kTravelPerList = 1.0f;    // spacings
constexpr float kLeastDiffusion = 0.005f; // 1/s: below it, drag on solids is not worth working out
constexpr float kFewestSubsteps = 2.0f;
constexpr float kMostSubstepsForSpeed = 32.0f; // water that falls for ever must not cost ever more
constexpr float kMostSubsteps = 200.0f;

constexpr float kCapillaryHead = 2.0f; // × surface tension ÷ spacing: the pressure in the smallest drop
constexpr float kShearShare = 0.3f;    // of sand's bulk modulus

constexpr int kSubstepsPerLoosening = 24;
constexpr float kLeastStirring = 0.05f; // × √(g × spacing): a slower solid stirs less than loosening would

constexpr float kDropDrag = 0.47f * kPi / 8.0f; // half a ball's drag coefficient × its area, for a diameter of 1

/// With the speed that the fields may add in the step.
Extent hastened(Extent extent, std::span<const ForceField> fields, float dt)
{
    for (const ForceField& field : fields) {
        extent.speed += strongestPull(field, extent.bounds) * dt;
    }
    return extent;
}

/// About the most that a body is going to press on the water, in Pa. Water that is stiffened while it is squeezed gains
/// energy, so this keeps ahead of the load, and is steady once that has caught up.
float heaviestLoad(const SolidSet& near, const Surroundings& all, Vec3 gravity)
{
    constexpr float kLoadLead = 4.0f;
    float most = 0.0f;
    for (const std::size_t source : near.bodySources) {
        if (const Body& body = all.bodies[source]; body.recentLoad > 0.0f) {
            const float lightness = largestOf(body.inverseMass);
            const float weight = lightness > 0.0f ? glm::length(gravity) / lightness : 0.0f;
            const float load = std::min(glm::length(body.force), std::max(weight, kLoadLead * body.recentLoad));
            most = std::max(most, load / (body.reach * body.reach));
        }
    }
    return most;
}

float substepsForSpeed(float speed, float spacing, float dt)
{
    return std::min(kSoundOverFlowSpeed * speed * (dt / (kSpacingsPerSubstep * spacing)), kMostSubstepsForSpeed);
}

/// Not a whole number: stiffness follows it smoothly, so that water does not jump when the count changes.
float wantedSubsteps(const Settings& settings, std::size_t count, const Extent& extent, float speed, float dt,
                     float load, std::span<const ForceField> fields)
{
    // Spray makes the bounds tall without making the water deep.
    const float tallestColumn = 3.0f * std::cbrt(static_cast<float>(count)) * settings.spacing;
    float head = std::min(glm::dot(glm::abs(settings.gravity), extent.bounds.size() + settings.spacing),
                          glm::length(settings.gravity) * tallestColumn);
    for (const ForceField& field : fields) {
        if (field.type == force::kAttractorField) {
            head +=
                strongestPull(field, extent.bounds) * std::min(0.5f * glm::length(extent.bounds.size()), tallestColumn);
        }
    }
    head += kCapillaryHead * settings.surfaceTension / (settings.density * settings.spacing);
    const float perSoundSpeed = dt / (kSpacingsPerSubstep * settings.spacing);
    const float forDepth = kSoundOverWaveSpeed * std::sqrt(head) * perSoundSpeed;
    const float forSpeed = substepsForSpeed(speed, settings.spacing, dt);
    const float forLoad = kSoundOverLoadSpeed * std::sqrt(load / settings.density) * perSoundSpeed;
    return std::min(std::max({kFewestSubsteps, forDepth, forLoad, forSpeed}), kMostSubsteps);
}

/// How far the particles may get in a step, generously: a solid can fling them.
Aabb reachOf(const Settings& settings, const Extent& extent, float dt)
{
    const float speed = 2.0f * extent.speed + glm::length(settings.gravity) * dt;
    return extent.bounds.expanded(speed * dt + 8.0f * settings.spacing);
}

/// A particle outruns the lists' usual travel only when there are too few substeps for its speed.
float solidMargin(const Settings& settings, const Extent& extent, float dt)
{
    const float substeps = settings.substeps > 0 ? static_cast<float>(settings.substeps) : kMostSubstepsForSpeed;
    const float speed = extent.speed + glm::length(settings.gravity) * dt;
    return (stages::kSolidMargin + kTravelPerList) * settings.spacing + speed * dt / substeps;
}

/// Rounding would spin a light stick about its axis, and lose the small pushes of a thick liquid. So a small body's are
/// tallied finely, with room for all the particles in its reach to be struck at once. `travel` is in spacings a
/// substep.
float finenessOf(const stages::PackedBody& body, float spacing, float travel)
{
    const float room = 0x1p31f / stages::kTallyScale;
    const float radius = body.reach / spacing + stages::kWallReach;
    const float most = 4.0f / 3.0f * kPi * radius * radius * radius * 4.0f * std::max(travel, 1.0f);
    return body.freedom != stages::kUnmoved && most < room ? std::min(room / most, 256.0f) : 1.0f;
}

/// A particle may burden a body with 1,000 of these, so a very light one needs them large.
float burdenUnitOf(const stages::PackedBody& body, float particleMass)
{
    const float turning = body.inverseInertiaX.x + body.inverseInertiaY.y + body.inverseInertiaZ.z;
    return std::max(0.01f * particleMass * (largestOf(body.inverseMass) + body.reach * body.reach * turning / 3.0f),
                    1.0f);
}

bool isLoose(const Body& body, Vec3 gravity)
{
    return !body.jointed && smallestOf(body.inverseMass) > 0.0f &&
           glm::distance(body.inverseMass * body.force, gravity) <= 0.5f * glm::length(gravity);
}

/// Of the fastest solid that can squeeze water. One that is lighter than a particle cannot, and stiffening a whole pool
/// for it would give that energy.
float squeezingSpeed(const SolidSet& near, float particleMass)
{
    float most = 0.0f;
    for (std::size_t s = 0; s < near.speeds.size(); ++s) {
        const int body = near.solids[s].body;
        const bool light = body >= 0 && particleMass * smallestOf(near.bodies[body].inverseMass) > 1.0f;
        most = light ? most : std::max(most, near.speeds[s]);
    }
    return most;
}

void shapeAs(const Stick& stick, stages::PackedBody& body)
{
    const Mat3 inverseInertia = stick.inverseInertia();
    body.inverseInertiaX = inverseInertia[0];
    body.inverseInertiaY = inverseInertia[1];
    body.inverseInertiaZ = inverseInertia[2];
    body.spin = stick.spin();
    body.spine = stick.spine().axis;
    body.slenderness = stick.spine().slenderness;
}

Immersion immersionOf(const stages::PackedBody& body, const SolidSet& set, std::size_t substeps)
{
    const auto count = static_cast<float>(substeps);
    const auto facing = static_cast<std::size_t>(body.facing % stages::kAboveOrBelow);
    const bool facesBody = facing > 0 && facing <= set.bodiesByRank.size();
    return {.volume = body.volume / count,
            .height = body.reach * (static_cast<float>(body.height) / stages::kReachScale - 1.0f),
            .topForce = body.topForce / count,
            .gapForce = body.gapForce / count,
            .layerForce = body.layerForce / count,
            .slip = body.wetMass > 0.0f ? body.slipMomentum / body.wetMass : 0.0f,
            .facing = facesBody ? static_cast<int>(set.bodySources[set.bodiesByRank[facing - 1]]) : -1};
}

WetLayer layerOf(const stages::PackedBody& body)
{
    const Vec3 own = body.layerInertiaDiagonal;
    return {.share = body.layerShare,
            .mass = body.layerMass,
            .center = body.layerCenter,
            .inertia = {own.x, body.layerInertiaXY, body.layerInertiaZX, body.layerInertiaXY, own.y,
                        body.layerInertiaYZ, body.layerInertiaZX, body.layerInertiaYZ, own.z},
            .carry = {body.carry, body.carrySpin}};
}

} // namespace

float mostViscosity(const Settings& settings, float dt)
{
    const float substeps = settings.substeps > 0 ? static_cast<float>(settings.substeps) : kMostSubsteps;
    return kMostThickness * substeps / dt * settings.density * settings.spacing * settings.spacing;
}

std::size_t cellTableSize(std::size_t count)
{
    return std::max<std::size_t>(std::bit_ceil(count), 1024);
}

StepPlan::StepPlan(const Settings& settings, std::size_t count, const Extent& extent, float dt, const Surroundings& all,
                   std::span<const ForceField> fields)
    : solids(all, reachOf(settings, hastened(extent, fields, dt), dt),
             solidMargin(settings, hastened(extent, fields, dt), dt), dt)
{
    const float spacing = settings.spacing;
    const float gravity = glm::length(settings.gravity);
    const float particleMass = settings.density * spacing * spacing * spacing;
    const float flowSpeed = hastened(extent, fields, dt).speed;
    const float speed = std::max(flowSpeed, solids.speed) + gravity * dt;
    const float squeezing = std::max(flowSpeed, squeezingSpeed(solids, particleMass)) + gravity * dt;
    const float diffusion = settings.viscosity / (settings.density * spacing * spacing); // 1/s

    const bool automatic = settings.substeps == 0;
    const float wanted = automatic ? wantedSubsteps(settings, count, extent, squeezing, dt,
                                                    heaviestLoad(solids, all, settings.gravity), fields)
                                   : static_cast<float>(settings.substeps);
    const float forViscosity = automatic ? std::min(diffusion * dt / kMostThickness, kMostSubsteps) : 0.0f;
    const float forSpeed = automatic ? substepsForSpeed(speed, spacing, dt) : 0.0f;
    const int total = static_cast<int>(std::ceil(std::max({wanted, forViscosity, forSpeed})));
    const float substep = dt / static_cast<float>(total);
    const float soundSpeed = kSpacingsPerSubstep * wanted / dt; // spacings a second
    // Smoothing is cheaper than a viscous stress, but two fifths too weak in particles that still lie in rows.
    const float thickening = diffusion > kNumericalViscosity * soundSpeed ? diffusion : 0.0f;
    const float smoothingRate = kSmoothingScale * (diffusion - thickening + kNumericalViscosity * soundSpeed);

    const float listsWanted = dt * std::max({speed / (kTravelPerList * spacing), thickening / kMostThickness,
                                             smoothingRate / stages::kMostSmoothing});
    const int lists = static_cast<int>(std::clamp(std::ceil(listsWanted), 1.0f, static_cast<float>(total)));

    const auto cells = static_cast<double>(cellTableSize(count));
    stages::Constants constants{};
    solids.describe(constants);
    constants.gravity = settings.gravity;
    constants.substep = substep;
    constants.particleCount = static_cast<std::uint32_t>(count);
    constants.cellMask = static_cast<std::uint32_t>(cells) - 1;
    // Powers of the plastic number spread the rows of any region evenly over the table (Roberts, 2018).
    constants.cellStrideY = static_cast<std::uint32_t>(0.7548776662 * cells) | 1U;
    constants.cellStrideZ = static_cast<std::uint32_t>(0.5698402910 * cells) | 1U;
    constants.spacing = spacing;
    constants.stiffness = soundSpeed * substep * soundSpeed * substep;
    constants.wallDrag = diffusion > kLeastDiffusion ? 2.0f * diffusion * substep : 0.0f;
    constants.friction = settings.friction;
    constants.restitution = settings.restitution;
    constants.bounceSpeed = std::sqrt(gravity * spacing);
    constants.forceFieldCount = static_cast<int>(fields.size());
    constants.airDrag = kDropDrag * settings.airDensity / (settings.density * spacing);
    constants.storedCount = constants.particleCount;
    constants.particleMass = particleMass;
    // Too few substeps weaken it, where they would make it explode.
    constants.tension =
        std::min(settings.surfaceTension, 0.05f * constants.particleMass / (substep * substep)) / settings.density;
    constants.swirl = settings.swirls() ? settings.vorticity : 0.0f;
    if (const std::optional<float> slope = settings.grainFriction) {
        constants.tension = 0.0f;
        constants.friction = settings.friction > 0.0f ? settings.friction : *slope;
        constants.shearModulus = kShearShare * soundSpeed * spacing * soundSpeed * spacing;
        constants.shearLimit = *slope / std::sqrt(1.0f + *slope * *slope);
    }

    for (std::size_t i = 0; i < solids.bodies.size(); ++i) {
        stages::PackedBody& body = solids.bodies[i];
        const Body& source = all.bodies[solids.bodySources[i]];
        if (const Stick stick(source, settings); stick.spine()) {
            sticks.emplace_back(i, stick);
            shapeAs(stick, body);
            body = stages::CpuStages(constants, solids).turnedAhead(body);
        }
        body.freedom = isLoose(source, settings.gravity) ? stages::kLoose : body.freedom;
        body.fineness = finenessOf(body, spacing, speed * substep / spacing);
        body.burdenUnit = burdenUnitOf(body, constants.particleMass);
    }

    for (int list = 0; list < lists; ++list) {
        const int first = list * total / lists;
        const int end = (list + 1) * total / lists;
        constants.listLife = static_cast<float>(end - first) * substep;
        constants.smoothing = smoothingRate * constants.listLife;
        constants.eddySmoothing = kSmoothingScale * kEddyViscosity * constants.listLife / spacing;
        constants.thickness = std::min(thickening * constants.listLife, kMostThickness);
        for (int i = first; i < end; ++i) {
            constants.timeLeft = static_cast<float>(total - 1 - i) * substep;
            substeps.push_back({constants, i == first});
        }
    }
    substeps.front().constants.dropsDrained = 1;

    // Not always, since it keeps water from coming fully to rest.
    const bool stirred =
        solids.speed > kLeastStirring * std::sqrt(gravity * spacing) ||
        std::ranges::any_of(solids.bodies, [](const auto& body) { return body.freedom != stages::kUnmoved; });
    if (stirred && !settings.grainFriction) {
        // Each jolts a body, whose speed in a thick liquid would be lost among rare ones.
        const int forThickness = static_cast<int>(std::min(diffusion * dt / kMostThickness, static_cast<float>(total)));
        const int times = std::max((total + kSubstepsPerLoosening - 1) / kSubstepsPerLoosening, forThickness);
        for (int i = 0; i < times; ++i) {
            substeps[i * total / times].constants.loosening = static_cast<float>(total) / static_cast<float>(times);
        }
    }
}

void StepPlan::prepareTallies(const std::map<Owner, std::size_t>& owners)
{
    tallies.assign(stages::kExtentTallies, std::numeric_limits<int>::min());
    tallies.resize(tallies.size() + solids.zoneCount);
    for (const auto& entry : owners) {
        tallies.insert(tallies.end(), {static_cast<int>(entry.first), 0});
    }
    tallies.resize(tallies.size() + stages::kTalliesPerBody * solids.bodies.size());
    for (Substep& substep : substeps) {
        substep.constants.ownerCount = static_cast<int>(owners.size());
    }
}

Extent StepPlan::extent() const
{
    const auto at = [this](int i) { return std::bit_cast<float>(orderedBits(tallies[i])); };
    return {{-Vec3(at(0), at(1), at(2)), Vec3(at(3), at(4), at(5))}, std::sqrt(at(6))};
}

std::vector<std::pair<Owner, std::size_t>> StepPlan::drained() const
{
    std::vector<std::pair<Owner, std::size_t>> found;
    for (int owner = 0; owner < substeps.front().constants.ownerCount; ++owner) {
        const int first = stages::kExtentTallies + solids.zoneCount + 2 * owner;
        found.emplace_back(tallies[first], tallies[first + 1]);
    }
    return found;
}

Effects StepPlan::effects(const Surroundings& all) const
{
    const auto zones = tallies.begin() + stages::kExtentTallies;
    Effects found{std::vector<Load>(all.bodies.size()), {zones, zones + solids.zoneCount}};
    for (std::size_t i = 0; i < solids.bodies.size(); ++i) {
        const stages::PackedBody& body = solids.bodies[i];
        found.loads[solids.bodySources[i]] = {body.impulse,  body.angularImpulse,
                                              body.moment,   body.angularMoment,
                                              body.wetMass,  immersionOf(body, solids, substeps.size()),
                                              layerOf(body), body.timeUnforced};
    }
    const float dt = static_cast<float>(substeps.size()) * substeps.front().constants.substep;
    for (const auto& [i, stick] : sticks) {
        Load& load = found.loads[solids.bodySources[i]];
        const Quat back(solids.bodies[i].spine, stick.spine().axis);
        load.angularImpulse = back * load.angularImpulse;
        load.angularMoment = back * load.angularMoment;
        load = stick.ownPart(load, dt);
    }
    return found;
}

} // namespace tumble::fluid
