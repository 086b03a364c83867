#include <set>

#include "engine/base/values.hpp"
#include "engine/book/book.hpp"
#include "engine/book/opening_names.hpp"
#include "engine/records/transcript.hpp"
#include "engine/strategy/classic.hpp"
#include "engine/strategy/registry.hpp"
#include "tests/support/naive.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

SearchResult ask(const std::string& name, Board board, int depth, MoveOrder order = MoveOrder::scan,
                 int move_count = 1) {
    return make_strategy({.name = name, .move_order = order}, 1)
        ->choose({.board = board, .limits = {.depth = depth}, .move_count = move_count});
}

std::uint64_t tree_size(Board board, int depth) {
    if (depth == 0 || board.is_over()) return 1;
    std::uint64_t nodes = 1 + (board.must_pass() ? tree_size(board.swapped(), depth - 1) : 0);
    for (const Square move : Squares(board.moves())) nodes += tree_size(board.after(move), depth - 1);
    return nodes;
}

TEST_CASE("minimax and alpha-beta reproduce every reference value") {
    const std::vector<std::string> rows = lines_of(read_file(project_file("tests/data/classic-values.tsv")));
    REQUIRE(rows.size() > 200);
    for (const std::string& row : std::span(rows).subspan(1)) {
        INFO(row);
        const std::vector<std::string> fields = split_words(row);
        const Board board = board_of(fields.at(0) + ' ' + fields.at(1));
        const int value = [&] {
            if (fields.at(4) == "WIN") return classic_win;
            return fields[4] == "LOSS" ? -classic_win : parse_int(fields[4], -2000, 2000);
        }();
        if (fields.at(5) == "none") {
            REQUIRE(board.is_over());
            REQUIRE(((board.final_score().value <=> 0) == (value <=> 0)));
            continue;
        }
        for (const std::string method : {"minimax-", "ab-"}) {
            const std::string name = method + (fields[2] == "diff" ? "diff" : "weighted-diff");
            const RatedMove best = ask(name, board, parse_int(fields[3], 1, 9)).moves.at(0);
            REQUIRE(best.score == value);
            REQUIRE(to_string(best.move) == split(fields[5], ',').front());
        }
    }
}

TEST_CASE("minimax visits the whole tree, and alpha-beta plays its move with fewer nodes") {
    Random random(18);
    for (int i = 0; i < 40; ++i) {
        const Board board = random_board(random, random.between(15, 50));
        const MoveOrder order = i % 2 == 0 ? MoveOrder::scan : MoveOrder::weights;
        const SearchResult whole = ask("minimax-weighted-diff", board, 4, order);
        const SearchResult pruned = ask("ab-weighted-diff", board, 4, order);
        REQUIRE(whole.nodes == tree_size(board, 4) - 1);
        REQUIRE(pruned.nodes < whole.nodes);
        REQUIRE(pruned.moves.at(0).move == whole.moves.at(0).move);
        REQUIRE(pruned.moves[0].pv.size() == 3);
        REQUIRE(ask("ab-diff", board, 3, order, 3).moves.back().score ==
                ask("minimax-diff", board, 3, order, 3).moves.back().score);
    }
}

TEST_CASE("the maximisers look one ply ahead, and the move order breaks their ties") {
    const Board board = board_of("f5");
    CHECK(ask("max-diff", board, 5).moves.at(0).depth == 1);
    CHECK(to_string(ask("max-diff", board, 1, MoveOrder::scan).moves.at(0).move) == "f4");
    CHECK(to_string(ask("max-diff", board, 1, MoveOrder::weights).moves.at(0).move) == "f6");
}

TEST_CASE("every strategy passes when it must, and moves legally when it is stopped") {
    std::stop_source stop;  // NOLINT(misc-const-correctness): libc++ has no const request_stop.
    stop.request_stop();
    const Board board = board_of(example_moves.substr(0, 40));
    for (const std::string& name : strategy_names()) {
        const auto strategy = make_strategy(
            with_strategy({}, name == "formula" || name == "evolved" ? "formula:x/y" : name), 1);
        CHECK(strategy->choose({.board = board_of(forced_pass_game), .limits = {.depth = 2}})
                  .moves.at(0)
                  .move == Move::pass);
        CHECK(contains(board.moves(),
                       strategy->choose({.board = board, .limits = {.depth = 40}, .stop = stop.get_token()})
                           .moves.at(0)
                           .move));
    }
}

TEST_CASE("sirius wins every won game from eight empties") {
    Random random(19);
    const auto sirius = make_strategy({.name = "sirius"}, 1);
    for (int i = 0; i < 200; ++i) {
        const Board board = random_board(random, 8);
        const Move move = sirius->choose({.board = board, .purpose = Purpose::play}).moves.at(0).move;
        REQUIRE(((-naive_solve(board.after(move)) <=> 0) == (naive_solve(board) <=> 0)));
    }
}

TEST_CASE("the bots choose at random among named openings, bad ones too") {
    std::set<std::string> chosen;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const BookUse book;
        const SearchRequest request{.board = board_of("f5f6e6f4"), .purpose = Purpose::play, .book = &book};
        chosen.insert(to_string(make_strategy({.name = "sirius"}, seed)->choose(request).moves.at(0).move));
    }
    CHECK(chosen.size() >= 5);
    CHECK(chosen.contains("g7"));
}

TEST_CASE("openings are named by position, in every symmetry") {
    CHECK(named_openings().size() >= 60);
    for (const NamedOpening& opening : named_openings())
        CHECK(opening_name(parse_position(opening.moves)) == opening.name);
    for (const char* moves : {"f5d6c3d3c4", "c4e3f6e6f5", "d3c5f6f5e6", "f5d6c4d3c3", "f5d6c3d3c4b5"}) {
        CHECK(opening_name(parse_position(moves)) == "Tiger");
    }
    CHECK_FALSE(opening_name(parse_position("f5")));
}

}  // namespace
}  // namespace outflank::test
