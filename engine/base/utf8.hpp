#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// Text beyond ASCII, such as the names of players.
namespace outflank {

struct Character {
    char32_t code;
    std::size_t size;  ///< In bytes.
};

/// A byte that does not start a UTF-8 character is taken for Latin-1, as old files mean it.
[[nodiscard]] Character first_character(std::string_view text);

/// `text` as sound UTF-8, by that rule.
[[nodiscard]] std::string as_utf8(std::string_view text);

/// As `as_utf8`, with a space for each line break or other control character.
[[nodiscard]] std::string one_line(std::string_view text);

void append_utf8(std::string& text, char32_t character);

}  // namespace outflank
