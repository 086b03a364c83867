#include "tools/match/player_spec.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"
#include "engine/base/values.hpp"
#include "engine/player/levels.hpp"
#include "engine/strategy/registry.hpp"

namespace outflank {
namespace {

/// Splits at the commas that are not in double quotes. The quotes stay.
std::vector<std::string> split_fields(std::string_view text) {
    std::vector<std::string> fields(1);
    bool in_quotes = false;
    for (const char c : text) {
        if (c == '"') in_quotes = !in_quotes;
        if (c == ',' && !in_quotes) {
            fields.emplace_back();
        } else {
            fields.back() += c;
        }
    }
    if (in_quotes) throw Error("a double quote is not closed");
    return fields;
}

std::string unquoted(std::string_view value) {
    std::string text(value);
    std::erase(text, '"');
    return text;
}

std::vector<std::string> command_words(std::string_view value, const std::filesystem::path& folder) {
    std::vector<std::string> words = split_words(value);
    // Quotes round the whole value may hold a command and its arguments, or one path with a space in it.
    std::error_code unreachable;
    if (words.size() == 1 && !exists(folder / words.front(), unreachable))
        words = split_words(unquoted(value));
    if (words.empty()) throw Error("command: give a program");
    return words;
}

/// A field without `=` is short for `strategy=`, or for `command=` if it is the path of a program.
std::string with_key(const std::string& field) {
    if (field.find('=') != std::string::npos) return field;
    const std::string text = unquoted(trim(field));
    const std::string kind = lower_case(text.substr(0, text.find(':')));
    if (std::ranges::count(strategy_names(), kind) > 0) return "strategy=" + field;
    const bool has_folder = std::filesystem::path(text).has_parent_path();
    std::error_code unreachable;
    // The quotes keep a space in the path. A name without a folder would be looked for on the PATH.
    if (std::filesystem::is_regular_file(text, unreachable))
        return fmt::format("command=\"{}{}\"", has_folder ? "" : "./", text);
    return (has_folder ? "command=" : "strategy=") + field;
}

/// A setting holds a file by its full path: `/a/b`, or `evolved:/a/b`.
std::string without_folder(const std::string& value) {
    const std::size_t root = value.find('/');
    if (root == std::string::npos || (root > 0 && value[root - 1] != ':')) return value;
    return value.substr(0, root) + value.substr(value.rfind('/') + 1);
}

/// A name must come back unchanged from the GGF file, for `--resume` and `--merge`.
bool fits_in_name(char c) {
    return c != '[' && c != ']' && static_cast<unsigned char>(c) >= ' ';
}

EngineProtocol parse_engine_protocol(std::string_view name) {
    constexpr auto names = std::to_array<std::string_view>({"gtp", "nboard", "cassio", "xboard"});
    const auto* const found = std::ranges::find(names, lower_case(name));
    if (found == names.end()) throw Error("{} is not one of {}", excerpt(name), fmt::join(names, ", "));
    return static_cast<EngineProtocol>(found - names.begin());
}

Settings settings_of(const PlayerSpec& player) {
    return {.process = player.resources, .players = {.black = player.settings}};
}

void apply_match_setting(PlayerSpec& player, const Setting& setting, std::string_view value) {
    if (!overlap(setting.uses, Use::match)) throw Error("a match does not use {}", setting.name);
    Settings settings = settings_of(player);
    apply_setting(settings, Colour::black, setting.name, value);
    player.settings = std::move(settings.players.black);
    player.resources = std::move(settings.process);
}

std::string default_name(const PlayerSpec& player) {
    std::string name = without_folder(player.settings.strategy.name);
    if (const auto level = level_of(player.settings); level && name == "master")
        name = fmt::format("level-{}", *level);
    if (player.program) name = std::filesystem::path(player.program->words.front()).filename().string();
    std::ranges::replace_if(name, std::not_fn(fits_in_name), '_');
    return name;
}

std::string checked_name(std::string name) {
    if (!std::ranges::all_of(name, fits_in_name)) throw Error("name: it cannot hold brackets or line breaks");
    return name;
}

}  // namespace

std::string PlayerSpec::describe() const {
    std::string text = name;
    const Settings own = settings_of(*this);
    // Stored descriptions of a level are from before this limit was a setting, so it is never listed.
    const Settings usual{
        .players = {.black = {.limits = {.wipe_out_plies = settings.limits.wipe_out_plies}}}};
    for (const Setting& setting : setting_table()) {
        // Defaults are left out, so that a new setting does not change an old description. A
        // file's folder is left out, because it may differ between the machines of one match.
        const std::string value = setting.show(own);
        if (value != setting.show(usual)) text += fmt::format(",{}={}", setting.name, without_folder(value));
    }
    if (time_control)
        text += fmt::format(",clock={}+{}", time_control->main.count(), time_control->increment.count());
    if (program)
        text += fmt::format(",command={},{},{}", join(program->words, " "), static_cast<int>(protocol),
                            join(init_lines, ","));
    if (takes_fractions) text += fmt::format(",fractions={}", *takes_fractions);
    return text;
}

PlayerSpec parse_player(std::string_view text, const PlayerSpec& defaults) {
    PlayerSpec player = defaults;
    std::optional<std::string> command;
    std::filesystem::path folder;
    std::string outside_only;  // The last key that only an outside engine takes.
    std::string own_only;
    for (const std::string& given : split_fields(text)) {
        const std::string field = with_key(given);
        const std::size_t equals = field.find('=');
        const std::string key = lower_case(trim(field.substr(0, equals)));
        const std::string raw(trim(field.substr(equals + 1)));
        const std::string value = unquoted(raw);
        if (key == "dir" || key == "protocol" || key == "init" || key == "fractions") outside_only = key;
        if (key == "name") {
            player.name = checked_name(value);
            player.is_named_by_user = !value.empty();
        } else if (key == "clock") {
            player.time_control = at_place("clock", [&] { return parse_clock(value); });
        } else if (key == "command") {
            command = raw;
        } else if (key == "dir") {
            folder = value;
        } else if (key == "protocol") {
            player.protocol = at_place("protocol", [&] { return parse_engine_protocol(value); });
        } else if (key == "fractions") {
            player.takes_fractions = at_place("fractions", [&] { return parse_switch(value); });
        } else if (key == "init") {
            player.init_lines.push_back(value);
        } else {
            const Setting& setting = find_setting(key);
            apply_match_setting(player, setting, value);
            if (!overlap(setting.uses, Use::outside_engine)) own_only = key;
        }
    }
    if (!command && !outside_only.empty()) throw Error("{} needs a command", outside_only);
    if (command && !own_only.empty())
        throw Error("{} cannot be sent to an outside engine; use its own flags, or init=LINE", own_only);
    if (command) player.program = {.words = command_words(*command, folder), .folder = folder};
    if (player.name.empty()) player.name = default_name(player);
    return player;
}

TimeControl parse_clock(std::string_view text) {
    constexpr double longest = 1e7;
    const std::vector<std::string_view> fields = split(text, '+');
    if (fields.size() > 2) throw Error("{} is not of the form SECONDS[+INCREMENT]", excerpt(text));
    return {.main = Seconds(parse_real(fields[0], 0.001, longest)),
            .increment = Seconds(fields.size() == 2 ? parse_real(fields[1], 0, longest) : 0)};
}

std::string as_of_earlier_release(std::string_view name) {
    return fmt::format("{} (earlier release)", name);
}

void make_names_distinct(std::vector<PlayerSpec>& players) {
    std::set<std::string> taken;
    for (PlayerSpec& player : players) {
        const std::string wanted = player.name;
        for (int copy = 2; !taken.insert(player.name).second; ++copy)
            player.name = fmt::format("{}-{}", wanted, copy);
    }
}

std::string as_player_name(std::string_view text) {
    constexpr std::size_t longest = 40;
    const std::string line = one_line(text);
    std::string name;
    for (std::string_view rest = trim(line); !rest.empty() && name.size() < longest;) {
        const std::size_t size = first_character(rest).size;
        if (rest.front() != ' ' || !name.ends_with(' ')) name += rest.substr(0, size);
        rest.remove_prefix(size);
    }
    std::ranges::replace_if(name, std::not_fn(fits_in_name), '_');
    return std::string(trim(name));
}

void drop_ambiguous_own_names(std::vector<PlayerSpec>& players) {
    std::map<std::string, int> uses;
    for (const PlayerSpec& player : players) {
        ++uses[player.name];
        ++uses[player.own_name];
    }
    for (PlayerSpec& player : players) {
        if (uses[player.own_name] > 1) player.own_name.clear();
    }
}

}  // namespace outflank
