#include "engine/eval/evaluate.hpp"
#include "engine/search/blend.hpp"
#include "engine/search/ranking.hpp"
#include "engine/search/search.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

template <class Evaluation>
Score plain_minimax(const Evaluation& evaluation, Board board, int depth) {
    if (depth == 0 || board.is_over()) return static_score(evaluation, IndexedBoard(board));
    if (board.moves() == 0) return -plain_minimax(evaluation, board.swapped(), depth);
    Score best = -infinite_score;
    for (const Square move : Squares(board.moves()))
        best = std::max(best, -plain_minimax(evaluation, board.after(move), depth - 1));
    return best;
}

TEST_CASE("a full-width search gives each wanted move its minimax score" * doctest::test_suite("heavy")) {
    Random random(16);
    for (const Model model : {Model::network, Model::pointy}) {
        const auto weights = embedded_weights(model);
        Search search(weights, {});
        for (int i = 0; i < 12; ++i) {
            const Board board = random_board(random, random.between(12, 58));
            if (board.must_pass()) continue;
            const int depth = 1 + i % 4;
            std::vector<double> expected;
            for (const Square move : Squares(board.moves())) {
                const auto reply = [&](const auto& evaluation) {
                    return plain_minimax(evaluation, board.after(move), depth - 1);
                };
                expected.push_back(in_discs(-std::visit(reply, weights->evaluation)));
            }
            std::ranges::sort(expected, std::greater<>());
            search.clear();
            const SearchResult result =
                search.run({.board = board, .limits = {.depth = depth}, .move_count = 3});
            REQUIRE(result.moves.size() == std::min<std::size_t>(3, expected.size()));
            for (std::size_t rank = 0; rank < result.moves.size(); ++rank)
                REQUIRE(result.moves[rank].score == expected[rank]);
        }
    }
}

TEST_CASE("threads do not change a full-width score") {
    Random random(17);
    for (int i = 0; i < 4; ++i) {
        const SearchRequest request{.board = random_board(random, 40),
                                    .limits = {.depth = 8, .full_width_depth = 8}};
        CHECK(Search(embedded_weights(Model::network), {.threads = 8, .may_exceed_cores = true})
                  .run(request)
                  .moves.at(0)
                  .score == Search(embedded_weights(Model::network), {}).run(request).moves.at(0).score);
    }
}

TEST_CASE("a blend is at or below a bound just when the moves are at or below theirs") {
    Random random(18);
    const auto score_within = [&](Score most) { return Score{random.between(-most.value, most.value)}; };
    for (int i = 0; i < 5000; ++i) {
        const Score estimate = score_within(best_estimate);
        const Blend blend(estimate, random.between(1, Blend::deepest));
        const Score alpha = score_within(infinite_score);
        const Score needed = blend.for_moves(alpha);
        REQUIRE(blend.of(needed) <= alpha);
        REQUIRE(blend.of(needed + Score{1}) > alpha);
        REQUIRE(blend.of(alpha) >= std::min(alpha, estimate));
        REQUIRE(blend.of(alpha) <= std::max(alpha, estimate));
    }
    CHECK(Blend(Score{0}, 1).of(Score{256}) == Score{200});
    CHECK(Blend(Score{0}, 1).of(to_score(best_result)) == to_score(best_result));
}

TEST_CASE("a ranking holds every move once, in the order of the ratings") {
    Random random(19);
    const Policy& policy = *embedded_weights(Model::network)->policy;
    const auto cache = std::make_unique<RankingCache>();
    for (int i = 0; i < 300; ++i) {
        const IndexedBoard node(random_board(random, random.between(5, 58)));
        const Bitboard legal = node.board.moves();
        if (legal == 0 || count(legal) > Ranking::most_moves) continue;
        const Ranking ranking = cache->get(policy, node, legal);
        const MoveRatings rated = rate_moves(policy, node, legal);
        Bitboard ranked = 0;
        for (std::size_t rank = 0; rank < ranking.size(); ++rank) {
            ranked ^= bit(ranking.move(rank));
            const int gap = rated.of(ranking.move(0), legal) - rated.of(ranking.move(rank), legal);
            REQUIRE(ranking.gap(rank) == std::min(gap, Ranking::widest_gap));
            if (rank > 0) REQUIRE(ranking.gap(rank) >= ranking.gap(rank - 1));
        }
        REQUIRE(ranked == legal);
    }
}

TEST_CASE("the policy spares a selective search most of its nodes, and a full-width one none") {
    const auto weights = embedded_weights(Model::network);
    const auto bare = std::make_shared<Weights>(decode_weights(embedded_weights_file(Model::network)));
    bare->policy = nullptr;
    const auto nodes = [](const std::shared_ptr<const Weights>& used, int depth) {
        return Search(used, {})
            .run({.board = board_of(example_moves.substr(0, 40)), .limits = {.depth = depth}})
            .nodes;
    };
    CHECK(nodes(weights, 4) == nodes(bare, 4));
    CHECK(2 * nodes(weights, 14) < nodes(bare, 14));
}

TEST_CASE("after clear, a search repeats itself node for node") {
    Search search(embedded_weights(Model::network), {});
    const SearchRequest request{.board = board_of(example_moves.substr(0, 40)), .limits = {.depth = 10}};
    const std::uint64_t first = search.run(request).nodes;
    CHECK(search.run(request).nodes < first);
    search.clear();
    CHECK(search.run(request).nodes == first);
}

TEST_CASE("a search keeps to its node limit, and answers even if it is stopped at once") {
    Search search(embedded_weights(Model::network), {});
    const Board board = board_of(example_moves.substr(0, 40));
    const std::uint64_t nodes = search.run({.board = board, .limits = {.nodes = 20'000}}).nodes;
    CHECK(nodes >= 20'000);
    CHECK(nodes < 20'200);

    std::stop_source stop;  // NOLINT(misc-const-correctness): libc++ has no const request_stop.
    stop.request_stop();
    const SearchResult result = search.run({.board = board, .move_count = 2, .stop = stop.get_token()});
    REQUIRE(result.moves.size() == 2);
    CHECK(contains(board.moves(), result.moves[0].move));
}

TEST_CASE("progress comes iteration by iteration, ever deeper") {
    std::vector<int> depths;
    const auto note = [&](const SearchResult& result) { depths.push_back(result.moves.at(0).depth); };
    std::ignore = Search(embedded_weights(Model::network), {})
                      .run({.board = start_board, .limits = {.depth = 8}, .on_progress = note});
    CHECK(depths == std::vector{2, 4, 6, 8});
}

}  // namespace
}  // namespace outflank::test
