#pragma once

#include <filesystem>

#include "engine/base/error.hpp"
#include "engine/database/game_query.hpp"

namespace outflank {

/// The files that a session may touch. By default there are none.
struct FilePolicy {
    /// Whether the caller may name files: weights, books, formulas, games and settings.
    bool may_name_files = false;

    /// Where the settings are saved when no file is named. Empty means nowhere.
    std::filesystem::path settings_file{};

    /// The user's own book, unless the `book` setting names another. Empty means that there is none.
    std::filesystem::path own_book{};

    /// How to read a database of games. The program gives it, so that the libraries need no SQLite.
    Continuations (*look_up_games)(const std::filesystem::path& database, Board board,
                                   const GameFilter& filter, Seconds patience) = nullptr;

    /// The policy for a session that acts for the user who started the process.
    [[nodiscard]] static FilePolicy of_user();

    void check_may_name_files() const {
        if (!may_name_files) throw Error("a file may not be named here");
    }
};

}  // namespace outflank
