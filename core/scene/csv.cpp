#include "core/scene/csv.h"

#include <algorithm>

namespace tumble::scene {
namespace {

std::string quotedIf(const std::string& text, std::string_view troublesome)
{
    if (text.find_first_of(troublesome) == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

} // namespace

void appendRow(std::string& csv, const Value::List& cells, CsvStyle style)
{
    for (const Value& cell : cells) {
        if (const std::string* text = cell.text()) {
            csv += quotedIf(text->find_first_of("=+-@\t\r") == 0 ? '\'' + *text : *text, ",;\t\"\r\n");
        } else if (cell.flag() != nullptr) {
            csv += *cell.flag() ? '1' : '0';
        } else if (cell.number() != nullptr && std::isfinite(*cell.number())) {
            std::string digits = cell.toJson();
            std::replace(digits.begin(), digits.end(), '.', style.decimalMark);
            csv += quotedIf(digits, {&style.separator, 1});
        }
        csv += &cell == &cells.back() ? '\n' : style.separator;
    }
}

} // namespace tumble::scene
