#include "tools/cli/setting_flags.hpp"

#include "engine/base/parallel.hpp"
#include "engine/database/database.hpp"
#include "engine/platform/files.hpp"
#include "engine/player/practice.hpp"
#include "engine/strategy/registry.hpp"
#include "protocol/settings/settings_file.hpp"
#include "protocol/transport/console.hpp"

namespace outflank {
namespace {

std::string flag_name(std::optional<Colour> colour, const Setting& setting) {
    return colour ? fmt::format("{}.{}", to_string(*colour), setting.name) : std::string(setting.name);
}

void apply_flags(Settings& settings, const CommandLine& line, std::optional<Colour> colour, Use use) {
    for (const Setting& setting : setting_table()) {
        const std::optional<std::string> value = line.text(flag_name(colour, setting));
        try {
            if (value)
                apply_setting(settings, colour, setting.name, *value,
                              audience_of(setting, colour, use, settings));
        } catch (const Error& error) {
            // An unusable file is bad input (status 1). Any other bad value is bad usage (status 2).
            if (setting.names_file(*value)) throw;
            throw UsageError("--{}{}", colour ? fmt::format("{}.", to_string(*colour)) : "", error.what());
        }
    }
}

/// Reads the file that `--config` names, or else the default one, which alone may be absent.
Settings settings_from_file(const CommandLine& line, Use use) {
    if (line.has("no-config")) return {};
    const std::filesystem::path file = user_files(line).settings_file;
    std::error_code unreachable;
    return line.has("config") || exists(file, unreachable) ? load_settings(file, use) : Settings{};
}

}  // namespace

FilePolicy user_files(const CommandLine& line) {
    FilePolicy files = FilePolicy::of_user();
    if (line.has("config")) files.settings_file = line.required("config");
    return files;
}

std::vector<Option> with_setting_flags(std::vector<Option> own, Use use) {
    for (const Setting& setting : setting_table()) {
        const bool is_used = overlap(setting.uses, use);
        own.push_back({.name = std::string(setting.name),
                       .value = std::string(setting.values),
                       .help = std::string(is_used ? setting.help : ""),
                       .is_unused = !is_used,
                       .choices = setting.choices});
    }
    return own;
}

std::vector<Option> with_all_setting_flags(std::vector<Option> own, Use use) {
    const bool has_colours = overlap(use, playing_uses | Use::hint | Use::solve | Use::analyze);
    own.push_back(
        {"config", "FILE",
         has_colours
             ? "The settings file. Flags override it, and a flag such as --black.depth sets one colour."
             : "The settings file. Flags override it."});
    own.push_back({"no-config", "", "Read no settings file."});
    for (const Colour colour : both_colours) {
        for (const Setting& setting : setting_table()) {
            const bool is_used = has_colours && overlap(setting.uses, use);
            own.push_back(
                {.name = flag_name(colour, setting), .value = "VALUE", .help = "", .is_unused = !is_used});
        }
    }
    return with_setting_flags(std::move(own), use);
}

Settings user_settings(const CommandLine& line, Use use) {
    Settings settings = settings_from_file(line, use);
    if (!overlap(use, playing_uses)) {
        settings.players = advisers(settings);
        settings.opponent_only = {};
    }
    settings = with_flags_applied(std::move(settings), line, use);
    for (const Colour colour : both_colours) {
        const Player& player = settings.players[colour];
        // These commands need scores in discs, which the other strategies do not have.
        if (overlap(use, Use::solve | Use::analyze) && !is_learned(player.strategy))
            throw UsageError("--strategy: this command needs master or pointy, not {}",
                             excerpt(player.strategy.name));
        check_imitated(player, settings.process.database);
    }
    for (const std::string& note : repertoire_notes(settings.players)) print_diagnostic("outflank: " + note);
    check_not_an_input("-", files_in_use(settings, user_files(line)));
    return settings;
}

Settings with_flags_applied(Settings settings, const CommandLine& line, Use use) {
    settings.process.database.look_up = look_up_games;
    apply_flags(settings, line, std::nullopt, use);
    for (const Colour colour : both_colours) apply_flags(settings, line, colour, use);
    return settings;
}

Settings with_every_core(Settings settings) {
    if (!settings.process.has_chosen_threads) settings.process.threads = core_count();
    return settings;
}

std::vector<std::filesystem::path> files_read(const CommandLine& line, const Settings& settings,
                                              const std::filesystem::path& input) {
    std::vector<std::filesystem::path> files = files_in_use(settings, user_files(line));
    files.push_back(input);
    return files;
}

Workspace user_workspace(const CommandLine& line, Use use) {
    return Workspace(user_settings(line, use), user_files(line), use);
}

}  // namespace outflank
