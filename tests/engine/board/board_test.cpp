#include "engine/board/moves_bmi2.hpp"
#include "engine/board/perft.hpp"
#include "engine/board/stability.hpp"
#include "engine/board/symmetry.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

/// The rule as a person would apply it, square by square.
Bitboard walked_flips(Board board, Square square) {
    Bitboard flipped = 0;
    for (int direction = 0; direction < 9; ++direction) {
        const int across = direction % 3 - 1;
        const int along = direction / 3 - 1;
        Bitboard run = 0;
        int column = column_of(square) + across;
        int row = row_of(square) + along;
        for (; column >= 0 && column < 8 && row >= 0 && row < 8; column += across, row += along) {
            if (contains(board.player, square_at(column, row))) flipped |= run;
            if (!contains(board.opponent, square_at(column, row))) break;
            run |= bit(square_at(column, row));
        }
    }
    return flipped;
}

/// Every square that any continuation flips.
Bitboard ever_flipped(Board board) {
    if (board.must_pass()) return ever_flipped(board.swapped());
    Bitboard flipped = 0;
    for (const Square move : Squares(board.moves()))
        flipped |= board.flips(move) | ever_flipped(board.after(move));
    return flipped;
}

TEST_CASE("all kernels agree with the rules on random boards") {
    Random random(1);
    for (int i = 0; i < 5000; ++i) {
        const Board board = strewn_board(random, random.between(1, 50), random.fraction());
        Bitboard legal = 0;
        for (const Square square : Squares(board.empties())) {
            const Bitboard expected = walked_flips(board, square);
            if (expected != 0) legal |= bit(square);
            REQUIRE(board.flips(square) == expected);
            REQUIRE(portable::flips(board.player, board.opponent, square) == expected);
#ifdef __BMI2__
            REQUIRE(bmi2::flips(board.player, board.opponent, square) == expected);
#endif
        }
        REQUIRE(board.moves() == legal);
        REQUIRE(portable::legal_moves(board.player, board.opponent) == legal);
    }
}

#ifdef OUTFLANK_AVX512
TEST_CASE("eight boards in lanes agree with the rules on random boards") {
    Random random(3);
    for (int i = 0; i < 5000; ++i) {
        const Board board = strewn_board(random, random.between(1, 50), random.fraction());
        const Bitboard squares = board.empties() & random.next();
        const avx512::Boards boards{avx512::Bitboards{} + board.player, avx512::Bitboards{} + board.opponent};
        const avx512::Bitboards moves = avx512::one_by_one(squares);
        const avx512::Bitboards flipped = boards.flips(moves);
        const avx512::Bitboards replies = boards.after(moves, flipped).moves();
        for (int lane = 0; lane < avx512::lane_count; ++lane) {
            if (lane >= count(squares)) {
                REQUIRE((moves[lane] | flipped[lane]) == 0);
                continue;
            }
            const Square square = nth_square(squares, lane);
            REQUIRE(Bitboard{moves[lane]} == bit(square));
            REQUIRE(Bitboard{flipped[lane]} == walked_flips(board, square));
            REQUIRE(Bitboard{replies[lane]} == board.after(square).moves());
        }
    }
}
#endif

TEST_CASE("perft to depth 9") {
    const std::array<std::uint64_t, 10> leaves{1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288};
    for (std::size_t depth = 0; depth < leaves.size(); ++depth)
        CHECK(perft(start_board, static_cast<int>(depth)) == leaves[depth]);
}

TEST_CASE("perft to depth 12" * doctest::test_suite("slow")) {
    CHECK(perft(start_board, 10) == 24'571'284);
    CHECK(perft(start_board, 11) == 212'258'800);
    CHECK(perft(start_board, 12) == 1'939'886'636);
}

TEST_CASE("the empty squares go to the winner, and to nobody in a draw") {
    CHECK(Board{0b111, 0b1000}.final_score() == Discs{62});
    CHECK(Board{0b1000, 0b111}.final_score() == Discs{-62});
    CHECK(Board{0b1, 0b100}.final_score() == Discs{0});
}

TEST_CASE("the moves of a mirror image are the mirror image of the moves") {
    Random random(2);
    for (int i = 0; i < 200; ++i) {
        const Board board = random_board(random, random.between(5, 55));
        for (const Symmetry& symmetry : symmetries) {
            REQUIRE(symmetry(board).moves() == symmetry(board.moves()));
            REQUIRE(canonical(symmetry(board)) == canonical(board));
        }
    }
}

TEST_CASE("no continuation flips a stable disc") {
    Random random(3);
    int found = 0;
    for (int i = 0; i < 1000; ++i) {
        const Board board = strewn_board(random, 5, random.fraction());
        found += count(stable_discs(board));
        REQUIRE((stable_discs(board) & (ever_flipped(board) | ever_flipped(board.swapped()))) == 0);
    }
    CHECK(found > 10'000);
}

}  // namespace
}  // namespace outflank::test
