#include "tests/program/match/matches.hpp"

namespace outflank::test {
namespace {

TEST_CASE("whole games serve as openings by their first moves, and each position comes once") {
    const Run run = shell(fmt::format(R"(printf '%s\n' {} f5d6c3d3c4 d3c3c4e3 c4 > games
        outflank match --player vega --player random --games 8 --openings games --opening-moves 3 --out m > /dev/null
        sed 's|.\[..//[^]]*\].*||; s/.*\*\]//' m | uniq)",
                                      example_moves));
    CHECK(run.out == "B[F5]W[D6]B[C3]\nB[D3]W[C3]B[C4]\nB[C4]\nB[F5]W[D6]B[C3]\n");
    CHECK(has(run.err, "its 4 games give 3 different openings of 3 moves"));

    const std::string match = "outflank match --player vega --player random ";
    check_refused(fmt::format("echo {} | {} --openings -", example_moves, match), 1, "--opening-moves");
    check_refused(match + "--openings none --shuffle", 1, "neither cut nor shuffled");
    check_refused(match + "--openings random:4 --opening-moves 2", 1, "neither cut nor shuffled");
}

TEST_CASE("a match that was begun with the first balanced openings goes on with them") {
    const std::vector<std::string> games = lines_of(output_of(R"sh(
        play() { outflank match --player vega --player random --shuffle --seed 1 "$@" > /dev/null; }
        play --openings balanced:1 --games 10 --out first
        play --openings balanced --games 10 --out latest
        head -2 first > resumed; play --openings balanced --games 10 --out resumed --resume
        for file in first resumed latest; do outflank convert $file --to moves | xargs; done)sh"));
    REQUIRE(games.size() == 3);
    CHECK(games[1] == games[0]);
    CHECK(games[2] != games[0]);
}

TEST_CASE("shuffled openings come once each, in an order that shards and a resumed match agree on") {
    const std::vector<std::string> orders = lines_of(output_of(R"sh(
        printf '%s\n' f5d6 f5f6 f5f4 d3c3 d3e3 d3c5 c4c3 c4e3 > list
        play() { outflank match --player vega --player random --openings list --games 16 "$@" > /dev/null; }
        order() { cat "$@" | sed -E 's/.*; game ([0-9]+);.*\*\]B.(..).W.(..).*/\1 \2\3/' | sort -n | cut -d' ' -f2 | uniq | xargs; }
        play --seed 1 --out plain; order plain
        play --seed 1 --shuffle --out a; order a
        play --seed 2 --shuffle --out b; order b
        head -5 a > c; play --shuffle --out c --resume; order c
        for i in 1 2; do play --seed 1 --shuffle --shard $i/2 --out $i; done; order 1 2
        play --out a --resume 2>&1 || true)sh"));
    REQUIRE(orders.size() == 6);
    CHECK(orders[0] == "F5D6 F5F6 F5F4 D3C3 D3E3 D3C5 C4C3 C4E3");
    CHECK(std::ranges::is_permutation(split_words(orders[1]), split_words(orders[0])));
    CHECK((orders[1] != orders[0] && orders[1] != orders[2]));
    CHECK(orders[3] == orders[1]);
    CHECK(orders[4] == orders[1]);
    CHECK(has(orders[5], "other players, limits, openings or seed"));
}

}  // namespace
}  // namespace outflank::test
