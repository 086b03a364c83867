#include "protocol/settings/ini.hpp"

#include <map>
#include <utility>

#include <boost/algorithm/string/replace.hpp>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/values.hpp"
#include "engine/records/line_reader.hpp"

namespace outflank {

std::vector<IniLine> parse_ini(std::string_view text) {
    std::vector<IniLine> lines;
    std::string section;
    for (const std::string_view raw : split(without_bom(text), '\n')) {
        // Text that is pasted from a web page may have no-break spaces.
        const std::string whole(trim(boost::replace_all_copy(std::string(raw), "\u00a0", "  ")));
        const std::size_t comment = whole.starts_with(';') ? 0 : std::min(whole.find('#'), whole.size());
        const std::string code(trim(whole.substr(0, comment)));
        IniLine& line = lines.emplace_back(IniLine{whole, code, whole.substr(comment), section});
        if (code.starts_with('[') && code.ends_with(']')) {
            section = lower_case(code.substr(1, code.size() - 2));
            if (!section.ends_with('.')) section += '.';
            line.section = section;
            line.key = lower_case(code);
        } else if (const std::size_t equals = code.find('='); equals != std::string::npos) {
            line.key = section + lower_case(trim(code.substr(0, equals)));
            line.value = trim(code.substr(equals + 1));
        }
    }
    return lines;
}

std::vector<Assignment> read_ini(std::string_view text, int version) {
    std::vector<Assignment> assignments;
    std::size_t number = 0;
    for (const IniLine& line : parse_ini(text)) {
        ++number;
        if (!line.code.empty() && line.key.empty())
            throw Error("line {}: {} is not NAME = VALUE or [SECTION]", number, excerpt(line.code));
        if (!line.value) continue;
        std::string value = *line.value;
        if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"'))
            value = value.substr(1, value.size() - 2);
        if (line.key != "version") {
            assignments.push_back({number, line.key, value});
        } else if (to_integer(value) != version) {
            throw Error("line {}: this release reads version {}, not {}", number, version, excerpt(value));
        }
    }
    return assignments;
}

std::string with_comments_of(std::string_view old_text, std::string_view text) {
    struct Comments {
        std::string above;
        std::string beside;
    };
    const std::vector<IniLine> lines = parse_ini(text);
    std::map<std::string, Comments> by_key;
    for (const IniLine& line : lines) {
        if (!line.key.empty()) by_key.try_emplace(line.key);
    }

    std::string unplaced;
    for (const IniLine& old : parse_ini(old_text)) {
        if (old.code.empty()) {
            if (!old.comment.empty() || !unplaced.empty()) unplaced += old.comment + '\n';
        } else if (const auto kept = by_key.find(old.key); kept != by_key.end()) {
            kept->second.above += std::exchange(unplaced, "");
            if (!old.comment.empty()) kept->second.beside += ' ' + old.comment;
        } else if (!old.comment.empty()) {
            // Keep the removed line as a comment, since its own comment makes no sense without it.
            unplaced += fmt::format("# {} {}\n", old.code, old.comment);
        }
    }
    std::string result;
    for (const IniLine& line : lines) {
        const Comments& comments = by_key[line.key];
        result += line.code.empty() ? "\n" : comments.above + line.code + comments.beside + '\n';
    }
    return std::string(trim(result + unplaced));
}

}  // namespace outflank
