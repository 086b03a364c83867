#pragma once

#include <deque>
#include <optional>
#include <string>

#include "engine/records/details.hpp"
#include "engine/records/format.hpp"
#include "engine/records/move_line.hpp"
#include "engine/records/table.hpp"

namespace outflank {

/// The smallest piece of pasted text that a game can be made of: a line, a row of a table, or a drawn board.
struct Passage {
    TextLine line{};  ///< Its first line, as it was written.
    std::optional<Position> board{};
    MoveLine moves{};
    std::string fault{};  ///< Why it cannot be read. A faulty passage starts a new game.

    /// A row's other cells, or else what a line such as `Black: Ada Moss` says.
    std::vector<Detail> details{};
    std::string stray_cells{};
    bool is_row = false;
    bool is_drawn = false;       ///< It takes up several lines.
    bool follows_break = false;  ///< A blank line, a comment or prose comes before it.

    [[nodiscard]] bool has_own_start() const { return board || !fault.empty(); }

    [[nodiscard]] bool is_detail() const { return !is_row && !details.empty(); }

    /// True if it has nothing that resembles a move or a board.
    [[nodiscard]] bool is_prose() const {
        return !has_own_start() && !moves.has_moves_or_typo() && moves.short_before.empty();
    }
};

/// Some passages may go on in the next line, which the reader looks at to find out.
enum class Lookahead : std::uint8_t {
    always,
    if_buffered  ///< Without buffered text, the passage ends here.
};

/// Parses pasted text into a queue of passages.
class PassageReader {
public:
    PassageReader(LineReader& lines, Notes& notes, bool takes_names);

    /// Adds the next passage to the queue. Returns false at the end of the input.
    bool read_ahead();

    /// The passages that have been read and not yet taken.
    [[nodiscard]] std::deque<Passage>& queue() { return queue_; }

    /// True once enough has been read to judge the layout of the text.
    [[nodiscard]] bool has_full_sample() const;

    void set_lookahead(Lookahead lookahead) { lookahead_ = lookahead; }

    /// Skips buffered blank lines and comments, and returns true if another whole line is buffered.
    [[nodiscard]] bool has_buffered_passage() { return is_held_ = advance(false); }

    [[nodiscard]] bool has_buffered_text() const { return is_held_ || lines_->has_buffered_text(); }

    /// Whether the text is a table with a game in each row.
    [[nodiscard]] bool has_records() const { return table_ && table_->has_records(); }

private:
    [[nodiscard]] Passage parse_passage();
    bool advance(bool may_wait);
    void take_line();
    bool take_detail();
    bool advance_in_drawing(bool may_wait);
    void join_split_square();
    [[nodiscard]] bool may_look_ahead() const {
        return lookahead_ == Lookahead::always || has_buffered_text();
    }
    [[nodiscard]] bool is_board_line() const;
    void read_board(Passage& passage);
    [[nodiscard]] std::string read_mover(std::optional<Colour> mover, Passage& passage);

    LineReader* lines_;
    Notes* notes_;
    Lookahead lookahead_ = Lookahead::always;
    std::deque<Passage> queue_;
    std::size_t bytes_read_ = 0;
    std::optional<Table> table_;
    bool takes_names_;      ///< A line such as `Tiger` is that position, and not a title.
    Passage current_;       ///< The line that is being parsed.
    std::string text_;      ///< Its text, folded to ASCII and without its comment.
    bool is_held_ = false;  ///< The next `advance` returns this line again.
    bool follows_break_ = false;
    std::optional<DetailKind> last_detail_;  ///< The kind of the previous line, if it was a detail.
    std::optional<Colour> announced_mover_;  ///< Prose before a board may name the side to move.
};

}  // namespace outflank
