#include "core/scene/records.h"

#include "core/scene/spelling.h"

#include <algorithm>

namespace tumble::scene {
namespace {

bool isMaterial(const Property& property)
{
    return property.table == &materialTable();
}

void reset(const Table& table, const Property& property, void* owner)
{
    if (property.kind == Kind::Group) {
        property.resetPart(owner);
    } else {
        property.set(owner, table.defaultOf(property));
    }
}

/// Null when the property is to be left out.
Value savedValue(const Table& table, const Property& property, const void* owner, const Value* source,
                 const std::filesystem::path& folder)
{
    if (isMaterial(property) && !static_cast<const Object*>(owner)->materialName.empty()) {
        return static_cast<const Object*>(owner)->materialName;
    }
    if (property.kind == Kind::Group) {
        const void* part = property.part(owner);
        Value::Record record = part ? toRecord(*property.table, part, source, folder) : Value::Record();
        return part && (property.optional || !record.empty()) ? Value(std::move(record)) : Value();
    }
    if (!property.alwaysSaved && property.same(owner, table.defaults)) {
        return {};
    }
    Value value = property.get(owner);
    if (property.kind == Kind::File) {
        return std::filesystem::path(*value.text()).lexically_proximate(folder).generic_string();
    }
    return value;
}

} // namespace

RecordReader::RecordReader(std::filesystem::path folder, std::vector<std::string>* warnings)
    : folder_(std::move(folder)), warnings_(warnings)
{
}

Status RecordReader::read(const Table& table, void* owner, const Value& record, const std::string& path,
                          std::span<const std::string_view> others) const
{
    if (!record.record()) {
        return Error{"must be a record in braces"}.at(path);
    }
    std::vector<const Property*> given;
    Status status = Done{};
    for (const auto& [key, value] : *record.record()) {
        const std::string place = path.empty() ? key : std::string(path).append(".").append(key);
        const Property* property = table.find(key);
        const auto isKey = [&name = key](std::string_view other) { return sameWord(other, name); };
        const bool isOther = std::any_of(others.begin(), others.end(), isKey);
        if ((property || isOther) && record.find(key) != &value) {
            status = Error{"is given twice"}.at(place);
        } else if (property) {
            status = set(table, *property, owner, value, place);
            given.push_back(property);
        } else if (!isOther) {
            std::vector<std::string_view> keys = table.keys();
            keys.insert(keys.end(), others.begin(), others.end());
            status =
                doubt(place, (warnings_ ? "unknown key, kept but not used" : "unknown key") + suggestion(key, keys));
        }
        if (!status) {
            return status;
        }
    }
    for (const Property* property : given) {
        if (status && !table.applies(*property, owner)) {
            status = doubt(path + '.' + std::string(property->key), onlyFor(*property));
        }
    }
    return status;
}

Status RecordReader::set(const Table& table, const Property& property, void* owner, const Value& value,
                         const std::string& path) const
{
    if (isMaterial(property)) {
        Object& object = *static_cast<Object*>(owner);
        object.materialName = value.text() ? *value.text() : "";
        if (value.text()) {
            object.material.reset();
            return Done{};
        }
    }
    if (value.isNull()) {
        reset(table, property, owner);
        return Done{};
    }
    Result<Value> checked = property.normalized(value);
    if (!checked) {
        return checked.error().at(path);
    }
    if (property.kind == Kind::Group) {
        return read(*property.table, property.makePart(owner), value, path);
    }
    if (property.kind == Kind::File && !value.text()->empty()) {
        std::string file = *value.text();
        std::replace(file.begin(), file.end(), '\\', '/');
        *checked = (folder_ / file).lexically_normal().string();
    }
    property.set(owner, *checked);
    return Done{};
}

Status RecordReader::doubt(const std::string& path, const std::string& cause) const
{
    Error error = Error{cause}.at(path);
    if (!warnings_) {
        return error;
    }
    warnings_->push_back(std::move(error.message));
    return Done{};
}

Value::Record toRecord(const Table& table, const void* owner, const Value* source, const std::filesystem::path& folder)
{
    Value::Record record;
    const auto add = [&](const Property& property, const Value* partSource) {
        if (Value value = savedValue(table, property, owner, partSource, folder); !value.isNull()) {
            record.push_back({std::string(property.key), std::move(value)});
        }
    };
    if (source && source->record()) {
        for (const Value::Member& member : *source->record()) {
            if (const Property* property = table.find(member.key)) {
                add(*property, &member.value);
            } else {
                record.push_back(member);
            }
        }
    }
    for (const Property& property : table.properties) {
        if (!source || !source->find(property.key)) {
            add(property, nullptr);
        }
    }
    return record;
}

void resetIdleFields(const Table& table, void* owner)
{
    for (const Property& property : table.properties) {
        if (!table.applies(property, owner)) {
            reset(table, property, owner);
        } else if (property.kind == Kind::Group && property.part(owner)) {
            resetIdleFields(*property.table, property.makePart(owner));
        }
    }
}

std::string onlyFor(const Property& property)
{
    return "has a meaning only for the type " + alternatives(property.types);
}

std::filesystem::path realFolder(const std::filesystem::path& folder)
{
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::absolute(folder.empty() ? "." : folder, error);
    const std::filesystem::path real = std::filesystem::weakly_canonical(whole, error);
    return error ? whole : real;
}

} // namespace tumble::scene
