#include "engine/query/searcher.hpp"

#include <algorithm>
#include <random>
#include <tuple>

#include "engine/base/error.hpp"
#include "engine/player/practice.hpp"
#include "engine/player/roles.hpp"
#include "engine/search/timing.hpp"
#include "engine/strategy/registry.hpp"

namespace outflank {
namespace {

/// Final scores are even. The even number nearest to the komi lies next to the line between a win and a loss.
Discs komi_for_mover(const Query& query) {
    if (query.komi == 0) return Discs{0};
    return nearest_result(nearest_score(std::clamp(query.position.for_black(query.komi), -62.0, 62.0)));
}

/// Takes `spent` from the limits on time, but leaves at least a tenth of each.
void deduct_time(Limits& limits, Seconds spent) {
    const auto rest_of = [&](Seconds time) { return std::max(time - spent, time / 10); };
    if (limits.move_time) limits.move_time = rest_of(*limits.move_time);
    if (const std::optional<TimeShare> share = limits.clock)
        limits.clock = {rest_of(share->target), rest_of(share->most), rest_of(share->least)};
}

}  // namespace

Resources Resources::divided_among(int searchers) const {
    Resources share = *this;
    share.threads = std::max(1, threads / searchers);
    share.hash_mebibytes = std::max(1, hash_mebibytes / searchers);
    return share;
}

SearchResult Searcher::answer(const Query& query, const SearchCallbacks& callbacks) {
    const Board board = query.position.board;
    if (board.is_over()) {
        if (query.purpose != Purpose::play) return {};
        const auto score = static_cast<double>(board.final_score().value);
        return {.moves = {{.move = Move::pass, .score = score, .kind = ScoreKind::exact}}};
    }
    if (board.moves() != 0 && (board.moves() & query.among) == 0)
        throw Error("none of the moves to choose from is legal");
    Strategy& strategy = strategy_of(query.player);
    SearchRequest request{.board = board,
                          .limits = query.limits,
                          .purpose = query.purpose,
                          .move_count = query.move_count,
                          .book = book_for(query),
                          .among = query.among,
                          .noise = query.player.noise,
                          .naivety = query.player.naivety,
                          .komi = komi_for_mover(query),
                          .game = query.game,
                          .mover = query.position.mover,
                          .stop = callbacks.stop,
                          .on_progress = callbacks.on_progress,
                          .node_count = callbacks.node_count};
    const PracticeSettings& practice = query.player.practice;
    if (query.purpose == Purpose::play && (practice.repertoire || practice.imitated)) {
        if (std::optional<SearchResult> practised = practise(query, request)) return std::move(*practised);
    }
    return strategy.choose(request);
}

/// If there is no practice move, the time spent in the database is taken from the request's limits.
std::optional<SearchResult> Searcher::practise(const Query& query, SearchRequest& request) {
    const Player& player = query.player;
    constexpr Seconds longest_wait{0.25};
    const Seconds patience =
        std::min(longest_wait, time_allowed(request.limits).value_or(10 * longest_wait) / 10);
    const Stopwatch stopwatch;
    const std::optional<Move> move =
        practice_move(player.practice, query.position, query.among, resources_.database,
                      opening_random(player.seed), patience, request.stop);
    if (!move) {
        if (player.practice.imitated) deduct_time(request.limits, stopwatch.elapsed());
        return std::nullopt;
    }
    // A host may show the move's score, so a short search gives it one.
    return strategy_of(as_analyst(player))
        .choose({.board = request.board, .limits = {.depth = 4}, .among = bit(*move)});
}

/// A game's seed takes precedence over the player's, so players that differ only in that can share a table.
bool Searcher::serves(const LiveStrategy& live, const Player& player) const {
    return live.options == player.strategy && (game_seed_ || live.seed == player.seed);
}

Strategy& Searcher::strategy_of(const Player& player) {
    for (const LiveStrategy& live : strategies_) {
        if (serves(live, player)) return *live.strategy;
    }
    Random game_seeds(player.seed || !game_seed_ ? seed_or_entropy(player.seed) : *game_seed_);
    std::unique_ptr<Strategy> strategy =
        make_strategy(player.strategy, game_seed_.value_or(game_seeds.next()),
                      {.threads = resources_.threads, .hash_mebibytes = resources_.hash_mebibytes});
    strategies_.push_back({player.strategy, player.seed, game_seeds, std::move(strategy)});
    return *strategies_.back().strategy;
}

const BookUse* Searcher::book_for(const Query& query) {
    const Player& player = query.player;
    if (!player.book.is_on) return nullptr;
    constexpr int least_serious_depth = 10;
    const bool is_serious = query.limits.depth.value_or(greatest_depth) >= least_serious_depth;
    book_.book.own = player.book.contents;
    book_.randomness =
        player.book_randomness.value_or(is_serious ? BookRandomness::low : BookRandomness::medium);
    book_.draw = draw_value(player, query.position.mover);
    return &book_;
}

void Searcher::new_game(std::optional<std::uint64_t> seed) {
    game_seed_ = seed;
    for (LiveStrategy& live : strategies_) live.strategy->new_game(seed.value_or(live.game_seeds.next()));
    if (seed) opening_random_.emplace(derive_seed(*seed, 0));
}

void Searcher::set_resources(Resources resources) {
    if (resources.threads != resources_.threads || resources.hash_mebibytes != resources_.hash_mebibytes)
        strategies_.clear();
    resources_ = std::move(resources);
}

void Searcher::prepare(const Player& player) {
    std::ignore = strategy_of(player);
}

void Searcher::keep_only(std::initializer_list<const Player*> players) {
    std::erase_if(strategies_, [&](const LiveStrategy& live) {
        return std::ranges::none_of(players, [&](const Player* player) {
            return serves(live, *player) || serves(live, as_analyst(*player));
        });
    });
}

Random& Searcher::opening_random(std::optional<std::uint64_t> seed) {
    if (!opening_random_) opening_random_.emplace(seed_or_entropy(seed));
    return *opening_random_;
}

Seconds Searcher::helper_cpu_time() const {
    Seconds total{0};
    for (const LiveStrategy& live : strategies_) total += live.strategy->helper_cpu_time();
    return total;
}

std::uint64_t seed_or_entropy(std::optional<std::uint64_t> seed) {
    if (seed) return *seed;
    // Making a device asks the processor what it supports, which is slow in a virtual machine.
    // It is on the heap because a library that is loaded late has little room for thread-local data.
    thread_local const auto device = std::make_unique<std::random_device>();
    return (*device)();
}

}  // namespace outflank
