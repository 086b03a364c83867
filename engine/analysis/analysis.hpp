#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/game/game.hpp"
#include "engine/search/request.hpp"

namespace outflank {

/// The depth of a review whose player has no limit. A game then takes a few seconds.
constexpr int default_review_depth = 20;

/// A smaller loss, in discs, may be no more than the noise of the search.
constexpr double least_mistake = 2;

/// Each phase has twenty moves.
constexpr std::array<std::string_view, 3> phase_names{"opening", "midgame", "endgame"};
using PhaseLosses = std::array<double, phase_names.size()>;

/// One ply of a game, judged. Scores are for its mover.
struct PlyReview {
    std::size_t ply;  ///< Counted from 0, passes included.
    int number;       ///< The move number. A pass has the number of the move after it.
    Position position;
    RatedMove played;
    RatedMove best;
    bool is_dealt = false;  ///< True for a move of an imposed opening. It counts as no loss.

    [[nodiscard]] double loss() const { return is_dealt ? 0 : best.score - played.score; }
    [[nodiscard]] std::size_t phase() const;
    [[nodiscard]] double value_for_black() const { return position.for_black(best.score); }
};

struct GameReview {
    std::vector<PlyReview> plies;
    double last_value = 0;   ///< The last position's value for Black, or the result of the game.
    std::string searcher{};  ///< What searched, and with what limits.
    ScoreKind last_kind = ScoreKind::exact;  ///< What kind of score `last_value` is.

    [[nodiscard]] double total_loss(Colour colour) const;
    [[nodiscard]] PhaseLosses losses(Colour colour) const;

    /// The last real mistake by which the side that ends behind gave up an even or better game, if any.
    [[nodiscard]] std::optional<PlyReview> turning_point() const;
};

/// Rates the best of the moves `among` in a position that is not over. An empty result ends the review.
using Reviewer = std::function<std::optional<RatedMove>(const Position& position, Bitboard among)>;

/// What a position is worth to Black.
struct ValueForBlack {
    double score;
    ScoreKind kind;
};

/// Receives each position's value for Black as soon as it is known, with the number of plies before it.
using ValueListener = std::function<void(std::size_t plies, ValueForBlack value)>;

/// Reviews the moves up to the cursor. It starts with the last, so that each search finds the later positions
/// in the transposition table. If `turns` has any move numbers, only those moves are reviewed, and no pass.
[[nodiscard]] std::optional<GameReview> review_game(const Game& game, const Reviewer& rate,
                                                    const ValueListener& on_value,
                                                    std::span<const int> turns = {});

/// The game with what the review says of each ply, for a format that has room for it.
[[nodiscard]] Game annotated(Game game, const GameReview& review);

}  // namespace outflank
