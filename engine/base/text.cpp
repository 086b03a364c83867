#include "engine/base/text.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "engine/base/error.hpp"

namespace outflank {
namespace {

template <class Number, class... Base>
std::optional<Number> to_number(std::string_view text, Base... base) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number value{};
    const char* end = text.data() + text.size();
    const auto [stop, problem] = std::from_chars(text.data(), end, value, base...);
    if (problem != std::errc{} || stop != end) return std::nullopt;
    return value;
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = to_lower(c);
    return result;
}

std::string upper_case(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    }
    return result;
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string result;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i > 0) result += separator;
        result += parts[i];
    }
    return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> fields;
    for (;;) {
        const std::size_t end = text.find(separator);
        fields.push_back(text.substr(0, end));
        if (end == std::string_view::npos) return fields;
        text.remove_prefix(end + 1);
    }
}

std::string_view take_word(std::string_view& text) {
    text = trim(text);
    const auto length = static_cast<std::size_t>(std::ranges::find_if(text, is_space) - text.begin());
    const std::string_view word = text.substr(0, length);
    text = trim(text.substr(length));
    return word;
}

std::vector<std::string> split_words(std::string_view text) {
    std::vector<std::string> words;
    bool in_word = false;
    bool in_quotes = false;
    for (const char c : text) {
        if (is_space(c) && !in_quotes) {
            in_word = false;
            continue;
        }
        if (!in_word) words.emplace_back();
        in_word = true;
        if (c == '"') {
            in_quotes = !in_quotes;
        } else {
            words.back() += c;
        }
    }
    if (in_quotes) throw Error("a double quote is not closed in {}", excerpt(text));
    return words;
}

std::string printable(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c < ' ' || c > '~') c = is_space(c) ? ' ' : '?';
    }
    return result;
}

void append_utf8(std::string& text, char32_t character) {
    if (character < 0x80) {
        text += static_cast<char>(character);
        return;
    }
    int trailing = character < 0x800 ? 1 : 2;
    if (character >= 0x10000) trailing = 3;
    text += static_cast<char>((0xff80U >> trailing) | (character >> 6 * trailing));
    while (trailing-- > 0) text += static_cast<char>(0x80 | ((character >> 6 * trailing) & 0x3f));
}

Character first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return {lead, 1};
    const std::string_view bytes =
        text.substr(0, static_cast<std::size_t>(std::min(std::countl_one(lead), 4)));
    char32_t code = lead & (0x7fU >> bytes.size());
    for (const char byte : bytes.substr(1)) code = code << 6 | (static_cast<unsigned char>(byte) & 0x3f);
    // Only a well-formed character is written again as the same bytes.
    std::string again;
    append_utf8(again, code);
    const bool is_character =
        code < 0xd800 || (code >= 0xe000 && code < 0xfffe) || (code >= 0x10000 && code < 0x110000);
    return again == bytes && is_character ? Character{code, bytes.size()} : Character{lead, 1};
}

std::string as_utf8(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const Character character = first_character(text);
        append_utf8(result, character.code);
        text.remove_prefix(character.size);
    }
    return result;
}

std::string one_line(std::string_view text) {
    std::string line = as_utf8(text);
    std::ranges::replace_if(
        line, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    return line;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 40;
    return fmt::format("'{}{}'", printable(text.substr(0, longest)), text.size() > longest ? "..." : "");
}

std::optional<std::int64_t> to_integer(std::string_view text) {
    return to_number<std::int64_t>(text);
}

std::optional<std::uint32_t> to_checksum(std::string_view text) {
    return to_number<std::uint32_t>(text, 16);
}

std::optional<double> to_real(std::string_view text) {
    std::string with_point(text);
    std::ranges::replace(with_point, ',', '.');
    const auto value = to_number<double>(with_point);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::int64_t parse_int64(std::string_view text, std::int64_t low, std::int64_t high) {
    const auto value = to_integer(text);
    if (!value || *value < low || *value > high) {
        throw Error("{} is not a whole number from {} to {}", excerpt(text), low, high);
    }
    return *value;
}

int parse_int(std::string_view text, int low, int high) {
    return static_cast<int>(parse_int64(text, low, high));
}

double parse_real(std::string_view text, double low, double high) {
    const auto value = to_real(text);
    if (!value || *value < low || *value > high) {
        throw Error("{} is not a number from {} to {}", excerpt(text), low, high);
    }
    return *value;
}

bool is_first_of(std::string_view value, std::string_view first, std::string_view second) {
    const std::string word = lower_case(value);
    if (word != first && word != second) throw Error("{} is not {} or {}", excerpt(value), first, second);
    return word == first;
}

bool parse_switch(std::string_view value) {
    const std::string word = lower_case(value);
    return word == "true" || word == "1" ||
           (word != "false" && word != "0" && is_first_of(value, "on", "off"));
}

std::uint64_t parse_seed(std::string_view text) {
    const auto value = to_number<std::uint64_t>(text);
    if (!value) throw Error("{} is not a whole number from 0 to 2^64 - 1", excerpt(text));
    return *value;
}

}  // namespace outflank
