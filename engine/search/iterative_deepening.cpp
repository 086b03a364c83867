#include <algorithm>
#include <utility>

#include "engine/base/parallel.hpp"
#include "engine/board/perft.hpp"
#include "engine/eval/evaluate.hpp"
#include "engine/search/kernel_set.hpp"
#include "engine/search/root.hpp"
#include "engine/search/time_manager.hpp"
#include "engine/search/timing.hpp"

OUTFLANK_BEGIN_KERNELS
namespace {

/// A forced move is still given a score, but from a cheap search.
constexpr int forced_move_depth = 4;

/// The result on a forced pass, from the opponent's best move.
RatedMove pass_before(RatedMove reply, Purpose purpose) {
    if (purpose == Purpose::analyse) reply.pv.insert(reply.pv.begin(), reply.move);
    reply.move = Move::pass;
    reply.score = 0.0 - reply.score;
    return reply;
}

template <class Evaluation>
SearchResult deepen(SearchContext<Evaluation> context, ThreadPool& pool, const SearchRequest& request,
                    Speedometer& speed) {
    const bool must_pass = request.board.moves() == 0;
    const Board board = must_pass ? request.board.swapped() : request.board;
    Root root(context, pool.leader(),
              must_pass ? SearchRequest{.board = board, .limits = request.limits, .purpose = request.purpose}
                        : request);
    const auto result = [&] {
        if (!must_pass) return SearchResult{root.rated(), pool.nodes()};
        return SearchResult{{pass_before(root.rated().front(), request.purpose)}, pool.nodes()};
    };

    Limits limits = request.limits;
    if (must_pass && limits.root_window)
        limits.root_window = {limits.root_window->selectivity, -limits.root_window->beta,
                              -limits.root_window->alpha};
    const bool is_timed = limits.clock || limits.move_time;
    if (request.purpose == Purpose::play && is_timed && count(request.board.moves()) <= 1) {
        limits = {.depth = forced_move_depth};
    }
    TimeManager time(limits, board.empty_count(), request.purpose == Purpose::play && request.move_count == 1,
                     speed.nodes_per_second());
    IterationReport last_in_midgame{};
    for (const Iteration& iteration : plan_iterations(board.empty_count(), limits)) {
        const TimeManager::Advice advice = time.advise(iteration);
        if (advice == TimeManager::Advice::skip) continue;
        const Move old_move = root.rated().front().move;
        if (advice == TimeManager::Advice::stop || !root.run(iteration)) break;
        const IterationReport report{.iteration = iteration,
                                     .elapsed = pool.elapsed(),
                                     .nodes = pool.nodes(),
                                     .changed_move = root.rated().front().move != old_move,
                                     .leader_share = root.leader_share()};
        time.record(report);
        if (iteration.effort.depth < board.empty_count()) last_in_midgame = report;
        if (request.on_progress) request.on_progress(result());
        if (root.is_decided()) break;
    }
    speed.record(last_in_midgame.nodes, last_in_midgame.elapsed);
    return result();
}

class IterativeDeepening final : public Search::Implementation {
public:
    IterativeDeepening(std::shared_ptr<const Weights> weights, SearchResources resources)
        : pool_(resources.may_exceed_cores ? resources.threads : std::min(resources.threads, core_count())),
          weights_(std::move(weights)),
          probcut_(weights_->errors),
          table_(static_cast<std::size_t>(resources.hash_mebibytes)) {}

    SearchResult run(const SearchRequest& asked) override {
        SearchRequest request = asked;
        if (std::optional<TimeShare>& share = request.limits.clock; share && share->whole)
            share = share_of(*share->whole, request.board.empty_count(), speed_.nodes_per_second());
        table_.start_search(table_room(request));
        const ThreadPool::SearchScope scope(pool_, {.stop = request.stop,
                                                    .time = time_allowed(request.limits),
                                                    .nodes = request.limits.nodes,
                                                    .node_count = request.node_count});
        return std::visit(
            [&]<class Evaluation>(const Evaluation& evaluation) {
                return deepen(SearchContext<Evaluation>{evaluation, weights_->policy.get(), probcut_, table_},
                              pool_, request, speed_);
            },
            weights_->evaluation);
    }

    void clear() override {
        table_.clear();
        pool_.clear();
    }

    Seconds helper_cpu_time() const override { return pool_.helper_cpu_time(); }

private:
    ThreadPool pool_;
    std::shared_ptr<const Weights> weights_;
    ProbCut probcut_;
    TranspositionTable table_;
    Speedometer speed_;
};

std::unique_ptr<Search::Implementation> make_search(std::shared_ptr<const Weights> weights,
                                                    SearchResources resources) {
    return std::make_unique<IterativeDeepening>(std::move(weights), resources);
}

}  // namespace

// It is a constant, because code that ran as the program starts might not suit the processor.
// `used` keeps it visible under -fwhole-program.
[[gnu::used]] extern constexpr KernelSet kernel_set{
    .name = vector_path, .make_search = make_search, .perft = perft, .static_scores = static_scores};

OUTFLANK_END_KERNELS
