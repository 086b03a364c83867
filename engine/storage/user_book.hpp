#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "engine/game/game.hpp"
#include "engine/player/player.hpp"
#include "engine/storage/file_policy.hpp"
#include "engine/storage/replacement.hpp"

namespace outflank {

class BatchSearch;

/// The file of the user's own book: the one that the settings name, or else the policy's.
[[nodiscard]] std::filesystem::path book_file(const BookSettings& settings, const FilePolicy& files);

/// The user's own book. Each change is merged into its file at once.
class UserBook {
public:
    /// With an empty path, it cannot be saved, and an edit lasts as long as this object.
    UserBook(std::filesystem::path file, BookFile contents);

    [[nodiscard]] const Book& book() const { return book_; }

    /// Applies a mark or a removal. Only the position's ancestors are backed up, so a large book costs no
    /// more than saving it.
    void edit(const BookEntry& change);

    /// Saves the game at once with shallow values, and again when it has been searched to `depth`. Progress
    /// is reported between the two.
    void learn(const Game& game, BatchSearch& searches, int depth,
               const std::function<void(double done)>& on_progress);

    /// Writes a copy to `file`. Without one, it backs up the whole book and saves it in its own file.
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
    /// Reads the book on first use. It is an Error if the book is off.
    [[nodiscard]] UserBook& of(const BookSettings& settings, const FilePolicy& files);

private:
    std::map<std::string, UserBook> by_file_;
};

}  // namespace outflank
