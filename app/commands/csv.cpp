#include "app/commands/csv.h"

namespace tumble::app {
namespace {

std::string textCell(std::string text)
{
    if (text.find_first_of("=+-@\t\r") == 0) {
        text.insert(0, 1, '\'');
    }
    if (text.find_first_of(",;\"\r\n") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

} // namespace

void appendRow(std::string& csv, const scene::Value::List& cells)
{
    for (const scene::Value& cell : cells) {
        if (cell.text() != nullptr) {
            csv += textCell(*cell.text());
        } else if (cell.flag() != nullptr) {
            csv += *cell.flag() ? '1' : '0';
        } else if (cell.number() != nullptr) {
            csv += cell.toJson();
        }
        csv += &cell == &cells.back() ? '\n' : ',';
    }
}

} // namespace tumble::app
