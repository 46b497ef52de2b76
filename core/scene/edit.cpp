#include "core/scene/edit.h"

#include "core/scene/value.h"

#include <algorithm>

namespace tumble::scene {
namespace {

ObjectPtr share(Object object)
{
    return std::make_shared<const Object>(std::move(object));
}

bool isOnlyAJoint(const Scene& scene, const Object& object)
{
    return !object.isSomething() && scene.children(object.id).empty();
}

/// Frees the cloth and rope that the edit leaves from the objects that it removes.
void untieRemoved(const Scene& scene, const std::set<std::string>& removed, Edit& edit)
{
    const auto gone = [&](const std::string& id) { return removed.contains(id); };
    for (const std::string& id : scene.softs()) {
        const ObjectPtr soft = scene.find(id);
        bool tied = false;
        forEachTie(*soft, [&](const std::string& tie) { tied = tied || gone(tie); });
        if (!tied || gone(id)) {
            continue;
        }
        // The edit has a change for it already if it loses a joint too.
        auto change = std::find_if(edit.objects.begin(), edit.objects.end(),
                                   [&](const ObjectChange& some) { return some.id() == id; });
        if (change == edit.objects.end()) {
            change = edit.objects.insert(change, {soft, soft});
        }
        Object rest = *change->after;
        if (rest.cloth) {
            std::erase_if(rest.cloth->pins, [&](const Pin& pin) { return gone(pin.body); });
        }
        forEachTie(rest, [&](std::string& tie) { tie = gone(tie) ? std::string() : tie; });
        change->after = share(std::move(rest));
    }
}

bool sameSource(const std::shared_ptr<const Value>& a, const std::shared_ptr<const Value>& b)
{
    return a && b ? *a == *b : a == b;
}

} // namespace

Edit Edit::inverse() const
{
    Edit undo = *this;
    for (ObjectChange& object : undo.objects) {
        std::swap(object.before, object.after);
    }
    for (MaterialChange& material : undo.materials) {
        std::swap(material.before, material.after);
    }
    if (undo.world) {
        std::swap(undo.world->before, undo.world->after);
    }
    if (undo.source) {
        std::swap(undo.source->before, undo.source->after);
    }
    return undo;
}

bool Edit::changesNothing() const
{
    const auto sameObject = [](const ObjectChange& c) { return c.before && c.after && *c.before == *c.after; };
    const auto sameMaterial = [](const MaterialChange& c) { return c.before == c.after; };
    return !source && (!world || world->before == world->after) &&
           std::all_of(objects.begin(), objects.end(), sameObject) &&
           std::all_of(materials.begin(), materials.end(), sameMaterial);
}

void Edit::append(const Edit& later)
{
    std::unordered_map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        places[objects[i].id()] = i;
    }
    for (const ObjectChange& object : later.objects) {
        if (const auto found = places.find(object.id()); found != places.end()) {
            objects[found->second].after = object.after;
        } else {
            objects.push_back(object);
        }
    }
    std::erase_if(objects, [](const ObjectChange& object) { return !object.before && !object.after; });

    for (const MaterialChange& material : later.materials) {
        const auto found = std::find_if(materials.begin(), materials.end(),
                                        [&](const MaterialChange& earlier) { return earlier.name == material.name; });
        if (found != materials.end()) {
            found->after = material.after;
        } else {
            materials.push_back(material);
        }
    }
    if (later.world) {
        world = WorldChange{world ? world->before : later.world->before, later.world->after};
    }
    if (later.source) {
        source = SourceChange{source ? source->before : later.source->before, later.source->after};
    }
}

Edit addObjects(const Scene& scene, std::vector<Object> objects)
{
    Edit edit;
    std::unordered_map<std::string, double> nextOrders;
    for (Object& object : objects) {
        object.order = nextOrders.try_emplace(object.parent, scene.nextOrder(object.parent)).first->second++;
        edit.objects.push_back({nullptr, share(std::move(object))});
    }
    return edit;
}

Edit removeObjects(const Scene& scene, const std::vector<std::string>& ids)
{
    Edit edit;
    std::set<std::string> named;
    for (const std::string& id : ids) {
        for (const ObjectPtr& object : scene.subtree(id)) {
            if (named.insert(object->id).second) {
                edit.objects.push_back({object, nullptr});
            }
        }
    }
    const std::set<std::string> removed = named;
    for (std::size_t i = 0; i < removed.size(); ++i) {
        for (const std::string& id : scene.jointsOn(edit.objects[i].id())) {
            if (named.insert(id).second) {
                const ObjectPtr holder = scene.find(id);
                Object rest = *holder;
                rest.joint.reset();
                edit.objects.push_back({holder, isOnlyAJoint(scene, *holder) ? nullptr : share(std::move(rest))});
            }
        }
    }
    untieRemoved(scene, removed, edit);
    return edit;
}

Edit modifyObject(const Scene& scene, Object changed)
{
    ObjectPtr before = scene.find(changed.id);
    return {.objects = {{std::move(before), share(std::move(changed))}}};
}

Edit changeWorld(const Scene& scene, const WorldSettings& world)
{
    return {.world = WorldChange{scene.world(), world}};
}

Edit changeMaterial(const Scene& scene, const std::string& name, const std::optional<Material>& material)
{
    const std::optional<Material> before = scene.ownMaterial(name);
    Edit edit{.materials = {{name, before, material}}};
    if (before && !material) {
        for (const std::string& id : scene.usersOf(name)) {
            Object user = *scene.find(id);
            user.materialName.clear();
            user.material = before;
            edit.objects.push_back({scene.find(id), share(std::move(user))});
        }
    }
    return edit;
}

Edit matchScene(const Scene& scene, const Scene& other)
{
    Edit edit = scene.world() != other.world() ? changeWorld(scene, other.world()) : Edit{};
    if (!sameSource(scene.source(), other.source())) {
        edit.source = SourceChange{scene.source(), other.source()};
    }
    for (const auto& [name, material] : scene.materials()) {
        if (!other.materials().contains(name)) {
            edit.materials.push_back({name, material, std::nullopt});
        }
    }
    for (const auto& [name, material] : other.materials()) {
        if (const MaterialChange change{name, scene.ownMaterial(name), material}; change.before != change.after) {
            edit.materials.push_back(change);
        }
    }
    for (const ObjectPtr& object : scene.objects()) {
        if (!other.find(object->id)) {
            edit.objects.push_back({object, nullptr});
        }
    }
    for (const ObjectPtr& object : other.objects()) {
        const ObjectPtr old = scene.find(object->id);
        Object same = *object;
        same.source = old && sameSource(old->source, object->source) ? old->source : same.source;
        if (!old || *old != same) {
            edit.objects.push_back({old, object});
        }
    }
    return edit;
}

} // namespace tumble::scene
