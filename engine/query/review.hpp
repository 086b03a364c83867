#pragma once

#include <span>

#include "engine/query/searcher.hpp"

namespace outflank {

/// A review that is stopped can end with no result, or rate the remaining moves by the shortest search.
enum class WhenStopped : std::uint8_t { give_up, hurry };

/// Rates every move up to the game's cursor, or only those whose numbers are in `turns`. Each position is a
/// query for `as_reviewer(players[mover])`.
[[nodiscard]] std::optional<GameReview> review_with(Searcher& searcher, const Game& game,
                                                    const ByColour<Player>& players,
                                                    const SearchCallbacks& callbacks,
                                                    WhenStopped when_stopped = WhenStopped::give_up,
                                                    std::span<const int> turns = {});

}  // namespace outflank
