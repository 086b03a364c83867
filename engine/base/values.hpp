#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/base/time.hpp"

/// Numbers, durations and choices, read from text.
namespace outflank {

[[nodiscard]] std::optional<std::int64_t> to_integer(std::string_view text);

/// Reads a finite number, with a decimal point or a decimal comma.
[[nodiscard]] std::optional<double> to_real(std::string_view text);

/// Reads a duration as `[[HOURS:]MINUTES:]SECONDS`, such as `90`, `1:30` or `0:01:30.5`. A dot before the
/// first colon ends a number of days, as GGS writes them: `1.02:00:00` is 26 hours.
[[nodiscard]] std::optional<Seconds> to_seconds(std::string_view text);

// For these, text that is not a value in the range is an Error that states the range.
[[nodiscard]] std::int64_t parse_int64(std::string_view text, std::int64_t low, std::int64_t high);
[[nodiscard]] int parse_int(std::string_view text, int low, int high);
[[nodiscard]] double parse_real(std::string_view text, double low, double high);
[[nodiscard]] Seconds parse_seconds(std::string_view text, Seconds longest);
[[nodiscard]] std::uint64_t parse_seed(std::string_view text);
[[nodiscard]] bool parse_switch(std::string_view value);

/// Whether `value` is the first of two words, and not the second. Anything else is an Error.
[[nodiscard]] bool is_first_of(std::string_view value, std::string_view first, std::string_view second);

}  // namespace outflank
