#pragma once

#include <string>

#include "engine/book/repertoire.hpp"
#include "engine/database/game_query.hpp"
#include "engine/search/request.hpp"

/// What people played, and what the repertoire says.
namespace outflank {

/// A caption says whose moves and results follow. A move that has one of `values` is shown with it.
[[nodiscard]] std::string continuations_as_text(const Position& position, const Continuations& found,
                                                const std::vector<RatedMove>& values);
[[nodiscard]] std::string continuations_as_json(const Position& position, const Continuations& found,
                                                const std::vector<RatedMove>& values,
                                                std::string_view searcher);

/// Each of the lines, such as `c3 d3 c4 (Tiger)`.
[[nodiscard]] std::string describe_lines(const std::vector<Repertoire::Line>& lines);
[[nodiscard]] std::string describe_departure(const Game& game, const Departure& departure);

}  // namespace outflank
