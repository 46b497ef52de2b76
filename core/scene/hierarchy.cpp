#include "core/scene/hierarchy.h"

#include <algorithm>
#include <unordered_set>

namespace tumble::scene {
namespace {

/// From the top of the tree down to the object.
std::vector<const Object*> lineOf(const Scene& scene, const std::string& id)
{
    std::vector<const Object*> line;
    for (ObjectPtr object = scene.find(id); object; object = scene.find(object->parent)) {
        line.push_back(object.get());
    }
    std::reverse(line.begin(), line.end());
    return line;
}

bool comesFirst(const Object* a, const Object* b)
{
    return std::tie(a->order, a->id) < std::tie(b->order, b->id);
}

/// A copy under another parent, whose placement is `frame`.
Object under(const Scene& scene, const Object& object, const std::string& parent, const Placement& frame)
{
    Object moved = object;
    moved.parent = parent;
    if (scene.placement(object.parent) != frame) {
        place(moved, scene.placement(object.id), frame);
    }
    return moved;
}

/// Adds to the edit what gives one parent these children, in this order. Those that are in order keep their number.
void setChildren(const Scene& scene, std::vector<Object> children, const std::unordered_set<std::string>& newcomers,
                 Edit& edit)
{
    constexpr double kLeastGap = 1e-6;
    const auto stays = [&](const Object& child) { return !newcomers.contains(child.id); };
    double last = -1.0;
    auto anchor = children.begin();
    for (auto child = children.begin(); child != children.end(); ++child) {
        if (!stays(*child) || (child != children.begin() && child->order <= last)) {
            anchor = anchor > child ? anchor : std::find_if(child + 1, children.end(), stays);
            const auto ahead = static_cast<double>(anchor - child);
            const bool bounded = anchor != children.end();
            last = child == children.begin() && bounded ? anchor->order - ahead - 1.0 : last;
            const double gap = bounded ? (anchor->order - last) / (ahead + 1.0) : 1.0;
            child->order = last + (gap < kLeastGap ? 1.0 : gap);
        }
        last = child->order;
        if (const ObjectPtr old = scene.find(child->id); !old || *old != *child) {
            edit.objects.push_back({old, std::make_shared<const Object>(*child)});
        }
    }
}

/// The parent's children without those that leave, and with the newcomers ahead of `next` or else at the end.
void insertChildren(const Scene& scene, const std::string& parent, const std::vector<Object>& newcomers,
                    const std::string& next, const std::unordered_set<std::string>& leaving, Edit& edit)
{
    std::unordered_set<std::string> ids;
    for (const Object& object : newcomers) {
        ids.insert(object.id);
    }
    std::vector<Object> children;
    std::optional<std::ptrdiff_t> slot;
    for (const ObjectPtr& child : scene.children(parent)) {
        slot = child->id == next ? std::ssize(children) : slot;
        if (!ids.contains(child->id) && !leaving.contains(child->id)) {
            children.push_back(*child);
        }
    }
    children.insert(slot ? children.begin() + *slot : children.end(), newcomers.begin(), newcomers.end());
    setChildren(scene, std::move(children), ids, edit);
}

std::string commonParent(const Scene& scene, const std::vector<ObjectPtr>& inOrder)
{
    const std::vector<const Object*> first = lineOf(scene, inOrder.front()->parent);
    const std::vector<const Object*> last = lineOf(scene, inOrder.back()->parent);
    const auto parting = std::mismatch(first.begin(), first.end(), last.begin(), last.end()).first;
    return parting == first.begin() ? std::string() : (*(parting - 1))->id;
}

} // namespace

std::vector<ObjectPtr> topsOf(const Scene& scene, const std::vector<std::string>& ids)
{
    std::unordered_set<std::string_view> chosen(ids.begin(), ids.end());
    std::vector<std::vector<const Object*>> lines;
    for (const std::string_view id : chosen) {
        std::vector<const Object*> line = lineOf(scene, std::string(id));
        if (!line.empty() && std::none_of(line.begin(), line.end() - 1,
                                          [&](const Object* above) { return chosen.contains(above->id); })) {
            lines.push_back(std::move(line));
        }
    }
    std::sort(lines.begin(), lines.end(), [](const auto& a, const auto& b) {
        return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(), comesFirst);
    });
    std::vector<ObjectPtr> tops(lines.size());
    std::transform(lines.begin(), lines.end(), tops.begin(),
                   [&](const auto& line) { return scene.find(line.back()->id); });
    return tops;
}

Edit moveObjects(const Scene& scene, const std::vector<std::string>& ids, const std::string& parent,
                 const std::string& next)
{
    const Placement frame = scene.placement(parent);
    std::vector<Object> moved;
    for (const ObjectPtr& top : topsOf(scene, ids)) {
        moved.push_back(under(scene, *top, parent, frame));
    }
    Edit edit;
    insertChildren(scene, parent, moved, next, {}, edit);
    return edit;
}

Arranged groupObjects(const Scene& scene, const std::vector<std::string>& ids)
{
    const std::vector<ObjectPtr> tops = topsOf(scene, ids);
    if (tops.empty()) {
        return {};
    }
    Object group{.id = scene.freeId("group"), .parent = commonParent(scene, tops)};
    const Placement outer = scene.placement(group.parent);
    Aabb box;
    for (const ObjectPtr& top : tops) {
        box.add(outer.toLocal(scene.placement(top->id).pose.position));
    }
    group.position = glm::round(box.center() * 100.0f) / 100.0f + 0.0f;

    Arranged grouped{.ids = {group.id}};
    std::unordered_set<std::string> members;
    for (const ObjectPtr& top : tops) {
        Object member = under(scene, *top, group.id, outer * group);
        member.order = static_cast<double>(members.size());
        members.insert(top->id);
        grouped.edit.objects.push_back({top, std::make_shared<const Object>(std::move(member))});
    }
    const std::string branch = lineOf(scene, tops.front()->id).at(lineOf(scene, group.parent).size())->id;
    insertChildren(scene, group.parent, {group}, branch, members, grouped.edit);
    return grouped;
}

Arranged ungroupObjects(const Scene& scene, const std::vector<std::string>& ids)
{
    std::map<std::string, std::unordered_set<std::string>> groupsByParent;
    for (const ObjectPtr& top : topsOf(scene, ids)) {
        if (!scene.children(top->id).empty()) {
            groupsByParent[top->parent].insert(top->id);
        }
    }
    Arranged freed;
    for (const auto& [parent, groups] : groupsByParent) {
        const Placement frame = scene.placement(parent);
        std::vector<Object> children;
        std::unordered_set<std::string> newcomers;
        for (const ObjectPtr& sibling : scene.children(parent)) {
            const bool opens = groups.contains(sibling->id);
            const bool goes =
                opens && !sibling->isSomething() && !sibling->joint && scene.jointsOn(sibling->id).empty();
            if (goes) {
                freed.edit.objects.push_back({sibling, nullptr});
            } else {
                children.push_back(*sibling);
            }
            for (const ObjectPtr& member : opens ? scene.children(sibling->id) : std::vector<ObjectPtr>()) {
                children.push_back(under(scene, *member, parent, frame));
                if (sibling->material || !sibling->materialName.empty() || sibling->look) {
                    keepInheritance(scene, children.back());
                }
                newcomers.insert(member->id);
                freed.ids.push_back(member->id);
            }
        }
        setChildren(scene, std::move(children), newcomers, freed.edit);
    }
    return freed;
}

void keepInheritance(const Scene& scene, Object& object)
{
    bool sameBody = !object.body && scene.bodyOf(object.id); // a colour reaches no further
    for (ObjectPtr above = scene.find(scene.find(object.id)->parent); above; above = scene.find(above->parent)) {
        if (!object.material && object.materialName.empty()) {
            object.material = above->material;
            object.materialName = above->materialName;
        }
        if (sameBody && above->look && above->look->color && !(object.look && object.look->color)) {
            object.look = object.look.value_or(Look{});
            object.look->color = above->look->color;
        }
        sameBody = sameBody && !above->body;
    }
}

} // namespace tumble::scene
