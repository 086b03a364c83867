#include "engine/book/book.hpp"

#include <algorithm>

namespace outflank {
namespace {

/// Scores this close, in discs, are the same as far as a search can tell.
constexpr double same_score = 0.25;

/// Two grades down, a search is a better guide than the book.
constexpr double clearly_bad = -2.0 * discs_per_grade.value;

std::vector<Link> book_links(const Book& book, Board board) {
    return links_of(board, [&](Board key) { return book.find(key); });
}

/// The best linked moves from `board` on, for as long as there are any.
std::vector<Move> book_line(const Book& book, Board board, Score draw) {
    std::vector<Move> line;
    for (;; draw = -draw) {
        Move best = board.must_pass() ? Move::pass : Move::none;
        Score best_score = -infinite_score;
        for (const Link& link : book_links(book, board)) {
            if (!link.target.is_live() || link.worth().given(draw) <= best_score) continue;
            best = link.move;
            best_score = link.worth().given(draw);
        }
        if (best == Move::none) return line;
        line.push_back(best);
        board = board.after(best);
    }
}

}  // namespace

std::optional<BookEntry> Book::find(Board canonical_board) const {
    return laid_over(base.find(canonical_board), own.find(canonical_board));
}

BookPage::BookPage(const Book& book, Board board, Score draw) : allowed_(board.moves()) {
    const std::optional<BookEntry> entry = book.find(canonical(board));
    is_searched_ = entry && entry->depth > 0;
    // The spare move is named for the entry's own orientation of the board.
    const std::optional<Worth> spare = entry ? entry->spare_worth() : std::nullopt;
    if (entry && spare && !is_linked(entry->spare_move, book_links(book, entry->board)))
        spare_score_ = in_discs(spare->given(draw));
    for (const Link& link : book_links(book, board)) {
        if (link.target.mark == Mark::removed) allowed_ &= ~bit(link.move);
        // From a position that was never searched, a link is an accident of transposition unless the user
        // made it: a move that the book lacks may be far better.
        if (!link.target.is_live() || (!is_searched_ && link.target.mark == Mark::none)) continue;
        moves_.push_back({.move = link.move,
                          .score = in_discs(link.worth().given(draw)),
                          .kind = ScoreKind::book,
                          .depth = link.target.depth,
                          .pv = book_line(book, board.after(link.move), -draw),
                          .games = link.target.games});
    }
    if (allowed_ == 0) allowed_ = board.moves();
    std::ranges::stable_sort(moves_, std::greater{}, &RatedMove::score);
}

bool BookPage::has_best(std::size_t count) const {
    return is_searched_ && count <= moves_.size() &&
           (!spare_score_ || moves_[count - 1].score >= *spare_score_);
}

std::optional<RatedMove> BookPage::pick(BookRandomness randomness, Random& random) const {
    if (moves_.empty()) return std::nullopt;
    const bool is_low = randomness == BookRandomness::low;
    if (is_low && moves_.front().score <= clearly_bad) return std::nullopt;
    const double best = std::max(moves_.front().score, spare_score_.value_or(moves_.front().score));
    const double least = best - (is_low ? same_score : discs_per_grade.value);
    const auto good =
        std::ranges::count_if(moves_, [&](const RatedMove& rated) { return rated.score >= least; });
    if (good == 0) return std::nullopt;
    return moves_[static_cast<std::size_t>(random.below(good))];
}

}  // namespace outflank
