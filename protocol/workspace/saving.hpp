#pragma once

#include <filesystem>
#include <optional>

#include "engine/records/format.hpp"
#include "protocol/workspace/workspace.hpp"

/// A workspace's files. Each function refuses a file that the policy forbids, or that the settings use.
namespace outflank {

struct GameFormat;

/// Reads game `number` of a file, counted from 1.
[[nodiscard]] Game load_game(const Workspace& workspace, const std::filesystem::path& file,
                             std::size_t number, const ReadOptions& options = {});

void save_game(const Workspace& workspace, const std::filesystem::path& file, const GameFormat& format,
               const Game& game, Replace replace);

/// Without a file, it saves to the user's settings file.
void save_settings(const Workspace& workspace, const std::optional<std::filesystem::path>& file,
                   Replace replace);

/// Copies the user's book to `file`. Without one, it creates the book's own file if that is missing.
void save_book(Workspace& workspace, const std::optional<std::filesystem::path>& file, Replace replace);

/// Adds the session's game to the user's book, searched as deeply as the players would search it. The game is
/// in the file by the first report of progress, and stays there if the deeper searches never end.
void learn_current_game(Workspace& workspace, const std::function<void(double done)>& on_progress = {});

}  // namespace outflank
