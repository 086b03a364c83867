#include "engine/book/draft.hpp"

#include <algorithm>
#include <tuple>

#include "engine/platform/files.hpp"

namespace outflank {
namespace {

/// Whether the book that an entry came from has a move that is worth the value which it gave.
bool is_given_value_explained(const BookEntry& entry, const std::vector<Link>& links) {
    bool has_spare = entry.spare_move != Move::none;
    for (const Link& link : links) {
        if (link.target.origin == Origin::own) continue;
        const Score given = link.keeps_turn ? link.target.given_score() : -link.target.given_score();
        if (given >= entry.given_score()) return true;
        if (link.move == entry.spare_move) has_spare = false;
    }
    return has_spare && Score{entry.spare_score} >= entry.given_score();
}

/// The best of the entry's moves. An entry with no move to go by counts as even.
///
/// An imported entry keeps the value that it was given, even if its book was never backed up, until the
/// user's marks or searches change one of its moves. So a move that is as it was imported counts for no more
/// than that value, and a value that no move explains counts as one more move.
ValueBounds backed_up(const BookEntry& entry, const std::vector<Link>& links) {
    if (const auto marked = entry.marked_bounds()) return *marked;
    std::optional<ValueBounds> best;
    const auto consider = [&](ValueBounds bounds, bool is_as_imported) {
        if (entry.is_imported() && is_as_imported && bounds.score() > entry.given_score())
            bounds = ValueBounds::exactly(entry.given_score());
        best =
            best ? ValueBounds{std::max(best->low, bounds.low), std::max(best->high, bounds.high)} : bounds;
    };
    for (const Link& link : links) {
        const BookEntry& target = link.target;
        if (target.is_live())
            consider(link.bounds(),
                     target.origin != Origin::own && target.bounds().score() == target.given_score());
    }
    if (entry.is_imported() && !is_given_value_explained(entry, links))
        consider(ValueBounds::exactly(entry.given_score()), true);
    const std::optional<ValueBounds> spare = entry.spare_bounds();
    if (spare && (!best || !is_linked(entry.spare_move, links))) consider(*spare, true);
    return best.value_or(ValueBounds{});
}

}  // namespace

BookDraft::BookDraft(const Book& book) : base_(book.base) {
    own_.reserve(book.own.size());
    for (std::size_t i = 0; i < book.own.size(); ++i) add(book.own[i]);
}

std::optional<BookEntry> BookDraft::find_own(Board canonical_board) const {
    const auto own = own_.find(canonical_board);
    return own == own_.end() ? std::nullopt : std::optional(own->second);
}

std::optional<BookEntry> BookDraft::find(Board canonical_board) const {
    return laid_over(base_.find(canonical_board), find_own(canonical_board));
}

std::vector<Link> BookDraft::links(Board board) const {
    return links_of(board, base_, [this](Board key) { return find_own(key); });
}

std::vector<Board> BookDraft::positions() const {
    std::vector<Board> boards;
    boards.reserve(own_.size() + base_.size());
    for (const auto& [board, entry] : own_) boards.push_back(board);
    for (std::size_t i = 0; i < base_.size(); ++i) {
        if (!own_.contains(base_[i].board)) boards.push_back(base_[i].board);
    }
    std::ranges::sort(boards, {}, [](Board board) { return std::tuple(board.empty_count(), board); });
    return boards;
}

std::size_t BookDraft::searched_count() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(own_, [](const auto& item) { return item.second.depth > 0; }));
}

void BookDraft::add(const BookEntry& entry) {
    const auto [place, is_new] = own_.try_emplace(entry.board, entry);
    if (!is_new) place->second.absorb(entry);
}

void BookDraft::add(const std::vector<BookEntry>& entries) {
    if (entries.size() > own_.size()) own_.reserve(entries.size());
    for (const BookEntry& entry : entries) add(entry);
}

void BookDraft::back_up() {
    erase_if(own_, [](const auto& item) { return item.second.is_blank(); });
    for (const Board board : positions()) {
        const BookEntry entry = find(board).value();
        const ValueBounds bounds = backed_up(entry, links(board));
        if (bounds != entry.bounds())
            own_.try_emplace(board, BookEntry{board}).first->second.set_bounds(bounds);
    }
}

Book BookDraft::finished() const {
    std::vector<BookEntry> entries;
    entries.reserve(own_.size());
    for (const auto& [board, entry] : own_) entries.push_back(entry);
    return {.base = base_, .own = BookFile(std::move(entries))};
}

Book amended(const Book& book, const std::vector<BookEntry>& changes) {
    BookDraft draft(book);
    draft.add(changes);
    draft.back_up();
    return draft.finished();
}

Book amend_file(const std::filesystem::path& path, const BookFile& base,
                const std::vector<BookEntry>& changes) {
    const ReplacementLock lock(path);
    Book book = amended({.base = base, .own = BookFile::load_if_there(path)}, changes);
    book.own.save(path);
    return book;
}

std::vector<BookEntry> entries_of(const BookFile& file) {
    std::vector<BookEntry> entries;
    for (std::size_t i = 0; i < file.size(); ++i) {
        if (!file[i].is_blank()) entries.push_back(file[i]);
    }
    return entries;
}

}  // namespace outflank
