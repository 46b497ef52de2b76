#include "editor/export/film.h"

namespace tumble::editor {

render::RenderFrame Shot::frame(const scene::Scene& scene, engine::SceneView& view, const engine::Moment& moment) const
{
    render::RenderFrame result = view.frame(moment, options);
    result.camera = viewpoint.at(scene, moment);
    return result;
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

Status Film::addPicture(const engine::SimFramePtr& step)
{
    const engine::Moment moment = engine::momentAt(step, timing_.timeOf(taken_++));
    const Result<render::Picture> picture =
        renderer_.picture(shot_.frame(scene_, view_, moment), shot_.size, shot_.settings);
    if (!picture) {
        return picture.error();
    }
    statistics_ = picture->statistics;
    return writer_->add(picture->image);
}

} // namespace tumble::editor
