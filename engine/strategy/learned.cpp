#include "engine/strategy/learned.hpp"

#include <algorithm>

#include "engine/search/search.hpp"

namespace outflank {
namespace {

/// With nothing else to go by, a move takes about a second.
constexpr TimeShare default_time{.target = Seconds{1.0}, .most = Seconds{1.2}};

class LearnedStrategy final : public Strategy {
public:
    LearnedStrategy(Model model, const StrategyOptions& options)
        : search_(options.weights ? options.weights : embedded_weights(model),
                  {.threads = options.threads, .hash_mebibytes = options.hash_mebibytes}) {}

    Verdict choose(const Request& request) override {
        const Limits& limits = request.limits;
        const int solves_from = std::max(limits.exact_empties.value_or(0), limits.wld_empties.value_or(0));
        if (limits.depth || limits.is_open_ended() || request.board.empty_count() <= solves_from) {
            return search_.run(request);
        }
        Request timed = request;
        timed.limits.clock = default_time;
        return search_.run(timed);
    }

    void new_game(std::uint64_t /*seed*/) override { search_.clear(); }
    [[nodiscard]] bool is_learned() const override { return true; }
    [[nodiscard]] Seconds helper_cpu_time() const override { return search_.helper_cpu_time(); }

private:
    Search search_;
};

}  // namespace

std::unique_ptr<Strategy> make_master(const StrategyOptions& options) {
    return std::make_unique<LearnedStrategy>(Model::network, options);
}

std::unique_ptr<Strategy> make_pointy(const StrategyOptions& options) {
    return std::make_unique<LearnedStrategy>(Model::pointy, options);
}

Limits solving_limits(ScoreKind kind) {
    return {.exact_empties = kind == ScoreKind::exact ? square_count : 0, .wld_empties = square_count};
}

}  // namespace outflank
