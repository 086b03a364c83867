#pragma once

#include <string_view>

#include "engine/book/foreign.hpp"

/// The text that Edax's `book export` writes. Each line is a board, a level, a leaf and the leaf's score.
namespace outflank {

[[nodiscard]] bool is_edax_text(std::string_view text);
[[nodiscard]] ImportedBook parse_edax_text(std::string_view text);

}  // namespace outflank
