#include "engine/search/search.hpp"
#include "engine/strategy/learned.hpp"
#include "tests/support/naive.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

void check_line(Board board, const RatedMove& rated) {
    std::vector<Move> line{rated.move};
    line.insert(line.end(), rated.pv.begin(), rated.pv.end());
    for (const Move move : line) {
        REQUIRE((move == Move::pass ? board.must_pass() : contains(board.moves(), move)));
        board = board.after(move);
    }
    REQUIRE(board.is_over());
    REQUIRE(board.final_score().value * (line.size() % 2 == 0 ? 1 : -1) == rated.score);
}

/// Random and lopsided endings, solved with a tiny table that unrelated searches have also used.
void compare_with_naive(int positions, int fewest_empties, int most_empties, std::uint64_t seed) {
    std::vector<Search> searches;
    for (const int threads : {1, 2, 16}) {
        searches.emplace_back(
            embedded_weights(Model::network),
            SearchResources{.threads = threads, .hash_mebibytes = 1, .may_exceed_cores = true});
    }
    Random random(seed);
    for (int i = 0; i < positions; ++i) {
        const int empties = random.between(fewest_empties, most_empties);
        const Board board = i % 2 == 0 ? random_board(random, empties)
                                       : strewn_board(random, empties, random.chance(0.5) ? 0.12 : 0.88);
        if (board.is_over()) continue;
        const int expected = naive_solve(board);
        for (Search& search : searches) {
            std::ignore = search.run({.board = random_board(random, 30), .limits = {.depth = 3}});
            std::ignore = search.run(
                {.board = board,
                 .limits = {.depth = random.between(1, 20), .exact_empties = 0, .wld_empties = 0}});
            const RatedMove sign =
                search.run({.board = board, .limits = solving_limits(ScoreKind::wld)}).moves.at(0);
            // A wipe-out that is near is known exactly.
            REQUIRE(
                (sign.kind == ScoreKind::wld || (sign.kind == ScoreKind::exact && sign.score == expected)));
            REQUIRE(((sign.score <=> 0) == (expected <=> 0)));
            const SearchResult result = search.run({.board = board, .move_count = random.between(1, 3)});
            REQUIRE(result.moves.at(0).kind == ScoreKind::exact);
            REQUIRE(result.moves[0].score == expected);
            for (const RatedMove& rated : result.moves) check_line(board, rated);
        }
    }
}

TEST_CASE("the solver agrees with a naive one") {
    compare_with_naive(2000, 1, 8, 8);
    compare_with_naive(40, 9, 12, 9);
    compare_with_naive(4, 14, 14, 7);
}

TEST_CASE("the solver agrees with a naive one where the threads share the work" *
          doctest::test_suite("slow")) {
    compare_with_naive(300, 9, 13, 10);
    compare_with_naive(20, 14, 15, 11);
}

TEST_CASE("many threads on a tiny table find what one does") {
    Search one(embedded_weights(Model::network), {});
    Search many(embedded_weights(Model::network),
                {.threads = 16, .hash_mebibytes = 1, .may_exceed_cores = true});
    Random random(12);
    for (int i = 0; i < 20; ++i) {
        const SearchRequest request{.board = random_board(random, random.between(15, 17)), .move_count = 2};
        const SearchResult expected = one.run(request);
        const SearchResult found = many.run(request);
        REQUIRE(found.moves.back().score == expected.moves.back().score);
        check_line(request.board, found.moves.back());
    }
}

TEST_CASE("every move gets its own exact score, best first") {
    Search search(embedded_weights(Model::pointy), {});
    Random random(13);
    for (int i = 0; i < 100; ++i) {
        const Board board = random_board(random, 9);
        const SearchResult result = search.run({.board = board, .move_count = all_moves});
        REQUIRE(std::ssize(result.moves) == std::max(1, count(board.moves())));
        REQUIRE(std::ranges::is_sorted(result.moves, std::greater<>(), &RatedMove::score));
        for (const RatedMove& rated : result.moves)
            REQUIRE(rated.score == -naive_solve(board.after(rated.move)));
    }
}

TEST_CASE("selective results left in the table do not change a solve") {
    const Board board = board_of("--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X");
    Search search(embedded_weights(Model::network), {});
    std::ignore = search.run({.board = board, .limits = {.depth = 8}, .move_count = all_moves});
    const SearchResult result = search.run({.board = board, .move_count = all_moves});
    CHECK(to_string(result.moves.at(0).move) == "g7");
    CHECK(result.moves[0].score == 32);
    CHECK(std::ranges::find(result.moves, square_at(1, 1), &RatedMove::move)->score == 28);
}

TEST_CASE("the best move is found when every move loses heavily") {
    Search search(embedded_weights(Model::network), {});
    const RatedMove best =
        search.run({.board = board_of("--O--X-OX-OO--XXXOOOOOXXX--OOOXX---OOXXX---OXXXX-XOXXXXXXXXXXXXX O")})
            .moves.at(0);
    CHECK(to_string(best.move) == "a7");
    CHECK(best.score == -62);
}

TEST_CASE("exact values through a game, forwards and backwards, equal those of a fresh search") {
    Random random(14);
    const Game game = random_game(random);
    Search used(embedded_weights(Model::network), {});
    int exact_values = 0;
    const auto check_ply = [&](std::size_t ply) {
        const SearchRequest request{.board = game.position_before(ply).board,
                                    .limits = {.depth = 6, .exact_empties = 14}};
        const RatedMove best = used.run(request).moves.at(0);
        if (best.kind != ScoreKind::exact) return;
        ++exact_values;
        CHECK(best.score == Search(embedded_weights(Model::network), {}).run(request).moves.at(0).score);
    };
    for (std::size_t ply = 0; ply < game.plies().size(); ++ply) check_ply(ply);
    for (std::size_t ply = game.plies().size(); ply-- > 0;) check_ply(ply);
    CHECK(exact_values >= 20);
}

TEST_CASE("a selective search to the end of the game, or a solve that is cut short, is only an estimate") {
    Search search(embedded_weights(Model::network), {});
    Random random(15);
    const Board board = random_board(random, 16);
    const RatedMove selective =
        search.run({.board = board, .limits = {.depth = 30, .exact_empties = 0, .wld_empties = 0}})
            .moves.at(0);
    CHECK(selective.depth == 16);
    CHECK(selective.kind == ScoreKind::estimate);
    CHECK(selective.percent.value() < 100);

    search.clear();
    const SearchResult whole = search.run({.board = board});
    for (std::uint64_t nodes = 1; nodes < 2 * whole.nodes; nodes += nodes / 3 + 1) {
        search.clear();
        const SearchResult result = search.run({.board = board, .limits = {.nodes = nodes}});
        const RatedMove& best = result.moves.at(0);
        if (nodes < whole.nodes / 10) REQUIRE(best.kind != ScoreKind::exact);
        if (best.kind == ScoreKind::exact) REQUIRE(best.score == whole.moves[0].score);
        if (best.kind == ScoreKind::exact && result.nodes < nodes) check_line(board, best);
    }
}

}  // namespace
}  // namespace outflank::test
