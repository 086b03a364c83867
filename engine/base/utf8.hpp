#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// Text beyond ASCII, such as the names of players. ICU does every conversion.
namespace outflank {

/// Converts between two encodings, named as IANA does. What is malformed becomes a replacement character.
[[nodiscard]] std::string transcode(std::string_view bytes, const char* from, const char* to = "UTF-8");

[[nodiscard]] bool is_ascii(std::string_view bytes);

/// Turns a line or a record into UTF-8, from UTF-8, Shift-JIS or Windows-1252, which includes Latin-1. The
/// choice is ours because the libraries' detectors need whole sentences, and a record has a name or two.
[[nodiscard]] std::string as_utf8(std::string_view bytes);

/// As `as_utf8`, with a space for each line break or other control character.
[[nodiscard]] std::string one_line(std::string_view bytes);

struct Character {
    char32_t code;
    std::size_t size;  ///< The number of bytes that it takes.
};

/// The character at the front of UTF-8 text, which must not be empty.
[[nodiscard]] Character first_character(std::string_view text);

}  // namespace outflank
