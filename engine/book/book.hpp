#pragma once

#include <optional>
#include <vector>

#include "engine/book/book_file.hpp"
#include "engine/search/request.hpp"

namespace outflank {

enum class BookRandomness : std::uint8_t {
    low,    ///< Any of the best moves.
    medium  ///< Also those that are a grade worse.
};

/// How many discs worse than the best a move may be, and still be played.
[[nodiscard]] double tolerance_of(BookRandomness randomness);

/// The moves of `board` that lead to a live or removed position of either layer. `find_own` looks up a
/// canonical board in the own layer. An imported position has no links into `base`, whose values would
/// otherwise replace the imported ones.
template <class FindOwn>
[[nodiscard]] std::vector<Link> links_of(Board board, const BookFile& base, FindOwn find_own) {
    const bool is_imported = find_own(canonical(board)).value_or(BookEntry{}).is_imported();
    std::vector<Link> links;
    for (const Square move : Squares(board.moves())) {
        const BookKey key(board.after(move));
        const std::optional<BookEntry> own = find_own(key.board);
        if (is_imported && (!own || own->is_blank())) continue;
        const std::optional<BookEntry> target = laid_over(base.find(key.board), own);
        if (target && (target->is_live() || target->mark == Mark::removed)) {
            links.push_back({move, *target, key.is_after_pass});
        }
    }
    return links;
}

/// An opening book: the user's own file, laid over the embedded one.
struct Book {
    BookFile base{};
    BookFile own{};

    [[nodiscard]] std::optional<BookEntry> find(Board canonical_board) const;
    [[nodiscard]] std::vector<Link> links(Board board) const;
};

/// A book's moves and scores for one position.
class BookPage {
public:
    /// `draw` is what a proven draw is worth to the mover.
    BookPage(const Book& book, Board board, Score draw = {});

    /// The linked moves with their lines, best first. An imported position's spare move is among them.
    [[nodiscard]] const std::vector<RatedMove>& moves() const { return moves_; }

    /// `moves()`, followed by the spare move if it is not among them. Its score keeps the kind of its search.
    [[nodiscard]] std::vector<RatedMove> moves_and_spare() const;

    /// True if the book knows that no other move is better than its first `count`.
    [[nodiscard]] bool has_best(std::size_t count) const;

    /// True if a search of `depth` is deeper than the book's, and should take precedence. Always false where
    /// a mark or contempt has changed a score.
    [[nodiscard]] bool is_shallower_than(int depth) const { return !is_user_adjusted_ && depth_ < depth; }

    /// How many of the first `moves()` are good enough to play. None is if they are all clearly bad, or if a
    /// better move leads out of the book.
    [[nodiscard]] std::size_t playable_count(BookRandomness randomness) const;

    /// The moves that the user has not removed, or all of them if that would leave none.
    [[nodiscard]] Bitboard allowed_moves() const { return allowed_; }

private:
    std::vector<RatedMove> moves_;
    std::optional<RatedMove> spare_;
    std::optional<double> spare_score_;  ///< No move that leads out of the book is better than this.
    int depth_ = 0;  ///< The shallowest search behind the values; 0 if the position was never searched.
    bool is_user_adjusted_ = false;
    Bitboard allowed_;
};

/// How a search is to use a book.
struct BookUse {
    Book book;
    BookRandomness randomness = BookRandomness::low;
    Score draw{};
};

}  // namespace outflank
