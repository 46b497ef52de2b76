#include "tests/support/suite.h"

#include <vector>

namespace tumble::test {
namespace {

std::vector<TestFactory>& factories()
{
    static std::vector<TestFactory> registered;
    return registered;
}

QByteArray text(Vec3 v)
{
    return "(" + QByteArray::number(v.x) + ", " + QByteArray::number(v.y) + ", " + QByteArray::number(v.z) + ")";
}

} // namespace

bool registerTest(TestFactory factory)
{
    factories().push_back(factory);
    return true;
}

int runTests(int argc, char** argv)
{
    QStringList arguments;
    for (int i = 0; i < argc; ++i) {
        arguments << QString::fromLocal8Bit(argv[i]);
    }
    const QString only = arguments.size() > 1 && !arguments[1].startsWith('-') ? arguments.takeAt(1) : QString();
    // Once Mesa has loaded, Qt's handler of a crash can be called again and again, and the test would never end.
    arguments << "-nocrashhandler";
    int classes = 0;
    int failures = 0;
    for (const TestFactory factory : factories()) {
        const std::unique_ptr<QObject> test = factory();
        if (only.isEmpty() || QString(test->metaObject()->className()).section("::", -1) == only) {
            ++classes;
            failures += QTest::qExec(test.get(), arguments);
        }
    }
    if (classes == 0) {
        qCritical("no test class matches '%s'", qPrintable(only));
    }
    return classes > 0 && failures == 0 ? 0 : 1;
}

QByteArray difference(double actual, double expected, double tolerance)
{
    if (std::abs(actual - expected) <= tolerance) {
        return {};
    }
    return "is " + QByteArray::number(actual, 'g', 8) + ", expected " + QByteArray::number(expected, 'g', 8) +
           " within " + QByteArray::number(tolerance);
}

QByteArray difference(Vec3 actual, Vec3 expected, double tolerance)
{
    if (glm::distance(actual, expected) <= tolerance) {
        return {};
    }
    return "is " + text(actual) + ", expected " + text(expected) + " within " + QByteArray::number(tolerance);
}

} // namespace tumble::test
