#include "tools/cli/setting_flags.hpp"

#include "engine/base/parallel.hpp"
#include "engine/database/database.hpp"
#include "engine/search/search_pool.hpp"
#include "engine/session/advice.hpp"
#include "engine/session/practice.hpp"
#include "engine/session/settings_file.hpp"
#include "engine/strategy/registry.hpp"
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
            // A file that cannot be used is bad input, where any other value is bad usage.
            if (setting.names_file(*value)) throw;
            throw UsageError("--{}{}", colour ? fmt::format("{}.", to_string(*colour)) : "", error.what());
        }
    }
}

void print_repertoire_notes(const Settings& settings) {
    for (const std::string& note : repertoire_notes(settings)) print_diagnostic("outflank: " + note);
}

Scope scope_of(Use use) {
    return overlap(use, Use::play | Use::drill) ? Scope::play : Scope::engine;
}

/// `solve` and `analyze` need scores in discs, which the other strategies do not have.
void check_strategy_can_analyse(const Settings& settings) {
    for (const StrategyOptions* own : {&settings.black.strategy, &settings.white.strategy}) {
        if (*own != analyst_for(*own))
            throw UsageError("--strategy: this command needs master or pointy, not {}", excerpt(own->name));
    }
}

}  // namespace

FilePolicy user_files(const CommandLine& line) {
    FilePolicy files = FilePolicy::of_user();
    if (line.has("config")) files.settings_file = line.required("config");
    files.look_up_games = look_up_games;
    return files;
}

std::vector<Option> with_setting_flags(std::vector<Option> own, Use use) {
    for (const Setting& setting : setting_table()) {
        const bool is_used = overlap(setting.uses, use);
        own.push_back({.name = std::string(setting.name),
                       .value = std::string(setting.values),
                       .help = std::string(is_used ? setting.help : ""),
                       .is_unused = !is_used});
    }
    return own;
}

std::vector<Option> with_all_setting_flags(std::vector<Option> own, Use use) {
    const bool has_colours = overlap(use, playing_uses | Use::hint | Use::solve | Use::analyze);
    own.push_back(
        {"config", "FILE",
         has_colours
             ? "The settings file. Flags override it, and a flag such as --black.hash sets one colour."
             : "The settings file. Flags override it."});
    own.push_back({"no-config", "", "Read no settings file."});
    for (const Colour colour : both_colours) {
        for (const Setting& setting : setting_table()) {
            // A command that reads the database for itself has only one.
            const bool is_used = has_colours && overlap(setting.uses, use) &&
                                 (setting.name != "database" || overlap(use, playing_uses));
            own.push_back(
                {.name = flag_name(colour, setting), .value = "VALUE", .help = "", .is_unused = !is_used});
        }
    }
    return with_setting_flags(std::move(own), use);
}

Settings user_settings(const CommandLine& line, Use use) {
    Settings settings = settings_from_file(line, scope_of(use));
    if (!overlap(use, playing_uses)) settings = {as_adviser(settings.black), as_adviser(settings.white)};
    settings = with_flags_applied(std::move(settings), line, use);
    if (overlap(use, Use::solve | Use::analyze)) check_strategy_can_analyse(settings);
    const FilePolicy files = user_files(line);
    check_imitated(settings, files);
    print_repertoire_notes(settings);
    check_not_an_input("-", files_in_use(settings, files));
    return settings;
}

Settings settings_from_file(const CommandLine& line, Scope scope) {
    if (line.has("no-config")) return {};
    const std::filesystem::path file = user_files(line).settings_file;
    std::error_code unreachable;
    return line.has("config") || exists(file, unreachable) ? load_settings(file, scope) : Settings{};
}

Settings with_flags_applied(Settings settings, const CommandLine& line, Use use) {
    apply_flags(settings, line, std::nullopt, use);
    for (const Colour colour : both_colours) apply_flags(settings, line, colour, use);
    return settings;
}

Settings with_every_core(Settings settings) {
    for (const Colour colour : both_colours) {
        if (!settings[colour].has_chosen_threads) settings[colour].strategy.threads = core_count();
    }
    return settings;
}

std::vector<std::filesystem::path> files_read(const CommandLine& line, const Settings& settings,
                                              const std::filesystem::path& input) {
    std::vector<std::filesystem::path> files = files_in_use(settings, user_files(line));
    files.push_back(input);
    return files;
}

Session user_session(const CommandLine& line, Use use) {
    return {user_settings(line, use), std::make_shared<SearchPool>(), user_files(line), scope_of(use)};
}

}  // namespace outflank
