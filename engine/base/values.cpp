#include "engine/base/values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace outflank {
namespace {

template <class Number>
std::optional<Number> to_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number value{};
    const auto [stop, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (problem != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
    return value;
}

}  // namespace

std::optional<std::int64_t> to_integer(std::string_view text) {
    return to_number<std::int64_t>(text);
}

std::optional<double> to_real(std::string_view text) {
    std::string with_point;
    if (std::ranges::find(text, ',') != text.end()) {
        std::ranges::replace(with_point = text, ',', '.');
        text = with_point;
    }
    const std::optional<double> value = to_number<double>(text);
    if (!value || !std::isfinite(*value)) return std::nullopt;
    return value;
}

std::optional<Seconds> to_seconds(std::string_view text) {
    constexpr double longest = 1e9;
    std::optional<std::int64_t> days = 0;
    if (const std::size_t dot = text.find('.'); text.find(':', dot) != std::string_view::npos) {
        days = to_integer(trim(text.substr(0, dot)));
        text.remove_prefix(dot + 1);
    }
    const std::vector<std::string_view> fields = split(text, ':');
    if (!days || *days < 0 || *days > 999 || fields.size() > 3) return std::nullopt;
    double seconds = 0;
    for (const std::string_view field : fields) {
        const std::optional<double> value = to_real(trim(field));
        if (!value || *value < 0) return std::nullopt;
        seconds = 60 * seconds + *value;
    }
    if (seconds >= longest) return std::nullopt;
    return std::chrono::days(*days) + Seconds(seconds);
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

Seconds parse_seconds(std::string_view text, Seconds longest) {
    const std::optional<Seconds> time = to_seconds(text);
    if (!time || *time > longest)
        throw Error("{} is not a time such as 90 or 1:30, up to {} seconds", excerpt(text), longest.count());
    return *time;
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
