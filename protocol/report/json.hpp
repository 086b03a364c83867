#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Pieces of JSON text. Numbers are written by the caller, in the plain notation that scripts expect.
namespace outflank::json {

[[nodiscard]] std::string string(std::string_view text);

/// From items that are JSON already.
[[nodiscard]] std::string array(const std::vector<std::string>& items);

[[nodiscard]] std::string array_of_strings(const std::vector<std::string>& texts);

/// In fixed point, or `null` if it is not finite.
[[nodiscard]] std::string number(double value, int places);

}  // namespace outflank::json
