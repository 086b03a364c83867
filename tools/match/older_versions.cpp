#include "tools/match/older_versions.hpp"

#include <algorithm>

#include "engine/base/bytes.hpp"
#include "engine/base/text.hpp"
#include "protocol/report/json.hpp"
#include "tools/match/player_files.hpp"

namespace outflank {
namespace {

json::Value label_number(std::string_view digits) {
    return json::Value::parse(digits, nullptr, false);
}

/// Adds one side's part of a field that has a part for each side.
void add_for_side(json::Value& object, const std::string& colour, std::string_view name,
                  std::string_view part) {
    if (name == "cpu") object[colour + "-cpu"] = label_number(part);
    if (name == "programs") object[colour + "-program"] = part;
    if (name == "players") object[colour + "-id"] = split(part, '+').front();
    if (name == "players" && part.ends_with('+')) object[colour + "-depends-on-release"] = true;
}

}  // namespace

json::Value upgraded_label(std::string_view text) {
    json::Value object = json::Value::object();
    for (const std::string_view field : split(text, ';')) {
        const std::string name(split(trim(field), ' ').front());
        const std::string_view value = trim(trim(field).substr(name.size()));
        if (name == "job") object["id"] = value;
        if (name == "seed" || name == "pairings" || name == "games" || name == "game")
            object[name] = label_number(value);
        const std::vector<std::string_view> parts =
            split(value, name == "players" || name == "programs" ? '/' : ' ');
        if (name == "forfeit") {
            object["forfeit"] = parts[0];
            if (parts.size() > 1) object["fault"] = split(parts[1], ':').front();
            break;  // The rest is the reason, as free text.
        }
        add_for_side(object, "black", name, parts[0]);
        if (parts.size() > 1) add_for_side(object, "white", name, parts[1]);
    }
    return object;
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
