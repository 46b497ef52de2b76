#include "core/scene/json.h"

#include "core/scene/scene_limits.h"

#include <nlohmann/json.hpp>

#include <charconv>

namespace tumble::scene {
namespace {

// Each level of the object tree is a list and a record, and components nest a little further.
constexpr int kMaxNesting = 2 * kMaxTreeDepth + 16;

void appendUtf8(std::string& text, char32_t code)
{
    constexpr std::array<unsigned, 4> kLeadBits{0x00, 0xC0, 0xE0, 0xF0};
    const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(kLeadBits[trailing] | code >> (6 * trailing));
    for (int i = trailing - 1; i >= 0; --i) {
        text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
    }
}

std::string toUtf8(std::string_view bytes)
{
    // Without a byte order mark, UTF-16 shows in the zero half of the first character, which is ASCII.
    const bool little = bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[0] != 0 && bytes[1] == 0);
    const bool big = bytes.starts_with("\xFE\xFF") || (bytes.size() > 1 && bytes[0] == 0 && bytes[1] != 0);
    std::string text(little || big ? "" : bytes);
    const auto unitAt = [&](std::size_t i) -> char32_t {
        return static_cast<unsigned char>(bytes[i + (big ? 0 : 1)]) << 8 |
               static_cast<unsigned char>(bytes[i + (big ? 1 : 0)]);
    };
    for (std::size_t i = 0; (little || big) && i + 1 < bytes.size(); i += 2) {
        char32_t code = unitAt(i);
        if (code >> 10 == 0x36 && i + 3 < bytes.size() && unitAt(i + 2) >> 10 == 0x37) {
            i += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unitAt(i) & 0x3FF));
        }
        appendUtf8(text, code);
    }
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::string placeOf(std::string_view text, std::size_t offset)
{
    std::size_t line = 1;
    std::size_t column = 1;
    for (const char letter : text.substr(0, offset)) {
        const bool continues = (static_cast<unsigned char>(letter) & 0xC0) == 0x80;
        line += letter == '\n' ? 1 : 0;
        column = letter == '\n' ? 1 : column + (continues ? 0 : 1);
    }
    return "line " + std::to_string(line) + ", column " + std::to_string(column);
}

/// The offset of the last character of the string or comment that starts at `start`.
std::size_t endOfSpan(std::string_view text, std::size_t start)
{
    if (text[start] == '"') {
        std::size_t i = start + 1;
        while (i < text.size() && text[i] != '"') {
            i += text[i] == '\\' ? 2 : 1;
        }
        return i;
    }
    if (text.substr(start, 2) == "/*") {
        return std::min(text.find("*/", start + 2), text.size()) + 1;
    }
    // A line comment ends where the parser ends it, or brackets could hide in it from the limit on nesting.
    constexpr std::string_view kLineEnds("\n\r\0", 3);
    return std::min(text.find_first_of(kLineEnds, start), text.size());
}

/// Blanks trailing commas, which keeps every place as it was, and refuses deep nesting before anything recurses.
Status prepare(std::string& text)
{
    int depth = 0;
    std::size_t last = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (letter == '[' || letter == '{') {
            if (++depth > kMaxNesting) {
                return Error{"nested deeper than the limit of " + std::to_string(kMaxTreeDepth) + " levels"}.at(
                    placeOf(text, i));
            }
        } else if (letter == ']' || letter == '}') {
            --depth;
            text[last] = text[last] == ',' ? ' ' : text[last];
        }
        if (letter != '/' && static_cast<unsigned char>(letter) > ' ') {
            last = i;
        }
        if (letter == '"' || letter == '/') {
            i = endOfSpan(text, i);
        }
    }
    return Done{};
}

/// Builds a Value from the parser's events.
class Builder final : public nlohmann::json_sax<nlohmann::json> {
public:
    explicit Builder(std::string_view text) : text_(text) {}

    Result<Value> take() { return std::move(result_); }

    bool null() override { return add({}); }
    bool boolean(bool flag) override { return add(flag); }
    // Only "-0" arrives here as zero: other zeros are unsigned.
    bool number_integer(std::int64_t number) override { return add(number == 0 ? -0.0 : static_cast<double>(number)); }
    bool number_unsigned(std::uint64_t number) override { return add(static_cast<double>(number)); }
    bool number_float(double number, const std::string&) override { return add(number); }
    bool string(std::string& text) override { return add(std::move(text)); }
    bool binary(binary_t&) override { return false; }
    bool start_array(std::size_t) override { return open(); }
    bool start_object(std::size_t) override { return open(); }

    bool key(std::string& text) override
    {
        open_.back().record.push_back({std::move(text), {}});
        return true;
    }

    bool end_array() override { return close(std::move(open_.back().list)); }
    bool end_object() override { return close(std::move(open_.back().record)); }

    bool parse_error(std::size_t consumed, const std::string&, const nlohmann::json::exception& error) override
    {
        // The library's text is "[code] place: context - cause; last read: 'raw bytes'".
        std::string cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause = cause.substr(dash != std::string::npos ? dash + 3 : cause.find(']') + 2);
        cause = cause.substr(0, cause.find("; last read"));
        result_ = Error{cause}.at(placeOf(text_, consumed > 0 ? consumed - 1 : 0));
        return false;
    }

private:
    struct Open {
        Value::List list;
        Value::Record record;
    };

    bool open()
    {
        open_.emplace_back();
        return true;
    }

    bool close(Value value)
    {
        open_.pop_back();
        return add(std::move(value));
    }

    bool add(Value value)
    {
        if (open_.empty()) {
            result_ = std::move(value);
        } else if (open_.back().record.empty()) {
            open_.back().list.push_back(std::move(value));
        } else {
            open_.back().record.back().value = std::move(value);
        }
        return true;
    }

    std::string_view text_;
    std::vector<Open> open_;
    Result<Value> result_{Value()};
};

} // namespace

Result<Value> parseJson(std::string_view bytes)
{
    std::string text = toUtf8(bytes);
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
        return Error{"the file is empty"};
    }
    if (const Status prepared = prepare(text); !prepared) {
        return prepared.error();
    }
    Builder builder(text);
    nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json, true, true);
    return builder.take();
}

Value parseTypedValue(std::string_view text)
{
    if (const Result<Value> value = parseJson(text)) {
        return *value;
    }
    if (const Result<Value> list = parseJson('[' + std::string(text) + ']'); list && list->list()->size() > 1) {
        return *list;
    }
    // JSON wants a digit before the point, and no plus sign.
    const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
    double number = 0.0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    const bool isNumber = error == std::errc() && end == digits.data() + digits.size() && std::isfinite(number);
    return isNumber ? Value(number) : Value(std::string(text));
}

} // namespace tumble::scene
