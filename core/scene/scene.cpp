#include "core/scene/scene.h"

#include "core/scene/edit.h"

#include <algorithm>

namespace tumble::scene {
namespace {

template <class Index, class Entry>
void removeEntry(Index& index, const std::string& key, const Entry& entry)
{
    if (const auto found = index.find(key);
        found != index.end() && found->second.erase(entry) && found->second.empty()) {
        index.erase(found);
    }
}

template <class Index>
const typename Index::mapped_type& entries(const Index& index, const std::string& key)
{
    static const typename Index::mapped_type kNone;
    const auto found = index.find(key);
    return found != index.end() ? found->second : kNone;
}

bool isIndexedAlike(const Object& a, const Object& b)
{
    const bool sameEnds =
        a.joint && b.joint ? a.joint->a == b.joint->a && a.joint->b == b.joint->b : a.joint == b.joint;
    return a.parent == b.parent && a.order == b.order && sameEnds && a.materialName == b.materialName &&
           a.fluid.has_value() == b.fluid.has_value() && a.isSoft() == b.isSoft() &&
           a.field.has_value() == b.field.has_value() && a.isPlumbing() == b.isPlumbing() &&
           a.probe.has_value() == b.probe.has_value() && a.animation.empty() == b.animation.empty();
}

} // namespace

const Materials& materialPresets()
{
    static const Materials kPresets{
        {"ice", {917.0f, 0.03f, 0.1f, 0.0f}},
        {"rubber", {1100.0f, 1.0f, 0.8f, 0.015f}},
        {"steel", {7850.0f, 0.5f, 0.6f, 0.001f}},
        {"wood", {600.0f, 0.45f, 0.3f, 0.005f}},
    };
    return kPresets;
}

ObjectPtr Scene::find(const std::string& id) const
{
    const auto found = objects_.find(id);
    return found != objects_.end() ? found->second : nullptr;
}

std::vector<ObjectPtr> Scene::children(const std::string& id) const
{
    std::vector<ObjectPtr> found;
    for (const auto& [order, child] : entries(children_, id)) {
        found.push_back(find(child));
    }
    return found;
}

std::vector<ObjectPtr> Scene::subtree(const std::string& id) const
{
    std::vector<ObjectPtr> found;
    if (ObjectPtr top = find(id)) {
        found.push_back(std::move(top));
    }
    collect(id, found);
    return found;
}

void Scene::collect(const std::string& parent, std::vector<ObjectPtr>& found) const
{
    for (const auto& [order, child] : entries(children_, parent)) {
        found.push_back(find(child));
        collect(child, found);
    }
}

Placement Scene::placement(const std::string& id) const
{
    const ObjectPtr object = find(id);
    return object ? placement(object->parent) * *object : Placement{};
}

ObjectPtr Scene::bodyOf(const std::string& id) const
{
    ObjectPtr object = find(id);
    while (object && !object->body) {
        object = find(object->parent);
    }
    return object;
}

Material Scene::materialOf(const std::string& id) const
{
    for (ObjectPtr object = find(id); object; object = find(object->parent)) {
        if (const Material* material = object->material ? &*object->material : namedMaterial(object->materialName)) {
            return *material;
        }
    }
    return {};
}

bool Scene::inherits(const std::string& id, bool Object::*mark) const
{
    const ObjectPtr object = find(id);
    return object && ((*object).*mark || inherits(object->parent, mark));
}

const Material* Scene::namedMaterial(const std::string& name) const
{
    for (const Materials* materials : {&materials_, &materialPresets()}) {
        if (const auto found = materials->find(name); found != materials->end()) {
            return &found->second;
        }
    }
    return nullptr;
}

const std::set<std::string>& Scene::jointsOn(const std::string& id) const
{
    return entries(joints_, id);
}

const std::set<std::string>& Scene::usersOf(const std::string& materialName) const
{
    return entries(materialUsers_, materialName);
}

std::optional<Material> Scene::ownMaterial(const std::string& name) const
{
    const auto found = materials_.find(name);
    return found != materials_.end() ? std::optional(found->second) : std::nullopt;
}

bool Scene::hasParticles() const
{
    return !fluids_.empty() ||
           std::ranges::any_of(plumbing_, [this](const std::string& id) { return find(id)->emitter.has_value(); });
}

std::string Scene::freeId(const std::string& stem) const
{
    std::string base = stem.empty() ? "object" : stem;
    std::replace(base.begin(), base.end(), '.', '_');
    if (base != "world" && !objects_.contains(base)) {
        return base;
    }
    // Doubling and then halving finds the end of a run of numbered ids without visiting each.
    const auto taken = [&](std::size_t number) { return objects_.contains(base + std::to_string(number)); };
    std::size_t low = 1;
    std::size_t high = 2;
    for (; taken(high); high *= 2) {
        low = high;
    }
    while (high - low > 1) {
        const std::size_t middle = (low + high) / 2;
        (taken(middle) ? low : high) = middle;
    }
    return base + std::to_string(high);
}

double Scene::nextOrder(const std::string& parent) const
{
    const auto& siblings = entries(children_, parent);
    return siblings.empty() ? 0.0 : siblings.rbegin()->first + 1.0;
}

void Scene::change(const Edit& edit)
{
    for (const ObjectChange& object : edit.objects) {
        const auto found = objects_.find(object.id());
        if (found != objects_.end() && object.after && isIndexedAlike(*found->second, *object.after)) {
            found->second = object.after;
            continue;
        }
        if (found != objects_.end()) {
            erase(*ObjectPtr(found->second));
        }
        if (object.after) {
            insert(object.after);
        }
    }
    for (const MaterialChange& material : edit.materials) {
        if (material.after) {
            materials_[material.name] = *material.after;
        } else {
            materials_.erase(material.name);
        }
    }
    if (edit.world) {
        world_ = edit.world->after;
    }
    if (edit.source) {
        source_ = edit.source->after;
    }
}

void Scene::insert(const ObjectPtr& object)
{
    objects_[object->id] = object;
    children_[object->parent].emplace(object->order, object->id);
    if (object->joint) {
        joints_[object->joint->a].insert(object->id);
        joints_[object->joint->b].insert(object->id);
    }
    if (!object->materialName.empty()) {
        materialUsers_[object->materialName].insert(object->id);
    }
    if (object->fluid) {
        fluids_.insert(object->id);
    }
    if (object->isSoft()) {
        softs_.insert(object->id);
    }
    if (object->field) {
        fields_.insert(object->id);
    }
    if (object->isPlumbing()) {
        plumbing_.insert(object->id);
    }
    if (object->probe) {
        probed_.insert(object->id);
    }
    if (!object->animation.empty()) {
        animated_.insert(object->id);
    }
}

void Scene::erase(const Object& object)
{
    removeEntry(children_, object.parent, std::pair(object.order, object.id));
    if (object.joint) {
        removeEntry(joints_, object.joint->a, object.id);
        removeEntry(joints_, object.joint->b, object.id);
    }
    removeEntry(materialUsers_, object.materialName, object.id);
    fluids_.erase(object.id);
    softs_.erase(object.id);
    fields_.erase(object.id);
    plumbing_.erase(object.id);
    probed_.erase(object.id);
    animated_.erase(object.id);
    objects_.erase(object.id);
}

} // namespace tumble::scene
