#pragma once

#include "core/engine/command.h"
#include "core/engine/joint_fit.h"
#include "core/engine/sim_frame.h"
#include "physics/world.h"

namespace tumble::engine {

/// Keeps a physics world in step with a scene. It remembers what it last asked for, and passes on only the differences.
/// It holds no pointer to either, so a copy of all three is a keyframe.
class SceneBinding {
public:
    struct Body {
        physics::BodyId id;
        physics::BodyDef def; // as authored
        std::vector<ShapePart> parts;
        scene::ObjectPtr carrier;
    };

    struct Joint {
        physics::JointId id; // none for one that had broken before its deletion was undone
        physics::JointDef def;
        scene::ObjectPtr object;
        std::optional<JointFit> fit;
    };

    /// Makes the world agree with the scene about these objects, which may be new, changed or gone.
    Status update(const scene::Scene& scene, const std::vector<std::string>& ids, ShapeLibrary& library,
                  physics::World& world);
    void reset(const ResetMotion& reset, physics::World& world) const;
    /// See Hold and LetGo.
    void hold(const std::string& id, physics::World& world);
    void letGo(const std::string& id, bool putBack, physics::World& world);

    /// The object's key, which it gets now if it has none.
    Key enrol(const std::string& id);
    const Roster& roster() const { return roster_; }
    const std::map<Key, Body>& bodies() const { return bodies_; }
    const std::map<Key, Joint>& joints() const { return joints_; }

    /// No id for an object that is not a carrier.
    physics::BodyId bodyOf(const std::string& carrier) const;
    static physics::JointState stateOf(const Joint& joint, const physics::World& world);

private:
    /// Undo brings back the very same object, while a new one that happens to get a freed id is another.
    struct Departed {
        scene::ObjectPtr object;
        physics::BodyState state;
    };

    struct DepartedJoint {
        Joint joint;
        bool broken = false;
    };

    struct Held {
        physics::BodyState state; // when it was first held
        int count = 0;
    };

    void stillIfHeld(Key key, physics::World& world) const;
    JointedBody jointedBody(const std::string& carrier, const physics::World& world) const;
    void removeJoint(Key key, physics::World& world);
    Status updateBody(const scene::Scene& scene, Key key, ShapeLibrary& library, physics::World& world);
    void updateJoint(const scene::Scene& scene, const scene::ObjectPtr& object, physics::World& world);
    physics::BodyId addBody(const scene::ObjectPtr& carrier, physics::BodyDef def, physics::World& world);

    Roster roster_;
    std::vector<Key> carriers_; // by the key of a shape's or a body's object
    std::map<Key, Body> bodies_;
    std::map<Key, Joint> joints_;
    std::map<Key, Held> held_;
    std::map<Key, Departed> departed_;
    std::map<Key, DepartedJoint> departedJoints_;
};

} // namespace tumble::engine
