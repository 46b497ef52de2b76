#include "editor/panels/theme.h"
#include "render/passes/renderer.h"
#include "tests/support/suite.h"

#include <QApplication>

int main(int argc, char** argv)
{
    tumble::render::Renderer::prepareOpenGL();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    tumble::editor::applyTheme();
    return tumble::test::runTests(argc, argv);
}
