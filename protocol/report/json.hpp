#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "engine/analysis/analysis.hpp"
#include "engine/database/game_query.hpp"
#include "engine/search/request.hpp"

/// JSON output. The library is slow to compile, so only json_schema.hpp and source files include this header.
namespace outflank::json {

using Value = nlohmann::ordered_json;

/// A number that is written as exactly these digits. The library would write 0.00002 with an exponent,
/// which shell scripts cannot read.
[[nodiscard]] Value number(std::string_view digits);

/// A number in fixed point, or `null` if it is not finite.
[[nodiscard]] Value fixed(double value, int places);

/// A score, as `format_score` writes it.
[[nodiscard]] Value score(double value);

/// A move with its score, kind, depth and line.
[[nodiscard]] Value of(const RatedMove& rated);

/// An array of rated moves.
[[nodiscard]] Value of(const std::vector<RatedMove>& moves);

/// The answer to a hint: the board, the moves or else the final score, what the search cost, and what
/// searched.
[[nodiscard]] Value of(const Position& position, const SearchResult& result, Seconds time,
                       std::string_view searcher = "");

/// How the games of a database went on from a position.
[[nodiscard]] Value of(const Position& position, const Continuations& found);

/// The name of the game's opening, or `null`.
[[nodiscard]] Value opening_of(const Game& game);

/// A reviewed game, which is number `number` in its file.
[[nodiscard]] Value of(std::size_t number, const Game& game, const GameReview& review);

/// Writes the value on one line. Unlike the library's `dump`, it understands what `number` returns.
[[nodiscard]] std::string dump(const Value& value);

}  // namespace outflank::json
