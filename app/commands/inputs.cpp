#include "app/commands/inputs.h"

#include "core/engine/scene_check.h"
#include "core/scene/property_path.h"
#include "core/scene/scene_file.h"

#include <charconv>

namespace tumble::app {
namespace {

template <class Number>
std::optional<Number> parseNumber(std::string_view text, Number least, Number most)
{
    Number number{};
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool whole = problem == std::errc() && end == text.data() + text.size();
    return whole && number >= least && number <= most ? std::optional(number) : std::nullopt;
}

} // namespace

std::optional<double> parseSeconds(const std::string& text)
{
    return parseNumber(text, 0.0, 1e9);
}

std::optional<TimedEdit> parseTimedEdit(const std::string& text)
{
    const std::size_t colon = text.find(':');
    const std::optional<double> seconds = parseSeconds(text.substr(0, colon));
    if (!seconds || text.find('=', colon) == std::string::npos) {
        return std::nullopt;
    }
    return TimedEdit{*seconds, text.substr(colon + 1)};
}

std::optional<glm::ivec2> parseSize(const std::string& text)
{
    const std::size_t cross = text.find_first_of("xX");
    const std::optional<int> width = parseNumber(text.substr(0, cross), 1, kMaxPictureSide);
    const std::optional<int> height = parseNumber(text.substr(cross + 1), 1, kMaxPictureSide);
    return cross != std::string::npos && width && height ? std::optional(glm::ivec2(*width, *height)) : std::nullopt;
}

Result<scene::Document> openScene(const SceneOptions& options, Console& console)
{
    Result<scene::LoadedScene> loaded = scene::loadScene(options.file);
    if (!loaded) {
        return loaded.error();
    }
    console.warn(loaded->warnings);
    for (const std::string& assignment : options.sets) {
        const Result<scene::Edit> edit = scene::editFromAssignment(loaded->document.scene(), assignment);
        if (const Result<scene::ChangeSet> applied = edit ? loaded->document.apply(*edit) : edit.error(); !applied) {
            return applied.error().at("--set").at(options.file);
        }
    }
    return std::move(loaded->document);
}

Result<scene::Document> openCheckedScene(const SceneOptions& options, engine::ShapeLibrary& library, Console& console)
{
    Result<scene::Document> document = openScene(options, console);
    if (!document) {
        return document;
    }
    const Result<engine::Warnings> warnings = engine::checkScene(document->scene(), library);
    if (!warnings) {
        return warnings.error().at(options.file);
    }
    console.warn(*warnings, options.file + ": ");
    return document;
}

scene::Shape meshShapeOf(const ModelOptions& options)
{
    static const std::map<std::string, scene::MeshUnit> kUnits{{"", scene::MeshUnit::Auto},
                                                               {"m", scene::MeshUnit::Metre},
                                                               {"cm", scene::MeshUnit::Centimetre},
                                                               {"mm", scene::MeshUnit::Millimetre},
                                                               {"in", scene::MeshUnit::Inch}};
    return {.type = scene::ShapeType::Mesh,
            .file = (std::filesystem::current_path() / options.file).lexically_normal(),
            .unit = kUnits.at(options.unit),
            .up = options.up == "z" ? scene::UpAxis::Z : scene::UpAxis::Y};
}

Result<assets::ModelPtr> openModel(const ModelOptions& options, engine::ShapeLibrary& library, Console& console)
{
    const assets::ModelSource source = engine::modelSourceOf(meshShapeOf(options));
    Result<assets::ModelPtr> model = library.assets().model(source);
    if (model) {
        console.warn((*model)->health.warnings(), options.file + ": ");
        if (const std::string doubt = assets::unitDoubt(source, **model); !doubt.empty()) {
            console.warn(options.file + ": " + doubt);
        }
    }
    return model;
}

Status checkOutput(const std::filesystem::path& output, const std::filesystem::path& input)
{
    std::error_code ignored;
    if (output.has_parent_path() && !is_directory(output.parent_path(), ignored)) {
        return Error{"cannot be written: there is no such folder"}.at(output.string());
    }
    if (equivalent(output, input, ignored)) {
        return Error{"cannot be written: it is the input"}.at(output.string());
    }
    return Done{};
}

} // namespace tumble::app
