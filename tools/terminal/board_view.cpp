#include "tools/terminal/board_view.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace outflank {
namespace {

class Painter {
public:
    Painter(const BoardView& view, const Theme& theme, Display display)
        : view_(view),
          theme_(theme),
          display_(display),
          width_(std::max(3, 2 * theme.cell_size - 1)),
          height_(std::max(1, theme.cell_size - 1)) {}

    [[nodiscard]] std::string board() const {
        std::string text = has_grid() ? "   " : "  ";
        for (char column = 'a'; column <= 'h'; ++column)
            text += fmt::format("{:^{}}", column, width_ + (has_grid() ? 1 : 0));
        text = text.substr(0, text.find('h') + 1) + '\n' + rule();
        for (int row = 0; row < 8; ++row) {
            for (int line = 0; line < height_; ++line) text += squares(row, line);
            text += rule();
        }
        return text;
    }

private:
    /// The smallest board has no room for lines.
    [[nodiscard]] bool has_grid() const { return theme_.cell_size > 1; }

    [[nodiscard]] std::string painted(std::string_view text, TerminalColour ink,
                                      TerminalColour ground) const {
        if (!display_.has_colour) return std::string(text);
        return fmt::format("\x1b[38;5;{};48;5;{}m{}\x1b[m", static_cast<int>(ink), static_cast<int>(ground),
                           text);
    }

    [[nodiscard]] std::string rule() const {
        if (!has_grid()) return "";
        std::string text = "+";
        for (int column = 0; column < 8; ++column) text += fmt::format("{:-<{}}+", "", width_);
        return "  " + painted(text, theme_.grid, theme_.board) + '\n';
    }

    [[nodiscard]] std::string squares(int row, int line) const {
        const bool is_middle = line == (height_ - 1) / 2;
        const std::string bar = has_grid() ? painted("|", theme_.grid, theme_.board) : "";
        std::string text = (is_middle ? fmt::format("{} ", row + 1) : "  ") + bar;
        for (int column = 0; column < 8; ++column) text += cell(square_at(column, row), is_middle) + bar;
        return text + '\n';
    }

    [[nodiscard]] std::string cell(Square square, bool is_middle) const {
        const bool is_lit = contains(view_.highlighted, square);
        const bool is_black = contains(view_.position.discs(Colour::black), square);
        const bool is_white = contains(view_.position.discs(Colour::white), square);
        std::string inside;
        if (is_black || is_white) {
            for (int i = 2; i < width_; ++i) inside += disc(is_black);
        } else {
            const char blank = has_grid() ? ' ' : '-';
            inside =
                fmt::format("{:^{}}", is_middle && contains(view_.marked, square) ? '.' : blank, width_ - 2);
        }
        const std::string text = is_lit && !display_.has_colour ? '[' + inside + ']' : ' ' + inside + ' ';
        const TerminalColour unlit_ink =
            is_white || contains(view_.marked, square) ? TerminalColour::white : theme_.grid;
        return painted(text, is_black ? TerminalColour::black : unlit_ink,
                       is_lit ? theme_.highlight : theme_.board);
    }

    [[nodiscard]] std::string_view disc(bool is_black) const {
        if (display_.has_colour && display_.has_unicode) return height_ > 1 ? "\u2588" : "\u25cf";
        return is_black ? "X" : "O";
    }

    const BoardView& view_;
    const Theme& theme_;
    Display display_;
    int width_;
    int height_;
};

}  // namespace

std::string paint_board(const BoardView& view, const Theme& theme, Display display) {
    return Painter(view, theme, display).board();
}

}  // namespace outflank
