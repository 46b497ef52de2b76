#include "editor/panels/property_rows.h"

namespace tumble::editor {
namespace {

using scene::Kind;
using scene::Property;
using scene::Table;

void addRows(std::vector<PropertyRow>& rows, const Table& table, const void* owner, const std::string& path,
             bool linear)
{
    for (const Property& property : table.properties) {
        if (!table.applies(property, owner)) {
            continue;
        }
        PropertyRow row{path + '.' + std::string(property.key), &property, std::string(property.key)};
        if (property.kind != Kind::Group) {
            row.unit = linear && !property.linearUnit.empty() ? property.linearUnit : property.unit;
            row.value = property.get(owner);
            rows.push_back(std::move(row));
            continue;
        }
        const void* part = property.part(owner);
        row.value = property.optional && part;
        row.missing = !part;
        // Components that an object lacks are offered in a menu instead.
        if (part || &table != &scene::objectTable()) {
            rows.push_back(row);
        }
        if (part) {
            addRows(rows, *property.table, part, row.path, linear);
        }
    }
}

} // namespace

std::vector<PropertyRow> objectRows(const scene::Scene& scene, const std::string& id)
{
    const scene::ObjectPtr object = scene.find(id);
    scene::Object shown = *object;
    const bool ownsMaterial = object->material || !object->materialName.empty();
    if (object->shape || ownsMaterial) {
        shown.material = scene.materialOf(id);
    }
    if (object->shape) {
        shown.look = object->look.value_or(scene::Look{});
    }
    std::vector<PropertyRow> rows;
    addRows(rows, scene::objectTable(), &shown, id, object->joint && object->joint->isLinear());
    for (PropertyRow& row : rows) {
        if (row.title == "material" || row.title == "look") {
            row.value = row.title == "look" ? object->look.has_value() : ownsMaterial;
        }
    }
    return rows;
}

std::vector<PropertyRow> worldRows(const scene::Scene& scene)
{
    std::vector<PropertyRow> rows;
    addRows(rows, scene::worldTable(), &scene.world(), "world", false);
    for (const auto& [name, material] : scene.materials()) {
        const std::string path = "world.materials." + name;
        rows.push_back({.path = path, .property = scene::objectTable().find("material"), .title = name, .value = true});
        addRows(rows, scene::materialTable(), &material, path, false);
    }
    return rows;
}

} // namespace tumble::editor
