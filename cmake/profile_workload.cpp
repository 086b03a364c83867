#include <tuple>

#include "engine/search/bench.hpp"
#include "engine/search/kernel_set.hpp"

/// The build runs this to learn which ways the search's branches go.
int main() {
    using namespace outflank;
    for (const KernelSet& kernels : usable_kernel_sets()) {
        const auto search = kernels.make_search(embedded_weights(Model::network), {});
        for (const BenchPart& part : bench_parts()) {
            for (const Board board : part.boards)
                std::ignore = search->run({.board = board, .limits = part.limits});
        }
    }
}
