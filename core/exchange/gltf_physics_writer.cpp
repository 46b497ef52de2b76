#include "core/exchange/gltf_physics_writer.h"

#include "core/engine/mass_distribution.h"
#include "core/engine/plan.h"
#include "core/exchange/gltf_colliders.h"
#include "core/exchange/gltf_shapes.h"
#include "core/exchange/principal_axes.h"

#include <set>

namespace tumble::exchange {
namespace {

using scene::MeshCollider;

/// Readers disagree about a collider that is in several systems, so each set of layers is one system.
std::string systemOf(std::uint32_t layers)
{
    std::string name = "layers";
    for (int layer = 0; layer < 32; ++layer) {
        name += (layers >> layer & 1U) != 0 ? ' ' + std::to_string(layer + 1) : "";
    }
    return name;
}

class BodyWriter {
public:
    explicit BodyWriter(GltfExport& out) : out_(out)
    {
        for (const scene::ObjectPtr& object : out.scene.objects()) {
            if (object->shape) {
                const scene::Shape& shape = *object->shape;
                layerSets_.insert(shape.layers.bits);
                filters_ = filters_ || shape.layers != scene::Shape{}.layers || (shape.collidesWith.bits & 1U) == 0;
            }
        }
    }

    Status addMotion(const scene::ObjectPtr& object)
    {
        const scene::Body& body = *object->body;
        const scene::Placement placement = out_.scene.placement(object->id);
        Record motion;
        for (const auto& [key, velocity] :
             {std::pair{"linearVelocity", body.velocity}, {"angularVelocity", body.angularVelocity}}) {
            if (velocity != Vec3(0.0f)) {
                motion.push_back({key, glm::conjugate(placement.pose.rotation) * velocity + 0.0f});
            }
        }
        if (body.type == scene::BodyType::Kinematic) {
            motion.push_back({"isKinematic", true});
        } else if (const Status weighed = addMass(object, placement.stretch, motion); !weighed) {
            return weighed.error();
        }
        nodeOf(*object).physics.push_back({"motion", std::move(motion)});
        return Done{};
    }

    Status addCollider(const scene::ObjectPtr& object)
    {
        const scene::Shape& shape = *object->shape;
        if (shape.type != scene::ShapeType::Mesh && shape.type != scene::ShapeType::Hull) {
            attach(*object, implicitGeometry(*object, shape), nodeOf(*object));
            return Done{};
        }
        const MeshCollider kind = shape.type == scene::ShapeType::Hull
                                      ? MeshCollider::Hull
                                      : engine::meshColliderOf(shape, engine::isDynamic(out_.scene.bodyOf(object->id)));
        if (kind != MeshCollider::Hull && kind != MeshCollider::Triangles) {
            const Status added = kind == MeshCollider::Decomposed ? addHulls(*object) : addPrimitive(*object);
            return added ? added : Error{object->id + '.' + added.error().message};
        }
        if (const std::optional<int> mesh = out_.looks.meshOf(object)) {
            attach(*object, meshGeometry(*mesh, kind == MeshCollider::Hull), nodeOf(*object));
        }
        return Done{};
    }

    void finish()
    {
        if (frictions_.size() > 1) {
            out_.omissions.add("that two frictions combine as their geometric mean");
        }
    }

private:
    GltfFile::Node& nodeOf(const scene::Object& object) { return out_.file.node(out_.placed.at(object.id).node); }

    GltfFile::Node& addChild(const scene::Object& object, const std::string& suffix, const Pose& pose = {})
    {
        return out_.file.node(out_.file.addNode({object.id + '_' + suffix, pose}, out_.placed.at(object.id).node));
    }

    Status addHulls(const scene::Object& object)
    {
        const Result<assets::DecompositionPtr> decomposition = out_.library.hulls(*object.shape);
        if (!decomposition) {
            return decomposition.error();
        }
        std::vector<int>& meshes = hullMeshes_[*decomposition];
        for (std::size_t number = 0; number < (*decomposition)->hulls.size(); ++number) {
            if (number == meshes.size()) {
                meshes.push_back(out_.looks.meshOf((*decomposition)->hulls[number]));
            }
            const Record geometry = meshGeometry(meshes[number], true);
            attach(object, geometry, addChild(object, "hull" + std::to_string(number + 1)));
        }
        return Done{};
    }

    Status addPrimitive(const scene::Object& object)
    {
        const Result<assets::ModelPtr> model = out_.library.model(*object.shape);
        if (!model) {
            return model.error();
        }
        const engine::FittedShape fitted = *engine::fittedShapeOf(*(*model)->mesh, object.shape->collider);
        attach(object, implicitGeometry(object, fitted.shape), addChild(object, "collider", fitted.pose));
        return Done{};
    }

    /// Other programs know neither the densities nor the model that stand behind the colliders, so they are told all.
    Status addMass(const scene::ObjectPtr& object, const Mat3& stretch, Record& motion)
    {
        const Result<engine::MassDistribution> mass = engine::massOf(out_.scene, object, out_.library);
        if (!mass) {
            return mass.error();
        }
        const scene::Body& body = *object->body;
        const PrincipalAxes axes = glm::all(body.lockRotation) ? PrincipalAxes{} : principalAxesOf(mass->inertia);
        motion.insert(motion.end(), {{"mass", mass->mass},
                                     {"centerOfMass", glm::inverse(stretch) * mass->center + 0.0f},
                                     {"inertiaDiagonal", axes.moments},
                                     {"inertiaOrientation", valueOf(axes.orientation)}});
        if (const float factor = out_.scene.world().gravity.y / scene::WorldSettings{}.gravity.y; factor != 1.0f) {
            motion.push_back({"gravityFactor", factor + 0.0f});
        }
        if (body.linearDamping > 0.0f || body.angularDamping > 0.0f) {
            out_.omissions.add("damping", object->id);
        }
        if (glm::any(body.lockPosition) || glm::any(body.lockRotation) != glm::all(body.lockRotation)) {
            out_.omissions.add("locked axes", object->id);
        }
        if (!body.gyroscopic) {
            out_.omissions.add("gyroscopic torque being off", object->id);
        }
        return Done{};
    }

    Record implicitGeometry(const scene::Object& object, const scene::Shape& shape)
    {
        const bool upsideDown = out_.scene.placement(object.id).stretch[1].y < 0.0f;
        if (upsideDown && shape.type == scene::ShapeType::Plane) {
            out_.omissions.add("the mirroring of a plane", object.id);
        }
        return {{"shape", out_.file.add("shapes", *implicitShapeOf(shape, upsideDown).record(), kImplicitShapes)}};
    }

    /// The collider's own node would bring its children's meshes along, so the mesh gets one that is in no scene.
    Record meshGeometry(int mesh, bool hull)
    {
        const auto [entry, added] = meshNodes_.try_emplace(mesh);
        if (added) {
            entry->second = out_.file.addNode({.mesh = mesh}, GltfFile::kUnshown);
        }
        return {{"node", entry->second}, {"convexHull", hull}};
    }

    void attach(const scene::Object& object, Record geometry, GltfFile::Node& node)
    {
        Record collider{{"geometry", std::move(geometry)}};
        if (!object.shape->sensor) {
            collider.push_back({"physicsMaterial", materialOf(object)});
        }
        if (filters_) {
            collider.push_back({"collisionFilter", filterOf(*object.shape)});
        }
        node.physics.push_back({object.shape->sensor ? "trigger" : "collider", std::move(collider)});
    }

    int materialOf(const scene::Object& object)
    {
        const scene::Material material = out_.scene.materialOf(object.id);
        frictions_.insert(material.friction);
        if (material.rollingResistance > 0.0f) {
            out_.omissions.add("rolling resistance", object.id);
        }
        return out_.file.add("physicsMaterials",
                             {{"staticFriction", material.friction},
                              {"dynamicFriction", material.friction},
                              {"restitution", material.restitution},
                              {"restitutionCombine", nameOf(out_.scene.world().restitutionCombine)},
                              {"extras", Record{{"tumble", Record{{"density", material.density}}}}}},
                             kRigidBodies);
    }

    int filterOf(const scene::Shape& shape)
    {
        List refused;
        for (const std::uint32_t layers : layerSets_) {
            if ((layers & shape.collidesWith.bits) == 0) {
                refused.emplace_back(systemOf(layers));
            }
        }
        Record filter{{"collisionSystems", List{systemOf(shape.layers.bits)}}};
        if (!refused.empty()) {
            filter.push_back({"notCollideWithSystems", std::move(refused)});
        }
        return out_.file.add("collisionFilters", filter, kRigidBodies);
    }

    GltfExport& out_;
    std::set<std::uint32_t> layerSets_;
    bool filters_ = false; // some shapes may pass through each other
    std::set<float> frictions_;
    std::map<int, int> meshNodes_;
    std::map<assets::DecompositionPtr, std::vector<int>> hullMeshes_;
};

} // namespace

Status writeBodies(GltfExport& out)
{
    BodyWriter writer(out);
    for (const scene::ObjectPtr& object : out.scene.objects()) {
        Status written = moves(*object) ? writer.addMotion(object) : Done{};
        if (written && object->shape && !object->shape->isOnlyDrawn()) {
            written = writer.addCollider(object);
        }
        if (!written) {
            return written;
        }
    }
    writer.finish();
    return Done{};
}

} // namespace tumble::exchange
