#include "app/run_editor.h"

#include "app/commands/console.h"
#include "app/display.h"
#include "app/main_window.h"
#include "app/user_cache.h"
#include "editor/document/text.h"
#include "editor/panels/theme.h"
#include "render/compute/gpu_solver_factory.h"

#include <QApplication>
#include <QStandardPaths>
#include <QTimer>

namespace tumble::app {

int runEditor(int& argc, char** argv, const std::filesystem::path& scene)
{
    std::optional<QApplication> application;
    if (const Status display = connectToDisplay([&] { application.emplace(argc, argv); }); !display) {
        return static_cast<int>(Console().fail(display.error(), Exit::NoGpu));
    }
    editor::applyTheme();

    // Without a GPU, the reason is kept for the moment when a fluid asks for one.
    const Result<fluid::SolverFactory> gpu = render::gpuSolverFactory(render::ComputeApi::OpenGL);
    editor::Workspace workspace({.gpuSolver = [gpu] { return gpu ? (*gpu)() : gpu.error(); }});
    useUserCache(*workspace.library());
    MainWindow window(workspace, render::Renderer::create(),
                      QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/tumble");
    window.show();
    QTimer::singleShot(0, &window, [&] { window.start(editor::toQt(scene.string())); });
    return QApplication::exec();
}

} // namespace tumble::app
