#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "engine/book/book.hpp"

namespace outflank {

struct BoardHash {
    std::size_t operator()(Board board) const { return static_cast<std::size_t>(board.hash() >> 32); }
};

/// Most look-ups in a book find nothing, and a flat table says so without touching its entries.
template <class Value>
using BoardMap = boost::unordered_flat_map<Board, Value, BoardHash>;

/// A book whose own layer is being changed.
class BookDraft {
public:
    explicit BookDraft(const Book& book);

    /// Both layers' knowledge of a position.
    [[nodiscard]] std::optional<BookEntry> find(Board canonical_board) const;
    [[nodiscard]] std::vector<Link> links(Board board) const;

    [[nodiscard]] std::optional<BookEntry> find_own(Board canonical_board) const;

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
    BookFile base_;
    BoardMap<BookEntry> own_;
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
