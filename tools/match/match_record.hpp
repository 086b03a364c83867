#pragma once

#include <cstdint>
#include <map>
#include <memory>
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
    /// another match is an Error, and is left as it was. If the file was begun with an earlier list of
    /// balanced openings, the plan gets that list.
    MatchRecord(MatchPlan& plan, const Schedule& schedule, MatchObserver& observer);

    [[nodiscard]] std::uint64_t seed() const { return label_.match.seed; }

    /// These were in the file already. The key is a game's number.
    [[nodiscard]] const std::map<std::uint64_t, GameResult>& earlier_games() const { return earlier_games_; }

    /// A player that the file has goes on under the name that it has there.
    void restore_names(std::vector<PlayerSpec>& players) const;

    void add(PlayedGame played, std::uint64_t number);

private:
    void reopen(MatchObserver& observer);
    void adopt_earlier_job(std::uint32_t job, MatchObserver& observer);

    MatchPlan& plan_;
    const Schedule& schedule_;
    std::map<std::size_t, std::string> earlier_own_names_;  ///< The key is a player's number.
    GameLabel label_;                                       ///< It lacks only a game's own part.
    std::map<std::uint64_t, GameResult> earlier_games_;
    const GameFormat* format_ = nullptr;
    std::unique_ptr<File> file_;
};

}  // namespace outflank
