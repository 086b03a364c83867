#include "engine/session/ini.hpp"

#include <sstream>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/values.hpp"
#include "engine/records/line_reader.hpp"

namespace outflank {
namespace {

/// Each line is parsed by itself, under its section's heading, because Boost does not number its errors.
std::vector<Assignment> read_assignments(std::string_view text) {
    namespace po = boost::program_options;
    std::vector<Assignment> assignments;
    std::string heading;
    std::size_t number = 0;
    for (const std::string_view raw : split(text, '\n')) {
        ++number;
        // Text that is pasted from a page may have spaces that do not break.
        std::string line(raw);
        for (std::size_t at = 0; (at = line.find("\u00a0", at)) != std::string::npos;)
            line[at] = line[at + 1] = ' ';
        line = std::string(trim(line));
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

}  // namespace

std::vector<Assignment> read_ini(std::string_view text, int version) {
    std::vector<Assignment> assignments;
    for (Assignment& each : read_assignments(without_bom(text))) {
        std::string& value = each.value;
        if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"'))
            value = value.substr(1, value.size() - 2);
        if (each.key != "version") {
            assignments.push_back(std::move(each));
        } else if (to_integer(value) != version) {
            throw Error("line {}: this release reads version {}, not {}", each.line, version, excerpt(value));
        }
    }
    return assignments;
}

}  // namespace outflank
