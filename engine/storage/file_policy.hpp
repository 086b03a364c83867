#pragma once

#include <filesystem>

#include "engine/base/error.hpp"

namespace outflank {

/// The files that a caller may touch. By default there are none.
struct FilePolicy {
    /// Whether the caller may name files: weights, books, formulas, games and settings.
    bool may_name_files = false;

    /// Where the settings are saved when no file is named. Empty means nowhere.
    std::filesystem::path settings_file{};

    /// The user's own book, unless the `book` setting names another. Empty means that there is none.
    std::filesystem::path own_book{};

    /// The policy for the user who started the process.
    [[nodiscard]] static FilePolicy of_user();

    void check_may_name_files() const {
        if (!may_name_files) throw Error("a file may not be named here");
    }
};

}  // namespace outflank
