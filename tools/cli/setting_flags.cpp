#include "tools/cli/setting_flags.hpp"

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
            const bool names_file = value->starts_with("evolved:") || value->starts_with("squares:");
            if (names_file || setting.values.find("FILE") != std::string_view::npos) throw;
            throw UsageError("--{}{}", colour ? fmt::format("{}.", to_string(*colour)) : "", error.what());
        }
    }
}

}  // namespace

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

std::filesystem::path settings_file_of(const CommandLine& line) {
    return line.has("config") ? std::filesystem::path(line.required("config")) : default_settings_file();
}

Settings settings_from_file(const CommandLine& line, Scope scope) {
    std::error_code unreachable;
    const bool wanted =
        !line.has("no-config") && (line.has("config") || exists(default_settings_file(), unreachable));
    return wanted ? load_settings(settings_file_of(line), scope) : Settings{};
}

Settings with_flags_applied(Settings settings, const CommandLine& line) {
    apply_flags(settings, line, std::nullopt);
    for (const Colour colour : both_colours) apply_flags(settings, line, colour);
    return settings;
}

}  // namespace outflank
