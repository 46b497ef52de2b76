#include "editor/document/workspace.h"

#include "core/engine/linked_files.h"
#include "core/engine/mass_distribution.h"
#include "core/engine/plan.h"
#include "core/engine/rope_ends.h"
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

    const scene::Edit& edit() const { return edit_; }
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
    simulation_.forgetHistory();
    library_->keepOnlyModelsOf(engine::modelFilesOf(scene()));
    simulation_.setWatch(engine::watchOf(scene()));
    history_.clear();
    clearProblems();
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
    announce(*changes, warnings);
    return true;
}

bool Workspace::setValue(const std::string& path, const scene::Value& value)
{
    return setValues({{path, value}});
}

bool Workspace::setValues(const std::vector<Assignment>& assignments, Gesture gesture)
{
    if (assignments.empty()) {
        return true;
    }
    scene::Edit all;
    std::vector<engine::Command> resets;
    for (const auto& [path, value] : assignments) {
        const Result<scene::Edit> edit = scene::editAt(scene(), path, value);
        if (!edit) {
            return submit(edit, {});
        }
        if (edit->objects.empty()) {
            all.append(*edit);
        } else {
            all.objects.push_back(edit->objects.front());
        }
        if (const std::optional<engine::ResetMotion> reset = engine::resetFor(path)) {
            resets.emplace_back(*reset);
        }
    }
    const QString first = toQt(assignments.front().path);
    const QString label = assignments.size() == 1
                              ? tr("Set %1").arg(first)
                              : tr("Set %1 of %2 objects").arg(first.section('.', 1)).arg(assignments.size());
    if (!submit(engine::withRopeEnds(scene(), all), label, gesture)) {
        return false;
    }
    simulation_.send(std::move(resets));
    return true;
}

void Workspace::cancelGesture(Gesture gesture)
{
    const QUndoCommand* latest = history_.index() > 0 ? history_.command(history_.index() - 1) : nullptr;
    if (latest && gesture != Gesture::None && latest->id() == static_cast<int>(gesture)) {
        submit(static_cast<const Command*>(latest)->edit().inverse(), latest->text(), gesture);
    }
}

void Workspace::refresh(const std::vector<std::string>& ids)
{
    scene::Edit same;
    for (const std::string& id : ids) {
        same.objects.push_back({scene().find(id), scene().find(id)});
    }
    view_.reset(scene());
    replay(same);
}

void Workspace::replay(const scene::Edit& edit)
{
    engine::Warnings warnings;
    Result<scene::ChangeSet> changes = engine::applyChecked(document_, edit, *library_, &warnings);
    if (!changes) {
        // A model may have gone missing since, but the scene has to keep in step with the history.
        warnings.push_back(changes.error().message);
        changes = document_.apply(edit);
    }
    if (changes) {
        announce(*changes, warnings);
    } else {
        report(Severity::Error, changes.error().message);
    }
}

void Workspace::announce(const scene::ChangeSet& changes, const std::vector<std::string>& warnings)
{
    view_.update(scene(), changes);
    simulation_.send(changes.edit);
    simulation_.setWatch(engine::watchOf(scene()));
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

    bool problemsDiffer = problems_.settle(scene(), changes, warnings);
    for (const std::string& warning : warnings) {
        // Every edit of an object repeats its warnings.
        if (problems_.add(scene(), Severity::Warning, warning)) {
            problemsDiffer = true;
            emit reported(Severity::Warning, toQt(warning));
        }
    }
    if (problemsDiffer) {
        emit problemsChanged();
    }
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

void Workspace::seek(std::int64_t step)
{
    simulation_.seek(step);
    poll();
}

void Workspace::openRecording(const engine::Recording& recording)
{
    for (const engine::LoggedCommand& logged : recording.log) {
        if (const auto* shoot = std::get_if<engine::Shoot>(&logged.command)) {
            view_.expectShot(*shoot->shot);
        }
    }
    simulation_.open(recording);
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
    requestExtras();
    emit pictureChanged();
}

void Workspace::setContactsWanted(bool wanted)
{
    contactsWanted_ = wanted;
    requestExtras();
}

void Workspace::setPauseLimits(const engine::PauseLimits& limits)
{
    pauseLimits_ = limits;
    requestExtras();
}

void Workspace::requestExtras()
{
    const engine::BodyColors colors = debugDrawing_.colors;
    simulation_.setExtras({.contacts = contactsWanted_ || debugDrawing_.contacts || debugDrawing_.normals,
                           .cells = debugDrawing_.cells,
                           .limits = pauseLimits_,
                           .peaks = colors == engine::BodyColors::Penetration || colors == engine::BodyColors::Speed});
}

void Workspace::report(Severity severity, const std::string& text)
{
    if (problems_.add(scene(), severity, text)) {
        emit problemsChanged();
    }
    emit reported(severity, toQt(text));
}

void Workspace::clearProblems()
{
    problems_.clear();
    emit problemsChanged();
}

void Workspace::reportBreach(const engine::SimFrame& frame)
{
    const engine::Breach& breach = *frame.breach;
    std::vector<std::string> ids;
    ids.reserve(breach.keys.size());
    for (const engine::Key key : breach.keys) {
        ids.push_back(frame.idOf(key));
    }
    // The message goes under the one that moves.
    if (const scene::ObjectPtr body = scene().bodyOf(ids.front());
        body && body->body->type == scene::BodyType::Dynamic) {
        std::reverse(ids.begin(), ids.end());
    }
    const QString what = breach.ofSpeed
                             ? tr("it moves at %1").arg(measure(breach.value, "m/s"))
                             : tr("it is %1 deep in %2").arg(measure(1000.0 * breach.value, "mm"), toQt(ids.front()));
    report(Severity::Warning,
           tr("%1: paused at %2 s, because %3").arg(toQt(ids.back()), fixed(frame.time, 3), what).toStdString());
    select(std::move(ids));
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
    if (newFrame && now.frame && now.frame->breach) {
        reportBreach(*now.frame);
    }
    if (newState) {
        emit runStateChanged();
    }
    // Measuring the past adds to the plots and the trails, with no new frame.
    const engine::HistoryPtr latest = recorded();
    const bool measured = std::exchange(announcedHistory_, latest) != latest && state == engine::RunState::Paused;
    if (newState || newFrame || measured || (now.frame && now.blend < 1.0f)) {
        emit pictureChanged();
    }
}

bool Workspace::awaitsHulls(const scene::ObjectPtr& body) const
{
    return std::ranges::any_of(engine::partsOf(scene(), body), [this](const engine::ShapePart& part) {
        return library_->lacksHulls(*part.object->shape, true);
    });
}

float Workspace::massOf(const scene::ObjectPtr& body) const
{
    const Result<engine::MassDistribution> found = engine::massOf(scene(), body, *library_);
    return found ? found->mass : 0.0f;
}

} // namespace tumble::editor
