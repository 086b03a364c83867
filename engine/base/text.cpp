#include "engine/base/text.hpp"

#include <algorithm>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/ranges.h>

#include "engine/base/error.hpp"

namespace outflank {

std::string lower_case(std::string_view text) {
    return boost::to_lower_copy(std::string(text), std::locale::classic());
}

std::string upper_case(std::string_view text) {
    return boost::to_upper_copy(std::string(text), std::locale::classic());
}

std::string_view trim(std::string_view text) {
    return boost::trim_copy_if(text, is_space);
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    return fmt::to_string(fmt::join(parts, separator));
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> fields;
    boost::split(fields, text, [separator](char c) { return c == separator; });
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
