#include "core/scene/document.h"

#include "core/scene/scene_limits.h"
#include "core/scene/validation.h"

#include <unordered_set>

namespace tumble::scene {
namespace {

using IdSet = std::unordered_set<std::string>;

/// Whether the edit starts from the scene as it is, so that its inverse leads back there.
Result<IdSet> checkStart(const Scene& scene, const Edit& edit)
{
    IdSet named;
    for (const ObjectChange& change : edit.objects) {
        const ObjectPtr now = scene.find(change.id());
        if (!named.insert(change.id()).second || (now && !change.before)) {
            return Error{"two objects have this id"}.at(change.id() + ".id");
        }
        if (change.before && now != change.before && (!now || *now != *change.before)) {
            return Error{"has changed since this edit was made"}.at(change.id());
        }
    }
    for (const MaterialChange& change : edit.materials) {
        if (change.before != scene.ownMaterial(change.name)) {
            return Error{"has changed since this edit was made"}.at("materials." + change.name);
        }
    }
    if (edit.world && edit.world->before != scene.world()) {
        return Error{"has changed since this edit was made"}.at("world");
    }
    return named;
}

Status checkTree(const Scene& scene, const Edit& edit)
{
    if (scene.size() > kMaxObjects) {
        return Error{"there are more than the limit of " + std::to_string(kMaxObjects)}.at("objects");
    }
    for (const ObjectChange& change : edit.objects) {
        if (!change.after && !scene.children(change.id()).empty()) {
            return Error{"cannot be removed without its children"}.at(change.id());
        }
        if (Status status = change.after ? checkAncestry(scene, *change.after) : Done{}; !status) {
            return status;
        }
    }
    return Done{};
}

bool reachesChildren(const Object& before, const Object& after)
{
    const auto bodyType = [](const Object& object) {
        return object.body ? std::optional(object.body->type) : std::nullopt;
    };
    return before.parent != after.parent || before.position != after.position || before.rotation != after.rotation ||
           before.scale != after.scale || bodyType(before) != bodyType(after) || before.material != after.material ||
           before.materialName != after.materialName || before.hidden != after.hidden || before.locked != after.locked;
}

std::vector<std::string> affectedBy(const Scene& scene, const Edit& edit, const IdSet& named)
{
    std::set<std::string> affected;
    const auto addSubtree = [&](const std::string& id) {
        for (const ObjectPtr& object : scene.subtree(id)) {
            if (!named.contains(object->id)) {
                affected.insert(object->id);
            }
        }
    };
    for (const ObjectChange& change : edit.objects) {
        if (change.before && change.after && reachesChildren(*change.before, *change.after)) {
            addSubtree(change.id());
        }
    }
    for (const MaterialChange& change : edit.materials) {
        for (const std::string& id : scene.usersOf(change.name)) {
            addSubtree(id);
        }
    }
    return {affected.begin(), affected.end()};
}

/// Checks what the edit touched, and the joints on that.
Status checkContents(const Scene& scene, const ChangeSet& changes)
{
    Status status = changes.edit.world ? checkWorld(scene.world()) : Done{};
    for (const MaterialChange& change : changes.edit.materials) {
        if (status && change.after) {
            status = checkMaterial(change.name, *change.after);
        }
    }
    IdSet checked;
    bool touchesFluid = changes.edit.world.has_value();
    const auto check = [&](const std::string& id) {
        if (const ObjectPtr object = scene.find(id); status && object && checked.insert(id).second) {
            touchesFluid = touchesFluid || object->fluid;
            status = checkAncestry(scene, *object);
            status = status ? checkObject(scene, *object) : status;
        }
    };
    const auto checkWithJoints = [&](const std::string& id) {
        check(id);
        for (const std::string& joint : scene.jointsOn(id)) {
            check(joint);
        }
    };
    for (const ObjectChange& change : changes.edit.objects) {
        checkWithJoints(change.id());
    }
    for (const std::string& id : changes.affected) {
        checkWithJoints(id);
    }
    status = status ? checkSofts(scene) : status;
    return status && touchesFluid ? checkParticleCount(scene) : status;
}

} // namespace

Document::Document(std::filesystem::path folder, std::shared_ptr<const Value> source)
{
    scene_.folder_ = std::move(folder);
    scene_.source_ = std::move(source);
}

Result<ChangeSet> Document::apply(const Edit& edit)
{
    const Result<IdSet> named = checkStart(scene_, edit);
    if (!named) {
        return named.error();
    }
    scene_.change(edit);
    ChangeSet changes{edit};
    Status status = checkTree(scene_, edit);
    if (status) {
        changes.affected = affectedBy(scene_, edit, *named);
        status = checkContents(scene_, changes);
    }
    if (!status) {
        scene_.change(edit.inverse());
        return status.error();
    }
    return changes;
}

} // namespace tumble::scene
