#include "protocol/session/settings_file.hpp"

#include <sstream>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "engine/base/error.hpp"
#include "engine/formats/line_reader.hpp"
#include "engine/platform/files.hpp"

namespace outflank {
namespace {

constexpr int settings_version = 1;

struct Assignment {
    std::size_t line;
    std::string key;  ///< With its section: `black.depth`.
    std::string value;
};

/// Each line is parsed by itself, under its section's heading, because Boost does not number its errors.
std::vector<Assignment> read_assignments(std::string_view text) {
    namespace po = boost::program_options;
    std::vector<Assignment> assignments;
    std::string heading;
    std::size_t number = 0;
    for (const std::string_view raw : split(text, '\n')) {
        ++number;
        const std::string line(trim(raw));
        if (line.starts_with(';')) continue;
        std::istringstream lines(fmt::format("{}\n{}", heading, line));
        try {
            for (const po::option& option :
                 po::parse_config_file(lines, po::options_description(), true).options) {
                assignments.push_back({number, lower_case(option.string_key), option.value.at(0)});
            }
        } catch (const po::error&) {
            throw Error("line {}: {} is not NAME = VALUE or [SECTION]", number, excerpt(line));
        }
        if (line.starts_with('[')) heading = line;
    }
    return assignments;
}

void apply_assignment(Settings& settings, std::string_view key, std::string_view value) {
    if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"'))
        value = value.substr(1, value.size() - 2);
    if (key == "version") {
        if (to_integer(value) != settings_version)
            throw Error("this release reads version {}, not {}", settings_version, excerpt(value));
        return;
    }
    const std::size_t dot = key.find('.');
    if (dot == std::string_view::npos) return apply_setting(settings, std::nullopt, key, value);
    const std::string_view section = key.substr(0, dot);
    // That section is for a game in the terminal, and must not reach a GUI.
    if (section == "play") return;
    if (!to_colour(section)) throw Error("unknown section {}", excerpt(section));
    apply_setting(settings, to_colour(section), key.substr(dot + 1), value);
}

}  // namespace

std::filesystem::path default_settings_file() {
    return config_folder() / "config.ini";
}

Settings parse_settings(std::string_view text) {
    Settings settings;
    for (const Assignment& each : read_assignments(without_bom(text))) {
        at_place(fmt::format("line {}", each.line),
                 [&] { apply_assignment(settings, each.key, each.value); });
    }
    return settings;
}

Settings load_settings(const std::filesystem::path& path) {
    const std::string text = read_file(path);
    return at_place(path.string(), [&] { return parse_settings(text); });
}

std::string format_settings(const Settings& settings) {
    std::string common = fmt::format("version = {}\n", settings_version);
    ByColour<std::string> sections;
    for (const Setting& setting : setting_table()) {
        const bool same = setting.show(settings.black) == setting.show(settings.white);
        for (const Colour colour : both_colours) {
            const std::string value = setting.show(settings[colour]);
            if (value == setting.show({}) || (same && colour == Colour::white)) continue;
            if (value.find_first_of("#\n") != std::string::npos) {
                throw Error("{}: a settings file cannot hold a value with '#' or a line break", setting.name);
            }
            (same ? common : sections[colour]) += fmt::format("{} = {}\n", setting.name, value);
        }
    }
    for (const Colour colour : both_colours) {
        if (!sections[colour].empty())
            common += fmt::format("\n[{}]\n{}", to_string(colour), sections[colour]);
    }
    return common;
}

}  // namespace outflank
