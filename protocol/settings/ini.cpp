#include "protocol/settings/ini.hpp"

#include <map>
#include <utility>

#include <boost/algorithm/string/replace.hpp>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/values.hpp"
#include "engine/records/line_reader.hpp"

namespace outflank {
namespace {

struct IniLine {
    std::string heading;  ///< The last `[SECTION]` up to and including this line.
    std::string code;
    std::string comment;

    /// What tells this setting or heading from the others.
    [[nodiscard]] std::string key() const {
        return lower_case(heading) + lower_case(trim(split(code, '=').front()));
    }
};

std::vector<IniLine> split_ini(std::string_view text) {
    std::vector<IniLine> lines;
    std::string heading;
    for (const std::string_view raw : split(text, '\n')) {
        // Text that is pasted from a page may have spaces that do not break.
        const std::string line(trim(boost::replace_all_copy(std::string(raw), "\u00a0", "  ")));
        const std::size_t comment = line.starts_with(';') ? 0 : std::min(line.find('#'), line.size());
        const std::string code(trim(line.substr(0, comment)));
        if (code.starts_with('[')) heading = code;
        lines.push_back({heading, code, line.substr(comment)});
    }
    return lines;
}

std::vector<Assignment> read_assignments(std::string_view text) {
    std::vector<Assignment> assignments;
    std::string prefix;
    std::size_t number = 0;
    for (const IniLine& line : split_ini(text)) {
        ++number;
        const std::string_view code = line.code;
        if (code.starts_with('[') && code.ends_with(']')) {
            prefix = code.substr(1, code.size() - 2);
            if (!prefix.ends_with('.')) prefix += '.';
        } else if (const std::size_t equals = code.find('='); equals != std::string_view::npos) {
            assignments.push_back({number, lower_case(prefix + std::string(trim(code.substr(0, equals)))),
                                   std::string(trim(code.substr(equals + 1)))});
        } else if (!code.empty()) {
            throw Error("line {}: {} is not NAME = VALUE or [SECTION]", number, excerpt(code));
        }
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

std::string with_comments_of(std::string_view old_text, std::string_view text) {
    struct Comments {
        std::string above;
        std::string beside;
    };
    const std::vector<IniLine> lines = split_ini(text);
    std::map<std::string, Comments> by_key;
    for (const IniLine& line : lines) by_key.try_emplace(line.key());

    std::string unplaced;
    for (const IniLine& old : split_ini(old_text)) {
        if (old.code.empty()) {
            if (!old.comment.empty() || !unplaced.empty()) unplaced += old.comment + '\n';
        } else if (const auto kept = by_key.find(old.key()); kept != by_key.end()) {
            kept->second.above += std::exchange(unplaced, "");
            if (!old.comment.empty()) kept->second.beside += ' ' + old.comment;
        } else if (!old.comment.empty()) {
            // The comment would mean nothing without what it was beside.
            unplaced += fmt::format("# {} {}\n", old.code, old.comment);
        }
    }
    std::string result;
    for (const IniLine& line : lines) {
        const Comments& comments = by_key[line.key()];
        result += line.code.empty() ? "\n" : comments.above + line.code + comments.beside + '\n';
    }
    return std::string(trim(result + unplaced));
}

}  // namespace outflank
