#include "tools/cli/setting_flags.hpp"

#include "engine/database/database.hpp"
#include "engine/search/search_pool.hpp"
#include "engine/session/settings_file.hpp"

namespace outflank {
namespace {

std::string flag_name(std::optional<Colour> colour, const Setting& setting) {
    return colour ? fmt::format("{}.{}", to_string(*colour), setting.name) : std::string(setting.name);
}

void apply_flags(Settings& settings, const CommandLine& line, std::optional<Colour> colour) {
    for (const Setting& setting : setting_table()) {
        const std::optional<std::string> value = line.text(flag_name(colour, setting));
        try {
            if (value) apply_setting(settings, colour, setting.name, *value);
        } catch (const Error& error) {
            // A file that cannot be used is bad input, where any other value is bad usage.
            if (setting.names_file(*value)) throw;
            throw UsageError("--{}{}", colour ? fmt::format("{}.", to_string(*colour)) : "", error.what());
        }
    }
}

}  // namespace

FilePolicy user_files(const CommandLine& line) {
    FilePolicy files = FilePolicy::of_user();
    if (line.has("config")) files.settings_file = line.required("config");
    files.look_up_games = look_up_games;
    return files;
}

std::vector<Option> with_setting_flags(std::vector<Option> own, Scope scope) {
    for (const Setting& setting : setting_table()) {
        own.push_back({std::string(setting.name), std::string(setting.values),
                       std::string(setting.scope <= scope ? setting.help : "")});
    }
    return own;
}

std::vector<Option> with_all_setting_flags(std::vector<Option> own, Scope scope) {
    own.push_back(
        {"config", "FILE",
         "The settings file. Flags override it, and a flag such as --black.depth sets one colour."});
    own.push_back({"no-config", "", "Read no settings file."});
    for (const Colour colour : both_colours) {
        for (const Setting& setting : setting_table())
            own.push_back({flag_name(colour, setting), "VALUE", ""});
    }
    return with_setting_flags(std::move(own), scope);
}

Settings settings_from_file(const CommandLine& line, Scope scope) {
    if (line.has("no-config")) return {};
    const std::filesystem::path file = user_files(line).settings_file;
    std::error_code unreachable;
    return line.has("config") || exists(file, unreachable) ? load_settings(file, scope) : Settings{};
}

Settings with_flags_applied(Settings settings, const CommandLine& line) {
    apply_flags(settings, line, std::nullopt);
    for (const Colour colour : both_colours) apply_flags(settings, line, colour);
    return settings;
}

std::vector<std::filesystem::path> files_read(const CommandLine& line, const Settings& settings,
                                              const std::filesystem::path& input) {
    std::vector<std::filesystem::path> files = files_in_use(settings, user_files(line));
    files.push_back(input);
    return files;
}

Session user_session(const CommandLine& line, Scope scope) {
    return {with_flags_applied(settings_from_file(line, scope), line), std::make_shared<SearchPool>(),
            user_files(line), scope};
}

}  // namespace outflank
