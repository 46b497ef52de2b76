#include "editor/panels/property_rows.h"

#include "core/engine/sim_frame.h"
#include "core/scene/spelling.h"

#include <algorithm>

namespace tumble::editor {
namespace {

using scene::Kind;
using scene::Property;
using scene::Table;
using scene::Value;

/// Structs of one table. The last is the one on show.
using Owners = std::vector<const void*>;

const Table* tableOf(std::string_view component)
{
    return scene::objectTable().find(component)->table;
}

std::bitset<3> differences(const Property& property, const Owners& owners, const Value& shown)
{
    const bool hasParts = property.kind == Kind::Vector || property.kind == Kind::Rotation ||
                          property.kind == Kind::Interval || property.kind == Kind::AxisFlags ||
                          property.kind == Kind::Extent || property.kind == Kind::Counts;
    std::bitset<3> mixed;
    for (auto owner = owners.begin(); owner != owners.end() && !mixed.all(); ++owner) {
        if (property.same(*owner, owners.back())) {
            continue;
        }
        const Value other = shownValue(property, property.get(*owner));
        if (!hasParts || !other.list() || !shown.list()) {
            return mixed.set();
        }
        for (std::size_t i = 0; i < shown.list()->size(); ++i) {
            mixed[i] = mixed[i] || (*other.list())[i] != (*shown.list())[i];
        }
    }
    return mixed;
}

bool hasDefault(const Table& table, const Property& property)
{
    const bool required = property.kind == Kind::Id && property.whenAbsent.empty();
    const bool makesAShape = &table == tableOf("shape") && (property.kind == Kind::Points || property.key == "file");
    return !required && !property.alwaysSaved && !makesAShape;
}

/// Whether the owner's other values leave the property without effect.
bool isIdle(const Table& table, const Property& property, const void* owner)
{
    const std::string_view key = property.key;
    if (property.kind == Kind::Names || property.kind == Kind::Curves) {
        return true; // plots and curves have menus and dialogs of their own
    }
    if (&table == tableOf("cloth")) {
        const bool woven = static_cast<const scene::Cloth*>(owner)->file.empty();
        return woven ? key == "unit" || key == "pressure" : key == "size" || key == "resolution" || key == "shear";
    }
    return key == "size" && &table == tableOf("field") &&
           static_cast<const scene::Field*>(owner)->region == scene::FieldRegion::Everywhere;
}

/// One of the owners for each `type` among them.
Owners oneOfEachType(const Table& table, const Owners& owners)
{
    const Property* type = table.find("type");
    Owners found{owners.back()};
    for (const void* owner : owners) {
        if (type && std::none_of(found.begin(), found.end(), [&](const void* old) { return type->same(old, owner); })) {
            found.push_back(owner);
        }
    }
    return found;
}

class RowMaker {
public:
    std::vector<PropertyRow> rows;
    bool someSlide = false; // of the joints
    bool someTurn = false;
    bool allSoft = false; // of the objects
    bool someSolid = false;
    /// The parts to show for a component of the objects, in place of their own.
    std::map<std::string_view, Owners> standIns;

    void add(const Table& table, const Owners& owners, const std::string& path)
    {
        const Owners types = oneOfEachType(table, owners);
        for (const Property& property : table.properties) {
            const auto applies = [&](const void* owner) { return table.applies(property, owner); };
            const bool unitsClash = someSlide && someTurn && !property.linearUnit.empty();
            const auto idle = [&](const void* owner) { return isIdle(table, property, owner); };
            const bool solidsOnly = &table == &scene::materialTable() && property.key != "friction";
            if (std::all_of(owners.begin(), owners.end(), idle) || (solidsOnly && allSoft) ||
                (property.table == tableOf("probe") && !someSolid)) {
                continue;
            }
            if (unitsClash || !std::all_of(types.begin(), types.end(), applies)) {
                continue;
            }
            PropertyRow row{path + '.' + std::string(property.key), &property, std::string(property.key)};
            if (property.kind == Kind::Group) {
                addGroup(row, owners, &table == &scene::objectTable());
                continue;
            }
            row.unit = someSlide && !property.linearUnit.empty() ? property.linearUnit : property.unit;
            row.title = scene::spokenKey(property.key, row.unit);
            row.value = shownValue(property, property.get(owners.back()));
            row.mixed = differences(property, owners, row.value);
            row.resettable =
                hasDefault(table, property) && (row.mixed.any() || !property.same(owners.back(), table.defaults));
            rows.push_back(std::move(row));
        }
    }

private:
    void addGroup(PropertyRow row, const Owners& owners, bool isComponent)
    {
        const Property& property = *row.property;
        const auto standIn = standIns.find(property.key);
        Owners parts = standIn != standIns.end() ? standIn->second : Owners();
        while (parts.size() < owners.size() && property.part(owners[parts.size()])) {
            parts.push_back(property.part(owners[parts.size()]));
        }
        row.missing = parts.size() < owners.size();
        row.value = property.optional && !row.missing;
        // Components that an object lacks are offered in a menu instead.
        if (!row.missing || !isComponent) {
            rows.push_back(row);
        }
        if (!row.missing) {
            add(*property.table, parts, row.path);
        }
    }
};

} // namespace

Value shownValue(const Property& property, Value value)
{
    if (property.kind != Kind::Rotation || value.list()->size() != 4) {
        return value;
    }
    const auto at = [&](int i) { return static_cast<float>(*(*value.list())[i].number()); };
    return scene::Rotation{.quaternion = Quat(at(3), at(0), at(1), at(2))}.toDegrees();
}

std::vector<PropertyRow> objectRows(const scene::Scene& scene, const std::vector<std::string>& ids)
{
    static const scene::Look kPlain;
    RowMaker maker;
    Owners objects;
    std::vector<scene::Material> materials;
    materials.reserve(ids.size()); // so that they stay where they are
    Owners& materialParts = maker.standIns["material"];
    Owners& lookParts = maker.standIns["look"];
    bool ownMaterial = false;
    bool ownLook = false;
    for (const std::string& id : ids) {
        const scene::Object& object = *scene.find(id);
        const bool hasMaterial = object.material || !object.materialName.empty();
        // Each list stops short at the first object that has nothing to show.
        if (materialParts.size() == objects.size() && (object.shape || object.isSoft() || hasMaterial)) {
            materialParts.push_back(&materials.emplace_back(scene.materialOf(hasMaterial ? id : object.parent)));
        }
        if (lookParts.size() == objects.size() && (object.shape || object.isSoft() || object.look)) {
            lookParts.push_back(object.look ? &*object.look : &kPlain);
        }
        maker.allSoft = (objects.empty() || maker.allSoft) && object.isSoft() && !object.shape;
        maker.someSolid = maker.someSolid || engine::carrierOf(scene, id);
        objects.push_back(&object);
        ownMaterial = ownMaterial || hasMaterial;
        ownLook = ownLook || object.look;
        if (object.joint) {
            (object.joint->isLinear() ? maker.someSlide : maker.someTurn) = true;
        }
    }
    if (!ids.empty()) {
        maker.add(scene::objectTable(), objects, ids.back());
    }
    for (PropertyRow& row : maker.rows) {
        if (row.title == "material" || row.title == "look") {
            row.value = row.title == "look" ? ownLook : ownMaterial;
        } else if (row.title == "name" && ids.size() > 1 && row.value.text()->empty()) {
            row.mixed.set(); // each goes by its own id
        }
    }
    return std::move(maker.rows);
}

std::vector<PropertyRow> worldRows(const scene::Scene& scene)
{
    RowMaker maker;
    maker.add(scene::worldTable(), {&scene.world()}, "world");
    for (const auto& [name, material] : scene.materials()) {
        const std::string path = "world.materials." + name;
        maker.rows.push_back(
            {.path = path, .property = scene::objectTable().find("material"), .title = name, .value = true});
        maker.add(scene::materialTable(), {&material}, path);
    }
    return std::move(maker.rows);
}

} // namespace tumble::editor
