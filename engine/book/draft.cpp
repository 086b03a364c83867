#include "engine/book/draft.hpp"

#include <algorithm>
#include <set>

#include "engine/book/imported_value.hpp"
#include "engine/book/negamax.hpp"
#include "engine/book/predecessors.hpp"
#include "engine/platform/files.hpp"

namespace outflank {
namespace {

/// Sorts each position after all those that its moves lead to.
struct ChildrenFirst {
    bool operator()(Board a, Board b) const {
        return std::pair(a.empty_count(), a) < std::pair(b.empty_count(), b);
    }
};

}  // namespace

template <class Visit>
void BookDraft::for_each_unchanged(Visit visit) const {
    for (std::size_t i = 0, size = stored_.own.size(); i < size; ++i) {
        if (const BookEntry entry = stored_.own[i]; !changed_.contains(entry.board)) visit(entry);
    }
}

std::optional<BookEntry> BookDraft::find_own(Board canonical_board) const {
    const auto changed = changed_.find(canonical_board);
    return changed == changed_.end() ? stored_.own.find(canonical_board) : changed->second;
}

std::optional<BookEntry> BookDraft::find(Board canonical_board) const {
    return laid_over(stored_.base.find(canonical_board), find_own(canonical_board));
}

std::vector<Link> BookDraft::links(Board board) const {
    return links_of(board, stored_.base, [this](Board key) { return find_own(key); });
}

std::vector<Board> BookDraft::with_parents(const std::vector<Board>& boards) const {
    std::set<Board> found(boards.begin(), boards.end());
    const auto add_parents = [&](Board child) {
        for (const Board before : predecessors(child)) {
            if (const Board parent = canonical(before); find(parent)) found.insert(parent);
        }
    };
    for (const Board board : boards) {
        add_parents(board);
        // An entry also stands for the position before a forced pass.
        if (board.swapped().moves() == 0) add_parents(board.swapped());
    }
    return {found.begin(), found.end()};
}

std::vector<Board> BookDraft::positions() const {
    std::vector<Board> boards;
    for (const auto& [board, entry] : changed_) boards.push_back(board);
    for_each_unchanged([&](const BookEntry& entry) { boards.push_back(entry.board); });
    for (std::size_t i = 0; i < stored_.base.size(); ++i) {
        if (const Board board = stored_.base[i].board; !find_own(board)) boards.push_back(board);
    }
    std::ranges::sort(boards, ChildrenFirst{});
    return boards;
}

std::size_t BookDraft::searched_count() const {
    std::size_t searched = 0;
    for (const auto& [board, entry] : changed_) searched += entry.depth > 0 ? 1 : 0;
    for_each_unchanged([&](const BookEntry& entry) { searched += entry.depth > 0 ? 1 : 0; });
    return searched;
}

void BookDraft::add(const std::vector<BookEntry>& entries) {
    if (entries.size() > changed_.size()) changed_.reserve(entries.size());
    for (const BookEntry& entry : entries) {
        std::optional<BookEntry> own = find_own(entry.board);
        if (own) own->absorb(entry);
        changed_.insert_or_assign(entry.board, own.value_or(entry));
    }
}

bool BookDraft::revalue(Board canonical_board) {
    const BookEntry entry = find(canonical_board).value();
    const ValueBounds bounds = entry.is_imported() ? imported_value(entry, links(canonical_board))
                                                   : negamax(entry, links(canonical_board));
    if (bounds == entry.bounds()) return false;
    BookEntry own = find_own(canonical_board).value_or(BookEntry{canonical_board});
    own.set_bounds(bounds);
    changed_.insert_or_assign(canonical_board, own);
    return true;
}

void BookDraft::back_up() {
    // Every entry is about to be looked up many times, which is faster in the hash table than in the file.
    if (stored_.own.size() > changed_.size()) changed_.reserve(stored_.own.size());
    for_each_unchanged([&](const BookEntry& entry) { changed_.emplace(entry.board, entry); });
    stored_.own = {};
    erase_if(changed_, [](const auto& item) { return item.second.is_blank(); });
    for (const Board board : positions()) revalue(board);
}

void BookDraft::back_up_ancestors(const std::vector<BookEntry>& added) {
    std::set<Board, ChildrenFirst> stale;
    const auto mark_with_parents = [&](Board board) {
        for (const Board each : with_parents({board})) stale.insert(each);
    };
    // A new entry can link or unlink a move of its parents, even if its own value stays the same.
    for (const BookEntry& entry : added) mark_with_parents(entry.board);
    for (; !stale.empty(); stale.erase(stale.begin())) {
        if (const Board board = *stale.begin(); revalue(board)) mark_with_parents(board);
    }
}

Book BookDraft::finished() const {
    std::vector<BookEntry> entries;
    entries.reserve(changed_.size() + stored_.own.size());
    for (const auto& [board, entry] : changed_) {
        // A blank entry is needed only while it corrects the value in the base layer.
        if (!entry.is_blank() || stored_.base.find(board).value_or(entry).bounds() != entry.bounds())
            entries.push_back(entry);
    }
    std::ranges::sort(entries, {}, &BookEntry::board);
    const auto changed = std::ssize(entries);
    for_each_unchanged([&](const BookEntry& entry) { entries.push_back(entry); });
    std::ranges::inplace_merge(entries, entries.begin() + changed, {}, &BookEntry::board);
    return {.base = stored_.base, .own = BookFile(std::move(entries))};
}

Book amended(const Book& book, const std::vector<BookEntry>& changes, BackUp scope) {
    BookDraft draft(book);
    draft.add(changes);
    if (scope == BackUp::whole_book) {
        draft.back_up();
    } else {
        draft.back_up_ancestors(changes);
    }
    return draft.finished();
}

Book amend_file(const std::filesystem::path& path, const BookFile& base,
                const std::vector<BookEntry>& changes, BackUp scope) {
    const ReplacementLock lock(path);
    Book book = amended({.base = base, .own = BookFile::load_if_there(path)}, changes, scope);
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
