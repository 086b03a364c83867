#include "engine/records/date.hpp"

#include <algorithm>
#include <array>

#include <fmt/chrono.h>

#include "engine/base/text.hpp"
#include "engine/base/utf8.hpp"
#include "engine/base/values.hpp"
#include "engine/records/folding.hpp"

namespace outflank {
namespace {

constexpr auto month_names =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july", "august",
                                     "september", "october", "november", "december"});

constexpr bool is_year(int number) {
    return number >= 1800 && number < 2200;
}

/// Modern Othello dates from 1971.
constexpr int full_year(int number) {
    if (number < 0 || number >= 100) return number;
    return number + (number < 70 ? 2000 : 1900);
}

/// Spells out Unix time, in seconds or milliseconds, and separates the parts of `20230504`.
std::string with_separators(std::string text) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    if ((digits == 9 || digits == 10 || digits == 13) && digits == text.size())
        return fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::gmtime(to_integer(text.substr(0, 10)).value_or(0)));
    if (digits != 8 && digits != 12 && digits != 14) return text;
    return fmt::format("{}-{}-{} {}", text.substr(0, 4), text.substr(4, 2), text.substr(6, 2),
                       text.substr(8));
}

/// The numbers and words of a date, sorted by what they can be.
struct DateWords {
    std::vector<int> numbers;
    std::vector<int> clock;  ///< Hours, minutes and seconds.
    int month = 0;           ///< It is 0 unless the month is named.
    bool has_dots = false;   ///< A dot follows the first number.

    explicit DateWords(std::string_view text) {
        for (std::size_t at = 0; at < text.size();) {
            const auto is_kind = is_digit(text[at]) ? is_digit : is_letter;
            std::size_t end = at;
            while (end < text.size() && is_kind(text[end])) ++end;
            const std::string_view word = text.substr(at, end - at);
            if (is_digit(text[at])) {
                add_number(word, at > 0 ? text[at - 1] : ' ', end < text.size() ? text[end] : ' ');
            } else {
                add_word(word);
            }
            at = std::max(end, at + 1);
        }
    }

private:
    void add_number(std::string_view digits, char before, char after) {
        const int number = digits.size() > 4 ? -1 : static_cast<int>(to_integer(digits).value_or(0));
        if (before == ':' || after == ':') return clock.push_back(number);
        // After the time of day come fractions of a second and time zones.
        if (!clock.empty() && (before == '.' || before == '+' || before == '-')) return;
        if (numbers.empty()) has_dots = after == '.';
        numbers.push_back(number);
    }

    void add_word(std::string_view word) {
        if ((word == "am" || word == "pm") && !clock.empty() && clock.front() <= 12)
            clock.front() = clock.front() % 12 + (word == "pm" ? 12 : 0);
        for (std::size_t i = 0; i < month_names.size() && word.size() >= 3; ++i) {
            if (month_names[i].starts_with(word)) month = static_cast<int>(i) + 1;
        }
    }
};

/// The year, the month and the day, as far as their order is certain. They may be out of range.
std::vector<int> in_iso_order(const DateWords& words) {
    std::vector<int> numbers = words.numbers;
    if (numbers.empty()) return {};
    const auto year = std::ranges::find_if(numbers, is_year);
    if (words.month != 0) {
        if (numbers.size() == 1) return {numbers.front(), words.month};
        if (year == numbers.begin()) return {*year, words.month, numbers[1]};
        return {full_year(numbers[1]), words.month, numbers.front()};
    }
    if (year == numbers.begin()) {
        numbers.resize(std::min<std::size_t>(numbers.size(), 3));
        return numbers;
    }
    if (numbers.size() < 3) return year == numbers.end() ? std::vector<int>{} : std::vector{*year};
    const int first = numbers[0];
    const int second = numbers[1];
    if (first > 31) return {full_year(first), second, numbers[2]};
    if (std::min(first, second) < 1 || std::min(first, second) > 12 || numbers[2] < 0) return {};
    if (second > 12) return {full_year(numbers[2]), first, second};
    if (first > 12 || first == second || words.has_dots) return {full_year(numbers[2]), second, first};
    return {full_year(numbers[2])};
}

}  // namespace

Date::Date(std::string_view text) {
    if (std::ranges::none_of(text, is_digit) && is_ascii(text)) return;
    const DateWords words(with_separators(lower_case(trim(fold_symbols(text)))));
    const std::vector<int> found = in_iso_order(words);
    if (found.empty() || !is_year(found.front())) return;
    parts.push_back(std::to_string(found.front()));
    for (std::size_t i = 1; i < found.size() && found[i] >= 1 && found[i] <= (i == 1 ? 12 : 31); ++i)
        parts.push_back(fmt::format("{:02}", found[i]));
    const bool has_only_digits = std::ranges::none_of(text, is_letter) || words.month != 0;
    is_partly_read = parts.size() < 3 &&
                     (!has_only_digits || parts.size() < words.numbers.size() + (words.month != 0 ? 1 : 0));
    if (parts.size() == 3 && words.clock.size() >= 2)
        time = fmt::format("{:02}:{:02}:{:02}", words.clock[0], words.clock[1],
                           words.clock.size() > 2 ? words.clock[2] : 0);
}

int Date::year() const {
    return parts.empty() ? 0 : static_cast<int>(to_integer(parts.front()).value_or(0));
}

}  // namespace outflank
