#include "core/base/file.h"
#include "core/scene/records.h"
#include "core/scene/scene_file.h"
#include "core/scene/spelling.h"

#include <algorithm>

namespace tumble::scene {
namespace {

constexpr std::size_t kLineWidth = 120;

std::string memberText(const Value::Member& member)
{
    return Value(member.key).toJson() + ": " + member.value.toJson();
}

/// The lines between brackets, each on its own; the brackets stand at the indent.
std::string block(char open, const std::vector<std::string>& lines, char close, const std::string& indent)
{
    std::string text(1, open);
    for (const std::string& line : lines) {
        text.append(&line == lines.data() ? "\n  " : ",\n  ").append(indent).append(line);
    }
    return text + (lines.empty() ? "" : '\n' + indent) + close;
}

std::string objectsText(const Scene& scene, const std::vector<ObjectPtr>& objects, const std::filesystem::path& folder,
                        const std::string& indent)
{
    const std::string inner = indent + "   ";
    std::vector<std::string> entries;
    for (const ObjectPtr& object : objects) {
        Value::Record record = toRecord(objectTable(), object.get(), object->source.get(), folder);
        // A copy shares its original's source, and so has that one's id here.
        if (const auto id = std::ranges::find_if(record, [](const auto& member) { return sameWord(member.key, "id"); });
            id != record.end()) {
            id->value = object->id;
        } else {
            record.insert(record.begin(), {"id", object->id});
        }
        std::string text = "{";
        std::size_t column = inner.size();
        for (const Value::Member& member : record) {
            const std::string piece = memberText(member);
            if (&member != record.data()) {
                const bool fits = column + piece.size() + 2 <= kLineWidth;
                text += fits ? ", " : ",\n" + inner;
                column = fits ? column + 2 : inner.size();
            }
            text += piece;
            column += piece.size();
        }
        if (const std::vector<ObjectPtr> children = scene.children(object->id); !children.empty()) {
            text.append(",\n")
                .append(inner)
                .append("\"children\": ")
                .append(objectsText(scene, children, folder, inner));
        }
        entries.push_back(text + '}');
    }
    return block('[', entries, ']', indent);
}

std::string materialsText(const Scene& scene, const Value* source)
{
    std::vector<std::string> entries;
    for (const auto& [name, material] : scene.materials()) {
        const Value* own = source ? source->find(name) : nullptr;
        entries.push_back(memberText({name, toRecord(materialTable(), &material, own, {})}));
    }
    return block('{', entries, '}', "  ");
}

/// With no folder, paths stay absolute.
std::string wholeText(const Scene& scene, const std::filesystem::path& folder)
{
    const Value blank = Value::Record();
    const Value& source = scene.source() ? *scene.source() : blank;
    std::vector<std::string> entries{memberText({"format", std::string(kFormatName)}),
                                     memberText({"version", kFormatVersion})};
    if (Value::Record world = toRecord(worldTable(), &scene.world(), source.find("world"), {}); !world.empty()) {
        entries.push_back(memberText({"world", std::move(world)}));
    }
    if (!scene.materials().empty()) {
        entries.push_back("\"materials\": " + materialsText(scene, source.find("materials")));
    }
    for (const Value::Member& member : *source.record()) {
        const auto isKey = [&](std::string_view key) { return sameWord(key, member.key); };
        if (std::none_of(kSceneKeys.begin(), kSceneKeys.end(), isKey)) {
            entries.push_back(memberText(member));
        }
    }
    entries.push_back("\"objects\": " + objectsText(scene, scene.children({}), folder, "  "));
    return block('{', entries, '}', "") + '\n';
}

} // namespace

std::string sceneText(const Scene& scene, const std::filesystem::path& folder)
{
    return wholeText(scene, realFolder(folder));
}

std::string sceneText(const Scene& scene)
{
    return wholeText(scene, {});
}

Status saveScene(const Scene& scene, const std::filesystem::path& file)
{
    return writeFileAtomically(file, sceneText(scene, file.parent_path()));
}

} // namespace tumble::scene
