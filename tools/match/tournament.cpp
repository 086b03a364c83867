#include "tools/match/tournament.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include <fmt/chrono.h>

#include "engine/base/bytes.hpp"
#include "engine/base/parallel.hpp"
#include "engine/base/random.hpp"
#include "engine/platform/files.hpp"
#include "protocol/transport/console.hpp"
#include "tools/match/match_file.hpp"
#include "tools/match/match_report.hpp"
#include "tools/match/player_files.hpp"

namespace outflank {
namespace {

// The seed's independent streams.
constexpr std::uint64_t opening_stream = 0;
constexpr std::uint64_t game_stream = 1;

std::vector<BySeat<std::size_t>> list_pairings(const MatchPlan& plan) {
    std::vector<BySeat<std::size_t>> pairings;
    for (std::size_t first = 0; first < (plan.is_gauntlet ? 1 : plan.players.size()); ++first) {
        for (std::size_t second = first + 1; second < plan.players.size(); ++second)
            pairings.push_back({first, second});
    }
    return pairings;
}

/// It leaves out the number of games, so that a finished match can be resumed with more.
std::uint32_t job_of(const MatchPlan& plan, const std::function<std::string(const PlayerSpec&)>& describe) {
    std::string text = fmt::format("gauntlet {}, solve {}, {}", plan.is_gauntlet, plan.solve_empties,
                                   plan.openings.describe());
    for (const PlayerSpec& player : plan.players) text += '\n' + describe(player);
    return checksum(text);
}

/// Each thread has a referee and players of its own. An engine is started when it is first needed.
class MatchWorker {
public:
    MatchWorker(const MatchPlan& plan, const std::stop_token& stop)
        : referee(plan.solve_empties, stop), plan_(plan), stop_(stop), contestants_(plan.players.size()) {}

    Contestant* contestant(std::size_t player) {
        std::unique_ptr<Contestant>& made = contestants_[player];
        const PlayerSpec& spec = plan_.players[player];
        if (!made && !spec.program) made = make_own_contestant(spec, stop_);
        if (!made)
            made = (spec.protocol == EngineProtocol::gtp ? make_gtp_client : make_nboard_client)(
                spec, plan_.patience, stop_);
        return made.get();
    }

    Referee referee;

private:
    const MatchPlan& plan_;
    std::stop_token stop_;
    std::vector<std::unique_ptr<Contestant>> contestants_;
};

/// Pair n is the opening of round n / pairings, played with both colours by pairing n % pairings.
class Tournament {
public:
    explicit Tournament(const MatchPlan& plan)
        : plan_(plan),
          pairings_(list_pairings(plan)),
          pair_count_((plan.games_each + 1) / 2 * pairings_.size()) {
        // Shards must agree on a seed without being told one.
        id_ = {.job = plan.out ? job_of(plan, describe_by_contents) : 0,
               .seed = plan.shard.count > 1 ? plan.seed.value_or(0) : seed_or_entropy(plan.seed)};
        for (const auto& [first, second] : pairings_)
            scoreboard_.pairing({plan.players[first].name, plan.players[second].name});
        if (plan.out) open_file(*plan.out);
    }

    MatchOutcome run(const std::stop_token& interrupt) {
        const std::stop_callback pass_on(interrupt, [this] { stop_.request_stop(); });
        parallel_for(static_cast<std::size_t>(plan_.concurrency), plan_.concurrency,
                     [this](std::size_t, int) {
                         try {
                             MatchWorker worker(plan_, stop_.get_token());
                             while (const std::optional<std::uint64_t> pair = take_pair())
                                 play_pair(worker, *pair);
                         } catch (...) {
                             stop_.request_stop();
                             throw;
                         }
                     });
        // Games that an earlier run finished count, even if this one was stopped before it came to them.
        for (; next_pair_ < pair_count_ && next_pair_ <= last_known_pair(); next_pair_ += stride()) {
            record_pair(next_pair_, known_games(next_pair_));
        }
        return {.scoreboard = std::move(scoreboard_), .seed = id_.seed};
    }

private:
    [[nodiscard]] std::uint64_t stride() const { return static_cast<std::uint64_t>(plan_.shard.count); }
    [[nodiscard]] std::uint64_t last_known_pair() const {
        return known_.empty() ? 0 : known_.rbegin()->first / 2;
    }

    [[nodiscard]] std::uint64_t games_in_pair(std::uint64_t pair) const {
        return std::min<std::uint64_t>(2, plan_.games_each - pair / pairings_.size() * 2);
    }

    [[nodiscard]] std::vector<GameResult> known_games(std::uint64_t pair) const {
        std::vector<GameResult> games;
        for (auto found = known_.lower_bound(2 * pair);
             found != known_.lower_bound(2 * pair + games_in_pair(pair)); ++found) {
            games.push_back(found->second);
        }
        return games;
    }

    void open_file(const std::filesystem::path& path) {
        file_ = File::open_output(path);
        if (path == "-" || !is_regular_file(path)) return;
        if (!file_->try_lock()) throw Error("{}: another process is writing to it", path.string());
        if (file_size(path) == 0) return;
        if (!plan_.resume)
            throw Error("{} is not empty; add --resume if it holds this match, or name another file",
                        path.string());
        const auto note_game = [&](const StoredGame& stored) {
            if (!plan_.shard.owns(stored.label.number / 2)) throw Error("this game belongs to another shard");
            if (!known_.emplace(stored.label.number, stored.result).second)
                throw Error("this game is there twice");
        };
        reopen_match_file(*file_, note_game, [&](MatchId stored) { check_match(stored); });
    }

    /// The first game of a file settles what the command has left open.
    void check_match(MatchId stored) {
        if (known_.empty() && !plan_.seed) id_.seed = stored.seed;
        if (known_.empty() && stored.job != id_.job && stored.job == job_of(plan_, &PlayerSpec::describe)) {
            print_diagnostic(
                "warning: this match was begun by a release that knew the players' files only by name; see "
                "that they are the same");
            id_.job = stored.job;
        }
        if (stored != id_)
            throw Error("this game is from a match with other players, limits, openings or seed");
    }

    std::optional<std::uint64_t> take_pair() {
        const std::scoped_lock lock(mutex_);
        if (stop_.stop_requested() || next_pair_ >= pair_count_) return std::nullopt;
        return std::exchange(next_pair_, next_pair_ + stride());
    }

    void play_pair(MatchWorker& worker, std::uint64_t pair) {
        std::vector<GameResult> games = known_games(pair);
        try {
            for (std::uint64_t number = 2 * pair; number < 2 * pair + games_in_pair(pair); ++number) {
                if (!known_.contains(number)) games.push_back(play_game(worker, number));
            }
        } catch (const Abandoned&) {
            // What is finished of the pair still counts.
        }
        record_pair(pair, std::move(games));
    }

    GameResult play_game(MatchWorker& worker, std::uint64_t number) {
        const BySeat<std::size_t>& pairing = pairings_[number / 2 % pairings_.size()];
        Game opening =
            plan_.openings.for_round(number / 2 / pairings_.size(), derive_seed(id_.seed, opening_stream));
        ByColour<Contestant*> players;
        for (std::size_t seat = 0; seat < 2; ++seat) {
            const Colour colour = colour_of_seat(seat, number);
            players[colour] = worker.contestant(pairing[seat]);
            opening.info.names[colour] = plan_.players[pairing[seat]].name;
            opening.info.time_controls[colour] = plan_.players[pairing[seat]].time_control;
        }
        PlayedGame played = worker.referee.play(std::move(opening), players,
                                                derive_seed(derive_seed(id_.seed, game_stream), number));
        const GameResult result = GameResult::of(played, number);
        publish(std::move(played), number);
        return result;
    }

    void publish(PlayedGame played, std::uint64_t number) {
        const std::scoped_lock lock(mutex_);
        ++games_played_;
        if (const std::optional<Penalty>& penalty = played.penalty) {
            progress_.clear();
            print_diagnostic(fmt::format("game {}: {} forfeits ({}): {}", number + 1,
                                         played.game.info.names[penalty->loser],
                                         to_string(penalty->forfeit.fault), penalty->forfeit.detail));
        }
        if (!file_) return;
        played.game.info.date = fmt::format("{:%Y-%m-%d %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr)));
        const GameLabel label{.match = id_,
                              .number = number,
                              .games_each = plan_.sprt ? 0 : plan_.games_each,
                              .pairings = pairings_.size()};
        file_->append(format_match_game(std::move(played), label));
    }

    /// Pairs are counted in their order, so that an SPRT stops at the same one at any concurrency.
    void record_pair(std::uint64_t pair, std::vector<GameResult> games) {
        const std::scoped_lock lock(mutex_);
        waiting_.emplace(pair, std::move(games));
        const Standing& first = scoreboard_.standings().front();
        for (; !is_decided_ && waiting_.contains(next_to_count_); next_to_count_ += stride()) {
            scoreboard_.add_pair(next_to_count_ % pairings_.size(),
                                 waiting_.extract(next_to_count_).mapped());
            is_decided_ = plan_.sprt && plan_.sprt->decide(first.statistics) != Sprt::Decision::none;
        }
        if (is_decided_) stop_.request_stop();
        if (!progress_.is_due()) return;
        const std::uint64_t to_do = plan_.games_each * pairings_.size() / stride() - known_.size();
        const double done = std::min(1.0, static_cast<double>(games_played_) / static_cast<double>(to_do));
        progress_.show(fmt::format("{} games, {}; {}", games_played_ + known_.size(),
                                   describe_progress(done, stopwatch_.elapsed()),
                                   brief_standing(first, plan_.sprt)));
    }

    const MatchPlan& plan_;
    std::vector<BySeat<std::size_t>> pairings_;
    std::uint64_t pair_count_;
    MatchId id_;
    std::map<std::uint64_t, GameResult> known_;  ///< These games are in the file that is resumed.
    std::stop_source stop_;
    Stopwatch stopwatch_;

    std::mutex mutex_;  ///< It guards everything below.
    std::uint64_t next_pair_ = static_cast<std::uint64_t>(plan_.shard.number - 1);
    std::uint64_t next_to_count_ = next_pair_;
    std::map<std::uint64_t, std::vector<GameResult>> waiting_;
    Scoreboard scoreboard_;
    bool is_decided_ = false;
    std::uint64_t games_played_ = 0;
    std::unique_ptr<File> file_;
    ProgressLine progress_;
};

}  // namespace

MatchOutcome run_tournament(const MatchPlan& plan, const std::stop_token& stop) {
    return Tournament(plan).run(stop);
}

}  // namespace outflank
