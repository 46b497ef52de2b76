#include "app/display.h"

#include "core/base/platform.h"
#include "render/passes/renderer.h"

#include <QGuiApplication>

#include <cstdio>

namespace tumble::app {

Status connectToDisplay(const std::function<void()>& makeApplication)
{
    // Qt tries the platforms of a list in turn, and the minimal one always starts.
    QByteArray platforms = qgetenv("QT_QPA_PLATFORM");
    if (platforms.isEmpty()) {
        platforms = QByteArrayView(windowSystems()).toByteArray();
    }
    qputenv("QT_QPA_PLATFORM", platforms + ";minimal");

    render::Renderer::prepareOpenGL();
    const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
            if (type == QtFatalMsg) {
                std::fprintf(stderr, "error: %s\n", qPrintable(text));
            }
        });
    makeApplication();
    qInstallMessageHandler(usual);

    if (QGuiApplication::platformName() != QLatin1String("minimal")) {
        return Done{};
    }
    return Error{missingDisplayCause()};
}

} // namespace tumble::app
