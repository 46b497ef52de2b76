#include "editor/tools/handling.h"

#include "core/engine/keep_poses.h"
#include "core/engine/rope_ends.h"
#include "editor/document/text.h"

namespace tumble::editor {

Handling::Handling(Workspace& workspace, const std::vector<std::string>& ids, QString label)
    : workspace_(workspace), label_(std::move(label)), gesture_(workspace.beginGesture())
{
    const engine::SimFramePtr frame = workspace.moment().frame;
    if (!frame || ids.empty()) {
        return;
    }
    letGo_.ids = engine::assemblyOf(workspace.scene(), frame.get(), ids);
    // The run is a little past the frame. The bodies go back to it, so that the scene and the run agree exactly.
    std::vector<engine::Command> rewind{engine::Hold{letGo_.ids}};
    for (const std::string& id : letGo_.ids) {
        if (const std::optional<engine::Motion> motion = frame->motion(workspace.scene(), id)) {
            rewind.emplace_back(engine::Place{id, motion->pose});
        }
    }
    workspace.simulation().send(std::move(rewind));
    submit(engine::keepPoses(workspace.scene(), *frame, letGo_.ids));
}

Handling::~Handling()
{
    if (!letGo_.ids.empty()) {
        workspace_.simulation().send(std::move(letGo_));
    }
}

bool Handling::change(std::vector<scene::Object> objects)
{
    scene::Edit edit;
    edit.objects.reserve(objects.size());
    for (scene::Object& object : objects) {
        edit.objects.push_back(scene::modifyObject(workspace_.scene(), std::move(object)).objects.front());
    }
    return submit(engine::withRopeEnds(workspace_.scene(), std::move(edit)));
}

bool Handling::submit(const Result<scene::Edit>& edit)
{
    const bool taken = workspace_.submit(edit, label_, gesture_);
    if (taken) {
        done_.append(*edit);
    }
    return taken;
}

void Handling::cancel()
{
    submit(done_.inverse());
    letGo_.putBack = true;
}

std::vector<std::string> selectedRoots(const Workspace& workspace)
{
    const scene::Scene& scene = workspace.scene();
    std::vector<std::string> roots;
    for (const std::string& id : workspace.selection()) {
        scene::ObjectPtr ancestor = scene.find(scene.find(id)->parent);
        while (ancestor && !workspace.isSelected(ancestor->id)) {
            ancestor = scene.find(ancestor->parent);
        }
        if (!ancestor && !scene.isLocked(id) && !scene.isHidden(id)) {
            roots.push_back(id);
        }
    }
    return roots;
}

bool isWithinSelection(const Workspace& workspace, const std::string& id)
{
    scene::ObjectPtr object = workspace.scene().find(id);
    while (object && !workspace.isSelected(object->id)) {
        object = workspace.scene().find(object->parent);
    }
    return object != nullptr;
}

void keepPoses(Workspace& workspace)
{
    const engine::SimFramePtr frame = workspace.moment().frame;
    if (!frame) {
        return;
    }
    const scene::Edit edit = engine::keepPoses(workspace.scene(), *frame, engine::movableBodies(workspace.scene()));
    // Submitted first: if the scene refuses it, the run is still there.
    if (workspace.submit(edit, Workspace::tr("Keep poses"))) {
        workspace.stop();
    }
}

std::optional<engine::LetGo> simulateSelection(Workspace& workspace)
{
    const scene::Scene& scene = workspace.scene();
    std::set<std::string> chosen;
    for (const std::string& id : workspace.selection()) {
        for (const scene::ObjectPtr& object : scene.subtree(id)) {
            if (const scene::ObjectPtr body = scene.bodyOf(object->id)) {
                chosen.insert(body->id);
            }
        }
    }
    std::vector<std::string> others = engine::movableBodies(scene);
    if (std::erase_if(others, [&](const std::string& id) { return chosen.contains(id); }) == 0) {
        workspace.report(Severity::Error, "Nothing that is selected can move. Select the bodies to simulate.");
        return std::nullopt;
    }
    workspace.simulation().play(scene, {engine::Hold{others}});
    workspace.play();
    return engine::LetGo{std::move(others)};
}

} // namespace tumble::editor
