#include <set>

#include "engine/book/book_text.hpp"
#include "engine/book/growth.hpp"
#include "engine/search/timing.hpp"
#include "engine/strategy/registry.hpp"
#include "tests/support/support.hpp"

/// When `master` follows its book, and when its search has the last word.
namespace outflank::test {
namespace {

/// A shallow book that wrongly takes f4 for White's best reply to f5.
constexpr std::string_view misled_book =
    "f5; depth=3 spare=d6 estimate=-1\nf5f4; depth=3 spare=e3 estimate=-2\n";

RatedMove reply_to_f5(std::string_view book, const Limits& limits, Purpose purpose = Purpose::play) {
    const BookUse use{.book = amended({}, parse_book(book))};
    return make_strategy({}, 0)
        ->choose({.board = board_of("f5"), .limits = limits, .purpose = purpose, .book = &use})
        .moves.at(0);
}

TEST_CASE("the book never overrules a search that would see further") {
    for (const Purpose purpose : {Purpose::play, Purpose::analyse}) {
        CHECK(to_string(reply_to_f5(misled_book, {.depth = 3}, purpose).move) == "f4");
        for (const Limits& deeper : {Limits{.depth = 8}, Limits{.nodes = 20'000}}) {
            const RatedMove best = reply_to_f5(misled_book, deeper, purpose);
            CHECK(best.kind == ScoreKind::estimate);
            CHECK(to_string(best.move) != "f4");
        }
    }
}

TEST_CASE("the user's marks stand against any search, also from further down the line") {
    CHECK(to_string(reply_to_f5("f5f4; mark=bad", {.depth = 8}).move) == "f4");
    const std::string marked =
        "f5; depth=3 spare=d6 estimate=-1\nf5f4; depth=3 spare=d3 estimate=-9\nf5f4e3; mark=good";
    CHECK(to_string(reply_to_f5(marked, {.depth = 8}).move) == "f4");
}

TEST_CASE("a book that is shallower than the search still varies the opening") {
    const BookUse book{.book = amended({}, parse_book("f5; depth=3\nf5d6; depth=3 spare=c3 estimate=0\n"
                                                      "f5f6; depth=3 spare=e6 estimate=0")),
                       .randomness = BookRandomness::medium};
    const auto master = make_strategy({}, 0);
    std::set<Move> moves;
    for (int i = 0; i < 8; ++i) {
        const RatedMove chosen = master
                                     ->choose({.board = board_of("f5"),
                                               .limits = {.depth = 6},
                                               .purpose = Purpose::play,
                                               .book = &book})
                                     .moves.at(0);
        CHECK(chosen.kind == ScoreKind::estimate);
        moves.insert(chosen.move);
    }
    CHECK(moves.size() > 1);
}

TEST_CASE("by default a book is searched as deep as the games that will use it") {
    CHECK(book_depth_for({}) == 31);
    CHECK(book_depth_for({}) == expected_depth({.clock = default_time}));
    CHECK(book_depth_for({.depth = 22}) == 22);
    CHECK(book_depth_for({.depth = 2}) == 16);
    CHECK(book_depth_for({.move_time = Seconds{4}}) > 31);
}

}  // namespace
}  // namespace outflank::test
