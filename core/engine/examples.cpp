#include "core/engine/examples.h"

#include "core/base/file.h"

#include <array>

namespace tumble::engine {
namespace {

struct ModelFile {
    std::string_view name;
    std::string_view text;
};

constexpr std::array kModels{
#include "model_rows.inc"
};

Status unpack(const ModelFile& model, const std::filesystem::path& folder)
{
    const std::filesystem::path file = folder / model.name;
    if (const Result<std::string> found = readFile(file, model.text.size()); found && *found == model.text) {
        return Done{};
    }
    std::error_code ignored; // the write says what is wrong
    std::filesystem::create_directories(folder, ignored);
    return writeFileAtomically(file, model.text);
}

} // namespace

std::span<const Example> examples()
{
    static const std::array kExamples{
#include "example_rows.inc"
    };
    return kExamples;
}

Result<scene::LoadedScene> loadExample(const Example& example, const std::filesystem::path& folder)
{
    for (const ModelFile& model : kModels) {
        if (example.text.find("models/" + std::string(model.name)) == std::string_view::npos) {
            continue;
        }
        if (const Status written = unpack(model, folder / "models"); !written) {
            return written.error();
        }
    }
    return scene::parseScene(example.text, folder);
}

} // namespace tumble::engine
