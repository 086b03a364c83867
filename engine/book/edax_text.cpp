#include "engine/book/edax_text.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/base/values.hpp"
#include "engine/book/edax_book.hpp"
#include "engine/records/board_text.hpp"

namespace outflank {
namespace {

constexpr int no_value = -127;

/// A spreadsheet may have added quotes or empty fields, or changed the commas.
std::vector<std::string> edax_fields(std::string_view line) {
    std::string text(line.substr(0, line.find_first_of("%#")));
    std::erase(text, '"');
    std::ranges::replace_if(
        text, [](char c) { return c == ';' || c == '\t'; }, ',');
    std::vector<std::string> fields;
    for (const std::string_view field : split(text, ',')) fields.emplace_back(trim(field));
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    return fields;
}

ForeignRecord parse_edax_line(const std::vector<std::string>& fields) {
    if (fields.size() != 4)
        throw Error("a line has a board, a level, a move and a score, with commas between them");
    std::string_view board = fields[0];
    ForeignRecord record{.board = take_board(board).board,
                         .value = no_value,
                         .level = at_place("level", [&] { return parse_int(fields[1], 0, greatest_depth); })};
    if (!trim(board).empty() || !is_from_a_game(record.board)) throw Error("no game has such a board");
    const int score = at_place("score", [&] { return parse_int(fields[3], no_value, -no_value); });
    if (!is_in_range(score)) {
        if (std::abs(score) != -no_value) throw Error("{} is not a score", score);
        return record;
    }
    const Move move = to_move(fields[2]).value_or(Move::none);
    if (!record.board.is_over() && !is_legal(record.board, move))
        throw Error("{} is not a legal move", excerpt(fields[2]));
    record.value = score;
    record.leaf = Leaf{.move = move, .score = score};
    record.is_proven = record.board.empty_count() <= empties_solved_at(record.level);
    return record;
}

/// The text has no values. As in Edax, a position is worth the best of its leaf and its links.
void back_up_values(std::vector<ForeignRecord>& records) {
    std::ranges::stable_sort(records, {}, [](const ForeignRecord& record) {
        return std::pair(record.board.empty_count(), record.board.must_pass());
    });
    BoardMap<int> values;
    for (ForeignRecord& record : records) {
        const auto consider = [&](Board next) {
            if (const auto found = values.find(canonical(next)); found != values.end())
                record.value = std::max(record.value, -found->second);
        };
        for (const Square move : Squares(record.board.moves())) consider(record.board.after(move));
        if (record.board.must_pass()) consider(record.board.swapped());
        if (record.value != no_value) values[canonical(record.board)] = record.value;
    }
}

}  // namespace

bool is_edax_text(std::string_view text) {
    for (const std::string_view line : split(text.substr(0, 4096), '\n')) {
        const std::vector<std::string> fields = edax_fields(line);
        if (!fields.empty() && starts_with_board(fields[0]))
            return fields.size() > 1 && to_integer(fields[1]);
    }
    return false;
}

ImportedBook parse_edax_text(std::string_view text) {
    std::vector<ForeignRecord> records;
    std::size_t number = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        const std::vector<std::string> fields = edax_fields(line);
        if (!fields.empty())
            records.push_back(
                at_place(fmt::format("line {}", number), [&] { return parse_edax_line(fields); }));
    }
    back_up_values(records);
    RecordCollector collector;
    for (const ForeignRecord& record : records) collector.add(record);
    return std::move(collector).finished();
}

}  // namespace outflank
