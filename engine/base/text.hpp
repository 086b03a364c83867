#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace outflank {

// These ignore the locale: protocols and files are the same everywhere.
constexpr bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
constexpr char to_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr bool is_letter(char c) {
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string upper_case(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// Every field between separators, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// Removes the first word from `text` and returns it. What is left has no space at either end.
std::string_view take_word(std::string_view& text);

/// Splits at white space. Double quotes hold a word together and are dropped.
[[nodiscard]] std::vector<std::string> split_words(std::string_view text);

/// `text` with everything but printable ASCII replaced, for clients that choke on the rest.
[[nodiscard]] std::string printable(std::string_view text);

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

/// The user's own text for use in a message: quoted, printable and short.
[[nodiscard]] std::string excerpt(std::string_view text);

[[nodiscard]] std::optional<std::int64_t> to_integer(std::string_view text);

/// A checksum, in hexadecimal.
[[nodiscard]] std::optional<std::uint32_t> to_checksum(std::string_view text);

/// A finite number, with a decimal point or a decimal comma.
[[nodiscard]] std::optional<double> to_real(std::string_view text);

// As above, but anything else is an Error that states the range.
[[nodiscard]] std::int64_t parse_int64(std::string_view text, std::int64_t low, std::int64_t high);
[[nodiscard]] int parse_int(std::string_view text, int low, int high);
[[nodiscard]] double parse_real(std::string_view text, double low, double high);
[[nodiscard]] std::uint64_t parse_seed(std::string_view text);
[[nodiscard]] bool parse_switch(std::string_view value);

/// Whether `value` is the first of two words, and not the second. Anything else is an Error.
[[nodiscard]] bool is_first_of(std::string_view value, std::string_view first, std::string_view second);

}  // namespace outflank
