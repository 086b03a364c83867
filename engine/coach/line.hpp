#pragma once

#include <optional>
#include <vector>

#include "engine/coach/reason.hpp"
#include "engine/search/request.hpp"

namespace outflank::coach {

/// A move and its best line, played out so that questions can be asked about them.
class Line {
public:
    Line(const Position& position, const RatedMove& rated);

    [[nodiscard]] const Position& start() const { return positions_.front(); }
    [[nodiscard]] Move move() const { return moves_.front(); }

    /// The opponent's best reply, unless that is a pass or the line ends before it.
    [[nodiscard]] std::optional<Square> reply() const;

    /// The board after so many plies of the line.
    [[nodiscard]] Board after(std::size_t plies) const { return positions_.at(plies).board; }

    /// The stable discs among those that one ply places or flips. Plies are counted from 0.
    [[nodiscard]] Bitboard stable_discs_won(std::size_t ply) const;

    /// The first corner that is taken within `plies` plies.
    [[nodiscard]] std::optional<CornerInLine> first_corner(std::size_t plies) const;

    /// The side that fills the last of these empty squares, if the line fills them all.
    [[nodiscard]] std::optional<Colour> last_to_play_in(Bitboard squares) const;

    /// The wipe-out that ends the line, if it comes within `plies` plies.
    [[nodiscard]] std::optional<WipeOut> wipe_out(std::size_t plies) const;

private:
    std::vector<Move> moves_;
    std::vector<Position> positions_;  ///< Before each move, and after the last.
};

}  // namespace outflank::coach
