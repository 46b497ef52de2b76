#include "core/scene/scene_limits.h"
#include "core/scene/table_rows.h"

#include <array>

namespace tumble::scene {
namespace {

using namespace rows;

constexpr Range kPositive{.low = 0, .excludesZero = true};
constexpr Range kNotNegative{.low = 0};
constexpr Range kShare{0, 1};
constexpr Range kCoordinate{-1e9, 1e9};
constexpr Range kFactor{-1e9, 1e9, true};
constexpr Range kExtent{0, 1e9, true};
constexpr Range kDistance{0, 1e9};
constexpr Range kSoftMass{1e-6, 1e8};
constexpr Range kSoftSize{1e-4, 1e5};

constexpr std::array kShapeTypes{"sphere", "box", "capsule", "cylinder", "cone", "plane", "hull", "mesh"};
constexpr std::array kColliders{"auto", "hull",   "decomposed", "triangles", "primitive",
                                "box",  "sphere", "capsule",    "cylinder",  "none"};
constexpr std::array kUnits{"auto", "m", "cm", "mm", "in"};
constexpr std::array kUpAxes{"y", "z"};
constexpr std::array kBodyTypes{"dynamic", "kinematic", "static"};
constexpr std::array kJointTypes{"ball", "hinge", "slider", "fixed", "cone", "gear", "distance", "spring"};
constexpr std::array kFieldTypes{"wind", "attractor", "vortex", "explosion", "thruster"};
constexpr std::array kFieldRegions{"everywhere", "sphere", "box"};
constexpr std::array kSdfModes{"auto", "solid", "shell"};
constexpr std::array kFluidTypes{"liquid", "sand"};
constexpr std::array kLightTypes{"sun", "point", "spot"};
constexpr std::array kCombineRules{"min", "max", "average", "multiply"};

// One row for each member reads better than the formatter's one line for each attribute.
// clang-format off

const Table& shapeTable()
{
    static const Table kTable = tableOf<Shape>({
        choice<&Shape::type, kShapeTypes>({.key = "type",
            .help = "A plane is endless, and solid below its local y = 0. A cone's tip points up.", .alwaysSaved = true}),
        field<&Shape::radius>({.key = "radius", .unit = "m", .range = kExtent,
            .help = "Of the sphere, or about the local Y axis.", .types = {"sphere", "capsule", "cylinder", "cone"}}),
        field<&Shape::size>({.key = "size", .unit = "m", .range = kExtent, .help = "Full extents.", .types = {"box"}}),
        field<&Shape::length>({.key = "length", .unit = "m", .range = kDistance,
            .help = "Along the local Y axis. A capsule's is between the centres of its caps, and only it may be 0.",
            .types = {"capsule", "cylinder", "cone"}}),
        field<&Shape::points>({.key = "points", .unit = "m", .range = kCoordinate,
            .help = "At least four, not all in one plane. The shape is their convex hull.", .types = {"hull"}}),
        field<&Shape::file>({.key = "file", .help = "The model, relative to the scene file.", .types = {"mesh"}}),
        field<&Shape::part>({.key = "part", .help = "The name of one mesh in the file, then used in its own frame.",
            .whenAbsent = "the whole model", .types = {"mesh"}}),
        choice<&Shape::collider, kColliders>({.key = "collider",
            .help = "What the model collides as. With auto, a dynamic one is decomposed into hulls, and any other uses "
                    "its triangles. With primitive, it is the box, sphere, capsule or cylinder that fits best.",
            .types = {"mesh"}}),
        field<&Shape::quality>({.key = "quality", .range = kShare,
            .help = "How closely the hulls of a decomposed model follow it.", .types = {"mesh"}}),
        field<&Shape::maxHulls>({.key = "maxHulls", .range = {1, 256},
            .help = "The most hulls that a model is decomposed into.", .types = {"mesh"}}),
        choice<&Shape::unit, kUnits>({.key = "unit",
            .help = "The length that 1 stands for in the model. With auto it is the file's own unit, else a metre.",
            .types = {"mesh"}}),
        choice<&Shape::up, kUpAxes>({.key = "up", .help = "The model's axis that points up.", .types = {"mesh"}}),
        field<&Shape::sensor>({.key = "sensor", .help = "Notices what overlaps it, pushes nothing and has no mass."}),
        field<&Shape::layers>({.key = "layers", .help = "The collision layers that it is on, from 1 to 32."}),
        field<&Shape::collidesWith>({.key = "collidesWith",
            .help = "Two shapes collide when each is on a layer that the other lists here."}),
    });
    return kTable;
}

const Table& bodyTable()
{
    static const Table kTable = tableOf<Body>({
        choice<&Body::type, kBodyTypes>({.key = "type",
            .help = "Forces move a dynamic body. A kinematic one keeps its velocity and carries others."}),
        field<&Body::mass>({.key = "mass", .unit = "kg", .range = kPositive, .help = "Of the whole body.",
            .whenAbsent = "density × volume", .types = {"dynamic"}}),
        field<&Body::velocity>({.key = "velocity", .unit = "m/s", .help = "At the start, in world axes.",
            .types = {"dynamic", "kinematic"}}),
        field<&Body::angularVelocity>({.key = "angularVelocity", .unit = "rad/s", .help = "At the start, in world axes.",
            .types = {"dynamic", "kinematic"}}),
        field<&Body::linearDamping>({.key = "linearDamping", .unit = "1/s", .range = kNotNegative,
            .help = "The rate at which its velocity dies away.", .types = {"dynamic"}}),
        field<&Body::angularDamping>({.key = "angularDamping", .unit = "1/s", .range = kNotNegative,
            .help = "The rate at which its spin dies away.", .types = {"dynamic"}}),
        field<&Body::gyroscopic>({.key = "gyroscopic",
            .help = "Keeps angular momentum, so that tops precess and handles flip.", .types = {"dynamic"}}),
        field<&Body::lockPosition>({.key = "lockPosition",
            .help = "World axes that it cannot move along. For a 2D lesson, lock z.", .types = {"dynamic"}}),
        field<&Body::lockRotation>({.key = "lockRotation",
            .help = "World axes that it cannot turn about. For a 2D lesson, lock x and y.", .types = {"dynamic"}}),
    });
    return kTable;
}

const Table& lookTable()
{
    static const Table kTable = tableOf<Look>({
        field<&Look::color>({.key = "color", .kind = Kind::Color, .range = kShare, .help = "Red, green and blue, in sRGB.",
            .whenAbsent = "automatic"}),
        field<&Look::texture>({.key = "texture", .help = "A picture, relative to the scene file."}),
        field<&Look::normalTexture>({.key = "normalTexture",
            .help = "A picture of bumps, as glTF has them: red to the right and green up."}),
        field<&Look::metalness>({.key = "metalness", .range = kShare, .help = "0 is paint or plastic, and 1 is bare metal.",
            .whenAbsent = "automatic"}),
        field<&Look::roughness>({.key = "roughness", .range = kShare, .help = "0 is a mirror, and 1 is chalk.",
            .whenAbsent = "automatic"}),
        field<&Look::opacity>({.key = "opacity", .range = kShare,
            .help = "Below 1, what is behind shows through. Glass has about 0.15.", .whenAbsent = "automatic"}),
        field<&Look::glow>({.key = "glow", .range = {0, 100},
            .help = "Shines in its own colour, but lights nothing else. 1 is as bright as in full sun."}),
        field<&Look::visible>({.key = "visible", .help = "A hidden object still collides."}),
    });
    return kTable;
}

const Table& motorTable()
{
    static const Table kTable = tableOf<Motor>({
        field<&Motor::speed>({.key = "speed", .unit = "rad/s", .linearUnit = "m/s",
            .help = "The speed that it aims for. A positive one turns a about the axis by the right-hand rule."}),
        field<&Motor::maxForce>({.key = "maxForce", .unit = "N·m", .linearUnit = "N", .range = kNotNegative,
            .help = "The most torque or force that it can give."}),
    });
    return kTable;
}

const Table& jointTable()
{
    static const Table kTable = tableOf<Joint>({
        choice<&Joint::type, kJointTypes>({.key = "type", .help = "What the joint leaves free.", .alwaysSaved = true}),
        field<&Joint::a>({.key = "a", .kind = Kind::Id, .help = "The first body, or a shape that is part of it."}),
        field<&Joint::b>({.key = "b", .kind = Kind::Id, .help = "The second body.", .whenAbsent = "the world"}),
        field<&Joint::axis>({.key = "axis", .range = kCoordinate, .help = "In the frame of the joint's object.",
            .types = {"hinge", "slider", "cone", "gear"}}),
        field<&Joint::axisB>({.key = "axisB", .range = kCoordinate,
            .help = "In the frame of the joint's object: the axis that a gear's b turns about, or a cone's middle.",
            .whenAbsent = "as axis", .types = {"cone", "gear"}}),
        field<&Joint::ratio>({.key = "ratio", .range = kFactor,
            .help = "Turns of b for one turn of a. Meshing gears have a negative one.", .types = {"gear"}}),
        field<&Joint::swing>({.key = "swing", .unit = "°", .range = {0, 180},
            .help = "The widest angle by which a's axis may lean from b's.", .types = {"cone"}}),
        field<&Joint::anchorA>({.key = "anchorA", .unit = "m", .range = kCoordinate, .help = "One end, in a's frame.",
            .types = {"distance", "spring"}}),
        field<&Joint::anchorB>({.key = "anchorB", .unit = "m", .range = kCoordinate,
            .help = "The other end, in b's frame, or in that of the joint's object when b is the world.",
            .types = {"distance", "spring"}}),
        field<&Joint::length>({.key = "length", .unit = "m", .range = kDistance, .help = "Between the anchors, at rest.",
            .whenAbsent = "as placed", .types = {"distance", "spring"}}),
        field<&Joint::stiffness>({.key = "stiffness", .unit = "N/m", .range = kNotNegative, .help = "Hooke's constant.",
            .types = {"spring"}}),
        field<&Joint::damping>({.key = "damping", .unit = "N·s/m", .range = kNotNegative,
            .help = "The force against each m/s of stretching.", .types = {"spring"}}),
        field<&Joint::limits>({.key = "limits", .unit = "°", .linearUnit = "m", .range = kCoordinate,
            .help = "Low and high: of the turn or slide from where it is placed, or of the distance between the "
                    "anchors. A distance joint is slack between them.",
            .whenAbsent = "free", .types = {"hinge", "slider", "cone", "distance", "spring"}}),
        field<&Joint::breakForce>({.key = "breakForce", .unit = "N", .range = kNotNegative,
            .help = "It breaks when it carries more.", .whenAbsent = "never"}),
        field<&Joint::breakTorque>({.key = "breakTorque", .unit = "N·m", .range = kNotNegative,
            .help = "It breaks when it carries more.", .whenAbsent = "never"}),
        field<&Joint::collide>({.key = "collide", .help = "Whether a and b still collide with each other."}),
        group<&Joint::motor>(motorTable(), {.key = "motor", .help = "Drives the joint's turn, slide or distance.",
            .types = {"hinge", "slider", "cone", "distance", "spring"}}),
    });
    return kTable;
}

const Table& fluidTable()
{
    static const Table kTable = tableOf<Fluid>({
        field<&Fluid::size>({.key = "size", .unit = "m", .range = kExtent, .help = "Full extents of the box."}),
        field<&Fluid::velocity>({.key = "velocity", .unit = "m/s", .range = kCoordinate, .help = "At the start."}),
    });
    return kTable;
}

const Table& clothTable()
{
    static const Table kTable = tableOf<Cloth>({
        field<&Cloth::size>({.key = "size", .kind = Kind::Extent, .unit = "m", .range = kSoftSize,
            .help = "Of a rectangle centred in the local XZ plane."}),
        field<&Cloth::resolution>({.key = "resolution", .range = {2, kMaxClothSide},
            .help = "The rectangle's points along X and Z."}),
        field<&Cloth::file>({.key = "file",
            .help = "A model whose surface is the cloth, instead of the rectangle. Relative to the scene file."}),
        choice<&Cloth::unit, kUnits>({.key = "unit", .help = "The length that 1 stands for in the model."}),
        field<&Cloth::mass>({.key = "mass", .unit = "kg", .range = kSoftMass, .help = "Of the whole cloth."}),
        field<&Cloth::pins>({.key = "pins",
            .help = "Points that are held, counted from the −X, −Z corner; on a model, [vertex, 0]. With an id, that "
                    "body holds the point; otherwise the world does."}),
        field<&Cloth::thickness>({.key = "thickness", .unit = "m", .range = kSoftSize,
            .help = "Layers keep this far apart, and half as far from a solid."}),
        field<&Cloth::selfCollision>({.key = "selfCollision", .help = "Whether its own folds collide."}),
        field<&Cloth::stiffness>({.key = "stiffness", .unit = "N/m", .range = kExtent,
            .help = "Pull per metre of width ÷ strain. Canvas has 500,000, and thin rubber 500."}),
        field<&Cloth::shear>({.key = "shear", .unit = "N/m", .range = kDistance,
            .help = "The same for skewing a rectangle's weave. With little it clings; with much it folds like paper."}),
        field<&Cloth::bending>({.key = "bending", .unit = "N·m", .range = kDistance,
            .help = "Moment per metre of width ÷ curvature. Shirting has 0.00001, and leather 0.01."}),
        field<&Cloth::tearStrain>({.key = "tearStrain", .range = kExtent,
            .help = "It tears where it is stretched by more than this share.", .whenAbsent = "never"}),
        field<&Cloth::pressure>({.key = "pressure", .unit = "Pa", .range = {0, 1e7},
            .help = "Fills a closed model with air, this far above the pressure outside.", .whenAbsent = "no air"}),
        field<&Cloth::drag>({.key = "drag", .range = {0, 100},
            .help = "Coefficient of the air's push along the flow."}),
        field<&Cloth::lift>({.key = "lift", .range = {0, 100},
            .help = "Coefficient of the air's push across the flow."}),
    });
    return kTable;
}

const Table& ropeTable()
{
    static const Table kTable = tableOf<Rope>({
        field<&Rope::from>({.key = "from", .unit = "m", .range = kCoordinate, .help = "One end, in the object's frame."}),
        field<&Rope::to>({.key = "to", .unit = "m", .range = kCoordinate, .help = "The other end."}),
        field<&Rope::through>({.key = "through", .unit = "m", .range = kCoordinate,
            .help = "Points that it is laid through on the way, such as over a pulley."}),
        field<&Rope::length>({.key = "length", .unit = "m", .range = kSoftSize,
            .help = "At rest. A rope longer than its straight way starts out sagging.", .whenAbsent = "as laid"}),
        field<&Rope::segments>({.key = "segments", .range = {1, kMaxRopeSegments},
            .help = "The straight pieces that it is made of."}),
        field<&Rope::mass>({.key = "mass", .unit = "kg", .range = kSoftMass, .help = "Of the whole rope."}),
        field<&Rope::radius>({.key = "radius", .unit = "m", .range = kSoftSize, .help = "Half of its thickness."}),
        field<&Rope::attachFrom>({.key = "attachFrom", .kind = Kind::Anchor, .help = "What holds the first end.",
            .whenAbsent = "nothing"}),
        field<&Rope::attachTo>({.key = "attachTo", .kind = Kind::Anchor, .help = "What holds the other end.",
            .whenAbsent = "nothing"}),
        field<&Rope::stiffness>({.key = "stiffness", .unit = "N", .range = kExtent,
            .help = "Pull ÷ strain. A mooring line has 2,000,000, and a bungee cord 500."}),
        field<&Rope::bending>({.key = "bending", .unit = "N·m²", .range = kDistance,
            .help = "Moment ÷ curvature. A chain has 0, and a garden hose 0.05."}),
        field<&Rope::breakForce>({.key = "breakForce", .unit = "N", .range = kExtent,
            .help = "It snaps where it carries more.", .whenAbsent = "never"}),
        field<&Rope::drag>({.key = "drag", .range = {0, 100}, .help = "Coefficient of the air's push."}),
    });
    return kTable;
}

const Table& fieldTable()
{
    static const Table kTable = tableOf<Field>({
        choice<&Field::type, kFieldTypes>({.key = "type",
            .help = "A thruster pushes the body that it is on. The others act on all else in their region.",
            .alwaysSaved = true}),
        choice<&Field::region, kFieldRegions>({.key = "region", .help = "Where it acts, around the object.",
            .types = {"wind", "attractor", "vortex", "explosion"}}),
        field<&Field::size>({.key = "size", .unit = "m", .range = kExtent,
            .help = "Full extents of a sphere or box region.", .types = {"wind", "attractor", "vortex", "explosion"}}),
        field<&Field::velocity>({.key = "velocity", .unit = "m/s", .range = {-1000, 1000},
            .help = "Of the air, in the object's axes.", .types = {"wind"}}),
        field<&Field::gusts>({.key = "gusts", .range = {0, 2},
            .help = "How much the wind varies, as a share of its speed.", .types = {"wind"}}),
        field<&Field::seed>({.key = "seed", .range = {0, 1e9}, .help = "The same seed gives the same gusts.",
            .types = {"wind"}}),
        field<&Field::strength>({.key = "strength", .unit = "m³/s²", .range = {-1e20, 1e20},
            .help = "G × M: the acceleration at 1 m. A negative one repels.", .types = {"attractor"}}),
        field<&Field::radius>({.key = "radius", .unit = "m", .range = kExtent,
            .help = "Of its core. The effect is strongest here, and fades with distance outside.",
            .types = {"attractor", "vortex", "explosion"}}),
        field<&Field::speed>({.key = "speed", .unit = "m/s", .range = {-1000, 1000},
            .help = "At the core's edge: of the swirl about the local Y axis, or of what the blast throws.",
            .types = {"vortex", "explosion"}}),
        field<&Field::grip>({.key = "grip", .unit = "1/s", .range = {0, 1000},
            .help = "The rate at which things take up the swirl.", .types = {"vortex"}}),
        field<&Field::force>({.key = "force", .unit = "N", .range = kCoordinate,
            .help = "In the object's axes, at its origin.", .types = {"thruster"}}),
        field<&Field::start>({.key = "start", .unit = "s", .range = kDistance,
            .help = "When it begins to act, or goes off."}),
        field<&Field::duration>({.key = "duration", .unit = "s", .range = kDistance, .help = "How long it acts.",
            .whenAbsent = "for ever", .types = {"wind", "attractor", "vortex", "thruster"}}),
    });
    return kTable;
}

const Table& emitterTable()
{
    static const Table kTable = tableOf<Emitter>({
        field<&Emitter::radius>({.key = "radius", .unit = "m", .range = kExtent, .help = "Of its mouth."}),
        field<&Emitter::speed>({.key = "speed", .unit = "m/s", .range = {0, 1000},
            .help = "It pours π × radius² × speed cubic metres a second."}),
        field<&Emitter::start>({.key = "start", .unit = "s", .range = kDistance, .help = "When it opens."}),
        field<&Emitter::duration>({.key = "duration", .unit = "s", .range = kDistance, .help = "How long it pours.",
            .whenAbsent = "for ever"}),
    });
    return kTable;
}

const Table& drainTable()
{
    static const Table kTable = tableOf<Drain>({
        field<&Drain::size>({.key = "size", .unit = "m", .range = kExtent, .help = "Full extents of the box."}),
    });
    return kTable;
}

const Table& meterTable()
{
    static const Table kTable = tableOf<Meter>({
        field<&Meter::size>({.key = "size", .kind = Kind::Extent, .unit = "m", .range = kExtent,
            .help = "Of a rectangle centred in the local XZ plane."}),
    });
    return kTable;
}

const Table& sdfTable()
{
    static const Table kTable = tableOf<Sdf>({
        field<&Sdf::resolution>({.key = "resolution", .unit = "voxels", .range = {kMinSdfResolution, kMaxSdfResolution},
            .help = "Along the model's longest side."}),
        choice<&Sdf::mode, kSdfModes>({.key = "mode",
            .help = "A solid has an inside. A shell is a thin wall, for sheets and terrain."}),
    });
    return kTable;
}

const Table& cameraTable()
{
    static const Table kTable = tableOf<Camera>({
        field<&Camera::fov>({.key = "fov", .unit = "°", .range = {1, 170}, .help = "The vertical field of view."}),
    });
    return kTable;
}

const Table& lightTable()
{
    static const Table kTable = tableOf<Light>({
        choice<&Light::type, kLightTypes>({.key = "type", .help = "Only the sun casts shadows."}),
        field<&Light::color>({.key = "color", .kind = Kind::Color, .range = kShare,
            .help = "Red, green and blue, in sRGB."}),
        field<&Light::intensity>({.key = "intensity", .range = {0, 100},
            .help = "1 is as bright as the default sun; for a point or a spot, at a quarter of its range."}),
        field<&Light::sky>({.key = "sky", .range = {0, 10}, .help = "The brightness of the sky. 0 is night.",
            .types = {"sun"}}),
        field<&Light::range>({.key = "range", .unit = "m", .range = kExtent, .help = "Where its light ends.",
            .types = {"point", "spot"}}),
        field<&Light::angle>({.key = "angle", .unit = "°", .range = {1, 179}, .help = "The full width of the beam.",
            .types = {"spot"}}),
    });
    return kTable;
}

const Table& probeTable()
{
    static const Table kTable = tableOf<Probe>({
        field<&Probe::plots>({.key = "plots", .help = "The quantities to plot, such as position.y or speed."}),
        field<&Probe::velocity>({.key = "velocity", .help = "Shows an arrow for the velocity."}),
        field<&Probe::forces>({.key = "forces", .help = "Shows an arrow for each force on the body."}),
        field<&Probe::trail>({.key = "trail", .help = "Shows the way that it has come."}),
        field<&Probe::strobe>({.key = "strobe", .unit = "s", .range = {0.001, 1e6},
            .help = "Leaves an image of it at this interval.", .whenAbsent = "none"}),
    });
    return kTable;
}

const Table& fluidSettingsTable()
{
    static const Table kTable = tableOf<FluidSettings>({
        choice<&FluidSettings::type, kFluidTypes>({.key = "type", .help = "Sand has friction between its grains."}),
        field<&FluidSettings::spacing>({.key = "spacing", .unit = "m", .range = kExtent,
            .help = "Between particles at rest. Halving it makes eight times as many."}),
        field<&FluidSettings::density>({.key = "density", .unit = "kg/m³", .range = kPositive,
            .help = "Mass per volume."}),
        field<&FluidSettings::viscosity>({.key = "viscosity", .unit = "Pa·s", .range = kNotNegative,
            .help = "Water has 0.001, olive oil 0.08 and honey 10."}),
        field<&FluidSettings::surfaceTension>({.key = "surfaceTension", .unit = "N/m", .range = {0, 1e6},
            .help = "Water has 0.072, which shows at a spacing of a few millimetres.", .types = {"liquid"}}),
        field<&FluidSettings::vorticity>({.key = "vorticity", .range = kShare,
            .help = "Puts back the swirl that a coarse spacing damps.", .types = {"liquid"}}),
        field<&FluidSettings::grainFriction>({.key = "grainFriction", .range = {0, 10},
            .help = "The tangent of the steepest slope that stands.", .types = {"sand"}}),
        field<&FluidSettings::friction>({.key = "friction", .range = kNotNegative,
            .help = "Coulomb coefficient against solids. At zero, sand takes that of its grains."}),
        field<&FluidSettings::restitution>({.key = "restitution", .range = kShare,
            .help = "Against solids: 1 bounces back fully."}),
        field<&FluidSettings::substeps>({.key = "substeps", .range = {1, 256}, .help = "Fluid substeps in each step.",
            .whenAbsent = "automatic"}),
        field<&FluidSettings::maxParticles>({.key = "maxParticles", .range = {1, kMaxParticles},
            .help = "Emitters pause while there are this many."}),
    });
    return kTable;
}

} // namespace

const Table& materialTable()
{
    static const Table kTable = tableOf<Material>({
        field<&Material::density>({.key = "density", .unit = "kg/m³", .range = kPositive, .help = "Mass per volume."}),
        field<&Material::friction>({.key = "friction", .range = kNotNegative,
            .help = "Coulomb coefficient. A pair uses the geometric mean."}),
        field<&Material::restitution>({.key = "restitution", .range = kShare,
            .help = "1 bounces back fully. A pair combines them by the world's restitutionCombine."}),
        field<&Material::rollingResistance>({.key = "rollingResistance", .range = kNotNegative,
            .help = "Resisting torque ÷ (normal force × radius). A pair uses the larger."}),
    });
    return kTable;
}

const Table& objectTable()
{
    static const Table kTable = tableOf<Object>({
        field<&Object::name>({.key = "name", .help = "Any text. References use the id.", .whenAbsent = "the id"}),
        field<&Object::position>({.key = "position", .unit = "m", .range = kCoordinate,
            .help = "Relative to the parent."}),
        field<&Object::rotation>({.key = "rotation", .unit = "°", .range = kCoordinate,
            .help = "About the parent's X, then Y, then Z. In a file, four numbers are a quaternion x, y, z, w."}),
        field<&Object::scale>({.key = "scale", .range = kFactor,
            .help = "Relative to the parent. A negative one mirrors. The collider follows what is drawn."}),
        field<&Object::hidden>({.key = "hidden", .help = "It and all below it are not drawn, but still collide."}),
        field<&Object::locked>({.key = "locked",
            .help = "It and all below it cannot be selected or moved in the viewport."}),
        field<&Object::animation>({.key = "animation",
            .help = "Drives numbers of the object over time, each by a formula of t or by keys."}),
        group<&Object::shape>(shapeTable(), {.key = "shape",
            .help = "What is drawn and collides. It joins the body of its own object, else of its nearest ancestor "
                    "that has one, else it is static."}),
        group<&Object::body>(bodyTable(), {.key = "body",
            .help = "Lets the object move, as one piece with the shapes below it."}),
        group<&Object::material>(materialTable(), {.key = "material",
            .help = "What the shape is made of. Without one, it is made of what its nearest ancestor is."}),
        group<&Object::look>(lookTable(), {.key = "look", .help = "How the shape is drawn."}),
        group<&Object::joint>(jointTable(), {.key = "joint",
            .help = "Joins two bodies, or one and the world, at the object's place."}),
        group<&Object::cloth>(clothTable(), {.key = "cloth",
            .help = "A sheet that drapes and collides. Its friction is that of the object's material."}),
        group<&Object::rope>(ropeTable(), {.key = "rope",
            .help = "A rope that carries loads and collides. Its friction is that of the object's material."}),
        group<&Object::field>(fieldTable(), {.key = "field",
            .help = "Pushes bodies, cloth, rope and fluid. It moves with the body that it is on."}),
        group<&Object::fluid>(fluidTable(), {.key = "fluid",
            .help = "A centred box that is filled with particles at the start, but for where solids are."}),
        group<&Object::emitter>(emitterTable(), {.key = "emitter", .help = "Pours fluid along its local −Y."}),
        group<&Object::drain>(drainTable(), {.key = "drain", .help = "A centred box that removes the fluid that enters it."}),
        group<&Object::meter>(meterTable(), {.key = "meter", .help = "Measures the fluid that crosses it along its local −Y."}),
        group<&Object::sdf>(sdfTable(), {.key = "sdf",
            .help = "How a mesh is baked into the signed distance field that fluid collides with."}),
        group<&Object::camera>(cameraTable(), {.key = "camera", .help = "Looks along its local −Z."}),
        group<&Object::light>(lightTable(), {.key = "light",
            .help = "A sun or a spot shines along its local −Z. The first sun replaces the default one."}),
        group<&Object::probe>(probeTable(), {.key = "probe",
            .help = "What is measured and shown while it runs. It never changes what happens."}),
    });
    return kTable;
}

const Table& worldTable()
{
    static const Table kTable = tableOf<WorldSettings>({
        field<&WorldSettings::gravity>({.key = "gravity", .unit = "m/s²", .help = "The acceleration of free fall."}),
        field<&WorldSettings::stepRate>({.key = "stepRate", .unit = "1/s", .range = {1, 100000},
            .help = "Fixed steps per second."}),
        field<&WorldSettings::substeps>({.key = "substeps", .range = {1, 256},
            .help = "The least number of solver substeps in each step."}),
        field<&WorldSettings::sleep>({.key = "sleep", .help = "Resting bodies stop costing time."}),
        field<&WorldSettings::maxSpeed>({.key = "maxSpeed", .unit = "m/s", .range = kPositive,
            .help = "No body goes faster. Reaching it gives a warning."}),
        choice<&WorldSettings::restitutionCombine, kCombineRules>({.key = "restitutionCombine",
            .help = "How the restitutions of two materials make that of their contact."}),
        field<&WorldSettings::airDensity>({.key = "airDensity", .unit = "kg/m³", .range = {0, 1e5},
            .help = "Cloth and rope always feel the air. Bodies and fluid feel it only inside a wind."}),
        field<&WorldSettings::plots>({.key = "plots", .help = "The quantities to plot, such as energy.total."}),
        field<&WorldSettings::animation>({.key = "animation",
            .help = "Drives numbers of the world over time, each by a formula of t or by keys."}),
        group<&WorldSettings::fluid>(fluidSettingsTable(), {.key = "fluid", .help = "What all fluid is made of."}),
    });
    return kTable;
}

// clang-format on

} // namespace tumble::scene
