#include "editor/document/arranging.h"

#include "editor/document/text.h"

namespace tumble::editor {
namespace {

bool submitAndSelect(Workspace& workspace, const scene::Arranged& arranged, const QString& label)
{
    const bool accepted = workspace.submit(arranged.edit, label);
    if (accepted && !arranged.ids.empty()) {
        workspace.select(arranged.ids);
    }
    return accepted;
}

/// The offset, taken further along X until no body is in the way of the box. `taken`: its first place is not free.
Vec3 clearOffset(Workspace& workspace, const Aabb& box, Vec3 offset, bool taken)
{
    constexpr int kMostTries = 50;
    if (box.empty()) {
        return offset;
    }
    const float width = std::max(box.size().x, 1e-3f);
    const float grain = std::pow(10.0f, std::floor(std::log10(width)) - 1.0f); // keeps the numbers short
    const auto roundedUp = [grain](float distance) { return std::ceil(distance / grain - 0.01f) * grain; };
    offset = glm::round(offset / grain) * grain;
    offset.x += taken ? roundedUp(1.1f * width) : 0.0f;
    for (int tries = 0; tries < kMostTries; ++tries) {
        Aabb inner; // to rest against something is not to be in its way
        inner.add(box.min + offset + 0.02f * box.size());
        inner.add(box.max + offset - 0.02f * box.size());
        Aabb inTheWay;
        for (const Aabb& body : workspace.view().bodiesNear(workspace.moment(), inner)) {
            inTheWay.add(body);
        }
        if (inTheWay.empty()) {
            break;
        }
        offset.x = roundedUp(inTheWay.max.x - box.min.x + 0.1f * width);
    }
    return offset;
}

} // namespace

QString describe(const scene::Scene& scene, const std::vector<std::string>& ids)
{
    return ids.size() == 1 ? toQt(scene.find(ids.front())->label()) : Workspace::tr("%1 objects").arg(ids.size());
}

void selectAll(Workspace& workspace)
{
    std::vector<std::string> ids;
    for (const scene::ObjectPtr& object : workspace.scene().children({})) {
        if (!object->hidden && !object->locked) {
            ids.push_back(object->id);
        }
    }
    workspace.select(std::move(ids));
}

bool moveUnder(Workspace& workspace, const std::vector<std::string>& ids, const std::string& parent,
               const std::string& next)
{
    const scene::Scene& scene = workspace.scene();
    const QString where = parent.empty() ? Workspace::tr("the top") : describe(scene, {parent});
    return workspace.submit(scene::moveObjects(scene, ids, parent, next),
                            Workspace::tr("Move %1 to %2").arg(describe(scene, ids), where));
}

void groupSelection(Workspace& workspace)
{
    submitAndSelect(workspace, scene::groupObjects(workspace.scene(), workspace.selection()),
                    Workspace::tr("Group %1").arg(describe(workspace.scene(), workspace.selection())));
}

void ungroupSelection(Workspace& workspace)
{
    submitAndSelect(workspace, scene::ungroupObjects(workspace.scene(), workspace.selection()),
                    Workspace::tr("Ungroup %1").arg(describe(workspace.scene(), workspace.selection())));
}

void toggleMark(Workspace& workspace, const std::vector<std::string>& ids, bool scene::Object::*mark)
{
    const scene::Scene& scene = workspace.scene();
    const bool on =
        !std::all_of(ids.begin(), ids.end(), [&](const std::string& id) { return (*scene.find(id)).*mark; });
    scene::Edit edit;
    for (const std::string& id : ids) {
        const auto changed = std::make_shared<scene::Object>(*scene.find(id));
        (*changed).*mark = on;
        edit.objects.push_back({scene.find(id), changed});
    }
    const QString hiding = on ? Workspace::tr("Hide %1") : Workspace::tr("Show %1");
    const QString locking = on ? Workspace::tr("Lock %1") : Workspace::tr("Unlock %1");
    workspace.submit(edit, (mark == &scene::Object::hidden ? hiding : locking).arg(describe(scene, ids)));
}

void duplicateSelection(Workspace& workspace)
{
    const std::vector<std::string>& ids = workspace.selection();
    const Aabb box = workspace.view().bounds({}, {ids.begin(), ids.end()});
    const Vec3 offset = clearOffset(workspace, box, Vec3(0.0f), true);
    submitAndSelect(workspace, scene::duplicateObjects(workspace.scene(), ids, offset),
                    Workspace::tr("Duplicate %1").arg(describe(workspace.scene(), ids)));
}

Result<scene::Document> copyOfSelection(const Workspace& workspace)
{
    const scene::Part part = scene::copyObjects(workspace.scene(), workspace.selection());
    if (part.objects.empty()) {
        return Error{"a joint can be copied only with the bodies that it joins: select them too"};
    }
    return scene::documentOf(part);
}

bool insertScene(Workspace& workspace, const scene::Scene& other, const QString& label, std::optional<Vec3> over)
{
    engine::SceneView view(*workspace.library());
    view.reset(other);
    const Aabb box = view.bounds({});
    const Vec3 start = over && !box.empty() ? (*over - box.center()) * Vec3(1.0f, 0.0f, 1.0f) : Vec3(0.0f);
    const std::vector<scene::ObjectPtr> tops = other.children({});
    const bool onOriginal = !over && std::any_of(tops.begin(), tops.end(), [&](const scene::ObjectPtr& top) {
        return workspace.scene().find(top->id) &&
               glm::distance(workspace.scene().placement(top->id).pose.position, top->position) < 1e-4f;
    });
    const Vec3 offset = clearOffset(workspace, box, start, onOriginal);
    return submitAndSelect(workspace, scene::pasteObjects(workspace.scene(), scene::partOf(other), offset), label);
}

} // namespace tumble::editor
