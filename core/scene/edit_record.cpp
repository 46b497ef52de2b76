#include "core/scene/edit_record.h"

#include "core/scene/records.h"

namespace tumble::scene {
namespace {

Value objectRecord(const ObjectChange& change, const std::filesystem::path& folder)
{
    Value::Record record{{"id", change.id()}};
    if (const Object* object = change.after.get()) {
        record.push_back({"parent", object->parent});
        record.push_back({"order", object->order});
        record.push_back({"fields", toRecord(objectTable(), object, object->source.get(), folder)});
    }
    return record;
}

Result<ObjectChange> readObject(const Scene& scene, const RecordReader& reader, const Value& record)
{
    const Value* id = record.find("id");
    const Value* parent = record.find("parent");
    const Value* order = record.find("order");
    const Value* fields = record.find("fields");
    if (!id || !id->text() ||
        (fields ? !parent || !parent->text() || !order || !order->number() : !scene.find(*id->text()))) {
        return Error{"an object's change is incomplete"};
    }
    if (!fields) {
        return ObjectChange{scene.find(*id->text()), nullptr};
    }
    const auto object = std::make_shared<Object>();
    object->id = *id->text();
    object->parent = *parent->text();
    object->order = *order->number();
    object->source = std::make_shared<const Value>(*fields);
    const Status read = reader.read(objectTable(), object.get(), *fields, object->id);
    return read ? Result<ObjectChange>({scene.find(object->id), object}) : read.error();
}

void addFiles(const Table& table, const void* owner, std::set<std::filesystem::path>& files)
{
    for (const Property& property : table.properties) {
        if (property.kind == Kind::File && !property.same(owner, table.defaults)) {
            files.insert(*property.get(owner).text());
        } else if (const void* part = property.kind == Kind::Group ? property.part(owner) : nullptr) {
            addFiles(*property.table, part, files);
        }
    }
}

} // namespace

Value editRecord(const Edit& edit, const std::filesystem::path& folder)
{
    Value::List objects;
    for (const ObjectChange& change : edit.objects) {
        objects.push_back(objectRecord(change, folder));
    }
    Value::Record materials;
    for (const auto& [name, before, after] : edit.materials) {
        materials.push_back({name, after ? Value(toRecord(materialTable(), &*after, nullptr, {})) : Value()});
    }
    Value::Record record;
    record.push_back({"objects", std::move(objects)});
    record.push_back({"materials", std::move(materials)});
    if (edit.world) {
        record.push_back({"world", toRecord(worldTable(), &edit.world->after, nullptr, {})});
    }
    if (edit.source && edit.source->after) {
        record.push_back({"source", *edit.source->after});
    }
    return record;
}

Result<Edit> readEdit(const Scene& scene, const Value& record, const std::filesystem::path& folder)
{
    const Value* objects = record.find("objects");
    const Value* materials = record.find("materials");
    if (!objects || !objects->list() || !materials || !materials->record()) {
        return Error{"an edit is incomplete"};
    }
    std::vector<std::string> unknownKeys; // they were warned of when the scene was first read
    const RecordReader reader(folder, &unknownKeys);
    Edit edit;
    for (const Value& object : *objects->list()) {
        Result<ObjectChange> change = readObject(scene, reader, object);
        if (!change) {
            return change.error();
        }
        edit.objects.push_back(std::move(*change));
    }
    for (const auto& [name, fields] : *materials->record()) {
        MaterialChange& change = edit.materials.emplace_back(MaterialChange{name, scene.ownMaterial(name), Material{}});
        if (fields.isNull()) {
            change.after.reset();
        } else if (const Status read = reader.read(materialTable(), &*change.after, fields, name); !read) {
            return read.error();
        }
    }
    if (const Value* world = record.find("world")) {
        edit.world = WorldChange{scene.world(), {}};
        if (const Status read = reader.read(worldTable(), &edit.world->after, *world, "world"); !read) {
            return read.error();
        }
    }
    if (const Value* source = record.find("source"); source && source->record()) {
        edit.source = SourceChange{scene.source(), std::make_shared<const Value>(*source)};
    }
    return edit;
}

std::set<std::filesystem::path> filesNamedBy(const Edit& edit)
{
    std::set<std::filesystem::path> files;
    for (const ObjectChange& change : edit.objects) {
        if (change.after) {
            addFiles(objectTable(), change.after.get(), files);
        }
    }
    return files;
}

} // namespace tumble::scene
