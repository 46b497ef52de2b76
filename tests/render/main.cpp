#include "tests/render/studio.h"

#include <QGuiApplication>

int main(int argc, char** argv)
{
    tumble::render::Renderer::prepareOpenGL();
    const QGuiApplication application(argc, argv);
    const int status = tumble::test::runTests(argc, argv);
    tumble::test::Studio::close();
    return status;
}
