#include "engine/search/kernel_set.hpp"

#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("every set of kernels searches the same tree" * doctest::test_suite("heavy")) {
    const std::vector<KernelSet> sets = usable_kernel_sets();
    CHECK(sets.back().name == vector_path);
    Random random(20);
    for (const Model model : {Model::network, Model::pointy}) {
        for (const int empties : {14, 16, 30, 45}) {
            const SearchRequest request{.board = random_board(random, empties),
                                        .limits = {.depth = 7, .exact_empties = 16}};
            const SearchResult expected = Search(embedded_weights(model), {}).run(request);
            for (const KernelSet& set : sets) {
                CAPTURE(set.name);
                const SearchResult found = set.make_search(embedded_weights(model), {})->run(request);
                CHECK(found.nodes == expected.nodes);
                CHECK(found.moves.at(0).score == expected.moves.at(0).score);
                CHECK(found.moves.at(0).pv == expected.moves.at(0).pv);
            }
        }
    }
    for (const KernelSet& set : sets) CHECK(set.perft(start_board, 8) == 390'216);
}

}  // namespace
}  // namespace outflank::test
