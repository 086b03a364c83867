#pragma once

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
constexpr char to_upper(char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}
constexpr bool is_letter(char c) {
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

[[nodiscard]] constexpr std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string upper_case(std::string_view text);
[[nodiscard]] std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// Returns every field between separators, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// Removes the first word from `text` and returns it. What is left has no space at either end.
std::string_view take_word(std::string_view& text);

/// Splits at white space. Double quotes hold a word together and are dropped.
[[nodiscard]] std::vector<std::string> split_words(std::string_view text);

/// True if the text has only printable ASCII.
[[nodiscard]] bool is_printable(std::string_view text);

/// Replaces everything but printable ASCII, for clients that cannot handle other characters.
[[nodiscard]] std::string printable(std::string_view text);

/// Quotes the user's text for a message, made printable and cut to 40 characters.
[[nodiscard]] std::string excerpt(std::string_view text);

}  // namespace outflank
