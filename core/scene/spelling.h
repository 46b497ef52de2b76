#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tumble::scene {

/// Equal but for the case of ASCII letters, in every locale.
bool sameWord(std::string_view a, std::string_view b);

/// `; did you mean "friction"?` for the candidate nearest to the word, or nothing when none is near.
std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates);

/// The words with commas between them, and "or" before the last.
std::string alternatives(const std::vector<std::string_view>& words);

std::string inQuotes(std::string_view text);

/// A key or a path as people should read it: a force that is measured in N·m is a torque.
std::string spokenKey(std::string_view key, std::string_view unit);

} // namespace tumble::scene
