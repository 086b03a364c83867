#pragma once

#include <string>
#include <vector>

#include "engine/search/request.hpp"

/// A search result in the words that the commands and the subcommands share.
namespace outflank {

/// Writes a whole number as such, and anything else to two places, never with an exponent or as `-0`.
[[nodiscard]] std::string format_score(double score);

/// The moves with a space between them.
[[nodiscard]] std::string list_moves(const std::vector<Move>& moves, std::string (*spell)(Move) = to_string);

/// The move and its principal variation.
[[nodiscard]] std::vector<std::string> variation_of(const RatedMove& rated);

/// Gives each move a line of the form `MOVE SCORE KIND DEPTH PV...`.
[[nodiscard]] std::string format_moves(const SearchResult& result);

/// The line under a table of values, such as `values by master for about 1 s; the best is from depth 27`.
[[nodiscard]] std::string describe_values(std::string_view searcher, const std::vector<RatedMove>& values);

/// Reads how many moves to rate: a number, or `all`.
[[nodiscard]] int parse_move_count(std::string_view text);

[[nodiscard]] std::string_view program_version();

}  // namespace outflank
