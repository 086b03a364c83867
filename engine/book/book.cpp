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

/// Whether the user has marked a position on the line of a book move.
bool passes_a_mark(const Book& book, Board board, const RatedMove& rated) {
    const auto is_marked_after = [&](Move move) {
        board = board.after(move);
        const std::optional<BookEntry> entry = book.find(BookKey(board).board);
        return entry && entry->mark != Mark::none;
    };
    return is_marked_after(rated.move) || std::ranges::any_of(rated.pv, is_marked_after);
}

}  // namespace

double tolerance_of(BookRandomness randomness) {
    return randomness == BookRandomness::low ? same_score : discs_per_grade.value;
}

std::optional<BookEntry> Book::find(Board canonical_board) const {
    return laid_over(base.find(canonical_board), own.find(canonical_board));
}

BookPage::BookPage(const Book& book, Board board, Score draw) : allowed_(board.moves()) {
    const std::optional<BookEntry> entry = book.find(canonical(board));
    depth_ = entry ? entry->depth : 0;
    is_searched_ = depth_ > 0;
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
        depth_ = std::min(depth_, link.target.depth + 1);
        const bool feels_contempt = link.worth().given(draw) != link.worth().given({});
        has_users_word_ = has_users_word_ || feels_contempt || passes_a_mark(book, board, moves_.back());
    }
    if (allowed_ == 0) allowed_ = board.moves();
    std::ranges::stable_sort(moves_, std::greater{}, &RatedMove::score);
}

bool BookPage::has_best(std::size_t count) const {
    return is_searched_ && count <= moves_.size() &&
           (!spare_score_ || moves_[count - 1].score >= *spare_score_);
}

std::size_t BookPage::playable_count(BookRandomness randomness) const {
    if (moves_.empty()) return 0;
    if (randomness == BookRandomness::low && moves_.front().score <= clearly_bad) return 0;
    const double best = std::max(moves_.front().score, spare_score_.value_or(moves_.front().score));
    const double least = best - tolerance_of(randomness);
    return static_cast<std::size_t>(
        std::ranges::count_if(moves_, [&](const RatedMove& rated) { return rated.score >= least; }));
}

std::optional<RatedMove> BookPage::pick(BookRandomness randomness, Random& random) const {
    const std::size_t playable = playable_count(randomness);
    return playable == 0 ? std::nullopt : std::optional(moves_[random.below(playable)]);
}

}  // namespace outflank
