#include "engine/search/search.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

struct Puzzle {
    std::string transcript;
    Bitboard moves = 0;
};

/// A line is a transcript, a semicolon and some moves.
std::vector<Puzzle> puzzles_in(std::string_view name) {
    std::vector<Puzzle> puzzles;
    for (const std::string& line : lines_of(read_file(project_file("tests/data/wipeouts") / name))) {
        const std::size_t semicolon = line.find(';');
        Puzzle& puzzle = puzzles.emplace_back(Puzzle{.transcript = line.substr(0, semicolon)});
        for (std::size_t at = semicolon + 2; at < line.size(); at += 3)
            puzzle.moves |= bit(*to_move(line.substr(at, 2)));
    }
    REQUIRE(puzzles.size() == 50);
    return puzzles;
}

/// The line must be legal, and end with the loser out of discs.
void check_is_wipe_out(Board board, const RatedMove& rated, double score) {
    REQUIRE(rated.score == score);
    REQUIRE(rated.kind == ScoreKind::exact);
    board = board.after(rated.move);
    for (const Move move : rated.pv) {
        REQUIRE((move == Move::pass ? board.must_pass() : contains(board.moves(), move)));
        board = board.after(move);
    }
    REQUIRE(board.player == 0);
    REQUIRE((rated.pv.size() % 2 == 0) == (score > 0));
}

/// Full-width, and with no short cut.
bool wipes_out(Board board, bool attacks, int plies) {
    if (board.is_over()) return !attacks && board.player == 0;
    if (board.moves() == 0) return wipes_out(board.swapped(), !attacks, plies);
    if (plies == 0) return false;
    for (const Square move : Squares(board.moves())) {
        if (wipes_out(board.after(move), !attacks, plies - 1) == attacks) return attacks;
    }
    return !attacks;
}

constexpr std::array<Limits, 4> selective_limits{{{.depth = 6}, {.depth = 9}, {.nodes = 2000}, {.nodes = 1}}};

TEST_CASE("a wipe-out within five plies is found and proven, whatever the limit") {
    Search search(embedded_weights(Model::network), {});
    for (const Puzzle& puzzle : puzzles_in("find.txt")) {
        INFO(puzzle.transcript);
        const Board board = board_of(puzzle.transcript);
        for (const Limits& limits : selective_limits) {
            search.clear();
            const RatedMove best = search.run({.board = board, .limits = limits}).moves.at(0);
            REQUIRE(contains(puzzle.moves, best.move));
            check_is_wipe_out(board, best, 64);
        }
    }
}

TEST_CASE("a move that loses every disc is not chosen, and is rated as a proven loss") {
    Search search(embedded_weights(Model::network), {});
    for (const Puzzle& puzzle : puzzles_in("avoid.txt")) {
        INFO(puzzle.transcript);
        const Board board = board_of(puzzle.transcript);
        for (const Limits& limits : selective_limits) {
            search.clear();
            REQUIRE(!contains(puzzle.moves, search.run({.board = board, .limits = limits}).moves.at(0).move));
        }
        const SearchResult all =
            search.run({.board = board, .limits = {.depth = 6}, .move_count = all_moves});
        REQUIRE(std::ssize(all.moves) == count(board.moves()));
        for (const RatedMove& rated :
             std::span(all.moves).last(static_cast<std::size_t>(count(puzzle.moves)))) {
            REQUIRE(contains(puzzle.moves, rated.move));
            check_is_wipe_out(board, rated, -64);
        }
    }
}

TEST_CASE("just those moves are called exact that a plain search finds to end in a wipe-out") {
    Search search(embedded_weights(Model::network), {});
    Random random(31);
    int proven = 0;
    for (int i = 0; i < 300; ++i) {
        const Board board = strewn_board(random, random.between(40, 58), i % 2 == 0 ? 0.15 : 0.85);
        const Board inner{board.player & ~corner_squares, board.opponent & ~corner_squares};
        if (inner.moves() == 0) continue;
        const int depth = 1 + i % 5;
        search.clear();
        for (const RatedMove& rated :
             search.run({.board = inner, .limits = {.depth = depth}, .move_count = all_moves}).moves) {
            const bool wins = wipes_out(inner.after(rated.move), false, depth - 1);
            const bool loses = wipes_out(inner.after(rated.move), true, depth - 1);
            REQUIRE((rated.kind == ScoreKind::exact) == (wins || loses));
            if (wins || loses) check_is_wipe_out(inner, rated, wins ? 64 : -64);
            proven += static_cast<int>(wins || loses);
        }
    }
    CHECK(proven > 30);
}

TEST_CASE("a side that must pass is told of the wipe-out that is coming") {
    const Board passing{bit(square_at(2, 3)), bit(square_at(0, 3)) | bit(square_at(1, 3))};
    REQUIRE(passing.must_pass());
    const RatedMove rated = Search(embedded_weights(Model::network), {})
                                .run({.board = passing, .limits = {.depth = 8}})
                                .moves.at(0);
    check_is_wipe_out(passing, rated, -64);
}

}  // namespace
}  // namespace outflank::test
