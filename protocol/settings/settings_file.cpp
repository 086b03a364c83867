#include "protocol/settings/settings_file.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/records/line_reader.hpp"
#include "protocol/settings/ini.hpp"

namespace outflank {
namespace {

constexpr int settings_version = 1;
constexpr std::string_view play_prefix = "play.";

/// The `[play]` section, or the rest of the file.
enum class Part : std::uint8_t { engine, play };

Part last_part_for(Use use) {
    return overlap(use, Use::play | Use::drill) ? Part::play : Part::engine;
}

void apply_assignment(Settings& settings, std::string_view key, std::string_view value, Use use) {
    std::optional<Colour> colour;
    if (const std::size_t dot = key.find('.'); dot != std::string_view::npos) {
        colour = to_colour(key.substr(0, dot));
        if (!colour) throw Error("unknown section {}", excerpt(key.substr(0, dot)));
        key.remove_prefix(dot + 1);
    }
    const Setting& setting = find_setting(key);
    if (setting.strength == Strength::style && setting.names_file(value) && !overlap(use, playing_uses))
        return;
    apply_setting(settings, colour, key, value, Audience::opponent);
}

/// The lines of the `[play]` section, or all the others. A `play.NAME` above every section moves into it.
std::string part_for(Part wanted, std::string_view text) {
    std::string part;
    std::string moved;
    for (const IniLine& line : parse_ini(text)) {
        if (line.section.empty() && line.key.starts_with(play_prefix)) {
            moved += line.text.substr(play_prefix.size()) + '\n';
        } else if (line.section.starts_with(play_prefix) == (wanted == Part::play)) {
            part += line.text + '\n';
        }
    }
    if (wanted == Part::play && !moved.empty()) part.insert(0, "[play]\n" + moved);
    return std::string(trim(part));
}

/// The `NAME = VALUE` lines that turn `from` into `to`: those for both colours, and those for one.
struct Changes {
    std::vector<std::string> common;
    ByColour<std::vector<std::string>> own;

    Changes(const Settings& from, const Settings& to) {
        // One setting can change others, as `level` does. So each is compared with the effect of the lines so
        // far.
        Settings so_far = from;
        bool has_own_level = false;
        for (const Setting& setting : setting_table()) {
            const bool follows_own_level = has_own_level && setting.is_for_player();
            const bool same =
                !follows_own_level && setting.show(to, Colour::black) == setting.show(to, Colour::white);
            for (const Colour colour : both_colours) {
                const std::string value = setting.show(to, colour);
                if (value == setting.show(so_far, colour)) continue;
                if (value.find_first_of("#\n") != std::string::npos) {
                    throw Error("{}: a settings file cannot hold a value with '#' or a line break",
                                setting.name);
                }
                (same ? common : own[colour]).push_back(fmt::format("{} = {}", setting.name, value));
                for (const Colour each : both_colours) {
                    if (same || each == colour) setting.copy(to, each, so_far, each);
                }
                has_own_level = has_own_level || (!same && setting.strength == Strength::level);
            }
        }
    }
};

std::string engine_part(const Settings& settings) {
    const Changes changes({}, settings);
    std::string text = fmt::format("version = {}", settings_version);
    for (const std::string& line : changes.common) text += '\n' + line;
    for (const Colour colour : both_colours) {
        if (!changes.own[colour].empty())
            text += fmt::format("\n\n[{}]\n{}", to_string(colour), join(changes.own[colour], "\n"));
    }
    return text;
}

std::string play_part(const Settings& below, const Settings& settings) {
    const Changes changes(below, settings);
    std::string text = "[play]";
    for (const std::string& line : changes.common) text += '\n' + line;
    for (const Colour colour : both_colours) {
        for (const std::string& line : changes.own[colour])
            text += fmt::format("\n{}.{}", to_string(colour), line);
    }
    return text;
}

}  // namespace

Settings parse_settings(std::string_view text, Use use) {
    const std::vector<Assignment> assignments = read_ini(text, settings_version);
    Settings settings;
    for (const Part part : {Part::engine, Part::play}) {
        for (const Assignment& each : assignments) {
            const bool is_for_play = each.key.starts_with(play_prefix);
            if (part > last_part_for(use) || is_for_play != (part == Part::play)) continue;
            at_place(fmt::format("line {}", each.line), [&] {
                apply_assignment(settings, each.key.substr(is_for_play ? play_prefix.size() : 0), each.value,
                                 use);
            });
        }
    }
    return settings;
}

Settings load_settings(const std::filesystem::path& path, Use use) {
    const std::string text = read_text(path);
    return at_place(path.string(), [&] { return parse_settings(text, use); });
}

bool holds_settings(std::string_view text) {
    try {
        // No name of a setting has a space or a bracket, as a line of a game would.
        const auto is_name = [](const Assignment& each) {
            return each.key.find_first_not_of("abcdefghijklmnopqrstuvwxyz-.") == std::string::npos;
        };
        return !trim(text).empty() && std::ranges::all_of(read_ini(text, settings_version), is_name);
    } catch (const Error&) {
        return false;
    }
}

std::string format_settings(const Settings& settings, Use use, std::string_view old_text) {
    std::string engine = part_for(Part::engine, old_text);
    std::string play = part_for(Part::play, old_text);
    if (last_part_for(use) == Part::engine) engine = with_comments_of(engine, engine_part(settings));
    if (engine.empty()) engine = engine_part({});
    if (last_part_for(use) == Part::play)
        play = with_comments_of(play, play_part(parse_settings(engine), settings));
    return play.empty() ? engine + '\n' : fmt::format("{}\n\n{}\n", engine, play);
}

}  // namespace outflank
