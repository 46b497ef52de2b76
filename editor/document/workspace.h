#pragma once

#include "core/engine/scene_view.h"
#include "core/engine/simulation_thread.h"
#include "core/scene/value.h"
#include "editor/document/problems.h"

#include <QObject>
#include <QUndoStack>

#include <unordered_set>

namespace tumble::editor {

/// Edits that share one of these, and follow each other, are one undo step.
enum class Gesture : int { None = -1 };

struct Assignment {
    std::string path;
    scene::Value value;
};

/// One open scene with its undo history, its selection and its run. Panels and tools change it only through here, and
/// learn of changes from its signals. It needs no window.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(engine::SimulationOptions options = {});
    ~Workspace() override;

    const scene::Scene& scene() const { return document_.scene(); }
    /// Shared, so that a background task which was given up on may outlive the workspace.
    const std::shared_ptr<engine::ShapeLibrary>& library() const { return library_; }
    /// Of a dynamic body, as a run would have it. 0 if a shape of it cannot be made.
    float massOf(const scene::ObjectPtr& body) const;
    /// Whether that would have to wait for a model to be split into hulls.
    bool awaitsHulls(const scene::ObjectPtr& body) const;
    engine::SceneView& view() { return view_; }
    QUndoStack& history() { return history_; }

    /// Stops the run and starts over with another document.
    void replace(scene::Document document);

    /// Applies an edit to the scene and to the run as one undo step. A refused one is reported, and gives false.
    bool submit(const Result<scene::Edit>& edit, const QString& label, Gesture gesture = Gesture::None);
    /// Sets the property that a path names. On a running body, a pose or velocity takes effect even if the scene
    /// already had that value.
    bool setValue(const std::string& path, const scene::Value& value);
    /// The same for one property of each of several objects, as one undo step.
    bool setValues(const std::vector<Assignment>& assignments, Gesture gesture = Gesture::None);
    /// Makes the view and the run take up new versions of these objects' files. It is no undo step.
    void refresh(const std::vector<std::string>& ids);
    Gesture beginGesture() { return Gesture{++gestures_}; }
    /// Takes back the gesture's edits, if they are the latest, and leaves no undo step.
    void cancelGesture(Gesture gesture);

    /// In the order of choosing.
    const std::vector<std::string>& selection() const { return selection_; }
    bool isSelected(const std::string& id) const { return selected_.contains(id); }
    void select(std::vector<std::string> ids);
    void deleteSelection();

    engine::RunState runState() const { return simulation_.state(); }
    engine::Moment moment() const { return simulation_.moment(); }
    engine::SimulationThread& simulation() { return simulation_; }
    void play();
    void pause();
    void step();
    void stop();
    /// Pauses at a step that the run has been at. The scene stays as it is.
    void seek(std::int64_t step);
    /// Pauses at the start of a recording, whose edited scene must be the open one.
    void openRecording(const engine::Recording& recording);
    /// The present run so far, or after a stop the last one. Null before any.
    engine::HistoryPtr recorded() const { return simulation_.history(); }
    /// Simulated seconds for each second of the clock.
    float speed() const { return speed_; }
    void setSpeed(float speed);

    const engine::DebugDrawing& debugDrawing() const { return debugDrawing_; }
    void setDebugDrawing(const engine::DebugDrawing& drawing);
    /// Whether frames list their contacts even while none are drawn.
    void setContactsWanted(bool wanted);
    /// A run that passes one pauses, says so, and selects the bodies at fault.
    void setPauseLimits(const engine::PauseLimits& limits);

    void report(Severity severity, const std::string& text);
    const std::deque<Problem>& problems() const { return problems_.all(); }
    void clearProblems();

signals:
    void replaced();
    void edited(const tumble::scene::ChangeSet& changes);
    void selectionChanged();
    void runStateChanged();
    void speedChanged();
    /// There is something new to draw.
    void pictureChanged();
    /// As pictureChanged, but only as often as figures can be read.
    void figuresChanged();
    void reported(tumble::editor::Severity severity, const QString& text);
    void problemsChanged();

private:
    class Command;

    void replay(const scene::Edit& edit);
    void announce(const scene::ChangeSet& changes, const std::vector<std::string>& warnings);
    void requestExtras();
    void reportBreach(const engine::SimFrame& frame);
    void poll();

    std::shared_ptr<engine::ShapeLibrary> library_ = std::make_shared<engine::ShapeLibrary>();
    scene::Document document_;
    engine::SceneView view_{*library_};
    engine::SimulationThread simulation_;
    QUndoStack history_;
    std::vector<std::string> selection_;
    std::unordered_set<std::string> selected_; // the same, for looking up
    float speed_ = 1.0f;
    Problems problems_;
    engine::DebugDrawing debugDrawing_;
    engine::PauseLimits pauseLimits_;
    bool contactsWanted_ = false;
    engine::RunState announcedState_ = engine::RunState::Stopped;
    engine::SimFramePtr announcedFrame_;
    engine::HistoryPtr announcedHistory_;
    bool figuresStale_ = false;
    int gestures_ = 0;
};

} // namespace tumble::editor
