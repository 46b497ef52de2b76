#include "editor/dialogs/scene_export_dialog.h"

#include "core/engine/scene_check.h"
#include "core/exchange/scene_export.h"
#include "editor/dialogs/background.h"
#include "editor/dialogs/file_choice.h"
#include "editor/dialogs/form_dialog.h"
#include "editor/document/text.h"

#include <QComboBox>
#include <QDoubleSpinBox>

namespace tumble::editor {
namespace {

class SceneExportDialog : public FormDialog {
public:
    SceneExportDialog(QWidget* window, const scene::Scene& scene)
        : FormDialog(window, tr("Export Scene")), content_(addChoice("content", tr("Format"), {})),
          length_(addNumber("length", tr("Simulated time"), " s", {0.01, 3600.0}, 5.0, 2)),
          rate_(addNumber("rate", tr("Frame rate"), " fps", {1.0, std::ceil(scene.world().stepRate)}, 30.0, 0))
    {
        setObjectName("sceneExportDialog");
        content_->addItem(tr("glTF with physics"), "glb");
        content_->addItem(tr("glTF with physics and motion"), "glb");
        if (scene.hasParticles()) {
            content_->addItem(tr("Particles as a PLY sequence"), "ply");
            content_->addItem(tr("Particles as a VTK sequence"), "vtk");
        }
        addNote(tr("Motion runs from the start of the scene."));
        connect(content_, &QComboBox::currentIndexChanged, this, [this] {
            length_->setEnabled(moves());
            rate_->setEnabled(moves());
        });
        content_->setCurrentIndex(1);
    }

    QString suffix() const { return content_->currentData().toString(); }

    exchange::ExportRequest requestFor(const QString& file) const
    {
        return {file.toStdString(), moves() ? length_->value() : 0.0, static_cast<int>(rate_->value())};
    }

private:
    bool moves() const { return content_->currentIndex() > 0; }

    QComboBox* content_;
    QDoubleSpinBox* length_;
    QDoubleSpinBox* rate_;
};

Result<exchange::Exported> exportCopy(const scene::Scene& scene, engine::ShapeLibrary& library,
                                      engine::SimulationOptions options, const exchange::ExportRequest& request,
                                      const assets::Progress& progress)
{
    if (const Result<engine::Warnings> checked = engine::checkScene(scene, library); !checked) {
        return checked.error();
    }
    float reached = 0.0f;
    const assets::Progress noteProgress = [&](float share) {
        reached = share;
        return progress(share);
    };
    options.baking = [&](float) { return progress(reached); };
    options.goesOn = [&] { return progress(reached); };
    std::unique_ptr<engine::Simulation> run;
    const auto start = [&]() -> Result<engine::Simulation*> {
        Result<std::unique_ptr<engine::Simulation>> started = engine::Simulation::start(scene, library, options);
        if (!started) {
            return started.error();
        }
        run = std::move(*started);
        return run.get();
    };
    return exchange::exportScene(scene, library, request, start, noteProgress);
}

} // namespace

void exportScene(QWidget* window, Workspace& workspace, const QString& name)
{
    SceneExportDialog dialog(window, workspace.scene());
    const QString file = dialog.ask(QObject::tr("Export…"))
                             ? chooseSaveFile(window, name + "." + dialog.suffix(), dialog.windowTitle())
                             : QString();
    if (file.isEmpty()) {
        return;
    }
    auto write = [scene = workspace.scene(), library = workspace.library(), options = workspace.simulation().options(),
                  request = dialog.requestFor(file)](const assets::Progress& progress) {
        return exportCopy(scene, *library, options, request, progress);
    };
    const std::optional<Result<exchange::Exported>> done = waitWithProgress<Result<exchange::Exported>>(
        window, QObject::tr("Exporting %1…").arg(file.section('/', -1)), std::move(write));
    if (!done) {
        return;
    }
    if (!*done) {
        showError(window, QObject::tr("The scene could not be exported."), done->error().message);
        return;
    }
    for (const std::string& warning : (*done)->warnings) {
        workspace.report(Severity::Warning, warning);
    }
}

} // namespace tumble::editor
