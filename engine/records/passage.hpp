#pragma once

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
    std::string fault{};  ///< Why it cannot be read. Such a passage starts a game, as a board does.

    /// A row's other cells, or else what a line such as `Black: Ada Moss` says.
    std::vector<Detail> details{};
    std::string stray_cells{};
    bool is_row = false;
    bool is_drawn = false;       ///< It takes up several lines.
    bool follows_break = false;  ///< A blank line, a comment or prose comes before it.

    [[nodiscard]] bool has_own_start() const { return board || !fault.empty(); }

    [[nodiscard]] bool is_detail() const { return !is_row && !details.empty(); }

    /// Whether it has nothing like a move or a board.
    [[nodiscard]] bool is_prose() const {
        return !has_own_start() && !moves.has_moves_or_typo() && moves.short_before.empty();
    }
};

class PassageReader {
public:
    explicit PassageReader(GameInput& input);

    /// Without `may_wait`, it also returns nothing if no further line has arrived.
    [[nodiscard]] std::optional<Passage> next(bool may_wait);

    [[nodiscard]] bool has_buffered_text() const { return is_held_ || input_->lines.has_buffered_text(); }

    /// Whether the text is a table with a game in each row.
    [[nodiscard]] bool has_records() const { return table_ && table_->has_records(); }

private:
    bool advance(bool may_wait);
    void take_line();
    bool take_detail();
    bool advance_in_drawing(bool may_wait);
    void join_split_square();
    [[nodiscard]] bool may_look_ahead() const { return !input_->is_live || has_buffered_text(); }
    [[nodiscard]] bool is_board_line() const;
    void read_board(Passage& passage);
    [[nodiscard]] std::string read_mover(std::optional<Colour> mover, Passage& passage);

    GameInput* input_;
    std::optional<Table> table_;
    bool takes_names_;      ///< A line such as `Tiger` is that position, and not a title.
    Passage current_;       ///< What is known of the line in hand.
    std::string text_;      ///< That line, folded and without its comment.
    bool is_held_ = false;  ///< That line is to be read again.
    bool follows_break_ = false;
    std::optional<DetailKind> last_detail_;  ///< That of the line before, if it was a detail.
    std::optional<Colour> announced_mover_;  ///< Prose before a board may name the side to move.
};

}  // namespace outflank
