#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace outflank::cli {

using TableRow = std::vector<std::string>;

/// Lays out rows in columns, a line each. `alignments` has a `<` or a `>` for each column. A very wide cell
/// pushes on the rest of its own row, and widens no other.
[[nodiscard]] std::string format_text_table(std::span<const TableRow> rows, std::string_view alignments);

}  // namespace outflank::cli
