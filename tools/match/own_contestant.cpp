#include <utility>

#include "engine/base/random.hpp"
#include "engine/database/database.hpp"
#include "engine/platform/cpu_time.hpp"
#include "engine/search/search_pool.hpp"
#include "engine/session/session.hpp"
#include "tools/match/contestant.hpp"

namespace outflank {
namespace {

class OwnContestant final : public Contestant {
public:
    OwnContestant(const PlayerSettings& settings, std::stop_token stop)
        : session_({settings, settings}, std::make_shared<SearchPool>(), {.look_up_games = look_up_games}),
          watch_{.stop = std::move(stop)},
          own_seed_(settings.seed.value_or(0)),
          is_learned_(session_.is_learned(Colour::black)) {}

    void start_game(const Game& opening, std::uint64_t seed) override {
        session_.new_game(opening, derive_seed(seed, own_seed_));
        cpu_time_ = -session_.helper_cpu_time();
    }

    Ply move(const Game& game, const std::optional<Clock>& clock) override {
        // Reading the CPU clock takes a system call, which costs more than an instant move does. For those,
        // the wall clock says the same.
        constexpr Seconds instant{10e-6};
        const Seconds cpu_before = is_instant_ ? Seconds{0} : thread_cpu_time();
        const Stopwatch stopwatch;
        const SearchResult result = session_.choose_at(game.position(), clock, watch_);
        const Seconds elapsed = stopwatch.elapsed();
        cpu_time_ += is_instant_ ? elapsed : thread_cpu_time() - cpu_before;
        is_instant_ = elapsed < instant && !is_learned_;

        if (watch_.stop.stop_requested()) throw Abandoned{};
        const RatedMove& best = result.moves.front();
        return {.move = best.move, .score = is_learned_ ? std::optional(best.score) : std::nullopt};
    }

    [[nodiscard]] Seconds cpu_time() const override { return cpu_time_ + session_.helper_cpu_time(); }

private:
    Session session_;
    Watch watch_;
    std::uint64_t own_seed_;
    bool is_learned_;
    Seconds cpu_time_{0};
    bool is_instant_ = false;
};

}  // namespace

std::unique_ptr<Contestant> make_own_contestant(const PlayerSpec& spec, std::stop_token stop) {
    return std::make_unique<OwnContestant>(spec.settings, std::move(stop));
}

}  // namespace outflank
