#include "bindings/python/board_queries.hpp"

#include <algorithm>
#include <memory>

#include "engine/base/parallel.hpp"
#include "engine/query/batch_runner.hpp"
#include "engine/search/kernel_set.hpp"
#include "engine/strategy/registry.hpp"

namespace outflank {
namespace {

int threads_for_boards(const Resources& resources) {
    // Counting the cores reads files, which would take as long as evaluating a thousand boards.
    static const int cores = core_count();
    return resources.has_chosen_threads ? std::min(resources.threads, cores) : cores;
}

std::size_t chunk_count(std::size_t items, std::size_t chunk_size) {
    return (items + chunk_size - 1) / chunk_size;
}

}  // namespace

void evaluate_boards(const AnalysisJob& model, std::span<const Board> boards, std::span<float> scores) {
    const StrategyOptions& strategy = model.players->black.strategy;
    if (!is_learned(strategy))
        throw Error("strategy: only master and pointy have a static score, and not {}",
                    excerpt(strategy.name));
    const std::shared_ptr<const Weights> weights =
        strategy.weights ? strategy.weights : embedded_weights(parse_model(strategy.name));
    const KernelSet& kernels = chosen_kernels();
    // A smaller chunk would not pay for starting a thread.
    constexpr std::size_t chunk_size = 1024;
    parallel_for(chunk_count(boards.size(), chunk_size), threads_for_boards(model.resources),
                 [&](std::size_t chunk, int) {
                     const std::size_t first = chunk * chunk_size;
                     const std::size_t size = std::min(chunk_size, boards.size() - first);
                     kernels.static_scores(*weights, boards.subspan(first, size),
                                           scores.subspan(first, size));
                 });
}

std::vector<BoardChoice> search_boards(const AnalysisEngine& engine, AnalysisJob model,
                                       std::span<const Position> positions, const std::stop_token& hurry,
                                       const std::stop_token& abandon) {
    if (positions.empty()) return {};
    model.resources.threads = threads_for_boards(model.resources);
    const std::size_t workers = std::min(positions.size(), static_cast<std::size_t>(model.resources.threads));
    model.resources = resources_per_job(model.resources, workers, ThreadUse::one_on_each);
    const std::uint64_t seed = seed_or_entropy(model.seed);

    // A shallow search costs about as much as a task in the queue, so each task is a chunk of positions.
    constexpr std::size_t chunks_per_worker = 64;
    const std::size_t chunk_size = chunk_count(positions.size(), workers * chunks_per_worker);
    std::vector<BoardChoice> choices(positions.size());
    const auto search_chunk = [&](std::size_t chunk, const BatchWorker& worker) {
        AnalysisJob job = model;
        const std::size_t end = std::min((chunk + 1) * chunk_size, positions.size());
        for (std::size_t i = chunk * chunk_size; i < end && !worker.stop.stop_requested(); ++i) {
            if (positions[i].board.is_over()) {
                choices[i].score = static_cast<float>(positions[i].board.final_score().value);
                continue;
            }
            job.game = Game(positions[i]);
            job.seed = derive_seed(seed, i);
            const Answer answer = engine.answer(job, {.stop = hurry});
            const RatedMove& best = answer.result.moves.front();
            choices[i] = {best.move, static_cast<float>(best.score)};
        }
    };
    BatchRunner runner(static_cast<int>(workers));
    runner.run_in_order(
        chunk_count(positions.size(), chunk_size), model.resources, search_chunk, [](std::size_t) {},
        abandon);
    return choices;
}

}  // namespace outflank
