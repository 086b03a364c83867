#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "engine/game/game.hpp"
#include "engine/session/file_policy.hpp"
#include "engine/session/replacement.hpp"
#include "engine/session/settings.hpp"

namespace outflank {

class BatchSearch;

/// `settings` with the contents of the user's own book, for sessions that share it and only read it.
[[nodiscard]] Settings with_own_book(Settings settings, const std::filesystem::path& own_book);

/// The user's own book. Each change is merged into its file at once.
class UserBook {
public:
    /// With an empty path, it cannot be saved, and an edit lasts as long as this object.
    UserBook(std::filesystem::path file, BookFile contents);

    [[nodiscard]] const Book& book() const { return book_; }

    void edit(const BookEntry& change);

    /// Saves the game at once with shallow values, and again when it has been searched to `depth`. Progress
    /// is reported between the two.
    void learn(const Game& game, BatchSearch& searches, int depth,
               const std::function<void(double done)>& on_progress);

    /// Writes a copy to `file`. The book's own file is only made, if it is not there yet.
    void save(const std::optional<std::filesystem::path>& file, Replace replace);

private:
    void check_can_save() const;
    void save_changes(const std::vector<BookEntry>& changes);

    std::filesystem::path file_;
    Book book_;
};

/// The user's books that have been needed so far.
class UserBooks {
public:
    /// The book must be on.
    [[nodiscard]] UserBook& of(const BookSettings& settings, const FilePolicy& files);

    /// How a player uses the embedded book with its own over it. The result is null if its book is off.
    [[nodiscard]] std::shared_ptr<const BookUse> use(const PlayerSettings& settings, Colour colour,
                                                     const FilePolicy& files);

private:
    std::map<std::string, UserBook> by_file_;
};

}  // namespace outflank
