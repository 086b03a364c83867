#include <tuple>

#include "engine/search/bench.hpp"
#include "engine/search/search.hpp"

/// The build runs this to learn which ways the search's branches go.
int main() {
    using namespace outflank;
    Search search(embedded_weights(Model::network), {});
    for (const BenchPart& part : bench_parts()) {
        for (const Board board : part.boards)
            std::ignore = search.run({.board = board, .limits = part.limits});
    }
}
