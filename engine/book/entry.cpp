#include "engine/book/entry.hpp"

#include <cstdlib>

#include "engine/base/error.hpp"

namespace outflank {
namespace {

/// Returns what `move` on `board` is called on `image`, which is one of that board's mirror images.
Square mirrored_move(Square move, Board board, Board image) {
    return (*std::ranges::find(symmetries, image, [&](Symmetry each) { return each(board); }))(move);
}

}  // namespace

static_assert(sizeof(BookEntry) == 32);

void check_early_enough(Board board) {
    if (board.empty_count() < fewest_book_empties)
        throw Error("a book holds only the first 36 moves of a game");
}

void BookEntry::set_bounds(ValueBounds bounds) {
    low = static_cast<std::int16_t>(bounds.low.value);
    high = static_cast<std::int16_t>(bounds.high.value);
}

std::optional<ValueBounds> BookEntry::spare_bounds() const {
    if (spare_move == Move::none) return std::nullopt;
    return is_proven != 0 && spare_score == 0 ? ValueBounds::proven_draw()
                                              : ValueBounds::exactly(Score{spare_score});
}

std::optional<ValueBounds> BookEntry::marked_bounds() const {
    if (mark == Mark::none && origin == Origin::person) return ValueBounds::exactly(given_score());
    if (mark == Mark::none || mark == Mark::removed) return std::nullopt;
    return ValueBounds::exactly(
        to_score(discs_per_grade * (static_cast<int>(Mark::even) - static_cast<int>(mark))));
}

bool BookEntry::is_valid() const {
    const bool is_move = spare_move < Move::pass && contains(board.empties(), spare_move);
    return (board.player & board.opponent) == 0 && (is_move || spare_move == Move::none) &&
           -infinite_score.value <= low && low <= high && high <= infinite_score.value &&
           std::abs(spare_score) <= to_score(best_result).value && mark <= Mark::removed &&
           origin <= Origin::revised && std::abs(given_discs) <= best_result.value;
}

void BookEntry::absorb(const BookEntry& later) {
    set_bounds(later.bounds());
    games += std::min(later.games, UINT32_MAX - games);
    if (later.mark != Mark::none) mark = later.mark;
    const bool is_outdone = later.depth >= depth;
    if (later.origin != Origin::own && (is_outdone || origin == Origin::own)) {
        origin = is_outdone ? later.origin : Origin::revised;
        given_discs = later.given_discs;
    } else if (is_outdone && origin == Origin::imported) {
        origin = Origin::revised;
    }
    if (is_outdone) {
        spare_score = later.spare_score;
        spare_move = later.spare_move;
        depth = later.depth;
        is_proven = later.is_proven;
    }
}

std::optional<BookEntry> laid_over(std::optional<BookEntry> base, const std::optional<BookEntry>& own) {
    if (!base || (own && own->is_imported())) return own;
    if (own) base->absorb(*own);
    return base;
}

BookEntry keyed(BookEntry entry) {
    const BookKey key(entry.board);
    if (key.is_after_pass) entry.given_discs = static_cast<std::int8_t>(-entry.given_discs);
    if (entry.spare_move != Move::none)
        entry.spare_move = mirrored_move(entry.spare_move, entry.board, key.board);
    entry.board = key.board;
    return entry;
}

bool is_linked(Move move, const std::vector<Link>& links) {
    return std::ranges::find(links, move, &Link::move) != links.end();
}

std::optional<Square> unlinked_spare(const BookEntry& entry, Board board, const std::vector<Link>& links) {
    if (entry.spare_move == Move::none) return std::nullopt;
    const Square move = mirrored_move(entry.spare_move, entry.board, board);
    return contains(unlinked_moves(board, links), move) ? std::optional(move) : std::nullopt;
}

Bitboard unlinked_moves(Board board, const std::vector<Link>& links) {
    Bitboard moves = board.moves();
    for (const Link& link : links) moves &= ~bit(link.move);
    return moves;
}

}  // namespace outflank
