#pragma once

#include "core/base/math.h"

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tumble::scene {

/// What a scene file can say: nothing, a flag, a number, text, a list, or a record whose keys keep their order.
class Value {
public:
    struct Member;
    using List = std::vector<Value>;
    using Record = std::vector<Member>;

    Value();
    Value(bool flag);
    Value(int number);
    Value(double number);
    /// Holds the shortest decimal that reads back as the same float, so that 0.1f is 0.1.
    Value(float number);
    Value(Vec3 vector);
    Value(const char* text);
    Value(std::string text);
    Value(List list);
    Value(Record record);
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    // Each gives null when the value is of another kind.
    const bool* flag() const { return std::get_if<bool>(&content_); }
    const double* number() const { return std::get_if<double>(&content_); }
    const std::string* text() const { return std::get_if<std::string>(&content_); }
    const List* list() const { return std::get_if<List>(&content_); }
    const Record* record() const { return std::get_if<Record>(&content_); }

    bool isNull() const { return content_.index() == 0; }
    /// A record's member, in any letter case; null when there is none.
    const Value* find(std::string_view key) const;
    bool operator==(const Value& other) const;

    /// JSON on one line, the same in every locale.
    std::string toJson() const;

private:
    std::variant<std::monostate, bool, double, std::string, List, Record> content_;
};

struct Value::Member {
    std::string key;
    Value value;

    bool operator==(const Member&) const = default;
};

} // namespace tumble::scene
