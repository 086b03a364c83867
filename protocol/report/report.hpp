#pragma once

#include <string>
#include <vector>

#include "engine/search/request.hpp"

/// A search result in the words that GTP and the subcommands share.
namespace outflank {

/// A whole number as such, and anything else to two places. Never an exponent, and never `-0`.
[[nodiscard]] std::string format_score(double score);

/// The move and its principal variation.
[[nodiscard]] std::vector<std::string> variation_of(const RatedMove& rated);

/// `MOVE SCORE KIND DEPTH PV...`
[[nodiscard]] std::string format_rated(const RatedMove& rated);

/// A line a move.
[[nodiscard]] std::string format_moves(const SearchResult& result);

/// Reads how many moves to rate: a number, or `all`.
[[nodiscard]] int parse_move_count(std::string_view text);

[[nodiscard]] std::string_view program_version();

}  // namespace outflank
