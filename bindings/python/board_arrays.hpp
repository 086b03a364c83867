#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/game/game.hpp"

/// The rules on many games at once, for `outflank.Boards`. The spans of one call must be equally long.
namespace outflank {

/// An action is a `Move` as a number: a square, or the pass.
constexpr std::size_t action_count = index(Move::pass) + 1;

/// A byte for each action: 1 if it is legal, and otherwise 0.
using ActionMask = std::array<std::uint8_t, action_count>;

/// A number that is no action is an Error.
[[nodiscard]] Move move_of_action(std::int64_t action);

/// Plays `move`. Unlike `Game::play`, it never adds a forced pass, and it refuses a pass in a finished game.
void play_one_ply(Game& game, Move move);

/// Plays an action in each game, and leaves finished games as they are. An illegal action is an Error, and
/// then no game changes.
void step_boards(std::span<Board> boards, std::span<Colour> movers, std::span<const std::int64_t> actions);

/// The pass is marked if no square is, so a finished game has it too.
void write_legal_masks(std::span<const Board> boards, std::span<ActionMask> masks);

void write_is_over(std::span<const Board> boards, std::span<bool> is_over);

/// A game that is not over gets 0.
void write_final_scores(std::span<const Board> boards, std::span<std::int32_t> scores);

}  // namespace outflank
