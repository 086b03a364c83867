#include "engine/coach/line.hpp"

#include <algorithm>

#include "engine/board/stability.hpp"

namespace outflank::coach {

Line::Line(const Position& position, const RatedMove& rated) : moves_{rated.move}, positions_{position} {
    moves_.insert(moves_.end(), rated.pv.begin(), rated.pv.end());
    for (const Move move : moves_) positions_.push_back(positions_.back().after(move));
}

std::optional<Square> Line::reply() const {
    if (moves_.size() < 2 || moves_[1] == Move::pass) return std::nullopt;
    return moves_[1];
}

Bitboard Line::stable_discs_won(std::size_t ply) const {
    return stable_discs(after(ply + 1).swapped()) & ~after(ply).player;
}

std::optional<CornerInLine> Line::first_corner(std::size_t plies) const {
    std::vector<Move> line;
    for (std::size_t ply = 0; ply < std::min(plies, moves_.size()); ++ply) {
        line.push_back(moves_[ply]);
        if (moves_[ply] != Move::pass && contains(corner_squares, moves_[ply]))
            return CornerInLine{.taker = positions_[ply].mover, .line = line};
    }
    return std::nullopt;
}

std::optional<Colour> Line::last_to_play_in(Bitboard squares) const {
    for (std::size_t ply = 0; ply < moves_.size(); ++ply) {
        if ((after(ply + 1).empties() & squares) == 0) return positions_[ply].mover;
    }
    return std::nullopt;
}

std::optional<WipeOut> Line::wipe_out(std::size_t plies) const {
    const Position& last = positions_.back();
    if (moves_.size() > plies || last.board.player != 0) return std::nullopt;
    return WipeOut{.winner = other(last.mover), .line = moves_};
}

}  // namespace outflank::coach
