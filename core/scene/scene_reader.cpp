#include "core/base/file.h"
#include "core/scene/json.h"
#include "core/scene/records.h"
#include "core/scene/scene_file.h"
#include "core/scene/scene_limits.h"
#include "core/scene/spelling.h"

#include <array>

namespace tumble::scene {
namespace {

constexpr std::array<std::string_view, 2> kObjectKeys{"id", "children"};

/// A copy of the record without its list of objects.
std::shared_ptr<const Value> sourceOf(const Value& record, std::string_view objectsKey)
{
    Value::Record kept;
    for (const Value::Member& member : *record.record()) {
        if (!sameWord(member.key, objectsKey)) {
            kept.push_back(member);
        }
    }
    return std::make_shared<const Value>(std::move(kept));
}

Status checkHeader(const Value& top)
{
    const Value* format = top.find("format");
    if (!format || !format->text() || !sameWord(*format->text(), kFormatName)) {
        return Error{"this is not a Tumble scene: it needs \"format\": " + inQuotes(kFormatName)};
    }
    if (const Value* version = top.find("version"); version && *version != Value(kFormatVersion)) {
        return Error{"is " + version->toJson() + ", but this Tumble reads version " + std::to_string(kFormatVersion)}
            .at("version");
    }
    return Done{};
}

Status readMaterials(const RecordReader& reader, const Value& materials, Edit& edit)
{
    if (!materials.record()) {
        return Error{"must be a record of materials by name"}.at("materials");
    }
    std::set<std::string> names;
    for (const auto& [name, record] : *materials.record()) {
        if (!names.insert(name).second) {
            return Error{"is given twice"}.at("materials." + name);
        }
        Material material;
        if (Status status = reader.read(materialTable(), &material, record, "materials." + name); !status) {
            return status;
        }
        edit.materials.push_back({name, std::nullopt, material});
    }
    return Done{};
}

Status readObjects(const RecordReader& reader, const Value& list, const std::string& parent, Edit& edit)
{
    const std::string path = parent.empty() ? "objects" : parent + ".children";
    if (!list.list()) {
        return Error{"must be a list of objects"}.at(path);
    }
    std::size_t order = 0;
    for (const Value& record : *list.list()) {
        const Value* id = record.find("id");
        if (!id || !id->text() || id->text()->empty()) {
            return Error{"object " + std::to_string(order + 1) + " needs an \"id\" in quotes"}.at(path);
        }
        if (edit.objects.size() >= kMaxObjects) {
            return Error{"there are more than the limit of " + std::to_string(kMaxObjects)}.at("objects");
        }
        const auto object = std::make_shared<Object>();
        object->id = *id->text();
        object->parent = parent;
        object->order = static_cast<double>(order++);
        object->source = sourceOf(record, "children");
        edit.objects.push_back({nullptr, object});
        Status status = reader.read(objectTable(), object.get(), record, object->id, kObjectKeys);
        if (const Value* children = record.find("children"); status && children) {
            status = readObjects(reader, *children, object->id, edit);
        }
        if (!status) {
            return status;
        }
    }
    return Done{};
}

Result<Edit> readContents(const RecordReader& reader, const Value& top)
{
    Edit edit{.world = WorldChange{}};
    Status status = reader.read(Table{}, nullptr, top, "", kSceneKeys);
    if (const Value* world = top.find("world"); status && world) {
        status = reader.read(worldTable(), &edit.world->after, *world, "world");
    }
    if (const Value* materials = top.find("materials"); status && materials) {
        status = readMaterials(reader, *materials, edit);
    }
    if (const Value* objects = top.find("objects"); status && objects) {
        status = readObjects(reader, *objects, "", edit);
    }
    return status ? Result<Edit>(std::move(edit)) : status.error();
}

} // namespace

Result<LoadedScene> parseScene(std::string_view bytes, const std::filesystem::path& folder)
{
    const Result<Value> top = parseJson(bytes);
    if (!top) {
        return top.error();
    }
    if (const Status header = checkHeader(*top); !header) {
        return header.error();
    }
    LoadedScene loaded{Document(realFolder(folder), sourceOf(*top, "objects"))};
    const Result<Edit> edit = readContents(RecordReader(loaded.document.scene().folder(), &loaded.warnings), *top);
    if (!edit) {
        return edit.error();
    }
    if (const Result<ChangeSet> applied = loaded.document.apply(*edit); !applied) {
        return applied.error();
    }
    return loaded;
}

Result<LoadedScene> loadScene(const std::filesystem::path& file)
{
    const Result<std::string> bytes = readFile(file, kMaxFileBytes);
    if (!bytes) {
        return bytes.error();
    }
    if (bytes->starts_with("TUMBLREC")) {
        return Error{"it is a recording, not a scene. Use Open Recording in the editor, or `tumble replay`"}.at(
            file.string());
    }
    Result<LoadedScene> loaded = parseScene(*bytes, file.parent_path());
    if (!loaded) {
        return loaded.error().at(file.string());
    }
    for (std::string& warning : loaded->warnings) {
        warning.insert(0, file.string() + ": ");
    }
    return loaded;
}

} // namespace tumble::scene
