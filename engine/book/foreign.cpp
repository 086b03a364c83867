#include "engine/book/foreign.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>
#include <tuple>
#include <utility>

namespace outflank {
namespace {

/// Sorts by board and keeps one entry for each: a person's value if there is one, or else the deepest.
void keep_best_of_each(std::vector<BookEntry>& entries) {
    std::ranges::stable_sort(entries, {}, [](const BookEntry& entry) {
        return std::tuple(entry.board, entry.origin != Origin::person, -entry.depth);
    });
    const auto same_board = [](const BookEntry& a, const BookEntry& b) { return a.board == b.board; };
    entries.erase(std::unique(entries.begin(), entries.end(), same_board), entries.end());
}

std::vector<Board> exported_boards(const BookDraft& draft) {
    std::vector<Board> boards = draft.positions();
    std::ranges::reverse(boards);
    std::set<Board> reached{canonical(start_board)};
    std::vector<Board> kept;
    for (const Board board : boards) {
        const BookEntry own = draft.find_own(board).value_or(BookEntry{});
        if ((own.is_blank() && !reached.contains(board)) || !draft.find(board).value().is_live()) continue;
        kept.push_back(board);
        if (own.is_imported()) continue;
        for (const Link& link : draft.links(board)) {
            if (draft.find_own(link.target.board).value_or(BookEntry{}).is_blank())
                reached.insert(link.target.board);
        }
    }
    std::ranges::reverse(kept);
    return kept;
}

}  // namespace

std::string_view RecordStream::peek(std::size_t size) {
    constexpr std::size_t piece = 65536;
    while (source_ && buffer_.size() - start_ < size) {
        buffer_.erase(0, std::exchange(start_, 0));
        const std::size_t held = buffer_.size();
        buffer_.resize(held + piece);
        buffer_.resize(held + source_(&buffer_[held], piece));
        if (buffer_.size() == held) source_ = nullptr;
    }
    return std::string_view(buffer_).substr(start_, size);
}

std::string_view RecordStream::take(std::size_t size) {
    const std::string_view bytes = peek(size);
    if (bytes.size() < size)
        throw Error("the book is damaged at offset {}: it ends too soon", offset_ + bytes.size());
    field_offset_ = offset_;
    offset_ += size;
    start_ += size;
    return bytes;
}

Board RecordStream::get_board() {
    const auto board = get<Board>();
    if (!is_from_a_game(board)) throw damage("no game has such a board");
    return board;
}

std::size_t RecordStream::get_count() {
    const auto count = get<std::uint32_t>();
    if (count > most_book_positions)
        throw damage(
            fmt::format("it claims {} positions, and a book holds at most {}", count, most_book_positions));
    return count;
}

Error RecordStream::damage(std::string_view fault) const {
    return Error("the book is damaged at offset {}: {}", field_offset_, fault);
}

void RecordStream::check_end() {
    if (at_end()) return;
    skip(1);
    throw damage("it goes on after the last position that its header counts");
}

bool is_from_a_game(Board board) {
    return (board.player & board.opponent) == 0 && (board.empties() & ~start_board.empties()) == 0;
}

bool is_legal(Board board, Move move) {
    return move == Move::pass ? board.must_pass() : move < Move::pass && contains(board.moves(), move);
}

bool is_in_range(int discs) {
    return std::abs(discs) <= best_result.value;
}

void RecordCollector::add(const ForeignRecord& record) {
    if (!is_in_range(record.value)) {
        ++book_.without_value;
        return;
    }
    BookEntry entry{.board = record.board,
                    .depth = static_cast<std::uint8_t>(std::clamp(record.level, 1, greatest_depth)),
                    .origin = record.is_by_person ? Origin::person : Origin::imported,
                    .given_discs = static_cast<std::int8_t>(record.value)};
    if (record.leaf && record.leaf->move < Move::pass && is_in_range(record.leaf->score)) {
        if (is_legal(record.board, record.leaf->move)) {
            entry.spare_move = record.leaf->move;
            entry.spare_score = static_cast<std::int16_t>(to_score(Discs{record.leaf->score}).value);
            entry.is_proven = record.is_proven ? 1 : 0;
        } else {
            ++book_.illegal_leaves;
        }
    }
    (record.board.must_pass() ? after_passes_ : book_.entries).push_back(keyed(entry));
}

ImportedBook RecordCollector::finished() && {
    keep_best_of_each(book_.entries);
    keep_best_of_each(after_passes_);
    std::erase_if(after_passes_, [&](const BookEntry& entry) {
        return std::ranges::binary_search(book_.entries, entry.board, {}, &BookEntry::board);
    });
    book_.entries.insert(book_.entries.end(), after_passes_.begin(), after_passes_.end());
    return std::move(book_);
}

int in_whole_discs(ValueBounds bounds) {
    return static_cast<int>(std::lround(in_discs(bounds.score())));
}

void for_each_exported(const Book& book, const std::function<void(const ExportedPosition&)>& visit) {
    // The stored values may have been backed up over another base, or over none.
    BookDraft draft(book);
    draft.back_up();
    for (const Board board : exported_boards(draft)) {
        ExportedPosition position{
            .entry = draft.find(board).value(), .links = draft.links(board), .leaf = {}};
        if (const auto spare = unlinked_spare(position.entry, board, position.links))
            position.leaf = Leaf{.move = *spare, .score = in_whole_discs(*position.entry.spare_bounds())};
        for (const Link& link : position.links)
            position.removed_moves |= link.target.is_live() ? 0 : bit(link.move);
        std::erase_if(position.links, [](const Link& link) { return !link.target.is_live(); });
        visit(position);
    }
}

}  // namespace outflank
