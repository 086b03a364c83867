#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/database/database.hpp"
#include "tools/cli/command_line.hpp"

/// The steps of `db` that have files of their own, and what they share.
namespace outflank::cli {

int import_games(const Arguments& arguments);
int show_imports(const Arguments& arguments);
int take_out_games(const Arguments& arguments);
int write_games(const Arguments& arguments);
int show_players(const Arguments& arguments);
int show_tree(const Arguments& arguments);

[[nodiscard]] std::vector<Option> with_database_flag(std::vector<Option> own);

/// The usual filters, with `--position`, `--game` and `--import`.
[[nodiscard]] std::vector<Option> with_selection_flags(std::vector<Option> own);
[[nodiscard]] GameFilter selection_of(const CommandLine& line);
[[nodiscard]] std::optional<Board> board_to_reach(const CommandLine& line);

/// Refuses the settings of a search, in a command line that asks for none. `reason` ends the message.
void refuse_search_settings(const CommandLine& line, std::string_view reason);

/// As `open_database`, with a note if it has no games.
[[nodiscard]] GameDatabase open_to_browse(const std::filesystem::path& path);

/// A line for each game.
[[nodiscard]] std::string format_game_list(std::span<const GameSummary> games);

/// The score, such as `54%`, or `-` if no game has a result.
[[nodiscard]] std::string format_percent(const GameTally& tally);

/// `1 game`, or `2 games`.
[[nodiscard]] std::string count_of_games(std::int64_t games);

}  // namespace outflank::cli
