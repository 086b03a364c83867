#include "engine/records/table.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "engine/base/utf8.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/csv.hpp"
#include "engine/records/details.hpp"
#include "engine/records/folding.hpp"
#include "engine/records/move_line.hpp"

namespace outflank {
namespace {

/// Splits the row that starts on `line`, and adds to it any further lines that a quoted cell takes up.
std::vector<std::string> split_row(TextLine& line, LineReader& reader, char separator) {
    return split_csv_row(as_utf8(line.text), separator, [&] {
        const std::optional<TextLine> more = line.text.size() < longest_line ? reader.next() : std::nullopt;
        if (!more) throw Error("a double quote is not closed");
        std::string text = as_utf8(more->text);
        line.text += ' ' + more->text;
        // A stray quote would otherwise swallow the games up to the next one.
        if (text.find(separator) != std::string::npos && text.find('"') == std::string::npos &&
            scan_moves(text).has_pair)
            throw Error("a double quote is not closed before the game on line {}", more->number);
        return text;
    });
}

bool is_board(std::string_view cell) {
    return cell.size() >= square_count && starts_with_board(cell);
}

/// How strongly a cell suggests a game: 64 for a board, 0 for prose, and otherwise the number of its moves.
std::size_t weight_of(std::string_view cell) {
    const std::string text = fold_symbols(cell);
    if (is_board(text)) return square_count;
    const MoveLine found = scan_moves(text);
    return found.prose.empty() ? static_cast<std::size_t>(found.squares) : 0;
}

bool names_games(std::string_view heading) {
    constexpr auto names = std::to_array<std::string_view>(
        {"moves", "transcript", "sequence", "record", "kifu", "\u68cb\u8b5c", "position", "board"});
    const std::string text = lower_case(heading);
    return std::ranges::any_of(names, [&](auto name) { return text.find(name) != std::string::npos; });
}

/// How many cells of a row are names of columns that we know. A row with a game in it is no heading.
std::ptrdiff_t known_names_in(const std::vector<std::string>& cells) {
    const auto has_game = [](const std::string& cell) {
        return is_board(cell) || find_board(cell) || scan_moves(cell).has_pair;
    };
    if (cells.size() < 2 || std::ranges::any_of(cells, has_game)) return 0;
    return std::ranges::count_if(
        cells, [](const std::string& cell) { return names_games(cell) || kind_of_detail(cell); });
}

/// Whether a cell has moves, or what is meant as a move.
bool has_moves(std::string_view cell) {
    const MoveLine found = scan_moves(fold_symbols(cell));
    return found.squares > 0 || !found.typo.empty();
}

/// True for a heading with unknown names, such as `m1,m2,m3`. False for a first row whose only move is
/// mistyped.
bool is_any_heading(const std::vector<std::string>& cells, std::size_t column) {
    const auto is_typo = [](const std::string& cell) { return !scan_moves(cell).typo.empty(); };
    const bool has_square =
        std::ranges::any_of(cells, [](const std::string& cell) { return scan_moves(cell).squares > 0; });
    return column < cells.size() && !has_square &&
           (!is_typo(cells[column]) || std::ranges::count_if(cells, is_typo) > 1);
}

bool is_truth_value(const std::string& cell) {
    return lower_case(cell) == "true" || lower_case(cell) == "false";
}

bool is_comment(std::string_view line) {
    // A row may start with a number such as `#12`, and a heading with `#` alone.
    return line.starts_with('%') || line.starts_with("# ") ||
           (line.size() > 1 && line[0] == '#' && is_letter(line[1]));
}

/// A line that starts as a comment may be a row whose first name starts with `#` or `%`.
std::vector<std::string> split_comment(TextLine line, char separator) {
    try {
        LineReader nothing_more("");
        return split_row(line, nothing_more, separator);
    } catch (const Error&) {
        return {};
    }
}

std::vector<std::vector<std::string>> first_rows(std::string_view sample, char separator,
                                                 bool takes_comments) {
    constexpr std::size_t enough = 64;
    std::vector<std::vector<std::string>> rows;
    LineReader reader(sample);
    try {
        for (std::optional<TextLine> line; rows.size() < enough && (line = reader.next());) {
            if (!is_comment(line->text)) {
                rows.push_back(split_row(*line, reader, separator));
            } else if (takes_comments) {
                rows.push_back(split_comment(*line, separator));
            }
        }
    } catch (const Error&) {
        // The sample may end inside quotes. A real fault is reported when its row is read.
    }
    return rows;
}

}  // namespace

std::optional<Table> Table::detect(std::string_view sample) {
    std::optional<Table> best;
    for (const char separator : {'\t', ';', ',', '|'}) {
        if (sample.find(separator) == std::string_view::npos) continue;
        std::optional<Table> table = fit(first_rows(sample, separator, false), separator);
        if (!table || table->heading_.empty() || !table->has_rows_) {
            std::optional<Table> with_comments = fit(first_rows(sample, separator, true), separator);
            if (with_comments && with_comments->names_column_ && with_comments->has_rows_ &&
                known_names_in(with_comments->heading_) > 1)
                table = std::move(with_comments);
        }
        // Drawn boards have bars too, so a table in Markdown needs a plain heading.
        if (separator == '|' && (!table || !table->names_column_ || known_names_in(table->heading_) < 2))
            continue;
        const auto merit = [](const Table& each) {
            return std::tuple(each.has_rows_, each.names_column_, each.width_);
        };
        if (table && (!best || merit(*table) > merit(*best))) best = std::move(table);
    }
    return best;
}

std::optional<Table> Table::fit(const std::vector<Cells>& rows, char separator) {
    const auto first =
        std::ranges::find_if(rows, [](const Cells& row) { return std::ranges::any_of(row, weight_of); });
    // Take the row that is most like a heading. In a tie take the last, since the earlier ones may be titles.
    const auto heading =
        std::ranges::max_element(std::make_reverse_iterator(first), rows.rend(), {}, known_names_in);
    Table table;
    table.separator_ = separator;
    table.has_rows_ = first != rows.end();
    if (heading != rows.rend() && known_names_in(*heading) > 0) {
        table.names_column_ = std::ranges::any_of(*heading, names_games);
        if (table.names_column_ || (table.has_rows_ && heading->size() == first->size()))
            table.heading_ = *heading;
    }
    if (!table.has_rows_ && !table.names_column_) return std::nullopt;
    table.width_ = table.heading_.empty() ? first->size() : table.heading_.size();
    if (table.names_column_) {
        table.has_records_ = true;
        table.column_ = static_cast<std::size_t>(std::ranges::find_if(table.heading_, names_games) -
                                                 table.heading_.begin());
        return !table.has_rows_ || table.choose_columns({first, rows.end()}) ? std::optional(table)
                                                                             : std::nullopt;
    }
    if (!table.choose_columns({first, rows.end()})) return std::nullopt;
    table.has_records_ = table.looks_like_records({first, rows.end()});
    if (table.heading_.empty() && first != rows.begin() && first[-1].size() == table.width_ &&
        is_any_heading(first[-1], table.column_))
        table.heading_ = first[-1];
    // In `f5d6; text`, the semicolon starts a comment or the answers, unless the text is `true` or `false`.
    const bool has_comments = separator == ';' && table.column_ == 0 &&
                              first->front().size() != square_count && table.heading_.empty() &&
                              std::ranges::none_of(*first, is_truth_value);
    return table.width_ > 1 && !table.start_column_ && !has_comments ? std::optional(table) : std::nullopt;
}

bool Table::choose_columns(std::span<const Cells> rows) {
    std::vector<std::size_t> weights(width_);
    std::optional<std::size_t> boards;
    for (const Cells& row : rows) {
        // Skip a row of the wrong width unless the heading has two known names. One name such as "moves" may
        // be a title.
        if (row.size() != width_ && (row.size() < 2 || !names_column_ || known_names_in(heading_) < 2))
            continue;
        for (std::size_t i = 0; i < std::min(width_, row.size()); ++i) {
            if (names_column_ && !names_games(heading_[i])) continue;
            if (is_board(fold_symbols(row[i]))) {
                boards = boards.value_or(i);
            } else {
                weights[i] += weight_of(row[i]);
            }
        }
    }
    column_ = static_cast<std::size_t>(std::ranges::max_element(weights) - weights.begin());
    const bool has_transcripts = weights[column_] > 0;
    if (has_transcripts && boards != column_) start_column_ = boards;
    if (!has_transcripts) column_ = boards.value_or(0);
    return has_transcripts || boards;
}

/// True if each row is a whole game. In a score sheet, a row has only one or two moves, with a number or a
/// name.
bool Table::looks_like_records(std::span<const Cells> rows) const {
    bool has_record = false;
    for (const Cells& row : rows) {
        if (row.size() != width_) continue;
        const std::size_t moves = weight_of(row[column_]);
        for (std::size_t i = 0; i < width_; ++i) {
            if (i == column_ || row[i].empty()) continue;
            if (weight_of(row[i]) > (i < column_ ? 1U : 0U)) return false;
            has_record = has_record || moves > 2 ||
                         (moves == 2 && !scan_moves(row[i]).prose.empty() && !has_moves(row[i]));
        }
    }
    return has_record;
}

/// The column that names the side to move, if the row's board does not.
std::optional<std::size_t> Table::side_column(const Cells& cells) const {
    const std::size_t column = start_column_.value_or(column_);
    const std::string board = fold_symbols(cells[column]);
    if (board.size() != square_count || !is_board(board)) return std::nullopt;
    if (!names_column_) return column + 1 < width_ ? std::optional(column + 1) : std::nullopt;
    constexpr auto names =
        std::to_array<std::string_view>({"side", "turn", "mover", "player", "colour", "color", "to move",
                                         "to_move", "side to move", "side_to_move"});
    const auto found = std::ranges::find_first_of(heading_, names, {}, lower_case);
    return found == heading_.end() ? std::nullopt
                                   : std::optional(static_cast<std::size_t>(found - heading_.begin()));
}

/// Returns nothing if the row has moves in a column that is not known to be for something else.
std::optional<TableRow> Table::fitting_row(const Cells& cells) const {
    const std::optional<std::size_t> side = side_column(cells);
    std::string game = fold_symbols(cells[start_column_.value_or(column_)]);
    if (side) game += ' ' + cells[*side];
    if (start_column_) game += ' ' + cells[column_];
    TableRow row{.game = game};
    const bool has_names = has_records_ && !heading_.empty();
    for (std::size_t i = 0; i < width_; ++i) {
        if (i == column_ || i == start_column_ || i == side || cells[i].empty()) continue;
        const bool has_name = has_names && !heading_[i].empty();
        if (has_records_) row.details.push_back({has_name ? heading_[i] : std::to_string(i + 1), cells[i]});
        if (!has_moves(cells[i])) continue;
        // A square in another column is harmless if the column has a heading, if it labels a transcript, or
        // if it is in prose.
        const MoveLine found = scan_moves(fold_symbols(cells[i]));
        const bool is_named = has_name && (!found.has_pair || weight_of(game) > 0);
        const bool is_label =
            i < column_ && !found.has_pair && weight_of(game) > 1 && !found.opens_from(start_board);
        const bool is_remark = has_records_ && !found.prose.empty() && weight_of(game) > 0;
        if (!is_named && !is_label && !is_remark) return std::nullopt;
        row.has_other_moves = row.has_other_moves || (!is_label && found.squares > 0 && found.prose.empty() &&
                                                      !(has_name && kind_of_detail(heading_[i])));
    }
    return row;
}

/// Reads a row whose cells are out of place, because a separator in a name or between moves has no quotes.
TableRow Table::misfit_row(Cells cells) const {
    const auto first = std::ranges::find_if(cells, has_moves);
    if (first == cells.end()) return {};
    const auto last = std::find_if(cells.rbegin(), cells.rend(), has_moves).base();
    *first = join({first, last}, " ");
    const auto column = static_cast<std::size_t>(first - cells.begin());
    cells.erase(first + 1, last);
    if (column == column_ && cells.size() <= width_) {
        cells.resize(width_);
        if (std::optional<TableRow> row = fitting_row(cells)) return std::move(*row);
    }
    TableRow row{.game = fold_symbols(cells[column])};
    cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(column));
    std::erase(cells, "");
    row.stray_cells = join(cells, {&separator_, 1});
    return row;
}

TableRow Table::read_row(TextLine& line, LineReader& reader) {
    const bool may_be_comment = is_comment(line.text);
    Cells cells = may_be_comment ? split_comment(line, separator_) : split_row(line, reader, separator_);
    if (!heading_.empty() && std::ranges::equal(cells, heading_, {}, lower_case, lower_case)) {
        has_met_heading_ = true;
        return {.is_heading = true};
    }
    if (separator_ == '|' && line.text.find_first_not_of("|-: ") == std::string::npos)
        return {.is_heading = true};
    // A spreadsheet pads a title to the width of the table.
    if ((!has_met_heading_ && !heading_.empty()) || std::ranges::all_of(cells, &std::string::empty))
        return {};
    if (may_be_comment && (!has_records_ || cells.size() != width_ || start_column_.value_or(column_) == 0 ||
                           !(has_moves(cells[column_]) || is_board(cells[column_]))))
        return {};
    // Some programs leave out the empty cells at the end of a row, and some add more.
    while (has_records_ && cells.size() > width_ && cells.back().empty()) cells.pop_back();
    if (has_records_ && cells.size() > column_ && cells.size() < width_ && cells.size() > 1)
        cells.resize(width_);
    if (std::optional<TableRow> row = cells.size() == width_ ? fitting_row(cells) : std::nullopt)
        return std::move(*row);
    const auto has_board = [](const std::string& cell) { return is_board(cell) || find_board(cell); };
    return has_records_ && cells.size() > 1 && std::ranges::none_of(cells, has_board)
               ? misfit_row(std::move(cells))
               : TableRow{};
}

}  // namespace outflank
