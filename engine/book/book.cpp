#include "engine/book/book.hpp"

#include <algorithm>
#include <utility>

namespace outflank {
namespace {

/// Scores within this many discs count as equal. With a smaller margin, a deep book would hardly ever have
/// two moves to choose from.
constexpr double same_score = 0.5;

/// If the best book move scores this or less, the engine searches instead.
constexpr double clearly_bad = -2.0 * discs_per_grade.value;

const Link* best_live_link(const std::vector<Link>& links, Score draw) {
    const Link* best = nullptr;
    for (const Link& link : links) {
        if (link.target.is_live() &&
            (best == nullptr || link.bounds().score(draw) > best->bounds().score(draw)))
            best = &link;
    }
    return best;
}

struct BookLine {
    /// The replies that the score assumes. They end with a spare move, or at a fixed value.
    std::vector<Move> moves;

    /// Whether the best linked moves lead to a mark. That counts beyond the end of `moves` too, since the
    /// mark may be why a spare move is best.
    bool passes_a_mark = false;
};

/// The principal variation after `link`, a move on `board`. `draw` is what a proven draw is worth to its
/// player.
BookLine line_after(const Book& book, Board board, Link link, Score draw) {
    BookLine line;
    for (bool agrees = true;;) {
        const BookEntry entry = link.target;
        line.passes_a_mark = line.passes_a_mark || entry.marked_bounds();
        board = board.after(link.move);
        if (board.is_over()) return line;
        if (link.keeps_turn) {
            if (agrees) line.moves.push_back(Move::pass);
            board = board.swapped();
        } else {
            draw = -draw;
        }
        const Score score = entry.bounds().score(draw);
        const std::vector<Link> links = book.links(board);
        const Link* const best = best_live_link(links, draw);
        if (agrees && best != nullptr && best->bounds().score(draw) == score) {
            line.moves.push_back(best->move);
        } else if (std::exchange(agrees, false)) {
            const std::optional<Square> spare = unlinked_spare(entry, board, links);
            if (spare && entry.spare_bounds()->score(draw) == score) line.moves.push_back(*spare);
        }
        if (best == nullptr) return line;
        link = *best;
    }
}

}  // namespace

double tolerance_of(BookRandomness randomness) {
    return randomness == BookRandomness::low ? same_score : discs_per_grade.value;
}

std::optional<BookEntry> Book::find(Board canonical_board) const {
    return laid_over(base.find(canonical_board), own.find(canonical_board));
}

std::vector<Link> Book::links(Board board) const {
    return links_of(board, base, [this](Board key) { return own.find(key); });
}

BookPage::BookPage(const Book& book, Board board, Score draw) : allowed_(board.moves()) {
    const BookEntry entry = book.find(canonical(board)).value_or(BookEntry{});
    const std::vector<Link> links = book.links(board);
    depth_ = entry.depth;
    if (const std::optional<Square> spare = unlinked_spare(entry, board, links)) {
        spare_score_ = in_discs(entry.spare_bounds()->score(draw));
        spare_ = RatedMove{.move = *spare,
                           .score = *spare_score_,
                           .kind = entry.is_proven != 0 ? ScoreKind::exact : ScoreKind::estimate,
                           .depth = entry.depth};
        // Contempt does not apply to an exact score.
        if (entry.is_proven != 0) spare_->score = in_discs(Score{entry.spare_score});
    }
    for (const Link& link : links) {
        if (link.target.mark == Mark::removed) allowed_ &= ~bit(link.move);
        // From a position that was never searched, a link is an accident of transposition unless the user
        // made it: a move that the book lacks may be far better.
        if (!link.target.is_live() || (entry.depth == 0 && !link.target.marked_bounds())) continue;
        BookLine line = line_after(book, board, link, draw);
        moves_.push_back({.move = link.move,
                          .score = in_discs(link.bounds().score(draw)),
                          .kind = ScoreKind::book,
                          .depth = link.target.depth,
                          .pv = std::move(line.moves),
                          .games = link.target.games});
        depth_ = std::min(depth_, link.target.depth + 1);
        const bool feels_contempt = link.bounds().score(draw) != link.bounds().score();
        is_user_adjusted_ = is_user_adjusted_ || feels_contempt || line.passes_a_mark;
    }
    // An imported value may rest on a move that its book does not name.
    if (entry.origin == Origin::imported && entry.mark == Mark::none && unlinked_moves(board, links) != 0) {
        const double value = in_discs(entry.bounds().score(draw));
        const auto is_worth_it = [&](const RatedMove& rated) { return rated.score >= value; };
        if (!spare_ || std::ranges::none_of(moves_, is_worth_it))
            spare_score_ = std::max(value, spare_score_.value_or(value));
    }
    // Edax plays a leaf as it plays a link. A leaf that is above its position's value is out of date.
    if (entry.is_imported() && spare_ && spare_->score <= in_discs(entry.bounds().score(draw)))
        moves_.push_back(*std::exchange(spare_, std::nullopt));
    if (allowed_ == 0) allowed_ = board.moves();
    std::ranges::stable_sort(moves_, std::greater{}, &RatedMove::score);
}

std::vector<RatedMove> BookPage::moves_and_spare() const {
    std::vector<RatedMove> all = moves_;
    if (spare_) all.push_back(*spare_);
    return all;
}

bool BookPage::has_best(std::size_t count) const {
    return depth_ > 0 && count <= moves_.size() &&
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

}  // namespace outflank
