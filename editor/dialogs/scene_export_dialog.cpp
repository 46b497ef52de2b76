#include "editor/dialogs/scene_export_dialog.h"

#include "core/engine/scene_check.h"
#include "core/exchange/scene_export.h"
#include "editor/dialogs/background.h"
#include "editor/dialogs/file_choice.h"
#include "editor/document/text.h"
#include "editor/panels/theme.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QProgressDialog>
#include <QPushButton>
#include <QTimer>

namespace tumble::editor {
namespace {

class SceneExportDialog : public QDialog {
public:
    SceneExportDialog(QWidget* window, const scene::Scene& scene) : QDialog(window)
    {
        setObjectName("sceneExportDialog");
        setWindowTitle(tr("Export Scene"));
        content_->setObjectName("content");
        content_->addItem(tr("glTF with physics"), "glb");
        content_->addItem(tr("glTF with physics and motion"), "glb");
        if (scene.hasParticles()) {
            content_->addItem(tr("Particles as a PLY sequence"), "ply");
            content_->addItem(tr("Particles as a VTK sequence"), "vtk");
        }
        setUp(*length_, "length", " s", 2, {0.01, 3600.0}, 5.0);
        setUp(*rate_, "rate", " fps", 0, {1.0, std::ceil(scene.world().stepRate)}, 30.0);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        buttons->addButton(tr("Export…"), QDialogButtonBox::AcceptRole)->setDefault(true);

        auto* form = new QFormLayout(this);
        form->setContentsMargins(16, 16, 16, 16);
        form->setSpacing(10);
        form->setSizeConstraint(QLayout::SetFixedSize);
        form->addRow(tr("Format"), content_);
        form->addRow(tr("Simulated time"), length_);
        form->addRow(tr("Frame rate"), rate_);
        form->addRow(quietLabel(tr("Motion runs from the start of the scene.")));
        form->addRow(buttons);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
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

    static void setUp(QDoubleSpinBox& box, const char* name, const QString& unit, int decimals, glm::dvec2 range,
                      double value)
    {
        box.setObjectName(name);
        box.setSuffix(unit);
        box.setDecimals(decimals);
        box.setRange(range.x, range.y);
        box.setValue(value);
        box.setButtonSymbols(QAbstractSpinBox::NoButtons);
        box.setToolTip(tr("From %1 to %2%3").arg(range.x).arg(range.y).arg(unit));
    }

    QComboBox* content_ = new QComboBox;
    QDoubleSpinBox* length_ = new QDoubleSpinBox;
    QDoubleSpinBox* rate_ = new QDoubleSpinBox;
};

Result<exchange::Exported> exportCopy(const scene::Scene& scene, engine::ShapeLibrary& library,
                                      engine::SimulationOptions options, const exchange::ExportRequest& request,
                                      const assets::Progress& progress)
{
    if (const Result<engine::Warnings> checked = engine::checkScene(scene, library); !checked) {
        return checked.error();
    }
    options.baking = [&progress](float) { return progress(0.0f); };
    std::unique_ptr<engine::Simulation> run;
    const auto start = [&]() -> Result<engine::Simulation*> {
        Result<std::unique_ptr<engine::Simulation>> started = engine::Simulation::start(scene, library, options);
        if (!started) {
            return started.error();
        }
        run = std::move(*started);
        return run.get();
    };
    return exchange::exportScene(scene, library, request, start, progress);
}

} // namespace

void exportScene(QWidget* window, Workspace& workspace, const QString& name)
{
    using namespace std::chrono_literals;
    SceneExportDialog dialog(window, workspace.scene());
    const QString file = dialog.exec() == QDialog::Accepted
                             ? chooseSaveFile(window, name + "." + dialog.suffix(), dialog.windowTitle())
                             : QString();
    if (file.isEmpty()) {
        return;
    }
    Background<Result<exchange::Exported>> task([scene = workspace.scene(), library = workspace.library(),
                                                 options = workspace.simulation().options(),
                                                 request = dialog.requestFor(file)](const assets::Progress& progress) {
        return exportCopy(scene, *library, options, request, progress);
    });
    constexpr int kSteps = 1000;
    QProgressDialog bar(QObject::tr("Exporting %1…").arg(file.section('/', -1)), QObject::tr("Cancel"), 0, kSteps,
                        window);
    bar.setWindowTitle(dialog.windowTitle());
    bar.setAutoReset(false);
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &bar, [&] {
        if (task.finishesWithin(0ms)) {
            bar.accept();
        } else {
            bar.setValue(static_cast<int>(kSteps * task.share()));
        }
    });
    poll.start(20);
    if (!task.finishesWithin(150ms) && bar.exec() != QDialog::Accepted) {
        return;
    }
    poll.stop();
    bar.cancel(); // or it would show itself after a while
    const Result<exchange::Exported> done = task.take();
    if (!done) {
        showError(window, QObject::tr("The scene could not be exported."), done.error().message);
        return;
    }
    for (const std::string& warning : done->warnings) {
        workspace.report(Severity::Warning, warning);
    }
}

} // namespace tumble::editor
