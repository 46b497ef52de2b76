#include "render/passes/renderer.h"
#include "tests/support/suite.h"

#include <QGuiApplication>

int main(int argc, char** argv)
{
    tumble::render::Renderer::prepareOpenGL();
    const QGuiApplication application(argc, argv);
    return tumble::test::runTests(argc, argv);
}
