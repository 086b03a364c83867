#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>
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

/// A book whose own layer is being changed. Making a draft copies nothing: changes are kept beside the file.
class BookDraft {
public:
    explicit BookDraft(Book book) : stored_(std::move(book)) {}

    /// A position's entries from both layers, merged.
    [[nodiscard]] std::optional<BookEntry> find(Board canonical_board) const;
    [[nodiscard]] std::optional<BookEntry> find_own(Board canonical_board) const;
    [[nodiscard]] std::vector<Link> links(Board board) const;

    /// `boards`, which must be in the book, and the positions of the book that have a move to one of them.
    [[nodiscard]] std::vector<Board> with_parents(const std::vector<Board>& boards) const;

    /// Every position of either layer, sorted by the number of empties and then by board.
    [[nodiscard]] std::vector<Board> positions() const;

    /// How many positions of the own layer have been searched.
    [[nodiscard]] std::size_t searched_count() const;

    /// Merges entries into the own layer. Values are out of date until they are backed up.
    void add(const std::vector<BookEntry>& entries);

    /// Gives each position the value of its best move, by negamax over the whole book.
    void back_up();

    /// Backs up only the entries that were just added, and their ancestors as far as a value changes. If the
    /// values were up to date before those entries were added, the outcome equals that of `back_up`.
    void back_up_ancestors(const std::vector<BookEntry>& added);

    [[nodiscard]] Book finished() const;

private:
    /// Visits the entries of the stored own layer that `changed_` does not replace, sorted by board.
    template <class Visit>
    void for_each_unchanged(Visit visit) const;

    /// Backs up one position from its moves, and returns true if its value changed.
    bool revalue(Board canonical_board);

    Book stored_;
    BoardMap<BookEntry> changed_;  ///< These entries replace those of the stored own layer.
};

/// How much of a book is backed up after a change. `whole_book` also corrects values that were backed up over
/// another base layer, as after an upgrade.
enum class BackUp : std::uint8_t { whole_book, ancestors };

/// `book` with `changes` merged into its own layer, and its values backed up.
[[nodiscard]] Book amended(const Book& book, const std::vector<BookEntry>& changes,
                           BackUp scope = BackUp::whole_book);

/// Amends the book in `path`, which lies over `base`, and returns the outcome. The file is read and replaced
/// under a lock, so nothing is lost that another process saves meanwhile.
Book amend_file(const std::filesystem::path& path, const BookFile& base,
                const std::vector<BookEntry>& changes, BackUp scope = BackUp::whole_book);

/// The entries that are not blank.
[[nodiscard]] std::vector<BookEntry> entries_of(const BookFile& file);

}  // namespace outflank
