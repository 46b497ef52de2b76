#include "core/scene/property.h"

#include "core/scene/animation.h"
#include "core/scene/json.h"
#include "core/scene/scene_limits.h"
#include "core/scene/spelling.h"

#include <algorithm>
#include <functional>
#include <set>

namespace tumble::scene {
namespace {

constexpr double kVast = 1e9; // a bound this far out is not worth a mention until it is passed
constexpr int kLayerCount = 32;

Error mismatch(const std::string& expected, const Value& value)
{
    constexpr std::size_t kLongestShown = 60;
    const std::string shown = value.toJson();
    return {"must be " + expected + (shown.size() <= kLongestShown ? ", not " + shown : "")};
}

Result<Value> checkedNumber(const Value& value, const Range& range, bool whole = false)
{
    const double* number = value.number();
    if (!number || std::isnan(*number) || (whole && *number != std::floor(*number))) {
        return mismatch(whole ? "a whole number" : "a number", value);
    }
    if (const double bound = *number > 0 ? range.high : range.low;
        std::abs(bound) >= kVast && std::abs(*number) > std::abs(bound)) {
        return Error{value.toJson() + " is past the limit of " + Value(bound).toJson()};
    }
    return range.contains(*number) ? Result<Value>(value) : mismatch(range.describe(), value);
}

Result<Value> checkedNumbers(const Value& value, std::size_t count, const Range& range, bool whole = false)
{
    if (!value.list() || value.list()->size() != count) {
        return mismatch("a list of " + std::to_string(count) + " numbers", value);
    }
    for (const Value& item : *value.list()) {
        if (const Result<Value> number = checkedNumber(item, range, whole); !number) {
            return Error{item.number() && std::abs(*item.number()) > kVast ? number.error().message
                                                                           : "each item " + number.error().message};
        }
    }
    return value;
}

Result<Value> checkedRotation(const Value& value, const Range& range)
{
    if (!value.list() || value.list()->size() < 3 || value.list()->size() > 4) {
        return mismatch("three angles in degrees, or a quaternion x, y, z, w", value);
    }
    if (value == Value(Value::List(4, 0))) {
        return Error{"a quaternion cannot be zero"};
    }
    return checkedNumbers(value, value.list()->size(), range);
}

Result<Value> checkedChoice(const Value& value, const std::vector<std::string_view>& choices)
{
    for (const std::string_view choice : choices) {
        if (value.text() && sameWord(choice, *value.text())) {
            return Value(std::string(choice));
        }
    }
    return Error{mismatch(alternatives(choices), value).message +
                 suggestion(value.text() ? *value.text() : "", choices)};
}

Result<Value> checkedText(const Value& value)
{
    if (!value.text()) {
        return mismatch("text in quotes", value);
    }
    // What cannot be read back must not be saved.
    const bool ascii =
        std::all_of(value.text()->begin(), value.text()->end(), [](unsigned char c) { return c < 0x80; });
    return ascii || parseJson(value.toJson()) ? Result<Value>(value) : Error{"is not valid UTF-8"};
}

Result<Value> checkedAxisFlags(const Value& value)
{
    const Value::List* list = value.list();
    if (!list || list->size() != 3 || !std::all_of(list->begin(), list->end(), std::mem_fn(&Value::flag))) {
        return mismatch("a list of three times true or false, for x, y and z", value);
    }
    return value;
}

Result<Value> checkedLayers(const Value& value)
{
    std::set<double> layers;
    for (const Value& item : value.list() ? *value.list() : Value::List{value}) {
        if (!checkedNumber(item, {1, kLayerCount}, true)) {
            return mismatch("a list of layer numbers from 1 to " + std::to_string(kLayerCount), value);
        }
        layers.insert(*item.number());
    }
    return Value(Value::List(layers.begin(), layers.end()));
}

Result<Value> checkedPoints(const Value& value, const Range& range)
{
    if (!value.list()) {
        return mismatch("a list of points [x, y, z]", value);
    }
    if (value.list()->size() > kMaxHullPoints) {
        return Error{"there are more points than the limit of " + std::to_string(kMaxHullPoints)};
    }
    for (std::size_t i = 0; i < value.list()->size(); ++i) {
        if (const Result<Value> point = checkedNumbers((*value.list())[i], 3, range); !point) {
            return point.error().at("point " + std::to_string(i + 1));
        }
    }
    return value;
}

Result<Value> checkedPins(const Value& value)
{
    if (!value.list()) {
        return mismatch("a list of pins [ix, iz]", value);
    }
    for (std::size_t i = 0; i < value.list()->size(); ++i) {
        const Value& pin = (*value.list())[i];
        const std::size_t count = pin.list() ? pin.list()->size() : 0;
        const auto isIndex = [&](int at) { return checkedNumber((*pin.list())[at], {-kVast, kVast}, true); };
        if (count < 2 || count > 3 || !isIndex(0) || !isIndex(1) || (count == 3 && !checkedText(pin.list()->back()))) {
            return mismatch("two whole numbers, and perhaps a body's id", pin).at("pin " + std::to_string(i + 1));
        }
    }
    return value;
}

Result<Value> checkedNames(const Value& value)
{
    const Value::List names = value.list() ? *value.list() : Value::List{value};
    const bool allText = std::all_of(names.begin(), names.end(), [](const Value& name) { return !!checkedText(name); });
    return allText ? Result<Value>(names) : mismatch("a list of texts in quotes", value);
}

Result<Value> checkedCurves(const Value& value)
{
    const Result<Animation> animation = readAnimation(value);
    return animation ? Result<Value>(value) : animation.error();
}

} // namespace

std::string Range::describe() const
{
    const std::string from = Value(low).toJson();
    if (low <= -kVast) {
        return excludesZero ? "other than 0" : "";
    }
    if (high >= kVast) {
        return excludesZero ? "more than 0" : "at least " + from;
    }
    return (excludesZero ? "more than 0 and at most " : "from " + from + " to ") + Value(high).toJson();
}

Result<Value> Property::normalized(const Value& value) const
{
    if (value.isNull() && optional) {
        return value;
    }
    switch (kind) {
    case Kind::Flag: return value.flag() ? Result<Value>(value) : mismatch("true or false", value);
    case Kind::Integer:
    case Kind::Number: return checkedNumber(value, range, kind == Kind::Integer);
    case Kind::Choice: return checkedChoice(value, choices);
    case Kind::Id: return value == Value("world") ? Value("") : checkedText(value);
    case Kind::Text:
    case Kind::Anchor:
    case Kind::File: return checkedText(value);
    case Kind::Vector:
    case Kind::Color: return checkedNumbers(value, 3, range);
    case Kind::Rotation: return checkedRotation(value, range);
    case Kind::Interval:
    case Kind::Extent:
    case Kind::Counts: return checkedNumbers(value, 2, range, kind == Kind::Counts);
    case Kind::Pins: return checkedPins(value);
    case Kind::AxisFlags: return checkedAxisFlags(value);
    case Kind::Layers: return checkedLayers(value);
    case Kind::Points: return checkedPoints(value, range);
    case Kind::Names: return checkedNames(value);
    case Kind::Curves: return checkedCurves(value);
    case Kind::Group: break;
    }
    return value.record() ? Result<Value>(value) : mismatch("a record in braces", value);
}

const Property* Table::find(std::string_view key) const
{
    const auto found = std::find_if(properties.begin(), properties.end(),
                                    [key](const Property& property) { return sameWord(property.key, key); });
    return found != properties.end() ? &*found : nullptr;
}

std::vector<std::string_view> Table::keys() const
{
    std::vector<std::string_view> found(properties.size());
    std::transform(properties.begin(), properties.end(), found.begin(), std::mem_fn(&Property::key));
    return found;
}

bool Table::applies(const Property& property, const void* owner) const
{
    if (property.types.empty()) {
        return true;
    }
    const Value type = find("type")->get(owner);
    return std::find(property.types.begin(), property.types.end(), *type.text()) != property.types.end();
}

} // namespace tumble::scene
