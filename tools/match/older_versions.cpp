#include "tools/match/older_versions.hpp"

#include <algorithm>
#include <map>

#include "engine/base/bytes.hpp"
#include "engine/base/error.hpp"
#include "engine/base/values.hpp"
#include "tools/match/player_files.hpp"

namespace outflank {
namespace {

/// The `NAME VALUE` fields between the semicolons of a label.
class OlderFields {
public:
    explicit OlderFields(std::string_view label) {
        for (const std::string_view part : split(label, ';')) {
            const std::string_view name = split(trim(part), ' ').front();
            values_.try_emplace(name, trim(trim(part).substr(name.size())));
            if (name == "forfeit") break;  // Its reason is free text.
        }
    }

    [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }

    /// Splits a field into at least `needed` parts.
    [[nodiscard]] std::vector<std::string_view> parts(std::string_view name, char separator = ' ',
                                                      std::size_t needed = 1) const {
        if (!has(name) || split(values_.at(name), separator).size() < needed)
            throw Error("the PC tag has no proper '{}'", name);
        return split(values_.at(name), separator);
    }

    [[nodiscard]] std::uint64_t count(std::string_view name, std::int64_t least) const {
        return static_cast<std::uint64_t>(parse_int64(parts(name)[0], least, most_numbered_games));
    }

    [[nodiscard]] MatchId match() const {
        return {.job = std::string(parts("job")[0]), .seed = parse_seed(parts("seed")[0])};
    }

private:
    std::map<std::string_view, std::string_view> values_;
};

}  // namespace

GameLabel parse_older_label(std::string_view text) {
    const OlderFields fields(text);
    const std::vector<std::string_view> cpu = fields.parts("cpu", ' ', 2);
    GameLabel label{.match = fields.match(),
                    .number = fields.count("game", 1) - 1,
                    .games_each = fields.count("games", 0),
                    .pairings = fields.count("pairings", 1),
                    .cpu_time = {Seconds(parse_real(cpu[0], 0, 1e12)), Seconds(parse_real(cpu[1], 0, 1e12))}};
    for (std::size_t seat = 0; seat < 2; ++seat) {
        const std::size_t side = colour_of_seat(seat, label.number) == Colour::black ? 0 : 1;
        if (fields.has("programs")) label.programs[seat] = fields.parts("programs", '/', 2)[side];
        if (!fields.has("players")) continue;
        const std::string_view player = fields.parts("players", '/', 2)[side];
        label.players[seat] = {.id = std::string(split(player, '+').front()),
                               .depends_on_release = player.ends_with('+')};
    }
    if (fields.has("forfeit")) {
        const std::vector<std::string_view> words = fields.parts("forfeit", ' ', 2);
        label.penalty = parse_penalty(words[0], split(words[1], ':').front());
    }
    return label;
}

std::optional<MatchId> match_of_older_label(std::string_view text) {
    return std::ranges::count(text, ';') < 3 ? std::nullopt : std::optional(OlderFields(text).match());
}

bool is_older_job(std::string_view job, const MatchPlan& plan, std::span<const PlayerIdentity> identities,
                  MatchConsole& console) {
    // The checksum covers the rules, and a line for each player. That line has had three forms.
    std::string by_name =
        fmt::format("gauntlet {}, solve {}, {}{}", plan.is_gauntlet, plan.solve_empties,
                    plan.openings.describe(), plan.meter == Meter::cpu ? ", cpu clock" : "");
    std::string by_files = by_name;
    std::string by_identity = by_name;
    for (std::size_t i = 0; i < plan.players.size(); ++i) {
        const PlayerSpec& player = plan.players[i];
        const std::string contents = describe_by_contents(player);
        const bool reads_data =
            !player.program && (!files_of(player).empty() || identities[i].depends_on_release);
        by_name += '\n' + player.describe();
        by_files += '\n' + contents;
        by_identity +=
            '\n' +
            (reads_data ? (player.is_named_by_user ? player.name : "") + ',' + identities[i].id : contents);
    }
    const auto is_job = [&](const std::string& text) { return fmt::format("{:08x}", checksum(text)) == job; };
    if (is_job(by_identity) || is_job(by_files)) return true;
    if (!is_job(by_name)) return false;
    console.warn(
        "this match was begun by a release that knew the players' files only by name; see that they are the "
        "same");
    return true;
}

}  // namespace outflank
