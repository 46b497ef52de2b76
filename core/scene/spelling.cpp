#include "core/scene/spelling.h"

#include <algorithm>
#include <numeric>

namespace tumble::scene {
namespace {

constexpr std::size_t kLongestCompared = 64;

bool sameLetter(char a, char b)
{
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return lower(a) == lower(b);
}

/// Levenshtein distance.
std::size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (sameLetter(letter, b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

bool sameWord(std::string_view a, std::string_view b)
{
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), sameLetter);
}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates)
{
    word = word.substr(0, kLongestCompared);
    std::string_view nearest;
    std::size_t least = 2 + word.size() / 4;
    for (const std::string_view candidate : candidates) {
        if (const std::size_t distance = editDistance(word, candidate.substr(0, kLongestCompared)); distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest.empty() ? "" : "; did you mean " + inQuotes(nearest) + "?";
}

std::string alternatives(const std::vector<std::string_view>& words)
{
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        text += i == 0 ? "" : i + 1 < words.size() ? ", " : " or ";
        text += words[i];
    }
    return text;
}

std::string inQuotes(std::string_view text)
{
    return '"' + std::string(text) + '"';
}

std::string spokenKey(std::string_view key, std::string_view unit)
{
    constexpr std::string_view kForce = "Force";
    const bool turns = unit == "N·m" && key.ends_with(kForce);
    return turns ? std::string(key.substr(0, key.size() - kForce.size())) + "Torque" : std::string(key);
}

} // namespace tumble::scene
