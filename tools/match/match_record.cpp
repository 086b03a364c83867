#include "tools/match/match_record.hpp"

#include <ctime>
#include <functional>
#include <utility>

#include <fmt/chrono.h>

#include "engine/base/content_hash.hpp"
#include "tools/match/older_versions.hpp"
#include "tools/match/player_files.hpp"

namespace outflank {
namespace {

[[noreturn]] void refuse_other_match(std::string_view difference) {
    throw Error("this is a match with other players, limits, openings or seed: {}", difference);
}

/// The rules of a match. The number of games is left out, so that a finished match can be resumed with more.
Fingerprint fingerprint_of_rules(const MatchPlan& plan) {
    Fingerprint rules{{"players", fmt::to_string(plan.players.size())},
                      {"openings", plan.openings.describe()}};
    if (plan.is_gauntlet) rules.add("gauntlet", "on");
    if (plan.solve_empties > 0) rules.add("solve-empties", fmt::to_string(plan.solve_empties));
    if (plan.meter == Meter::cpu) rules.add("cpu-clock", "on");
    return rules;
}

/// Only GGF has a game on a line, which is how a game that a kill has torn is told from a whole one.
const GameFormat& format_to_write(const MatchPlan& plan, MatchConsole& console) {
    const std::filesystem::path& path = *plan.out;
    if (plan.resume && holds_ggf_match(path)) {
        if (names_another_format(path))
            console.warn(fmt::format("{} holds GGF despite its name, and goes on as GGF", path.string()));
        return format_named("ggf");
    }
    const GameFormat& named = match_format_for(path);
    if (plan.resume && named.name != "ggf")
        throw Error("{}: only GGF can be resumed; name a .ggf file, and convert it afterwards",
                    path.string());
    return named;
}

}  // namespace

MatchRecord::MatchRecord(const MatchPlan& plan, const Schedule& schedule, MatchConsole& console)
    : plan_(plan), schedule_(schedule), console_(console) {
    // Shards must agree on a seed without being told one.
    label_ = {.match = {.seed = plan.shard.count > 1 ? plan.seed.value_or(0) : seed_or_entropy(plan.seed)},
              .games_each = plan.sprt ? 0 : plan.games_each,
              .pairings = schedule.pairings().size()};
    if (!plan.out) return;
    Fingerprint whole = label_.fingerprint = fingerprint_of_rules(plan);
    for (const PlayerSpec& player : plan.players) {
        const IdentifiedPlayer identified = identify(player);
        identities_.push_back(identified.identity);
        fingerprints_.emplace_back().include(identified.fingerprint,
                                             fmt::format("player-{}.", identities_.size()));
        whole.include(fingerprints_.back());
    }
    label_.match.job = hash_of(whole.text());
    const std::filesystem::path& path = *plan.out;
    format_ = &format_to_write(plan, console);
    file_ = File::open_output(path);
    if (path == "-" || !is_regular_file(path)) return;
    if (!file_->try_lock()) throw Error("{}: another process is writing to it", path.string());
    if (file_size(path) == 0) return;
    if (plan.resume) {
        reopen_match_file(*file_, std::bind_front(&MatchRecord::note_earlier_game, this),
                          std::bind_front(&MatchRecord::check_match, this));
        return;
    }
    if (!plan.may_replace_out) {
        throw Error("{} is not empty; name another file, {}or add --force to replace it", path.string(),
                    format_->name == "ggf" ? "add --resume if it holds this match, " : "");
    }
    is_to_be_emptied_ = true;
}

GameLabel MatchRecord::label_of(std::uint64_t number) const {
    GameLabel label = label_;
    label.number = number;
    for (std::size_t seat = 0; seat < 2; ++seat) {
        const std::size_t index = schedule_.players_of_game(number)[seat];
        const PlayerSpec& player = plan_.players[index];
        label.players[seat] = identities_[index];
        label.fingerprint.include(fingerprints_[index]);
        if (!player.own_name.empty()) label.programs[seat] = player.name;
    }
    return label;
}

void MatchRecord::note_earlier_game(const StoredGame& stored) {
    const GameLabel& label = stored.label;
    const GameLabel expected = label_of(label.number);
    if (label.fingerprint.fields().empty()) {
        check_match(label.match);
    } else if (const std::string changes = label.fingerprint.differences_from(expected.fingerprint);
               !changes.empty()) {
        refuse_other_match(changes);
    }
    if (!plan_.shard.owns(label.number / 2)) throw Error("this game belongs to another shard");
    if (!earlier_games_.emplace(label.number, stored.result).second) throw Error("this game is there twice");
    for (std::size_t seat = 0; seat < 2; ++seat) {
        if (label.players[seat].id.empty()) {
            games_without_fingerprints_.insert(label.number);
        } else if (label.players[seat] != expected.players[seat]) {
            refuse_other_match(fmt::format("{} has changed", excerpt(stored.names[seat])));
        }
        earlier_names_.try_emplace(schedule_.players_of_game(label.number)[seat],
                                   StoredName{stored.names[seat], !label.programs[seat].empty()});
    }
}

void MatchRecord::check_match(const MatchId& stored) {
    MatchId& ours = label_.match;
    if (!std::exchange(has_read_match_, true)) {
        if (!plan_.seed) ours.seed = stored.seed;
        // New games carry the file's own id, so that a merge sees one match.
        if (stored.job != ours.job && is_older_job(stored.job, plan_, identities_, console_))
            ours.job = stored.job;
    }
    if (stored.seed != ours.seed)
        refuse_other_match(fmt::format("seed is {}, not {}", stored.seed, ours.seed));
    if (stored.job == ours.job) return;
    refuse_other_match(stored.job.size() == ours.job.size()
                           ? "it differs in a player who has no whole game in the file"
                           : "a file of an earlier release does not say which. If it was begun without "
                             "--openings, try --openings none");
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
    GameLabel label = label_of(number);
    label.cpu_time = played.cpu_time;
    label.penalty = played.penalty;
    played.game.info.place = format_label(label);
    if (std::exchange(is_to_be_emptied_, false)) file_->truncate(0);
    file_->append(format_->write(played.game));
}

}  // namespace outflank
