#include "engine/query/review.hpp"

#include "engine/player/roles.hpp"

namespace outflank {

std::optional<GameReview> review_with(Searcher& searcher, const Game& game, const ByColour<Player>& players,
                                      const SearchCallbacks& callbacks, WhenStopped when_stopped,
                                      std::span<const int> turns) {
    const ByColour<Player> reviewers{as_reviewer(players.black), as_reviewer(players.white)};
    const auto rate = [&](const Position& position, Bitboard among) -> std::optional<RatedMove> {
        const SearchResult result =
            searcher.answer({.position = position, .player = reviewers[position.mover], .among = among},
                            {.stop = callbacks.stop});
        if (callbacks.stop.stop_requested() && when_stopped == WhenStopped::give_up) return std::nullopt;
        return result.moves.front();
    };
    std::optional<GameReview> review = review_game(game, rate, callbacks.on_value, turns);
    if (review) review->searcher = describe_searcher(reviewers);
    return review;
}

}  // namespace outflank
