#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "engine/game/game.hpp"
#include "engine/session/settings.hpp"

namespace outflank {

/// Where the user's own book is, unless the `book` setting names a file.
[[nodiscard]] std::filesystem::path default_book_file();

/// How a player uses the embedded book with `own` over it: null if its book is off.
[[nodiscard]] std::shared_ptr<const BookUse> book_use(const PlayerSettings& settings, Colour colour,
                                                      const BookFile& own);

/// The user's own book, with the edits that have not been saved yet.
class UserBook {
public:
    UserBook(std::filesystem::path file, BookFile contents);

    [[nodiscard]] const Book& book() const { return book_; }

    void edit(const BookEntry& change);

    /// Adds the game and saves.
    void learn(const Game& game, const StrategyOptions& options);

    /// Merges the edits with whatever is in the book's file by now. Any other file just gets a copy.
    void save(const std::optional<std::filesystem::path>& file);

private:
    void save_changes(const std::vector<BookEntry>& changes);

    std::filesystem::path file_;
    Book book_;
    std::vector<BookEntry> unsaved_;
};

/// The user's books that have been needed so far.
class UserBooks {
public:
    /// The book must be on.
    [[nodiscard]] UserBook& of(const BookSettings& settings);

    [[nodiscard]] std::shared_ptr<const BookUse> use(const Settings& settings, Colour colour);

private:
    std::map<std::string, UserBook> by_file_;
};

}  // namespace outflank
