#include "engine/book/egaroucid_book.hpp"

#include <algorithm>
#include <utility>

namespace outflank {
namespace {

constexpr std::string_view egaroucid_magic = "DICUORAGE";
constexpr std::uint8_t egaroucid_version = 3;

constexpr auto egaroucid_unset_move = static_cast<Move>(125);
constexpr std::uint64_t egaroucid_most_lines = 4'000'000'000;

/// The first version has no magic. It starts with a count, whose high byte is no character of a text, and
/// then boards. Text in UTF-16 has zeros where the centre squares would be. Either of two boards will do, so
/// that damage to one of them is reported as such.
bool is_first_egaroucid_version(std::string_view head) {
    constexpr std::size_t count_size = 4;
    const auto has_board_at = [&](std::size_t offset) {
        return head.size() >= offset + sizeof(Board) &&
               is_from_a_game(ByteReader(head.substr(offset)).get<Board>());
    };
    return (has_board_at(count_size) || has_board_at(count_size + sizeof(Board) + 1)) &&
           ByteReader(head).get<std::uint32_t>() <= most_book_positions;
}

ForeignRecord read_egaroucid_record(RecordStream& file, int version) {
    const Board board = file.get_board();
    if (version == 1)
        return {.board = board,
                .value = best_result.value - file.get<std::uint8_t>(),
                .level = egaroucid_no_level};
    ForeignRecord record{.board = board, .value = file.get_small(), .level = file.get_small()};
    record.is_by_person = record.level == level_of_a_person;
    if (version == 2) {
        const int moves = file.get<std::uint8_t>();
        if (moves > std::max(board.empty_count(), 1))
            throw file.damage("a position has more moves than empty squares");
        file.skip(2 * static_cast<std::size_t>(moves));
        return record;
    }
    file.skip(sizeof(std::uint32_t));  // The count of lines follows from the positions.
    const int score = file.get_small();
    const auto move = file.get<Move>();
    if (move > Move::none && move != egaroucid_unset_move) throw file.damage("a leaf is not a square");
    record.leaf = Leaf{.move = move, .score = score};
    file.skip(1);  // We keep one level for the position and its leaf.
    return record;
}

}  // namespace

bool is_egaroucid_book(std::string_view head) {
    return head.starts_with(egaroucid_magic) || is_first_egaroucid_version(head);
}

ImportedBook read_egaroucid_book(RecordStream& file) {
    int version = 1;
    if (file.peek(egaroucid_magic.size()) == egaroucid_magic) {
        file.skip(egaroucid_magic.size());
        version = file.get<std::uint8_t>();
        if (version != 2 && version != egaroucid_version)
            throw Error("this Egaroucid book has version {} at offset {}, and only 2 and 3 can be read",
                        version, egaroucid_magic.size());
    }
    RecordCollector records;
    for (std::size_t left = file.get_count(); left > 0; --left)
        records.add(read_egaroucid_record(file, version));
    file.check_end();
    return std::move(records).finished();
}

std::string write_egaroucid_book(const Book& book) {
    ByteWriter records;
    BoardMap<std::uint32_t> lines_from;
    for_each_exported(book, [&](const ExportedPosition& position) {
        const BookEntry& entry = position.entry;
        std::uint64_t lines = 1;
        for (const Link& link : position.links) lines += lines_from.at(link.target.board);
        const auto capped_lines = static_cast<std::uint32_t>(std::min(lines, egaroucid_most_lines));
        lines_from.emplace(entry.board, capped_lines);

        const int level = std::min<int>(entry.depth, greatest_depth);
        records.put(entry.board);
        records.put(static_cast<std::int8_t>(in_whole_discs(entry.bounds())));
        records.put(static_cast<std::int8_t>(entry.marked_bounds() ? level_of_a_person : level));
        records.put(capped_lines);
        records.put(position.leaf ? static_cast<std::int8_t>(position.leaf->score) : egaroucid_no_score);
        records.put(position.leaf ? position.leaf->move : egaroucid_unset_move);
        records.put(position.leaf ? static_cast<std::int8_t>(level) : egaroucid_no_level);
    });
    ByteWriter header;
    header.put_all<char>(egaroucid_magic);
    header.put(egaroucid_version);
    header.put(static_cast<std::uint32_t>(lines_from.size()));
    return header.bytes() + records.bytes();
}

}  // namespace outflank
