#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/records/game_file.hpp"
#include "engine/storage/replacement.hpp"

namespace outflank {

/// Compares the games that are to replace a file with those that it holds. The new games count as they will
/// be read back, so whatever their format has no room for is lost. Each check throws as those of
/// replacement.hpp do.
class GameReplacement {
public:
    /// A file that holds something other than games or plain text, such as a book, is refused here.
    GameReplacement(std::filesystem::path file, const GameFormat& format);

    /// `record` is the game as a GameEncoder has written it.
    void add(const Game& game, std::string record);

    /// Each old game must be kept, with all that its record says. `header` is the GameEncoder's.
    void check(std::string_view header = "") const { compare(header, /*only_moves=*/false); }

    /// For a long job, before it starts: checks only that the moves of each old game are kept.
    void check_moves() const { compare("", /*only_moves=*/true); }

    /// For a long job, after each `add`: refuses at once if the old game in the same place has the same moves
    /// and would lose something. The format must have no header.
    void check_last();

private:
    /// Text takes far less memory than a Game. A record of WTHOR has its names in other files.
    struct NewGame {
        std::string record;
        ByColour<std::string> names{};
        std::string event{};
    };

    [[nodiscard]] Game read_back(std::size_t index, std::string_view header) const;
    void compare(std::string_view header, bool only_moves) const;
    void check_notes_are_kept() const;

    std::filesystem::path file_;
    const GameFormat& format_;
    std::vector<NewGame> games_;
    std::optional<GameReader> old_games_;  ///< `check_last` keeps it in step with `games_`.
};

/// Saves one game, as `save_game` does, unless the file would lose something by it.
void replace_with_game(const std::filesystem::path& file, const GameFormat& format, const Game& game,
                       Replace replace);

}  // namespace outflank
