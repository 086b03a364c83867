#include "engine/records/grid.hpp"

#include <algorithm>
#include <array>

#include "engine/base/error.hpp"
#include "engine/base/values.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/folding.hpp"
#include "engine/records/move_line.hpp"

namespace outflank {
namespace {

std::vector<std::string_view> fields_of(std::string_view text) {
    std::vector<std::string_view> fields;
    // If the cells are separated by bars, commas, semicolons or tabs, a cell can be blank.
    for (const char separator : {'|', ',', ';', '\t'}) {
        if (fields.empty() && std::ranges::count(text, separator) >= 7) fields = split(text, separator);
        if (separator == '|' && fields.size() == 10) fields = {fields.begin() + 1, fields.end() - 1};
    }
    if (fields.size() % 8 == 1 && trim(fields.back()).empty()) fields.pop_back();
    if (fields.empty()) {
        fields.reserve(8);
        for (std::string_view rest = text; !trim(rest).empty();) fields.push_back(take_word(rest));
    }
    return fields;
}

/// A line's cells, with `0` for each square that has no number. There are none if it is not part of a grid.
std::vector<std::string> cells_in(std::string_view line) {
    const std::string text = fold_symbols(line);
    std::vector<std::string> cells;
    cells.reserve(8);
    int discs = 0;
    for (std::string_view field : fields_of(text)) {
        field = trim(field);
        if (!field.empty() && std::ranges::all_of(field, is_digit)) {
            cells.emplace_back(field);
            continue;
        }
        if (field.size() == 2 && (field.back() == ':' || field.back() == '|')) field.remove_suffix(1);
        if (field == "|") continue;
        const bool is_blank = field.size() <= 2 && field.find_first_not_of("-._") == std::string_view::npos;
        // The four discs of the start may be drawn with any signs, such as `X`, `()` and `##`.
        const auto is_sign = [](char c) { return is_cell(c) || (!is_digit(c) && !is_letter(c)); };
        const bool is_disc = !is_blank && field.size() <= 4 && std::ranges::all_of(field, is_sign);
        if (!is_blank && !is_disc && !std::ranges::all_of(field, is_digit)) return {};
        discs += is_disc ? 1 : 0;
        cells.emplace_back(is_blank ? "0" : field);
    }
    constexpr auto column_labels = std::to_array<std::string_view>({"1", "2", "3", "4", "5", "6", "7", "8"});
    if (discs > 4 || std::ranges::equal(cells, column_labels)) cells.clear();
    return cells;
}

void drop_labels(std::vector<std::string>& row, std::size_t number) {
    if (row.size() <= 8) return;
    const std::string label = std::to_string(number);
    if (row.size() == 10 && row.front() == label && row.back() == label) row.pop_back();
    if (row.size() == 9 && row.front() == label) row.erase(row.begin());
}

Game game_from_grid(const std::vector<std::string>& cells) {
    if (cells.size() != square_count) throw Error("a grid has 64 numbers, not {}", cells.size());
    std::array<std::optional<Square>, square_count> by_number{};
    std::size_t last = 0;
    for (const Square square : Squares(all_squares)) {
        if (!contains(start_board.empties(), square) && !is_digit(cells[index(square)].front())) continue;
        const auto number = static_cast<std::size_t>(to_integer(cells[index(square)]).value_or(square_count));
        if (number > 60)
            throw Error("square {}: {} is not a move number", to_string(square),
                        excerpt(cells[index(square)]));
        if (const auto earlier = by_number[number]; number > 0 && earlier) {
            throw Error("move {} is on both {} and {}", number, to_string(*earlier), to_string(square));
        }
        by_number[number] = square;
        last = std::max(last, number);
    }
    Game game;
    for (std::size_t number = 1; number <= last; ++number) {
        if (!by_number[number]) throw Error("move {} is missing", number);
        game.play({.move = *by_number[number]});
    }
    return game;
}

}  // namespace

bool looks_like_grid(std::string_view text) {
    LineReader reader(text.substr(0, 4096));
    while (const std::optional<TextLine> line = reader.next()) {
        // The first and the last may be the labels of a drawn board.
        const std::vector<std::string> cells = cells_in(line->text);
        if (cells.size() >= 8 && std::any_of(cells.begin() + 1, cells.end() - 1, [](const std::string& cell) {
                return is_digit(cell.front()) && to_integer(cell) != 0;
            }))
            return true;
    }
    return false;
}

std::optional<Game> read_grid(LineReader& reader) {
    std::vector<std::string> cells;
    cells.reserve(square_count);
    std::vector<std::string> number_lines;
    while (std::optional<TextLine> line = reader.next()) {
        line->check_length();
        std::vector<std::string> row = cells_in(line->text);
        if (row.empty() && cells.empty()) refuse_stray_moves(line->text);
        drop_labels(row, cells.size() / 8 + 1);
        // A blank line ends a grid that lacks a row, so that it does not take one from the next grid.
        if (trim(line->text).empty() && cells.size() >= square_count / 2) break;
        if (row.size() >= 8 || !cells.empty()) cells.insert(cells.end(), row.begin(), row.end());
        if (!row.empty() && number_lines.size() < square_count) number_lines.push_back(std::move(line->text));
        if (cells.size() >= square_count) break;
    }
    if (cells.empty()) return std::nullopt;
    if (cells.size() != square_count && std::ranges::all_of(number_lines, is_square_numbers))
        throw Error("{}", square_numbers_advice);
    return game_from_grid(cells);
}

std::string write_grid(const Game& game) {
    if (game.start() != Position{})
        throw Error("a grid cannot hold a game with its own start; use ggf or moves");
    std::array<int, square_count> numbers{};
    int number = 0;
    for (const Ply& ply : game.plies()) {
        if (ply.move != Move::pass) numbers[index(ply.move)] = ++number;
    }
    std::string text(std::size_t{3} * square_count, ' ');
    for (const Square square : Squares(all_squares)) {
        const int shown = numbers[index(square)];
        const std::size_t at = 3 * index(square);
        text[at] = shown < 10 ? ' ' : static_cast<char>('0' + shown / 10);
        text[at + 1] = static_cast<char>('0' + shown % 10);
        if (column_of(square) == 7) text[at + 2] = '\n';
    }
    return text;
}

}  // namespace outflank
