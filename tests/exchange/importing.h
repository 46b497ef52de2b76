#pragma once

#include "core/exchange/model_import.h"
#include "tests/engine/run.h"

#include <algorithm>

namespace tumble::test {

inline Result<exchange::Imported> importFile(const std::filesystem::path& file, bool dynamic = false)
{
    engine::ShapeLibrary library;
    return exchange::importModel({{.type = scene::ShapeType::Mesh, .file = file}, dynamic}, library);
}

inline scene::Document documentOf(const exchange::Imported& imported)
{
    scene::Document document = must(scene::documentOf(imported.part));
    must(document.apply(scene::changeWorld(document.scene(), imported.appliedTo({}))));
    return document;
}

/// Whether one warning has both texts.
inline bool warns(const std::vector<std::string>& warnings, const std::string& what, const std::string& id)
{
    return std::ranges::any_of(warnings, [&](const std::string& warning) {
        return warning.find(what) != std::string::npos && warning.find(id) != std::string::npos;
    });
}

/// JSON is easier to read in C++ with apostrophes for quotes.
inline std::string json(std::string text)
{
    std::ranges::replace(text, '\'', '"');
    return text;
}

} // namespace tumble::test
