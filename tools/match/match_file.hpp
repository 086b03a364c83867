#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "engine/platform/files.hpp"
#include "engine/records/game_file.hpp"
#include "tools/match/game_label.hpp"

/// A match file is GGF with one game per line, and each game has a GameLabel as its place. PGN and SGF hold
/// the same label, so they can be merged too, but not resumed.
namespace outflank {

struct StoredGame {
    GameLabel label;
    BySeat<std::string> names;
    GameResult result;
};

/// Whether its extension promises something other than GGF. GGF is text, so `.txt` does not.
[[nodiscard]] bool names_another_format(const std::filesystem::path& path);

/// Returns the format that a match writes under this name. It is an Error if the name is that of a format
/// which cannot hold a match.
[[nodiscard]] const GameFormat& match_format_for(const std::filesystem::path& path);

/// Whether the file starts with a game of a match in GGF, whatever its name says.
[[nodiscard]] bool holds_ggf_match(const std::filesystem::path& path);

/// Reads a match file in order to resume it. `use` gets each whole game. Then `check_match` gets each match
/// that the file names, including that of a last game which a kill has torn. If neither throws, the torn game
/// is cut off and `file` is ready for more games. After any Error the file is as it was.
void reopen_match_file(File& file, const std::function<void(const StoredGame&)>& use,
                       const std::function<void(const MatchId&)>& check_match);

/// Calls `use` for each whole game of a match file in any of its formats.
void for_each_stored_game(const std::filesystem::path& path,
                          const std::function<void(const StoredGame&)>& use);

}  // namespace outflank
