#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/board/symmetry.hpp"

/// What a book knows of one position. A move is *linked* if it leads to another position of the book.
namespace outflank {

/// A book grows by the positions of a game's first 36 moves. Imported ones may be from any stage.
constexpr int fewest_book_empties = 24;

constexpr std::size_t most_book_positions = 100'000'000;

[[nodiscard]] inline bool fits_in_book(Board board) {
    return board.empty_count() >= fewest_book_empties && !board.is_over();
}

/// Refuses a board from later in the game.
void check_early_enough(Board board);

/// A book value, for any opinion of a proven draw: that opinion, kept between `low` and `high`.
struct Worth {
    Score low;
    Score high;

    static constexpr Worth of(Score score) { return {score, score}; }
    static constexpr Worth proven_draw() { return {-infinite_score, infinite_score}; }

    [[nodiscard]] constexpr Score given(Score draw) const { return std::clamp(draw, low, high); }
    constexpr Worth operator-() const { return {-high, -low}; }
    constexpr bool operator==(const Worth&) const = default;
};

/// The user's word on a position, for its mover. It overrides what searches found.
enum class Mark : std::uint8_t { none, good, better, even, worse, bad, removed };

constexpr Discs discs_per_grade{2};

/// Where an entry's search comes from. With any origin but `own`, another engine's book has given it a value.
enum class Origin : std::uint8_t {
    own,
    imported,
    person,  ///< It is imported, and a person chose the value, which then counts as a mark.
    revised  ///< It was imported, but the search is our own.
};

/// This is also the layout in a file.
struct BookEntry {
    Board board;  ///< It is as `BookKey` gives it.

    // These bound the value, which is backed up from the positions that follow.
    std::int16_t low = 0;
    std::int16_t high = 0;

    // The spare move is the best that was not linked when the position was last searched, if there was one.
    std::int16_t spare_score = 0;
    Move spare_move = Move::none;
    std::uint8_t depth = 0;  ///< That search went this deep; 0 means that there was none.

    std::uint32_t games = 0;  ///< How many learned games came this way.
    Mark mark = Mark::none;
    std::uint8_t is_proven = 0;
    Origin origin = Origin::own;
    std::int8_t given_discs = 0;  ///< The value that the other engine's book gave.

    bool operator==(const BookEntry&) const = default;

    [[nodiscard]] Worth worth() const { return {Score{low}, Score{high}}; }
    void set_worth(Worth worth);

    [[nodiscard]] std::optional<Worth> spare_worth() const;
    [[nodiscard]] std::optional<Worth> marked_worth() const;

    [[nodiscard]] bool is_imported() const { return origin == Origin::imported || origin == Origin::person; }
    [[nodiscard]] Score given_score() const { return to_score(Discs{given_discs}); }

    /// Whether it has nothing of its own to say. Such an entry only corrects the value in a book below.
    [[nodiscard]] bool is_blank() const { return depth == 0 && games == 0 && mark == Mark::none; }

    /// Whether moves may lead here.
    [[nodiscard]] bool is_live() const { return mark != Mark::removed && (depth > 0 || mark != Mark::none); }

    /// Whether a file could hold this, so that nothing else need doubt it.
    [[nodiscard]] bool is_sound() const;

    /// Takes in a later entry for the same position: its games, its value, any mark, and its search unless
    /// that was shallower.
    void absorb(const BookEntry& later);
};

/// What two layers say together. An imported entry hides the one below, however deep that is.
[[nodiscard]] std::optional<BookEntry> laid_over(std::optional<BookEntry> base,
                                                 const std::optional<BookEntry>& own);

/// Where a book keeps a board. A position with a forced pass is kept as the one after the pass, and a
/// finished game from whichever side gives the lesser board.
struct BookKey {
    explicit BookKey(Board any)
        : is_after_pass(any.moves() == 0 && (any.must_pass() || canonical(any.swapped()) < canonical(any))),
          board(canonical(is_after_pass ? any.swapped() : any)) {}

    bool is_after_pass;
    Board board;
};

/// Returns an entry for any board as the book keeps it, with its spare move and given value turned to match.
/// Any spare move must be legal.
[[nodiscard]] BookEntry keyed(BookEntry entry);

/// A linked move.
struct Link {
    Square move;
    BookEntry target;
    bool keeps_turn;  ///< The target is kept with the same side to move.

    /// The target's value, as the player of the move sees it.
    [[nodiscard]] Worth worth() const { return keeps_turn ? target.worth() : -target.worth(); }
};

[[nodiscard]] bool is_linked(Move move, const std::vector<Link>& links);

/// The entry's spare move as it is played on `board`, one of its mirror images, unless it has been linked.
[[nodiscard]] std::optional<Square> unlinked_spare(const BookEntry& entry, Board board,
                                                   const std::vector<Link>& links);

/// The moves that are not among `links`.
[[nodiscard]] Bitboard unlinked_moves(Board board, const std::vector<Link>& links);

}  // namespace outflank
