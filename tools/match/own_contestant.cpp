#include <utility>

#include "engine/base/random.hpp"
#include "engine/platform/cpu_time.hpp"
#include "engine/search/timing.hpp"
#include "engine/session/books.hpp"
#include "engine/strategy/registry.hpp"
#include "tools/match/contestant.hpp"

namespace outflank {
namespace {

class OwnContestant final : public Contestant {
public:
    OwnContestant(const PlayerSettings& settings, std::stop_token stop)
        : strategy_(make_strategy(settings.strategy, 0)),
          own_seed_(settings.seed.value_or(0)),
          books_{book_use(settings, Colour::black, settings.book.contents),
                 book_use(settings, Colour::white, settings.book.contents)},
          request_{.board = start_board,
                   .limits = settings.limits,
                   .purpose = Purpose::play,
                   .noise = settings.noise,
                   .stop = std::move(stop)} {}

    void start_game(const Game& /*opening*/, std::uint64_t seed) override {
        strategy_->new_game(derive_seed(seed, own_seed_));
        cpu_time_ = -strategy_->helper_cpu_time();
    }

    Ply move(const Game& game, const std::optional<Clock>& clock) override {
        request_.board = game.position().board;
        request_.book = books_[game.position().mover];
        if (clock) request_.limits.clock = share_of(*clock, request_.board.empty_count());

        // Reading the CPU clock takes a system call, which costs more than an instant move does. For those,
        // the wall clock says the same.
        constexpr Seconds instant{10e-6};
        const Seconds cpu_before = is_instant_ ? Seconds{0} : thread_cpu_time();
        const Stopwatch stopwatch;
        const SearchResult result = strategy_->choose(request_);
        const Seconds elapsed = stopwatch.elapsed();
        cpu_time_ += is_instant_ ? elapsed : thread_cpu_time() - cpu_before;
        is_instant_ = elapsed < instant && !strategy_->is_learned();

        if (request_.stop.stop_requested()) throw Abandoned{};
        const RatedMove& best = result.moves.front();
        return {.move = best.move,
                .score = strategy_->is_learned() ? std::optional(best.score) : std::nullopt};
    }

    [[nodiscard]] Seconds cpu_time() const override { return cpu_time_ + strategy_->helper_cpu_time(); }

private:
    std::unique_ptr<Strategy> strategy_;
    std::uint64_t own_seed_;
    ByColour<std::shared_ptr<const BookUse>> books_;
    Request request_;
    Seconds cpu_time_{0};
    bool is_instant_ = false;
};

}  // namespace

std::unique_ptr<Contestant> make_own_contestant(const PlayerSpec& spec, std::stop_token stop) {
    return std::make_unique<OwnContestant>(spec.settings, std::move(stop));
}

}  // namespace outflank
