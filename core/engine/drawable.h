#pragma once

#include "core/engine/appearance.h"
#include "core/engine/shape_library.h"
#include "core/engine/sim_frame.h"
#include "physics/joints/joint_def.h"
#include "render/frame/render_frame.h"

namespace tumble::engine {

/// What something is drawn on: a carrier's rigid body, or the world.
struct Mount {
    std::string carrier{}; // empty: the world
    Pose authored{};
    Key key = kNoIndex; // in the roster that the view last saw

    const BodyFrame* bodyAt(const Moment& moment) const { return moment.frame ? moment.frame->body(key) : nullptr; }
    Pose poseAt(const Moment& moment) const;
};

struct JointEnd {
    Mount mount;
    Pose frame;              // the joint's, in the mount's frame
    std::optional<Vec3> hub; // where a rod from the joint ends, likewise; none on what cannot move
};

struct JointLook {
    physics::JointDef def;
    std::array<JointEnd, 2> ends;
    float thickness = 0.0f; // a rod's radius, m
    Key key = kNoIndex;     // as a mount's

    /// An end's frame in world space. In a run it may sit elsewhere on its body than the scene says.
    Pose frameAt(std::size_t end, const Moment& moment) const;
};

class SoftLook;

/// All that drawing needs to know of one object, so that a frame never searches the scene.
struct Drawable {
    // Most objects need only these in a frame, so they lie together.
    bool hasBody = false;
    bool dynamic = false;
    bool shown = false; // visible, and not a sensor
    bool plain = false; // a shape and nothing more: no plane, sensor, joint, cloth, field, fluid, camera or light
    std::vector<render::Instance> pieces; // in the mount's frame
    Mount mount;

    scene::ObjectPtr object;
    scene::Placement placement; // in the mount's frame
    bool hidden = false;
    bool locked = false;
    float density = 0.0f;
    std::optional<render::GroundPlane> plane;
    std::optional<JointLook> joint;
    std::optional<scene::Placement> fluidBox; // of a unit cube, in world space
    std::shared_ptr<SoftLook> soft;

    // Made when debug drawing first asks.
    physics::ShapePtr collider;
    std::optional<std::vector<render::Instance>> standIns; // of a model, in the mount's frame; empty for its triangles
    std::vector<Vec3> outline;                             // the ends of lines, in the mount's frame

    bool visible() const { return !hidden && (!object->look || object->look->visible); }
    /// Takes the ends of lines from the object's frame to world space.
    std::vector<Vec3> placed(std::vector<Vec3> lines, const Moment& moment) const;
    bool isSensor() const { return object->shape && object->shape->sensor; }
};

/// Makes drawables. Equal shapes get the same mesh, since the renderer batches by mesh.
class DrawableMaker {
public:
    explicit DrawableMaker(ShapeLibrary& library) : library_(library) {}

    Drawable make(const scene::Scene& scene, const scene::ObjectPtr& object);
    /// Lets go of the meshes and textures of earlier scenes.
    void clear();
    /// Lets go of the capsules and hulls that nothing draws any more, such as each one on the way of a drag.
    void forgetUnused();

    const render::MeshPtr& sphere() const { return sphere_; }
    const render::MeshPtr& cylinder() const { return cylinder_; }

private:
    std::shared_ptr<SoftLook> softLook(const scene::Scene& scene, const scene::Object& object);
    std::vector<render::Instance> piecesOf(const scene::Shape& shape, render::Instance piece);
    std::vector<render::Instance> modelPieces(const scene::Shape& shape, const render::Instance& usual);
    void makeCapsule(const scene::Shape& shape, render::Instance& piece);
    render::MeshPtr hull(const scene::Shape& shape);

    ShapeLibrary& library_;
    render::MeshPtr sphere_ = render::sphereMesh();
    render::MeshPtr box_ = render::boxMesh();
    render::MeshPtr cylinder_ = render::cylinderMesh();
    render::MeshPtr cone_ = render::coneMesh();
    std::map<int, render::MeshPtr> capsules_;
    std::map<physics::ShapePtr, render::MeshPtr> hulls_;
    std::map<assets::ModelPtr, std::vector<render::Instance>> models_;
    ModelPictures pictures_;
    Painter painter_;
};

} // namespace tumble::engine
