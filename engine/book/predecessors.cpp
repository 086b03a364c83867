#include "engine/book/predecessors.hpp"

namespace outflank {
namespace {

/// Every set of `discs` that a move on `square` could have flipped, and the empty set. In each direction the
/// move flipped some first part of the run of discs, but not the last disc, which closed the run.
std::vector<Bitboard> possible_flips(Square square, Bitboard discs) {
    const auto has_disc = [&](int column, int row) {
        return column >= 0 && column < 8 && row >= 0 && row < 8 && contains(discs, square_at(column, row));
    };
    std::vector<Bitboard> sets{0};
    for (const int across : {-1, 0, 1}) {
        for (const int down : {-1, 0, 1}) {
            if (across == 0 && down == 0) continue;
            const std::size_t of_other_directions = sets.size();
            Bitboard run = 0;
            for (int column = column_of(square) + across, row = row_of(square) + down;
                 has_disc(column, row) && has_disc(column + across, row + down);
                 column += across, row += down) {
                run |= bit(square_at(column, row));
                for (std::size_t i = 0; i < of_other_directions; ++i) sets.push_back(sets[i] | run);
            }
        }
    }
    return sets;
}

}  // namespace

std::vector<Board> predecessors(Board board) {
    std::vector<Board> boards;
    for (const Square move : Squares(board.opponent)) {
        for (const Bitboard flipped : possible_flips(move, board.opponent)) {
            const Board before{.player = board.opponent ^ flipped ^ bit(move),
                               .opponent = board.player | flipped};
            if (flipped != 0 && before.flips(move) == flipped) boards.push_back(before);
        }
    }
    return boards;
}

}  // namespace outflank
