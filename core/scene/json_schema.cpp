#include "core/scene/json_schema.h"

#include "core/scene/json.h"
#include "core/scene/property.h"
#include "core/scene/scene_file.h"

#include <map>

namespace tumble::scene {
namespace {

using Record = Value::Record;

Record parsed(std::string_view json)
{
    return *parseJson(json)->record();
}

Record numberWithin(const Range& range, const char* type = "number")
{
    Record schema{{"type", type}};
    if (range.low > Range{}.low) {
        schema.push_back({"minimum", range.low});
    }
    if (range.high < Range{}.high) {
        schema.push_back({"maximum", range.high});
    }
    if (range.excludesZero) {
        schema.push_back({"not", Record{{"const", 0}}});
    }
    return schema;
}

Record listOf(const Record& item)
{
    return {{"type", "array"}, {"items", item}};
}

Record listOf(const Record& item, int least, int most)
{
    return {{"type", "array"}, {"items", item}, {"minItems", least}, {"maxItems", most}};
}

Record schemaOf(const Property& property)
{
    const Record number = numberWithin(property.range);
    const Record whole = numberWithin(property.range, "integer");
    switch (property.kind) {
    case Kind::Flag: return {{"type", "boolean"}};
    case Kind::Integer: return numberWithin(property.range, "integer");
    case Kind::Number: return numberWithin(property.range);
    case Kind::Choice: {
        Value::List choices;
        for (const std::string_view choice : property.choices) {
            choices.emplace_back(std::string(choice));
        }
        return {{"enum", choices}};
    }
    case Kind::Text:
    case Kind::Id:
    case Kind::File:
    case Kind::Anchor: return {{"type", "string"}};
    case Kind::Vector:
    case Kind::Color: return listOf(number, 3, 3);
    case Kind::Rotation: return listOf(number, 3, 4);
    case Kind::Interval:
    case Kind::Extent: return listOf(number, 2, 2);
    case Kind::Counts: return listOf(whole, 2, 2);
    case Kind::AxisFlags: return listOf({{"type", "boolean"}}, 3, 3);
    case Kind::Layers: return listOf(numberWithin({1, 32}, "integer"));
    case Kind::Points: return listOf(listOf(number, 3, 3));
    case Kind::Pins: return listOf(listOf(parsed(R"({"type": ["integer", "string"]})"), 2, 3));
    case Kind::Names: return listOf({{"type", "string"}});
    case Kind::Curves: {
        Record curve = listOf(listOf(parsed(R"({"type": ["number", "string"]})"), 2, 3));
        curve.front().value = Value::List{"array", "string"};
        return {{"type", "object"}, {"additionalProperties", curve}};
    }
    case Kind::Group: break;
    }
    return {};
}

Record referenceTo(const std::string& name)
{
    return {{"$ref", "#/definitions/" + name}};
}

/// Collects the fields of each table, under the name of the path that first leads to it.
class Definitions {
public:
    std::vector<std::pair<std::string, Record>> all;

    Record define(const Table& table, const std::string& name, Record fields = {})
    {
        if (const auto [known, isNew] = names_.try_emplace(&table, name); !isNew) {
            return referenceTo(known->second);
        }
        for (const Property& property : table.properties) {
            fields.push_back({std::string(property.key), field(table, property, name)});
        }
        all.emplace_back(name, std::move(fields));
        return referenceTo(name);
    }

private:
    Record field(const Table& table, const Property& property, const std::string& owner)
    {
        Record schema = schemaOf(property);
        if (property.table) {
            const std::string prefix = owner == "object" ? "" : owner + '.';
            Value::List forms{define(*property.table, prefix + std::string(property.key))};
            if (property.table == &materialTable()) {
                forms.emplace_back(Record{{"type", "string"}});
            }
            schema.push_back({"anyOf", forms});
        } else if (const Value usual = table.defaultOf(property); !usual.isNull() && property.kind != Kind::Layers) {
            schema.push_back({"default", usual});
        }
        const std::string unit = property.unit.empty() ? "" : " In " + std::string(property.unit);
        const std::string other = property.linearUnit.empty() ? "" : " or " + std::string(property.linearUnit);
        schema.push_back({"description", std::string(property.help) + unit + other + (unit.empty() ? "" : ".")});
        return schema;
    }

    std::map<const Table*, std::string> names_;
};

/// A line for each, so that a change to a table is a small change to the file.
std::string linesOf(const Record& fields)
{
    std::string text = R"("type": "object", "additionalProperties": false, "properties": {)";
    for (const auto& [key, schema] : fields) {
        text.append(&key == &fields.front().key ? "\n" : ",\n").append("      \"" + key + "\": " + schema.toJson());
    }
    return text + '}';
}

} // namespace

std::string jsonSchema()
{
    Definitions definitions;
    const Record objects = listOf(referenceTo("object"));
    const Record top{{"format", Record{{"const", std::string(kFormatName)}}},
                     {"version", Record{{"const", kFormatVersion}}},
                     {"world", definitions.define(worldTable(), "world")},
                     {"materials", Record{{"type", "object"},
                                          {"additionalProperties", definitions.define(materialTable(), "material")}}},
                     {"objects", objects}};
    const Record id = parsed(R"({"type": "string", "pattern": "^[^.]+$", "not": {"const": "world"}})");
    definitions.define(objectTable(), "object", {{"id", id}, {"children", objects}});

    std::string text = R"({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "Tumble scene",
  "required": ["format"], )";
    text += linesOf(top) + ",\n  \"definitions\": {";
    for (const auto& [name, fields] : definitions.all) {
        text.append(&name == &definitions.all.front().first ? "\n" : ",\n").append("    \"" + name + "\": {");
        text.append(name == "object" ? R"("required": ["id"], )" : "").append(linesOf(fields)).append("}");
    }
    return text + "\n  }\n}\n";
}

} // namespace tumble::scene
