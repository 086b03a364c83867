#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "protocol/workspace/workspace.hpp"

namespace outflank {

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

    /// The session has left the game in hand, and nothing is kept until `begin`.
    void end();

    /// The session has begun another game. It is not kept until it goes on, so the last one can still be
    /// resumed.
    void begin(const Game& game);

    /// Saves the session's game if it has changed. Only the first failure to do so is an Error.
    void keep(const Game& game, const Settings& settings);

    /// Gives the session the game before the one in hand, with the human's colour. The game's level is
    /// restored too, unless the session has one.
    void resume(Workspace& workspace);

private:
    std::filesystem::path file_;
    std::optional<Game> earlier_;       ///< What `resume` takes up.
    std::optional<Game> current_;       ///< The game in hand, as it was last saved.
    std::string problem_;               ///< Why the file could not be read.
    std::optional<std::string> moves_;  ///< The game in hand when it was last looked at, once it has begun.
    bool is_from_this_run_ = false;
    bool has_failed_ = false;
};

}  // namespace outflank
