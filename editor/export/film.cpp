#include "editor/export/film.h"

#include "editor/lab/probe_marks.h"
#include "editor/viewport/mark_painting.h"

#include <QPainter>

namespace tumble::editor {
namespace {

constexpr int kLeastSideForALegend = 240; // pixels: it would cover a thumbnail

} // namespace

render::RenderFrame Shot::frame(const scene::Scene& scene, engine::SceneView& view, const engine::Moment& moment) const
{
    render::RenderFrame result = view.frame(moment, options);
    result.camera = viewpoint.at(scene, moment);
    return result;
}

Result<render::Picture> Shot::take(render::Renderer& renderer, const scene::Scene& scene, engine::SceneView& view,
                                   const engine::Moment& moment, const engine::HistoryPtr& history) const
{
    render::RenderFrame drawn = frame(scene, view, moment);
    addProbeTraces(scene, view, history, moment, drawn);
    Result<render::Picture> picture = renderer.picture(drawn, size, settings);
    // Marks and their values keep the share of the picture that they have in a viewport.
    const float ratio = std::max(1.0f, static_cast<float>(std::min(size.height(), 2 * size.width())) / 600.0f);
    const Lens lens{drawn.camera, Vec2(size.width(), size.height()) / ratio};
    Overlay overlay(lens);
    if (std::min(size.width(), size.height()) >= kLeastSideForALegend) {
        overlay.marks = legendOf(drawn, settings.fluid, (size / ratio).height());
    }
    if (history) {
        addProbeArrows(scene, {.lens = lens, .moment = moment}, overlay);
    }
    if (picture && !overlay.marks.empty()) {
        picture->image.setDevicePixelRatio(ratio);
        QPainter painter(&picture->image);
        paintMarks(painter, overlay.marks, size / ratio);
        painter.end();
        picture->image.setDevicePixelRatio(1.0);
    }
    return picture;
}

int Timing::frameCount() const
{
    return static_cast<int>(std::clamp(std::ceil((to - from) * framesPerSecond / speed - 1e-6), 1.0, 1e9));
}

Film::Film(const scene::Scene& scene, engine::SceneView& view, render::Renderer& renderer, Shot shot, Timing timing,
           std::unique_ptr<VideoWriter> writer)
    : scene_(scene), view_(view), renderer_(renderer), shot_(std::move(shot)), timing_(timing),
      writer_(std::move(writer))
{
}

bool Film::isDue(const engine::SimFrame& step) const
{
    return !hasAllPictures() && timing_.timeOf(taken_) <= step.time + 1e-3 * step.dt;
}

Status Film::addPicture(const engine::SimFramePtr& step, const engine::HistoryPtr& history)
{
    const engine::Moment moment = engine::momentAt(step, timing_.timeOf(taken_++));
    const Result<render::Picture> picture = shot_.take(renderer_, scene_, view_, moment, history);
    if (!picture) {
        return picture.error();
    }
    statistics_ = picture->statistics;
    return writer_->add(picture->image);
}

} // namespace tumble::editor
