#pragma once

#include <string>

namespace tumble::assets {

/// Only A to Z change, whatever the locale.
std::string lowerCase(std::string text);

/// A name from a file. What is not UTF-8 is taken for Latin-1.
std::string asUtf8(const std::string& text);

/// Whether it starts with a byte order mark of UTF-16.
bool isUtf16(const std::string& bytes);
/// Gives UTF-8, without the mark that `wide` must start with.
std::string fromUtf16(const std::string& wide);

} // namespace tumble::assets
