#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/board.hpp"

/// Self-play games as training data: three bytes a position.
namespace outflank {

constexpr int most_plies = start_board.empty_count();

/// The last few positions are always solved, never evaluated, so a game stops short of them.
constexpr int fewest_scored_empties = 4;

constexpr int plies_played(Board board) {
    return most_plies - board.empty_count();
}

/// One move of a game. Passes are left out.
struct ScoredPly {
    Square move;
    bool is_random;  ///< Not the search's choice, so what follows says nothing about this position.
    Score score;     ///< The search's score of the position before the move.
};

/// A position and what the evaluation and the policy should say of it.
struct Sample {
    Board board;
    Score label;
    Move best = Move::none;  ///< The search's choice, which a game keeps only if it was played.
};

/// Adds a game, played from the usual start, to the body of a data file.
void pack_game(std::span<const ScoredPly> game, std::string& packed);

[[nodiscard]] std::string seal_games(std::string_view packed);

/// The packed games of a data file, as views into it. Every move is checked.
[[nodiscard]] std::vector<std::string_view> open_games(std::string_view file);

[[nodiscard]] std::size_t position_count(std::string_view game);

/// The ply with this number, counted from 0.
[[nodiscard]] ScoredPly ply_at(std::string_view game, std::size_t number);

/// Appends the game's positions. A label is the position's own score, blended with the share `lambda`
/// of the next position's label: later searches see further, but also follow imperfect moves.
void label_game(std::string_view game, double lambda, std::vector<Sample>& samples);

}  // namespace outflank
