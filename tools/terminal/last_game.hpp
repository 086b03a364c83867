#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "protocol/workspace/workspace.hpp"

namespace outflank {

/// True if the record says that one side gave up before the end.
[[nodiscard]] bool ends_in_resignation(const Game& game);

/// Keeps the game in the terminal in a file as it is played, so that no way of leaving the program loses it.
class LastGame {
public:
    /// It reads the game that an earlier run has left. With an empty path, nothing is read or kept.
    explicit LastGame(std::filesystem::path file);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }

    /// Whether this run has written the file.
    [[nodiscard]] bool is_from_this_run() const { return is_from_this_run_; }

    /// Offers the game that there is to resume, or says why it cannot be read. It is empty if there is none.
    [[nodiscard]] std::string offer() const;

    /// The current game has been abandoned. Nothing is saved until `begin`.
    void end();

    /// Another game has begun. It is not saved until a move is played, so the last game can still be resumed.
    void begin(const Game& game);

    /// Saves the game if it has changed. Only the first failure to do so is an Error.
    void keep(const Game& game, const Settings& settings);

    /// Restores the previous game and the human's colour, and its level unless a level is already set.
    void resume(Workspace& workspace);

private:
    std::filesystem::path file_;
    std::optional<Game> earlier_;       ///< The game that `resume` restores.
    std::optional<Game> current_;       ///< The current game, as it was last saved.
    std::string problem_;               ///< Why the file could not be read.
    std::optional<std::string> moves_;  ///< The moves and any resignation, at the last `begin` or `keep`.
    bool is_from_this_run_ = false;
    bool has_failed_ = false;
};

}  // namespace outflank
