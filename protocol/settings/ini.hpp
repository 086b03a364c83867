#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace outflank {

/// A line of an INI file: `NAME = VALUE`, `[SECTION]` or nothing, and then perhaps a comment. A comment
/// starts at `#`, or at a `;` that begins the line.
struct IniLine {
    std::string text;     ///< The whole line, trimmed.
    std::string code;     ///< The part before the comment.
    std::string comment;  ///< The comment, with its `#` or `;`.
    std::string section;  ///< The section that the line is in or starts, as a prefix such as `black.`.

    /// Identifies a setting, as in `black.depth`, or a heading, as in `[black]`. Empty for any other line.
    std::string key{};
    std::optional<std::string> value{};  ///< Only a setting has one.
};

/// This never fails: a malformed line has code but no key. Sections and keys are in lower case.
[[nodiscard]] std::vector<IniLine> parse_ini(std::string_view text);

struct Assignment {
    std::size_t line;
    std::string key;    ///< With its section, as in `black.depth`.
    std::string value;  ///< Without any quotes around it.
};

/// Returns the settings in an INI file. A malformed line is an Error that names it. The setting `version`
/// must equal `version`, and is not returned.
[[nodiscard]] std::vector<Assignment> read_ini(std::string_view text, int version);

/// Copies the comments of `old_text` into `text`, which has none. Each comment stays above or beside its
/// setting or heading. If that line is gone, the comment moves above the next line that remains.
[[nodiscard]] std::string with_comments_of(std::string_view old_text, std::string_view text);

}  // namespace outflank
