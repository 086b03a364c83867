#include "tools/match/match_record.hpp"

#include <ctime>
#include <functional>
#include <utility>

#include <fmt/chrono.h>

#include "engine/base/bytes.hpp"
#include "tools/match/player_files.hpp"

namespace outflank {
namespace {

/// It leaves out the number of games, so that a finished match can be resumed with more.
std::uint32_t job_of(const MatchPlan& plan, const Openings& openings,
                     const std::function<std::string(const PlayerSpec&)>& describe) {
    std::string text =
        fmt::format("gauntlet {}, solve {}, {}", plan.is_gauntlet, plan.solve_empties, openings.describe());
    // A later setting is named only if it is used, so that older matches keep their identity.
    if (plan.meter == Meter::cpu) text += ", cpu clock";
    for (const PlayerSpec& player : plan.players) text += '\n' + describe(player);
    return checksum(text);
}

/// Only GGF has a game on a line, which is how a game that a kill has torn is told from a whole one.
const GameFormat& format_to_write(const MatchPlan& plan, MatchObserver& observer) {
    const std::filesystem::path& path = *plan.out;
    if (plan.resume && holds_ggf_match(path)) {
        if (names_another_format(path))
            observer.warn(fmt::format("{} holds GGF despite its name, and goes on as GGF", path.string()));
        return format_named("ggf");
    }
    const GameFormat& named = match_format_for(path);
    if (plan.resume && named.name != "ggf")
        throw Error("{}: only GGF can be resumed; name a .ggf file, and convert it afterwards",
                    path.string());
    return named;
}

}  // namespace

MatchRecord::MatchRecord(MatchPlan& plan, const Schedule& schedule, MatchObserver& observer)
    : plan_(plan), schedule_(schedule) {
    // Shards must agree on a seed without being told one.
    label_ = {.match = {.job = plan.out ? job_of(plan, plan.openings, describe_by_contents) : 0,
                        .seed = plan.shard.count > 1 ? plan.seed.value_or(0) : seed_or_entropy(plan.seed)},
              .games_each = plan.sprt ? 0 : plan.games_each,
              .pairings = schedule.pairings().size()};
    if (!plan.out) return;
    const std::filesystem::path& path = *plan.out;
    format_ = &format_to_write(plan, observer);
    file_ = File::open_output(path);
    if (path == "-" || !is_regular_file(path)) return;
    if (!file_->try_lock()) throw Error("{}: another process is writing to it", path.string());
    if (file_size(path) == 0) return;
    if (format_->name != "ggf") throw Error("{} is not empty; name another file", path.string());
    if (!plan.resume)
        throw Error("{} is not empty; add --resume if it holds this match, or name another file",
                    path.string());
    reopen(observer);
}

void MatchRecord::reopen(MatchObserver& observer) {
    const auto note_game = [&](const StoredGame& stored) {
        if (!plan_.shard.owns(stored.label.number / 2)) throw Error("this game belongs to another shard");
        if (!earlier_games_.emplace(stored.label.number, stored.result).second)
            throw Error("this game is there twice");
        for (std::size_t seat = 0; seat < 2; ++seat) {
            earlier_own_names_.try_emplace(schedule_.players_of_game(stored.label.number)[seat],
                                           stored.label.programs[seat].empty() ? "" : stored.names[seat]);
        }
    };
    // The first game of a file settles what the command has left open.
    const auto check_match = [&](MatchId stored) {
        MatchId& id = label_.match;
        const bool is_first = earlier_games_.empty();
        if (is_first && !plan_.seed) id.seed = stored.seed;
        if (is_first && stored.job != id.job) adopt_earlier_job(stored.job, observer);
        if (stored != id)
            throw Error("this game is from a match with other players, limits, openings or seed");
    };
    reopen_match_file(*file_, note_game, check_match);
}

/// Takes `job` for this match's own, if an earlier release would have made that of the same command.
void MatchRecord::adopt_earlier_job(std::uint32_t job, MatchObserver& observer) {
    const std::optional<Openings> first_list = plan_.openings.as_first_released();
    const Openings& openings = first_list ? *first_list : plan_.openings;
    if (job == job_of(plan_, openings, &PlayerSpec::describe)) {
        observer.warn(
            "this match was begun by a release that knew the players' files only by name; see that they are "
            "the same");
    } else if (job != job_of(plan_, openings, describe_by_contents)) {
        return;
    }
    label_.match.job = job;
    if (first_list) plan_.openings = *first_list;
}

void MatchRecord::restore_names(std::vector<PlayerSpec>& players) const {
    for (const auto& [player, name] : earlier_own_names_) {
        // A player that is yet to play must not take a name that the file has.
        for (PlayerSpec& other : players) {
            if (other.own_name == name) other.own_name.clear();
        }
        players[player].own_name = name;
    }
}

void MatchRecord::add(PlayedGame played, std::uint64_t number) {
    if (!file_) return;
    played.game.info.date = fmt::format("{:%Y-%m-%d %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr)));
    GameLabel label = label_;
    label.number = number;
    for (std::size_t seat = 0; seat < 2; ++seat) {
        const PlayerSpec& player = plan_.players[schedule_.players_of_game(number)[seat]];
        if (!player.own_name.empty()) label.programs[seat] = player.name;
    }
    file_->append(format_->write(labelled(std::move(played), label)));
}

}  // namespace outflank
