#include "core/scene/validation.h"

#include "core/scene/animation.h"
#include "core/scene/scene_limits.h"
#include "core/scene/spelling.h"

#include <algorithm>
#include <array>

namespace tumble::scene {
namespace {

Status checkFields(const Table& table, const void* owner, const std::string& path)
{
    for (const Property& property : table.properties) {
        const auto place = [&] { return path + '.' + std::string(property.key); };
        if (property.kind != Kind::Group) {
            if (property.same(owner, table.defaults)) {
                continue;
            }
            if (const Result<Value> value = property.normalized(property.get(owner)); !value) {
                return value.error().at(place());
            }
        } else if (const void* part = property.part(owner)) {
            if (Status status = checkFields(*property.table, part, place()); !status) {
                return status;
            }
        }
    }
    return Done{};
}

/// Grows a point into a line, a triangle and a tetrahedron, each time with the point that is farthest from it.
bool enclosesVolume(const std::vector<Vec3>& points)
{
    std::vector<Vec3> offsets = points;
    for (Vec3& offset : offsets) {
        offset -= points.front();
    }
    float width = 0.0f;
    for (int dimension = 0; dimension < 3; ++dimension) {
        const Vec3 farthest = *std::max_element(offsets.begin(), offsets.end(),
                                                [](Vec3 a, Vec3 b) { return lengthSquared(a) < lengthSquared(b); });
        width = std::max(width, glm::length(farthest));
        if (glm::length(farthest) <= 1e-6f * width) {
            return false;
        }
        const Vec3 direction = glm::normalize(farthest);
        for (Vec3& offset : offsets) {
            offset -= glm::dot(offset, direction) * direction;
        }
    }
    return true;
}

Status checkShape(const Scene& scene, const Object& object)
{
    const Shape& shape = *object.shape;
    const std::string path = object.id + ".shape";
    if (shape.type == ShapeType::Hull && shape.points.size() < 4) {
        return Error{"a hull needs at least 4 points, not " + std::to_string(shape.points.size())}.at(path + ".points");
    }
    if (shape.type == ShapeType::Hull && !enclosesVolume(shape.points)) {
        return Error{"the points lie in one plane, so the hull has no volume"}.at(path + ".points");
    }
    if (shape.type == ShapeType::Mesh && shape.file.empty()) {
        return Error{"a mesh needs a file"}.at(path + ".file");
    }
    if ((shape.type == ShapeType::Cylinder || shape.type == ShapeType::Cone) && shape.length == 0.0f) {
        return Error{"must be more than 0"}.at(path + ".length");
    }
    if (const ObjectPtr body = shape.type == ShapeType::Plane ? scene.bodyOf(object.id) : nullptr;
        body && body->body->type == BodyType::Dynamic) {
        return Error{"a plane is endless, so it cannot be part of the dynamic body " + inQuotes(body->id)}.at(path +
                                                                                                              ".type");
    }
    return Done{};
}

/// The id of the object that moves as one with this one.
Result<std::string> jointEnd(const Scene& scene, const std::string& id)
{
    const ObjectPtr object = scene.find(id);
    if (!object) {
        return Error{id.empty() ? "a joint needs the id of a body here" : noSuchObject(scene, id)};
    }
    const ObjectPtr body = scene.bodyOf(id);
    if (!body && !object->shape) {
        return Error{inQuotes(id) + " has neither a body nor a shape"};
    }
    return body ? body->id : id;
}

Status checkJoint(const Scene& scene, const Object& object)
{
    const Joint& joint = *object.joint;
    const std::string path = object.id + ".joint";
    const Result<std::string> a = jointEnd(scene, joint.a);
    const Result<std::string> b = joint.b.empty() ? std::string() : jointEnd(scene, joint.b);
    if (!a || !b) {
        return a ? b.error().at(path + ".b") : a.error().at(path + ".a");
    }
    if (*a == *b) {
        return Error{"joins the body " + inQuotes(*a) + " to itself"}.at(path + ".b");
    }
    for (const auto& [key, axis] : {std::pair{".axis", joint.axis}, {".axisB", joint.axisB.value_or(joint.axis)}}) {
        if (lengthSquared(axis) < 1e-20f) {
            return Error{"needs a direction, so it cannot be zero"}.at(path + key);
        }
    }
    if (joint.limits && joint.limits->x > joint.limits->y) {
        return Error{"the limits are reversed: the low one comes first"}.at(path + ".limits");
    }
    if (joint.limits && joint.limits->x < 0.0f &&
        (joint.type == JointType::Distance || joint.type == JointType::Spring)) {
        return Error{"a distance cannot be negative"}.at(path + ".limits");
    }
    return Done{};
}

Status checkCloth(const Object& object)
{
    const Cloth& cloth = *object.cloth;
    if (object.rope) {
        return Error{"an object cannot be both a cloth and a rope"}.at(object.id + ".rope");
    }
    if (cloth.pressure && cloth.file.empty()) {
        return Error{"only a closed model can hold air, so it needs a file"}.at(object.id + ".cloth.pressure");
    }
    // A model's vertices are counted when it is loaded.
    const glm::ivec2 grid = cloth.file.empty() ? cloth.resolution : glm::ivec2(kMaxSoftPoints, 1);
    for (const Pin& pin : cloth.pins) {
        if (pin.x < 0 || pin.z < 0 || pin.x >= grid.x || pin.z >= grid.y) {
            const std::string given = "the pin " + Value(Value::List{pin.x, pin.z}).toJson();
            return Error{cloth.file.empty() ? given + " is outside the grid, which runs from [0, 0] to " +
                                                  Value(Value::List{grid.x - 1, grid.y - 1}).toJson()
                                            : given + " must be [vertex, 0], since the cloth is a model"}
                .at(object.id + ".cloth.pins");
        }
    }
    return Done{};
}

Status checkRope(const Object& object)
{
    const Rope& rope = *object.rope;
    const auto isElsewhere = [&](Vec3 point) { return glm::distance(point, rope.from) >= 1e-4f; };
    if (!rope.length && !isElsewhere(rope.to) && std::none_of(rope.through.begin(), rope.through.end(), isElsewhere)) {
        return Error{"the rope has no length: move `to` away from `from`, or give it one"}.at(object.id +
                                                                                              ".rope.length");
    }
    return Done{};
}

Status checkTies(const Scene& scene, const Object& object)
{
    Status status = Done{};
    forEachTie(object, [&](const std::string& tie) {
        if (const Result<std::string> end = status ? jointEnd(scene, tie) : std::string(); !end) {
            const char* field = object.cloth                       ? ".cloth.pins"
                                : &tie == &object.rope->attachFrom ? ".rope.attachFrom"
                                                                   : ".rope.attachTo";
            status = end.error().at(object.id + field);
        }
    });
    return status;
}

Status checkMaterialName(const Scene& scene, const Object& object)
{
    if (object.material) {
        return Error{"has both a name and values of its own"}.at(object.id + ".material");
    }
    if (scene.namedMaterial(object.materialName)) {
        return Done{};
    }
    std::vector<std::string_view> names;
    for (const Materials* materials : {&scene.materials(), &materialPresets()}) {
        for (const auto& [name, material] : *materials) {
            names.push_back(name);
        }
    }
    return Error{"there is no material " + inQuotes(object.materialName) + suggestion(object.materialName, names)}.at(
        object.id + ".material");
}

/// Each reports one `flow` and one `count`, which two of them would have to share.
Status checkPlumbing(const Object& object)
{
    const std::array parts{object.fluid.has_value(), object.emitter.has_value(), object.drain.has_value(),
                           object.meter.has_value(), object.isSoft()};
    if (std::count(parts.begin(), parts.end(), true) > 1) {
        return Error{"an emitter, a drain or a meter cannot share its object with another, or with fluid, cloth or "
                     "rope; put it on a child"}
            .at(object.id + (object.meter   ? ".meter"
                             : object.drain ? ".drain"
                                            : ".emitter"));
    }
    return Done{};
}

Status checkCurves(const Object& object)
{
    const bool kinematic = object.body && object.body->type == BodyType::Kinematic;
    Status status = checkAnimation(objectTable(), object.animation);
    if (status && !kinematic && std::ranges::any_of(object.animation, drivesPose)) {
        status = Error{"only a kinematic body can have its position or rotation animated; set " + object.id +
                       ".body.type to kinematic"};
    }
    return status ? status : status.error().at(object.id + ".animation");
}

} // namespace

Status checkAncestry(const Scene& scene, const Object& object)
{
    if (object.id.empty() || object.id == "world" || object.id.find('.') != std::string::npos) {
        return Error{R"(an id cannot be empty, be "world" or hold a ".")"}.at(object.id + ".id");
    }
    const Object* ancestor = &object;
    for (int depth = 1; !ancestor->parent.empty(); ++depth) {
        ancestor = scene.find(ancestor->parent).get();
        if (!ancestor || ancestor == &object) {
            return Error{ancestor ? "cannot be put inside itself" : "its parent is missing"}.at(object.id);
        }
        if (depth >= kMaxTreeDepth) {
            return Error{"nested deeper than the limit of " + std::to_string(kMaxTreeDepth) + " levels"}.at(object.id);
        }
    }
    return Done{};
}

Status checkObject(const Scene& scene, const Object& object)
{
    Status status = checkFields(objectTable(), &object, object.id);
    if (status && object.shape) {
        status = checkShape(scene, object);
    }
    if (status && object.joint) {
        status = checkJoint(scene, object);
    }
    if (status && object.isSoft()) {
        status = object.cloth ? checkCloth(object) : checkRope(object);
    }
    if (status && object.isPlumbing()) {
        status = checkPlumbing(object);
    }
    if (status && !object.animation.empty()) {
        status = checkCurves(object);
    }
    if (status && !object.materialName.empty()) {
        status = checkMaterialName(scene, object);
    }
    return status;
}

Status checkMaterial(const std::string& name, const Material& material)
{
    if (name.empty() || name.find('.') != std::string::npos) {
        return Error{R"(a material's name cannot be empty or hold a ".")"}.at("materials." + name);
    }
    return checkFields(materialTable(), &material, "materials." + name);
}

Status checkWorld(const WorldSettings& world)
{
    const Status animated = checkAnimation(worldTable(), world.animation);
    return animated ? checkFields(worldTable(), &world, "world") : animated.error().at("world.animation");
}

Status checkParticleCount(const Scene& scene)
{
    double count = 0.0;
    for (const std::string& id : scene.fluids()) {
        const Mat3 stretch = scene.placement(id).stretch;
        const Vec3 size = scene.find(id)->fluid->size;
        double cells = 1.0;
        for (int axis = 0; axis < 3; ++axis) {
            const double extent = static_cast<double>(size[axis]) * glm::length(stretch[axis]);
            cells *= std::max(1.0, std::round(extent / scene.world().fluid.spacing));
        }
        count += cells;
        if (!(count <= kMaxParticles)) {
            return Error{"brings the scene to " + Value(count).toJson() + " particles, past the limit of " +
                         std::to_string(kMaxParticles) + "; make it smaller, or raise world.fluid.spacing"}
                .at(id + ".fluid.size");
        }
    }
    return Done{};
}

Status checkSofts(const Scene& scene)
{
    std::size_t count = 0;
    for (const std::string& id : scene.softs()) {
        const Object& object = *scene.find(id);
        if (Status tied = checkTies(scene, object); !tied) {
            return tied;
        }
        const bool woven = object.cloth && object.cloth->file.empty();
        count += woven         ? object.cloth->resolution.x * object.cloth->resolution.y
                 : object.rope ? object.rope->segments + 1
                               : 0;
        if (count > kMaxSoftPoints) {
            return Error{"brings the scene to " + std::to_string(count) +
                         " points of cloth and rope, past the limit of " + std::to_string(kMaxSoftPoints)}
                .at(id + (object.cloth ? ".cloth.resolution" : ".rope.segments"));
        }
    }
    return Done{};
}

std::string noSuchObject(const Scene& scene, const std::string& id)
{
    std::vector<std::string_view> ids{"world"};
    for (const ObjectPtr& object : scene.objects()) {
        ids.push_back(object->id);
    }
    return "there is no object " + inQuotes(id) + suggestion(id, ids);
}

} // namespace tumble::scene
