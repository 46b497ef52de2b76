#pragma once

#include "core/scene/animation.h"
#include "core/scene/object.h"
#include "core/scene/property.h"

#include <algorithm>

// Turns a pointer to a member into a row of a property table. Only the tables themselves need this header.

namespace tumble::scene::rows {

/// How a member of type T becomes a Value, and how a normalized Value becomes one again.
template <class T>
struct Codec;

template <>
struct Codec<bool> {
    static constexpr Kind kKind = Kind::Flag;
    static Value write(bool flag) { return flag; }
    static bool read(const Value& value) { return *value.flag(); }
};

template <class T>
    requires std::is_same_v<T, int> || std::is_same_v<T, float>
struct Codec<T> {
    static constexpr Kind kKind = std::is_integral_v<T> ? Kind::Integer : Kind::Number;
    static Value write(T number) { return number; }
    static T read(const Value& value) { return static_cast<T>(*value.number()); }
};

template <class T>
    requires std::is_same_v<T, std::string> || std::is_same_v<T, std::filesystem::path>
struct Codec<T> {
    static constexpr Kind kKind = std::is_same_v<T, std::string> ? Kind::Text : Kind::File;
    static Value write(const T& text) { return std::string(text); }
    static T read(const Value& value) { return *value.text(); }
};

template <glm::length_t Count, class T>
struct Codec<glm::vec<Count, T>> {
    static constexpr Kind kKind = std::is_same_v<T, bool>  ? Kind::AxisFlags
                                  : std::is_same_v<T, int> ? Kind::Counts
                                  : Count == 2             ? Kind::Interval
                                                           : Kind::Vector;

    static Value write(glm::vec<Count, T> vector)
    {
        Value::List list(Count);
        for (int i = 0; i < Count; ++i) {
            list[i] = vector[i];
        }
        return list;
    }

    static glm::vec<Count, T> read(const Value& value)
    {
        glm::vec<Count, T> vector{};
        for (int i = 0; i < Count; ++i) {
            vector[i] = Codec<T>::read((*value.list())[i]);
        }
        return vector;
    }
};

template <>
struct Codec<Rotation> {
    static constexpr Kind kKind = Kind::Rotation;

    static Value write(const Rotation& rotation)
    {
        const std::optional<Quat>& q = rotation.quaternion;
        return q ? Codec<Vec4>::write({q->x, q->y, q->z, q->w}) : Value(rotation.degrees);
    }

    static Rotation read(const Value& value)
    {
        if (value.list()->size() == 3) {
            return {.degrees = Codec<Vec3>::read(value)};
        }
        const Vec4 q = Codec<Vec4>::read(value);
        return {.quaternion = Quat(q.w, q.x, q.y, q.z)};
    }
};

template <>
struct Codec<Layers> {
    static constexpr Kind kKind = Kind::Layers;

    static Value write(Layers layers)
    {
        Value::List list;
        for (int layer = 1; layers.bits != 0; ++layer, layers.bits >>= 1) {
            if ((layers.bits & 1) != 0) {
                list.emplace_back(layer);
            }
        }
        return list;
    }

    static Layers read(const Value& value)
    {
        Layers layers{0};
        for (const Value& layer : *value.list()) {
            layers.bits |= 1u << (Codec<int>::read(layer) - 1);
        }
        return layers;
    }
};

template <>
struct Codec<std::vector<Vec3>> {
    static constexpr Kind kKind = Kind::Points;
    static Value write(const std::vector<Vec3>& points) { return Value::List(points.begin(), points.end()); }

    static std::vector<Vec3> read(const Value& value)
    {
        std::vector<Vec3> points(value.list()->size());
        std::transform(value.list()->begin(), value.list()->end(), points.begin(), Codec<Vec3>::read);
        return points;
    }
};

template <>
struct Codec<std::vector<Pin>> {
    static constexpr Kind kKind = Kind::Pins;

    static Value write(const std::vector<Pin>& pins)
    {
        Value::List list;
        for (const Pin& pin : pins) {
            list.emplace_back(pin.body.empty() ? Value::List{pin.x, pin.z} : Value::List{pin.x, pin.z, pin.body});
        }
        return list;
    }

    static std::vector<Pin> read(const Value& value)
    {
        std::vector<Pin> pins;
        for (const Value& pin : *value.list()) {
            const Value::List& items = *pin.list();
            pins.push_back({Codec<int>::read(items[0]), Codec<int>::read(items[1]),
                            items.size() > 2 && items[2] != Value("world") ? *items[2].text() : std::string()});
        }
        return pins;
    }
};

template <>
struct Codec<std::vector<std::string>> {
    static constexpr Kind kKind = Kind::Names;
    static Value write(const std::vector<std::string>& names) { return Value::List(names.begin(), names.end()); }

    static std::vector<std::string> read(const Value& value)
    {
        std::vector<std::string> names(value.list()->size());
        std::transform(value.list()->begin(), value.list()->end(), names.begin(), Codec<std::string>::read);
        return names;
    }
};

template <>
struct Codec<Animation> {
    static constexpr Kind kKind = Kind::Curves;
    static Value write(const Animation& animation) { return toValue(animation); }
    static Animation read(const Value& value) { return *readAnimation(value); }
};

template <class T>
struct Codec<std::optional<T>> {
    static constexpr Kind kKind = Codec<T>::kKind;
    static Value write(const std::optional<T>& item) { return item ? Codec<T>::write(*item) : Value(); }

    static std::optional<T> read(const Value& value)
    {
        return value.isNull() ? std::nullopt : std::optional(Codec<T>::read(value));
    }
};

template <class T>
inline constexpr bool kIsOptional = false;
template <class T>
inline constexpr bool kIsOptional<std::optional<T>> = true;

template <class Owner, class T>
T& memberOf(void* owner, T Owner::*member)
{
    return static_cast<Owner*>(owner)->*member;
}

template <class Owner, class T>
const T& memberOf(const void* owner, T Owner::*member)
{
    return static_cast<const Owner*>(owner)->*member;
}

template <auto Member>
using TypeOf = std::remove_cvref_t<decltype(memberOf(static_cast<void*>(nullptr), Member))>;

/// The kind follows from the member's type, unless the row gives another.
template <auto Member>
Property field(Property row)
{
    using Type = TypeOf<Member>;
    row.kind = row.kind == Kind::Number ? Codec<Type>::kKind : row.kind;
    row.optional = kIsOptional<Type>;
    row.get = [](const void* owner) { return Codec<Type>::write(memberOf(owner, Member)); };
    row.set = [](void* owner, const Value& value) { memberOf(owner, Member) = Codec<Type>::read(value); };
    row.same = [](const void* owner, const void* other) { return memberOf(owner, Member) == memberOf(other, Member); };
    return row;
}

/// `Names` are those of the enumeration's values, in order.
template <auto Member, const auto& Names>
Property choice(Property row)
{
    row.kind = Kind::Choice;
    row.choices.assign(Names.begin(), Names.end());
    row.get = [](const void* owner) -> Value { return Names.at(static_cast<std::size_t>(memberOf(owner, Member))); };
    row.set = [](void* owner, const Value& value) {
        const auto place = std::find(Names.begin(), Names.end(), *value.text()) - Names.begin();
        memberOf(owner, Member) = static_cast<TypeOf<Member>>(place);
    };
    row.same = [](const void* owner, const void* other) { return memberOf(owner, Member) == memberOf(other, Member); };
    return row;
}

template <auto Member>
Property group(const Table& table, Property row)
{
    using Type = TypeOf<Member>;
    row.kind = Kind::Group;
    row.table = &table;
    row.optional = kIsOptional<Type>;
    row.resetPart = [](void* owner) { memberOf(owner, Member) = Type{}; };
    if constexpr (kIsOptional<Type>) {
        row.part = [](const void* owner) -> const void* {
            const Type& part = memberOf(owner, Member);
            return part ? &*part : nullptr;
        };
        row.makePart = [](void* owner) -> void* {
            Type& part = memberOf(owner, Member);
            return part ? &*part : &part.emplace();
        };
    } else {
        row.part = [](const void* owner) -> const void* { return &memberOf(owner, Member); };
        row.makePart = [](void* owner) -> void* { return &memberOf(owner, Member); };
    }
    return row;
}

template <class Owner>
Table tableOf(std::vector<Property> properties)
{
    static const Owner kDefaults{};
    return {std::move(properties), &kDefaults};
}

} // namespace tumble::scene::rows
