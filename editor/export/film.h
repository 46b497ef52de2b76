#pragma once

#include "core/engine/scene_view.h"
#include "core/engine/time/history.h"
#include "editor/export/video_writer.h"
#include "render/passes/renderer.h"

namespace tumble::editor {

/// How pictures of a scene are taken.
struct Shot {
    QSize size{1280, 720};
    engine::Viewpoint viewpoint{};
    engine::ViewOptions options{};
    render::RenderSettings settings{};

    render::RenderFrame frame(const scene::Scene& scene, engine::SceneView& view, const engine::Moment& moment) const;
    /// With the run's history, it also has the arrows, trails and strobe images of the scene's probes.
    Result<render::Picture> take(render::Renderer& renderer, const scene::Scene& scene, engine::SceneView& view,
                                 const engine::Moment& moment, const engine::HistoryPtr& history = {}) const;
};

/// Which times of a run a video shows: from `from` up to, but without, `to`.
struct Timing {
    double from = 0.0; // simulated seconds
    double to = 5.0;
    int framesPerSecond = 30;
    double speed = 1.0; // simulated seconds for each second of the video

    int frameCount() const;
    double timeOf(int frame) const { return from + frame * speed / framesPerSecond; }
};

/// Turns the steps of a run into a video, however long they take. Whoever holds it steps the run.
class Film {
public:
    /// The scene, the view and the renderer must outlive it.
    Film(const scene::Scene& scene, engine::SceneView& view, render::Renderer& renderer, Shot shot, Timing timing,
         std::unique_ptr<VideoWriter> writer);

    /// Whether the next picture is due by the end of this step.
    bool isDue(const engine::SimFrame& step) const;
    /// Draws and writes the next picture, which must be due.
    Status addPicture(const engine::SimFramePtr& step, const engine::HistoryPtr& history = {});
    bool hasAllPictures() const { return taken_ == timing_.frameCount(); }
    /// As VideoWriter::finish.
    Result<bool> finish() { return writer_->finish(); }

    int taken() const { return taken_; }
    const render::FrameStatistics& lastStatistics() const { return statistics_; }

private:
    const scene::Scene& scene_;
    engine::SceneView& view_;
    render::Renderer& renderer_;
    Shot shot_;
    Timing timing_;
    std::unique_ptr<VideoWriter> writer_;
    int taken_ = 0;
    render::FrameStatistics statistics_;
};

} // namespace tumble::editor
