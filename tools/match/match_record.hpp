#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "tools/match/match_console.hpp"
#include "tools/match/match_file.hpp"
#include "tools/match/match_plan.hpp"
#include "tools/match/schedule.hpp"

namespace outflank {

/// What a match keeps: its identity, the games of an earlier run, and the file that new ones are added to.
class MatchRecord {
public:
    /// Opens the plan's file, if there is one. A file of another match is an Error, and is left as it was.
    /// The three arguments must outlive the record.
    MatchRecord(const MatchPlan& plan, const Schedule& schedule, MatchConsole& console);

    [[nodiscard]] std::uint64_t seed() const { return label_.match.seed; }

    /// The games that were in the file already, by their numbers.
    [[nodiscard]] const std::map<std::uint64_t, GameResult>& earlier_games() const { return earlier_games_; }

    /// Returns the names under which an earlier game counts, if its players may not be today's. That is so
    /// when its release recorded no fingerprints, and an upgrade can change one of the players.
    [[nodiscard]] std::optional<BySeat<std::string>> former_players(std::uint64_t number) const;

    /// Gives each player that is in the file the name that it has there.
    void restore_names(std::vector<PlayerSpec>& players) const;

    void add(PlayedGame played, std::uint64_t number);

private:
    struct StoredName {
        std::string name;
        bool is_engines_own;
    };

    /// The label of a game, but for what only playing it will tell.
    [[nodiscard]] GameLabel label_of(std::uint64_t number) const;
    void note_earlier_game(const StoredGame& stored);

    /// Refuses another match's id. The first id in a file gives the seed, if the command has none.
    void check_match(const MatchId& stored);

    const MatchPlan& plan_;
    const Schedule& schedule_;
    MatchConsole& console_;
    std::vector<PlayerIdentity> identities_;  ///< One for each player, if there is a file.
    std::vector<Fingerprint> fingerprints_;   ///< Likewise. Their fields have the player's number in front.
    GameLabel label_;                         ///< What the labels of all games share.
    bool has_read_match_ = false;
    std::map<std::size_t, StoredName> earlier_names_;  ///< The key is a player's number.
    std::map<std::uint64_t, GameResult> earlier_games_;
    std::set<std::uint64_t> games_without_fingerprints_;
    const GameFormat* format_ = nullptr;
    std::unique_ptr<File> file_;
    bool is_to_be_emptied_ =
        false;  ///< The file is emptied at the first game, in case the match fails to start.
};

}  // namespace outflank
