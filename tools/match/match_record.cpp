#include "tools/match/match_record.hpp"

#include <algorithm>
#include <ctime>
#include <functional>
#include <utility>

#include <fmt/chrono.h>

#include "engine/base/bytes.hpp"
#include "tools/match/player_files.hpp"

namespace outflank {
namespace {

constexpr std::string_view of_another_match =
    "this game is from a match with other players, limits, openings or seed. A player also differs if its "
    "weights, book or search have changed, as they may in an upgrade";

/// It leaves out the number of games, so that a finished match can be resumed with more.
std::uint32_t job_of(const MatchPlan& plan, const Openings& openings,
                     const std::function<std::string(std::size_t player)>& describe) {
    std::string text =
        fmt::format("gauntlet {}, solve {}, {}", plan.is_gauntlet, plan.solve_empties, openings.describe());
    // A later setting is named only if it is used, so that older matches keep their identity.
    if (plan.meter == Meter::cpu) text += ", cpu clock";
    for (std::size_t player = 0; player < plan.players.size(); ++player) text += '\n' + describe(player);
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
    label_ = {.match = {.seed = plan.shard.count > 1 ? plan.seed.value_or(0) : seed_or_entropy(plan.seed)},
              .games_each = plan.sprt ? 0 : plan.games_each,
              .pairings = schedule.pairings().size()};
    if (!plan.out) return;
    for (const PlayerSpec& player : plan.players) identities_.push_back(identity_of(player));
    label_.match.job = job_of(plan, plan.openings, std::bind_front(&MatchRecord::describe_for_job, this));
    const std::filesystem::path& path = *plan.out;
    format_ = &format_to_write(plan, observer);
    file_ = File::open_output(path);
    if (path == "-" || !is_regular_file(path)) return;
    if (!file_->try_lock()) throw Error("{}: another process is writing to it", path.string());
    if (file_size(path) == 0) return;
    if (plan.resume) {
        reopen(observer);
        return;
    }
    if (!plan.may_replace_out) {
        throw Error("{} is not empty; name another file, {}or add --force to replace it", path.string(),
                    format_->name == "ggf" ? "add --resume if it holds this match, " : "");
    }
    is_to_be_emptied_ = true;
}

/// A player that reads no data is described as earlier releases did it, so that their shards merge with ours.
std::string MatchRecord::describe_for_job(std::size_t player) const {
    const PlayerSpec& spec = plan_.players[player];
    if (spec.program || (files_of(spec).empty() && !identities_[player].depends_on_release))
        return describe_by_contents(spec);
    // A name that comes from a file's name must not count.
    return fmt::format("{},{}", spec.is_named_by_user ? spec.name : "", identities_[player].fingerprint);
}

void MatchRecord::note_earlier_game(const StoredGame& stored) {
    const GameLabel& label = stored.label;
    if (!plan_.shard.owns(label.number / 2)) throw Error("this game belongs to another shard");
    if (!earlier_games_.emplace(label.number, stored.result).second) throw Error("this game is there twice");
    for (std::size_t seat = 0; seat < 2; ++seat) {
        const std::size_t player = schedule_.players_of_game(label.number)[seat];
        if (label.players[seat].fingerprint.empty()) {
            games_without_fingerprints_.insert(label.number);
        } else if (label.players[seat] != identities_[player]) {
            throw Error("{}", of_another_match);
        }
        earlier_names_.try_emplace(player, StoredName{stored.names[seat], !label.programs[seat].empty()});
    }
}

void MatchRecord::reopen(MatchObserver& observer) {
    // The first game of a file settles what the command has left open.
    const auto check_match = [&](MatchId stored) {
        MatchId& id = label_.match;
        const bool is_first = earlier_games_.empty();
        if (is_first && !plan_.seed) id.seed = stored.seed;
        if (is_first && stored.job != id.job) adopt_earlier_job(stored.job, observer);
        if (stored != id) throw Error("{}", of_another_match);
    };
    reopen_match_file(*file_, std::bind_front(&MatchRecord::note_earlier_game, this), check_match);
}

/// Takes `job` for this match's own, if an earlier release would have made that of the same command.
void MatchRecord::adopt_earlier_job(std::uint32_t job, MatchObserver& observer) {
    std::vector<Openings> candidates{plan_.openings};
    if (std::optional<Openings> first_list = plan_.openings.as_first_released())
        candidates.push_back(std::move(*first_list));
    // The default used to be the start position.
    if (plan_.has_default_openings) candidates.emplace_back();
    const auto by_name = [&](std::size_t player) { return plan_.players[player].describe(); };
    const auto by_files = [&](std::size_t player) { return describe_by_contents(plan_.players[player]); };
    for (Openings& openings : candidates) {
        if (job != job_of(plan_, openings, by_files) &&
            job != job_of(plan_, openings, std::bind_front(&MatchRecord::describe_for_job, this))) {
            if (job != job_of(plan_, openings, by_name)) continue;
            observer.warn(
                "this match was begun by a release that knew the players' files only by name; see that they "
                "are the same");
        }
        label_.match.job = job;
        plan_.openings = std::move(openings);
        return;
    }
}

std::optional<BySeat<std::string>> MatchRecord::former_players(std::uint64_t number) const {
    if (!games_without_fingerprints_.contains(number)) return std::nullopt;
    BySeat<std::string> names;
    bool may_differ = false;
    for (std::size_t seat = 0; seat < 2; ++seat) {
        const std::size_t player = schedule_.players_of_game(number)[seat];
        names[seat] = plan_.players[player].shown_name();
        if (!identities_[player].depends_on_release) continue;
        names[seat] = as_of_earlier_release(names[seat]);
        may_differ = true;
    }
    return may_differ ? std::optional(names) : std::nullopt;
}

void MatchRecord::restore_names(std::vector<PlayerSpec>& players) const {
    for (const auto& [player, stored] : earlier_names_) {
        // A player that is yet to play must not take a name that the file has.
        for (PlayerSpec& other : players) {
            if (other.own_name == stored.name) other.own_name.clear();
        }
        players[player].own_name = stored.is_engines_own ? stored.name : "";
        if (!stored.is_engines_own) players[player].name = stored.name;
    }
}

void MatchRecord::add(PlayedGame played, std::uint64_t number) {
    if (!file_) return;
    played.game.info.date = fmt::format("{:%Y-%m-%d %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr)));
    GameLabel label = label_;
    label.number = number;
    for (std::size_t seat = 0; seat < 2; ++seat) {
        const std::size_t index = schedule_.players_of_game(number)[seat];
        const PlayerSpec& player = plan_.players[index];
        label.players[seat] = identities_[index];
        if (!player.own_name.empty()) label.programs[seat] = player.name;
    }
    if (std::exchange(is_to_be_emptied_, false)) file_->truncate(0);
    file_->append(format_->write(labelled(std::move(played), label)));
}

}  // namespace outflank
