#include "core/scene/part.h"

#include <unordered_set>

namespace tumble::scene {
namespace {

using IdSet = std::unordered_set<std::string>;

/// Whether a joint's end is the world, or goes along with the objects.
bool isAmong(const Scene& scene, const IdSet& ids, const std::string& end)
{
    const ObjectPtr body = scene.bodyOf(end);
    return end.empty() || (ids.contains(end) && (!body || ids.contains(body->id)));
}

bool isAmong(const Scene& scene, const IdSet& ids, const Joint& joint)
{
    return isAmong(scene, ids, joint.a) && isAmong(scene, ids, joint.b);
}

/// The subtrees and the joints among them, as they are in the scene. Their ids are put in `ids`.
std::vector<Object> gather(const Scene& scene, const std::vector<std::string>& chosen, IdSet& ids)
{
    std::vector<Object> objects;
    for (const ObjectPtr& top : topsOf(scene, chosen)) {
        for (const ObjectPtr& object : scene.subtree(top->id)) {
            objects.push_back(*object);
            ids.insert(object->id);
        }
    }
    IdSet seen;
    std::vector<Object> joints;
    for (const Object& object : objects) {
        for (const std::string& id : scene.jointsOn(object.id)) {
            const Object& holder = *scene.find(id);
            if (!ids.contains(id) && isAmong(scene, ids, *holder.joint) && seen.insert(id).second) {
                Object& joint = joints.emplace_back(holder);
                joint.shape.reset();
                joint.body.reset();
                joint.fluid.reset();
                joint.camera.reset();
                joint.light.reset();
                joint.cloth.reset();
                joint.rope.reset();
                joint.field.reset();
                joint.emitter.reset();
                joint.drain.reset();
                joint.meter.reset();
                std::erase_if(joint.animation, [](const Curve& curve) { return !curve.path.starts_with("joint."); });
            }
        }
    }
    objects.insert(objects.end(), joints.begin(), joints.end());
    return objects;
}

/// Hands out ids that neither the scene nor an earlier call has.
class IdMaker {
public:
    explicit IdMaker(const Scene& scene) : scene_(scene) {}

    bool reserve(const std::string& id) { return !scene_.find(id) && taken_.insert(id).second; }

    /// "box" and "box7" give the next free "boxN".
    std::string after(const std::string& id)
    {
        const std::string stem = id.substr(0, id.find_last_not_of("0123456789") + 1);
        std::size_t& number = numbers_.try_emplace(stem, 2).first->second;
        while (!reserve(stem + std::to_string(number))) {
            ++number;
        }
        return stem + std::to_string(number++);
    }

private:
    const Scene& scene_;
    IdSet taken_;
    std::unordered_map<std::string, std::size_t> numbers_;
};

/// Adds the objects under free ids. What refers to one of them follows it, and other references stay. The first `count`
/// of them can be referred to.
Pasted addCopies(const Scene& scene, std::vector<Object> objects, std::size_t count, Vec3 offset)
{
    IdMaker maker(scene);
    std::vector<std::string> fresh(objects.size());
    for (std::size_t i = 0; i < objects.size(); ++i) {
        fresh[i] = maker.reserve(objects[i].id) ? objects[i].id : std::string();
    }
    std::unordered_map<std::string, std::string> renamed;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        fresh[i] = fresh[i].empty() ? maker.after(objects[i].id) : fresh[i];
        if (i < count) {
            renamed[objects[i].id] = fresh[i];
        }
    }
    const auto follow = [&](std::string& id) {
        const auto found = renamed.find(id);
        id = found != renamed.end() ? found->second : id;
        return found != renamed.end();
    };
    Pasted pasted;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        Object& object = objects[i];
        object.id = fresh[i];
        if (object.joint) {
            follow(object.joint->a);
            follow(object.joint->b);
        }
        forEachTie(object, follow);
        if (!follow(object.parent)) {
            const Placement frame = scene.placement(object.parent);
            object.position += glm::inverse(frame.stretch) * (glm::conjugate(frame.pose.rotation) * offset);
            pasted.ids.push_back(object.id);
        }
    }
    pasted.edit = addObjects(scene, std::move(objects));
    return pasted;
}

/// The name under which the scene has these values, or can be given them.
std::string nameFor(const Scene& scene, const Part& part, const std::string& name, const Material& values)
{
    for (int number = 1;; ++number) {
        std::string candidate = number == 1 ? name : name + std::to_string(number);
        const Material* known = scene.namedMaterial(candidate);
        if ((!known || *known == values) && (number == 1 || !part.materials.contains(candidate))) {
            return candidate;
        }
    }
}

void noteMaterials(const Scene& scene, Part& part)
{
    for (const Object& object : part.objects) {
        if (!object.materialName.empty()) {
            part.materials[object.materialName] = *scene.namedMaterial(object.materialName);
        }
    }
}

} // namespace

Part copyObjects(const Scene& scene, const std::vector<std::string>& ids)
{
    IdSet copied;
    Part part;
    for (Object& object : gather(scene, ids, copied)) {
        if (object.joint && !isAmong(scene, copied, *object.joint)) {
            object.joint.reset();
            if (!object.isSomething() && scene.children(object.id).empty()) {
                continue;
            }
        }
        forEachTie(object, [&](std::string& tie) { tie = isAmong(scene, copied, tie) ? tie : "world"; });
        if (object.cloth) {
            for (Pin& pin : object.cloth->pins) {
                pin.body = pin.body == "world" ? std::string() : pin.body;
            }
        }
        if (!object.parent.empty() && !copied.contains(object.parent)) {
            if (copied.contains(object.id)) {
                keepInheritance(scene, object);
            }
            place(object, scene.placement(object.id), {});
            object.parent.clear();
        }
        part.objects.push_back(std::move(object));
    }
    noteMaterials(scene, part);
    return part;
}

Pasted pasteObjects(const Scene& scene, const Part& part, Vec3 offset)
{
    std::map<std::string, std::string> names;
    std::vector<MaterialChange> materials;
    for (const auto& [name, values] : part.materials) {
        const std::string& used = names[name] = nameFor(scene, part, name, values);
        if (!scene.namedMaterial(used)) {
            materials.push_back({used, std::nullopt, values});
        }
    }
    std::vector<Object> objects = part.objects;
    for (Object& object : objects) {
        object.materialName = object.materialName.empty() ? std::string() : names.at(object.materialName);
    }
    Pasted pasted = addCopies(scene, std::move(objects), part.objects.size(), offset);
    pasted.edit.materials = std::move(materials);
    return pasted;
}

Pasted duplicateObjects(const Scene& scene, const std::vector<std::string>& ids, Vec3 offset)
{
    IdSet copied;
    std::vector<Object> objects = gather(scene, ids, copied);
    return addCopies(scene, std::move(objects), copied.size(), offset);
}

Result<Document> documentOf(const Part& part)
{
    Document document;
    const Result<ChangeSet> applied = document.apply(pasteObjects(document.scene(), part).edit);
    return applied ? Result<Document>(std::move(document)) : applied.error();
}

Part partOf(const Scene& scene)
{
    Part part;
    for (const ObjectPtr& object : scene.objects()) {
        part.objects.push_back(*object);
    }
    noteMaterials(scene, part);
    return part;
}

} // namespace tumble::scene
