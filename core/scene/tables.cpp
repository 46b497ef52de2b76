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

constexpr std::array kShapeTypes{"sphere", "box", "capsule", "cylinder", "cone", "plane", "hull", "mesh"};
constexpr std::array kColliders{"auto", "hull", "decomposed", "triangles"};
constexpr std::array kUnits{"auto", "m", "cm", "mm", "in"};
constexpr std::array kUpAxes{"y", "z"};
constexpr std::array kBodyTypes{"dynamic", "kinematic", "static"};
constexpr std::array kJointTypes{"ball", "hinge", "slider", "fixed", "cone", "gear", "distance", "spring"};
constexpr std::array kSdfModes{"auto", "solid", "shell"};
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
        choice<&Shape::collider, kColliders>({.key = "collider",
            .help = "What the model collides as. With auto, a static or kinematic one uses its triangles.",
            .types = {"mesh"}}),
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
        field<&Light::color>({.key = "color", .kind = Kind::Color, .range = kShare,
            .help = "Red, green and blue, in sRGB."}),
        field<&Light::intensity>({.key = "intensity", .range = {0, 100}, .help = "1 is as bright as the default sun."}),
    });
    return kTable;
}

const Table& fluidSettingsTable()
{
    static const Table kTable = tableOf<FluidSettings>({
        field<&FluidSettings::spacing>({.key = "spacing", .unit = "m", .range = kExtent,
            .help = "Between particles at rest. Halving it makes eight times as many."}),
        field<&FluidSettings::density>({.key = "density", .unit = "kg/m³", .range = kPositive,
            .help = "Mass per volume."}),
        field<&FluidSettings::viscosity>({.key = "viscosity", .unit = "Pa·s", .range = kNotNegative,
            .help = "Water has 0.001, olive oil 0.08 and honey 10."}),
        field<&FluidSettings::friction>({.key = "friction", .range = kNotNegative,
            .help = "Coulomb coefficient against solids."}),
        field<&FluidSettings::restitution>({.key = "restitution", .range = kShare,
            .help = "Against solids: 1 bounces back fully."}),
        field<&FluidSettings::substeps>({.key = "substeps", .range = {1, 256}, .help = "Fluid substeps in each step.",
            .whenAbsent = "automatic"}),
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
        group<&Object::fluid>(fluidTable(), {.key = "fluid",
            .help = "A centred box that is filled with particles at the start, but for where solids are."}),
        group<&Object::sdf>(sdfTable(), {.key = "sdf",
            .help = "How a mesh is baked into the signed distance field that fluid collides with."}),
        group<&Object::camera>(cameraTable(), {.key = "camera", .help = "Looks along its local −Z."}),
        group<&Object::light>(lightTable(), {.key = "light",
            .help = "A sun that shines along its local −Z. The first one replaces the default sun."}),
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
        group<&WorldSettings::fluid>(fluidSettingsTable(), {.key = "fluid", .help = "What all fluid is made of."}),
    });
    return kTable;
}

// clang-format on

} // namespace tumble::scene
