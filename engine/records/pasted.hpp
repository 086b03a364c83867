#pragma once

#include "engine/records/format.hpp"

/// Transcripts and boards as people save and paste them: a game a line, or wrapped, drawn, and with prose
/// round them.
namespace outflank {

[[nodiscard]] GameSource open_pasted(LineReader& reader, const std::filesystem::path& path);

/// Whether a file that starts with `sample` is best read as a position a line: no game in it runs over
/// several, and it is not one game amid prose.
[[nodiscard]] bool has_position_a_line(std::string_view sample);

}  // namespace outflank
