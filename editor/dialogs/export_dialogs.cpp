#include "editor/dialogs/export_dialogs.h"

#include "core/engine/measure/watch.h"
#include "editor/dialogs/file_choice.h"
#include "editor/dialogs/form_dialog.h"
#include "editor/document/text.h"
#include "editor/export/film.h"

#include <QApplication>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QProgressDialog>

namespace tumble::editor {
namespace {

/// Asks for a camera, a size and a quality. More fields may follow those.
class ShotDialog : public FormDialog {
public:
    ShotDialog(QWidget* window, const QString& title, const scene::Scene& scene, ScenePicture& viewport, QSize size)
        : FormDialog(window, title), viewport_(viewport)
    {
        camera_ = addChoice("camera", tr("Camera"), {tr("As in the viewport")});
        for (const scene::ObjectPtr& camera : engine::camerasOf(scene)) {
            camera_->addItem(toQt(camera->label()), toQt(camera->id));
        }
        const glm::dvec2 sides(1, render::Renderer::kLongestSide);
        width_ = addNumber("width", tr("Width"), " px", sides, size.width(), 0);
        height_ = addNumber("height", tr("Height"), " px", sides, size.height(), 0);
        quality_ = addChoice("quality", tr("Quality"), {tr("Low"), tr("Medium"), tr("High")});
        quality_->setCurrentIndex(static_cast<int>(render::Quality::High));
    }

    /// None when the user cancels.
    std::optional<Shot> askForShot(const QString& verb)
    {
        if (!ask(verb)) {
            return std::nullopt;
        }
        Shot shot = viewport_.shot();
        shot.size = {static_cast<int>(width_->value()), static_cast<int>(height_->value())};
        shot.settings.quality = static_cast<render::Quality>(quality_->currentIndex());
        if (camera_->currentIndex() > 0) {
            shot.viewpoint = {.through = camera_->currentData().toString().toStdString()};
        }
        return shot;
    }

private:
    ScenePicture& viewport_;
    QComboBox* camera_;
    QDoubleSpinBox* width_;
    QDoubleSpinBox* height_;
    QComboBox* quality_;
};

/// Steps a run of its own and feeds the film, while the window stays alive. Gives false when the user cancels.
Result<bool> shoot(QWidget* window, Workspace& workspace, const scene::Scene& scene, Film& film, const Timing& timing)
{
    engine::SimulationThread run(*workspace.library(), workspace.simulation().options());
    run.setBudget(0);
    run.setWatch(engine::watchOf(scene));
    QProgressDialog dialog(QObject::tr("Simulating…"), QObject::tr("Cancel"), 0, 1000, window);
    dialog.setWindowTitle(QObject::tr("Export Video"));
    dialog.setAutoReset(false);
    std::int64_t asked = 0;
    Result<bool> finished = false;
    const auto advance = [&]() -> Result<bool> {
        for (const engine::Message& message : run.takeMessages()) {
            if (message.fatal) {
                return Error{message.text};
            }
            workspace.report(Severity::Warning, message.text);
        }
        const engine::SimFramePtr step = run.moment().frame;
        if (film.hasAllPictures()) {
            return film.finish();
        }
        if (step && step->steps == asked && film.isDue(*step)) {
            dialog.setLabelText(QObject::tr("Frame %1 of %2").arg(film.taken() + 1).arg(timing.frameCount()));
            const Status added = film.addPicture(step, run.history());
            return added ? Result<bool>(false) : added.error();
        }
        if (asked == (step ? step->steps : 0)) {
            run.step(scene);
            ++asked;
        }
        return false;
    };
    QTimer pace;
    pace.setSingleShot(true); // the dialog runs the event loop while it shows progress
    QObject::connect(&pace, &QTimer::timeout, &dialog, [&] {
        finished = advance();
        if (!finished || *finished) {
            dialog.accept();
            return;
        }
        const engine::SimFramePtr step = run.moment().frame;
        const double simulated = step ? std::min(step->time / timing.to, 1.0) : 0.0;
        dialog.setValue(static_cast<int>(200.0 * simulated + 790.0 * film.taken() / timing.frameCount()));
        pace.start(1);
    });
    pace.start(0);
    dialog.exec();
    return finished;
}

} // namespace

void saveScreenshot(QWidget* window, Workspace& workspace, ScenePicture& viewport, const QString& name)
{
    const engine::Moment moment = workspace.moment();
    const QString title = QObject::tr("Save Screenshot");
    ShotDialog dialog(window, title, workspace.scene(), viewport, 2 * viewport.size());
    const std::optional<Shot> shot = dialog.askForShot(QObject::tr("Save…"));
    const QString file = shot ? chooseSaveFile(window, name + ".png", title) : QString();
    if (file.isEmpty()) {
        return;
    }
    QApplication::setOverrideCursor(Qt::WaitCursor);
    const Result<render::Picture> picture = shot->take(viewport.canvas()->lendRenderer(), workspace.scene(),
                                                       workspace.view(), moment, workspace.recorded());
    const Status saved = picture ? savePng(picture->image, file) : picture.error();
    QApplication::restoreOverrideCursor();
    if (!saved) {
        showError(window, QObject::tr("The screenshot could not be saved."), saved.error().message);
    }
}

void exportVideo(QWidget* window, Workspace& workspace, ScenePicture& viewport, const QString& name)
{
    const QString title = QObject::tr("Export Video");
    ShotDialog dialog(window, title, workspace.scene(), viewport, {1280, 720});
    const auto* from = dialog.addNumber("from", QObject::tr("Start at"), " s", {0.0, 3600.0}, 0.0, 2);
    const auto* length = dialog.addNumber("length", QObject::tr("Simulated time"), " s", {0.01, 3600.0}, 5.0, 2);
    const auto* speed = dialog.addNumber("speed", QObject::tr("Playback speed"), " ×", {0.01, 100.0}, 1.0, 2);
    const auto* rate = dialog.addNumber("rate", QObject::tr("Frame rate"), " fps", {1.0, 240.0}, 30.0, 0);
    const auto* format = dialog.addChoice("format", QObject::tr("Format"), {"MP4", "WebM", "GIF", "PNG sequence"});
    dialog.keepAnswers();
    const std::optional<Shot> shot = dialog.askForShot(QObject::tr("Export…"));
    const QString suffix = format->currentText().section(' ', 0, 0).toLower();
    const QString file = shot ? chooseSaveFile(window, name + "." + suffix, title) : QString();
    if (file.isEmpty()) {
        return;
    }
    const Timing timing{from->value(), from->value() + length->value(), static_cast<int>(rate->value()),
                        speed->value()};
    Result<std::unique_ptr<VideoWriter>> writer = VideoWriter::open(file, shot->size, timing.framesPerSecond);
    // A renderer of its own leaves the viewport's picture and targets alone.
    const Result<std::unique_ptr<render::Renderer>> renderer = writer ? render::Renderer::create() : writer.error();
    Result<bool> made = renderer ? Result<bool>(false) : renderer.error();
    if (made) {
        if (workspace.runState() == engine::RunState::Playing) {
            workspace.pause();
        }
        const scene::Scene scene = workspace.scene();
        engine::SceneView view(*workspace.library());
        view.reset(scene);
        Film film(scene, view, **renderer, *shot, timing, std::move(*writer));
        made = shoot(window, workspace, scene, film, timing);
    }
    if (!made) {
        showError(window, QObject::tr("The video could not be exported."), made.error().message);
    }
}

} // namespace tumble::editor
