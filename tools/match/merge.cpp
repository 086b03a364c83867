#include "tools/match/merge.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "engine/base/error.hpp"
#include "tools/match/match_file.hpp"

namespace outflank {
namespace {

/// Chooses each player's name in the report. An engine keeps its own name unless another program has the
/// same, or some game knows it only by its program. Then it has the program's name, as it would have had in
/// one match.
class MergedNames {
public:
    struct Seats {
        BySeat<std::string> names;
        BySeat<std::string> programs;

        auto operator<=>(const Seats&) const = default;
    };

    /// Returns the one copy that all the games of these two players share.
    const Seats& add(const StoredGame& stored) {
        for (std::size_t seat = 0; seat < 2; ++seat)
            programs_by_name_[stored.names[seat]].insert(stored.label.programs[seat]);
        return *seats_.insert({stored.names, stored.label.programs}).first;
    }

    [[nodiscard]] BySeat<std::string> names(const Seats& seats) const {
        return {name(seats.names[0], seats.programs[0]), name(seats.names[1], seats.programs[1])};
    }

private:
    [[nodiscard]] std::string name(const std::string& stored, const std::string& program) const {
        if (program.empty()) return stored;
        // A user who gave a player an engine's own name meant that engine.
        const std::set<std::string>& programs = programs_by_name_.at(stored);
        const bool is_shared = programs.size() - programs.count("") > 1;
        return is_shared || programs_by_name_.contains(program) ? program : stored;
    }

    std::set<Seats> seats_;
    std::map<std::string, std::set<std::string>> programs_by_name_;
};

/// Keeps apart different players that have the same name.
class Namesakes {
public:
    void add(const std::string& name, const PlayerIdentity& identity) { by_name_[name].insert(identity); }

    [[nodiscard]] std::string distinct_name(const std::string& name, const PlayerIdentity& identity) const {
        const std::set<PlayerIdentity>& namesakes = by_name_.at(name);
        const bool has_several = namesakes.size() - namesakes.count({}) > 1;
        if (!identity.id.empty())
            return has_several ? fmt::format("{} ({})", name, identity.id.substr(0, 8)) : name;
        // A game without fingerprints is credited to the only player of that name, unless upgrades change it.
        const bool may_differ =
            has_several || std::ranges::any_of(namesakes, &PlayerIdentity::depends_on_release);
        return may_differ ? as_of_earlier_release(name) : name;
    }

private:
    std::map<std::string, std::set<PlayerIdentity>> by_name_;
};

struct GameToMerge {
    const MergedNames::Seats* seats;
    BySeat<PlayerIdentity> players;
    GameResult result;
};

struct MatchToMerge {
    std::uint64_t planned = 0;
    std::uint64_t pairings = 1;
    std::map<std::uint64_t, GameToMerge> games;  ///< The key is a game's number.
};

/// Calls `use(game, names)` in the order of play. A pairing keeps the names of its first game, because
/// shards may have read the same player from files of different names.
template <class Visit>
void for_each_named_game(const MatchToMerge& match, const MergedNames& names, Visit use) {
    std::map<std::uint64_t, BySeat<std::string>> by_pairing;
    for (const auto& [number, game] : match.games)
        use(game,
            by_pairing.try_emplace(number / 2 % match.pairings, names.names(*game.seats)).first->second);
}

/// A match of B against A is added to an earlier one of A against B, so that its repeated games are noticed.
void add_in_either_order(Scoreboard& scoreboard, BySeat<std::string> names, std::vector<GameResult> games) {
    const BySeat<std::string> reversed{names[1], names[0]};
    if (names != reversed && std::ranges::count(scoreboard.standings(), reversed, &Standing::names) > 0) {
        names = reversed;
        for (GameResult& game : games) game = game.with_seats_swapped();
    }
    scoreboard.add_pair(scoreboard.pairing(names), games);
}

void add_match(Scoreboard& scoreboard, const MatchToMerge& match, const MergedNames& names,
               const Namesakes& namesakes) {
    BySeat<std::string> players;
    std::vector<GameResult> pair;
    const auto end_pair = [&] {
        if (!pair.empty()) add_in_either_order(scoreboard, players, std::exchange(pair, {}));
    };
    for_each_named_game(match, names, [&](const GameToMerge& game, const BySeat<std::string>& named) {
        const BySeat<std::string> distinct{namesakes.distinct_name(named[0], game.players[0]),
                                           namesakes.distinct_name(named[1], game.players[1])};
        if (!pair.empty() && (distinct != players || pair.front().number / 2 != game.result.number / 2))
            end_pair();
        players = distinct;
        pair.push_back(game.result);
    });
    end_pair();
}

}  // namespace

MergedResults merge_match_files(const std::vector<std::string>& paths) {
    // The map's order makes the report independent of the order of the files.
    std::map<MatchId, MatchToMerge> matches;
    MergedNames names;
    for (const std::string& path : paths) {
        for_each_stored_game(path, [&](const StoredGame& stored) {
            const GameLabel& label = stored.label;
            MatchToMerge& match = matches[label.match];
            match.planned = std::max(match.planned, label.games_each * label.pairings);
            match.pairings = label.pairings;
            const GameToMerge game{
                .seats = &names.add(stored), .players = label.players, .result = stored.result};
            if (!match.games.emplace(label.number, game).second)
                throw Error("game {} is there twice: was a shard run or named twice?", label.number + 1);
        });
    }
    if (matches.empty()) throw Error("the files hold no finished game");

    Namesakes namesakes;
    for (const auto& [id, match] : matches) {
        for_each_named_game(match, names, [&](const GameToMerge& game, const BySeat<std::string>& named) {
            for (std::size_t seat = 0; seat < 2; ++seat) namesakes.add(named[seat], game.players[seat]);
        });
    }
    MergedResults merged;
    for (const auto& [id, match] : matches) {
        merged.missing_games += match.planned - std::min<std::uint64_t>(match.games.size(), match.planned);
        add_match(merged.scoreboard, match, names, namesakes);
    }
    return merged;
}

}  // namespace outflank
