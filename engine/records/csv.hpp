#pragma once

#include <functional>
#include <string>
#include <vector>

namespace outflank {

/// Splits a row of CSV (RFC 4180) into trimmed cells. A line of spaces has none. When a quoted cell runs past
/// the end of `text`, `next_line` must return the next line or throw.
///
/// A quote that neither ends its cell nor is doubled is kept: `"Al "Ace" Li"` is `Al "Ace" Li`.
[[nodiscard]] std::vector<std::string> split_csv_row(std::string text, char separator,
                                                     const std::function<std::string()>& next_line);

}  // namespace outflank
