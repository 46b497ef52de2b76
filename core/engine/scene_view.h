#pragma once

#include "core/engine/shape_library.h"
#include "core/engine/sim_frame.h"
#include "core/scene/document.h"
#include "render/frame/render_frame.h"

namespace tumble::engine {

/// Contacts, normals and cells need frames with those extras.
struct DebugDrawing {
    bool contacts = false;
    bool normals = false;
    bool colliders = false;
    bool jointFrames = false; // with their limits
    bool centersOfMass = false;
    bool sleep = false;   // dims the bodies that sleep
    bool islands = false; // colours bodies by island
    bool cells = false;   // of the broad phase
};

struct ViewOptions {
    DebugDrawing debug{};
    bool gizmos = false;               // the grid, and outlines for cameras, lights and sensors
    std::set<std::string> selection{}; // ids; the parts below a selected object are highlighted too
};

struct Pick {
    std::string id;     // the object that is drawn there
    std::string bodyId; // the object with a body that holds it; empty if there is none
    bool dynamic = false;
    Vec3 position{0.0f};
    Vec3 normal{0.0f};     // toward the ray's side
    Vec3 localPoint{0.0f}; // in the body's frame, for Grab
    float distance = 0.0f;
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

    /// All but the camera, which is left for the caller to set.
    render::RenderFrame frame(const Moment& moment, const ViewOptions& options = {});

    /// The nearest drawn thing along a ray: shapes, planes, joints' rods and, when stopped, fluid blocks.
    /// `direction` is a unit vector.
    std::optional<Pick> pick(const Moment& moment, Vec3 origin, Vec3 direction);

    /// Around the given objects and their parts, or with no ids around everything. Planes do not count; it may be
    /// empty.
    Aabb bounds(const Moment& moment, const std::set<std::string>& ids = {});

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// What the scene's first camera sees, if it has one. A camera under a body rides on it. It visits every object.
std::optional<render::Camera> firstCamera(const scene::Scene& scene, const Moment& moment = {});

} // namespace tumble::engine
