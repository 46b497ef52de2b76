#include "tests/bench/peer.h"

#include <Jolt/Jolt.h> // must come before Jolt's other headers

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>

#include <mutex>

using namespace tumble::bench;

namespace {

constexpr JPH::ObjectLayer kStill = 0;
constexpr JPH::ObjectLayer kMoving = 1;

JPH::Vec3 toJolt(tumble::Vec3 v)
{
    return {v.x, v.y, v.z};
}

JPH::ShapeRefC shapeOf(const Solid& solid)
{
    if (solid.type == "sphere") {
        return new JPH::SphereShape(solid.radius);
    }
    if (solid.type == "box") {
        return new JPH::BoxShape(toJolt(0.5f * solid.size));
    }
    if (solid.type == "capsule") {
        return new JPH::CapsuleShape(0.5f * solid.length, solid.radius);
    }
    JPH::Array<JPH::Vec3> points;
    for (const tumble::Vec3& vertex : solid.mesh.vertices) {
        points.push_back(toJolt(vertex));
    }
    if (solid.type == "hull") {
        return JPH::ConvexHullShapeSettings(points).Create().Get();
    }
    JPH::TriangleList triangles;
    for (const auto& [a, b, c] : solid.mesh.triangles) {
        triangles.emplace_back(points[a], points[b], points[c]);
    }
    return JPH::MeshShapeSettings(triangles).Create().Get();
}

class DepthGauge : public JPH::ContactListener {
public:
    void OnContactPersisted(const JPH::Body& /*a*/, const JPH::Body& /*b*/, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& /*settings*/) override
    {
        const std::lock_guard lock(mutex_);
        deepest_ = std::max(deepest_, manifold.mPenetrationDepth);
    }

    float deepest() const { return deepest_; }

private:
    std::mutex mutex_;
    float deepest_ = 0.0f;
};

std::vector<JPH::Body*> populate(JPH::PhysicsSystem& system, const Job& job)
{
    std::vector<JPH::Body*> bodies;
    for (const Solid& solid : job.solids) {
        const tumble::Quat q = solid.pose.rotation;
        JPH::BodyCreationSettings settings(
            shapeOf(solid), toJolt(solid.pose.position), JPH::Quat(q.x, q.y, q.z, q.w).Normalized(),
            solid.dynamic ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, solid.dynamic ? kMoving : kStill);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = solid.mass;
        settings.mFriction = kFriction;
        settings.mLinearDamping = 0.0f;
        settings.mAngularDamping = 0.0f;
        settings.mAllowSleeping = false;
        bodies.push_back(system.GetBodyInterface().CreateBody(settings));
        system.GetBodyInterface().AddBody(bodies.back()->GetID(), JPH::EActivation::Activate);
    }
    const JPH::Ref<JPH::GroupFilterTable> joined =
        job.joints.empty() ? nullptr : new JPH::GroupFilterTable(bodies.size());
    for (const BallJoint& joint : job.joints) {
        JPH::PointConstraintSettings settings;
        settings.mPoint1 = settings.mPoint2 = toJolt(joint.position);
        system.AddConstraint(
            settings.Create(joint.b < 0 ? JPH::Body::sFixedToWorld : *bodies[joint.b], *bodies[joint.a]));
        bodies[joint.a]->SetCollisionGroup({joined, 0, static_cast<JPH::uint32>(joint.a)});
        if (joint.b >= 0) {
            joined->DisableCollision(joint.a, joint.b);
        }
    }
    system.OptimizeBroadPhase();
    return bodies;
}

/// Shear and bending are about those of Tumble's cloth. With stiffer threads, more iterations make it explode.
JPH::Body* addCloth(JPH::PhysicsSystem& system, const Cloth& cloth, int iterations)
{
    const JPH::Ref<JPH::SoftBodySharedSettings> shared = new JPH::SoftBodySharedSettings;
    const glm::uvec2 count = cloth.resolution;
    for (unsigned i = 0; i < count.x * count.y; ++i) {
        const glm::uvec2 cell(i % count.x, i / count.x);
        const tumble::Vec2 place = cloth.size * (tumble::Vec2(cell) / tumble::Vec2(count - 1U) - 0.5f);
        shared->mVertices.emplace_back(JPH::Float3(place.x, 0.0f, place.y), JPH::Float3(0.0f, 0.0f, 0.0f),
                                       static_cast<float>(count.x * count.y) / cloth.mass);
        if (cell.x > 0 && cell.y > 0) {
            shared->AddFace({i - count.x - 1, i - 1, i});
            shared->AddFace({i - count.x - 1, i, i - count.x});
        }
    }
    const JPH::SoftBodySharedSettings::VertexAttributes compliances(1e-4f, 0.2f, 4.0f);
    shared->CreateConstraints(&compliances, 1);
    shared->Optimize();
    JPH::SoftBodyCreationSettings settings(shared, toJolt(cloth.center), JPH::Quat::sIdentity(), kMoving);
    settings.mNumIterations = iterations;
    settings.mFriction = kFriction;
    settings.mVertexRadius = 0.005f;
    settings.mAllowSleeping = false;
    JPH::Body* body = system.GetBodyInterface().CreateSoftBody(settings);
    system.GetBodyInterface().AddBody(body->GetID(), JPH::EActivation::Activate);
    return body;
}

std::vector<tumble::Vec3> pointsOf(const JPH::Body& cloth)
{
    std::vector<tumble::Vec3> points;
    for (const JPH::SoftBodyVertex& vertex :
         static_cast<const JPH::SoftBodyMotionProperties*>(cloth.GetMotionProperties())->GetVertices()) {
        const JPH::RVec3 p = cloth.GetCenterOfMassTransform() * vertex.mPosition;
        points.emplace_back(p.GetX(), p.GetY(), p.GetZ());
    }
    return points;
}

} // namespace

// Jolt as its HelloWorld sets it up: two layers, a thread pool, and one collision step per update.
int main(int argc, char** argv)
{
    const Job job = readJob(argc, argv);
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();

    JPH::BroadPhaseLayerInterfaceTable trees(2, 2);
    JPH::ObjectLayerPairFilterTable pairs(2);
    for (const JPH::ObjectLayer layer : {kStill, kMoving}) {
        trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer));
        pairs.EnableCollision(layer, kMoving);
    }
    const JPH::ObjectVsBroadPhaseLayerFilterTable treePairs(trees, 2, pairs, 2);
    const auto count = static_cast<JPH::uint>(job.solids.size() + (job.cloth ? 64 : 0));
    JPH::TempAllocatorImplWithMallocFallback memory(count * 16384);
    JPH::JobSystemThreadPool pool(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, job.threads - 1);
    JPH::PhysicsSystem system;
    system.Init(count, 0, 16 * count, 10 * count, trees, treePairs, pairs);
    const std::vector<JPH::Body*> bodies = populate(system, job);
    const JPH::Body* cloth = job.cloth ? addCloth(system, *job.cloth, job.iterations) : nullptr;

    const auto step = [&] {
        if (system.Update(kStep, 1, &memory, &pool) != JPH::EPhysicsUpdateError::None) {
            throw std::runtime_error("Jolt ran out of room for contacts");
        }
    };
    const auto poseOf = [&](int index) {
        const JPH::RVec3 p = bodies[index]->GetPosition();
        const JPH::Quat q = bodies[index]->GetRotation();
        return tumble::Pose{{p.GetX(), p.GetY(), p.GetZ()}, {q.GetW(), q.GetX(), q.GetY(), q.GetZ()}};
    };
    DepthGauge gauge;
    const auto deepestContact = [&] {
        system.SetContactListener(&gauge); // for one more step, outside the timing
        step();
        return gauge.deepest();
    };
    runJob(job, step, poseOf, deepestContact, [&] { return pointsOf(*cloth); });
}
