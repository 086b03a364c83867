#include "engine/strategy/rules_of_thumb.hpp"

#include <algorithm>

namespace outflank {
namespace {

Bitboard next_to_empty_corners(Board board) {
    return with_neighbours(board.empties() & corner_squares) & ~corner_squares;
}

double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

}  // namespace

bool opens_corner(Board board, Square move) {
    return (board.after(move).moves() & ~board.swapped().moves() & corner_squares) != 0;
}

double beginners_value(Board board, Square move) {
    constexpr double corner = 12;
    constexpr double edge = 2;
    constexpr double near_corner = 5;  // A beginner heads for a corner, and so gives it away.
    constexpr double flipped_disc = 2;
    double value = flipped_disc * count(board.flips(move));
    if (contains(corner_squares, move)) value += corner;
    if (contains(edge_squares, move)) value += edge;
    if (contains(next_to_empty_corners(board), move)) value += near_corner;
    return value;
}

double club_players_value(Board board, Square move) {
    constexpr double corner = 9;
    constexpr double opened_corner = -10;
    constexpr double x_square = -8;
    constexpr double c_square = -2;
    constexpr double extra_move = 1;
    constexpr double frontier_disc = -0.5;
    constexpr double counting_from = 12;  // Empty squares. From here on, each flipped disc counts for more.

    const Board after = board.after(move).swapped();
    const Bitboard frontier = with_neighbours(after.empties());
    const double flipped_disc = 2 * std::max(0.0, 1 - after.empty_count() / counting_from);
    double value = extra_move * (count(after.moves()) - count(after.swapped().moves())) +
                   frontier_disc * (count(after.player & frontier) - count(after.opponent & frontier)) +
                   flipped_disc * count(board.flips(move));
    if (contains(corner_squares, move)) value += corner;
    if (opens_corner(board, move)) value += opened_corner;
    if (contains(next_to_empty_corners(board), move))
        value += contains(x_squares, move) ? x_square : c_square;
    return value;
}

double perceived_value(Board board, const RatedMove& rated, int naivety) {
    if (naivety == 0 || rated.move == Move::pass) return rated.score;
    constexpr double club = greatest_naivety / 2.0;
    const double clubs = club_players_value(board, rated.move);
    if (naivety <= club) return mix(rated.score, clubs, naivety / club);
    return mix(clubs, beginners_value(board, rated.move), naivety / club - 1);
}

}  // namespace outflank
