#pragma once

#include "core/engine/cameras.h"
#include "core/engine/shape_library.h"
#include "core/engine/sim_frame.h"
#include "core/scene/document.h"
#include "render/frame/render_frame.h"

#include <span>

namespace tumble::engine {

/// Contacts, normals and cells need frames with those extras.
struct DebugDrawing {
    bool contacts = false;
    bool normals = false;
    bool colliders = false;
    bool jointFrames = false; // with their limits
    bool centersOfMass = false;
    bool cells = false; // of the broad phase
    BodyColors colors = BodyColors::Own;
};

struct ViewOptions {
    DebugDrawing debug{};
    bool gizmos = false;               // the grid, and outlines for cameras, lights, sensors and fields
    std::set<std::string> selection{}; // ids; the parts below a selected object are highlighted too
    std::set<std::string> hovered{};
    bool collidersOnly = false; // what collides, in place of how things look
};

/// All but `Surfaces` pass through fixed glass to what can move behind it.
enum class Picking : std::uint8_t {
    Objects,  // what can be selected: also joints' rods, cameras, lights, fields and waiting fluid, but nothing locked
    Surfaces, // what can be built on: shapes, locked or not
    Bodies,   // what can be thrown or struck: shapes, locked or not
    Matter,   // what can be pulled at: shapes, cloth and rope, locked or not
};

struct Pick {
    std::string id;     // the object that is drawn there
    std::string bodyId; // the object with a body that holds it; empty if there is none
    bool dynamic = false;
    bool ground = false; // it is an endless plane
    Vec3 position{0.0f};
    Vec3 normal{0.0f};     // toward the ray's side
    Vec3 localPoint{0.0f}; // in the body's frame, for Grab
    float distance = 0.0f;
    std::optional<std::uint32_t> point{}; // of a cloth or rope: the nearest, for GrabPoint
    bool throughGlass = false;
};

/// Turns a scene and a moment of its run into what is drawn. An empty Moment gives the scene as authored.
/// Use it on one thread. It loads a model that the library does not hold yet; checkScene loads them all beforehand.
class SceneView {
public:
    /// The library must outlive this.
    explicit SceneView(ShapeLibrary& library);
    ~SceneView();
    SceneView(const SceneView&) = delete;
    SceneView& operator=(const SceneView&) = delete;

    /// Starts over with another scene.
    void reset(const scene::Scene& scene);
    /// Follows an edit, at a cost that depends on the objects it touched. `scene` is as after the edit.
    void update(const scene::Scene& scene, const scene::ChangeSet& changes);

    /// All but the camera, which is left for the caller to set. A frame that brings its own scene, or a ghost, is drawn
    /// with them; the other functions know only the scene that this view was given.
    render::RenderFrame frame(const Moment& moment, const ViewOptions& options = {});

    /// Draws the body of a Shoot command, in the frames that have it.
    void expectShot(const scene::Object& shot);

    /// The nearest drawn thing along a ray, but for the ignored objects and their parts. `direction` is a unit vector.
    std::optional<Pick> pick(const Moment& moment, Vec3 origin, Vec3 direction, Picking purpose = Picking::Objects,
                             const std::set<std::string>& ignored = {});
    /// The bodies and other objects that can be selected and reach into the region where dot(side, (point, 1)) ≥ 0 for
    /// all the sides, sorted. Planes do not count.
    std::vector<std::string> touching(const Moment& moment, std::span<const Vec4> sides);

    /// Around the given objects and their parts, or with no ids around everything. Planes do not count; it may be
    /// empty.
    Aabb bounds(const Moment& moment, const std::set<std::string>& ids = {});
    /// Around each shape of a dynamic body that is near the region.
    std::vector<Aabb> bodiesNear(const Moment& moment, const Aabb& region);

    /// What is drawn of the objects and their parts.
    std::vector<render::Instance> instancesOf(const Moment& moment, const std::set<std::string>& ids);
    /// What would be drawn of an object if it were added at the top of the scene.
    std::vector<render::Instance> instancesOf(const scene::Object& object);
    /// Where the points of an object's cloth or rope are drawn. Empty if it has neither.
    std::vector<Vec3> pointsOf(const Moment& moment, const std::string& id);
    /// Where an object of the scene is drawn.
    Pose poseOf(const Moment& moment, const std::string& id);
    /// Of an object that has a joint: on its first body and on its second, in world space. Z is the axis.
    std::array<Pose, 2> jointFrames(const Moment& moment, const std::string& id);

private:
    friend class VariantView;
    render::RenderFrame ownFrame(const Moment& moment, const ViewOptions& options);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace tumble::engine
