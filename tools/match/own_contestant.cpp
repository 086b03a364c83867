#include <utility>

#include "engine/base/random.hpp"
#include "engine/platform/cpu_time.hpp"
#include "engine/query/searcher.hpp"
#include "engine/strategy/registry.hpp"
#include "tools/match/contestant.hpp"

namespace outflank {
namespace {

class OwnContestant final : public Contestant {
public:
    OwnContestant(const PlayerSpec& spec, std::stop_token stop)
        : player_(spec.settings), searcher_(spec.resources), callbacks_{.stop = std::move(stop)} {
        searcher_.prepare(player_);
    }

    void start_game(const Game& /*opening*/, std::uint64_t seed) override {
        searcher_.new_game(derive_seed(seed, player_.seed.value_or(0)));
        cpu_time_ = -searcher_.helper_cpu_time();
    }

    Ply move(const Game& game, const std::optional<Clock>& clock) override {
        // Reading the CPU clock takes a system call, which costs more than an instant move does. For those,
        // the wall clock says the same.
        constexpr Seconds instant{10e-6};
        const Seconds cpu_before = is_instant_ ? Seconds{0} : thread_cpu_time();
        const Stopwatch stopwatch;
        Query query = move_query(game.position(), player_, clock);
        query.game = &game;
        const SearchResult result = searcher_.answer(query, callbacks_);
        const Seconds elapsed = stopwatch.elapsed();
        cpu_time_ += is_instant_ ? elapsed : thread_cpu_time() - cpu_before;
        is_instant_ = elapsed < instant && !has_model_;

        if (callbacks_.stop.stop_requested()) throw Abandoned{};
        const RatedMove& best = result.moves.front();
        return {.move = best.move, .score = has_model_ ? std::optional(best.score) : std::nullopt};
    }

    [[nodiscard]] Seconds cpu_time() const override { return cpu_time_ + searcher_.helper_cpu_time(); }

private:
    Player player_;
    Searcher searcher_;
    SearchCallbacks callbacks_;
    bool has_model_ = model_of(player_.strategy).has_value();
    Seconds cpu_time_{0};
    bool is_instant_ = false;
};

}  // namespace

std::unique_ptr<Contestant> make_own_contestant(const PlayerSpec& spec, std::stop_token stop) {
    return std::make_unique<OwnContestant>(spec, std::move(stop));
}

}  // namespace outflank
