#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/board/symmetry.hpp"
#include "engine/game/game.hpp"

namespace outflank {

/// The lines that a player wants to practise. They are matched by position, in any orientation.
class Repertoire {
public:
    /// Reads a transcript or the name of an opening a line, or else games in any format. Each variation
    /// is a line too. A row of a table with the cell `false`, or a `weight` of 0, is left out.
    explicit Repertoire(std::string_view text);

    /// The moves that keep to a line.
    [[nodiscard]] std::vector<Move> moves(Board board) const;

    struct Line {
        std::string name;         ///< The name of its opening, if it has one.
        std::vector<Move> moves;  ///< From the position asked about, and in its orientation.
    };

    /// How the lines go on from a position: one for each next move.
    [[nodiscard]] std::vector<Line> lines_from(Board board) const;

    [[nodiscard]] bool contains(Board board) const { return places_.contains(canonical(board)); }

    /// Warnings from reading the text, such as that a column is not understood.
    [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

    /// Every line, in the order of the file.
    [[nodiscard]] const std::vector<Game>& lines() const { return lines_; }

    /// The lines as transcripts, one per row.
    [[nodiscard]] std::string text() const;

private:
    struct Place {
        std::size_t line;
        std::size_t ply;
    };

    std::vector<std::string> notes_;
    std::vector<Game> lines_;

    /// For each position on a line, where each of its next positions first follows it.
    std::map<Board, std::map<Board, Place>> places_;
};

/// A move that left the repertoire.
struct Departure {
    std::size_t ply;
    std::vector<Repertoire::Line> lines;
};

/// The last move so far that left the repertoire before the end of a line. A game may come back by another
/// move order.
[[nodiscard]] std::optional<Departure> last_departure(const Repertoire& repertoire, const Game& game);

}  // namespace outflank
