#include "core/scene/property.h"
#include "core/scene/spelling.h"

namespace tumble::scene {
namespace {

std::string valuesText(const Property& property)
{
    const std::string range = property.range.describe();
    const std::string bounds = range.empty() ? "" : ", " + range;
    switch (property.kind) {
    case Kind::Flag: return "true or false";
    case Kind::Integer: return "whole number" + bounds;
    case Kind::Number: return "number" + bounds;
    case Kind::Choice: return alternatives(property.choices);
    case Kind::Text: return "text";
    case Kind::Id: return "id";
    case Kind::File: return "path";
    case Kind::Vector: return "`[x, y, z]`" + bounds;
    case Kind::Color: return "`[r, g, b]`" + bounds;
    case Kind::Rotation: return "`[x, y, z]` or `[x, y, z, w]`";
    case Kind::Interval: return "`[low, high]`";
    case Kind::AxisFlags: return "three of true or false";
    case Kind::Layers: return "list of layer numbers";
    case Kind::Points: return "list of `[x, y, z]`";
    case Kind::Extent: return "`[x, z]`" + bounds;
    case Kind::Counts: return "`[nx, nz]`" + bounds;
    case Kind::Pins: return "list of `[ix, iz]` or `[ix, iz, id]`";
    case Kind::Anchor: return "id or `world`";
    case Kind::Names: return "list of texts";
    case Kind::Curves: return "record of formulas or keys";
    case Kind::Group: break;
    }
    return "";
}

std::string defaultText(const Table& table, const Property& property)
{
    const Value value = table.defaultOf(property);
    if (!property.whenAbsent.empty()) {
        return std::string(property.whenAbsent);
    }
    if (property.kind == Kind::Layers && value.list()->size() > 1) {
        return "all";
    }
    const bool empty = value == Value("") || value == Value(Value::List()) || value == Value(Value::Record());
    return empty ? "none" : '`' + value.toJson() + '`';
}

std::string helpText(const Property& property)
{
    return std::string(property.help) + (property.types.empty() ? "" : " For " + alternatives(property.types) + ".");
}

void addSection(std::string& page, const Table& table, const std::string& title, const std::string& prefix,
                const std::string& introduction)
{
    page += "\n### " + title + "\n\n" + introduction + "\n\n| field | values | unit | default | meaning |\n";
    page += "|---|---|---|---|---|\n";
    for (const Property& property : table.properties) {
        if (property.kind != Kind::Group) {
            std::string unit(property.unit);
            unit += property.linearUnit.empty() ? "" : " or " + std::string(property.linearUnit);
            page.append("| `").append(property.key).append("` | ").append(valuesText(property)).append(" | ");
            page.append(unit).append(" | ").append(defaultText(table, property)).append(" | ");
            page.append(helpText(property)).append(" |\n");
        }
    }
    for (const Property& property : table.properties) {
        if (property.kind == Kind::Group) {
            const std::string path = prefix + std::string(property.key);
            addSection(page, *property.table, '`' + path + '`', path + '.', helpText(property));
        }
    }
}

} // namespace

std::string fieldReference()
{
    std::string page;
    addSection(page, worldTable(), "`world`", "world.", "Settings of the whole scene.");
    addSection(page, objectTable(), "Objects", "", "Besides `id`, `children` and the components below:");
    return page;
}

} // namespace tumble::scene
