#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/position.hpp"

namespace outflank {

struct WrittenMove {
    Move move;
    std::optional<Colour> colour;  ///< The label in front of it, if the line labels its moves.
};

/// The moves in a line of text. They form one run, with only numbers, punctuation, colours and words such as
/// "plays" between them. Prose may come before and after the run.
struct MoveLine {
    std::vector<WrittenMove> moves;

    /// A word that ends the run and is an error: a mistyped move, or prose that has more moves after it.
    std::string typo;

    /// Words as short as a move, just before and just after the run. They are typos only in mid-game.
    std::string short_before;
    std::string short_after;

    std::string prose;  ///< The first word of prose.
    bool has_prose_before = false;
    bool has_prose_after = false;

    int squares = 0;        ///< How many squares the whole line names, in the run or not.
    bool has_pair = false;  ///< Two moves are adjacent, which is unlikely in prose.
    int number = 0;         ///< The number in front of the first move.

    [[nodiscard]] bool has_moves_or_typo() const { return !moves.empty() || !typo.empty(); }

    /// Whether the first move is a square that can be played on `start`.
    [[nodiscard]] bool opens_from(Board start) const {
        return !moves.empty() && moves.front().move != Move::pass &&
               contains(start.moves(), moves.front().move);
    }
};

/// Whether a line is a game with a number for each square, such as `[19, 18, 37, 20]`.
[[nodiscard]] bool is_square_numbers(std::string_view line);
constexpr std::string_view square_numbers_advice =
    "squares written as numbers are not read, since programs number them differently; write them as f5d6";

/// `text` must have been through `fold_symbols`.
[[nodiscard]] MoveLine scan_moves(std::string_view text);

}  // namespace outflank
