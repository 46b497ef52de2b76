#include "core/scene/value.h"

#include "core/scene/spelling.h"

#include <array>
#include <charconv>

namespace tumble::scene {
namespace {

double shortestDecimal(float number)
{
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.begin(), digits.end(), number).ptr;
    double decimal = number;
    std::from_chars(digits.data(), end, decimal);
    // Rounding twice, to a double and then to a float, can land on the neighbouring float.
    return static_cast<float>(decimal) == number ? decimal : number;
}

std::string numberText(double number)
{
    const double size = std::abs(number);
    const bool plain = size == 0.0 || (size >= 1e-5 && size < 1e18);
    std::array<char, 48> digits{};
    const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), number, format).ptr};
}

std::string escaped(const std::string& text)
{
    constexpr std::string_view kHex = "0123456789abcdef";
    std::string json = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\') {
            json += {'\\', letter};
        } else if (letter == '\n') {
            json += "\\n";
        } else if (code < 0x20) {
            json += {'\\', 'u', '0', '0', kHex[code / 16], kHex[code % 16]};
        } else {
            json += letter;
        }
    }
    return json + '"';
}

} // namespace

Value::Value() = default;
Value::Value(bool flag) : content_(flag) {}
Value::Value(int number) : content_(static_cast<double>(number)) {}
Value::Value(double number) : content_(number) {}
Value::Value(float number) : content_(shortestDecimal(number)) {}
Value::Value(Vec3 vector) : content_(List{vector.x, vector.y, vector.z}) {}
Value::Value(const char* text) : content_(std::string(text)) {}
Value::Value(std::string text) : content_(std::move(text)) {}
Value::Value(List list) : content_(std::move(list)) {}
Value::Value(Record record) : content_(std::move(record)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

const Value* Value::find(std::string_view key) const
{
    if (const Record* members = record()) {
        for (const Member& member : *members) {
            if (sameWord(member.key, key)) {
                return &member.value;
            }
        }
    }
    return nullptr;
}

bool Value::operator==(const Value& other) const
{
    return content_ == other.content_;
}

std::string Value::toJson() const
{
    std::string inner;
    if (list()) {
        for (const Value& item : *list()) {
            inner += (inner.empty() ? "" : ", ") + item.toJson();
        }
        return '[' + inner + ']';
    }
    if (record()) {
        for (const Member& member : *record()) {
            inner += (inner.empty() ? "" : ", ") + escaped(member.key) + ": " + member.value.toJson();
        }
        return '{' + inner + '}';
    }
    if (flag()) {
        return *flag() ? "true" : "false";
    }
    if (number()) {
        return numberText(*number());
    }
    return text() ? escaped(*text()) : "null";
}

} // namespace tumble::scene
