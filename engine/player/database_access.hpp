#pragma once

#include <filesystem>
#include <string>

#include "engine/database/game_query.hpp"

namespace outflank {

/// A database of games, for code that must not link SQLite.
struct DatabaseAccess {
    std::string file{};  ///< Empty stands for the database in the user's data folder.

    /// Whatever links SQLite supplies this function. It is null in WebAssembly and the C++ library.
    Continuations (*look_up)(const std::filesystem::path& database, Board board, const GameFilter& filter,
                             Seconds patience) = nullptr;

    [[nodiscard]] std::filesystem::path path() const;

    /// The moves that were played from `board`. `patience` is how long to wait if the database is locked.
    [[nodiscard]] Continuations continuations(Board board, const GameFilter& filter = {},
                                              Seconds patience = usual_patience) const;
};

}  // namespace outflank
