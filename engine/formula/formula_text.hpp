#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "engine/formula/formula.hpp"

namespace outflank {

/// An Error gives the place as a count of characters from 1.
[[nodiscard]] Formula parse_formula(std::string_view text);

/// The text parses back into the same tree.
[[nodiscard]] std::string format_formula(Subtree tree);

/// A file of one formula, which may run over several lines. Those that start with `%` are comments.
[[nodiscard]] Formula load_formula(const std::filesystem::path& path);

/// `general`, `lookahead`, `domain`, or terminals with commas between them.
[[nodiscard]] std::vector<Gene> parse_terminals(std::string_view text);

}  // namespace outflank
