#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/game.hpp"
#include "engine/records/line_reader.hpp"

/// CSV and its relatives, which libcsv splits into cells.
namespace outflank {

struct TableRow {
    /// The row's game. There is none if the row does not fit the table, and is to be read as plain text.
    std::optional<std::string> game{};
    GameInfo info{};
    bool is_heading = false;
    bool has_other_moves = false;  ///< A column with another heading holds moves too.
};

class Table {
public:
    /// Finds the separator and the column of games in the start of a file, if that is a table.
    [[nodiscard]] static std::optional<Table> detect(std::string_view sample);

    /// Reads the row that starts on `line`. If a quoted cell runs on, more lines are taken from `reader`.
    [[nodiscard]] TableRow read_row(TextLine& line, LineReader& reader);

private:
    using Cells = std::vector<std::string>;

    [[nodiscard]] static std::optional<Table> fit(std::string_view sample, char separator);
    [[nodiscard]] bool choose_columns(std::span<const Cells> rows);
    [[nodiscard]] std::string game_in(const Cells& cells) const;
    [[nodiscard]] std::string cell_under(const Cells& cells,
                                         std::initializer_list<std::string_view> names) const;

    char separator_ = ',';
    std::size_t width_ = 0;
    std::size_t column_ = 0;                   ///< It holds the moves, or else the boards.
    std::optional<std::size_t> start_column_;  ///< It holds the boards from which those moves are played.
    Cells heading_;                            ///< It is in lower case, and empty unless it names the column.
    Cells first_row_;                          ///< A heading that does not name it is only skipped.
    bool has_met_heading_ = false;
};

}  // namespace outflank
