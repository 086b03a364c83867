#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "tools/match/match_file.hpp"
#include "tools/match/match_observer.hpp"
#include "tools/match/match_plan.hpp"
#include "tools/match/schedule.hpp"

namespace outflank {

/// What a match keeps: its identity, the games of an earlier run, and the file that new ones are added to.
class MatchRecord {
public:
    /// The plan and the schedule must outlive it. It opens the plan's file, if there is one. A file of
    /// another match is an Error, and is left as it was. If an earlier release began the file with other
    /// openings for the same command, the plan gets those.
    MatchRecord(MatchPlan& plan, const Schedule& schedule, MatchObserver& observer);

    [[nodiscard]] std::uint64_t seed() const { return label_.match.seed; }

    /// These were in the file already. The key is a game's number.
    [[nodiscard]] const std::map<std::uint64_t, GameResult>& earlier_games() const { return earlier_games_; }

    /// Returns the names under which an earlier game counts, if its players may not be today's. That is so
    /// when its release recorded no fingerprints, and an upgrade can change one of the players.
    [[nodiscard]] std::optional<BySeat<std::string>> former_players(std::uint64_t number) const;

    /// A player that the file has goes on under the name that it has there.
    void restore_names(std::vector<PlayerSpec>& players) const;

    void add(PlayedGame played, std::uint64_t number);

private:
    struct StoredName {
        std::string name;
        bool is_engines_own;
    };

    void reopen(MatchObserver& observer);
    void note_earlier_game(const StoredGame& stored);
    void adopt_earlier_job(std::uint32_t job, MatchObserver& observer);
    [[nodiscard]] std::string describe_for_job(std::size_t player) const;

    MatchPlan& plan_;
    const Schedule& schedule_;
    std::vector<PlayerIdentity> identities_;           ///< Each player has one, if there is a file.
    GameLabel label_;                                  ///< It lacks only a game's own part.
    std::map<std::size_t, StoredName> earlier_names_;  ///< The key is a player's number.
    std::map<std::uint64_t, GameResult> earlier_games_;
    std::set<std::uint64_t> games_without_fingerprints_;
    const GameFormat* format_ = nullptr;
    std::unique_ptr<File> file_;
    bool is_to_be_emptied_ = false;  ///< That waits for the first game, in case the match fails to start.
};

}  // namespace outflank
