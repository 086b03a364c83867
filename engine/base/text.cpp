#include "engine/base/text.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "engine/base/error.hpp"

namespace outflank {

// The readers of games call these for every word. Boost's versions look up a locale or allocate,
// which costs several times as much.
std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = to_lower(c);
    return lower;
}

std::string upper_case(std::string_view text) {
    std::string upper(text);
    for (char& c : upper) c = to_upper(c);
    return upper;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    return fmt::to_string(fmt::join(parts, separator));
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> fields;
    fields.reserve(static_cast<std::size_t>(std::ranges::count(text, separator)) + 1);
    for (std::size_t start = 0; start <= text.size(); start += fields.back().size() + 1)
        fields.push_back(text.substr(start, text.find(separator, start) - start));
    return fields;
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

bool is_printable(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

std::string printable(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c < ' ' || c > '~') c = is_space(c) ? ' ' : '?';
    }
    return result;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 40;
    return fmt::format("'{}{}'", printable(text.substr(0, longest)), text.size() > longest ? "..." : "");
}

}  // namespace outflank
