#include "editor/document/workspace.h"

#include "core/engine/scene_check.h"
#include "core/scene/property_path.h"
#include "editor/document/text.h"

#include <QTimer>

namespace tumble::editor {

using namespace std::chrono_literals;

/// The one undo command. Its edit has been applied by the time it is pushed.
class Workspace::Command : public QUndoCommand {
public:
    Command(Workspace& workspace, scene::Edit edit, const QString& label, Gesture gesture)
        : QUndoCommand(label), workspace_(workspace), edit_(std::move(edit)), gesture_(gesture)
    {
    }

    int id() const override { return static_cast<int>(gesture_); }
    void undo() override { workspace_.replay(edit_.inverse()); }

    void redo() override
    {
        if (std::exchange(pushed_, true)) {
            workspace_.replay(edit_);
        }
    }

    bool mergeWith(const QUndoCommand* later) override
    {
        edit_.append(static_cast<const Command*>(later)->edit_);
        setObsolete(edit_.changesNothing());
        return true;
    }

private:
    Workspace& workspace_;
    scene::Edit edit_;
    Gesture gesture_;
    bool pushed_ = false;
};

Workspace::Workspace(engine::SimulationOptions options) : simulation_(*library_, std::move(options))
{
    view_.reset(scene());
    auto* pictures = new QTimer(this);
    pictures->setTimerType(Qt::PreciseTimer);
    connect(pictures, &QTimer::timeout, this, &Workspace::poll);
    pictures->start(8ms);

    connect(this, &Workspace::pictureChanged, this, [this] { figuresStale_ = true; });
    auto* figures = new QTimer(this);
    connect(figures, &QTimer::timeout, this, [this] {
        if (std::exchange(figuresStale_, false) || simulation_.baking()) {
            emit figuresChanged();
        }
    });
    figures->start(100ms);
}

Workspace::~Workspace()
{
    // The stack clears itself as it goes, and nobody should hear of that.
    history_.blockSignals(true);
}

void Workspace::replace(scene::Document document)
{
    stop();
    select({});
    document_ = std::move(document);
    view_.reset(scene());
    history_.clear();
    warned_.clear();
    emit replaced();
    emit pictureChanged();
}

bool Workspace::submit(const Result<scene::Edit>& edit, const QString& label, Gesture gesture)
{
    if (edit && edit->changesNothing()) {
        return true;
    }
    engine::Warnings warnings;
    const Result<scene::ChangeSet> changes =
        edit ? engine::applyChecked(document_, *edit, *library_, &warnings) : edit.error();
    if (!changes) {
        report(Severity::Error, changes.error().message);
        return false;
    }
    history_.push(new Command(*this, *edit, label, gesture));
    announce(*changes);
    for (const std::string& warning : warnings) {
        if (warned_.insert(warning).second) {
            report(Severity::Warning, warning);
        }
    }
    return true;
}

bool Workspace::setValue(const std::string& path, const scene::Value& value)
{
    if (!submit(scene::editAt(scene(), path, value), tr("Set %1").arg(toQt(path)))) {
        return false;
    }
    if (const std::optional<engine::ResetMotion> reset = engine::resetFor(path)) {
        simulation_.send(*reset);
    }
    return true;
}

void Workspace::replay(const scene::Edit& edit)
{
    if (const Result<scene::ChangeSet> changes = document_.apply(edit)) {
        announce(*changes);
    } else {
        report(Severity::Error, changes.error().message);
    }
}

void Workspace::announce(const scene::ChangeSet& changes)
{
    view_.update(scene(), changes);
    simulation_.send(changes.edit);
    bool deselected = false;
    for (const scene::ObjectChange& change : changes.edit.objects) {
        deselected = (!change.after && selected_.erase(change.id()) > 0) || deselected;
    }
    if (deselected) {
        std::erase_if(selection_, [this](const std::string& id) { return !isSelected(id); });
    }
    emit edited(changes);
    if (deselected) {
        emit selectionChanged();
    }
    emit pictureChanged();
}

void Workspace::select(std::vector<std::string> ids)
{
    selected_ = std::unordered_set<std::string>(ids.size());
    std::erase_if(ids, [this](const std::string& id) { return !scene().find(id) || !selected_.insert(id).second; });
    if (ids != selection_) {
        selection_ = std::move(ids);
        emit selectionChanged();
        emit pictureChanged();
    }
}

void Workspace::deleteSelection()
{
    const QString what = selection_.size() == 1 ? toQt(scene().find(selection_.front())->label())
                                                : tr("%1 objects").arg(selection_.size());
    submit(scene::removeObjects(scene(), selection_), tr("Delete %1").arg(what));
}

void Workspace::play()
{
    simulation_.play(scene());
    poll();
}

void Workspace::pause()
{
    simulation_.pause();
    poll();
}

void Workspace::step()
{
    simulation_.step(scene());
    poll();
}

void Workspace::stop()
{
    simulation_.stop();
    poll();
}

void Workspace::setSpeed(float speed)
{
    simulation_.setSpeed(speed);
    if (std::exchange(speed_, speed) != speed) {
        emit speedChanged();
    }
}

void Workspace::setDebugDrawing(const engine::DebugDrawing& drawing)
{
    debugDrawing_ = drawing;
    simulation_.setExtras({.contacts = drawing.contacts || drawing.normals, .cells = drawing.cells});
    emit pictureChanged();
}

void Workspace::report(Severity severity, const std::string& text)
{
    emit reported(severity, toQt(text));
}

void Workspace::poll()
{
    for (const engine::Message& message : simulation_.takeMessages()) {
        report(message.fatal ? Severity::Error : Severity::Warning, message.text);
    }
    const engine::RunState state = runState();
    const engine::Moment now = moment();
    const bool newState = std::exchange(announcedState_, state) != state;
    const bool newFrame = std::exchange(announcedFrame_, now.frame) != now.frame;
    if (newState) {
        emit runStateChanged();
    }
    if (newState || newFrame || (now.frame && now.blend < 1.0f)) {
        emit pictureChanged();
    }
}

} // namespace tumble::editor
