#pragma once

#include "core/base/math.h"

#include <QTest>

#include <memory>

namespace tumble::test {

using TestFactory = std::unique_ptr<QObject> (*)();

bool registerTest(TestFactory factory);

/// Runs every registered class, or only the one that the first argument names. Other arguments go to Qt Test.
int runTests(int argc, char** argv);

/// Empty when the values agree within the tolerance; otherwise says how they differ. NaN agrees with nothing.
QByteArray difference(double actual, double expected, double tolerance);
QByteArray difference(Vec3 actual, Vec3 expected, double tolerance);

} // namespace tumble::test

/// Adds a Qt Test class to its executable.
#define TUMBLE_TEST(Class)                                                                                             \
    static const bool k##Class##Registered =                                                                           \
        tumble::test::registerTest([]() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

/// Fails unless two numbers, or two vectors, are within an absolute tolerance.
#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        const QByteArray mismatch = tumble::test::difference(actual, expected, tolerance);                             \
        QVERIFY2(mismatch.isEmpty(), (#actual " " + mismatch).constData());                                            \
    } while (false)
