#pragma once

#include "core/scene/scene_file.h"
#include "tests/support/suite.h"

namespace tumble::scene {

inline std::string sceneWith(const std::string& objects, const std::string& more = "")
{
    return R"({"format": "tumble-scene", "version": 1, )" + more + R"("objects": [)" + objects + "]}";
}

inline Document documentWith(const std::string& objects, const std::string& more = "")
{
    Result<LoadedScene> loaded = parseScene(sceneWith(objects, more), "/scenes");
    if (!loaded) {
        qFatal("%s", loaded.error().message.c_str());
    }
    return std::move(loaded->document);
}

inline QString textOf(const Document& document)
{
    return QString::fromStdString(sceneText(document.scene(), "/scenes"));
}

template <class T>
QString errorOf(const Result<T>& result)
{
    return result ? QString() : QString::fromStdString(result.error().message);
}

} // namespace tumble::scene

#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(text))
