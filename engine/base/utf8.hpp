#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// Text beyond ASCII, such as the names of players. ICU does every conversion.
namespace outflank {

/// Converts between two encodings, named as IANA does. What is malformed becomes a replacement character.
[[nodiscard]] std::string transcode(std::string_view bytes, const char* from, const char* to = "UTF-8");

[[nodiscard]] constexpr bool is_ascii(std::string_view bytes) {
    // Without an early exit, the loop is vectorised.
    unsigned char bits = 0;
    for (const char byte : bytes) bits |= static_cast<unsigned char>(byte);
    return bits < 0x80;
}

/// Chooses among UTF-8, UTF-16, Shift-JIS and Windows-1252, which includes Latin-1. The detectors of ICU and
/// uchardet need whole sentences: they misread about a third of the records that have only a name beyond
/// ASCII.
[[nodiscard]] const char* guess_encoding(std::string_view bytes);

/// Converts a line or a record to UTF-8 from the encoding that `guess_encoding` gives.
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
