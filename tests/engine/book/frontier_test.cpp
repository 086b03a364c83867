#include "engine/book/frontier.hpp"

#include "engine/book/book_text.hpp"
#include "engine/records/board_text.hpp"
#include "tests/support/support.hpp"

/// Where a book grows next.
namespace outflank::test {
namespace {

/// The exits of a book that has the start and `text`.
std::vector<Board> exits_of(std::string_view text, int random_plies = 0) {
    const std::string start = format_board(Game().position());
    return likeliest_exits(BookDraft(amended({}, parse_book(fmt::format("{}; depth=4\n{}", start, text)))), 9,
                           {.random_plies = random_plies});
}

std::vector<Board> keys_of(std::string_view first, std::string_view second) {
    return {canonical(board_of(first)), canonical(board_of(second))};
}

TEST_CASE("a long line without a choice is extended before a short one that loses a disc") {
    CHECK(exits_of("f5; depth=4 spare=f6 estimate=-1\n"
                   "f5d6; depth=4\n"
                   "f5d6c3; depth=4\n"
                   "f5d6c3d3; depth=4\n"
                   "f5d6c3d3c4; depth=4\n"
                   "f5d6c3d3c4f4; depth=4 spare=f6 estimate=0") == keys_of("f5d6c3d3c4f4f6", "f5f6"));
}

TEST_CASE("two slips by one side are extended before smaller slips by both") {
    // White's f6 loses two discs. Then Black's c4 loses two, or White's d6 two and a half.
    CHECK(exits_of("f5; depth=4\n"
                   "f5d6; mark=even\n"
                   "f5f6; depth=4 spare=c4 estimate=0\n"
                   "f5f6e6; depth=4 spare=d6 estimate=-4.5\n"
                   "f5f6e6f4; mark=better") == keys_of("f5f6e6d6", "f5f6c4"));
}

TEST_CASE("the chances of the lines that transpose into a position add up") {
    // Black's c5 is a little better than c3 or c4, but those two meet again.
    CHECK(exits_of("f5; depth=4\n"
                   "f5d6; depth=4 spare=c5 estimate=0.1\n"
                   "f5d6c3; depth=4\n"
                   "f5d6c4; depth=4\n"
                   "f5d6c3d3; depth=4\n"
                   "f5d6c4d3; depth=4\n"
                   "f5d6c3d3c4; depth=4 spare=f4 estimate=0") == keys_of("f5d6c3d3c4f4", "f5d6c5"));
}

TEST_CASE("after random moves, the opening that is nearer to even is extended first") {
    // White is three discs up after d6, and only one after f6.
    constexpr std::string_view text =
        "f5; depth=4\n"
        "f5d6; depth=4 spare=c3 estimate=-3\n"
        "f5f6; depth=4 spare=e6 estimate=-1";
    CHECK(exits_of(text) == keys_of("f5d6c3", "f5f6e6"));
    CHECK(exits_of(text, 2) == keys_of("f5f6e6", "f5d6c3"));
}

}  // namespace
}  // namespace outflank::test
