#include "core/scene/property_path.h"

#include "core/scene/json.h"
#include "core/scene/records.h"
#include "core/scene/spelling.h"
#include "core/scene/validation.h"

#include <algorithm>

namespace tumble::scene {
namespace {

using Keys = std::span<const std::string>;

std::vector<std::string> split(std::string_view path)
{
    std::vector<std::string> keys(1);
    for (const char letter : path) {
        if (letter == '.') {
            keys.emplace_back();
        } else {
            keys.back() += letter;
        }
    }
    return keys;
}

constexpr std::array<std::string_view, 3> kPolarParts{"length", "elevation", "heading"};

/// As kPolarParts. The heading turns about +Y from +X, and both angles are in degrees.
glm::dvec3 toPolar(const Value::List& vector)
{
    const glm::dvec3 v(*vector[0].number(), *vector[1].number(), *vector[2].number());
    return {glm::length(v), glm::degrees(std::atan2(v.y, std::hypot(v.x, v.z))),
            glm::degrees(std::atan2(0.0 - v.z, v.x))};
}

Value fromPolar(glm::dvec3 polar)
{
    const double up = glm::radians(polar.y);
    const double round = glm::radians(polar.z);
    return Vec3(polar.x *
                glm::dvec3(std::cos(up) * std::cos(round), std::sin(up), 0.0 - std::cos(up) * std::sin(round)));
}

/// A working copy of the struct that a path starts in, and the way from there to the property.
class Target {
public:
    Target(const Scene& scene, std::string_view path) : scene_(scene), path_(path), keys_(split(path)) {}

    /// Groups on the way are added to the copy, so the fields of a missing one read as their defaults.
    Status resolve();
    Result<Value> value() const;
    Result<Edit> edit(const Value& value);

    const Property& property() const { return *property_; }
    Result<std::string_view> unit() const;

private:
    Status descend(Keys keys);
    Result<std::size_t> itemIndex(const Value& whole) const;
    std::optional<int> polarPart(const Value& whole) const;

    const Scene& scene_;
    std::string path_;
    std::vector<std::string> keys_;

    std::optional<Object> object_;
    std::optional<WorldSettings> world_;
    std::optional<Material> material_;

    const Table* table_ = nullptr;
    void* owner_ = nullptr;
    const Property* property_ = nullptr;
    std::optional<std::string> item_;
};

Status Target::resolve()
{
    const Keys keys(keys_);
    if (keys[0] == "world" && keys.size() > 2 && keys[1] == "materials") {
        const Material* named = scene_.namedMaterial(keys[2]);
        if (!named) {
            return Error{"there is no material " + inQuotes(keys[2])};
        }
        owner_ = &material_.emplace(*named);
        table_ = &materialTable();
        return descend(keys.subspan(3));
    }
    if (keys[0] == "world") {
        owner_ = &world_.emplace(scene_.world());
        table_ = &worldTable();
        return descend(keys.subspan(1));
    }
    const ObjectPtr object = scene_.find(keys[0]);
    if (!object) {
        return Error{noSuchObject(scene_, keys[0])};
    }
    owner_ = &object_.emplace(*object);
    table_ = &objectTable();
    if (keys.size() > 2 && sameWord(keys[1], "material")) {
        object_->material = scene_.materialOf(object->id);
        object_->materialName.clear();
    }
    return descend(keys.subspan(1));
}

Status Target::descend(Keys keys)
{
    if (keys.empty()) {
        return Error{"needs a property after it: " + alternatives(table_->keys())};
    }
    property_ = table_->find(keys[0]);
    if (!property_) {
        const std::string nearest = suggestion(keys[0], table_->keys());
        return Error{"there is no property " + inQuotes(keys[0]) +
                     (nearest.empty() ? "; there is " + alternatives(table_->keys()) : nearest)};
    }
    if (!table_->applies(*property_, owner_)) {
        return Error{onlyFor(*property_)};
    }
    if (property_->kind == Kind::Group && keys.size() > 1) {
        owner_ = property_->makePart(owner_);
        table_ = property_->table;
        return descend(keys.subspan(1));
    }
    if (keys.size() > 2) {
        return Error{"nothing lies below " + inQuotes(keys[1])};
    }
    if (keys.size() == 2) {
        item_ = keys[1];
    }
    return Done{};
}

Result<std::size_t> Target::itemIndex(const Value& whole) const
{
    constexpr std::string_view kAxes = "xyzw";
    if (!whole.list()) {
        return Error{inQuotes(property_->key) + (whole.isNull() ? " is not set: give all of it" : " has no parts")};
    }
    const std::size_t index = item_->size() == 1 ? kAxes.find(item_->front()) : std::string_view::npos;
    if (index >= whole.list()->size()) {
        return Error{inQuotes(property_->key) + " has no part " + inQuotes(*item_) +
                     "; x, y, z and w name them in order"};
    }
    return index;
}

std::optional<int> Target::polarPart(const Value& whole) const
{
    const auto part = std::find(kPolarParts.begin(), kPolarParts.end(), item_.value_or(""));
    const bool found = part != kPolarParts.end() && property_->kind == Kind::Vector && whole.list();
    return found ? std::optional<int>(part - kPolarParts.begin()) : std::nullopt;
}

Result<std::string_view> Target::unit() const
{
    const Result<Value> now = value();
    if (!now) {
        return now.error();
    }
    if (!now->number() && property_->kind != Kind::Number && property_->kind != Kind::Integer) {
        return Error{now->list() ? "choose one part of it, such as x" : "is not a number"}.at(path_);
    }
    if (polarPart(property_->get(owner_)).value_or(0) > 0) {
        return std::string_view("°");
    }
    const bool slides = object_ && object_->joint && object_->joint->isLinear() && !property_->linearUnit.empty();
    return slides ? property_->linearUnit : property_->unit;
}

Result<Value> Target::value() const
{
    if (property_->kind == Kind::Group) {
        if (property_->table == &materialTable() && !object_->materialName.empty()) {
            return Value(object_->materialName);
        }
        const void* part = property_->part(owner_);
        return part ? Value(toRecord(*property_->table, part, nullptr, {})) : Value();
    }
    const Value whole = property_->get(owner_);
    if (!item_) {
        return whole;
    }
    if (const std::optional<int> part = polarPart(whole)) {
        return Value(toPolar(*whole.list())[*part]);
    }
    const Result<std::size_t> index = itemIndex(whole);
    return index ? Result<Value>((*whole.list())[*index]) : index.error().at(path_);
}

Result<Edit> Target::edit(const Value& value)
{
    Value whole = item_ ? property_->get(owner_) : value;
    if (const std::optional<int> part = polarPart(whole); part && value.number()) {
        glm::dvec3 polar = toPolar(*whole.list());
        polar[*part] = *value.number();
        whole = fromPolar(polar);
    } else if (item_) {
        const Result<std::size_t> index = itemIndex(whole);
        if (!index) {
            return index.error().at(path_);
        }
        Value::List items = *whole.list();
        items[*index] = value;
        whole = std::move(items);
    }
    const RecordReader reader(property_->kind == Kind::File || whole.record() ? realFolder(scene_.folder()) : "",
                              nullptr);
    if (const Status status = reader.set(*table_, *property_, owner_, whole, path_); !status) {
        return status.error();
    }
    if (property_->key == "type") {
        resetIdleFields(*table_, owner_);
    } else if (property_->kind == Kind::Group && whole.find("type")) {
        resetIdleFields(*property_->table, property_->makePart(owner_));
    }
    if (object_) {
        return modifyObject(scene_, *object_);
    }
    return world_ ? changeWorld(scene_, *world_) : changeMaterial(scene_, keys_[2], material_);
}

} // namespace

Result<Value> valueAt(const Scene& scene, std::string_view path)
{
    Target target(scene, path);
    const Status found = target.resolve();
    return found ? target.value() : found.error().at(std::string(path));
}

Result<std::string_view> unitAt(const Scene& scene, std::string_view path)
{
    Target target(scene, path);
    const Status found = target.resolve();
    return found ? target.unit() : found.error().at(std::string(path));
}

Result<Edit> editAt(const Scene& scene, std::string_view path, const Value& value)
{
    Target target(scene, path);
    const Status found = target.resolve();
    return found ? target.edit(value) : found.error().at(std::string(path));
}

Result<Edit> editFromAssignment(const Scene& scene, std::string_view assignment)
{
    // An id may hold "=", but never ".".
    const std::size_t equals = assignment.find('=', std::min(assignment.find('.'), assignment.rfind('=')));
    if (equals == std::string_view::npos) {
        return Error{"must have the form PATH=VALUE"}.at(std::string(assignment));
    }
    const std::string path(assignment.substr(0, equals));
    const std::string typed(assignment.substr(equals + 1));
    Target target(scene, path);
    if (const Status found = target.resolve(); !found) {
        return found.error().at(path);
    }
    const Value value = parseTypedValue(typed);
    const Kind kind = target.property().kind;
    const bool wantsText = kind == Kind::Text || kind == Kind::Id || kind == Kind::Anchor || kind == Kind::File;
    return target.edit(wantsText && !value.text() && !value.isNull() ? Value(typed) : value);
}

} // namespace tumble::scene
