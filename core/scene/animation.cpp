#include "core/scene/animation.h"

#include "core/scene/formula.h"
#include "core/scene/scene_limits.h"
#include "core/scene/spelling.h"

#include <algorithm>
#include <array>

namespace tumble::scene {
namespace {

constexpr std::array kEases{"linear", "smooth", "jump"};

Result<CurveKey> readKey(const Value& key)
{
    const Value::List* items = key.list();
    const auto isNumber = [&](int at) { return (*items)[at].number() && std::isfinite(*(*items)[at].number()); };
    if (!items || items->size() < 2 || items->size() > 3 || !isNumber(0) || !isNumber(1)) {
        return Error{"must be [seconds, value], and perhaps how to get there"};
    }
    CurveKey read{*(*items)[0].number(), *(*items)[1].number()};
    if (items->size() == 3) {
        const std::string* name = items->back().text();
        const auto ease = std::ranges::find_if(kEases, [&](auto known) { return name && sameWord(known, *name); });
        if (ease == kEases.end()) {
            return Error{"its third item must be " + alternatives({kEases.begin(), kEases.end()})};
        }
        read.ease = static_cast<Ease>(ease - kEases.begin());
    }
    return read;
}

Result<Curve> readCurve(const std::string& path, const Value& value)
{
    Curve curve{path};
    if (value.text()) {
        curve.formula = *value.text();
        const Result<double> tried = evaluate(curve.formula, 0.0);
        return tried ? Result<Curve>(curve) : Error{"the formula is wrong: " + tried.error().message};
    }
    if (!value.list() || value.list()->empty()) {
        return Error{"must be a formula of t in quotes, or a list of keys [seconds, value]"};
    }
    if (value.list()->size() > kMaxCurveKeys) {
        return Error{"there are more keys than the limit of " + std::to_string(kMaxCurveKeys)};
    }
    for (const Value& item : *value.list()) {
        Result<CurveKey> key = readKey(item);
        if (key && !curve.keys.empty() && key->time <= curve.keys.back().time) {
            key = Error{"must come later than the key before it"};
        }
        if (!key) {
            return key.error().at("key " + std::to_string(curve.keys.size() + 1));
        }
        curve.keys.push_back(*key);
    }
    return curve;
}

/// How many numbers x, y and z can name.
std::size_t partsOf(Kind kind)
{
    switch (kind) {
    case Kind::Vector:
    case Kind::Color:
    case Kind::Rotation: return 3;
    case Kind::Interval:
    case Kind::Extent:
    case Kind::Counts: return 2;
    default: return 0;
    }
}

} // namespace

double valueOf(const Curve& curve, double time)
{
    if (curve.keys.empty()) {
        const Result<double> value = evaluate(curve.formula, time);
        return value ? *value : std::nan("");
    }
    const auto next = std::ranges::upper_bound(curve.keys, time, {}, &CurveKey::time);
    if (next == curve.keys.begin() || next == curve.keys.end()) {
        return next == curve.keys.begin() ? next->value : curve.keys.back().value;
    }
    const CurveKey& last = next[-1];
    const double share = (time - last.time) / (next->time - last.time);
    const double eased = next->ease == Ease::Jump     ? 0.0
                         : next->ease == Ease::Smooth ? share * share * (3.0 - 2.0 * share)
                                                      : share;
    return last.value + eased * (next->value - last.value);
}

bool drivesPose(const Curve& curve)
{
    const std::string_view key = std::string_view(curve.path).substr(0, curve.path.find('.'));
    return sameWord(key, "position") || sameWord(key, "rotation");
}

Value toValue(const Animation& animation)
{
    Value::Record record;
    for (const Curve& curve : animation) {
        Value::List keys;
        for (const CurveKey& key : curve.keys) {
            Value::List items{key.time, key.value};
            if (key.ease != Ease::Linear) {
                items.emplace_back(kEases.at(static_cast<std::size_t>(key.ease)));
            }
            keys.emplace_back(std::move(items));
        }
        record.push_back({curve.path, keys.empty() ? Value(curve.formula) : Value(std::move(keys))});
    }
    return record;
}

Result<Animation> readAnimation(const Value& value)
{
    if (!value.record()) {
        return Error{R"(must be a record such as {"position.y": "0.5*t"})"};
    }
    Animation animation;
    for (const auto& [path, given] : *value.record()) {
        Result<Curve> curve = value.find(path) == &given ? readCurve(path, given) : Error{"is given twice"};
        if (!curve) {
            return curve.error().at(path);
        }
        animation.push_back(std::move(*curve));
    }
    return animation;
}

Result<const Property*> findNumber(const Table& table, std::string_view path)
{
    const std::string_view key = path.substr(0, path.find('.'));
    const std::string_view rest = path.substr(std::min(key.size() + 1, path.size()));
    const Property* property = table.find(key);
    if (!property) {
        return Error{"there is no property " + inQuotes(key) + suggestion(key, table.keys())};
    }
    if (property->kind == Kind::Group && !rest.empty()) {
        return findNumber(*property->table, rest);
    }
    const std::string_view axes = std::string_view("xyz").substr(0, partsOf(property->kind));
    if (!axes.empty() && (rest.size() != 1 || axes.find(rest) == std::string_view::npos)) {
        return Error{"name one part of " + inQuotes(key) + ", from x to " + axes.back()};
    }
    if (axes.empty() && (key != path || (property->kind != Kind::Number && property->kind != Kind::Integer))) {
        return Error{inQuotes(path) + " is not a number"};
    }
    return property;
}

Status checkAnimation(const Table& table, const Animation& animation)
{
    for (const Curve& curve : animation) {
        const Result<const Property*> property = findNumber(table, curve.path);
        if (!property) {
            return property.error().at(curve.path);
        }
        const Range& range = (*property)->range;
        for (const CurveKey& key : curve.keys) {
            if (!range.contains(key.value)) {
                const std::string bounds = range.describe();
                return Error{"the key at " + Value(key.time).toJson() + " s must be " +
                             (bounds.empty() ? "smaller" : bounds)}
                    .at(curve.path);
            }
        }
    }
    return Done{};
}

} // namespace tumble::scene
