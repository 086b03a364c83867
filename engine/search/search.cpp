#include "engine/search/search.hpp"

#include <utility>

#include "engine/search/root.hpp"
#include "engine/search/timing.hpp"

namespace outflank {
namespace {

/// A forced move is still given a score, but not a dear one.
constexpr int forced_move_depth = 4;

/// A fall of this many discs from one pass to the next is worth more time.
constexpr double worrying_drop = 2.0;

/// The verdict on a forced pass, from the opponent's best move.
RatedMove pass_before(RatedMove reply, Purpose purpose) {
    if (purpose == Purpose::analyse) reply.sequel.insert(reply.sequel.begin(), reply.move);
    reply.move = Move::pass;
    reply.score = 0.0 - reply.score;
    return reply;
}

template <class Evaluation>
Verdict deepen(SearchContext<Evaluation> context, Crew& crew, const Request& request) {
    const bool must_pass = request.board.moves() == 0;
    const Board board = must_pass ? request.board.swapped() : request.board;
    Root root(context, crew.leader(),
              must_pass ? Request{.board = board, .purpose = request.purpose} : request);
    const auto verdict = [&] {
        if (!must_pass) return Verdict{root.rated(), crew.nodes()};
        return Verdict{{pass_before(root.rated().front(), request.purpose)}, crew.nodes()};
    };

    Limits limits = request.limits;
    const bool is_timed = limits.clock || limits.move_time;
    if (request.purpose == Purpose::play && is_timed && count(request.board.moves()) <= 1) {
        limits = {.depth = forced_move_depth};
    }
    bool unsettled = false;
    for (const Pass& pass : plan_passes(board.empty_count(), limits)) {
        if (limits.clock && !has_time_for_pass(*limits.clock, crew.elapsed(), unsettled)) break;
        const Move old_move = root.rated().front().move;
        const double old_score = root.rated().front().score;
        if (!root.run(pass)) break;
        const RatedMove& best = root.rated().front();
        unsettled = best.move != old_move || best.score < old_score - worrying_drop;
        if (request.on_progress) request.on_progress(verdict());
    }
    return verdict();
}

}  // namespace

struct Search::State {
    State(std::shared_ptr<const Weights> shared, SearchResources resources)
        : crew(resources.threads),
          weights(std::move(shared)),
          probcut(weights->errors),
          table(static_cast<std::size_t>(resources.hash_mebibytes)) {}

    Crew crew;
    std::shared_ptr<const Weights> weights;
    ProbCut probcut;
    Table table;
};

Search::Search(std::shared_ptr<const Weights> weights, SearchResources resources)
    : state_(std::make_unique<State>(std::move(weights), resources)) {}

Search::Search(Search&& other) noexcept = default;
Search& Search::operator=(Search&& other) noexcept = default;
Search::~Search() = default;

Verdict Search::run(const Request& request) {
    State& state = *state_;
    state.table.start_search(table_room(request));
    const Crew::Shift shift(
        state.crew,
        {.stop = request.stop, .time = time_allowed(request.limits), .nodes = request.limits.nodes});
    return std::visit(
        [&]<class Evaluation>(const Evaluation& evaluation) {
            return deepen(SearchContext<Evaluation>{evaluation, state.probcut, state.table}, state.crew,
                          request);
        },
        state.weights->evaluation);
}

void Search::clear() {
    state_->table.clear();
    state_->crew.clear();
}

Seconds Search::helper_cpu_time() const {
    return state_->crew.helper_cpu_time();
}

}  // namespace outflank
