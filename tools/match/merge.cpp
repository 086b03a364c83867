#include "tools/match/merge.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "engine/base/error.hpp"
#include "tools/match/match_file.hpp"

namespace outflank {
namespace {

/// Decides who is who among the files. An engine keeps its own name unless another program has the same, or
/// some game knows it only by its program. Then it has the program's name, as it would have had in one match.
class MergedNames {
public:
    /// Returns a number for the two players.
    std::size_t add(const StoredGame& stored) {
        const Seats seats{.names = stored.names, .programs = stored.label.programs};
        const auto [found, is_new] = numbers_.try_emplace({seats.names, seats.programs}, seats_.size());
        if (!is_new) return found->second;
        seats_.push_back(seats);
        for (std::size_t seat = 0; seat < 2; ++seat)
            programs_by_name_[seats.names[seat]].insert(seats.programs[seat]);
        return found->second;
    }

    [[nodiscard]] BySeat<std::string> names(std::size_t number) const {
        const Seats& seats = seats_[number];
        return {name(seats.names[0], seats.programs[0]), name(seats.names[1], seats.programs[1])};
    }

private:
    struct Seats {
        BySeat<std::string> names;
        BySeat<std::string> programs;
    };

    [[nodiscard]] std::string name(const std::string& stored, const std::string& program) const {
        if (program.empty()) return stored;
        // A user who gave a player an engine's own name meant that engine.
        const std::set<std::string>& programs = programs_by_name_.at(stored);
        const bool is_shared = programs.size() - programs.count("") > 1;
        return is_shared || programs_by_name_.contains(program) ? program : stored;
    }

    std::vector<Seats> seats_;
    std::map<std::pair<BySeat<std::string>, BySeat<std::string>>, std::size_t> numbers_;
    std::map<std::string, std::set<std::string>> programs_by_name_;
};

}  // namespace

MergedResults merge_match_files(const std::vector<std::string>& paths) {
    struct Pair {
        std::size_t players = 0;
        std::vector<GameResult> games;
    };
    struct Match {
        std::uint64_t planned = 0;
        std::uint64_t found = 0;
        std::map<std::uint64_t, Pair> pairs;
    };
    std::map<MatchId, Match> matches;
    MergedNames names;
    for (const std::string& path : paths) {
        for_each_stored_game(path, [&](const StoredGame& stored) {
            Match& match = matches[stored.label.match];
            match.planned = std::max(match.planned, stored.label.games_each * stored.label.pairings);
            ++match.found;
            Pair& pair = match.pairs[stored.label.number / 2];
            if (std::ranges::count(pair.games, stored.label.number, &GameResult::number) > 0) {
                throw Error("game {} is there twice: was a shard run or named twice?",
                            stored.label.number + 1);
            }
            pair.players = names.add(stored);
            pair.games.push_back(stored.result);
        });
    }
    if (matches.empty()) throw Error("the files hold no finished game");

    // In the order of play, so that the report does not depend on the order of the files.
    MergedResults merged;
    for (const auto& [id, match] : matches) {
        merged.missing_games += match.planned - std::min(match.found, match.planned);
        for (const auto& [number, pair] : match.pairs)
            merged.scoreboard.add_pair(merged.scoreboard.pairing(names.names(pair.players)), pair.games);
    }
    return merged;
}

}  // namespace outflank
