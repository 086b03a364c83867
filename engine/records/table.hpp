#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/game.hpp"
#include "engine/records/line_reader.hpp"

/// Games in a table: CSV, TSV or Markdown. This finds the heading and the column that holds the games.
namespace outflank {

struct TableRow {
    /// The row's moves or board. It has no value if the row does not fit the table and must be read as plain
    /// text.
    std::optional<std::string> game{};
    std::vector<Detail> details{};  ///< The other cells, each under its heading or its number.
    std::string stray_cells{};      ///< The other cells, if they do not line up with the headings.
    bool is_heading = false;
    bool has_other_moves = false;  ///< A column with another heading holds moves too.
};

class Table {
public:
    /// Finds the separator and the column of games in the start of a file, if that is a table.
    [[nodiscard]] static std::optional<Table> detect(std::string_view sample);

    /// Whether each row is a game by itself. If not, the rows may be a score sheet, with a move or two each.
    [[nodiscard]] bool has_records() const { return has_records_; }

    /// Reads the row that starts on `line`. If a quoted cell runs on, more lines are taken from `reader`.
    [[nodiscard]] TableRow read_row(TextLine& line, LineReader& reader);

private:
    using Cells = std::vector<std::string>;

    [[nodiscard]] static std::optional<Table> fit(const std::vector<Cells>& rows, char separator);
    [[nodiscard]] bool choose_columns(std::span<const Cells> rows);
    [[nodiscard]] bool looks_like_records(std::span<const Cells> rows) const;
    [[nodiscard]] std::optional<std::size_t> side_column(const Cells& cells) const;
    [[nodiscard]] std::optional<TableRow> fitting_row(const Cells& cells) const;
    [[nodiscard]] TableRow misfit_row(Cells cells) const;

    char separator_ = ',';
    std::size_t width_ = 0;
    std::size_t column_ = 0;                   ///< The column of moves, or else of boards.
    std::optional<std::size_t> start_column_;  ///< The column of boards from which the moves start.
    Cells heading_;                            ///< Empty if the table has no heading.
    bool names_column_ = false;                ///< The heading says which column has the games.
    bool has_rows_ = false;                    ///< The sample has a row with a game.
    bool has_records_ = false;
    bool has_met_heading_ = false;
};

}  // namespace outflank
