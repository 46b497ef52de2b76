#pragma once

#include "core/base/result.h"
#include "core/scene/value.h"

#include <cstdint>

namespace tumble::scene {

enum class Kind : std::uint8_t {
    Flag,
    Integer,
    Number,
    Choice, // one of `choices`, as text
    Text,
    Id,        // of another object
    File,      // a path
    Vector,    // three numbers
    Color,     // three numbers from 0 to 1
    Rotation,  // three angles or a quaternion
    Interval,  // two numbers: low, high
    AxisFlags, // three flags
    Layers,    // a list of numbers from 1 to 32
    Points,    // a list of vectors
    Extent,    // two numbers: along x and z
    Counts,    // two whole numbers: along x and z
    Pins,      // a list of [ix, iz] or [ix, iz, id]
    Anchor,    // an id, "world", or empty for neither
    Names,     // a list of texts
    Curves,    // an Animation
    Group,     // the fields of another table
};

/// Bounds each number of a value. A number is never NaN or infinite.
struct Range {
    double low = -3e38;
    double high = 3e38;
    bool excludesZero = false;

    bool contains(double number) const { return number >= low && number <= high && !(excludesZero && number == 0); }
    /// Such as "more than 0" or "from 0 to 1"; empty when nothing but size rules a number out.
    std::string describe() const;
};

struct Table;

/// One row of a table. `owner` points to the struct that the table describes.
struct Property {
    std::string_view key{};
    Kind kind = Kind::Number;
    std::string_view unit{};
    std::string_view linearUnit{}; // replaces `unit` on a joint that slides
    Range range{};
    std::string_view help{};
    std::vector<std::string_view> choices{};
    bool optional = false;         // its value may be null
    std::string_view whenAbsent{}; // what null stands for, in a word or two
    bool alwaysSaved = false;

    /// The values of its table's `type` for which it has a meaning; empty: all.
    std::vector<std::string_view> types{};

    // For every kind but Group. `set` takes a value that `normalized` gave.
    Value (*get)(const void* owner) = nullptr;
    void (*set)(void* owner, const Value& value) = nullptr;
    bool (*same)(const void* owner, const void* other) = nullptr; // much quicker than comparing what `get` gives

    // For a Group.
    const Table* table = nullptr;
    const void* (*part)(const void* owner) = nullptr; // null when it is left out
    void* (*makePart)(void* owner) = nullptr;
    void (*resetPart)(void* owner) = nullptr;

    /// The value in the form that `get` gives, or why the property cannot take it.
    Result<Value> normalized(const Value& value) const;
};

/// Describes a struct once, for the file, validation, paths, the inspector and the reference page.
struct Table {
    std::vector<Property> properties{};
    const void* defaults = nullptr;

    /// In any letter case; null when there is none.
    const Property* find(std::string_view key) const;
    std::vector<std::string_view> keys() const;
    Value defaultOf(const Property& property) const { return property.get(defaults); }
    /// Whether the property has a meaning for the owner's `type`.
    bool applies(const Property& property, const void* owner) const;
};

/// Of Object: name, transform, and a group for each component.
const Table& objectTable();
/// Of WorldSettings.
const Table& worldTable();
/// Of Material.
const Table& materialTable();

/// The reference of every field, in Markdown.
std::string fieldReference();

} // namespace tumble::scene
