#pragma once

#include "core/base/particle.h"
#include "core/engine/pages.h"
#include "core/scene/scene.h"
#include "physics/force_ledger.h"
#include "physics/reports.h"
#include "physics/soft/soft_def.h"

namespace tumble::engine {

/// Stands for an object's id during one run. It is the tag of its body, collider and joint, and its particles' owner.
using Key = std::uint32_t;

struct Roster {
    std::vector<std::string> ids; // by key
    std::unordered_map<std::string, Key> keys;

    /// kNoIndex for an id that has had no part in the run.
    Key keyOf(const std::string& id) const;
};

struct BodyFrame {
    physics::BodyState state;
    Pose before; // a step earlier
};

/// A cloth or a rope.
struct SoftFrame {
    Key key = kNoIndex;
    std::shared_ptr<const physics::SoftPieces> pieces; // the same one until it tears
    std::vector<Vec3> points;                          // world space
    std::vector<Vec3> before;                          // a step earlier
    std::vector<float> strain;                         // the greatest at each point
    float tension = 0.0f;                              // the greatest in any thread, N
    bool torn = false;
};

/// Of what has left an emitter, entered a drain or crossed a meter.
struct FlowReading {
    double volume = 0.0; // m³ so far
    float flow = 0.0f;   // m³/s, smoothed
};

/// How an object moves, in world space.
struct Motion {
    Pose pose;           // of its origin
    Vec3 velocity{0.0f}; // of the centre of mass for a body, and of the origin for a part of one
    Vec3 angularVelocity{0.0f};
    float mass = 0.0f; // like the rest, of the whole body
    bool asleep = false;
    bool frozen = false;
};

/// The object whose rigid body holds this one: its nearest with a body, or itself if it is a static shape. May be null.
scene::ObjectPtr carrierOf(const scene::Scene& scene, const std::string& id);

/// The motion of an object whose carrier is in the given state.
Motion motionOf(const scene::Scene& scene, const std::string& id, const physics::BodyState& carrier);

/// What the colour of a dynamic body shows during a run. Penetration and Speed need frames with peaks.
/// Strain colours cloth and rope instead.
enum class BodyColors : std::uint8_t { Own, Penetration, Speed, Island, Sleep, Strain };

/// A run pauses at the step that passes one of these.
struct PauseLimits {
    std::optional<float> penetration{}; // m
    std::optional<float> speed{};       // m/s

    bool operator==(const PauseLimits&) const = default;
};

/// A limit that this step has passed, and the step before had not.
struct Breach {
    bool ofSpeed = false;  // else of penetration
    float value = 0.0f;    // m/s or m
    std::vector<Key> keys; // the body, or the two shapes
};

/// What frames hold only on request.
struct FrameExtras {
    bool contacts = false;
    bool cells = false;
    PauseLimits limits{};
    bool peaks = false; // `depths` and `topSpeed`
    bool runScene = false;

    bool operator==(const FrameExtras&) const = default;
};

/// A run's own scene.
struct RunScene {
    std::shared_ptr<const scene::Scene> base; // the same one until an edit comes
    std::vector<scene::ObjectPtr> animated;   // as their curves have them now
};

/// The state after one step. It never changes, so any thread may keep and read it.
struct SimFrame {
    std::int64_t steps = 0;
    double time = 0.0;   // s
    float dt = 0.0f;     // s
    float stepMs = 0.0f; // wall time of the last step, particles included
    float particleMs = 0.0f;
    float softMs = 0.0f;
    float snapshotMs = 0.0f; // of making this frame
    physics::StageTimes stages;
    physics::Statistics statistics;
    physics::Energy energy;

    std::shared_ptr<const Roster> roster;
    Pages<BodyFrame> bodies; // by key
    Pages<physics::JointState> joints;
    std::vector<SoftFrame> softs; // in order of key

    // The extras. `idOf` names the contacts' collider tags.
    std::vector<physics::ContactPoint> movingContacts;
    std::shared_ptr<const std::vector<physics::ContactPoint>> stillContacts;
    physics::Cells cells;
    std::vector<float> depths; // by key: the deepest contact of each body, m
    float topSpeed = 0.0f;     // the highest of any body since peaks were asked for, m/s
    std::optional<Breach> breach;

    ParticleViewPtr particles;  // null without fluid
    std::string particleDevice; // such as "CPU, AVX2"
    std::map<std::string, FlowReading> flows;

    std::optional<RunScene> runScene;                          // on request, or when curves change its objects
    std::map<std::string, std::vector<physics::Force>> forces; // by the id of each object that is watched for them
    std::shared_ptr<const SimFrame> ghost;                     // another branch at the same time

    const std::string& idOf(std::uint64_t tag) const { return roster->ids[tag]; }
    /// Null for a key that has no body.
    const BodyFrame* body(Key key) const { return bodies.find(key); }
    /// Null for an object that has no joint in this frame.
    const physics::JointState* joint(const std::string& id) const;
    /// Null for an object that has no cloth or rope in this frame.
    const SoftFrame* soft(const std::string& id) const;
    /// None for an object that nothing carries, or that this frame does not know yet.
    std::optional<Motion> motion(const scene::Scene& scene, const std::string& id) const;
};

using SimFramePtr = std::shared_ptr<const SimFrame>;

/// A time between two steps. With no frame, it stands for the scene as authored.
struct Moment {
    SimFramePtr frame;
    float blend = 1.0f; // 0: a step before the frame; 1: the frame itself
};

} // namespace tumble::engine
