#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/board/symmetry.hpp"

/// What a book knows of one position. A move is *linked* if it leads to another position of the book.
namespace outflank {

/// A book grows only by positions of a game's first 36 moves. Imported positions may be from any stage.
constexpr int fewest_book_empties = 24;

constexpr std::size_t most_book_positions = 100'000'000;

[[nodiscard]] inline bool fits_in_book(Board board) {
    return board.empty_count() >= fewest_book_empties && !board.is_over();
}

/// Throws an Error if the board comes after move 36.
void check_early_enough(Board board);

/// Bounds on a book value. They differ when the value depends on what a proven draw is worth; clamp the
/// contempt to them to get the score.
struct ValueBounds {
    Score low;
    Score high;

    static constexpr ValueBounds exactly(Score score) { return {score, score}; }
    static constexpr ValueBounds proven_draw() { return {-infinite_score, infinite_score}; }

    [[nodiscard]] constexpr Score score(Score draw = {}) const { return std::clamp(draw, low, high); }
    constexpr ValueBounds operator-() const { return {-high, -low}; }
    constexpr bool operator==(const ValueBounds&) const = default;
};

/// The user's grade of a position, for the side to move. It takes precedence over any search.
enum class Mark : std::uint8_t { none, good, better, even, worse, bad, removed };

constexpr Discs discs_per_grade{2};

/// Who searched a position. With any origin but `own`, another engine's book has given it a value.
enum class Origin : std::uint8_t {
    own,
    imported,
    person,  ///< Imported, with a value that a person chose. That value counts as a mark.
    revised  ///< Imported, and later searched again by Outflank.
};

/// One position of a book. This is also the layout in a file.
struct BookEntry {
    Board board;  ///< In the form that `BookKey` gives.

    // The ValueBounds, which are backed up from the positions that follow.
    std::int16_t low = 0;
    std::int16_t high = 0;

    // The spare move, or leaf: the best move that was not linked when the position was last searched.
    std::int16_t spare_score = 0;
    Move spare_move = Move::none;
    std::uint8_t depth = 0;  ///< The depth of that search, or 0 if the position was never searched.

    std::uint32_t games = 0;  ///< How many learned games reached this position.
    Mark mark = Mark::none;
    std::uint8_t is_proven = 0;
    Origin origin = Origin::own;
    std::int8_t given_discs = 0;  ///< The value that the other engine's book gave.

    bool operator==(const BookEntry&) const = default;

    [[nodiscard]] ValueBounds bounds() const { return {Score{low}, Score{high}}; }
    void set_bounds(ValueBounds bounds);

    [[nodiscard]] std::optional<ValueBounds> spare_bounds() const;
    [[nodiscard]] std::optional<ValueBounds> marked_bounds() const;

    [[nodiscard]] bool is_imported() const { return origin == Origin::imported || origin == Origin::person; }
    [[nodiscard]] Score given_score() const { return to_score(Discs{given_discs}); }

    /// True if it has no search, games or mark. Such an entry only corrects a value of the base layer.
    [[nodiscard]] bool is_blank() const { return depth == 0 && games == 0 && mark == Mark::none; }

    /// True if the book may play into this position.
    [[nodiscard]] bool is_live() const { return mark != Mark::removed && (depth > 0 || mark != Mark::none); }

    /// True if every field is in range. Entries are checked once, when a book is read.
    [[nodiscard]] bool is_valid() const;

    /// Merges a later entry for the same position into this one. The games add up. The later value and mark
    /// take precedence, and so does the later search unless it is shallower.
    void absorb(const BookEntry& later);
};

/// Merges a position's entries from the two layers. An imported entry hides the base's, whatever their
/// depths.
[[nodiscard]] std::optional<BookEntry> laid_over(std::optional<BookEntry> base,
                                                 const std::optional<BookEntry>& own);

/// The canonical board under which a book stores a position. A position with a forced pass is stored as the
/// one after the pass. A finished game is stored from whichever side gives the lesser board.
struct BookKey {
    explicit BookKey(Board any)
        : is_after_pass(any.moves() == 0 && (any.must_pass() || canonical(any.swapped()) < canonical(any))),
          board(canonical(is_after_pass ? any.swapped() : any)) {}

    bool is_after_pass;
    Board board;
};

/// Converts an entry's board to its BookKey, and transforms the spare move and the given value to match.
/// Any spare move must be legal.
[[nodiscard]] BookEntry keyed(BookEntry entry);

/// A linked move.
struct Link {
    Square move;
    BookEntry target;
    bool keeps_turn;  ///< The opponent must pass, so the target has the same side to move.

    /// The target's value, as the player of the move sees it.
    [[nodiscard]] ValueBounds bounds() const { return keeps_turn ? target.bounds() : -target.bounds(); }
};

[[nodiscard]] bool is_linked(Move move, const std::vector<Link>& links);

/// The entry's spare move on `board`, which is a mirror image of the entry's board. Empty if that move is
/// linked.
[[nodiscard]] std::optional<Square> unlinked_spare(const BookEntry& entry, Board board,
                                                   const std::vector<Link>& links);

/// The moves that are not among `links`.
[[nodiscard]] Bitboard unlinked_moves(Board board, const std::vector<Link>& links);

}  // namespace outflank
