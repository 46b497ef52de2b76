#include "core/assets/text_encoding.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace tumble::assets {
namespace {

void appendUtf8(std::string& text, std::uint32_t code)
{
    const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(following == 0 ? code : 0xFF80U >> following | code >> 6 * following);
    for (int i = following - 1; i >= 0; --i) {
        text += static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
    }
}

bool isUtf8(const std::string& text)
{
    for (std::size_t at = 0; at < text.size();) {
        const auto lead = static_cast<unsigned char>(text[at]);
        const int length = std::max(std::countl_one(lead), 1);
        std::uint32_t code = lead < 0x80 ? lead : lead & 0x7FU >> length;
        for (int i = 1; i < length && at + i < text.size(); ++i) {
            code = code << 6 | (static_cast<unsigned char>(text[at + i]) & 0x3FU);
        }
        // Only the one right spelling of a character comes back the same.
        std::string again;
        appendUtf8(again, code);
        if (code > 0x10FFFF || code >> 11 == 0x1B || text.compare(at, length, again) != 0) {
            return false;
        }
        at += length;
    }
    return true;
}

} // namespace

std::string lowerCase(std::string text)
{
    for (char& letter : text) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return text;
}

std::string asUtf8(const std::string& text)
{
    if (isUtf8(text)) {
        return text;
    }
    std::string converted;
    for (const unsigned char latin1 : text) {
        appendUtf8(converted, latin1);
    }
    return converted;
}

bool isUtf16(const std::string& bytes)
{
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::string fromUtf16(const std::string& wide)
{
    const std::size_t low = wide[0] == '\xFF' ? 0 : 1;
    const auto unitAt = [&](std::size_t at) -> std::uint32_t {
        return static_cast<unsigned char>(wide[at + low]) | static_cast<unsigned char>(wide[at + 1 - low]) << 8;
    };
    std::string text;
    for (std::size_t at = 2; at + 1 < wide.size(); at += 2) {
        std::uint32_t code = unitAt(at);
        if (code >> 10 == 0x36 && at + 3 < wide.size()) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unitAt(at) & 0x3FF));
        }
        appendUtf8(text, code);
    }
    return text;
}

} // namespace tumble::assets
