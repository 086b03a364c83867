#include "engine/database/indexed_game.hpp"

#include <algorithm>

#include "engine/database/schema.hpp"

namespace outflank {
namespace {

/// Plays a square, after a pass if the mover cannot play it.
Position after_square(Position position, Move square, std::int64_t game) {
    if (!contains(position.board.moves(), square)) position = position.after(Move::pass);
    if (!contains(position.board.moves(), square)) throw Error("game {} of the database is damaged", game);
    return position.after(square);
}

}  // namespace

std::optional<std::size_t> IndexedGame::moves_until(int empties) const {
    const int moves = start.board.empty_count() - empties;
    return moves >= 0 && moves <= std::ssize(squares) ? std::optional(static_cast<std::size_t>(moves))
                                                      : std::nullopt;
}

Move IndexedGame::move(std::size_t number) const {
    if (number >= squares.size()) return Move::none;
    return static_cast<Move>(static_cast<unsigned char>(squares[number]) % square_count);
}

Position IndexedGame::after(std::size_t moves) const {
    Position position = start;
    for (std::size_t i = 0; i < moves; ++i) position = after_square(position, move(i), id);
    return position;
}

std::vector<Move> IndexedGame::plies() const {
    std::vector<Move> plies;
    Position position = start;
    for (std::size_t i = 0;; ++i) {
        if (position.board.must_pass()) plies.push_back(Move::pass);
        if (i == squares.size()) return plies;
        plies.push_back(move(i));
        position = after_square(position, move(i), id);
    }
}

PositionFinder::PositionFinder(Board board) : key_(canonical(board)) {
    std::ranges::transform(symmetries, empties_.begin(),
                           [&](Symmetry turn) { return turn(board.empties()); });
}

std::optional<PositionFinder::Match> PositionFinder::in(const IndexedGame& game) const {
    const std::optional<std::size_t> moves = game.moves_until(key_.empty_count());
    if (!moves) return std::nullopt;
    // The squares that were played rule out most games, without a disc being flipped.
    Bitboard empties = game.start.board.empties();
    for (std::size_t i = 0; i < *moves; ++i) empties &= ~bit(game.move(i));
    if (std::ranges::find(empties_, empties) == empties_.end()) return std::nullopt;

    Position position = game.after(*moves);
    Move next = game.move(*moves);
    if (position.board.must_pass() && next != Move::none) {
        if (canonical(position.board) == key_) {
            next = Move::pass;
        } else {
            position = position.after(Move::pass);
        }
    }
    if (canonical(position.board) != key_) return std::nullopt;
    std::optional<std::int64_t> outcome = game.outcome;
    const bool is_by_opponent = game.is_players[other(position.mover)] && !game.is_players[position.mover];
    const Colour players_colour = is_by_opponent ? other(position.mover) : position.mover;
    if (outcome && players_colour == Colour::white) outcome = -std::clamp<std::int64_t>(*outcome, -1, 1);
    return Match{canonical_move(position.board, key_, next), tally_of(outcome), is_by_opponent};
}

}  // namespace outflank
