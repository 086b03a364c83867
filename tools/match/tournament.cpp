#include "tools/match/tournament.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <mutex>
#include <utility>

#include <fmt/format.h>

#include "engine/base/parallel.hpp"
#include "engine/base/random.hpp"
#include "tools/match/match_record.hpp"
#include "tools/match/match_worker.hpp"
#include "tools/match/schedule.hpp"

namespace outflank {
namespace {

// The seed's independent streams.
constexpr std::uint64_t opening_stream = 0;
constexpr std::uint64_t game_stream = 1;

/// Hands out the pairs of games to the threads, and counts them as they come back.
class Tournament {
public:
    Tournament(MatchPlan plan, MatchConsole& console)
        : plan_(std::move(plan)),
          console_(console),
          schedule_(plan_.players.size(), plan_.is_gauntlet, plan_.games_each),
          log_(plan_.log),
          record_(plan_, schedule_, console) {}

    MatchOutcome run(const std::stop_token& interrupt) {
        const std::stop_callback pass_on(interrupt, [this] { stop_.request_stop(); });
        plan_.openings.arrange(derive_seed(record_.seed(), opening_stream));
        // The first thread takes over the engines that are started here as a check.
        MatchWorker first_worker(plan_, log_, 1, stop_.get_token());
        meet_engines(first_worker);
        for (const auto& [first, second] : schedule_.pairings())
            scoreboard_.pairing({plan_.players[first].shown_name(), plan_.players[second].shown_name()});
        parallel_for(static_cast<std::size_t>(plan_.concurrency), plan_.concurrency,
                     [&](std::size_t thread, int) {
                         if (thread == 0) return work(first_worker);
                         MatchWorker worker(plan_, log_, static_cast<int>(thread) + 1, stop_.get_token());
                         work(worker);
                     });
        // Games that an earlier run finished count, even if this one was stopped before it came to them.
        const auto& earlier = record_.earlier_games();
        const std::uint64_t end =
            std::min(schedule_.pair_count(), earlier.empty() ? 0 : earlier.rbegin()->first / 2 + 1);
        for (; next_pair_ < end; next_pair_ += stride()) count_pair(next_pair_, earlier_games(next_pair_));
        return {.scoreboard = std::move(scoreboard_), .seed = record_.seed(), .failure = failure_};
    }

private:
    [[nodiscard]] std::uint64_t stride() const { return static_cast<std::uint64_t>(plan_.shard.count); }

    [[nodiscard]] std::vector<GameResult> earlier_games(std::uint64_t pair) const {
        std::vector<GameResult> games;
        for (std::uint64_t number = 2 * pair; number < 2 * pair + schedule_.games_in_pair(pair); ++number) {
            if (record_.earlier_games().contains(number)) games.push_back(record_.earlier_games().at(number));
        }
        return games;
    }

    void meet_engines(MatchWorker& worker) {
        try {
            for (std::size_t player = 0; player < plan_.players.size(); ++player) {
                PlayerSpec& spec = plan_.players[player];
                if (!spec.program) continue;
                const Introduction introduction = worker.contestant(player).introduce();
                if (!spec.is_named_by_user) spec.own_name = introduction.name;
                spec.is_paced = introduction.needs_pacing;
                for (const std::string& warning : introduction.warnings) console_.warn(warning);
            }
        } catch (const Abandoned&) {
            // The games of an earlier run are still reported.
        }
        drop_ambiguous_own_names(plan_.players);
        record_.restore_names(plan_.players);
    }

    void work(MatchWorker& worker) {
        try {
            while (const std::optional<std::uint64_t> pair = take_pair()) play_pair(worker, *pair);
        } catch (...) {
            stop_.request_stop();
            throw;
        }
    }

    std::optional<std::uint64_t> take_pair() {
        const std::scoped_lock lock(mutex_);
        if (stop_.stop_requested() || next_pair_ >= schedule_.pair_count()) return std::nullopt;
        return std::exchange(next_pair_, next_pair_ + stride());
    }

    void play_pair(MatchWorker& worker, std::uint64_t pair) {
        std::vector<GameResult> games = earlier_games(pair);
        try {
            for (std::uint64_t number = 2 * pair; number < 2 * pair + schedule_.games_in_pair(pair);
                 ++number) {
                if (stop_.stop_requested()) break;
                if (!record_.earlier_games().contains(number)) games.push_back(play_game(worker, number));
            }
        } catch (const Abandoned&) {
            // What is finished of the pair still counts.
        }
        count_pair(pair, std::move(games));
    }

    GameResult play_game(MatchWorker& worker, std::uint64_t number) {
        const std::uint64_t seed = record_.seed();
        PlayedGame played = worker.play(
            plan_.openings.for_round(schedule_.round_of(number / 2), derive_seed(seed, opening_stream)),
            schedule_.players_of_game(number), number, derive_seed(derive_seed(seed, game_stream), number));
        const GameResult result = GameResult::of(played, number);

        const std::scoped_lock lock(mutex_);
        ++games_played_;
        console_.game_ended(played, number);
        record_.add(std::move(played), number);
        watch_for_crashes(result);
        log_.check();
        return result;
    }

    void watch_for_crashes(const GameResult& result) {
        for (std::size_t seat = 0; seat < 2; ++seat) {
            // A game that the opponent has forfeited may not have tried this player at all.
            if (result.faults[1 - seat]) continue;
            const std::size_t player = schedule_.players_of_game(result.number)[seat];
            int& crashes = crashes_in_a_row_[player];
            crashes =
                result.faults[seat] == Fault::crash || result.faults[seat] == Fault::hang ? crashes + 1 : 0;
            if (crashes == 0 || crashes != plan_.most_crashes) continue;
            failure_ = fmt::format(
                "{} has crashed or hung in {} games in a row, so the match is stopped; --max-crashes 0 plays "
                "on",
                plan_.players[player].shown_name(), crashes);
            stop_.request_stop();
        }
    }

    /// Pairs are counted in their order, so that an SPRT stops at the same one at any concurrency.
    void count_pair(std::uint64_t pair, std::vector<GameResult> games) {
        const std::scoped_lock lock(mutex_);
        waiting_.emplace(pair, std::move(games));
        for (; !is_decided_ && waiting_.contains(next_to_count_); next_to_count_ += stride()) {
            const std::size_t pairing = schedule_.pairing_of(next_to_count_);
            add_to_scoreboard(pairing, std::move(waiting_.extract(next_to_count_).mapped()));
            is_decided_ = plan_.sprt && is_sprt_over(*plan_.sprt, scoreboard_.standings()[pairing]);
            if (games_played_ > 0) console_.pair_ended(progress(pairing));
        }
        if (is_decided_) stop_.request_stop();
    }

    void add_to_scoreboard(std::size_t pairing, std::vector<GameResult> games) {
        std::vector<GameResult> former;
        const auto is_former = [&](const GameResult& game) {
            return record_.former_players(game.number).has_value();
        };
        std::ranges::copy_if(games, std::back_inserter(former), is_former);
        std::erase_if(games, is_former);
        if (!former.empty())
            scoreboard_.add_pair(scoreboard_.pairing(record_.former_players(former.front().number).value()),
                                 former);
        if (games.empty()) return;
        repeated_pairs_in_a_row_ = scoreboard_.add_pair(pairing, games) ? 0 : repeated_pairs_in_a_row_ + 1;
    }

    /// An SPRT also ends, undecided, once every opening has been used and the games only repeat.
    [[nodiscard]] bool is_sprt_over(const Sprt& sprt, const Standing& standing) {
        constexpr int most_repeated_pairs = 50;
        if (sprt.decide(standing.statistics) != Sprt::Decision::none) return true;
        if (repeated_pairs_in_a_row_ < most_repeated_pairs ||
            schedule_.round_of(next_to_count_) < plan_.openings.listed_count())
            return false;
        console_.warn("the SPRT stops undecided, because the games only repeat; give it more openings");
        return true;
    }

    [[nodiscard]] MatchProgress progress(std::size_t pairing) const {
        const auto share =
            static_cast<double>(plan_.games_each * schedule_.pairings().size()) / plan_.shard.count;
        const auto played = static_cast<double>(games_played_);
        return {
            .scoreboard = scoreboard_,
            .pairing = pairing,
            .done = played / std::max(played, share - static_cast<double>(record_.earlier_games().size())),
            .elapsed = stopwatch_.elapsed()};
    }

    MatchPlan plan_;
    MatchConsole& console_;
    Schedule schedule_;
    MatchLog log_;
    std::stop_source stop_;
    Stopwatch stopwatch_;

    std::mutex mutex_;  ///< It guards everything below that changes, and the calls on the console.
    MatchRecord record_;
    std::uint64_t next_pair_ = static_cast<std::uint64_t>(plan_.shard.number - 1);
    std::uint64_t next_to_count_ = next_pair_;
    std::map<std::uint64_t, std::vector<GameResult>> waiting_;
    Scoreboard scoreboard_;
    bool is_decided_ = false;
    int repeated_pairs_in_a_row_ = 0;
    std::vector<int> crashes_in_a_row_ = std::vector<int>(plan_.players.size());
    std::optional<std::string> failure_;
    std::uint64_t games_played_ = 0;
};

}  // namespace

MatchOutcome run_tournament(MatchPlan plan, MatchConsole& console, const std::stop_token& stop) {
    return Tournament(std::move(plan), console).run(stop);
}

}  // namespace outflank
