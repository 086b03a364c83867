#include "engine/strategy/adaptive.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "engine/game/game.hpp"
#include "engine/strategy/learned.hpp"
#include "engine/strategy/rules_of_thumb.hpp"

namespace outflank {
namespace {

constexpr int adaptive_depth = 4;
constexpr int adaptive_exact_empties = 12;
constexpr int catching_up_depth = 12;
constexpr int countable_empties = 8;  ///< A careful person can count the game out from here.
constexpr double clear_lead = 7;      ///< In discs.

/// How well the opponent has played, in discs lost.
struct OpponentRecord {
    double usual_loss;  ///< The mean, over the moves where they had a choice.
    double last_loss;   ///< On the move just played.

    [[nodiscard]] bool is_beginner() const { return usual_loss >= 5.25; }
};

/// How many discs to lose on purpose with this move. `lead` is the margin that the best move would keep.
/// The numbers come from matches against opponents of many strengths: see scripts/ladder.py.
double discs_to_give(double lead, int empties, const std::optional<OpponentRecord>& opponent) {
    // On a bare board, a lead is the only sign of an opponent who will go on making mistakes.
    if (!opponent) return 2 * (lead - 2);
    // Some players count the last moves and some do not, and nothing earlier tells which. One who has just
    // miscounted will probably do so again, when it is too late to give that back.
    if (empties <= countable_empties) return 2 * opponent->last_loss;
    // About 0 against an opponent who loses one disc a move, and about 6 against one who loses four.
    // Against anyone weaker, the lead does the rest.
    const double handicap = std::min(6 * std::sqrt(opponent->usual_loss) - 6.2, 6.5);
    // Only part of a lead is given back at once, so that a run of good or bad moves still counts.
    constexpr double share_of_lead = 0.35;
    return handicap + share_of_lead * lead;
}

/// Whether `rated` would look like throwing the game on purpose. Only blunders like their own keep a game
/// with a beginner close, but even a beginner notices a corner that is declined.
bool looks_absurd(Board board, const RatedMove& rated, const RatedMove& best, bool may_blunder) {
    constexpr double small_loss = 2;
    const double largest_loss = may_blunder ? 32 : 20;
    constexpr int late_empties = 12;  // From here on, people often give up a corner.
    const double loss = best.score - rated.score;
    if (loss > largest_loss) return true;
    const bool declines_corner = contains(corner_squares, best.move) && !contains(corner_squares, rated.move);
    if (declines_corner && board.empty_count() > countable_empties) return true;
    if (may_blunder || loss <= small_loss || board.empty_count() <= late_empties) return false;
    return opens_corner(board, rated.move) && !opens_corner(board, best.move);
}

class AdaptiveStrategy final : public Strategy {
public:
    explicit AdaptiveStrategy(std::unique_ptr<Strategy> master) : master_(std::move(master)) {}

    SearchResult choose(const SearchRequest& request) override {
        SearchRequest own = request;
        own.book = nullptr;
        own.noise = 0;
        own.naivety = 0;
        if (request.purpose == Purpose::analyse) {
            own.limits.depth = request.limits.depth.value_or(adaptive_depth);
            return master_->choose(own);
        }
        // A level or a GUI may have set a depth, but only the opponent's moves decide how well to play.
        own.limits = {.depth = adaptive_depth,
                      .move_time = request.limits.move_time,
                      .nodes = request.limits.nodes,
                      .clock = request.limits.clock,
                      .exact_empties = adaptive_exact_empties};
        own.move_count = all_moves;
        own.on_progress = nullptr;
        SearchResult result = master_->choose(own);
        if (result.moves.size() == 1) return result;
        const std::optional<OpponentRecord> opponent = judge_opponent(request);
        const double lead = result.moves.front().score - request.komi.value;
        const double to_give = discs_to_give(lead, request.board.empty_count(), opponent);
        // An opponent who gets this far ahead without any gift calls for a deeper search.
        if (to_give < 0 && lead < -clear_lead) {
            own.limits.depth = catching_up_depth;
            own.limits.exact_empties.reset();
            own.move_count = 1;
            return master_->choose(own);
        }
        const bool may_blunder = opponent && opponent->is_beginner() && lead > clear_lead;
        result.moves = {pick(request.board, result.moves, to_give, may_blunder)};
        return result;
    }

    void new_game(std::uint64_t seed) override {
        losses_.clear();
        master_->new_game(seed);
        Strategy::new_game(seed);
    }

    [[nodiscard]] Seconds helper_cpu_time() const override { return master_->helper_cpu_time(); }

private:
    /// The move that loses about `to_give` discs. Among those that are near it, a natural move is
    /// preferred, and a little noise varies the games. `moves` has the best first.
    RatedMove pick(Board board, const std::vector<RatedMove>& moves, double to_give, bool may_blunder) {
        constexpr double weight_of_looks = 0.1;
        constexpr double noise = 0.5;
        const RatedMove& best = moves.front();
        const double target = best.score - to_give;
        const RatedMove* chosen = &best;
        std::optional<double> highest;
        for (const RatedMove& rated : moves) {
            if (looks_absurd(board, rated, best, may_blunder)) continue;
            const double appeal = weight_of_looks * club_players_value(board, rated.move) -
                                  std::abs(rated.score - target) + noise * random().bell();
            if (highest && appeal <= *highest) continue;
            highest = appeal;
            chosen = &rated;
        }
        return *chosen;
    }

    /// There is no record until the opponent has chosen a move.
    std::optional<OpponentRecord> judge_opponent(const SearchRequest& request) {
        if (request.game == nullptr) return std::nullopt;
        const Game& game = *request.game;
        // The mean starts from two ordinary moves, so that the first real ones do not sway it far.
        constexpr int assumed_moves = 2;
        constexpr double assumed_loss = 2;
        constexpr double largest_counted_loss = 16;
        int moves = assumed_moves;
        double total = assumed_moves * assumed_loss;
        double last_loss = 0;
        for (std::size_t ply = 0; ply < game.played().size(); ++ply) {
            const Position& position = game.position_before(ply);
            const bool was_chosen =
                count(position.board.moves()) > 1 && game.move_number(ply) > game.info.dealt_moves;
            last_loss = 0;
            if (position.mover == request.mover || !was_chosen) continue;
            last_loss = loss_of(position.board, game.played()[ply].move);
            total += std::min(last_loss, largest_counted_loss);
            ++moves;
        }
        if (moves == assumed_moves) return std::nullopt;
        return OpponentRecord{.usual_loss = total / moves, .last_loss = last_loss};
    }

    /// A request without a session rates the whole game again, so this search is very shallow.
    double loss_of(Board board, Move move) {
        if (const auto known = losses_.find({board, move}); known != losses_.end()) return known->second;
        SearchRequest request{.board = board,
                              .limits = {.depth = 2, .exact_empties = adaptive_exact_empties},
                              .purpose = Purpose::play};
        const RatedMove best = master_->choose(request).moves.front();
        request.among = bit(move);
        const double played = best.move == move ? best.score : master_->choose(request).moves.front().score;
        // Some hosts go from game to game without a call of `new_game`.
        constexpr std::size_t most_remembered = 1000;
        if (losses_.size() == most_remembered) losses_.clear();
        return losses_[{board, move}] = std::max(0.0, best.score - played);
    }

    std::unique_ptr<Strategy> master_;
    std::map<std::pair<Board, Move>, double> losses_;
};

}  // namespace

std::unique_ptr<Strategy> make_adaptive(std::shared_ptr<const Weights> weights, SearchResources resources) {
    return std::make_unique<AdaptiveStrategy>(make_learned(std::move(weights), resources));
}

}  // namespace outflank
