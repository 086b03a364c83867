#pragma once

#include <filesystem>
#include <optional>
#include <unordered_map>
#include <vector>

#include "engine/book/book.hpp"

namespace outflank {

/// A book whose own layer is being changed.
class BookDraft {
public:
    explicit BookDraft(const Book& book);

    /// Both layers' knowledge of a position.
    [[nodiscard]] std::optional<BookEntry> find(Board canonical_board) const;
    [[nodiscard]] std::vector<Link> links(Board board) const;

    /// Every position of either layer, those with the fewest empties first, in an order that never varies.
    [[nodiscard]] std::vector<Board> positions() const;

    /// How many positions of the own layer have been searched.
    [[nodiscard]] std::size_t searched_count() const;

    /// Values are out of date from here until `back_up`.
    void add(const BookEntry& entry);
    void add(const std::vector<BookEntry>& entries);

    /// Gives each position the value of its best move, by negamax over the whole book.
    void back_up();

    [[nodiscard]] Book finished() const;

private:
    struct Hash {
        std::size_t operator()(Board board) const { return board.hash() >> 32; }
    };

    BookFile base_;
    std::unordered_map<Board, BookEntry, Hash> own_;
};

/// `book` with `changes` laid over it, and its values backed up.
[[nodiscard]] Book amended(const Book& book, const std::vector<BookEntry>& changes);

/// Amends the book in `path`, which lies over `base`, and returns the outcome. The file is read and replaced
/// under a lock, so nothing is lost that another process saves meanwhile.
Book amend_file(const std::filesystem::path& path, const BookFile& base,
                const std::vector<BookEntry>& changes);

/// The entries that have something of their own to say.
[[nodiscard]] std::vector<BookEntry> entries_of(const BookFile& file);

}  // namespace outflank
