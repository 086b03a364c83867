#include "engine/strategy/rules_of_thumb.hpp"

#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("naivety goes from the search's score, through the club player's value, to the beginner's") {
    const Board board = board_of(example_moves.substr(0, 60));
    for (const Square move : Squares(board.moves())) {
        const RatedMove rated{.move = move, .score = -7};
        const double clubs = club_players_value(board, move);
        const double beginners = beginners_value(board, move);
        CHECK(perceived_value(board, rated, 0) == -7);
        CHECK(perceived_value(board, rated, 25) == doctest::Approx((clubs - 7) / 2));
        CHECK(perceived_value(board, rated, 50) == doctest::Approx(clubs));
        CHECK(perceived_value(board, rated, 75) == doctest::Approx((clubs + beginners) / 2));
        CHECK(perceived_value(board, rated, 100) == doctest::Approx(beginners));
    }
}

TEST_CASE("a beginner likes the square that gives a corner away, and a club player does not") {
    // The mover can flip c3 by playing b2, or e4 by playing f4. After b2, the disc on e5 reaches a1.
    const Square b2 = square_at(1, 1);
    const Square f4 = square_at(5, 3);
    const Board board{.player = bit(square_at(3, 3)),
                      .opponent = bit(square_at(2, 2)) | bit(square_at(4, 3)) | bit(square_at(4, 4))};
    CHECK(opens_corner(board, b2));
    CHECK_FALSE(opens_corner(board, f4));
    CHECK(beginners_value(board, b2) > beginners_value(board, f4));
    CHECK(club_players_value(board, b2) < club_players_value(board, f4));
}

}  // namespace
}  // namespace outflank::test
