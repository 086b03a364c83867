#include "engine/records/table.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <csv.h>

#include "engine/base/utf8.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/folding.hpp"
#include "engine/records/move_line.hpp"

namespace outflank {
namespace {

/// Splits the row that starts on `line`, and adds to it any further lines that a quoted cell takes up.
std::vector<std::string> split_row(TextLine& line, LineReader& reader, char separator) {
    struct Row {
        std::vector<std::string> cells;
        bool has_ended = false;
    } row;
    const auto on_cell = [](void* text, std::size_t size, void* to) {
        static_cast<Row*>(to)->cells.emplace_back(trim({static_cast<const char*>(text), size}));
    };
    const auto on_row = [](int /*terminator*/, void* to) { static_cast<Row*>(to)->has_ended = true; };
    csv_parser state{};
    csv_init(&state, CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser(&state, csv_free);
    csv_set_delim(parser.get(), static_cast<unsigned char>(separator));
    csv_set_space_func(parser.get(), [](unsigned char c) { return c == ' ' ? 1 : 0; });
    for (std::string text = as_utf8(line.text) + '\n';;) {
        if (csv_parse(parser.get(), text.data(), text.size(), on_cell, on_row, &row) != text.size())
            throw Error("{}", csv_strerror(csv_error(parser.get())));
        if (row.has_ended) return std::move(row.cells);
        const std::optional<TextLine> more = line.text.size() < longest_line ? reader.next() : std::nullopt;
        if (!more) throw Error("a double quote is not closed");
        text = as_utf8(more->text) + '\n';
        line.text += ' ' + more->text;
        // A stray quote would otherwise swallow the games up to the next one.
        if (text.find(separator) != std::string::npos && text.find('"') == std::string::npos &&
            scan_moves(text).has_pair)
            throw Error("a double quote is not closed before the game on line {}", more->number);
    }
}

bool is_board(std::string_view cell) {
    return cell.size() >= square_count && starts_with_board(cell);
}

/// How much of a game a cell is: the number of its moves, if it has no prose.
std::size_t weight_of(std::string_view cell) {
    const std::string text = fold_symbols(cell);
    if (is_board(text)) return square_count;
    const MoveLine found = scan_moves(text);
    return found.prose.empty() ? static_cast<std::size_t>(found.squares) : 0;
}

bool names_games(std::string_view heading) {
    constexpr auto names = std::to_array<std::string_view>(
        {"moves", "transcript", "sequence", "record", "kifu", "\u68cb\u8b5c", "position", "board"});
    return std::ranges::any_of(names,
                               [&](auto name) { return heading.find(name) != std::string_view::npos; });
}

/// Tells a heading in other words, such as `m1,m2,m3`, from a first row whose one move is mistyped.
bool is_any_heading(const std::vector<std::string>& cells, std::size_t column) {
    const auto is_typo = [](const std::string& cell) { return !scan_moves(cell).typo.empty(); };
    const bool has_square =
        std::ranges::any_of(cells, [](const std::string& cell) { return scan_moves(cell).squares > 0; });
    return column < cells.size() && !has_square &&
           (!is_typo(cells[column]) || std::ranges::count_if(cells, is_typo) > 1);
}

std::vector<std::string> in_lower_case(std::vector<std::string> cells) {
    for (std::string& cell : cells) cell = lower_case(cell);
    return cells;
}

bool is_comment(std::string_view line) {
    // A row may start with a number such as `#12`, and a heading with `#` alone.
    return line.starts_with('%') || line.starts_with("# ") ||
           (line.size() > 1 && line[0] == '#' && is_letter(line[1]));
}

std::vector<std::vector<std::string>> first_rows(std::string_view sample, char separator) {
    constexpr std::size_t enough = 64;
    std::vector<std::vector<std::string>> rows;
    LineReader reader(sample);
    try {
        for (std::optional<TextLine> line; rows.size() < enough && (line = reader.next());) {
            if (!is_comment(line->text)) rows.push_back(split_row(*line, reader, separator));
        }
    } catch (const Error&) {
        // The sample may end inside quotes. A real fault is reported when its row is read.
    }
    return rows;
}

}  // namespace

std::optional<Table> Table::detect(std::string_view sample) {
    std::optional<Table> best;
    for (const char separator : {'\t', ';', ','}) {
        if (sample.find(separator) == std::string_view::npos) continue;
        std::optional<Table> table = fit(sample, separator);
        const auto merit = [](const Table& each) { return std::pair(!each.heading_.empty(), each.width_); };
        if (table && (!best || merit(*table) > merit(*best))) best = std::move(table);
    }
    return best;
}

std::optional<Table> Table::fit(std::string_view sample, char separator) {
    const std::vector<Cells> rows = first_rows(sample, separator);
    const auto first =
        std::ranges::find_if(rows, [](const Cells& row) { return std::ranges::any_of(row, weight_of); });
    const auto heading = std::find_if(std::make_reverse_iterator(first), rows.rend(), [](const Cells& row) {
        return row.size() > 1 && std::ranges::any_of(in_lower_case(row), names_games);
    });
    if (first == rows.end() && heading == rows.rend()) return std::nullopt;

    Table table;
    table.separator_ = separator;
    if (heading != rows.rend()) table.heading_ = in_lower_case(*heading);
    table.width_ = heading != rows.rend() ? heading->size() : first->size();
    if (first == rows.end()) {
        table.column_ = static_cast<std::size_t>(std::ranges::find_if(table.heading_, names_games) -
                                                 table.heading_.begin());
    } else if (!table.choose_columns({first, rows.end()})) {
        return std::nullopt;
    }
    if (!table.heading_.empty()) return table;
    if (first != rows.begin() && first[-1].size() == table.width_ && is_any_heading(first[-1], table.column_))
        table.first_row_ = first[-1];
    // A semicolon after a whole position starts a comment or the answers.
    const bool has_comments = separator == ';' && table.column_ == 0 && first->front().size() != square_count;
    return table.width_ > 1 && !table.start_column_ && !has_comments ? std::optional(table) : std::nullopt;
}

bool Table::choose_columns(std::span<const Cells> rows) {
    std::vector<std::size_t> weights(width_);
    std::optional<std::size_t> boards;
    for (const Cells& row : rows) {
        for (std::size_t i = 0; i < width_ && row.size() == width_; ++i) {
            if (!heading_.empty() && !names_games(heading_[i])) continue;
            if (is_board(fold_symbols(row[i]))) {
                boards = boards.value_or(i);
            } else {
                weights[i] += weight_of(row[i]);
            }
        }
    }
    column_ = static_cast<std::size_t>(std::ranges::max_element(weights) - weights.begin());
    const bool has_moves = weights[column_] > 0;
    if (has_moves && boards != column_) start_column_ = boards;
    if (!has_moves) column_ = boards.value_or(0);
    return has_moves || boards;
}

std::string Table::cell_under(const Cells& cells, std::initializer_list<std::string_view> names) const {
    const auto found = std::ranges::find_first_of(heading_, names);
    return found == heading_.end() ? "" : cells[static_cast<std::size_t>(found - heading_.begin())];
}

std::string Table::game_in(const Cells& cells) const {
    const std::size_t column = start_column_.value_or(column_);
    std::string game = fold_symbols(cells[column]);
    if (game.size() == square_count && is_board(game)) {
        game += ' ';
        game += heading_.empty() && column + 1 < width_
                    ? cells[column + 1]
                    : cell_under(cells, {"side", "turn", "mover", "player", "colour", "color", "to move",
                                         "to_move", "side to move", "side_to_move"});
    }
    return start_column_ ? game + ' ' + cells[column_] : game;
}

TableRow Table::read_row(TextLine& line, LineReader& reader) {
    if (is_comment(line.text)) return {};
    const Cells cells = split_row(line, reader, separator_);
    if (cells.size() != width_) return {};
    if (cells == first_row_ || (!heading_.empty() && in_lower_case(cells) == heading_)) {
        has_met_heading_ = true;
        return {.is_heading = true};
    }
    // A spreadsheet pads a title to the width of the table.
    if (!has_met_heading_ && !(heading_.empty() && first_row_.empty())) return {};

    TableRow row{.game = game_in(cells)};
    for (std::size_t i = 0; i < width_; ++i) {
        if (i == column_ || i == start_column_) continue;
        const std::string text = fold_symbols(cells[i]);
        const MoveLine found = scan_moves(text);
        if (!found.has_moves_or_typo() || (found.squares == 0 && found.typo.empty())) continue;
        // Only a heading, or a place in front of a whole transcript, shows that a square is something else.
        const bool is_named =
            !heading_.empty() && !heading_[i].empty() && (!found.has_pair || weight_of(*row.game) > 0);
        const bool is_label =
            i < column_ && !found.has_pair && weight_of(*row.game) > 1 && !found.opens_from(start_board);
        if (!is_named && !is_label) return {};
        row.has_other_moves = row.has_other_moves || (!is_label && found.squares > 0 && found.prose.empty());
    }
    if (std::ranges::all_of(cells, &std::string::empty)) return {};
    row.info = {.event = cell_under(cells, {"event", "tournament"}),
                .date = cell_under(cells, {"date"}),
                .names = {cell_under(cells, {"black"}), cell_under(cells, {"white"})}};
    return row;
}

}  // namespace outflank
