#include "tests/bench/peer.h"

#include <btBulletDynamicsCommon.h>

#include <deque>
#include <memory>

using namespace tumble;
using namespace tumble::bench;

namespace {

btVector3 toBullet(Vec3 v)
{
    return {v.x, v.y, v.z};
}

/// Bullet as its HelloWorld sets it up: a dynamic tree, the sequential impulse solver, ten iterations.
class BulletWorld {
public:
    explicit BulletWorld(const Job& job)
    {
        world_.setGravity({0.0f, -9.81f, 0.0f});
        for (const Solid& solid : job.solids) {
            add(solid);
        }
        for (const BallJoint& joint : job.joints) {
            btRigidBody& a = bodies_[joint.a];
            btRigidBody& b = joint.b < 0 ? btTypedConstraint::getFixedBody() : bodies_[joint.b];
            const btVector3 anchor = toBullet(joint.position);
            world_.addConstraint(&joints_.emplace_back(a, b, a.getWorldTransform().invXform(anchor),
                                                       b.getWorldTransform().invXform(anchor)),
                                 true);
        }
    }

    void step() { world_.stepSimulation(kStep, 0); }

    Pose poseOf(int index) const
    {
        const btTransform& transform = bodies_[index].getWorldTransform();
        const btVector3& p = transform.getOrigin();
        const btQuaternion q = transform.getRotation();
        return {{p.x(), p.y(), p.z()}, {q.w(), q.x(), q.y(), q.z()}};
    }

    float deepestContact() const
    {
        float deepest = 0.0f;
        for (int i = 0; i < dispatcher_.getNumManifolds(); ++i) {
            const btPersistentManifold& manifold = *dispatcher_.getManifoldByIndexInternal(i);
            for (int point = 0; point < manifold.getNumContacts(); ++point) {
                deepest = std::max(deepest, -manifold.getContactPoint(point).getDistance());
            }
        }
        return deepest;
    }

private:
    std::unique_ptr<btCollisionShape> shapeOf(const Solid& solid)
    {
        if (solid.type == "sphere") {
            return std::make_unique<btSphereShape>(solid.radius);
        }
        if (solid.type == "box") {
            return std::make_unique<btBoxShape>(toBullet(0.5f * solid.size));
        }
        if (solid.type == "capsule") {
            return std::make_unique<btCapsuleShape>(solid.radius, solid.length);
        }
        const std::vector<Vec3>& vertices = solid.mesh.vertices;
        if (solid.type == "hull") {
            return std::make_unique<btConvexHullShape>(&vertices[0].x, static_cast<int>(vertices.size()), sizeof(Vec3));
        }
        btTriangleMesh& mesh = meshes_.emplace_back();
        for (const auto& [a, b, c] : solid.mesh.triangles) {
            mesh.addTriangle(toBullet(vertices[a]), toBullet(vertices[b]), toBullet(vertices[c]));
        }
        return std::make_unique<btBvhTriangleMeshShape>(&mesh, true);
    }

    void add(const Solid& solid)
    {
        btCollisionShape* const shape = shapes_.emplace_back(shapeOf(solid)).get();

        btVector3 inertia(0.0f, 0.0f, 0.0f);
        if (solid.dynamic) {
            shape->calculateLocalInertia(solid.mass, inertia);
        }
        btRigidBody::btRigidBodyConstructionInfo info(solid.mass, nullptr, shape, inertia);
        const Quat q = solid.pose.rotation;
        info.m_startWorldTransform = btTransform({q.x, q.y, q.z, q.w}, toBullet(solid.pose.position));
        info.m_friction = std::sqrt(kFriction); // Bullet multiplies the two
        btRigidBody& body = bodies_.emplace_back(info);
        if (solid.dynamic) {
            body.setActivationState(DISABLE_DEACTIVATION);
        }
        world_.addRigidBody(&body);
    }

    std::deque<btTriangleMesh> meshes_;
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::deque<btRigidBody> bodies_;
    std::deque<btPoint2PointConstraint> joints_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadPhase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadPhase_, &solver_, &configuration_};
};

} // namespace

int main(int argc, char** argv)
{
    const Job job = readJob(argc, argv);
    BulletWorld world(job);
    runJob(
        job, [&] { world.step(); }, [&](int i) { return world.poseOf(i); }, [&] { return world.deepestContact(); });
    std::quick_exit(0); // Bullet takes quadratic time to take a large world apart
}
